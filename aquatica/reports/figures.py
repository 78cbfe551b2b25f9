"""Estimates in words and tables, alike in every report."""

import math
from collections.abc import Sequence

from aquatica.stats import Estimate
from aquatica.text.typed import printable

Table = Sequence[Sequence[str]]
"""Rows of cells. The first row is the heading."""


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


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return "-"
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def layout(table: Table, width: int = 1000) -> str:
    """Aligned columns; or, if those would be wider than `width`, a short block for each row."""
    heading, *rows = cells = [[printable(cell) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) <= width:
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    lines = []
    for name, *values in rows:
        lines.append(name)
        lines += [f"  {key}: {value}" for key, value in zip(heading[1:], values, strict=True)]
    return "\n".join(lines)
