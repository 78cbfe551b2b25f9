"""Sentences that were once false, each on the input that showed it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from aquatica.bots import make_bot
from aquatica.coach import advice, report
from aquatica.coach.review import review
from aquatica.game import Move
from aquatica.net.library import SHIPPED, file_name
from aquatica.net.weights import Weights, load_weights
from tests.cases import FOLDER, case
from tests.cli.running import flat, run
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need a real search")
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


def test_odds_are_of_the_event_that_the_sentence_names():
    view, coach = case("odds-backwards").view(), make_bot(SPEC)
    best = advice.advise(view, coach).best.move
    ideas = [move for move in view.legal_moves if move.verb in ("play", "cast") and move != best]
    text = " ".join(advice.compare(view, idea, coach).best.reason for idea in ideas[:4])
    odds = re.findall(r"\((\d+)% of futures, against (\d+)%", text)
    assert odds and all(int(share) > int(rival) for share, rival in odds)


def test_advice_names_the_end_of_the_turn_before_a_draw():
    comparison = advice.compare(case("advice-skips-end").view(), Move.parse("end"), make_bot(SPEC))
    assert comparison.idea.turn.startswith("End the turn, then draw from pile")


def test_the_graph_shows_what_the_hints_say():
    game, coach = case("graph-against-hints"), make_bot(QUICK)
    points = [at for at in review(game, coach, seats=[1]).graph if at.seat == 1]
    assert len(points) >= 11
    for at in points[9:11]:
        hint = advice.advise(game.rewound(at.entry).view(1), coach)
        assert f"Chance to win {at.win[0]:.0%} " in hint.standing


def test_reasons_and_plans_come_from_the_bots_own_net(tmp_path, monkeypatch):
    setup = case("odds-backwards").setup
    own = load_weights(SHIPPED / file_name(setup))
    Weights(own.trained_for, 1, own.values).save(tmp_path / "own.net")
    monkeypatch.setattr(
        "aquatica.training.stand_in.find_weights", lambda setup: pytest.fail("another net")
    )
    for spec in (f"{QUICK},", "net:"):
        assert "how sure" in suggest("odds-backwards", spec=f"{spec}weights={tmp_path / 'own.net'}")
