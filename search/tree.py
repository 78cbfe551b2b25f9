"""The search tree and its working memory: a few preallocated arrays.

An edge is a move. What chance then turns up does not split the tree; it changes which moves are
available further down, as a fresh deal does.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from search.jit import Record, inlined, kernel, mix

MAX_SEATS = 4
MAX_DEPTH = 512
NO_NODE = 0
"""Node 0 is the root, which is nobody's child or sibling."""

WIN, MARGIN = 0, 1
"""The rows of a *result*: each seat's share of the win, and its lead in points."""

NODE = np.dtype(
    [
        ("total", np.float64),  # of the utilities for `seat`
        ("child", np.int32),
        ("sibling", np.int32),
        ("visits", np.int32),
        ("available", np.int32),  # how often its parent was searched with this move legal
        ("prior", np.float32),
        ("move", np.int16),
        ("seat", np.int16),  # who makes the move
    ],
    align=True,
)
MAX_ITERATIONS = 2_000_000_000
"""Visit counts have 32 bits."""

TALLY = np.dtype([(name, np.float64) for name in ("visits", "win", "win_squared", "margin")])
BATCHES = 32
"""A root move's results are also summed in batches, each a longer run of visits than the last.
Rivals' batches hold the same deals, so they tell the error of a paired difference. Runs catch more
than single results would: a tree can keep to a poor line for many visits."""


def control_dtype(move_codes: int, max_moves: int, *extra: Any) -> np.dtype[np.void]:
    """One search's settings and scratch space, for a game whose moves are below `move_codes`."""
    return np.dtype(
        [
            ("rng", np.int64),
            ("salt", np.int64),  # with a count of visits, the seed of a paired deal
            ("used", np.int64),  # nodes
            ("stamp", np.int64),
            ("root_count", np.int64),  # of `root_moves`: the moves that the root may choose among
            ("one_deal", np.int64),  # if not 0, the seed of the only deal that is searched
            ("exploration", np.float64),
            ("margin_weight", np.float64),
            ("result", np.float64, (2, MAX_SEATS)),
            ("tally", TALLY, max_moves),  # for the root's moves, in the order of `root_moves`
            ("batches", np.float64, (max_moves, 2, BATCHES)),  # likewise: visits, and wins
            ("legal", np.int64, move_codes),  # equal to `stamp` for the moves legal here
            ("path", np.int32, MAX_DEPTH),
            ("moves", np.int16, max_moves),
            ("root_moves", np.int16, max_moves),
            *extra,
        ],
        align=True,
    )


_HALF_BONUS = 25.0
"""A lead of so many points earns half of the greatest bonus."""


@inlined
def margin_bonus(margin: float) -> float:
    return margin / (abs(margin) + _HALF_BONUS)


@inlined
def utility(control: Record, win: float, margin: float) -> float:
    """The share of the win, and a little for the lead, so that a decided game is played well."""
    return float(win + control["margin_weight"] * margin / (abs(margin) + _HALF_BONUS))


@inlined
def paired_seed(control: Record, first: Record) -> int:
    """The seed of the deal that the n-th visit of every root move meets."""
    return mix(control["salt"] ^ int(first["visits"]))


@inlined
def mark_legal(control: Record, count: int) -> int:
    """Stamp the first `count` of `moves` as legal, and return the stamp."""
    control["stamp"] += 1
    for index in range(count):
        control["legal"][control["moves"][index]] = control["stamp"]
    return int(control["stamp"])


@inlined
def list_root_moves(control: Record) -> int:
    for index in range(control["root_count"]):
        control["moves"][index] = control["root_moves"][index]
    return int(control["root_count"])


@kernel
def add_child(control: Record, nodes: NDArray[np.void], parent: int, move: int, seat: int) -> int:
    """The caller has checked that there is room."""
    index = int(control["used"])
    control["used"] += 1
    node = nodes[index]
    node["total"], node["visits"], node["available"], node["prior"] = 0.0, 0, 1, 0.0
    node["move"], node["seat"] = move, seat
    node["child"], node["sibling"] = NO_NODE, nodes[parent]["child"]
    nodes[parent]["child"] = index
    return index


@kernel
def add_to_tally(control: Record, move: int, win: float, margin: float) -> None:
    index = 0
    while control["root_moves"][index] != move:
        index += 1
    tally = control["tally"][index]
    batch = int(3 * math.sqrt(math.sqrt(tally["visits"]))) % BATCHES
    control["batches"][index, 0, batch] += 1
    control["batches"][index, 1, batch] += win
    tally["visits"] += 1
    tally["win"] += win
    tally["win_squared"] += win * win
    tally["margin"] += margin


@inlined
def back_up_from(control: Record, nodes: NDArray[np.void], start: int, depth: int) -> None:
    """Add the result to the path's nodes from `start` on, each for the seat that moved there."""
    result = control["result"]
    for step in range(start, depth):
        node = nodes[control["path"][step]]
        node["visits"] += 1
        node["total"] += utility(control, result[WIN, node["seat"]], result[MARGIN, node["seat"]])


@kernel
def back_up(control: Record, nodes: NDArray[np.void], depth: int) -> None:
    """Add the result to the whole path, and to the root's tally."""
    back_up_from(control, nodes, 0, depth)
    result = control["result"]
    first = nodes[control["path"][0]]
    add_to_tally(control, first["move"], result[WIN, first["seat"]], result[MARGIN, first["seat"]])


class Proof(NamedTuple):
    """A result that no deal, draw or reply can change."""

    wins: bool
    moves: int
    """For a win within the turn, the most moves that it takes."""
    rounds: int = 0
    """How many more turns the mover may get before the game ends."""


@dataclass(frozen=True)
class RootMove:
    """What the search found for one move at the root. `error` is the standard error of `win`."""

    move: int
    visits: int
    win: float
    error: float
    margin: float
    line: tuple[int, ...]
    proof: Proof | None = None
    uncertainty: float | None = None
    """How far `win` may be from the truth, either way, if that has been measured."""
    is_quickest: bool = False
    """Whether it comes first because it ends a won game soonest."""
    deviations: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0), compare=False)
    """How far each batch of deals moved `win`. A playout counts as a batch, after the tree's."""

    def correlation(self, other: "RootMove") -> float:
        """Of the sampling errors of the two moves' chances."""
        own, others = self.deviations, other.deviations
        shared, sizes = min(len(own), len(others)), math.sqrt((own @ own) * (others @ others))
        return float(own[:shared] @ others[:shared]) / sizes if sizes else 0.0


class Tree:
    """The memory of one thread's search. `states[0]` is the root, and the others are scratch."""

    def __init__(
        self, root: NDArray[np.void], control: np.dtype[np.void], capacity: int, seed: int
    ) -> None:
        self.states = np.frombuffer(bytearray(root.tobytes() * 3), root.dtype)
        self.controls = np.zeros(1, control)
        self.control: Record = self.controls[0]
        self.control["rng"] = self.control["salt"] = seed
        self.nodes = np.empty(capacity, NODE)  # a page costs memory only once it is used
        self.clear()

    def clear(self) -> None:
        """Drop the nodes, and keep the tally."""
        self.control["used"] = 1
        self.nodes[0]["child"] = NO_NODE

    @property
    def root_moves(self) -> list[int]:
        moves: list[int] = self.control["root_moves"][: self.control["root_count"]].tolist()
        return moves

    def children(self, parent: int) -> Iterator[int]:
        child = int(self.nodes[parent]["child"])
        while child != NO_NODE:
            yield child
            child = int(self.nodes[child]["sibling"])

    def line(self, move: int) -> tuple[int, ...]:
        """A move of the root, then the most visited moves for as long as the same seat moves."""
        nodes = self.nodes
        node = next((child for child in self.children(0) if nodes[child]["move"] == move), NO_NODE)
        line, seat = [move], nodes[node]["seat"]
        while node != NO_NODE:
            node = max(self.children(node), key=lambda n: nodes[n]["visits"], default=NO_NODE)
            if node == NO_NODE or nodes[node]["seat"] != seat:
                break
            line.append(int(nodes[node]["move"]))
        return tuple(line)
