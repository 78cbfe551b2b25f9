"""What a card is, and a set of them."""

import hashlib
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from functools import cached_property

MAX_OF_A_KIND = 63
"""The engine keeps each kind of card in one 64-bit word, with the sign bit unused."""

MAX_NUMBER = 99
"""No price, level, score or amount on a card is higher."""


class Kind(StrEnum):
    CREATURE = "creature"
    BUILDING = "building"
    SPELL = "spell"


class Habitat(StrEnum):
    REEF = "reef"
    KELP = "kelp"
    TRENCH = "trench"
    OPEN = "open"


class Ability(StrEnum):
    GAIN_POINTS = "gain_points"
    RECOVER = "recover"
    GAIN_CORAL = "gain_coral"
    DRAIN = "drain"
    DISCARD_FOR_POINTS = "discard_for_points"
    TAKE_CARD = "take_card"
    BUY_DISCOUNT = "buy_discount"
    PLAY_DISCOUNT = "play_discount"
    SPELL_DISCOUNT = "spell_discount"
    INCOME = "income"
    CREATURE_SLOT = "creature_slot"
    WARD = "ward"
    POINTS_ON_BUY = "points_on_buy"
    POINTS_ON_RECOVER = "points_on_recover"
    POINTS_ON_CREATURE = "points_on_creature"
    POINTS_ON_BUILDING = "points_on_building"

    @property
    def ongoing(self) -> bool:
        """Whether it works while its card is in a zone, rather than once, on play."""
        order = list(Ability)
        return order.index(self) >= order.index(Ability.BUY_DISCOUNT)


class Bonus(StrEnum):
    CREATURE = "creature"
    BUILDING = "building"
    SPELL = "spell"
    PAIR = "pair"
    CORAL = "coral"
    TIER3 = "tier3"
    REEF = "reef"
    KELP = "kelp"
    TRENCH = "trench"
    OPEN = "open"
    SAME_HABITAT = "same_habitat"
    HABITAT_KIND = "habitat_kind"


@dataclass(frozen=True)
class Card:
    """One row of a card file. A spell has tier 0 and no habitat."""

    id: str
    kind: Kind
    tier: int
    habitat: Habitat | None
    cost: int
    level: int
    play_cost: int
    points: int
    bonus: int
    bonus_per: Bonus | None
    discard_symbol: bool
    ability: Ability
    amount: int
    ability_cost: int
    ability_level: int
    name: str = ""
    name_fa: str = ""

    @property
    def mechanics(self) -> str:
        """Everything that matters to play, as one line: all but the names."""
        return ",".join(str(value) for value in astuple(replace(self, name="", name_fa="")))


@dataclass(frozen=True)
class CardSet:
    """The cards of a game."""

    name: str
    cards: tuple[Card, ...]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._by_id

    def __getitem__(self, card_id: str) -> Card:
        return self._by_id[card_id]

    @cached_property
    def fingerprint(self) -> str:
        """Equal for sets that play alike, whatever their names and the order of their rows."""
        lines = sorted(card.mechanics for card in self.cards)
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}
