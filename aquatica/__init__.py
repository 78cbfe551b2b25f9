"""Aquatica: the game, and bots that play it.

The names here are the public API, described in docs/api.md. Each is imported on first use, so that
`import aquatica` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from aquatica.search_path import make_room_for_users_search

if TYPE_CHECKING:
    from aquatica.bots import Analysis, Bot, BotSpecError, Budget, MoveValue, make_bot
    from aquatica.cards import Card, CardFileError, CardSet, HouseRules, load_cards, standard_cards
    from aquatica.errors import AquaticaError
    from aquatica.game import (
        AmbiguousMoveError,
        Game,
        IllegalMoveError,
        InvalidMoveError,
        Move,
        MoveError,
        RecordError,
        Step,
        Verb,
        View,
    )

__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "AquaticaError",
    "Bot",
    "BotSpecError",
    "Budget",
    "Card",
    "CardFileError",
    "CardSet",
    "Game",
    "HouseRules",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "MoveValue",
    "RecordError",
    "Step",
    "Verb",
    "View",
    "load_cards",
    "make_bot",
    "standard_cards",
]

make_room_for_users_search()
del make_room_for_users_search

_HOMES = ("errors", "cards", "game", "bots")
"""Lightest first, so that finding a name imports no more than it needs."""

if not TYPE_CHECKING:  # a type checker must still report a misspelt name

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            module = import_module(f"{__name__}.{home}")
            if hasattr(module, name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
