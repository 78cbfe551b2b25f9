"""Random games in compiled code, to time the engine alone."""

import numpy as np
from numpy.typing import NDArray

from aquatica.bots.rollouts import play_out_at_random
from aquatica.engine import Setup
from aquatica.engine.dealing import deal_at_random
from aquatica.engine.layout import STATE
from search.jit import entry, mix, seed_from


@entry
def _play(states: NDArray[np.void], tables: NDArray[np.void], games: int, seed: int) -> int:
    moves = 0
    for game in range(games):
        states[0] = states[1]
        states[0]["rng"] = mix(seed ^ game)
        deal_at_random(states[0], tables[0])
        moves += play_out_at_random(states[0], tables[0])
    return moves


def count_playout_moves(setup: Setup, games: int, seed: int) -> int:
    """Deal and play `games` games of uniformly random moves, and return the moves made."""
    return _play(np.zeros(2, STATE), setup.tables, games, seed_from(seed))
