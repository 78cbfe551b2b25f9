"""The one result of analysing a view. Every hint, warning, review, graph and puzzle reads it.

It is plain data: reading it computes nothing, and msgspec stores and loads it whole.
"""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from aquatica.analysis.futures import Futures
from aquatica.game import Move, Verb
from aquatica.stats import Z95

SHOWN_TURNS = 4
WON = 0.99
"""From this chance on, a game is as good as won, and the bots play to end it."""

_RESOLUTION = 0.02
"""A smaller gap in chance is too close to call, however small its sampling error."""
_WIDEST_NOISE = 0.12
"""A move that the search hardly tried has a wide interval, but it is not a contender."""
_ONE_VISIT_ERROR = 0.06
"""In an even game. A move's first few visits say nothing of their own spread, so this stands in."""


class MoveValue(Struct, frozen=True):
    """One move and the turn that it starts, as a bot rates it for the mover."""

    move: Move
    win: float
    """The estimated chance to win, with a shared win counted as its share."""
    error: float
    """The standard error of `win` that comes from sampling; 0 for a bot that does not sample."""
    margin: float
    """The expected final lead in points over the best of the others."""
    visits: int
    line: tuple[Move, ...]
    """The turn from this move on, as far as it does not hang on a card that has yet to turn up."""
    proven: Literal["wins", "loses"] | None = None
    """The result that can be forced after it, whatever is hidden and whichever cards turn up."""
    uncertainty: float | None = None
    """The true chance is within this of `win` about nine times in ten; None if it is not known."""
    proven_rounds: int = 0
    """How many more turns the mover may get before that result. With 0, it wins this turn, or it
    loses by the end of the next seat's."""
    loss: float = 0.0
    """The chance that it gives up against the best move."""
    loss_error: float = 0.0
    """The standard error of `loss`, as a paired difference: the luck of the deals that both moves
    met cancels. So does what the net gets wrong of the whole position, which is in the range."""
    points_lost: float = 0.0
    """The margin that it gives up against the best move. A sure win gives up none."""
    too_close: bool = False
    """Whether the search cannot tell its chance from that of the best move, which it is not."""
    futures: Futures | None = None
    correlation: float = 0.0
    """Of its sampling error with that of the best move."""
    is_quickest: bool = False
    """Whether it comes first because the game is as good as won, and it brings the end nearest."""

    def against(self, best: "MoveValue") -> Self:
        """With what it gives up."""
        loss, own, other = max(0.0, best.win - self.win), _error(self), _error(best)
        error = math.sqrt(max(0.0, own**2 + other**2 - 2 * self.correlation * own * other))
        if any(one.proven and not one.proven_rounds for one in (best, self)):
            too_close = best.proven == self.proven
        else:
            too_close = loss < max(_RESOLUTION, min(Z95 * error, _WIDEST_NOISE))
        points = 0.0 if self.proven == "wins" else max(0.0, best.margin - self.margin)
        return replace(self, loss=loss, loss_error=error, points_lost=points, too_close=too_close)


class Analysis(Struct, frozen=True):
    """The mover's moves, best first."""

    moves: tuple[MoveValue, ...]
    iterations: int
    seconds: float

    @classmethod
    def of(cls, ranked: Sequence[MoveValue], iterations: int, seconds: float) -> Self:
        """With each move set against the first."""
        best = replace(ranked[0], loss=0.0, loss_error=0.0, points_lost=0.0, too_close=False)
        return cls((best, *(value.against(best) for value in ranked[1:])), iterations, seconds)

    @property
    def best(self) -> Move:
        return self.moves[0].move

    @property
    def turns(self) -> tuple[MoveValue, ...]:
        """The few best turns, none of them the same moves in another order."""
        distinct: dict[tuple[str, ...], MoveValue] = {}
        for value in self.moves:
            distinct.setdefault(gist(value.line), value)
        return tuple(distinct.values())[:SHOWN_TURNS]

    def value_of(self, move: Move) -> MoveValue:
        return next(value for value in self.moves if value.move == move)


def openness(win: float) -> float:
    """1 in an even game, and 0 in one that is decided."""
    return 2 * math.sqrt(max(0.0, win * (1 - win)))


def _error(value: MoveValue) -> float:
    if value.proven or value.uncertainty == 0:
        return 0.0
    usual = _ONE_VISIT_ERROR * openness(value.win)
    if value.visits <= 1:
        return min(value.error, usual)
    return max(value.error, usual / math.sqrt(value.visits))


def gist(line: Sequence[Move]) -> tuple[str, ...]:
    """What a turn does before its `end`, in whatever order."""
    return tuple(sorted(map(str, takewhile(lambda move: move.verb != Verb.END, line))))
