"""The one loop in which nets play a game on: for analyses, move suites, statistics and training.

Playout n of a position is the same deal, with the same cards in the piles, whichever line it starts
with. So luck cancels between rival lines.
"""

import math
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.policy import POLICY, RACE_WINDOW, choose
from aquatica.engine import Position, Setup
from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import deal_at_random, deal_unseen, paired_step
from aquatica.engine.layout import MAX_SEATS, NO_CARD, OVER, STATE, Rules, State
from aquatica.engine.moves import list_moves
from aquatica.engine.scoring import score_of
from aquatica.net.evaluation import WORKSPACE, evaluate
from aquatica.net.weights import Weights
from search.jit import Array, Record, entry, inlined, kernel, mix
from search.net.model import allocate
from search.tree import MARGIN, WIN

TO_THE_END = 1000
"""Rounds: more than any game has."""
MAX_STEPS = 512
"""A playout is cut short after so many moves. A standard game of four has about 200."""
NOBODY = -1

STEP = np.dtype(
    [
        ("turn", np.int16),  # 0 is the turn in which the playout starts
        ("move", np.int16),
        ("best", np.int16),  # the move that would have been made but for a blunder
        ("revealed", np.int16),  # the card that it took off a pile, or NO_CARD
        ("score", np.int16),  # the mover's, after the move
        ("ready", np.int8),  # likewise
        ("seat", np.int8),
    ],
    align=True,
)

PLAYOUT = np.dtype(
    [
        ("win", np.float64),  # the viewer's share of the win; if it was cut short, the net's guess
        ("margin", np.float64),  # likewise
        ("chance", np.float64),  # the net's estimates after each turn, later ones weighing less
        ("ending", np.int64),
        ("last_mover", np.int64),
        ("rounds", np.int64),  # the first mover's turns after the present one
        ("scores", np.int64, MAX_SEATS),
        ("start", STATE),  # with the unseen cards dealt
        ("end", STATE),
        ("length", np.int64),
        ("steps", STEP, MAX_STEPS),
    ],
    align=True,
)

_TASK = np.dtype(
    [
        ("viewer", np.int64),  # with NOBODY, each turn is judged by the seat that made it
        ("challenger", np.int64),  # the seat that the second net plays, or NOBODY
        ("rounds", np.int64),
        ("trace", np.float64),  # with each turn, an estimate's weight in `chance` falls by this
        ("decided", np.float64),  # stop once a whole round of estimates gives one seat more
        ("result", np.float64, (2, MAX_SEATS)),
        ("sure_turns", np.int64, MAX_SEATS),  # how many turns in a row each was above `decided`
    ],
    align=True,
)


@inlined
def _is_legal(state: State, rules: Rules, policy: Record, move: int) -> bool:
    found = False
    moves = policy["choices"][0]["moves"]
    for index in range(list_moves(state, rules, moves)):
        found |= moves[index] == move
    return found


@inlined
def _take_step(state: State, rules: Rules, step: Record) -> None:
    player, reveals = state["players"][step["seat"]], pile_of(state, rules, step["move"])
    paired_step(state, rules, step["move"])
    step["revealed"] = state["revealed"] if reveals else NO_CARD
    step["score"], step["ready"] = score_of(player, rules), player["ready"]


@inlined
def _is_decided(task: Record, seats: int) -> bool:
    sure_turns, longest = task["sure_turns"], 0
    for seat in range(seats):
        is_sure = task["result"][WIN, seat] > task["decided"]
        sure_turns[seat] = sure_turns[seat] + 1 if is_sure else 0
        longest = max(longest, sure_turns[seat])
    return longest >= seats


@kernel
def _play_on(
    playout: Record,
    rules: Rules,
    nets: Array,
    workspaces: Array,
    policies: Array,
    task: Record,
    line: NDArray[np.int64],
) -> None:
    """Play `playout["end"]` on, starting with as much of `line` as is legal in this turn."""
    state, seats, result = playout["end"], int(rules["seats"]), task["result"]
    turn, length, weight, follows, stops = 0, 0, 1.0, True, state["phase"] == OVER
    playout["chance"] = 0
    for seat in range(seats):
        task["sure_turns"][seat] = 0
    while not stops:
        seat, step = int(state["seat"]), playout["steps"][length]
        side = int(seat == task["challenger"])
        net, workspace, policy = nets[side], workspaces[side], policies[side]
        follows = follows and turn == 0 and length < len(line)
        follows = follows and _is_legal(state, rules, policy, line[length])
        if follows:
            step["move"] = step["best"] = line[length]
        else:
            step["move"] = choose(state, rules, net, workspace, policy)
            step["best"] = policy["best"]
        step["turn"], step["seat"] = turn, seat
        _take_step(state, rules, step)
        playout["last_mover"], playout["rounds"] = seat, turn // seats
        length += 1
        stops = state["phase"] == OVER or length == MAX_STEPS
        if stops or state["seat"] != seat:
            turn += 1
            viewer = seat if task["viewer"] == NOBODY else int(task["viewer"])
            evaluate(state, rules, net, workspace, viewer, result)
            playout["win"], playout["margin"] = result[WIN, viewer], result[MARGIN, viewer]
            playout["chance"] += weight * (1 - task["trace"]) * playout["win"]
            weight *= task["trace"]
            stops = stops or turn > task["rounds"] * seats or _is_decided(task, seats)
    playout["chance"] += weight * playout["win"]
    playout["ending"], playout["length"] = state["ending"], length
    for seat in range(seats):
        playout["scores"][seat] = score_of(state["players"][seat], rules)


@entry
def _play(
    playouts: Array,
    roots: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    policies: Array,
    tasks: Array,
    line: NDArray[np.int64],
    seeds: NDArray[np.int64],
) -> None:
    for number in range(len(playouts)):
        playout, seed = playouts[number], mix(seeds[number])
        playout["start"] = roots[0]
        if playout["start"]["players"][0]["level"]:
            deal_unseen(playout["start"], tables[0], seed)
        else:
            playout["start"]["rng"] = seed
            deal_at_random(playout["start"], tables[0])
        playout["end"] = playout["start"]
        _play_on(playout, tables[0], nets, workspaces, policies, tasks[0], line)


class NetPlayers:
    """One thread's players: `nets[0]` in every seat, but for `nets[1]` in a challenger's."""

    def __init__(self, setup: Setup, nets: Array, looks_ahead: bool = True) -> None:
        self.setup = setup
        self.nets = nets
        self.workspaces = allocate(WORKSPACE, len(nets))
        self.policies = np.zeros(len(nets), POLICY)
        self.policies["window"] = RACE_WINDOW if looks_ahead else 0

    def play(
        self,
        seeds: Sequence[int] | NDArray[np.int64],
        start: Position | None = None,
        line: Sequence[int] = (),
        *,
        challenger: int = NOBODY,
        rounds: int = TO_THE_END,
        trace: float = 1.0,
        decided: float = 1.0,
    ) -> Array:
        """A PLAYOUT for each seed: of `start` as its mover sees it, or else of a new game."""
        roots = np.zeros(1, STATE) if start is None else start.states
        tasks, playouts = np.zeros(1, _TASK), np.zeros(len(seeds), PLAYOUT)
        tasks["viewer"] = NOBODY if start is None else start.seat
        tasks["challenger"], tasks["rounds"] = challenger, rounds
        tasks["trace"], tasks["decided"] = trace, decided
        players = self.nets, self.workspaces, self.policies
        moves, numbers = np.array(line, np.int64), np.array(seeds, np.int64)
        _play(playouts, roots, self.setup.tables, *players, tasks, moves, numbers)
        return playouts


_LEAST_BATCH = 2
_MOST_BATCH = 24
_BATCHES_A_THREAD = 16


def play_out(
    weights: Weights,
    position: Position,
    line: Sequence[int],
    numbers: range,
    seed: int,
    *,
    rounds: int = TO_THE_END,
    trace: float = 1.0,
    threads: int = 1,
    deadline: float = math.inf,
) -> Array:
    """These PLAYOUTs of the series that `seed` names, which are the same on any number of threads.

    Compiled code neither hears Ctrl-C nor watches the clock, so they are played in batches. Past
    `deadline`, on `time.perf_counter`, only the first batch is still played.
    """
    seeds = np.array(numbers, np.int64) ^ mix(seed)
    size = min(max(_LEAST_BATCH, len(seeds) // (_BATCHES_A_THREAD * threads)), _MOST_BATCH)
    starts = range(0, max(1, len(seeds)), size)  # a call for none loads the compiled code
    playouts, idle = np.zeros(len(seeds), PLAYOUT), list[NetPlayers]()

    def play(first: int) -> int:
        """Returns where the playouts end: at `first` if this batch is too late to start."""
        if first and time.perf_counter() >= deadline:
            return first
        players = idle.pop()
        batch = slice(first, first + size)
        played = players.play(seeds[batch], position, line, rounds=rounds, trace=trace)
        playouts[batch].view(np.uint8)[:] = played.view(np.uint8)  # not field by field
        idle.append(players)
        return len(seeds)

    threads = min(threads, len(starts))
    idle += (NetPlayers(position.setup, weights.nets) for _ in range(threads))
    with ThreadPoolExecutor(threads) as pool:
        return playouts[: min((pool.map if threads > 1 else map)(play, starts))]
