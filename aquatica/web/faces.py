"""Cards as the page draws them."""

from collections.abc import Iterable
from typing import Any

from aquatica.cards import Card, CardSet, ability_text, art, card_name, points_text
from aquatica.cards.wording import flavour_text, type_text

Json = dict[str, Any]


def faces(cards: CardSet, ids: Iterable[str]) -> dict[str, Json]:
    """Each answer brings the cards that it shows and no others, so a leak would be plain to see."""
    return {card: _face(cards[card]) for card in sorted(set(ids))}


def picture_file(card: Card) -> str:
    """The card's picture as an SVG document.

    The page shows a strip of it, so the scenery is mirrored to twice its width around the figure.
    """
    scenery, use, figure = _inside(art.picture(card)).rpartition("<use")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 64" width="240" height="64">'
        f'{_inside(art.sprite())}<g id="scenery">{scenery}</g>'
        '<use href="#scenery" transform="matrix(-1 0 0 1 239.6 0)"/>'
        f'<g transform="translate(51 -2) scale(1.15)">{use}{figure}</g></svg>'
    )


def _inside(svg: str) -> str:
    # As a plain string: some versions of `Markup` escape what they are told to split at.
    return str(svg).partition(">")[2].removesuffix("</svg>")


def _face(card: Card) -> Json:
    return {
        "id": card.id,
        "name": card_name(card),
        "kind": card.kind,
        "tier": card.tier,
        "theme": art.theme(card),
        "type": type_text(card),
        "cost": card.cost,
        "level": card.level,
        "play_cost": card.play_cost,
        "points": card.points,
        "scoring": points_text(card) if card.bonus_per else None,
        "ability": ability_text(card),
        "flavour": flavour_text(card),
        "swappable": card.discard_symbol,
    }
