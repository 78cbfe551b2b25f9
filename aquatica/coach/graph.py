"""The graph of chances through a game, for the review's page and its file alike."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from aquatica.coach import report
from aquatica.coach.review import Decision, GraphPoint, Review
from aquatica.game.turns import round_of
from aquatica.reports.html import render

_MOST_ROUND_LABELS = 8
_MARK_WIDTH = 4
_MARK_HEIGHT = 13
"""In percent of the graph: about what a mark covers on a phone."""


class Pin(NamedTuple):
    """A marked decision, and where it is drawn."""

    decision: Decision
    x: float
    y: float


def chance_graph(review: Review, names: Sequence[str], seats: Collection[int]) -> Markup:
    """A figure that fills any box, since it places all by percent. It marks `seats`' decisions."""
    players, turns = review.game.players, max(1, review.graph[-1].turn)

    def points(curve: Iterable[GraphPoint], seat: int) -> str:
        places = (_place(at.turn / turns, at.win[seat - 1]) for at in curve)
        return " ".join(f"{x},{y}" for x, y in places)

    # Another seat's line passes through the same moments, so that the chances add up.
    curves = [review.curve(seat if seat in seats else min(seats)) for seat in range(1, players + 1)]
    labelled = range(0, turns, players * (1 + turns // players // _MOST_ROUND_LABELS))
    return Markup(
        render(
            "graph.html",
            names=names,
            rounds={100 * turn / turns: round_of(turn + 1, players) for turn in labelled},
            lines=[
                (points(curve, seat), points((at for at in curve if not at.is_rough), seat))
                for seat, curve in enumerate(curves, 1)
            ],
            pins=list(_pins(review, seats, turns))[::-1],
            report=report,
        )
    )


def _pins(review: Review, seats: Collection[int], turns: int) -> Iterator[Pin]:
    """The costliest stand on their seat's line. Any that one would hide moves up or down."""
    taken = list[Pin]()
    for decision in sorted(review.marked(seats), key=lambda one: -one.cost):
        at = review.graph[decision.turn - 1]
        x, y = _place(at.turn / turns, at.win[decision.seat - 1])
        near = [pin.y for pin in taken if abs(pin.x - x) < _MARK_WIDTH]
        heights = (y + steps * _MARK_HEIGHT for steps in sorted(range(-7, 8), key=abs))
        free = (
            height
            for height in heights
            if 0 <= height <= 100 and all(abs(height - other) > _MARK_HEIGHT - 1 for other in near)
        )
        taken.append(Pin(decision, x, round(next(free, y), 1)))
        yield taken[-1]


def _place(share_of_game: float, win: float) -> tuple[float, float]:
    return round(100 * share_of_game, 1), round(100 * (1 - win), 1)
