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
from aquatica.game.move import UNSEEN, Correction, Move, Step, Verb
from aquatica.game.situation import CardScore, ScoreSheet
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
    "Verb",
    "View",
]
