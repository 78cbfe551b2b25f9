"""Two turns side by side, and the form that a reason for one of them takes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aquatica.analysis.futures import Futures, Prospects
from aquatica.analysis.lookahead import follow
from aquatica.analysis.result import MoveValue
from aquatica.cards import Ability, card_name
from aquatica.coach.facts import ongoing_cards
from aquatica.coach.wording import if_you
from aquatica.game import Move, SeatView, Verb, View
from aquatica.text.i18n import _

Event = Callable[[Futures], float]
"""The share of the futures in which something good for the viewer happens."""

_LIKELY = 0.4
"""A reason's event must happen at least so often after the turn,"""
_MORE_OFTEN = 0.15
"""so much more often than after its rival,"""
_DEVIATIONS = 2.5
"""and by so many standard errors, which are overstated: the two meet the same deals."""


def parting(line: Sequence[Move], rival: Sequence[Move]) -> int:
    """How many moves two turns share before they part."""
    pairs = enumerate(zip(line, rival, strict=False))
    return next((index for index, (one, other) in pairs if one != other), 0)


def otherwise(view: View, line: Sequence[Move], rival: Sequence[Move]) -> str:
    """The rival, as in `if you cast Echo`: its first move that the turn does not make too."""
    move = rival[parting(line, rival)]
    if move in line and move.verb != Verb.END:
        move = next((one for one in rival if one not in line and one.verb != Verb.DRAW), move)
    if move in line and move.verb not in (Verb.END, Verb.DRAW):
        return _("{condition} first").format(condition=if_you(view.cards, move))
    return if_you(view.cards, move)


@dataclass(frozen=True)
class Reason:
    """`share` and `rival_share` are of the very event that the text names."""

    point: str
    text: str
    card: str | None = None
    share: float | None = None
    rival_share: float | None = None
    event: Event | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, object]:
        shares = {"share": self.share, "rival_share": self.rival_share}
        found = {name: round(share, 2) for name, share in shares.items() if share is not None}
        return {"point": self.point, "text": self.text, **found} | (
            {"card": self.card} if self.card else {}
        )


@dataclass(frozen=True, eq=False)
class Side:
    """A turn that has its futures."""

    view: View
    value: MoveValue
    futures: Futures

    @cached_property
    def end(self) -> View:
        return follow(self.view, self.value.line)[1]

    @property
    def player(self) -> SeatView:
        """The viewer, after the turn."""
        return self.end.seats[self.view.seat - 1]

    @property
    def income(self) -> int:
        """The corals that come back by themselves at the start of the viewer's next turn."""
        cards = (self.view.cards[card] for card in ongoing_cards(self.end))
        due = sum(card.amount for card in cards if card.ability == Ability.INCOME)
        return min(due, self.player.spent)

    @property
    def own(self) -> Prospects:
        return self.futures.seats[self.view.seat - 1]

    def cards(self, *verbs: Verb) -> list[str]:
        return [move.card for move in self.value.line if move.card and move.verb in verbs]


@dataclass(frozen=True, eq=False)
class Contrast:
    """What can be said for `turn`, against `rival`. Only for the better may that be advice."""

    turn: Side
    rival: Side
    is_better: bool

    @property
    def view(self) -> View:
        return self.turn.view

    @property
    def opponents(self) -> list[int]:
        return [one.seat for one in self.view.seats if one.seat != self.view.seat]

    @cached_property
    def fork(self) -> tuple[View, Move, Move]:
        """The view at which the two turns part, and the move that each makes there."""
        own, other = self.turn.value.line, self.rival.value.line
        index = parting(own, other)
        return follow(self.view, own[:index])[1], own[index], other[index]

    @property
    def otherwise(self) -> str:
        return otherwise(self.view, self.turn.value.line, self.rival.value.line)

    def name(self, card: str) -> str:
        return card_name(self.view.cards[card])

    def own(self, futures: Futures) -> Prospects:
        return futures.seats[self.view.seat - 1]

    def gap(self, event: Event) -> float:
        return event(self.turn.futures) - event(self.rival.futures)

    def clearest(self, turns: Iterable[int], event: Callable[[int], Event]) -> int:
        """The number of turns at which the two differ most. Of near equals, the soonest."""
        return max(turns, key=lambda n: self.gap(event(n)) - _MORE_OFTEN * n / 5)

    @property
    def leads_later(self) -> bool:
        return sum(self.turn.futures.leads) > sum(self.rival.futures.leads)

    def odds(self, point: str, text: str, event: Event, card: str | None = None) -> list[Reason]:
        """The sentence with its figures, if the futures bear it out."""
        share, other = event(self.turn.futures), event(self.rival.futures)
        noise = math.sqrt(
            (share * (1 - share) + other * (1 - other)) / len(self.turn.futures.leads)
        )
        if share < _LIKELY or share - other < max(_MORE_OFTEN, _DEVIATIONS * noise):
            return []
        text = _("{sentence} ({share} of futures, against {rival} {otherwise}).").format(
            sentence=text.removesuffix("."),
            share=f"{share:.0%}",
            rival=f"{other:.0%}",
            otherwise=self.otherwise,
        )
        return [Reason(point, text, card, share, other, event)]
