"""The net: binary features -> 128 -> 64 -> 32 -> each seat's chance to win and score margin.

Features are bits in int64 words. The first layer's sums are kept from one evaluation to the next,
and only the rows of features that changed are added or taken off, as in chess's NNUE.
A first-layer unit above zero gives `sum * (1 + curve * sum)`, so it can multiply its inputs.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.jit import Record, count_bits, inlined, kernel, lowest_bit
from search.net.vectors import (
    BLOCK,
    Floats,
    Rows,
    gather_rows,
    gather_units,
    positive_lanes,
    unequal_lanes,
)
from search.tree import MARGIN, MAX_SEATS, WIN

FIRST, SECOND, THIRD, OUTPUTS = 128, 64, 32, 2 * MAX_SEATS
UPPER_WEIGHTS = 2 * FIRST + (FIRST + 1) * SECOND + (SECOND + 1) * THIRD + (THIRD + 1) * OUTPUTS
"""How many numbers follow the first layer's rows, from `b1` to `b4`."""
MARGIN_UNIT = 10.0
"""Points in one unit of a margin output."""

SUM_RANGE = 32
"""A packed first layer's sums, bias included, are right within plus or minus this many units."""

_STEPS = (1 << 15) // SUM_RANGE
_MEMBERS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.int32)
"""For each byte, the places of its ones, and then the others."""


def net_dtype(words: int, *extra: Any, packed: bool = False) -> np.dtype[np.void]:
    """A net is trained in float32, and *packed* to play. `words` is a multiple of BLOCK.

    A packed first layer is int16: half the memory to read, and running sums that never drift.
    """
    return np.dtype(
        [
            ("w1", np.int16 if packed else np.float32, (64 * words, FIRST)),
            ("b1", np.int16 if packed else np.float32, FIRST),
            ("curves", np.float32, FIRST),
            ("w2", np.float32, (FIRST, SECOND)),
            ("b2", np.float32, SECOND),
            ("w3", np.float32, (SECOND, THIRD)),
            ("b3", np.float32, THIRD),
            ("w4", np.float32, (THIRD, OUTPUTS)),
            ("b4", np.float32, OUTPUTS),
            *extra,
        ],
        align=True,
    )


def workspace_dtype(words: int, *extra: Any) -> np.dtype[np.void]:
    """The scratch space of one thread for one net. It starts as zeros."""
    return np.dtype(
        [
            ("sums", np.int16, (MAX_SEATS, FIRST)),  # by viewer, for the features in `summed`
            ("first", np.float32, FIRST),
            ("curved", np.float32, FIRST),
            ("second", np.float32, SECOND),
            ("third", np.float32, THIRD),
            ("outputs", np.float32, OUTPUTS),
            ("counts", np.int64, 4),  # of each layer's units above zero
            ("first_on", np.int32, FIRST),  # those units
            ("second_on", np.int32, SECOND),
            ("third_on", np.int32, THIRD),
            ("features", np.int64, words),
            ("summed", np.int64, (MAX_SEATS, words)),
            ("rows", np.int32, 64 * words),
            ("signs", np.float32, 64 * words),
            *extra,
        ],
        align=True,
    )


def allocate(dtype: np.dtype[np.void], count: int = 1) -> NDArray[np.void]:
    """Zeroed records that start on a cache line, so that no vector load straddles two."""
    raw = np.zeros(dtype.itemsize * count + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + dtype.itemsize * count].view(dtype)


def flat(nets: NDArray[np.void]) -> Floats:
    """All the weights, as one array that shares their memory."""
    return nets.view(np.float32)


def pack(net: Record, packed: Record) -> None:
    """The first layer wraps around, which is harmless as long as each whole sum is in range."""
    for name in ("w1", "b1"):
        packed[name] = np.rint(net[name] * _STEPS).astype(np.int32).astype(np.int16)
    for name in net.dtype.names[2:]:
        packed[name] = net[name]


def initialise(nets: NDArray[np.void], seed: int) -> None:
    """Random upper layers. The first starts at zero, so a feature never seen has no effect."""
    generator, net = np.random.default_rng(seed), nets[0]
    net["w1"] = 0
    net["b1"] = generator.normal(0.05, 0.1, FIRST)
    net["curves"] = 1
    net["w2"] = generator.normal(0, math.sqrt(2 / FIRST), (FIRST, SECOND))
    net["w3"] = generator.normal(0, math.sqrt(2 / SECOND), (SECOND, THIRD))
    net["b2"] = net["b3"] = 0.05
    net["w4"] = generator.normal(0, math.sqrt(1 / THIRD), (THIRD, OUTPUTS))


@inlined
def list_changes(
    workspace: Record, features: NDArray[np.int64], before: NDArray[np.int64], words: int
) -> int:
    """Bring `before` up to `features`. The rows that changed go in `rows`, with their `signs`."""
    count = 0
    for start in range(0, words, 64):
        unequal = 0
        for block in range(start // BLOCK, (min(words, start + 64) + BLOCK - 1) // BLOCK):
            unequal |= unequal_lanes(features, before, block) << BLOCK * block - start
        while unequal:
            word = start + lowest_bit(unequal)
            now = features[word]
            changed, before[word] = now ^ before[word], now
            unequal &= unequal - 1
            end = count + count_bits(changed)
            while count < end:  # four at a time, since a loop of varying length is slow to leave
                for _ in range(4):
                    bit = lowest_bit(changed | 1 << 62)
                    workspace["rows"][count] = 64 * word + bit
                    workspace["signs"][count] = 2 * (now >> bit & 1) - 1
                    changed &= changed - 1
                    count += 1
            count = end
    return count


@inlined
def _list_active(units: Floats, on: Rows) -> int:
    count = 0
    for block in range(len(units) // 32):
        lanes = positive_lanes(units, block)
        for byte in range(4):
            eight = lanes >> 8 * byte & 255
            for place in range(8):
                on[count + place] = np.int32(32 * block + 8 * byte) + _MEMBERS[eight, place]
            count += count_bits(eight)
    return count


@kernel
def run_upper_layers(net: Record, workspace: Record) -> None:
    """From `first` to `outputs`. Most units are below zero, and are skipped."""
    sums, units, counts = workspace["first"], workspace["curved"], workspace["counts"]
    for unit in range(FIRST):
        units[unit] = sums[unit] * (np.float32(1) + net["curves"][unit] * sums[unit])
    on = workspace["first_on"]
    counts[0] = _list_active(sums, on)
    gather_units(workspace["second"], net["b2"], net["w2"], on, units, counts[0])
    on, units = workspace["second_on"], workspace["second"]
    counts[1] = _list_active(units, on)
    gather_units(workspace["third"], net["b3"], net["w3"], on, units, counts[1])
    on, units = workspace["third_on"], workspace["third"]
    counts[2] = _list_active(units, on)
    gather_units(workspace["outputs"], net["b4"], net["w4"], on, units, counts[2])


@inlined
def read_outputs(workspace: Record, seats: int, viewer: int, result: NDArray[np.float64]) -> None:
    """Outputs count seats from the viewer on; a result counts them from the first."""
    outputs, total, seat = workspace["outputs"], 0.0, viewer
    for place in range(seats):
        odds = math.exp(min(30.0, outputs[place] - outputs[0])) if place else 1.0
        result[WIN, seat] = odds
        result[MARGIN, seat] = MARGIN_UNIT * outputs[MAX_SEATS + place]
        total += odds
        seat = seat + 1 if seat + 1 < seats else 0
    for seat in range(seats):
        result[WIN, seat] /= total


@kernel
def forward(net: Record, workspace: Record, words: int, viewer: int) -> None:
    """Fill `outputs`, by a packed net, from the first `words` of `features`."""
    sums = workspace["sums"][viewer]
    count = list_changes(workspace, workspace["features"], workspace["summed"][viewer], words)
    gather_rows(sums, sums, net["w1"], workspace["rows"], workspace["signs"], count)
    for unit in range(FIRST):
        total = np.int16(sums[unit] + net["b1"][unit])
        workspace["first"][unit] = np.float32(total) * np.float32(1 / _STEPS)
    run_upper_layers(net, workspace)
