"""Connect Four: drop a stone in one of 7 columns of 6. Four in a line win; a full board is a draw.

A board is 7 bits a column. The top bit stays empty, so that no line runs into the next column.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from benchmarks.games.toy import Toy
from search.ismcts import Game, make_ismcts
from search.jit import Array, Record, below, count_bits, entry, inlined, kernel, lowest_bit, nth_bit
from search.tree import WIN

COLUMNS, ROWS = 7, 6
_STRIDE = ROWS + 1
_COLUMN = (1 << ROWS) - 1
_BOTTOM = sum(1 << _STRIDE * column for column in range(COLUMNS))
_BOARD = _BOTTOM * _COLUMN

STATE = np.dtype(
    [("stones", np.int64, 2), ("seat", np.int64), ("won", np.int64), ("rng", np.int64)]
)


@inlined
def _landing_places(state: Record) -> int:
    if state["won"]:
        return 0
    return int((state["stones"][0] | state["stones"][1]) + _BOTTOM) & _BOARD


@inlined
def _four_along(stones: int, shift: int) -> int:
    pairs = stones & stones >> shift
    return pairs & pairs >> 2 * shift


@inlined
def _place(state: Record, stone: int) -> None:
    stones = state["stones"][state["seat"] & 1] | stone
    state["stones"][state["seat"] & 1] = stones
    straight = _four_along(stones, 1) | _four_along(stones, _STRIDE)
    state["won"] = straight | _four_along(stones, _STRIDE - 1) | _four_along(stones, _STRIDE + 1)
    state["seat"] ^= 1


@inlined
def deal(state: Record, rules: Record, seed: int) -> None:
    state["rng"] = seed


@inlined
def mover(state: Record) -> int:
    return int(state["seat"])


@kernel
def list_moves(state: Record, rules: Record, moves: NDArray[np.int16]) -> int:
    places, count = _landing_places(state), 0
    while places:
        moves[count] = lowest_bit(places) // _STRIDE
        places &= places - 1
        count += 1
    return count


@inlined
def step(state: Record, rules: Record, column: int) -> None:
    _place(state, _landing_places(state) & _COLUMN << _STRIDE * int(column))


@kernel
def finish(state: Record, rules: Record, result: NDArray[np.float64]) -> None:
    places = _landing_places(state)
    while places:
        _place(state, 1 << nth_bit(places, below(state, count_bits(places))))
        places = _landing_places(state)
    result[WIN, state["seat"]] = 0.0 if state["won"] else 0.5
    result[WIN, state["seat"] ^ 1] = 1.0 if state["won"] else 0.5


def start(chance: Sequence[int] = ()) -> Array:
    return np.zeros(1, STATE)


_GAME = Game("connect_four", deal, mover, list_moves, step, finish)
_iterate = make_ismcts(_GAME)


@entry
def _search_connect_four(
    states: Array, rules: Array, nodes: Array, controls: Array, times: int
) -> None:
    _iterate(states, rules[0], nodes, controls[0], times)


CONNECT_FOUR = Toy(_GAME, _search_connect_four, COLUMNS, start)
