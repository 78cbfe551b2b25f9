"""Sentences that were once false, each on the input that showed it."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from aquatica.analysis.futures import EVER
from aquatica.analysis.lookahead import follow
from aquatica.analysis.plan import Action, Plan, PlannedTurn
from aquatica.bots import make_bot
from aquatica.coach import advice, outlook, report
from aquatica.coach.option import Option
from aquatica.coach.review import review
from aquatica.coach.wording import percent
from aquatica.game import Move, Verb
from aquatica.net.library import SHIPPED, file_name
from aquatica.net.weights import Weights, load_weights
from tests.cases import FOLDER, case
from tests.cli.running import flat, run
from tests.sizes import INTERPRETED

pytestmark = [
    pytest.mark.skipif(INTERPRETED, reason="they need a real search"),
    pytest.mark.usefixtures("few_futures"),
]
SPEC = "guided:iterations=1500"
QUICK = "guided:iterations=300"


def suggest(name, *options, spec=SPEC):
    return flat(run("suggest", FOLDER / f"{name}.txt", "--bot", spec, *options).output)


def test_a_move_that_keeps_a_forced_win_is_no_blunder_even_with_an_old_review_kept(data_folder):
    shutil.copytree(Path(FOLDER).parent / "reviews-1", data_folder / "reviews")
    game = case("false-blunders")
    for _fresh_then_kept in range(2):
        found = review(game, make_bot(QUICK), seats=[1], keep=True)
        slow = [one for one in found.decisions if one.comparison.best.value.proven_rounds]
        assert len([one for one in slow if one.comparison.best.value.proven == "wins"]) >= 5
        for decision in slow:
            assert "Wins this turn" not in " ".join(report.better_turn(decision))
        assert not [one for one in found.marked() if one.mark == "blunder" and one.loss < 0.01]


def test_a_slower_sure_win_is_a_win_and_the_quicker_one_is_pointed_out():
    output = suggest("slower-sure-win", "--why-not", "recover")
    assert "That wins by force too, only later." in output and "Wins at once" in output
    answer = json.loads(suggest("slower-sure-win", "--why-not", "recover", "--json"))["why_not"]
    assert (answer["mark"], answer["idea"]["proven"]) == (None, "wins")


def test_wins_at_once_is_said_only_of_a_move_that_ends_the_game():
    game, ends = case("slower-sure-win"), set()
    for option in advice.advise(game.view(), make_bot(SPEC)).options:
        if option.value.proven == "wins":
            twin = game.copy()
            twin.push(option.move)
            assert ("Wins at once" in option.reason) == twin.over
            ends.add(twin.over)
    assert ends == {True, False}


def test_a_shared_win_is_not_told_as_a_win_for_either_seat():
    output = suggest("shared-win", "--why-not", "play C39") + suggest("shared-win")
    assert "for 3 corals. Ends the game with a shared win, at 31." in output
    for false in ("You win", "while you lead", "more turn to win", "against 0% if you play Angler"):
        assert false not in output
    assert "likely to end" not in output  # it is sure to


@pytest.fixture(scope="module")
def rivals(few_futures):
    """Two turns with the same futures, for a test to set apart. The first leaves a coral more."""
    view = case("odds-backwards").view()
    turn, rival = (
        advice.compare(view, advice.parse_turn(view, typed), make_bot("net")).idea.value
        for typed in ("play C30, end", "buy B24, end")
    )
    futures = replace(turn.futures, plan=Plan((), None), leads=(0,) * 96)
    return view, *(replace(one, futures=futures, too_close=False) for one in (turn, rival))


def with_shares(value, seat, **fields):
    seats = list(value.futures.seats)
    seats[seat - 1] = replace(seats[seat - 1], **fields)
    return replace(value, futures=replace(value.futures, seats=tuple(seats)))


def always(share):
    return (share,) * (EVER + 1)


@pytest.mark.parametrize(
    ("ended", "won", "told"),
    [(0.4, 0.4, ""), (0.7, 0.4, "You "), (0.9, 0.2, "The game is likely to end in a shared win.")],
)
def test_a_race_counts_the_futures_that_end_in_a_shared_win(rivals, ended, won, told):
    view, turn, _ = rivals
    turn = with_shares(with_shares(turn, 1, wins=always(won)), 2, wins=always(0))
    lines = outlook.race(view, replace(turn.futures, ended=always(ended)))
    assert lines[0].startswith(told) if told else lines == ()


def test_odds_are_of_the_event_that_the_sentence_names(rivals):
    """A harm comes in none of the turn's futures, and in 92% of its rival's."""
    view, *turns = rivals
    harms = {
        "so you need not spend your next turn recovering": lambda value, share: with_shares(
            value, 1, moves={"recover": always(share)}
        ),
        "Keeps seat 2 from winning on its next turn": lambda value, share: with_shares(
            value, 2, wins=always(share)
        ),
    }
    for sentence, harmed in harms.items():
        reason = Option(view, *map(harmed, turns, (0.0, 0.92)), is_best=True).reason
        assert f"{sentence} (100% of futures, against 8% if you buy Lighthouse)." in reason


def test_a_budget_names_only_what_the_corals_left_can_pay_for(rivals):
    view, turn, rival = rivals
    end = follow(view, turn.line)[1]
    ready, card = end.seats[0].ready, view.cards[end.hand[0]]

    def reason(price):
        planned = PlannedTurn((), (Action(Verb.PLAY, card.id, card.kind, price),), price, 0, 1.0)
        value = replace(turn, futures=replace(turn.futures, plan=Plan((planned,), None)))
        plays = with_shares(value, 1, moves={f"play {card.id}": always(1.0)})
        return Option(view, plays, with_shares(rival, 1, moves={}), is_best=True).reason

    assert f"Leaves {ready} corals: {card.name} costs {ready}." in reason(ready)
    assert "costs" not in reason(ready + end.seats[0].spent + 1)


def test_advice_names_the_end_of_the_turn_before_a_draw():
    comparison = advice.compare(case("advice-skips-end").view(), Move.parse("end"), make_bot(SPEC))
    assert comparison.idea.turn.startswith("End the turn, then draw from pile")


def test_the_graph_shows_what_the_hints_say():
    game, coach = case("graph-against-hints"), make_bot(QUICK)
    game = game.rewound(game.turns[22].start)
    points = [at for at in review(game, coach, seats=[1]).graph if at.seat == 1]
    assert len(points) >= 11
    for at in points[9:11]:
        hint = advice.advise(game.rewound(at.entry).view(1), coach)
        assert f"Chance to win {percent(at.win[0])} " in hint.standing


def test_reasons_and_plans_come_from_the_bots_own_net(tmp_path, monkeypatch):
    setup = case("odds-backwards").setup
    own = load_weights(SHIPPED / file_name(setup))
    Weights(own.trained_for, 1, own.values).save(tmp_path / "own.net")
    monkeypatch.setattr(
        "aquatica.training.stand_in.find_weights", lambda setup: pytest.fail("another net")
    )
    for spec in (f"{QUICK},", "net:"):
        assert "how sure" in suggest("odds-backwards", spec=f"{spec}weights={tmp_path / 'own.net'}")
