"""Wald's sequential test: stop a match as soon as it shows whether a change is a gain."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from aquatica.errors import AquaticaError
from aquatica.stats import Shares, expected_share

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
MAX_ELO = 1000
_LEAST_ELO_GAP = 0.01
_NO_SLOPE = 1e-6


@dataclass
class Sprt:
    """Is the first bot ahead by `gain` Elo, or only by `no_gain`?

    The likelihood is the normal approximation over deals, so the luck of a deal, which both bots
    shared, does not count as noise.
    """

    no_gain: float = 0.0
    gain: float = 20.0
    even_share: float = 0.5
    deals: Shares = field(default_factory=Shares)

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.no_gain <= self.gain - _LEAST_ELO_GAP < MAX_ELO:
            raise AquaticaError(
                f"the Elo bounds must rise, and lie within ±{MAX_ELO}, as in 0 20; "
                f"got {self.no_gain:g} {self.gain:g}"
            )

    @property
    def log_likelihood_ratio(self) -> float:
        low, high = self._shares
        surplus = self.deals.total - self.deals.count * (low + high) / 2
        return (high - low) * surplus / self.deals.variance

    @property
    def verdict(self) -> Literal["gain", "no gain"] | None:
        ratio = self.log_likelihood_ratio
        if abs(ratio) < BOUND:
            return None
        return "gain" if ratio > 0 else "no gain"

    @property
    def deals_to_go(self) -> float:
        """How many more it takes on average, as a random walk of the ratio between its bounds.

        The walk's drift is what the deals so far show, held back while they are few: beforehand,
        the true lead is taken to lie about as far from the middle as the two bounds lie apart.
        """
        low, high = self._shares
        ratio, step_variance = self.log_likelihood_ratio, (high - low) ** 2 / self.deals.variance
        drift = ratio / (self.deals.count + 1 / step_variance)
        slope = 2 * drift / step_variance
        if abs(slope) < _NO_SLOPE:
            return (BOUND**2 - ratio**2) / step_variance
        ends_above = math.expm1(-slope * (ratio + BOUND)) / math.expm1(-2 * slope * BOUND)
        return (2 * BOUND * ends_above - ratio - BOUND) / drift

    def games_to_go(self, players: int) -> int:
        """To two figures, since it may well take half or twice as many. 0 after a verdict."""
        return 0 if self.verdict else int(float(f"{math.ceil(self.deals_to_go) * players:.2g}"))

    @property
    def _shares(self) -> tuple[float, float]:
        """What the first bot would win with no gain, and with a gain."""
        even = self.even_share
        return expected_share(self.no_gain, even), expected_share(self.gain, even)

    def to_json(self, players: int) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "games_to_go": self.games_to_go(players),
            "elo_bounds": [self.no_gain, self.gain],
            "llr": round(self.log_likelihood_ratio, 4),
            "llr_bounds": [round(-BOUND, 4), round(BOUND, 4)],
        }
