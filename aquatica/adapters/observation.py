"""What a seat sees, as numbers from 0 to 1. docs/adapters.md describes each part."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position, Setup
from aquatica.engine.dealing import conceal
from aquatica.engine.layout import (
    ABILITY,
    CORALS,
    FINAL_LEVEL,
    FULL_HAND,
    NO_ACTION,
    PHASES,
    PLAY,
    REPLACING,
    SACRIFICING,
    STATE,
    TAKING,
    Rules,
    State,
    bit_of,
    kind_of,
)
from aquatica.engine.scoring import score_of
from search.jit import count_bits, entry, inlined, kernel, lowest_bit

Floats = NDArray[np.float32]

_POINTS = 100
"""A score or a marker is observed as `points / (points + _POINTS)`, which stays under 1."""
_PHASES = len(PHASES)


@lru_cache(maxsize=16)
def shapes(setup: Setup) -> dict[str, tuple[int, ...]]:
    cards, seats = len(setup.cards), setup.players
    return {
        **dict.fromkeys(("face_up", "unseen", "shown", "pending"), (cards,)),
        **dict.fromkeys(("hands", "zones"), (seats, cards)),
        **{"hidden": (seats, 3), "corals": (seats, 2), "levels": (seats,), "points": (seats, 2)},
        **{"piles": (3,), "mover": (seats,), "phase": (_PHASES,), "turn": (5,)},
    }


def observation_size(setup: Setup) -> int:
    return sum(map(math.prod, shapes(setup).values()))


def named_parts(setup: Setup, observation: Floats) -> dict[str, Floats]:
    """Views of the flat array."""
    ends = np.cumsum([math.prod(shape) for shape in shapes(setup).values()])
    parts = zip(shapes(setup).items(), np.split(observation, ends[:-1]), strict=True)
    return {name: part.reshape(shape) for (name, shape), part in parts}


def observe(position: Position, seat: int, whole: bool = False) -> Floats:
    """What `seat` (from 0) sees; with `whole`, every hand too."""
    states = np.frombuffer(bytearray(position.states.tobytes()), STATE)
    out = np.empty(observation_size(position.setup), np.float32)
    _observe(states, position.setup.tables, seat, int(whole), out)
    return out


@entry
def _observe(
    states: NDArray[np.void], tables: NDArray[np.void], seat: int, whole: int, out: Floats
) -> None:
    if not whole:
        conceal(states[0], tables[0], seat)
    write_observation(states[0], tables[0], seat, out)


@inlined
def _mark(out: Floats, at: int, rules: Rules, kind: int, cards: int) -> None:
    for earlier in range(kind):
        at += count_bits(rules["all_cards"][earlier])
    while cards:
        out[at + lowest_bit(cards)] = 1
        cards &= cards - 1


@kernel
def write_observation(state: State, rules: Rules, seat: int, out: Floats) -> None:
    """All that the state names, with the rows of `seat` first."""
    for index in range(len(out)):
        out[index] = 0
    seats, phase, every = int(rules["seats"]), int(state["phase"]), rules["all_cards"]
    cards = count_bits(every[0]) + count_bits(every[1]) + count_bits(every[2])
    for kind in range(3):
        _mark(out, 0, rules, kind, int(state["face_up"][kind]))
    for kind in range(2):
        _mark(out, cards, rules, kind, int(state["pool"][kind]))
        _mark(out, 2 * cards, rules, kind, int(state["public"][kind]))
    if phase == REPLACING or phase == ABILITY or phase == SACRIFICING:
        _mark(out, 3 * cards, rules, kind_of(int(state["pending"])), bit_of(state["pending"]))
    at = (4 + 2 * seats) * cards
    for row in range(seats):
        player = state["players"][(seat + row) % seats]
        for kind in range(2):
            _mark(out, (4 + row) * cards, rules, kind, int(player["hand"][kind]))
        for kind in range(3):
            _mark(out, (4 + seats + row) * cards, rules, kind, int(player["zones"][kind]))
            out[at + 3 * row + kind] = player["unseen"][kind + 1] / FULL_HAND
        out[at + 3 * seats + 2 * row] = player["ready"] / CORALS
        out[at + 3 * seats + 2 * row + 1] = player["spent"] / CORALS
        out[at + 5 * seats + row] = player["level"] / FINAL_LEVEL
        score, marker = score_of(player, rules), int(player["marker"])
        out[at + 6 * seats + 2 * row] = score / (score + _POINTS)
        out[at + 6 * seats + 2 * row + 1] = marker / (marker + _POINTS)
    at += 8 * seats
    for tier in range(1, 4):
        size = count_bits(rules["of_tier"][tier, 0]) + count_bits(rules["of_tier"][tier, 1])
        out[at + tier - 1] = state["pile_size"][tier] / size
    out[at + 3 + (int(state["seat"]) + seats - seat) % seats] = 1
    out[at + 3 + seats + phase] = 1
    at += 3 + seats + _PHASES
    out[at], out[at + 1] = state["action"] != NO_ACTION, state["action"] == PLAY
    out[at + 2], out[at + 3] = state["recovered"], state["passes"] / seats
    out[at + 4] = state["take_tier"] / 3 if phase == TAKING else 0.0
