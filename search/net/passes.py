"""What is done before and after a pass of `learn`, in plain NumPy."""

import numpy as np
from numpy.typing import NDArray

from search.net.learn import MOMENTUM, VARIANCE, WEIGHTS
from search.net.model import FIRST, SECOND, THIRD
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
    nets: NDArray[np.void], activations: NDArray[np.int32], samples: int, seed: int
) -> None:
    """Start afresh the units that next to none of the samples turned on.

    No gradient reaches such a unit, so nothing else would bring it back.
    """
    if samples < _SAMPLES_TO_TELL:
        return
    net, generator = nets[WEIGHTS], np.random.default_rng(seed)
    for layer, width in enumerate((FIRST, SECOND, THIRD), 1):
        units = np.flatnonzero(activations[layer - 1, :width] < _DEAD_SHARE * samples)
        if not len(units):
            continue
        into, out_of = f"w{layer}", f"w{layer + 1}"
        net[into][:, units], net[f"b{layer}"][units] = 0, 0.05
        net[out_of][units] = generator.normal(0, 0.05, net[out_of][units].shape)
        nets[MOMENTUM][into][:, units] = 0
        nets[VARIANCE][into][:, units] = nets[VARIANCE][out_of][units] = 1
