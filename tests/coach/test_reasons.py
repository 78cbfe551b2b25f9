"""Reasons and plans from the futures."""

import json
import re
from dataclasses import replace as replace_field
from statistics import fmean

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from aquatica.analysis.lookahead import after
from aquatica.analysis.result import Analysis
from aquatica.bots import analyst, decide, make_bot
from aquatica.coach import advice
from aquatica.coach.review import review
from aquatica.coach.verdicts import Mark
from aquatica.game import Game, Move
from aquatica.text.i18n import use_language
from tests.cases import FOLDER, case
from tests.cli.running import flat, run
from tests.coach.test_advice import Opinion
from tests.game.playing import DEAL
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need a real search")
SPEC = "guided:iterations=600,threads=1"


@pytest.fixture(scope="module")
def coach():
    return make_bot(SPEC)


@pytest.fixture(scope="module")
def game(draft):
    """On the draft cards, whose net never changes."""
    game, bot = Game(cards=draft, seed=3), make_bot("beginner")
    while not game.over:
        game.push(decide(bot, game))
    return game


@pytest.fixture(scope="module")
def hints(game, coach):
    views = [before.view() for before, _ in game.replay() if before.legal_moves[1:]]
    return [advice.advise(view, coach) for view in views[:54:3]]


def test_a_reason_comes_true_more_often_than_after_the_rival_in_fresh_futures(hints, coach):
    gaps = []
    for option in (hint.best for hint in hints):
        for reason in (one for one in option.insights if one.event):
            here, there = (
                analyst.with_futures(coach, option.view, 99, replace(value, futures=None), 600)
                for value in (option.value, option.rival)
            )
            gaps.append(reason.event(here.futures) - reason.event(there.futures))
    assert len(gaps) >= 5 and min(gaps) > 0 and fmean(gaps) > 0.3


def test_the_odds_of_every_reason_favour_the_turn_that_it_speaks_for(hints):
    text = " ".join(option.reason for hint in hints for option in hint.options)
    odds = re.findall(r"\((\d+)% of futures, against (\d+)% if you", text)
    assert len(odds) >= 10 and all(int(share) > int(rival) for share, rival in odds)


def test_putting_an_analysis_into_words_runs_no_search(hints, coach, monkeypatch):
    stored = [msgpack.encode(hint.analysis) for hint in hints]
    told = [hint.to_json() for hint in hints]
    for compiled in ("playouts._play", "proofs._try"):
        monkeypatch.setattr(f"aquatica.analysis.{compiled}", lambda *args: pytest.fail("searched"))
    monkeypatch.setattr(type(coach), "rank", lambda *args: pytest.fail("searched"))
    for hint, data, words in zip(hints, stored, told, strict=True):
        loaded = replace_field(hint, analysis=msgpack.decode(data, type=Analysis))
        assert loaded.to_json() == words


def test_the_hints_read_in_persian(hints):
    with use_language("fa"):
        for hint in hints:
            options = (hint.best, *hint.alternatives)
            told = [f"{one.turn} {one.gap} {one.reason} {one.plan_text}" for one in options]
            text = " ".join([hint.standing, hint.verdict, *hint.race, hint.threat_text, *told])
            assert not re.search("[A-Za-z{]", text), text


def test_a_reason_is_never_given_and_then_denied(hints):
    for option in (option for hint in hints for option in hint.options):
        if option.insights or option.facts:
            assert "No one thing" not in option.reason and "hardly" not in option.reason


def test_the_outs_of_a_draw_are_counted_among_the_unseen_cards(hints):
    counted = 0
    for hint in hints:
        for outs, unseen, tier in re.findall(
            r"(\d+) of the (\d+) unseen tier-(.)", hint.best.reason
        ):
            assert hint.best.move.tier == int(tier)
            assert 0 < int(outs) <= int(unseen) == len(hint.view.unseen[int(tier) - 1])
            counted += 1
    assert counted


def test_a_plan_has_up_to_four_turns_whose_prices_its_corals_cover(hints):
    plans = [hint.best.value.futures.plan for hint in hints if hint.best.plan]
    assert max(len(plan.turns) for plan in plans) == 4
    for turn in (turn for plan in plans for turn in plan.turns):
        assert 0 < turn.share <= 1 and turn.actions[0].price <= turn.ready
        if [action.verb for action in turn.actions] == ["buy"]:
            assert turn.left == turn.ready - turn.actions[0].price


def test_the_line_on_the_board_can_be_judged_from_any_point_and_shows_no_unseen_card(hints, coach):
    later = []
    for hint in hints:
        steps = hint.best.steps()
        assert tuple(step.move for step in steps[: len(hint.best.line)]) == hint.best.line
        assert steps[-1].move is None
        for step in steps:
            assert step.view.unseen == hint.view.unseen
            assert step.move is None or step.move in step.view.legal_moves
        later += [step for step in steps if step.turn and step.move][-1:]
    assert len(later) >= 5
    for step in later[:5]:
        assert advice.compare(step.view, step.move, coach).idea.move == step.move


def test_a_kept_review_opens_again_with_no_search_and_a_damaged_one_is_redone(
    game, reviewer, monkeypatch, data_folder
):
    part = game.rewound(20)
    first = review(part, reviewer, keep=True).to_json()
    with monkeypatch.context() as patch:
        for name in ("_moment", "chance_events", "evaluate_as_seen"):
            patch.setattr(f"aquatica.bots.reviewer.{name}", lambda *args: pytest.fail("again"))
        assert review(part, reviewer, keep=True).to_json() == first
    [path] = (data_folder / "reviews").iterdir()
    data = path.read_bytes()
    path.write_bytes(data[:200] + bytes([data[200] ^ 1]) + data[201:])
    assert review(part, reviewer, keep=True).to_json() == first


def test_a_missed_win_is_pointed_out_however_little_it_cost(reviewer):
    marked = review(case("missed-win"), reviewer, seats=[1]).notable([1])
    assert {16, 17} <= {one.round for one in marked if one.comparison.best.value.proven == "wins"}


def test_the_tutor_warns_of_a_sure_loss_however_small_the_chance_was(coach):
    warning = advice.warning(case("loses-at-once").view(), Move.parse("play C21"), coach)
    assert warning.mark is Mark.BLUNDER
    assert "Ends the game with a loss" in warning.idea.reason


def test_why_not_a_winning_move_says_that_it_wins():
    output = run(
        "suggest", FOLDER / "win-in-one.txt", "--bot", SPEC, "--why-not", "play C29"
    ).output
    assert "wins at once" in flat(output) and "too close" not in output


def test_a_low_chance_with_a_big_lead_names_the_threat():
    answer = json.loads(
        run("suggest", FOLDER / "ahead-but-losing.txt", "--bot", SPEC, "--json").stdout
    )
    assert answer["threat"]["seat"] == 2 and answer["threat"]["cards"]
    assert answer["threat"]["gain"] - answer["threat"]["own_gain"] > 91 - 37


def test_the_verdict_agrees_with_the_figures(draft):
    view = Game.from_record(DEAL, cards=draft).view()

    def verdict(best, second):
        return advice.advise(view, Opinion({"play C02": best, "play C07": second})).verdict

    assert "too close" in verdict(0.954, 0.946)
    assert "looks the best, by 4%" in verdict(0.604, 0.556 + 0.005)
    assert "clearly the best, by 30%" in verdict(0.6, 0.3)


def test_a_hint_that_leaves_its_own_plan_says_so(draft):
    class Fickle(Opinion):
        def choose(self, view, seed=0, budget=None):
            return view.legal_moves[0]

    view = Game.from_record(DEAL, cards=draft).view()
    bot = Fickle({"play C02": 0.6, "skip": 0.7, "use": 0.5})
    assert str(advice.advise(view, bot).best.line[1]) == "use"
    assert "use the ability" in advice.change_of_advice(after(view, Move.parse("play C02")), bot)
    assert not advice.change_of_advice(
        after(view, Move.parse("play C02")), Fickle({"play C02": 0.6})
    )
