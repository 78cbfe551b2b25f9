"""Naming the cards that a seat did not see, uniformly among the histories that fit its log."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aquatica.engine import Position, Setup
from aquatica.engine.options import within_means
from aquatica.engine.position import cards_in
from aquatica.game.errors import RecordError
from aquatica.text.i18n import _

_TRIES = 200_000


class Gains(NamedTuple):
    """A seat is dealt or draws a secret card. `key` is the caller's name for that card."""

    seat: int
    tier: int
    key: int


class Loses(NamedTuple):
    """A secret card leaves a hand: `card` if it was seen, else None, with a `key` of its own."""

    seat: int
    tier: int
    card: int | None
    key: int = -1
    among: frozenset[int] | None = None
    """For a card that was not seen, those that it can have been, if not any."""


class Passes(NamedTuple):
    """A `pass` proves that none of these cards was in the hand."""

    seat: int
    cards: frozenset[int]


Secret = Gains | Loses | Passes


def usable_cards(position: Position) -> frozenset[int]:
    """The cards that the mover could play or swap, if they were in the hand."""
    player, rules = position.player(position.seat), position.rules
    sets = (within_means(player, rules, kind) | rules["with_symbol"][kind] for kind in range(2))
    return frozenset(cards_in(sets))


def name_secrets(
    setup: Setup, events: Sequence[Secret], seen: Iterable[int], rng: random.Random
) -> dict[int, int]:
    """A card for each key. `seen` are all the cards that the viewer has seen."""
    named, known = dict[int, int](), set(seen)
    for tier in (1, 2, 3):
        pool = sorted(set(setup.tier_codes(tier)) - known)
        own = [one for one in events if isinstance(one, Passes) or one.tier == tier]
        tries = (_try(own, pool, rng) for _try_number in range(_TRIES))
        if (cards := next((cards for cards in tries if cards is not None), None)) is None:
            raise RecordError(_("no deal of the hidden cards fits every pass of this log"))
        named |= cards
    return named


def _try(events: Sequence[Secret], pool: list[int], rng: random.Random) -> dict[int, int] | None:
    # For each seat, the keys that it still holds, with the cards that each cannot have been.
    held: defaultdict[int, dict[int, set[int]]] = defaultdict(dict)
    spare, named = rng.sample(pool, len(pool)), dict[int, int]()
    for event in events:
        hand = held[event.seat]
        if isinstance(event, Gains):
            hand[event.key] = set()
        elif isinstance(event, Passes):
            for barred in hand.values():
                barred |= event.cards
        else:
            key = rng.choice(list(hand))
            named[key] = named[event.key] = spare.pop() if event.card is None else event.card
            if named[key] in hand.pop(key) or (event.among and named[key] not in event.among):
                return None
    for hand in held.values():
        for key, barred in hand.items():
            named[key] = spare.pop()
            if named[key] in barred:
                return None
    return named
