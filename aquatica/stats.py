"""Estimates with 95% intervals, and the Elo scale."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

Z95 = 1.959964
ELO_PER_LOGIT = 400 / math.log(10)

_PRIOR = Z95**2 / 2
_SMALL_SAMPLE_T95 = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True)
class Estimate:
    """A measured value and its 95% interval. Any of the three may be infinite."""

    value: float
    low: float
    high: float

    def map(self, rising: Callable[[float], float]) -> "Estimate":
        return Estimate(rising(self.value), rising(self.low), rising(self.high))

    def to_json(self, name: str) -> dict[str, float | None]:
        """The fields `name`, `name_low` and `name_high`. JSON has no infinity, so that is null."""
        fields = {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}
        return {key: round(x, 6) if math.isfinite(x) else None for key, x in fields.items()}


@dataclass
class Mean:
    """Running sums of independent values. Their mean gets Student's interval."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        sums = cls()
        for value in values:
            sums.add(value)
        return sums

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    def estimate(self) -> Estimate:
        value = self.total / self.count if self.count else math.nan
        if self.count < 2:
            return Estimate(value, -math.inf, math.inf)
        variance = max(0.0, self.squares - self.total * value) / (self.count - 1)
        error = _t95(self.count - 1) * math.sqrt(variance / self.count)
        return Estimate(value, value - error, value + error)


class Shares(Mean):
    """Running sums of independent results, each from 0 to 1.

    The spread is worked out as if about two more results of 0 and two of 1 had been seen, as
    Agresti and Coull do for wins and losses. Without them, a clean sweep would claim certainty.
    """

    @property
    def centre(self) -> float:
        return (self.total + _PRIOR) / (self.count + 2 * _PRIOR)

    @property
    def variance(self) -> float:
        """Of one result."""
        return (self.squares + _PRIOR) / (self.count + 2 * _PRIOR) - self.centre**2

    def estimate(self) -> Estimate:
        if not self.count:
            return Estimate(math.nan, math.nan, math.nan)
        error = Z95 * math.sqrt(self.variance / (self.count + 2 * _PRIOR))
        value = self.total / self.count
        low, high = max(0.0, self.centre - error), min(1.0, self.centre + error)
        return Estimate(value, min(low, value), max(high, value))


def share(results: Iterable[float]) -> Estimate:
    """The mean of independent results that each lie from 0 to 1."""
    return Shares.of(results).estimate()


def mean(values: Iterable[float]) -> Estimate:
    return Mean.of(values).estimate()


def ratio(groups: Iterable[tuple[float, float]]) -> Estimate:
    """The sum of the totals over the sum of the counts, given both for independent groups.

    What lies within one group, such as the turns of one game, need not be independent.
    """
    pairs = list(groups)
    counted = sum(count for _, count in pairs)
    if not counted:
        return Estimate(math.nan, math.nan, math.nan)
    value = sum(total for total, _ in pairs) / counted
    usual_count = counted / len(pairs)
    return mean(value + (total - value * count) / usual_count for total, count in pairs)


def elo(win_share: float, even_share: float = 0.5) -> float:
    """The rating lead that explains `win_share`, where equal players would get `even_share`.

    A seat's chance is taken to be proportional to 10 ** (rating / 400), which for two seats is
    the usual Elo curve.
    """
    if win_share <= 0 or win_share >= 1:
        return math.copysign(math.inf, win_share - 0.5)
    return ELO_PER_LOGIT * (_logit(win_share) - _logit(even_share))


def expected_share(lead: float, even_share: float = 0.5) -> float:
    """The inverse of `elo`."""
    return 1 / (1 + math.exp(-lead / ELO_PER_LOGIT - _logit(even_share)))


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _t95(freedom: int) -> float:
    """Student's 97.5% quantile. Past the table, the Cornish-Fisher series is within 1%."""
    z = Z95
    series = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _SMALL_SAMPLE_T95.get(freedom, series)
