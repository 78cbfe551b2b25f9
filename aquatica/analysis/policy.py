"""The net's choice of a move, with no tree: the player of playouts and of training games.

It takes a sure win. Otherwise it evaluates the moves that the policy head picks out, and in a race
it tells the best few apart by playing each to the end of the turn.
"""

import math

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.endings import may_end_this_turn
from aquatica.analysis.proofs import PROVER, wins_this_turn
from aquatica.engine.layout import (
    FINAL_LEVEL,
    MAX_MOVES,
    MAX_SEATS,
    MOVE_CODES,
    OVER,
    STATE,
    Rules,
    State,
)
from aquatica.engine.moves import list_moves
from aquatica.net.evaluation import (
    FEW_MOVES,
    MARGIN_WEIGHT,
    SURE_WIN,
    evaluate,
    guess_moves,
    preview,
    shortlist,
)
from aquatica.net.race import last_cards
from search.jit import Record, below, inlined, kernel, uniform
from search.net.policy_head import teach
from search.tree import MARGIN, WIN

_CHOICE = np.dtype(
    [
        ("count", np.int64),
        ("best", np.int64),  # an index
        ("values", np.float64, MAX_MOVES),
        ("moves", np.int16, MAX_MOVES),
    ],
    align=True,
)

POLICY = np.dtype(
    [
        ("rng", np.int64),
        ("noise", np.float64),  # Gumbel noise on each move's value, in shares of a win
        ("blunders", np.float64),  # the share of moves that are uniformly random
        ("lessons", np.float64),  # the share of choices that teach the policy head
        ("window", np.float64),  # see RACE_WINDOW; 0 for no looking ahead
        ("bias", np.float32, MOVE_CODES),  # a liking for each move, in shares of a win
        ("best", np.int64),  # the last choice, had there been no blunder
        ("result", np.float64, (2, MAX_SEATS)),
        ("targets", np.float64, MAX_MOVES),
        ("choices", _CHOICE, 2),  # the present one, and a later one of the same turn
        ("states", STATE, 2),
        ("prover", PROVER),
    ],
    align=True,
)


@inlined
def worth(result: NDArray[np.float64], seat: int) -> float:
    win = float(result[WIN, seat])
    return win + MARGIN_WEIGHT * float(result[MARGIN, seat]) + SURE_WIN * (win == 1)


@kernel
def _rate(
    state: State, rules: Rules, net: Record, workspace: Record, policy: Record, choice: Record
) -> None:
    """Evaluate the choice's moves, and find the best."""
    moves, values, states, seat = choice["moves"], choice["values"], policy["states"], state["seat"]
    choice["best"] = 0
    for index in range(choice["count"]):
        states[0] = state
        preview(states[0], rules, moves[index])
        evaluate(states[0], rules, net, workspace, seat, policy["result"])
        values[index] = worth(policy["result"], seat) + policy["bias"][moves[index]]
        if values[index] > values[choice["best"]]:
            choice["best"] = index


_PROOF_WORK = 200
"""Moves tried for a sure win after each move. Only a turn of three spells needs more."""


@kernel
def _sure_win(state: State, rules: Rules, policy: Record, choice: Record) -> bool:
    """Find a move that wins within this turn, and leave it as the only choice."""
    moves = choice["moves"]
    for index in range(choice["count"] if may_end_this_turn(state, rules) else 0):
        if wins_this_turn(policy["prover"], state, rules, moves[index], _PROOF_WORK):
            moves[0], moves[index], choice["count"] = moves[index], moves[0], 1
            return True
    return False


_FEW_LAST_CARDS = 4


@inlined
def _is_a_race(state: State, rules: Rules) -> bool:
    is_near = last_cards(state, rules) <= _FEW_LAST_CARDS
    for seat in range(rules["seats"]):
        is_near |= state["players"][seat]["level"] == FINAL_LEVEL - 1
    return is_near


@inlined
def _variance(value: float) -> float:
    """Of a game's result, as a share of that in an even game."""
    return max(0.0, 4 * value * (1 - value))


@kernel
def _finish_turn(
    state: State, rules: Rules, net: Record, workspace: Record, policy: Record, move: int
) -> float:
    """The value of a move, when the turn is played on without seeing what turns up."""
    policy["states"][1] = state
    later, choice, seat = policy["states"][1], policy["choices"][1], state["seat"]
    value, is_rated = 0.0, False
    preview(later, rules, move)
    while later["seat"] == seat and later["phase"] != OVER:
        choice["count"], choice["best"] = list_moves(later, rules, choice["moves"]), 0
        if choice["count"] == 0:
            break
        choice["count"] = shortlist(later, rules, net, workspace, choice["moves"], choice["count"])
        is_rated = choice["count"] > 1
        if is_rated:
            _rate(later, rules, net, workspace, policy, choice)
            value = choice["values"][choice["best"]]
        preview(later, rules, choice["moves"][choice["best"]])
    if not is_rated:
        evaluate(later, rules, net, workspace, seat, policy["result"])
        value = worth(policy["result"], seat)
    return value + float(policy["bias"][move])


RACE_WINDOW = 0.16
"""In an even race, moves within this share of a win of the best are played to the turn's end."""


@kernel
def _look_ahead(
    state: State, rules: Rules, net: Record, workspace: Record, policy: Record, choice: Record
) -> None:
    moves, values, close = choice["moves"], choice["values"], 0
    top = values[choice["best"]]
    least = top - policy["window"] * _variance(top)
    for index in range(choice["count"]):
        close += values[index] >= least
    best = -math.inf
    for index in range(choice["count"] if close > 1 else 0):
        if values[index] < least:
            values[index] = -math.inf
        else:
            values[index] = _finish_turn(state, rules, net, workspace, policy, moves[index])
        if values[index] > best:
            choice["best"], best = index, values[index]


_DECIDED_SOFTNESS = 0.002
_OPEN_SOFTNESS = 0.008
"""In shares of a win: a move this far behind the best is taught as e times less likely."""
_HEAD_RATE = 0.05


@kernel
def _teach_head(
    state: State, rules: Rules, net: Record, workspace: Record, policy: Record, choice: Record
) -> None:
    values, count = choice["values"], choice["count"]
    softness = _DECIDED_SOFTNESS + _OPEN_SOFTNESS * _variance(values[choice["best"]])
    for index in range(count):
        policy["targets"][index] = values[index] / softness
    guess_moves(state, rules, net, workspace, choice["moves"], count)
    teach(net, workspace, policy["targets"], count, _HEAD_RATE)


@kernel
def _with_noise(policy: Record, choice: Record) -> int:
    chosen, top = int(choice["best"]), -math.inf
    for index in range(choice["count"] if policy["noise"] and choice["count"] > 1 else 0):
        value = choice["values"][index] - policy["noise"] * math.log(-math.log(uniform(policy)))
        if value > top:
            chosen, top = index, value
    return chosen


@kernel
def choose(state: State, rules: Rules, net: Record, workspace: Record, policy: Record) -> int:
    """The mover's move. It reads only what the mover can see."""
    choice = policy["choices"][0]
    moves = choice["moves"]
    legal = choice["count"] = list_moves(state, rules, moves)
    choice["best"] = 0
    if legal > 1 and not _sure_win(state, rules, policy, choice):
        is_a_lesson = legal > FEW_MOVES and uniform(policy) < policy["lessons"]
        if not is_a_lesson:
            choice["count"] = shortlist(state, rules, net, workspace, moves, legal)
        if choice["count"] > 1:
            _rate(state, rules, net, workspace, policy, choice)
            if is_a_lesson:
                _teach_head(state, rules, net, workspace, policy, choice)
            if policy["window"] and _is_a_race(state, rules):
                _look_ahead(state, rules, net, workspace, policy, choice)
    policy["best"] = moves[_with_noise(policy, choice)]
    if uniform(policy) < policy["blunders"]:
        return int(moves[below(policy, legal)])
    return int(policy["best"])
