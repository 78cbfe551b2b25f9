"""Sentences that were once false, each on the input that showed it."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from aquatica.analysis.futures import EVER
from aquatica.analysis.plan import Plan
from aquatica.bots import make_bot
from aquatica.coach import advice, report
from aquatica.coach.option import Option
from aquatica.coach.review import review
from aquatica.coach.wording import percent
from aquatica.game import Move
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
    game, later = case("false-blunders"), 0
    for before, _step in list(game.replay())[-12:]:
        for option in advice.advise(before.view(), make_bot(QUICK)).options:
            if option.value.proven == "wins":
                twin = before.copy()
                twin.push(option.move)
                assert ("Wins at once" in option.reason) == twin.over
                later += not twin.over
    assert later


def with_shares(value, seat, **fields):
    seats = list(value.futures.seats)
    seats[seat - 1] = replace(seats[seat - 1], **fields)
    return replace(value, futures=replace(value.futures, seats=tuple(seats)))


@pytest.mark.parametrize("harm", ["recovering", "losing"])
def test_odds_are_of_the_event_that_the_sentence_names(harm):
    """The harm comes in none of the turn's futures and in 92% of its rival's. All else is equal."""
    view = case("odds-backwards").view()
    turn, rival = (
        advice.compare(view, Move.parse(move), make_bot("net")).idea.value
        for move in ("play C30", "play B18")
    )
    futures = replace(turn.futures, plan=Plan((), None), leads=(0,) * 96)
    values = []
    for value, share in ((turn, 0.0), (rival, 0.92)):
        value, shares = replace(value, futures=futures, too_close=False), (share,) * (EVER + 1)
        if harm == "recovering":
            values.append(with_shares(value, view.seat, moves={"recover": shares}))
        else:
            values.append(with_shares(value, 3 - view.seat, wins=shares))
    sentence = {
        "recovering": "so you need not spend your next turn recovering",
        "losing": f"Keeps seat {3 - view.seat} from winning on its next turn",
    }[harm]
    odds = "(100% of futures, against 8% if you play Emerald Orchard)."
    assert f"{sentence} {odds}" in Option(view, *values, is_best=True).reason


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
