"""Turn cards and house rules into the tables that the engine reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aquatica.cards.house_rules import HouseRules
from aquatica.cards.model import (
    MAX_NUMBER,
    MAX_OF_A_KIND,
    Ability,
    Bonus,
    Card,
    CardSet,
    Habitat,
    Kind,
    Timing,
)
from aquatica.engine import layout
from aquatica.errors import AquaticaError
from aquatica.text.i18n import _

_NUMBERS = (
    *("tier", "cost", "level", "play_cost", "points"),
    *("bonus", "amount", "ability_cost", "ability_level"),
)
_TYPICAL_COUNT = 3
"""Of pairs, ready corals or kinds of habitat."""
_SPECIAL_BONUSES: dict[Bonus | None, int] = {
    Bonus.PAIR: layout.PER_PAIR,
    Bonus.CORAL: layout.PER_CORAL,
    Bonus.HABITAT_KIND: layout.PER_HABITAT_KIND,
}


class SetupError(AquaticaError):
    """No game can be played with these cards, rules and players."""


@dataclass(frozen=True, eq=False)
class Setup:
    """All that is fixed before the deal."""

    cards: CardSet
    rules: HouseRules
    players: int

    def __post_init__(self) -> None:
        if isinstance(self.players, Integral):  # such as a NumPy integer
            object.__setattr__(self, "players", int(self.players))
        if type(self.players) is not int or not 2 <= self.players <= layout.MAX_SEATS:
            message = _("a game has 2 to 4 players, not {count}")
            raise SetupError(message.format(count=repr(self.players)))
        needed = layout.STARTING_HAND * self.players + layout.COLUMN
        found = len(self.tier_codes(1))
        if found < needed:
            message = _("{players} players need {needed} tier-1 cards, and this set has {found}")
            raise SetupError(message.format(players=self.players, needed=needed, found=found))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and self._key == other._key

    def __hash__(self) -> int:
        return hash((self.cards.fingerprint, self.rules, self.players))

    def __reduce__(self) -> tuple[Any, ...]:
        return Setup, self._key

    @property
    def _key(self) -> tuple[CardSet, HouseRules, int]:
        return self.cards, self.rules, self.players

    @cached_property
    def by_code(self) -> dict[int, Card]:
        """The cards by their numbers in the engine, which do not depend on the order of rows."""
        return _number(self.cards)

    @cached_property
    def codes(self) -> dict[str, int]:
        """The engine's number for each card id."""
        return {card.id: code for code, card in self.by_code.items()}

    @cached_property
    def tables(self) -> NDArray[np.void]:
        """The RULES record, in an array of one. It is shared: never write to it."""
        return _build_tables(self)

    def tier_codes(self, tier: int) -> list[int]:
        return [code for code, card in self.by_code.items() if card.tier == tier]


@lru_cache(maxsize=16)
def _number(cards: CardSet) -> dict[int, Card]:
    _check(cards)
    return {
        64 * kind_code + index: card
        for kind_code, kind in enumerate(Kind)
        for index, card in enumerate(
            sorted((card for card in cards if card.kind == kind), key=lambda card: card.id)
        )
    }


def _check(cards: CardSet) -> None:
    """Compiled code has no bounds checks, and a set made in Python has passed no file reader."""
    for card in cards:
        is_spell = card.kind == Kind.SPELL
        numbers = [getattr(card, name) for name in _NUMBERS]
        if not (
            all(isinstance(number, int) and 0 <= number <= MAX_NUMBER for number in numbers)
            and card.kind in list(Kind)
            and card.ability in list(Ability)
            and card.amount in card.ability.amounts
            and card.tier in ((0,) if is_spell else (1, 2, 3))
            and card.habitat in ([None] if is_spell else [*Habitat, None])
            and not (is_spell and card.ability.on_play)
        ):
            raise SetupError(_("card {card} is not valid").format(card=repr(card.id)))
    kinds = [sum(card.kind == kind for card in cards) for kind in Kind]
    tiers = [sum(card.tier == tier for card in cards) for tier in (1, 2, 3)]
    unique = len({card.id for card in cards}) == len(cards)
    if max(kinds) > MAX_OF_A_KIND or min(tiers) < layout.COLUMN or not kinds[2] or not unique:
        raise SetupError(
            _("a set needs unique ids, 5 cards of each tier, a spell, and at most 63 of a kind")
        )


def _bitboards(codes: Iterable[int]) -> list[int]:
    boards = [0, 0, 0]
    for code in codes:
        boards[layout.kind_of(code)] |= layout.bit_of(code)
    return boards


def _is_counted(owner: Card, card: Card) -> bool:
    """Whether `card` adds one to a PER_CARD bonus of `owner`."""
    if owner.bonus_per == Bonus.SAME_HABITAT:
        return card is not owner and card.habitat is not None and card.habitat == owner.habitat
    if owner.bonus_per == Bonus.TIER3:
        return card.tier == 3
    return owner.bonus_per is not None and str(owner.bonus_per) in (card.kind, card.habitat)


def _add_point_tables(rules: np.void) -> None:
    cards, some = rules["cards"], slice(2 * 64)
    counted = cards["counted"].astype("<i8").view(np.uint8)
    pays = cards["bonus"][:, None] * np.unpackbits(counted, axis=1, bitorder="little")
    counts = _TYPICAL_COUNT * (cards["bonus_per"] != layout.PER_CARD)
    rules["own_points"] = (cards["points"] + pays.diagonal() + cards["bonus"] * counts)[some]
    np.fill_diagonal(pays, 0)
    rules["pair_points"] = (pays + pays.T)[:, some]
    scoring = np.isin(
        cards["ability"], (layout.GAIN_POINTS, layout.STEAL, layout.DISCARD_FOR_POINTS)
    )
    rules["habitat_bonus"] = cards["synergy"][range(len(cards)), 0, cards["habitat"]][some]
    rules["play_points"] = (cards["amount"] * scoring)[some]


@lru_cache(maxsize=16)
def _build_tables(setup: Setup) -> NDArray[np.void]:
    tables = np.zeros(1, layout.RULES)
    rules = tables[0]

    def where(test: Callable[..., bool], *args: object) -> list[int]:
        return _bitboards(code for code, card in setup.by_code.items() if test(*args, card))

    for code, card in setup.by_code.items():
        row, kind, bit = rules["cards"][code], layout.kind_of(code), layout.bit_of(code)
        for name in _NUMBERS:
            row[name] = getattr(card, name)
        row["ability"] = ability = layout.ABILITY_CODES[card.ability]
        if card.ability in layout.TALLIED:
            row["tally"], row["tally_amount"] = ability, card.amount
        row["on_play"] = card.ability.on_play
        row["automatic"] = card.ability.timing is Timing.AUTOMATIC and not card.ability_cost
        rules["with_ability"][ability, kind] |= bit
        row["bonus_per"] = _SPECIAL_BONUSES.get(card.bonus_per, layout.PER_CARD)
        if card.bonus:
            row["counted"] = where(_is_counted, card)
        rules["all_cards"][kind] |= bit
        rules["up_to_level"][card.level :, kind] |= bit
        rules["up_to_cost"][card.cost :, kind] |= bit
        row["habitat"] = [*Habitat, None].index(card.habitat)
        if card.kind != Kind.SPELL:
            rules["of_habitat"][row["habitat"], kind] |= bit
            rules["of_tier"][card.tier, kind] |= bit
            rules["up_to_tier"][card.tier :, kind] |= bit
            rules["up_to_play_cost"][card.play_cost :, kind] |= bit
    cards, groups = rules["cards"], rules["of_habitat"].T
    counted = np.bitwise_count(cards["counted"][:, :2, None] & groups)
    cards["synergy"] = cards["bonus"][:, None, None] * (2 * counted > np.bitwise_count(groups))
    _add_point_tables(rules)
    rules["of_habitat"][layout.NO_HABITAT] = 0
    rules["with_symbol"] = where(lambda card: card.discard_symbol)[:2]
    rules["scored_by_coral"] = where(lambda card: card.bonus_per == Bonus.CORAL)
    rules["seats"] = setup.players
    rules["head_start"] = setup.rules.head_start
    rules["level_bonus"] = setup.rules.level == "creatures+1"
    rules["refill_face_up"] = setup.rules.refill == "face-up"
    rules["refill_after_play"] = setup.rules.refill_when == "after-play"
    rules["full_zone_blocks"] = setup.rules.full_zone == "blocked"
    rules["recover_is_free"] = setup.rules.recover == "free"
    return tables
