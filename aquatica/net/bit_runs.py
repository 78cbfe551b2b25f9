"""Amounts as runs of ones ("at least 1, at least 2, ...").

A net learns from those faster than from one bit for each value.
"""

import numpy as np
from numpy.typing import NDArray

from search.jit import inlined


def runs(*steps: int) -> NDArray[np.int32]:
    """For each amount up to 255, a one for each of `steps` that it reaches."""
    return ((1 << np.searchsorted(steps, np.arange(256), "right")) - 1).astype(np.int32)


GAIN = runs(1, 2, 3, 5, 8, 12, 17, 24, 33, 45, 60, 80)


@inlined
def run(amount: int, width: int) -> int:
    """`amount` ones, kept between 0 and `width`."""
    return (1 << max(0, min(int(amount), width))) - 1


@inlined
def gain_run(points: int) -> int:
    """12 bits, in steps that grow with the amount."""
    return int(GAIN[max(0, min(int(points), 255))])
