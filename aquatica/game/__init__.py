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
from aquatica.game.move import Correction, Move, Step
from aquatica.game.state import CardScore, ScoreSheet
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.game.turns import Turn
from aquatica.game.view import SeatView, View

__all__ = [
    "UNSEEN",
    "AmbiguousMoveError",
    "CardScore",
    "Correction",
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
