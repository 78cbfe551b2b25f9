"""Futures of a position: the net plays every seat on, in fresh deals of what the mover cannot see.

Future n is the same deal, with the same cards in the piles, whichever line it starts with.
"""

import math
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.policy import POLICY, choose
from aquatica.engine import Position
from aquatica.engine.dealing import deal_unseen as deal
from aquatica.engine.dealing import paired_step
from aquatica.engine.layout import (
    BUY,
    CAST,
    MAIN,
    MAX_SEATS,
    NO_ACTION,
    OVER,
    PLAY,
    STATE,
    Rules,
    argument_of,
    bit_of,
    kind_of,
    verb_of,
)
from aquatica.engine.moves import list_moves
from aquatica.engine.scoring import score_of
from aquatica.net.evaluation import WORKSPACE, evaluate
from aquatica.net.weights import Weights
from search.jit import Record, entry, inlined, kernel, mix
from search.net.model import allocate
from search.tree import WIN

Array = NDArray[np.void]

NEAR_ROUNDS = 3
"""A future keeps what each seat played in so many turns after the present one."""
TO_THE_END = 1000
_LEAST_BATCH, _MOST_BATCH, _BATCHES_A_THREAD = 2, 24, 16
"""Futures are played in batches, since compiled code neither hears Ctrl-C nor watches the clock."""

FUTURE = np.dtype(
    [
        ("chance", np.float64),  # the mover's: the net's estimates on the way, later ones less
        ("win", np.float64),  # the mover's share of the win; if it was cut short, the net's guess
        ("ending", np.int64),
        ("last_mover", np.int64),
        ("rounds", np.int64),  # the mover's turns after the present one
        ("action", np.int64, MAX_SEATS),  # the first main action of each seat's next turn
        ("next_cards", np.int64, (MAX_SEATS, 3)),  # played, bought or cast in that turn
        ("near_cards", np.int64, (MAX_SEATS, 3)),  # played or cast in NEAR_ROUNDS
        ("near_scores", np.int64, MAX_SEATS),  # after NEAR_ROUNDS, or at the end
        ("cards", np.int64, (MAX_SEATS, 3)),  # played or cast, however late
        ("scores", np.int64, MAX_SEATS),  # where the future stops
    ],
    align=True,
)


@inlined
def _note(future: Record, seat: int, phase: int, move: int, round_: int) -> None:
    verb, card = verb_of(move), argument_of(move)
    if round_ == 1 and phase == MAIN and verb != CAST and future["action"][seat] == NO_ACTION:
        future["action"][seat] = move
    if round_ == 1 and (verb == PLAY or verb == CAST or verb == BUY):
        future["next_cards"][seat, kind_of(card)] |= bit_of(card)
    if round_ >= 1 and (verb == PLAY or verb == CAST):
        future["cards"][seat, kind_of(card)] |= bit_of(card)
        if round_ <= NEAR_ROUNDS:
            future["near_cards"][seat, kind_of(card)] |= bit_of(card)


@kernel
def _follows(state: Record, rules: Rules, table: Record, move: int) -> bool:
    found = False
    for index in range(list_moves(state, rules, table["moves"])):
        found |= table["moves"][index] == move
    return bool(found)


@kernel
def _play_future(
    states: Array,
    rules: Rules,
    net: Record,
    workspace: Record,
    table: Record,
    line: NDArray[np.int64],
    rounds: int,
    future: Record,
) -> None:
    state, seats, result = states[0], int(rules["seats"]), table["result"]
    viewer, turns, made, weight = int(state["seat"]), 0, 0, 1.0
    for seat in range(seats):
        future["action"][seat] = NO_ACTION
    while state["phase"] != OVER and turns <= rounds * seats:
        seat = int(state["seat"])
        if turns == 0 and made < len(line) and _follows(state, rules, table, line[made]):
            move, made = int(line[made]), made + 1
        else:
            move, made = choose(state, rules, net, workspace, table), len(line)
        _note(future, seat, state["phase"], move, (turns + seats - 1) // seats)
        paired_step(state, rules, move)
        future["last_mover"], future["rounds"] = seat, turns // seats
        if state["seat"] == seat and state["phase"] != OVER:
            continue
        for other in range(seats if turns <= NEAR_ROUNDS * seats else 0):
            future["near_scores"][other] = score_of(state["players"][other], rules)
        turns += 1
        evaluate(state, rules, net, workspace, viewer, result)
        future["win"] = result[WIN, viewer]
        future["chance"] += weight * (1 - table["bias"][-1]) * future["win"]
        weight *= table["bias"][-1]
    future["chance"] += weight * future["win"]
    future["ending"] = state["ending"]
    for seat in range(seats):
        future["scores"][seat] = score_of(state["players"][seat], rules)


@entry
def _play_futures(
    states: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    table: Array,
    line: NDArray[np.int64],
    rounds: int,
    seed: int,
    first: int,
    futures: Array,
) -> None:
    for number in range(len(futures)):
        states[0] = states[2]
        deal(states[0], tables[0], mix(seed ^ (first + number)))
        _play_future(
            states, tables[0], nets[0], workspaces[0], table[0], line, rounds, futures[number]
        )


def play_futures(
    weights: Weights,
    position: Position,
    line: Sequence[int],
    count: int,
    seed: int,
    rounds: int = TO_THE_END,
    trace: float = 1.0,
    threads: int = 1,
    deadline: float = math.inf,
) -> Array:
    """FUTURE records. Each starts with as much of `line` as is legal, and lasts at most `rounds`.

    With each turn, the weight of the net's estimate in `chance` falls by the factor `trace`.
    The futures are the same on any number of `threads`. Past `deadline`, on `time.perf_counter`,
    only the first batch is still played, so there may be fewer than `count`.
    """
    tables, moves = position.setup.tables, np.array(line, np.int64)
    futures = np.zeros(count, FUTURE)
    size = min(max(_LEAST_BATCH, count // (_BATCHES_A_THREAD * threads)), _MOST_BATCH)

    def play(first: int) -> int:
        """Returns where the futures end: at `first` if this batch is too late to start."""
        if first and time.perf_counter() >= deadline:
            return first
        states = np.frombuffer(bytearray(position.states.tobytes() * 3), STATE)
        table, workspace = np.zeros(1, POLICY), allocate(WORKSPACE)
        table["bias"][0, -1] = trace
        batch = futures[first : first + size]
        _play_futures(
            states, tables, weights.nets, workspace, table, moves, rounds, seed, first, batch
        )
        return count

    batches = range(0, max(1, count), size)  # a call for no futures loads the compiled code
    with ThreadPoolExecutor(threads) as pool:
        played = min((pool.map if threads > 1 and len(batches) > 1 else map)(play, batches))
    return futures[:played]
