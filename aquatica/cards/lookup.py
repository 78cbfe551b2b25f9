"""Finding the card that someone means by an id or a name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aquatica.cards.model import Card, CardSet
from aquatica.cards.wording import card_name
from aquatica.errors import AquaticaError
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest

_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_IGNORED_IN_NAMES = re.compile("[\\s'\"\\-\u064b-\u0652\u0654]")  # with Arabic vowel marks
_MATCHES_SHOWN = 6


class UnknownCardError(AquaticaError):
    """No card has that id or name."""


class AmbiguousCardError(AquaticaError):
    """Several cards have a name that starts that way."""


def id_key(typed: str) -> str:
    """The same for every way to type one id: `c5`, `C05`, `c ۵`."""
    return _LEADING_ZEROS.sub("", fold(typed).replace(" ", ""))


def find_card(cards: CardSet, typed: str, among: Iterable[Card | str] | None = None) -> Card:
    """The card with this id, this name in either language, or a name that starts so.

    `among` (cards or ids) settles which of several is meant. A card outside it is still
    found, so that the caller can say why it cannot be used.
    """
    if typed in cards:
        return cards[typed]
    by_id, names = _index(cards)
    if card := by_id.get(id_key(typed)):
        return card
    key = _name_key(typed)
    likely = {item if isinstance(item, str) else item.id for item in among or ()}
    started = [(name, card) for name, card in names if key and name.startswith(key)]
    matches = [card for name, card in started if name == key] or [card for _name, card in started]
    matches = list(dict.fromkeys([card for card in matches if card.id in likely] or matches))
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise UnknownCardError(_unknown(cards, typed, likely))
    shown = [f"{card.id} {card_name(card)}" for card in matches[:_MATCHES_SHOWN]]
    choices = ", ".join(shown + ["..."] * (len(matches) > _MATCHES_SHOWN))
    message = _("'{typed}' could be several cards: {choices}")
    raise AmbiguousCardError(message.format(typed=excerpt(typed), choices=choices))


def _name_key(name: str) -> str:
    return _IGNORED_IN_NAMES.sub("", fold(name)).replace("آ", "ا")


@lru_cache(maxsize=8)
def _index(cards: CardSet) -> tuple[dict[str, Card], list[tuple[str, Card]]]:
    names = [
        (_name_key(name), card) for card in cards for name in (card.name, card.name_fa) if name
    ]
    return {id_key(card.id): card for card in cards}, names


def _unknown(cards: CardSet, typed: str, likely: set[str]) -> str:
    for group in ([card for card in cards if card.id in likely], list(cards)):
        words = [word for card in group for word in (card.id, card.name, card.name_fa) if word]
        if close := nearest(typed, words):
            message = _("there is no card '{typed}'; did you mean {nearest}?")
            return message.format(typed=excerpt(typed), nearest=close)
    return _("there is no card '{typed}'").format(typed=excerpt(typed))
