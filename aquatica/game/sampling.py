"""A full game that fits all that one seat's log holds."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from aquatica.engine import Position, Setup
from aquatica.engine.position import cards_in
from aquatica.game.move import Entry, Move, Step
from aquatica.game.opening import Opening
from aquatica.game.secrets import Gains, Loses, Passes, Secret, name_secrets, usable_cards
from aquatica.game.syntax import UNSEEN, Verb

_FROM_THE_HAND = (Verb.PLAY, Verb.SWAP, Verb.DISCARD)


def filled_in(
    setup: Setup,
    opening: Opening,
    entries: Sequence[Entry],
    positions: Sequence[Position],
    rng: random.Random,
) -> tuple[Opening, list[Entry]]:
    """A log's opening and entries with a card for every `?`. `positions` precede the entries."""
    places = [*opening.hands, *opening.columns]
    if opening.midway:
        places += [*opening.midway.zones, opening.midway.discards]
    seen = {card for place in places for card in place}
    keys = count()  # each `?` has a number, in the order in which it is written
    events: list[Secret] = [
        Gains(seat, int(card[1:] or 1), next(keys))
        for seat, hand in enumerate(opening.hands, 1)
        for card in hand
        if card.startswith(UNSEEN)
    ]
    for entry, position in zip(entries, positions, strict=False):
        if isinstance(entry, Step):
            events += _secrets_of(entry, position, seen, keys)
    codes = (setup.codes[card] for card in seen if card in setup.codes)
    named = name_secrets(setup, events, codes, rng)
    cards = (setup.by_code[named[key]].id for key in count())

    def known(entry: Entry) -> Entry:
        if isinstance(entry, Step) and entry.move.card == UNSEEN:
            return entry._replace(move=Move(entry.move.verb, next(cards)))
        if isinstance(entry, Step) and entry.revealed == UNSEEN:
            return entry._replace(revealed=next(cards))
        return entry

    hands = tuple(
        tuple(next(cards) if card.startswith(UNSEEN) else card for card in hand)
        for hand in opening.hands
    )
    return replace(opening, hands=hands), list(map(known, entries))


def _secrets_of(step: Step, before: Position, seen: set[str], keys: Iterator[int]) -> list[Secret]:
    """It adds the cards that the step shows to `seen`."""
    seat, move, revealed = step
    if move.verb == Verb.PASS:
        return [Passes(seat, usable_cards(before))]
    if move.card == UNSEEN:
        symbols = (
            frozenset(cards_in(before.rules["with_symbol"])) if move.verb == Verb.SWAP else None
        )
        return [Loses(seat, move.tier or 0, None, next(keys), symbols)]
    if revealed == UNSEEN:
        return [Gains(seat, move.tier or 0, next(keys))]
    if revealed:
        seen.add(revealed)
    if move.verb in _FROM_THE_HAND and move.card and move.card not in seen:
        seen.add(move.card)
        return [Loses(seat, before.setup.cards[move.card].tier, before.setup.codes[move.card])]
    return []
