"""A player's rating on the levels' own scale, and the opponent that gives an even game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from aquatica.bots.levels import LADDER
from aquatica.progress.history import Result, results
from aquatica.session.seats import AUTO

_GRID = np.arange(0.0, 2600.0, 5.0)
_FIRST_GUESS, _FIRST_DOUBT = "beginner", 350
_DRIFT = 15.0
"""How much a player's strength may change with each game, so that old games count for less."""


class Rating(NamedTuple):
    value: int
    low: int
    high: int
    """A 95% interval."""
    games: int


def rating_after(games: Iterable[tuple[float, float]]) -> Rating:
    """By Bayes' rule over Elo's curve, from each game's opposing rating and share of the win."""
    belief, count = np.exp(-(((_GRID - LADDER[_FIRST_GUESS]) / _FIRST_DOUBT) ** 2) / 2), 0
    drift = np.exp(-((np.arange(-60, 61, 5) / _DRIFT) ** 2) / 2)
    for opponent, share in games:
        chance = 1 / (1 + 10 ** ((opponent - _GRID) / 400))
        belief = np.convolve(belief, drift, "same") * chance**share * (1 - chance) ** (1 - share)
        belief, count = belief / belief.sum(), count + 1
    low, value, high = _GRID[np.searchsorted(np.cumsum(belief) / belief.sum(), (0.025, 0.5, 0.975))]
    return Rating(int(value), int(low), int(high), count)


def rating_of(played: Sequence[Result]) -> Rating:
    return rating_after((LADDER[one.opponent], one.share) for one in played if one.is_rated)


def even_opponent(rating: Rating) -> str:
    return min(LADDER, key=lambda spec: abs(LADDER[spec] - rating.value))


def resolve_auto(spec: str) -> str:
    return even_opponent(rating_of(results())) if spec == AUTO else spec
