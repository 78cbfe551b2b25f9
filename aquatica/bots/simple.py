"""The two bots that do not search: `random`, and `greedy`."""

import math
import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.turn_search import FAILS, GOES_ON, make_turn_search, task_dtype
from aquatica.bots.base import Bot, Query
from aquatica.engine import Position, Setup
from aquatica.engine.layout import (
    OVER,
    REFILLING,
    SPELL,
    Rules,
    State,
)
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from aquatica.engine.scoring import outcome
from search.jit import Record, count_bits, entry, inlined, kernel, load
from search.tree import MARGIN, WIN, RootMove

_DEPTH = 12
_CASTS = 2
"""The most spells looked at in one turn: with cheap spells, their orders are countless."""
_POINTS_A_LOGIT = 8.0

_TASK = task_dtype(
    ("best", np.float64),
    ("length", np.int64),
    ("line", np.int16, _DEPTH),
)


class RandomBot(Bot):
    """Any legal move, each as likely as the next."""

    def rank(self, query: Query) -> list[RootMove]:
        moves = random.Random(query.seed).sample(list(query.moves), len(query.moves))
        even = 1 / query.position.setup.players
        return [RootMove(move, 0, even, 0.0, 0.0, (move,)) for move in moves]


# What `greedy` takes each to be worth, in points.
_A_WIN = 100
_READY_CORAL = 0.3
_SPENT_CORAL = 0.1
_USABLE_CARD = 0.2  # twice this for a creature
_SUITED_DRAW = 0.1


@kernel
def _promise(state: State, rules: Rules, seat: int, result: NDArray[np.float64]) -> float:
    """The lead in points, and something for levels, corals, and hand cards that can be played."""
    outcome(state, rules, result)
    if state["phase"] == OVER:
        return float(result[MARGIN, seat] + _A_WIN * (2 * result[WIN, seat] - 1))
    player = state["players"][seat]
    in_level = rules["up_to_level"][player["level"]]
    usable = count_bits(player["hand"][0] & in_level[0]) * 2
    usable += count_bits(player["hand"][1] & in_level[1])
    suited = player["unseen"][1 + (player["level"] >= 3) + (player["level"] >= 5)]
    means = _READY_CORAL * player["ready"] + _SPENT_CORAL * player["spent"]
    lead = result[MARGIN, seat] + player["level"]
    return float(lead + means + _USABLE_CARD * usable + _SUITED_DRAW * suited)


@inlined
def _judge(task: Record, rules: Rules, depth: int) -> int:
    """Keep the best turn so far in `line`. No turn holds, so that every one is tried."""
    root, state, frames = task["states"][0], task["states"][depth], task["frames"]
    if count_bits(root["face_up"][SPELL] ^ state["face_up"][SPELL]) > _CASTS:
        return FAILS
    is_over = state["seat"] != root["seat"] or state["phase"] == OVER or state["phase"] == REFILLING
    if not is_over and depth < _DEPTH:
        frames[depth]["count"] = list_moves(state, rules, frames[depth]["moves"])
        return GOES_ON if frames[depth]["count"] else FAILS
    value = _promise(state, rules, root["seat"], task["result"])
    if value > task["best"]:
        task["best"], task["length"] = value, depth
        for step in range(depth):
            task["line"][step] = frames[step]["moves"][frames[step]["index"]]
    return FAILS


@inlined
def _reveals_nothing(state: State, rules: Rules, move: int, winner: int) -> tuple[int, int]:
    return 0, 0


_try_every_turn = make_turn_search("greedy", _judge, _reveals_nothing)


@entry
def _greedy(tasks: NDArray[np.void], tables: NDArray[np.void], first: int) -> None:
    task = tasks[0]
    task["winner"], task["work"], task["best"] = task["states"][0]["seat"], 1 << 62, -math.inf
    _try_every_turn(task, tables[0], first)


def load_greedy(setup: Setup) -> None:
    load(_greedy, np.zeros(0, _TASK), setup.tables, 0)


def greedy_turns(position: Position, moves: Sequence[int]) -> list[tuple[float, tuple[int, ...]]]:
    """For each move, the best turn that starts with it, after how good that looks in points."""
    tasks, found = np.zeros(1, _TASK), []
    task = tasks[0]
    task["states"][0] = position.state
    for move in moves:
        _greedy(tasks, position.setup.tables, move)
        found.append((float(task["best"]), tuple(task["line"][: task["length"]].tolist())))
    return found


class GreedyBot(Bot):
    """The turn that looks best when it ends. Its chances are a rough reading of that lead."""

    def prepare(self, setup: Setup) -> None:
        load_compiled()
        load_greedy(setup)

    def rank(self, query: Query) -> list[RootMove]:
        position, found = query.position, []
        moves = random.Random(query.seed).sample(list(query.moves), len(query.moves))
        for move, (value, line) in zip(moves, greedy_turns(position, moves), strict=True):
            odds = math.exp(max(-30.0, min(30.0, value / _POINTS_A_LOGIT)))
            win = odds / (odds + position.setup.players - 1)
            found.append(RootMove(move, 0, win, 0.0, value, line))
        return sorted(found, key=lambda estimate: -estimate.margin)
