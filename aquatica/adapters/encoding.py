"""The game as arrays, for learning agents: numbered actions, observations and rewards."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position, Setup, layout
from aquatica.errors import AquaticaError
from aquatica.game import Move
from aquatica.game.codes import codes_of

_HAND_VERBS = (layout.PLAY, layout.BUY, layout.SWAP, layout.DISCARD, layout.TAKE)
_POINTS = 100
"""A score or a marker is observed as `points / (points + _POINTS)`, which stays under 1."""


class ActionError(AquaticaError, ValueError):
    """A number that is not one of the game's actions, or not a legal one."""


class Actions:
    """Every move that the cards allow, numbered from 0 by verb, then by card or tier."""

    def __init__(self, setup: Setup) -> None:
        moves = codes_of(setup).moves
        self.codes = sorted(filter(_can_occur, moves))
        """The engine's number for each action."""
        self.moves = [moves[code] for code in self.codes]
        self.cards = list(setup.by_code)
        """The engine's number for each outcome of chance."""
        self.outcomes = {card: outcome for outcome, card in enumerate(self.cards)}
        self._actions = {code: action for action, code in enumerate(self.codes)}

    def __deepcopy__(self, memo: dict[int, object]) -> "Actions":
        """It never changes, so the copies of a state can share it."""
        return self

    def __len__(self) -> int:
        return len(self.codes)

    def numbered(self, codes: Iterable[int]) -> list[int]:
        """The actions for some of the engine's moves, in order."""
        return sorted([self._actions[code] for code in codes])

    def move(self, action: int) -> Move:
        if action not in range(len(self)):
            raise ActionError(f"the actions are 0 to {len(self) - 1}, not {action!r}")
        return self.moves[int(action)]

    def action(self, move: Move | str) -> int:
        """The number of a move such as `"buy C18"`."""
        try:
            return self.moves.index(Move.parse(move) if isinstance(move, str) else move)
        except ValueError:
            raise ActionError(f"{move} is not a move with these cards") from None


actions_of = lru_cache(maxsize=16)(Actions)


def _can_occur(code: int) -> bool:
    verb, is_spell = layout.verb_of(code), layout.kind_of(layout.argument_of(code)) == layout.SPELL
    return is_spell if verb == layout.CAST else not (is_spell and verb in _HAND_VERBS)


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


def flattened(parts: dict[str, NDArray[np.float32]]) -> NDArray[np.float32]:
    return np.concatenate([part.ravel() for part in parts.values()])


def blank_observation(setup: Setup) -> dict[str, NDArray[np.float32]]:
    """Zeros, in the shapes that `observe` gives."""
    parts = observe(Position.dealt(setup, [], []), 0)
    return {name: np.zeros_like(part) for name, part in parts.items()}


def rewards(position: Position) -> list[float]:
    """0 until the end. Then they add up to 0, and a seat that wins alone gets 1."""
    players = position.setup.players
    if not position.over:
        return [0.0] * players
    scores = [position.score(seat) for seat in range(players)]
    shares = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
    return [(players * share - 1) / (players - 1) for share in shares]
