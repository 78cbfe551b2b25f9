"""Estimates in words and tables, alike in every report."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from aquatica.stats import Estimate

Table = Sequence[Sequence[str]]
"""Rows of cells. The first row is the heading."""


@dataclass(frozen=True)
class Section:
    title: str
    notes: Sequence[str] = ()
    table: Table = ()
    bars: Sequence[Estimate] = ()
    """A share to plot beside each row of the table, or nothing."""
    band: tuple[float, float] | None = None
    """Where the bars should end."""


def number(value: float, form: str) -> str:
    """`value` in a format such as `+.1f`, or a dash if nothing was measured."""
    return "-" if math.isnan(value) else format(value, form)


def interval(estimate: Estimate, form: str) -> str:
    """For instance `+35 (+12 to +58)`. Past the end of the scale, only the bound is known."""
    value, low, high = (number(x, form) for x in (estimate.value, estimate.low, estimate.high))
    if math.isinf(estimate.value):
        return f"over {low}" if estimate.value > 0 else f"under {high}"
    if math.isnan(estimate.value) or (math.isinf(estimate.low) and math.isinf(estimate.high)):
        return value
    if math.isinf(estimate.low) or math.isinf(estimate.high):
        return f"{value} (over {low})" if math.isinf(estimate.high) else f"{value} (under {high})"
    return f"{value} ({low} to {high})"


def percent(estimate: Estimate) -> str:
    """For instance `61.0% (56.2-65.6)`."""
    if math.isnan(estimate.value):
        return "-"
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f}-{100 * estimate.high:.1f})"


def points(estimate: Estimate, sign: str = "") -> str:
    """A small chance in points, with an even interval: for instance `1.25 ± 0.12`."""
    value, reach = number(100 * estimate.value, f"{sign}z.2f"), estimate.high - estimate.value
    return f"{value} ± {100 * reach:.2f}" if math.isfinite(reach) else value


def with_forfeits(spec: str, forfeits: int) -> str:
    return f"{spec} ({forfeits} forfeits)" if forfeits else spec


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return "-"
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
