"""The observation in plain NumPy. Saved policies depend on these very numbers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position, layout

_POINTS = 100


def observe(position: Position, seat: int) -> dict[str, NDArray[np.float32]]:
    """What `seat` (from 0) sees, as named arrays of numbers from 0 to 1. Its rows come first."""
    view, setup = position.concealed(seat), position.setup
    state, codes = view.state, np.array(list(setup.by_code))
    seats = [(seat + step) % setup.players for step in range(setup.players)]
    players = state["players"][seats]

    def cards(words: Iterable[int]) -> NDArray[np.int64]:
        members: NDArray[np.int64] = np.array([*words, 0])[codes >> 6] >> (codes & 63) & 1
        return members

    points = np.array([(view.score(one), view.player(one)["marker"]) for one in seats])
    has_pending = view.phase in (layout.REPLACING, layout.ABILITY, layout.SACRIFICING)
    parts = {
        "face_up": cards(state["face_up"]),
        "unseen": cards(state["pool"]),
        "shown": cards(state["public"]),
        "pending": (codes == state["pending"]) & has_pending,
        "hands": [cards(hand) for hand in players["hand"]],
        "zones": [cards(zones) for zones in players["zones"]],
        "hidden": players["unseen"][:, 1:] / layout.FULL_HAND,
        "corals": np.column_stack([players["ready"], players["spent"]]) / layout.CORALS,
        "levels": players["level"] / layout.FINAL_LEVEL,
        "points": points / (points + _POINTS),
        "piles": state["pile_size"][1:] / [len(setup.tier_codes(tier)) for tier in (1, 2, 3)],
        "mover": np.equal(seats, view.seat),
        "phase": np.arange(len(layout.PHASES)) == view.phase,
        "turn": [
            state["action"] != layout.NO_ACTION,
            state["action"] == layout.PLAY,
            state["recovered"],
            state["passes"] / setup.players,
            state["take_tier"] / 3 * (view.phase == layout.TAKING),
        ],
    }
    return {name: np.asarray(part, np.float32) for name, part in parts.items()}
