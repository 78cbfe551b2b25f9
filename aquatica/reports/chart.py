"""The frame of a chart. The macro in `templates/chart.html` draws it, and its caller the marks."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        return (value - self.low) / ((self.high - self.low) or 1)


@dataclass(frozen=True)
class Chart:
    """`x` and `y` place a value in an SVG picture that is 720 wide and 312 high."""

    across: Axis
    up: Axis
    left, right, top, bottom = 64, 705, 15, 265

    def x(self, value: float) -> float:
        return round(self.left + (self.right - self.left) * self.across.share(value), 1)

    def y(self, value: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * self.up.share(value), 1)
