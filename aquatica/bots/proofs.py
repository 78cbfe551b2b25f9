"""Wins and losses that hold in every deal and draw that a seat's log allows.

A seat *forces* a win if it has a move that does so at each of its choices, whatever another seat
chooses and whichever card turns up. Only the cards that the position names are used, so a proof is
sound, and the same for every deal. It reaches to the end of the winning seat's next turn.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position
from aquatica.engine.cardflow import pile_of
from aquatica.engine.layout import (
    DRAW,
    MAX_MOVES,
    MAX_SEATS,
    OVER,
    PASS,
    STATE,
    UNSEEN,
    Rules,
    State,
    mover,
    verb_of,
)
from aquatica.engine.moves import list_moves, nth_card
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from search.jit import Record, count_bits, entry, inlined, is_loaded, kernel
from search.tree import WIN, Proof

Array = NDArray[np.void]

MAX_DEPTH = 48
MAX_WORK = 20_000
"""Moves tried for one proof. Only a set with many very cheap spells comes near it."""

_FRAME = np.dtype(
    [
        ("count", np.int64),
        ("index", np.int64),  # of the move being tried
        ("reveals", np.int64),  # how many of the cards that it may turn up are left to try
        ("moves", np.int16, MAX_MOVES),
    ],
    align=True,
)


@inlined
def _reveals(state: State, rules: Rules, move: int, winner: int) -> tuple[int, int]:
    """The cards that a move may turn up, where it matters which. A loser's draw does not."""
    tier = pile_of(state, rules, move)
    if not tier or (verb_of(move) == DRAW and state["seat"] != winner):
        return 0, 0
    pool, of_tier = state["pool"], rules["of_tier"][tier]
    return int(pool[0] & of_tier[0]), int(pool[1] & of_tier[1])


@inlined
def _may_be_illegal(state: State, move: int) -> bool:
    unseen = mover(state)["unseen"]
    return verb_of(move) == PASS and bool(unseen[1] | unseen[2] | unseen[3])


@kernel
def _forces(
    states: Array,
    rules: Rules,
    frames: Array,
    result: NDArray[np.float64],
    move: int,
    winner: int,
    most: int,
) -> bool:
    """Whether `winner` forces a win within `most` moves, of which the root's `move` is the first.

    If `winner` is not the root's mover, any ending that gives the mover no share counts for it
    during the mover's own turn. This is a depth-first search, with its stack in `frames`.
    """
    root, depth, is_new, holds = states[0]["seat"], 0, True, False
    frames[0]["count"], frames[0]["index"], frames[0]["moves"][0] = 1, 0, move
    for _ in range(MAX_WORK):
        frame, state = frames[depth], states[depth]
        if not is_new and not (holds and frame["reveals"] > 0):
            frame["index"] += 1
            if holds == (state["seat"] == winner) or frame["index"] == frame["count"]:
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
        apply_move(after, rules, move, card)
        if _may_be_illegal(state, move):
            continue
        if after["phase"] == OVER:
            outcome(after, rules, result)
            holds = result[WIN, winner] == 1 if state["seat"] == winner else result[WIN, root] == 0
        elif depth + 1 < most and (state["seat"] != winner or after["seat"] == winner):
            frame = frames[depth + 1]
            frame["count"], frame["index"] = list_moves(after, rules, frame["moves"]), 0
            if frame["count"]:
                depth, is_new = depth + 1, True
    return False


@entry
def _prove(
    states: Array,
    tables: Array,
    frames: Array,
    result: NDArray[np.float64],
    moves: NDArray[np.int64],
    lengths: NDArray[np.int64],
) -> None:
    """For each move: the fewest moves to a sure win, -1 for a sure loss, or else 0."""
    rules: Record = tables[0]
    seat = int(states[0]["seat"])
    for index in range(len(moves)):
        if _forces(states, rules, frames, result, moves[index], seat, MAX_DEPTH):
            most = 1
            while not _forces(states, rules, frames, result, moves[index], seat, most):
                most += 1
            lengths[index] = most
        else:
            rival = (seat + 1) % rules["seats"]
            lengths[index] -= _forces(states, rules, frames, result, moves[index], rival, MAX_DEPTH)


def prove(position: Position, moves: Sequence[int]) -> dict[int, Proof]:
    """The moves that surely win within this turn, or surely lose by the end of the next seat's."""
    states = np.frombuffer(bytearray(position.states.tobytes() * (MAX_DEPTH + 1)), STATE)
    frames, result = np.empty(MAX_DEPTH + 1, _FRAME), np.zeros((2, MAX_SEATS))
    lengths = np.zeros(len(moves), np.int64)
    _prove(states, position.setup.tables, frames, result, np.array(moves, np.int64), lengths)
    return {
        move: Proof(length > 0, max(0, length))
        for move, length in zip(moves, lengths.tolist(), strict=True)
        if length
    }


def can_prove_at_once() -> bool:
    """Whether `prove` would answer without compiling first."""
    return is_loaded(_prove)
