"""Cards as the page draws them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from aquatica.cards import Card, CardSet, ability_text, art, card_name, points_text
from aquatica.cards.pictures import picture_file
from aquatica.cards.signs import ability_signs, bonus_signs
from aquatica.cards.wording import flavour_text, type_text
from aquatica.text.i18n import Language, language

Json = dict[str, Any]
_FACES_KEPT = 1024
"""A few sets of cards, in both languages."""


def faces(cards: CardSet, ids: Iterable[str]) -> dict[str, Json]:
    """Each answer brings the cards that it shows and no others, so a leak would be plain to see."""
    return {card: _face(cards[card], language()) for card in sorted(set(ids))}


def picture_address(card: Card) -> str:
    return f"/art/{picture_file(card)}"


@lru_cache(maxsize=_FACES_KEPT)
def _face(card: Card, _language: Language) -> Json:
    return {
        "id": card.id,
        "name": card_name(card),
        "kind": card.kind,
        "tier": card.tier,
        "theme": art.theme(card),
        "picture": picture_address(card),
        "type": type_text(card),
        "cost": card.cost,
        "level": card.level,
        "play_cost": card.play_cost,
        "points": card.points,
        "scoring": points_text(card) if card.bonus_per else None,
        "ability": ability_text(card),
        "ability_signs": ability_signs(card),
        "bonus_signs": bonus_signs(card),
        "flavour": flavour_text(card),
        "swappable": card.discard_symbol,
    }
