"""A player's rating on the levels' own scale, and the opponent that gives an even game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from aquatica.bots.levels import LADDER
from aquatica.session.history import Result, Worth, history
from aquatica.session.seats import AUTO, Seating

FIRST_SEAT_EDGE = 70
"""In Elo. Between equals the first seat wins 60% of games: see docs/balance.md."""

_GRID = np.arange(0.0, 2600.0, 5.0)
_FIRST_GUESS = 1000
"""A new player is taken for a `beginner`."""
_FIRST_DOUBT = 350
"""The standard deviation of that guess."""
_DRIFT = 15.0
"""How much a player's strength may change with each game, so that old games count for less."""


class Rating(NamedTuple):
    value: int
    low: int
    high: int
    """A 95% interval."""
    games: int


class RatedGame(NamedTuple):
    opponent: float
    """Its rating when the game was played."""
    seat: int
    worth: Worth


def ratings(games: Iterable[RatedGame]) -> Iterator[Rating]:
    """Before the first game, and after each: by Bayes' rule over Elo's curve."""
    belief = np.exp(-(((_GRID - _FIRST_GUESS) / _FIRST_DOUBT) ** 2) / 2)
    drift = np.exp(-((np.arange(-60, 61, 5) / _DRIFT) ** 2) / 2)

    def rating(count: int) -> Rating:
        places = np.searchsorted(np.cumsum(belief) / belief.sum(), (0.025, 0.5, 0.975))
        low, value, high = map(int, _GRID[places])
        return Rating(value, low, high, count)

    yield rating(0)
    for count, (opponent, seat, worth) in enumerate(games, 1):
        edge = FIRST_SEAT_EDGE if seat == 1 else -FIRST_SEAT_EDGE
        chance = 1 / (1 + 10 ** ((opponent - edge - _GRID) / 400))
        belief = np.convolve(belief, drift, "same") * chance**worth.win * (1 - chance) ** worth.loss
        belief /= belief.sum()
        yield rating(count)


def rating_after(games: Iterable[RatedGame]) -> Rating:
    return [*ratings(games)][-1]


def rated_games(played: Sequence[Result]) -> dict[Result, RatedGame]:
    return {
        one: RatedGame(level.rating, one.seat, worth)
        for one in played
        if (worth := one.worth) and (level := one.card.level)
    }


def even_opponent(rating: Rating) -> str:
    return min(LADDER, key=lambda spec: abs(LADDER[spec] - rating.value))


def resolve_auto(seats: Seating, alternate: bool = False) -> Seating:
    """With the even opponent for each `auto`.

    With `alternate`, a person alone against `auto` takes the seat that they did not have last.
    """
    if AUTO not in seats:
        return seats
    past = history()
    spec = even_opponent(rating_after(rated_games(past.results).values()))
    if alternate and len(seats) == 2 and None in seats:
        return (spec, None) if past.last_seat == 1 else (None, spec)
    return tuple(spec if seat == AUTO else seat for seat in seats)
