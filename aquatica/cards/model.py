"""What a card is, and a set of them."""

import hashlib
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import Self

MAX_OF_A_KIND = 63
"""The engine keeps a set of cards of one kind as the bits of an int64, less its sign bit."""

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


class Timing(Enum):
    """When an ability works."""

    NEVER = auto()
    AUTOMATIC = auto()  # on play, and by itself unless it has a cost
    OPTIONAL = auto()  # on play, if the player says `use`
    ONGOING = auto()  # while its card is in a zone


class Ability(StrEnum):
    """The table of abilities: each one's name in a card file, its timing, and its largest amount.

    Its rule is in `engine.abilities` or `engine.turn`, and its words are in `cards.wording`.
    """

    timing: Timing
    largest_amount: int

    def __new__(cls, name: str, timing: Timing = Timing.NEVER, largest: int = MAX_NUMBER) -> Self:
        ability = str.__new__(cls, name)
        ability._value_, ability.timing, ability.largest_amount = name, timing, largest
        return ability

    GAIN_POINTS = "gain_points", Timing.AUTOMATIC
    RECOVER = "recover", Timing.AUTOMATIC
    GAIN_CORAL = "gain_coral", Timing.AUTOMATIC
    DRAIN = "drain", Timing.AUTOMATIC
    DISCARD_FOR_POINTS = "discard_for_points", Timing.OPTIONAL
    TAKE_CARD = "take_card", Timing.OPTIONAL
    BUY_DISCOUNT = "buy_discount", Timing.ONGOING
    PLAY_DISCOUNT = "play_discount", Timing.ONGOING
    SPELL_DISCOUNT = "spell_discount", Timing.ONGOING
    INCOME = "income", Timing.ONGOING
    CREATURE_SLOT = "creature_slot", Timing.ONGOING
    WARD = "ward", Timing.ONGOING
    POINTS_ON_BUY = "points_on_buy", Timing.ONGOING
    POINTS_ON_RECOVER = "points_on_recover", Timing.ONGOING
    POINTS_ON_CREATURE = "points_on_creature", Timing.ONGOING
    POINTS_ON_BUILDING = "points_on_building", Timing.ONGOING
    STEAL = "steal", Timing.AUTOMATIC
    EXTRA_ACTION = "extra_action", Timing.OPTIONAL, 1
    POINTS_EACH_TURN = "points_each_turn", Timing.ONGOING
    NONE = "", Timing.NEVER, 0

    @property
    def ongoing(self) -> bool:
        return self.timing is Timing.ONGOING

    @property
    def on_play(self) -> bool:
        return self.timing in (Timing.AUTOMATIC, Timing.OPTIONAL)

    @property
    def amounts(self) -> range:
        return range(min(1, self.largest_amount), self.largest_amount + 1)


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
    """One row of a card file. A spell has tier 0 and no habitat; any card may lack the latter."""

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
    text: str = ""
    text_fa: str = ""

    @property
    def mechanics(self) -> str:
        """Everything that matters to play, as one line: all but the names and the flavour text."""
        return ",".join(str(value) for value in astuple(replace(self, name="", name_fa=""))[:-2])


@dataclass(frozen=True)
class CardSet:
    """The cards of a game."""

    name: str
    cards: tuple[Card, ...]
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What its file holds that was not used, as sentences."""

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
