"""A position of a suite: its candidate turns, what their rollouts came to, and what follows.

Every turn is rolled out in the same deals as the position's first turn, the *baseline*, and is kept
as its difference from that. The deals fall into three streams. The first alone decides how many
deals a turn gets, so the other two give an unbiased value. Each of those scores the turn that looks
best on the two remaining streams, so that no turn is scored on the rollouts that picked it.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Annotated

import msgspec

from aquatica.analysis.kinds import DecisionKind, Stage

STREAMS = 3
STEERING = 0
SCORING = (1, 2)

_CAUTION = 0.5
"""To be picked as the best, a turn must beat the baseline by so many standard errors."""

_Total = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
_Totals = tuple[_Total, _Total, _Total]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class SuiteTurn(msgspec.Struct, omit_defaults=True):
    """A turn as far as the first card that it takes off a pile: `play C02, use, end, draw 2`."""

    moves: str
    proven: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    """Its chance to win, if that is proven. Then it has no rollouts."""
    deals: Count = 0
    """In each stream."""
    sums: _Totals = (0.0, 0.0, 0.0)
    squares: _Totals = (0.0, 0.0, 0.0)
    """By stream: of the baseline's results, or of another turn's results less the baseline's."""

    @property
    def is_rated(self) -> bool:
        return self.proven is not None or self.deals > 1

    def variance(self, streams: Sequence[int]) -> float:
        """Of one of the results behind `sums`."""
        count = self.deals * len(streams)
        if count < 2:
            return 0.0
        total = sum(self.sums[stream] for stream in streams)
        squares = sum(self.squares[stream] for stream in streams)
        return max(0.0, squares - total**2 / count) / (count - 1)


class SuitePosition(msgspec.Struct, omit_defaults=True):
    """A choice in a seat's log. A turn that goes on after a card comes off a pile has several."""

    entry: Count
    """How many of the log's entries come before it."""
    turn_number: Count
    stage: Stage
    turns: Annotated[list[SuiteTurn], msgspec.Meta(min_length=1)]
    kind: DecisionKind | None = None
    """Of the choice between its best two turns, once they are rated."""

    @property
    def baseline(self) -> SuiteTurn:
        return self.turns[0]

    def chance(self, turn: SuiteTurn, streams: Sequence[int] = SCORING) -> float:
        """The mover's chance to win after `turn`. Noise may put it just outside 0 to 1."""
        if turn.proven is not None:
            return turn.proven
        mean = fmean(turn.sums[stream] for stream in streams) / turn.deals
        return mean if turn is self.baseline else mean + self.chance(self.baseline, streams)

    def error(self, turn: SuiteTurn) -> float:
        """The standard error of `chance`. Any turn's results spread about as the baseline's do."""
        if turn.proven is not None:
            return 0.0
        shared = _squared_error(self.baseline, SCORING)
        if turn is self.baseline:
            return math.sqrt(shared)
        unpaired = 1 - min(1.0, turn.deals / max(1, self.baseline.deals))
        return math.sqrt(shared + unpaired * _squared_error(turn, SCORING))

    def gap_error(
        self, one: SuiteTurn, other: SuiteTurn, streams: Sequence[int] = SCORING
    ) -> float:
        """The standard error of the paired difference between two turns' chances."""
        rolled = [turn for turn in (one, other) if turn.proven is None]
        if one is other or not rolled:
            return 0.0
        errors = [_squared_error(turn, streams) for turn in rolled if turn is not self.baseline]
        if len(rolled) == 1:
            return math.sqrt(max([_squared_error(self.baseline, streams), *errors]))
        # Two differences from the baseline share its noise, which is about half of each one's.
        return math.sqrt(max(errors))

    def ranked(self, streams: Sequence[int] = range(STREAMS)) -> list[SuiteTurn]:
        """The turns, best first. Proven wins lead."""

        def merit(turn: SuiteTurn) -> tuple[bool, float]:
            doubt = _CAUTION * self.gap_error(turn, self.baseline, streams)
            return turn.proven == 1, self.chance(turn, streams) - doubt

        return sorted(self.turns, key=merit, reverse=True)

    def losses(self, turn: SuiteTurn) -> list[tuple[SuiteTurn, float]]:
        """For each scoring stream: the best turn on the others, and what `turn` loses against it.

        Their mean is the turn's loss. It is below zero where noise, or merit, puts `turn` ahead.
        """
        return [
            (best, self.chance(best, [stream]) - self.chance(turn, [stream]))
            for stream, best in self._best_turns()
        ]

    def best_chance(self) -> float:
        """A turn's loss is this less its `chance`."""
        return fmean(self.chance(best, [stream]) for stream, best in self._best_turns())

    def _best_turns(self) -> Iterator[tuple[int, SuiteTurn]]:
        for scoring in SCORING:
            yield scoring, self.ranked([other for other in range(STREAMS) if other != scoring])[0]


def _squared_error(turn: SuiteTurn, streams: Sequence[int]) -> float:
    return turn.variance(streams) / max(1, turn.deals * len(streams))
