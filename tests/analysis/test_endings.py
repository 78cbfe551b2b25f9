"""`may_end_this_turn` never rules out an ending that then comes."""

import random

from aquatica.analysis.endings import may_end_this_turn
from tests.game.playing import random_game
from tests.random_games import random_setup
from tests.sizes import INTERPRETED


def test_no_ending_of_a_random_game_was_ruled_out_in_its_last_turn():
    rng, endings = random.Random(4), set()
    for seed in range(5 if INTERPRETED else 200):
        setup = random_setup(rng)
        end = random_game(seed, setup.players, setup.cards, setup.rules)
        game = end.rewound(-1)
        while game.history and game.mover == end.history[-1].seat:
            position = game.view().position
            assert may_end_this_turn(position.state, position.rules), game.record()
            game.pop()
        endings.add(end.position.ending)
    assert INTERPRETED or endings == {"level", "tier3", "spells", "stalled"}


def test_no_ending_is_near_early_in_a_game():
    for moves in range(20):
        position = random_game(1, moves=moves).position
        assert not may_end_this_turn(position.state, position.rules)
