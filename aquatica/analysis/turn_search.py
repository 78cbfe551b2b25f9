"""The one depth-first search of whole turns, by the engine's own moves.

It asks whether a seat, the *winner*, can force a goal: by some move at each of its own choices,
whatever another seat chooses and whichever card turns up. The caller says what the goal is and how
far to look. The prover's goal is a win; `greedy` sets none, and so is shown every turn.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from aquatica.engine.dealing import name_card
from aquatica.engine.layout import (
    DISCARD,
    MAX_MOVES,
    MAX_SEATS,
    PHASES,
    PLAY,
    STATE,
    SWAP,
    UNSEEN,
    Rules,
    State,
    argument_of,
    bit_of,
    kind_of,
    mover,
    verb_of,
)
from aquatica.engine.moves import nth_card
from aquatica.engine.turn import apply_move
from search.jit import Record, count_bits, inlined, specialised

MAX_DEPTH = 64
MAX_TURNS = 4 * MAX_SEATS

FAILS, HOLDS, GOES_ON = range(3)
"""What a caller makes of a position."""

_FRAME = np.dtype(
    [
        ("count", np.int64),
        ("index", np.int64),  # of the move being tried
        ("reveals", np.int64),  # how many of the cards that it may turn up are left to try
        ("turn", np.int64),  # counted from the root's
        ("moves", np.int16, MAX_MOVES + 4 * 64),  # with those that hidden cards may allow
    ],
    align=True,
)


def task_dtype(*extra: Any) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("states", STATE, MAX_DEPTH + 1),  # the first is the root, as its mover sees it
            ("frames", _FRAME, MAX_DEPTH + 1),
            ("winner", np.int64),
            ("work", np.int64),  # moves left to try
            ("result", np.float64, (2, MAX_SEATS)),
            # By turn and phase: the move that last settled a position, which is tried first.
            ("killers", np.int16, (MAX_TURNS, len(PHASES))),
            *extra,
        ],
        align=True,
    )


Judge: TypeAlias = Callable[[Record, Rules, int], int]
"""(task, rules, depth): FAILS or HOLDS; or GOES_ON, with `moves` and `count` in that frame."""
Reveals: TypeAlias = Callable[[State, Rules, int, int], tuple[int, int]]
"""(state, rules, move, winner): the cards to turn up in turn. With none, the card stays unseen."""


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
def _start(frame: Record, killer: int) -> None:
    moves, frame["index"] = frame["moves"], 0
    for index in range(frame["count"]):
        if moves[index] == killer:
            moves[0], moves[index] = moves[index], moves[0]


def make_turn_search(
    name: str, judge: Judge, reveals: Reveals
) -> Callable[[Record, Rules, int], bool]:
    """The kernel `forces(task, rules, move)`. Kernels cannot recurse, so the stack is `frames`."""

    @specialised(name)
    def forces(task: Record, rules: Rules, move: int) -> bool:
        states, frames, winner = task["states"], task["frames"], task["winner"]
        depth, is_new, holds, frame = 0, True, False, frames[0]
        frame["count"], frame["index"], frame["turn"], frame["moves"][0] = 1, 0, 0, move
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
            creatures, buildings = reveals(state, rules, move, winner)
            if is_new:
                frame["reveals"] = count_bits(creatures) + count_bits(buildings)
            frame["reveals"] -= 1
            left = int(frame["reveals"])
            states[depth + 1] = state
            after, below = states[depth + 1], frames[depth + 1]
            _make(after, rules, move, nth_card(creatures, buildings, left) if left >= 0 else UNSEEN)
            task["work"] -= 1
            below["turn"] = frame["turn"] + (after["seat"] != state["seat"])
            verdict = judge(task, rules, depth + 1)
            holds, is_new = verdict == HOLDS, verdict == GOES_ON
            if is_new:
                _start(below, task["killers"][below["turn"], after["phase"]])
                depth += 1
        return False

    return forces
