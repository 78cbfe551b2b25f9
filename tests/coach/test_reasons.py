"""Reasons from futures, and one analysis behind the hint, why-not, the tutor and the review."""

import json

import pytest

from aquatica.bots import decide, make_bot
from aquatica.coach import advice
from aquatica.coach.insights import ABOUT_THE_RIVAL, Point, futures_of, happens
from aquatica.coach.lookahead import after
from aquatica.coach.review import review
from aquatica.coach.verdicts import Mark
from aquatica.game import Game, Move
from tests.cases import FOLDER, case
from tests.cli.running import flat, run
from tests.coach.test_advice import Opinion
from tests.game.playing import DEAL
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need a real search")
SPEC = "guided:iterations=1500,threads=1"


@pytest.fixture(scope="module")
def coach():
    return make_bot(SPEC)


@pytest.fixture(scope="module")
def game():
    game, bot = Game(seed=3), make_bot("beginner")
    while not game.over:
        game.push(decide(bot, game))
    return game


@pytest.fixture(scope="module")
def hints(game, coach):
    views = [before.view() for before, _ in game.replay() if before.legal_moves[1:]]
    return [advice.advise(view, coach) for view in views[::3]]


def test_a_plan_comes_true_in_fresh_futures_and_more_often_than_after_the_rival(hints):
    checks = []
    for option in (hint.best for hint in hints):
        for one in (one for one in option.insights if one.point is not Point.GAINS):
            here, there = (
                happens(option.view, one, futures_of(option.view, line, seed=99)).mean()
                for line in (option.line, option.rival)
            )
            checks.append(here < there if one.point in ABOUT_THE_RIVAL else here > max(there, 0.5))
    assert len(checks) >= 5 and all(checks)


def test_no_two_turns_get_the_same_reason_and_none_is_worth_0_points(hints):
    for hint in hints:
        reasons = [option.reason for option in hint.options]
        assert len(set(reasons)) == len(reasons)
        assert not [reason for reason in reasons if " 0 points" in reason or "Gives up" in reason]


def test_a_review_marks_what_why_not_says_and_never_a_move_too_close_to_call(game, coach):
    found = review(game, coach, seats=[1])
    assert found.marked()
    for decision in found.marked():
        hint = advice.advise(decision.view, coach)
        made = next(option for option in hint.options if option.move == decision.move)
        assert not made.too_close
        assert (decision.comparison.best.move, decision.loss) == (
            hint.best.move,
            hint.best.win - made.win,
        )
        assert advice.compare(decision.view, decision.move, coach).mark == decision.mark


def test_a_kept_review_opens_again_with_no_search_and_a_damaged_one_is_redone(
    game, coach, monkeypatch, data_folder
):
    part = game.rewound(40)
    first = review(part, coach, keep=True).to_json()
    with monkeypatch.context() as patch:
        for name in ("coach.review._rate", "coach.review.chance_events", "coach.option.insights"):
            patch.setattr(f"aquatica.{name}", lambda *args: pytest.fail("worked out again"))
        assert review(part, coach, keep=True).to_json() == first
    [path] = (data_folder / "reviews").iterdir()
    path.write_text(path.read_text().replace("0.", "9."))
    assert review(part, coach, keep=True).to_json() == first


def test_a_missed_win_is_pointed_out_however_little_it_cost(coach):
    marked = review(case("missed-win"), coach, seats=[1]).marked()
    assert {16, 17} <= {one.round for one in marked if one.comparison.misses_a_win}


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
    answer = json.loads(run("suggest", FOLDER / "ahead-but-losing.txt", "--json").stdout)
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
    assert "use the ability" in advice.change_of_plan(after(view, Move.parse("play C02")), bot)
    assert not advice.change_of_plan(after(view, Move.parse("play C02")), Fickle({"play C02": 0.6}))
