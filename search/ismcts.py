"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

One tree serves all deals. Each iteration deals the hidden cards afresh, descends through the moves
that are legal in that deal by UCB over the times each was *available*, adds one node, plays the
game out, and scores each node for the seat that moved.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from search.jit import Array, Record, below, draw_bits, inlined, kernel, specialised
from search.tree import (
    MARGIN,
    MAX_DEPTH,
    MAX_SEATS,
    NO_NODE,
    WIN,
    add_child,
    back_up,
    list_root_moves,
    mark_legal,
    paired_seed,
)

Iterate: TypeAlias = Callable[[Array, Record, Array, Record, int], None]


@dataclass(frozen=True)
class Game:
    """A game, as kernels over a state record and a rules record. Moves are small integers."""

    name: str
    deal: Callable[[Record, Record, int], None]
    """(state, rules, seed): fill in what the searcher cannot see, and seed all later chance."""
    mover: Callable[[Record], int]
    list_moves: Callable[[Record, Record, NDArray[np.int16]], int]
    """(state, rules, moves) -> how many. There are none once the game is over."""
    step: Callable[[Record, Record, int], None]
    """(state, rules, move): make the move, and settle any chance that follows it."""
    finish: Callable[[Record, Record, NDArray[np.float64]], None]
    """(state, rules, result): play any moves that are left, and fill in the result.

    `result[WIN, seat]` and `result[MARGIN, seat]` are 0 until it does.
    """


@inlined
def _upper_bound(node: Record, spread: float) -> float:
    share = 1.0 / node["visits"]
    return float(node["total"] * share + spread * math.sqrt(share))


@kernel
def _choose(control: Record, nodes: Array, parent: int, seat: int, count: int) -> int:
    """An untried legal move as a new node, or else the best child. NO_NODE if the tree is full."""
    stamp, legal = mark_legal(control, count), control["legal"]
    best, best_bound, untried = NO_NODE, -math.inf, count
    available, spread = 0, 0.0
    child = int(nodes[parent]["child"])
    while child != NO_NODE:
        node = nodes[child]
        if legal[node["move"]] == stamp and node["seat"] == seat:
            legal[node["move"]] = 0
            untried -= 1
            node["available"] += 1
            if node["available"] != available:
                available = int(node["available"])
                spread = control["exploration"] * _root_of_log(available)
            bound = _upper_bound(node, spread)
            if bound > best_bound:
                best, best_bound = child, bound
        child = int(node["sibling"])
    if untried == 0 or control["used"] == len(nodes):
        return best
    skip = below(control, untried)
    for index in range(count):
        move = control["moves"][index]
        skip -= legal[move] == stamp
        if skip < 0:
            return add_child(control, nodes, parent, move, seat)
    return NO_NODE


_ROOTS_OF_LOGS = np.sqrt(np.log(np.maximum(1, np.arange(2048))))


@inlined
def _root_of_log(count: int) -> float:
    if count < len(_ROOTS_OF_LOGS):
        return float(_ROOTS_OF_LOGS[count])
    return math.sqrt(math.log(count))


@inlined
def _seed_of_deal(control: Record, first: Record, paired: bool) -> int:
    if control["one_deal"]:
        return int(control["one_deal"])
    return paired_seed(control, first) if paired else draw_bits(control)


@inlined
def _clear(result: NDArray[np.float64]) -> None:
    for seat in range(MAX_SEATS):
        result[WIN, seat] = result[MARGIN, seat] = 0.0


def make_ismcts(game: Game, *, paired: bool = False) -> Iterate:
    """The kernel `iterate(states, rules, nodes, control, iterations)`. Call it from an `entry`.

    If `paired`, the n-th visit of each root move meets the same deal, so luck cancels between them.
    """
    deal, mover, list_moves = game.deal, game.mover, game.list_moves
    step, finish = game.step, game.finish

    @specialised(game.name)
    def descend(state: Record, rules: Record, nodes: Array, control: Record) -> int:
        """Walk down to a new node, making its moves, and return the depth."""
        node, depth = 0, 0
        while depth < MAX_DEPTH:
            count = (
                list_moves(state, rules, control["moves"]) if depth else list_root_moves(control)
            )
            node = _choose(control, nodes, node, mover(state), count)
            if node == NO_NODE:
                break
            if depth == 0:
                deal(state, rules, _seed_of_deal(control, nodes[node], paired))
            control["path"][depth] = node
            depth += 1
            step(state, rules, nodes[node]["move"])
            if nodes[node]["visits"] == 0 and count > 1:  # a forced move is not worth a playout
                break
        return depth

    @specialised(game.name)
    def iterate(states: Array, rules: Record, nodes: Array, control: Record, times: int) -> None:
        for _ in range(times):
            states[1] = states[0]
            depth = descend(states[1], rules, nodes, control)
            _clear(control["result"])
            finish(states[1], rules, control["result"])
            if depth:
                back_up(control, nodes, depth)

    return iterate
