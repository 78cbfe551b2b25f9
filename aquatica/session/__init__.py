"""Hosting a game between people and bots, for any front end."""

from aquatica.session.game_session import GameSession, Turn
from aquatica.session.saves import SaveError, claim_path, last_saved, last_unfinished, saved_games
from aquatica.session.seats import DEFAULT_LEVEL, SessionError, noted_seating, seat_names, seating

__all__ = [
    "DEFAULT_LEVEL",
    "GameSession",
    "SaveError",
    "SessionError",
    "Turn",
    "claim_path",
    "last_saved",
    "last_unfinished",
    "noted_seating",
    "saved_games",
    "seat_names",
    "seating",
]
