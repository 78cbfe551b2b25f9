"""What the net makes of each move, with no search."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position
from aquatica.engine.layout import MAX_SEATS, NO_ACTION, STATE
from aquatica.net.evaluation import WORKSPACE, evaluate, preview
from aquatica.net.weights import Weights
from search.jit import Array, Record, entry
from search.net.model import allocate


@entry
def _evaluate_moves(
    states: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    viewer: int,
    moves: NDArray[np.int64],
    results: NDArray[np.float64],
) -> None:
    for index in range(len(moves)):
        states[1] = states[0]
        if moves[index] != NO_ACTION:
            preview(states[1], tables[0], moves[index])
        evaluate(states[1], tables[0], nets[0], workspaces[0], viewer, results[index])


def evaluate_moves(
    weights: Weights, position: Position, viewer: int, moves: list[int]
) -> NDArray[np.float64]:
    """A result after each move. NO_ACTION stands for the position as it is."""
    return _run(weights, position, viewer, moves)[0]


def clock_after(weights: Weights, position: Position, move: int) -> tuple[Position, Record]:
    """The position after a move, and the mover's `finish.CLOCK` there unless the game is over."""
    _, states, workspaces = _run(weights, position, position.seat, [move])
    return Position(position.setup, states[1:]), workspaces[0]["clocks"][position.seat]


def _run(
    weights: Weights, position: Position, viewer: int, moves: list[int]
) -> tuple[NDArray[np.float64], Array, Array]:
    states = np.frombuffer(bytearray(position.states.tobytes() * 2), STATE)
    results, codes = np.zeros((len(moves), 2, MAX_SEATS)), np.array(moves, np.int64)
    tables, workspaces = position.setup.tables, allocate(WORKSPACE)
    _evaluate_moves(states, tables, weights.nets, workspaces, viewer, codes, results)
    return results, states, workspaces
