"""Hosting a game between people and bots, for any front end."""

from aquatica.host.saves import SaveError, claim_path, last_saved, last_unfinished, saved_games
from aquatica.host.seats import DEFAULT_LEVEL, SittingError, noted_seating, seat_names, seating
from aquatica.host.sitting import Sitting, Turn

__all__ = [
    "DEFAULT_LEVEL",
    "SaveError",
    "Sitting",
    "SittingError",
    "Turn",
    "claim_path",
    "last_saved",
    "last_unfinished",
    "noted_seating",
    "saved_games",
    "seat_names",
    "seating",
]
