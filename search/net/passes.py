"""What is done before and after a pass of `learn`, in plain NumPy."""

import numpy as np
from numpy.typing import NDArray

from search.net.learn import MOMENTUM, VARIANCE, WEIGHTS
from search.net.model import SECOND
from search.net.vectors import Floats

RUN = 8
"""Runs of this many samples make a pass three times as fast, and cost a little for each sample."""

_SAMPLES_FOR_MEANS = 400
_DEAD_SHARE = 0.001
"""A unit that is on for fewer of a round's samples is dead."""
_SAMPLES_TO_TELL = 4000
"""A smaller round could take a rare unit for a dead one."""


def shuffled(samples: NDArray[np.void], seed: int) -> NDArray[np.int64]:
    """An order for `learn`: each viewer's samples in short runs, and the runs at random."""
    by_viewer = np.argsort(samples["viewer"], kind="stable")
    runs = np.random.default_rng(seed).permutation(-(-len(samples) // RUN))
    places = (RUN * runs[:, None] + np.arange(RUN)).ravel()
    order: NDArray[np.int64] = by_viewer[places[places < len(samples)]]
    return order


def feature_means(samples: NDArray[np.void]) -> Floats:
    """About how often each feature is on."""
    some = samples["features"][:: 1 + len(samples) // _SAMPLES_FOR_MEANS].astype("<i8")
    bits = np.unpackbits(some.view(np.uint8), axis=1, bitorder="little")
    means: Floats = bits.sum(axis=0, dtype=np.int16) / np.float32(max(1, len(some)))
    return means


def reset_dead_units(
    nets: NDArray[np.void], activations: NDArray[np.int64], samples: int, seed: int
) -> None:
    """Start afresh the first-layer units that next to none of the samples turned on.

    No gradient reaches such a unit, so nothing else would bring it back.
    """
    units = np.flatnonzero(activations < _DEAD_SHARE * samples)
    if samples < _SAMPLES_TO_TELL or not len(units):
        return
    net = nets[WEIGHTS]
    net["w1"][:, units], net["b1"][units] = 0, 0.05
    net["w2"][units] = np.random.default_rng(seed).normal(0, 0.05, (len(units), SECOND))
    nets[MOMENTUM]["w1"][:, units] = 0
    nets[VARIANCE]["w1"][:, units] = nets[VARIANCE]["w2"][units] = 1
