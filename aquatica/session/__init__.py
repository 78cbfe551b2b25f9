"""A game in progress, with bots or at a real table, for any front end."""

from aquatica.session.base import Session
from aquatica.session.game_session import GameSession
from aquatica.session.saves import SaveError
from aquatica.session.seats import DEFAULT_LEVEL, SessionError, noted_seating, seat_names, seating

__all__ = [
    "DEFAULT_LEVEL",
    "GameSession",
    "SaveError",
    "Session",
    "SessionError",
    "noted_seating",
    "seat_names",
    "seating",
]
