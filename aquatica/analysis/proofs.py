"""Wins and losses that hold in every deal and draw that a seat's log allows.

A seat *forces* a win if it has a move that does so at each of its choices, whatever another seat
chooses and whichever card turns up. Results back up through that tree, to a horizon that grows by
a round at a time. The winner uses only cards that the position names, while another seat may play
any card that it could be holding. So a proof is sound, and the same for every deal.
"""

from collections.abc import Sequence

import numpy as np

from aquatica.analysis.endings import may_end_this_turn
from aquatica.analysis.turn_search import (
    FAILS,
    GOES_ON,
    HOLDS,
    MAX_DEPTH,
    MAX_TURNS,
    make_turn_search,
    task_dtype,
)
from aquatica.engine import Position, Setup
from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import conceal
from aquatica.engine.layout import (
    DISCARD,
    DRAW,
    MAIN,
    MAX_SEATS,
    OVER,
    PASS,
    PLAY,
    SACRIFICING,
    SWAP,
    TRIMMING,
    Moves,
    Rules,
    State,
    mover,
    verb_of,
)
from aquatica.engine.moves import add_moves, list_moves
from aquatica.engine.options import within_means
from aquatica.engine.scoring import outcome
from search.jit import Array, Record, count_bits, entry, inlined, is_loaded, kernel, load
from search.tree import WIN, Proof

MAX_ROUNDS = MAX_TURNS // MAX_SEATS - 1
NEAR_WORK = 20_000
"""Moves tried for a proof of the first round. Only a set with many cheap spells comes near it."""
_FEW = 3
"""The winner counts on what it draws only if that is one of so few cards."""

PROVER = task_dtype(
    ("last_turn", np.int64),
    ("most", np.int64),  # moves in a line
)


@inlined
def _reveals(state: State, rules: Rules, move: int, winner: int) -> tuple[int, int]:
    """The cards that a move may turn up, where it is worth knowing which."""
    tier = pile_of(state, rules, move)
    pool, of_tier = state["pool"], rules["of_tier"][tier]
    cards = int(pool[0] & of_tier[0]), int(pool[1] & of_tier[1])
    is_known = state["seat"] == winner and count_bits(cards[0]) + count_bits(cards[1]) <= _FEW
    return cards if verb_of(move) != DRAW or is_known else (0, 0)


@inlined
def _may_be_illegal(state: State, move: int) -> bool:
    unseen = mover(state)["unseen"]
    return verb_of(move) == PASS and bool(unseen[1] | unseen[2] | unseen[3])


@kernel
def _add_hidden_moves(state: State, rules: Rules, moves: Moves, count: int) -> int:
    """The moves that the mover's unseen cards may allow. One discard stands for its whole tier."""
    player, phase = mover(state), state["phase"]
    for tier in range(1, 4):
        for kind in range(2 if player["unseen"][tier] else 0):
            cards = state["pool"][kind] & rules["of_tier"][tier, kind]
            if phase == MAIN:
                count = add_moves(
                    moves, count, PLAY, kind, cards & within_means(player, rules, kind)
                )
                count = add_moves(moves, count, SWAP, kind, cards & rules["with_symbol"][kind])
            elif cards and (phase == TRIMMING or phase == SACRIFICING):
                count = add_moves(moves, count, DISCARD, kind, cards & -cards)
                break
    return count


@inlined
def _judge(task: Record, rules: Rules, depth: int) -> int:
    """If the winner is not the root's mover, any other seat's ending that beats that one counts."""
    before, state, frame = task["states"][depth - 1], task["states"][depth], task["frames"][depth]
    root, winner, result = task["states"][0]["seat"], task["winner"], task["result"]
    last = task["frames"][depth - 1]
    if before["seat"] == winner and _may_be_illegal(before, last["moves"][last["index"]]):
        return FAILS
    if state["phase"] == OVER:
        outcome(state, rules, result)
        is_own = before["seat"] == winner or root == winner
        return HOLDS if (result[WIN, winner] == 1 if is_own else result[WIN, root] == 0) else FAILS
    if depth >= task["most"] or frame["turn"] > task["last_turn"]:
        return FAILS
    is_last = frame["turn"] == task["last_turn"]
    if is_last and (state["phase"] == TRIMMING or not may_end_this_turn(state, rules)):
        return FAILS
    frame["count"] = list_moves(state, rules, frame["moves"])
    if state["seat"] != winner:
        frame["count"] = _add_hidden_moves(state, rules, frame["moves"], frame["count"])
    return GOES_ON if frame["count"] else FAILS


_forces = make_turn_search("prover", _judge, _reveals)


@kernel
def wins_this_turn(task: Record, state: State, rules: Rules, move: int, work: int) -> bool:
    """For compiled code, whose state may name hidden cards. At most `work` moves are tried."""
    task["states"][0] = state
    conceal(task["states"][0], rules, state["seat"])
    task["winner"], task["last_turn"] = state["seat"], 0
    task["most"], task["work"] = MAX_DEPTH, work
    return _forces(task, rules, move)


@entry
def _try(tasks: Array, tables: Array, move: int, wins: bool) -> int:
    """The most moves that a sure win or loss takes, or 0. Only in the first round is it exact."""
    rules, task = tables[0], tasks[0]
    task["winner"] = (task["states"][0]["seat"] + 1 - wins) % rules["seats"]
    task["most"] = MAX_DEPTH
    if not _forces(task, rules, move):
        return 0
    for most in range(1, MAX_DEPTH if task["last_turn"] == 0 else 0):
        task["most"], task["work"] = most, NEAR_WORK
        if _forces(task, rules, move):
            return most
    return MAX_DEPTH


class Prover:
    """For the mover's view. `found` has the moves that are proven so far."""

    def __init__(self, position: Position) -> None:
        self._setup = position.setup
        self._tasks = np.zeros(1, PROVER)
        self._tasks["states"][0, 0] = position.state
        self._work, self._last_turn = self._tasks["work"], self._tasks["last_turn"]
        self.found: dict[int, Proof] = {}

    def first_round(self, moves: Sequence[int], loss_work: int = NEAR_WORK) -> None:
        """Find the wins within this turn, and the losses by the end of the next seat's."""
        for move in moves:
            for wins, work in ((True, NEAR_WORK), (False, min(loss_work, NEAR_WORK))):
                self._work[0] = work
                if self._prove(move, wins, 0):
                    break

    def later_rounds(self, moves: Sequence[int], wins: bool, work: int) -> None:
        """Look for wins, or else for losses, further and further on, until `work` is spent."""
        self._work[0] = work
        for rounds in range(1, MAX_ROUNDS + 1):
            for move in moves:
                if move not in self.found and self._work[0] > 0:
                    self._prove(move, wins, rounds)
            if any(proof.wins for proof in self.found.values()):
                return

    def _prove(self, move: int, wins: bool, rounds: int) -> bool:
        self._last_turn[0] = rounds * self._setup.players + (not wins)
        length = _try(self._tasks, self._setup.tables, move, wins)
        if length:
            self.found[move] = Proof(wins, length, rounds)
        return bool(length)


def prove(position: Position, moves: Sequence[int]) -> dict[int, Proof]:
    """The moves that surely win within this turn, or surely lose by the end of the next seat's."""
    prover = Prover(position)
    prover.first_round(moves)
    return prover.found


def load_prover(setup: Setup) -> None:
    load(_try, np.zeros(0, PROVER), setup.tables, 0, True)


def can_prove_at_once() -> bool:
    """Whether `prove` would answer without compiling first."""
    return is_loaded(_try)
