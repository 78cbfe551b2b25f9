"""What a seat can tell of the other hands."""

from collections import Counter
from dataclasses import dataclass

from aquatica.analysis.lookahead import card_worth
from aquatica.cards import Kind
from aquatica.coach.wording import names, percent
from aquatica.game import SeatView, View
from aquatica.game.codes import card_ids
from aquatica.text.i18n import _, ngettext
from search.jit import seed_from

_DEALS = 1000
_NAMED = 3


@dataclass(frozen=True)
class HandEstimate:
    """An opponent's hand. `chances` has every card that may be among the hidden ones.

    The chances follow from the rules alone, not from a guess at how the opponent plays.
    """

    seat: int
    known: tuple[str, ...]
    hidden: tuple[int, ...]
    chances: dict[str, float]
    playable_creature: float
    """The chance that the hand has a creature which the opponent's level allows."""
    sentences: tuple[str, ...]


def estimate_hands(view: View) -> tuple[HandEstimate, ...]:
    others = [other for other in view.seats if other.seat != view.seat]
    passed = any(view.position.player(other.seat - 1)["has_passed"] for other in others)
    deals = _sample_hands(view) if passed else None
    return tuple(_estimate(view, other, deals) for other in others)


def _sample_hands(view: View) -> dict[int, list[tuple[str, ...]]]:
    """A `pass` rules cards out of a hand, and the engine's own redeal knows which."""
    worlds = [view.position.redealt(seed_from("holdings", deal)) for deal in range(_DEALS)]
    return {
        index + 1: [card_ids(view.setup, world.player(index)["hand"]) for world in worlds]
        for index in range(view.players)
    }


def _estimate(
    view: View, other: SeatView, deals: dict[int, list[tuple[str, ...]]] | None
) -> HandEstimate:
    playable = {
        card.id for card in view.cards if card.kind == Kind.CREATURE and card.level <= other.level
    }
    chances: dict[str, float] = {}
    if deals is None:
        none_playable = float(playable.isdisjoint(other.known))
        for count, unseen in zip(other.hidden, view.unseen, strict=True):
            chances |= {card: count / len(unseen) for card in unseen if count}
            misses = len(set(unseen) - playable)
            for drawn in range(count):
                none_playable *= max(0, misses - drawn) / (len(unseen) - drawn)
    else:
        hands = deals[other.seat]
        counts = Counter(card for hand in hands for card in hand if card not in other.known)
        chances = {card: counts[card] / len(hands) for card in sorted(counts)}
        none_playable = sum(playable.isdisjoint(hand) for hand in hands) / len(hands)
    sentences = _sentences(view, other, chances, 1 - none_playable)
    return HandEstimate(
        other.seat, other.known, other.hidden, chances, 1 - none_playable, sentences
    )


def _sentences(
    view: View, other: SeatView, chances: dict[str, float], playable: float
) -> tuple[str, ...]:
    if other.known:
        sentences = [_("Known to hold {cards}.").format(cards=names(view.cards, other.known))]
    else:
        sentences = [_("No card in this hand is known.")]
    for tier, count in enumerate(other.hidden, 1):
        if not count:
            continue
        possible = [card for card in chances if view.cards[card].tier == tier]
        best = sorted(possible, key=lambda card: -card_worth(view, other.seat, card))[:_NAMED]
        odds = (f"{names(view.cards, [card])} {percent(chances[card])}" for card in best)
        message = ngettext(
            "{n} hidden tier-{tier} card, out of {possible}. Worth most to them: {odds}.",
            "{n} hidden tier-{tier} cards, out of {possible}. Worth most to them: {odds}.",
            count,
        )
        sentences.append(
            message.format(n=count, tier=tier, possible=len(possible), odds=_(", ").join(odds))
        )
    message = _("Chance of a creature that their level allows: {chance}.")
    return (*sentences, message.format(chance=percent(playable)))
