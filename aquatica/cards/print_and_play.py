"""Everything that a real table needs, as one HTML file to print and cut out."""

from aquatica.cards import art, wording
from aquatica.cards.model import CardSet
from aquatica.reports.html import render


def print_and_play(cards: CardSet) -> str:
    """Poker-size cards with their backs, corals, markers and boards, in the current language."""
    ordered = sorted(cards, key=lambda card: card.tier or 4)
    return render("print_and_play.html", name=cards.name, cards=ordered, art=art, wording=wording)
