"""The typed API over the engine: a game, a seat's view of it, moves and records."""

from aquatica.game.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    MoveError,
    RecordError,
    SeatError,
)
from aquatica.game.game import Game
from aquatica.game.move import Move, Step
from aquatica.game.state import ScoreSheet
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.game.turns import Turn
from aquatica.game.view import SeatView, View

__all__ = [
    "UNSEEN",
    "AmbiguousMoveError",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "RecordError",
    "ScoreSheet",
    "SeatError",
    "SeatView",
    "Step",
    "Turn",
    "Verb",
    "View",
]
