"""What a valid set holds, and what in it is allowed but probably not meant."""

from collections import Counter
from collections.abc import Iterator

from aquatica.cards.model import Ability, Bonus, Card, CardSet, Kind
from aquatica.text.i18n import _

_HIGHEST_PLAYING_LEVEL = 5  # level 6 ends the game


def summarise(cards: CardSet) -> list[str]:
    """A line of counts, then one line for each doubt."""
    kinds = Counter(card.kind for card in cards)
    counts = _("Creatures: {creatures}. Buildings: {buildings}. Spells: {spells}.").format(
        creatures=kinds[Kind.CREATURE], buildings=kinds[Kind.BUILDING], spells=kinds[Kind.SPELL]
    )
    doubts = [doubt.format(card=card.id) for card in cards for doubt in _card_doubts(card)]
    return [counts, *cards.notes, *_set_doubts(cards), *doubts]


def _set_doubts(cards: CardSet) -> Iterator[str]:
    seats = (sum(card.tier == 1 for card in cards) - 5) // 3
    if seats < 4:
        yield _("Note: there are tier-1 cards for only {players} players.").format(players=seats)
    if not any(card.ability is Ability.CREATURE_SLOT for card in cards):
        yield _("Note: no card has creature_slot, so nobody can hold a sixth creature.")


def _card_doubts(card: Card) -> Iterator[str]:
    if card.level > _HIGHEST_PLAYING_LEVEL:
        yield _("Note: {card} can never be played, since level 6 ends the game.")
    if card.ability_level > _HIGHEST_PLAYING_LEVEL + 1:
        yield _("Note: the ability of {card} can never work, since level 6 ends the game.")
    if card.kind is Kind.SPELL and (card.play_cost or card.discard_symbol):
        yield _("Note: {card} is a spell, so its play_cost and discard_symbol do nothing.")
    if card.habitat is None and card.bonus_per is Bonus.SAME_HABITAT:
        yield _("Note: {card} has no habitat, so same_habitat counts nothing.")
