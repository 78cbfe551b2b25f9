"""Luck: how much each card off a pile moved the chances, against the average card of that pile.

Every card of a pile is as likely as the next, so luck averages zero whatever the net gets wrong.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from aquatica.analysis.games import ChanceEvent
from aquatica.analysis.guesses import evaluate_moves
from aquatica.analysis.lookahead import after, with_position
from aquatica.engine import Position, layout
from aquatica.game import UNSEEN, Game, Step, View
from aquatica.net.weights import Weights
from aquatica.training import stand_in

_HANDS_COMPARED = 60


def evaluate_as_seen(weights: Weights, view: View) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Each seat's chance and margin, by the net alone."""
    result = evaluate_moves(weights, view.position, view.seat - 1, [layout.NO_ACTION])[0]
    wins, margins = result[:, : view.players].tolist()
    return tuple(wins), tuple(margins)


def chance_events(game: Game, weights: Weights | None = None) -> Iterator[ChanceEvent]:
    """In one seat's log, only the cards that this seat saw."""
    weights = weights or stand_in.find_weights(game.setup)
    yield from _dealt_hands(weights, game.rewound(0))
    for entry, step in enumerate(game.entries):
        if isinstance(step, Step) and step.revealed not in (None, UNSEEN):
            before = game.rewound(entry)
            view = before.view()
            codes = before.position.pool(game.cards[step.revealed].tier)
            cards = [game.setup.by_code[code].id for code in codes]
            outcomes = [after(view, step.move, card) for card in cards]
            yield _event(weights, entry, step.seat, step, outcomes, cards.index(step.revealed))


def total_luck(events: Sequence[ChanceEvent], seat: int) -> tuple[float, float]:
    """A seat's luck, and the standard deviation that luck has in a game like this one."""
    luck = sum(event.luck[seat - 1] for event in events)
    return luck, float(np.sqrt(sum(event.variance[seat - 1] for event in events)))


def _event(
    weights: Weights,
    entry: int,
    seat: int,
    step: Step | None,
    outcomes: Sequence[View],
    actual: int,
) -> ChanceEvent:
    wins = np.array([evaluate_as_seen(weights, view)[0] for view in outcomes])
    luck = wins[actual] - wins.mean(axis=0)
    return ChanceEvent(entry, seat, step, tuple(luck.tolist()), tuple(wins.var(axis=0).tolist()))


def _dealt_hands(weights: Weights, start: Game) -> Iterator[ChanceEvent]:
    """Each hand against others that its seat might have been dealt beside the same columns."""
    for seat in [start.seat] if start.seat else range(1, start.players + 1):
        view = start.view(seat)
        if view._opening.midway:
            return
        own = [view.setup.codes[card] for card in view.hand]
        deck, chance = sorted(own + view.position.pool(1)), random.Random(view.log())
        hands = [own, *(chance.sample(deck, len(own)) for _ in range(_HANDS_COMPARED))]
        yield _event(weights, 0, seat, None, [_dealt(view, hand) for hand in hands], 0)


def _dealt(view: View, hand: Sequence[int]) -> View:
    hidden = [layout.UNSEEN] * len(hand)
    hands = [hand if other.seat == view.seat else hidden for other in view.seats]
    columns = [[view.setup.codes[card] for card in column] for column in view.columns]
    return with_position(view, Position.dealt(view.setup, hands, columns))
