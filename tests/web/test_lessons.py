"""A first game's lessons come when they matter."""

import pytest

from aquatica.cards import HouseRules
from aquatica.game import Game
from aquatica.web.lessons import all_lessons, lessons
from tests.cases import FOLDER


@pytest.fixture(scope="module")
def taught():
    """Each lesson that is shown, one at each choice, with the view that it is shown over."""
    game, shown = Game.load(FOLDER / "two-nets.txt"), {}
    so_far = game.rewound(0)
    for step in game.history:
        view = so_far.view(1)
        due = [lesson["key"] for lesson in lessons(view) if lesson["key"] not in shown]
        shown |= dict.fromkeys(due[:1], view)
        so_far.push(step.move)
    return game, shown


def test_a_first_game_starts_with_the_basics(client):
    state = client.api("games", {"seats": ["person", "beginner"], "lessons": True})
    assert [lesson["key"] for lesson in state["lessons"]] == ["goal", "card", "main"]


def test_a_first_game_teaches_each_rule_and_a_move_when_it_can_be_made(taught):
    _game, shown = taught
    assert set(shown) >= {"refill", "buy", "level", "recover", "cast", "swap", "race"}
    for verb in ("buy", "cast", "recover"):
        assert verb in {move.verb for move in shown[verb].legal_moves}


def test_the_end_is_called_near_late_in_the_game_and_before_it_comes(taught):
    game, shown = taught
    assert f"{game.ending} ending" in shown
    assert all(len(shown[key].turns) > 0.7 * len(game.turns) for key in shown if "ending" in key)


def test_a_lesson_does_not_lean_on_the_name_of_a_move_in_the_rulebook():
    texts = {lesson["key"]: lesson["text"] for lesson in all_lessons(HouseRules())}
    assert "you pass" in texts["pass"] and "you may swap" in texts["swap"]
