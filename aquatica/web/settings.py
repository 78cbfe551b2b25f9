"""What a server is started with."""

from dataclasses import dataclass, field

from aquatica.cards import CardSet, standard_cards
from aquatica.coach.advice import COACH_BOT


@dataclass(frozen=True)
class Settings:
    cards: CardSet = field(default_factory=standard_cards)
    """For a new game that brings no card file, and for a record that names no set."""
    seed: int | None = None
    """Deals every new game, if it is given."""
    coach: str = COACH_BOT
    """The bot behind hints, the tutor and reviews."""
    token: str | None = None
    """With a token, other devices are let in."""
