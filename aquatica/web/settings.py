"""What a server is started with."""

from dataclasses import dataclass, field

from aquatica.bots import DEFAULT_BOT
from aquatica.cards import CardSet, standard_cards
from aquatica.coach.review import REVIEW_BOT


@dataclass(frozen=True)
class Settings:
    cards: CardSet = field(default_factory=standard_cards)
    """For a new game that brings no card file, and for a record that names no set."""
    seed: int | None = None
    """Deals every new game, if it is given."""
    coach: str = DEFAULT_BOT
    """The bot behind hints and the tutor."""
    reviewer: str = REVIEW_BOT
    token: str | None = None
    """With a token, other devices are let in."""
