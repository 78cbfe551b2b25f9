"""Wins and losses that hold in every deal and draw that a seat's log allows.

A seat *forces* a win if it has a move that does so at each of its choices, whatever another seat
chooses and whichever card turns up. Results back up through that tree, to a horizon that grows by
a round at a time. The winner uses only cards that the position names, while another seat may play
any card that it could be holding. So a proof is sound, and the same for every deal.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.endings import may_end_this_turn
from aquatica.engine import Position, Setup
from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import name_card
from aquatica.engine.layout import (
    DISCARD,
    DRAW,
    MAIN,
    MAX_MOVES,
    MAX_SEATS,
    OVER,
    PASS,
    PHASES,
    PLAY,
    SACRIFICING,
    STATE,
    SWAP,
    TRIMMING,
    UNSEEN,
    Moves,
    Rules,
    State,
    argument_of,
    bit_of,
    kind_of,
    mover,
    verb_of,
)
from aquatica.engine.moves import add_moves, list_moves, nth_card
from aquatica.engine.options import within_means
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from search.jit import Record, count_bits, entry, inlined, is_loaded, kernel, load
from search.tree import WIN, Proof

Array = NDArray[np.void]

MAX_DEPTH = 64
MAX_ROUNDS = 3
NEAR_WORK = 20_000
"""Moves tried for a proof of the first round. Only a set with many cheap spells comes near it."""
_FEW = 3
"""The winner counts on what it draws only if that is one of so few cards."""

_FRAME = np.dtype(
    [
        ("count", np.int64),
        ("index", np.int64),  # of the move being tried
        ("reveals", np.int64),  # how many of the cards that it may turn up are left to try
        ("turn", np.int64),  # counted from the root's
        ("moves", np.int16, MAX_MOVES + 4 * 64),
    ],
    align=True,
)
_TASK = np.dtype(
    [
        ("winner", np.int64),
        ("last_turn", np.int64),
        ("most", np.int64),  # moves in a line
        ("work", np.int64),  # moves left to try
        ("result", np.float64, (2, MAX_SEATS)),
        # By turn and phase: the move that last settled a position, which is tried first.
        ("killers", np.int16, ((MAX_ROUNDS + 1) * MAX_SEATS, len(PHASES))),
    ],
    align=True,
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
def _make(state: State, rules: Rules, move: int, revealed: int) -> None:
    """An unseen card is named as it is used. One that is discarded may still be any card."""
    verb, card = verb_of(move), argument_of(move)
    from_hand = verb == PLAY or verb == SWAP or verb == DISCARD
    is_unseen = from_hand and state["pool"][kind_of(card)] & bit_of(card) != 0
    if is_unseen:
        name_card(state, rules, mover(state), card)
    apply_move(state, rules, move, revealed)
    if is_unseen and verb == DISCARD:
        state["pool"][kind_of(card)] |= bit_of(card)


@inlined
def _open(frame: Record, state: State, rules: Rules, task: Record, turn: int) -> bool:
    """List the moves of a position. False if it cannot lead to a win in time."""
    if turn > task["last_turn"]:
        return False
    if turn == task["last_turn"] and (
        state["phase"] == TRIMMING or not may_end_this_turn(state, rules)
    ):
        return False
    moves = frame["moves"]
    count = list_moves(state, rules, moves)
    if state["seat"] != task["winner"]:
        count = _add_hidden_moves(state, rules, moves, count)
    for index in range(count):
        if moves[index] == task["killers"][turn, state["phase"]]:
            moves[0], moves[index] = moves[index], moves[0]
    frame["count"], frame["index"], frame["turn"] = count, 0, turn
    return count > 0


@kernel
def _forces(states: Array, rules: Rules, frames: Array, task: Record, move: int) -> bool:
    """Whether the task's winner forces a win in time, after the root's `move`.

    If that is not the root's mover, any ending by another seat that gives the mover no share counts
    for it. This is a depth-first search, with its stack in `frames`.
    """
    root, winner, result = states[0]["seat"], task["winner"], task["result"]
    depth, is_new, holds = 0, True, False
    frames[0]["count"], frames[0]["index"], frames[0]["turn"], frames[0]["moves"][0] = 1, 0, 0, move
    while task["work"] > 0:
        frame, state = frames[depth], states[depth]
        if not is_new and not (holds and frame["reveals"] > 0):
            is_settled = holds == (state["seat"] == winner)
            if is_settled:
                task["killers"][frame["turn"], state["phase"]] = frame["moves"][frame["index"]]
            frame["index"] += 1
            if is_settled or frame["index"] == frame["count"]:
                if depth == 0:
                    return holds
                depth -= 1
                continue
            is_new = True
        move = int(frame["moves"][frame["index"]])
        creatures, buildings = _reveals(state, rules, move, winner)
        if is_new:
            frame["reveals"] = count_bits(creatures) + count_bits(buildings)
        frame["reveals"] -= 1
        card = nth_card(creatures, buildings, frame["reveals"]) if frame["reveals"] >= 0 else UNSEEN
        states[depth + 1] = states[depth]
        after, is_new, holds = states[depth + 1], False, False
        _make(after, rules, move, card)
        task["work"] -= 1
        if state["seat"] == winner and _may_be_illegal(state, move):
            continue
        if after["phase"] == OVER:
            outcome(after, rules, result)
            is_own = state["seat"] == winner or root == winner
            holds = result[WIN, winner] == 1 if is_own else result[WIN, root] == 0
        elif depth + 1 < task["most"]:
            turn = frame["turn"] + (after["seat"] != state["seat"])
            if _open(frames[depth + 1], after, rules, task, turn):
                depth, is_new = depth + 1, True
    return False


@entry
def _try(states: Array, tables: Array, frames: Array, tasks: Array, move: int, wins: bool) -> int:
    """The most moves that a sure win or loss takes, or 0. Only in the first round is it exact."""
    rules, task = tables[0], tasks[0]
    task["winner"], task["most"] = (states[0]["seat"] + 1 - wins) % rules["seats"], MAX_DEPTH
    if not _forces(states, rules, frames, task, move):
        return 0
    for most in range(1, MAX_DEPTH if task["last_turn"] == 0 else 0):
        task["most"], task["work"] = most, NEAR_WORK
        if _forces(states, rules, frames, task, move):
            return most
    return MAX_DEPTH


class Prover:
    """For the mover's view. `found` has the moves that are proven so far."""

    def __init__(self, position: Position) -> None:
        self._setup = position.setup
        self._states = np.frombuffer(bytearray(position.states.tobytes() * (MAX_DEPTH + 1)), STATE)
        self._frames, self._tasks = np.empty(MAX_DEPTH + 1, _FRAME), np.zeros(1, _TASK)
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
        length = _try(self._states, self._setup.tables, self._frames, self._tasks, move, wins)
        if length:
            self.found[move] = Proof(wins, length, rounds)
        return bool(length)


def prove(position: Position, moves: Sequence[int]) -> dict[int, Proof]:
    """The moves that surely win within this turn, or surely lose by the end of the next seat's."""
    prover = Prover(position)
    prover.first_round(moves)
    return prover.found


def load_prover(setup: Setup) -> None:
    states, frames, tasks = (np.zeros(0, kind) for kind in (STATE, _FRAME, _TASK))
    load(_try, states, setup.tables, frames, tasks, 0, True)


def can_prove_at_once() -> bool:
    """Whether `prove` would answer without compiling first."""
    return is_loaded(_try)
