"""What a server is started with."""

from dataclasses import dataclass

from aquatica.cards import CardSet
from aquatica.coach.advice import COACH_BOT


@dataclass(frozen=True)
class Settings:
    cards: CardSet | None = None
    """For a new game that brings no card file, and for a record that names no set, if given."""
    seed: int | None = None
    """Deals every new game, if it is given."""
    coach: str = COACH_BOT
    """The bot behind hints, the tutor and reviews."""
    token: str | None = None
    """With a token, other devices are let in."""
    hosts: tuple[str, ...] = ()
    """The addresses at which they reach this machine, the likeliest first."""
