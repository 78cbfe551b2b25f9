"""The net's choice of a move, with no tree: the player of playouts and of training games."""

import math

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.layout import MAX_MOVES, MAX_SEATS, MOVE_CODES, STATE, Rules, State
from aquatica.engine.moves import list_moves
from aquatica.net.evaluation import MARGIN_WEIGHT, SURE_WIN, evaluate, preview
from search.jit import Record, below, inlined, kernel, uniform
from search.tree import MARGIN, WIN

POLICY = np.dtype(
    [
        ("rng", np.int64),
        ("noise", np.float64),  # Gumbel noise on each move's value, in shares of a win
        ("blunders", np.float64),  # the share of moves that are uniformly random
        ("bias", np.float32, MOVE_CODES),  # a liking for each move, in shares of a win
        ("best", np.int64),  # the last choice, without noise and blunders
        ("result", np.float64, (2, MAX_SEATS)),
        ("moves", np.int16, MAX_MOVES),
        ("states", STATE, 1),
    ],
    align=True,
)


@inlined
def worth(result: NDArray[np.float64], seat: int) -> float:
    win = float(result[WIN, seat])
    return win + MARGIN_WEIGHT * float(result[MARGIN, seat]) + SURE_WIN * (win == 1)


@kernel
def choose(state: State, rules: Rules, net: Record, workspace: Record, policy: Record) -> int:
    """The mover's move. It reads only what the mover can see."""
    moves, states, seat = policy["moves"], policy["states"], state["seat"]
    count = list_moves(state, rules, moves)
    chosen = policy["best"] = moves[0]
    best_value = chosen_value = -math.inf
    for index in range(count if count > 1 else 0):
        states[0] = state
        preview(states[0], rules, moves[index])
        evaluate(states[0], rules, net, workspace, seat, policy["result"])
        value = worth(policy["result"], seat) + policy["bias"][moves[index]]
        if value > best_value:
            policy["best"], best_value = moves[index], value
        if policy["noise"] and value + 8 * policy["noise"] > chosen_value:
            value -= policy["noise"] * math.log(-math.log(uniform(policy)))
        if value > chosen_value:
            chosen, chosen_value = moves[index], value
    if uniform(policy) < policy["blunders"]:
        chosen = moves[below(policy, count)]
    return int(chosen)
