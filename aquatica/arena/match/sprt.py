"""Wald's sequential test: stop a match as soon as it shows whether a change is a gain."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from aquatica.errors import AquaticaError
from aquatica.stats import Shares, expected_share

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
MAX_ELO = 1000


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
        if not -MAX_ELO <= self.no_gain < self.gain <= MAX_ELO:
            raise AquaticaError(
                f"the Elo bounds must rise, and lie within ±{MAX_ELO}, as in 0 20; "
                f"got {self.no_gain:g} {self.gain:g}"
            )

    @property
    def log_likelihood_ratio(self) -> float:
        low = expected_share(self.no_gain, self.even_share)
        high = expected_share(self.gain, self.even_share)
        surplus = self.deals.total - self.deals.count * (low + high) / 2
        return (high - low) * surplus / self.deals.variance

    @property
    def verdict(self) -> Literal["gain", "no gain"] | None:
        ratio = self.log_likelihood_ratio
        if abs(ratio) < BOUND:
            return None
        return "gain" if ratio > 0 else "no gain"

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "elo_bounds": [self.no_gain, self.gain],
            "llr": round(self.log_likelihood_ratio, 4),
            "llr_bounds": [round(-BOUND, 4), round(BOUND, 4)],
        }
