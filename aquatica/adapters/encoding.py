"""The game as arrays, for learning agents: numbered actions, and rewards."""

from collections.abc import Iterable
from functools import lru_cache

from aquatica.engine import Position, Setup, layout
from aquatica.errors import AquaticaError
from aquatica.game import Move
from aquatica.game.codes import codes_of

_HAND_VERBS = (layout.PLAY, layout.BUY, layout.SWAP, layout.DISCARD, layout.TAKE)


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


def rewards(position: Position) -> list[float]:
    """0 until the end. Then they add up to 0, and a seat that wins alone gets 1."""
    players = position.setup.players
    if not position.over:
        return [0.0] * players
    scores = [position.score(seat) for seat in range(players)]
    shares = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
    return [(players * share - 1) / (players - 1) for share in shares]
