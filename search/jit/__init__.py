"""Python that compiles: the decorators, and the few operations that map to machine instructions.

Importing this package does not import Numba; the first call of an `entry` does.
"""

from search.jit.bits import count_bits, lowest_bit, nth_bit
from search.jit.decorators import Array, CompileError, Record, inlined, kernel, shared, specialised
from search.jit.entries import (
    entry,
    is_interpreted,
    is_loaded,
    load,
    load_side_by_side,
    notify,
    set_notifier,
)
from search.jit.rng import below, draw_bits, mix, seed_from, uniform

__all__ = [
    "Array",
    "CompileError",
    "Record",
    "below",
    "count_bits",
    "draw_bits",
    "entry",
    "inlined",
    "is_interpreted",
    "is_loaded",
    "kernel",
    "load",
    "load_side_by_side",
    "lowest_bit",
    "mix",
    "notify",
    "nth_bit",
    "seed_from",
    "set_notifier",
    "shared",
    "specialised",
    "uniform",
]
