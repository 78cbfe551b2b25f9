"""The two bots that do not search: `random`, and `greedy`."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from aquatica.bots.base import Bot, Request
from aquatica.engine import Setup
from aquatica.engine.layout import (
    CAST,
    MAX_MOVES,
    MAX_SEATS,
    OVER,
    REFILLING,
    STATE,
    UNSEEN,
    Rules,
    State,
    verb_of,
)
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from search.jit import Record, count_bits, entry, kernel, load
from search.tree import MARGIN, WIN, Estimate

_DEPTH = 12
_CASTS = 2
"""The most spells looked at in one turn: with cheap spells, their orders are countless."""

_POINTS_A_LOGIT = 8.0

_PLAN = np.dtype(
    [
        ("result", np.float64, (2, MAX_SEATS)),
        ("counts", np.int64, _DEPTH),
        ("casts", np.int64, _DEPTH),
        ("length", np.int64),
        ("moves", np.int16, (_DEPTH, MAX_MOVES)),
        ("line", np.int16, _DEPTH),
    ],
    align=True,
)


class RandomBot(Bot):
    """Any legal move, each as likely as the next."""

    def rank(self, request: Request) -> list[Estimate]:
        moves = random.Random(request.seed).sample(list(request.moves), len(request.moves))
        even = 1 / request.position.setup.players
        return [Estimate(move, 0, even, 0.0, 0.0, (move,)) for move in moves]


@kernel
def _promise(state: State, rules: Rules, seat: int, result: NDArray[np.float64]) -> float:
    """The lead in points, and something for levels, corals, and hand cards that can be played."""
    outcome(state, rules, result)
    if state["phase"] == OVER:
        return float(result[MARGIN, seat] + 100 * (2 * result[WIN, seat] - 1))
    player = state["players"][seat]
    in_level = rules["up_to_level"][player["level"]]
    usable = count_bits(player["hand"][0] & in_level[0]) * 2
    usable += count_bits(player["hand"][1] & in_level[1])
    suited = player["unseen"][1 + (player["level"] >= 3) + (player["level"] >= 5)]
    means = 0.3 * player["ready"] + 0.1 * player["spent"]
    return float(result[MARGIN, seat] + player["level"] + means + 0.2 * usable + 0.1 * suited)


@kernel
def _best_turn(states: NDArray[np.void], rules: Rules, plan: Record, first: int) -> float:
    """Try each way to finish the turn after `first`, depth first, and keep the best in `line`."""
    seat, moves, counts = states[0]["seat"], plan["moves"], plan["counts"]
    moves[0, 0], counts[0], plan["casts"][0] = first, 1, 0
    best, depth = -math.inf, 0
    while depth >= 0:
        if counts[depth] == 0:
            depth -= 1
            continue
        counts[depth] -= 1
        move = moves[depth, counts[depth]]
        casts = plan["casts"][depth] + (verb_of(move) == CAST)
        if casts > _CASTS:
            continue
        states[depth + 1] = states[depth]
        state = states[depth + 1]
        apply_move(state, rules, move, UNSEEN)
        goes_on = state["seat"] == seat and state["phase"] != OVER and state["phase"] != REFILLING
        if goes_on and depth + 1 < _DEPTH:
            depth += 1
            counts[depth], plan["casts"][depth] = list_moves(state, rules, moves[depth]), casts
            continue
        value = _promise(state, rules, seat, plan["result"])
        if value > best:
            best, plan["length"] = value, depth + 1
            for index in range(depth + 1):
                plan["line"][index] = moves[index, counts[index]]
    return best


@entry
def _greedy(
    states: NDArray[np.void], tables: NDArray[np.void], plans: NDArray[np.void], first: int
) -> float:
    return _best_turn(states, tables[0], plans[0], first)


class GreedyBot(Bot):
    """The turn that looks best when it ends. Its chances are a rough reading of that lead."""

    def prepare(self, setup: Setup) -> None:
        load_compiled()
        load(_greedy, np.zeros(1, STATE), setup.tables, np.zeros(1, _PLAN), 0)

    def rank(self, request: Request) -> list[Estimate]:
        position, plans = request.position, np.zeros(1, _PLAN)
        states = np.frombuffer(bytearray(position.states.tobytes() * (_DEPTH + 1)), STATE)
        found = []
        for move in random.Random(request.seed).sample(list(request.moves), len(request.moves)):
            value = _greedy(states, position.setup.tables, plans, move)
            odds = math.exp(max(-30.0, min(30.0, value / _POINTS_A_LOGIT)))
            win = odds / (odds + position.setup.players - 1)
            line = tuple(plans[0]["line"][: plans[0]["length"]].tolist())
            found.append(Estimate(move, 0, win, 0.0, value, line))
        return sorted(found, key=lambda estimate: -estimate.margin)
