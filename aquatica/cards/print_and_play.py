"""Everything that a real table needs, as one HTML file to print and cut out."""

from base64 import b64encode

from aquatica.cards import art, signs, wording
from aquatica.cards.model import Card, CardSet
from aquatica.cards.pictures import picture_file, picture_svg
from aquatica.reports.html import render


def print_and_play(cards: CardSet) -> str:
    """Poker-size cards with their backs, corals, markers and boards, in the current language."""
    return render(
        "print_and_play.html",
        name=cards.name,
        cards=sorted(cards, key=lambda card: card.tier or 4),
        picture=_embedded_picture,
        art=art,
        signs=signs,
        wording=wording,
    )


def _embedded_picture(card: Card) -> str:
    svg = picture_svg(picture_file(card))
    assert svg is not None
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
