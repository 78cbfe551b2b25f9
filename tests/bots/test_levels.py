"""A weak level is short-sighted, not absent-minded."""

import pytest

from aquatica.bots import make_bot
from aquatica.game import Game
from tests.sizes import size


def longest_wait(level, seed):
    """The most turns in a row in which a seat below level 4 held back a playable creature."""
    game, bot, waits, longest, seat = Game(seed=seed), make_bot(level), {1: 0, 2: 0}, 0, None
    while not game.over and min(game.view().position.state["players"]["level"][:2]) < 4:
        view = game.view()
        move = bot.choose(view, seed)
        climbs = [one for one in view.legal_moves if str(one).startswith("play C")]
        if view.seat != seat and climbs and view.position.player(view.seat - 1)["level"] < 4:
            waits[view.seat] = 0 if move in climbs else waits[view.seat] + 1
            longest = max(longest, waits[view.seat])
        seat = view.seat
        game.push(move)
    return longest


@pytest.mark.parametrize("level", ["novice", "beginner", "casual"])
def test_a_weak_level_does_not_sit_on_a_creature_that_it_can_play(level):
    assert max(longest_wait(level, seed) for seed in range(size(15, 1))) <= 3


def test_noise_alone_would_sit_on_one():
    assert any(longest_wait("net:noise=1.1", seed) > 3 for seed in range(15))
