"""Train the net on samples: cross-entropy for who wins, and squared error for the margins.

The first layer is most of the work, and only its rows that differ from the last sample's are used.
Its gradient telescopes: a row gets the running total of the errors when its feature goes off, less
that total when it came on. So samples are cheapest in short runs from one game.
"""

import math

import numpy as np
from numpy.typing import NDArray

from search.jit import Record, inlined, kernel, lowest_bit
from search.net.model import (
    FIRST,
    MARGIN_UNIT,
    OUTPUTS,
    SECOND,
    SUM_RANGE,
    THIRD,
    UPPER_WEIGHTS,
    list_changes,
    read_outputs,
    run_upper_layers,
)
from search.net.vectors import Floats, dot_row, gather_rows, scatter_rows, scatter_units
from search.tree import MARGIN, MAX_SEATS, WIN

BATCH = 256
WEIGHTS, GRADIENT, MOMENTUM, VARIANCE = range(4)
"""The places in an array of four nets that training works on."""

_MARGIN_LOSS = 0.25
_PULL = np.float32(0.01)
_SAFE_SUM = np.float32(SUM_RANGE / 2)
"""First-layer sums drift outwards in a long run. Past SUM_RANGE a packed net wraps around, and
self-play then teaches nonsense, so the loss pulls back any sum that is past half of it."""
_MOMENTUM_DECAY = 0.9
_VARIANCE_DECAY = 0.999
_EPSILON = 1e-3
_COMMON = 0.1
"""Features that are on more often than this are centred. Otherwise their rows all step the same
way at once, which swings every sum, and leaves a third of the units off for good."""


def sample_dtype(words: int) -> np.dtype[np.void]:
    """`target` is a result whose seats count from `viewer` on."""
    return np.dtype(
        [
            ("features", np.int64, words),
            ("target", np.float64, (2, MAX_SEATS)),
            ("viewer", np.int64),
        ],
        align=True,
    )


def learner_dtype(words: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("first_error", np.float32, FIRST),
            ("first_total", np.float32, FIRST),  # minus the sum of this batch's `first_error`s
            ("second_error", np.float32, SECOND),
            ("third_error", np.float32, THIRD),
            ("output_error", np.float32, OUTPUTS),
            ("guess", np.float64, (2, MAX_SEATS)),
            ("means", np.float32, 64 * words),  # how often each feature is on
            ("before", np.float32, FIRST),  # a row, before its step
            ("activations", np.int32, (3, FIRST)),  # by layer: the samples that turned a unit on
            ("nothing", np.int64, words),  # all zeros
            ("last", np.int64, words),  # the features that the workspace's `first` is the sum for
            ("touched", np.int64, words),  # the features of this batch
            ("rate", np.float64),
        ],
        align=True,
    )


@kernel
def _turn_to(
    gradient: Record, workspace: Record, learner: Record, features: NDArray[np.int64]
) -> int:
    """List the rows that change from the last sample, and settle their gradients."""
    count = list_changes(workspace, features, learner["last"], len(features))
    scatter_rows(
        learner["first_total"], gradient["w1"], workspace["rows"], workspace["signs"], count
    )
    return count


@kernel
def _add_gradient(
    nets: NDArray[np.void], workspace: Record, learner: Record, sample: Record, seats: int
) -> None:
    net, gradient = nets[WEIGHTS], nets[GRADIENT]
    words = len(learner["touched"])
    for word in range(words):
        learner["touched"][word] |= sample["features"][word]
    count = _turn_to(gradient, workspace, learner, sample["features"])
    gather_rows(
        workspace["first"],
        workspace["first"],
        net["w1"],
        workspace["rows"],
        workspace["signs"],
        count,
    )
    run_upper_layers(net, workspace)
    read_outputs(workspace, seats, 0, learner["guess"])

    guess, target, error = learner["guess"], sample["target"], learner["output_error"]
    for seat in range(seats):
        error[seat] = guess[WIN, seat] - target[WIN, seat]
        off = (guess[MARGIN, seat] - target[MARGIN, seat]) / MARGIN_UNIT
        error[MAX_SEATS + seat] = _MARGIN_LOSS * max(-2.0, min(2.0, off))

    on, active = workspace["third_on"], workspace["counts"][2]
    scatter_units(error, gradient["w4"], on, workspace["third"], active)
    _pass_back(error, gradient["b4"], net["w4"], on, active, learner["third_error"])
    error, on, active = learner["third_error"], workspace["second_on"], workspace["counts"][1]
    scatter_units(error, gradient["w3"], on, workspace["second"], active)
    _pass_back(error, gradient["b3"], net["w3"], on, active, learner["second_error"])
    error, on, active = learner["second_error"], workspace["first_on"], workspace["counts"][0]
    scatter_units(error, gradient["w2"], on, workspace["curved"], active)
    _pass_back(error, gradient["b2"], net["w2"], on, active, learner["first_error"])
    _note_active(learner["activations"][0], workspace["first"])
    _note_active(learner["activations"][1], workspace["second"])
    _note_active(learner["activations"][2], workspace["third"])
    for unit in range(FIRST):
        total, own = workspace["first"][unit], learner["first_error"][unit]
        gradient["curves"][unit] += own * total * total
        slope = np.float32(1) + np.float32(2) * net["curves"][unit] * total
        pull = _PULL * (total - max(-_SAFE_SUM, min(_SAFE_SUM, total)))
        learner["first_total"][unit] -= own * slope + pull


@inlined
def _note_active(activations: NDArray[np.int32], sums: Floats) -> None:
    for unit in range(len(sums)):
        activations[unit] += np.int32(sums[unit] > 0)


@inlined
def _pass_back(
    error: Floats, bias: Floats, matrix: Floats, on: NDArray[np.int32], active: int, below: Floats
) -> None:
    """Add a layer's error to its bias's gradient, and work out the error of the layer below."""
    for unit in range(len(error)):
        bias[unit] += error[unit]
    for unit in range(len(below)):
        below[unit] = 0
    for index in range(active):
        below[on[index]] = dot_row(error, matrix, on[index])


@kernel
def _adam(
    weights: Floats, gradient: Floats, momentum: Floats, variance: Floats, rate: float
) -> None:
    """`variance` starts at 1 rather than 0, which warms the steps up and needs no correction."""
    step, epsilon = np.float32(rate), np.float32(_EPSILON)
    fresh, fresh_variance = np.float32(1 - _MOMENTUM_DECAY), np.float32(1 - _VARIANCE_DECAY)
    tiny = np.float32(1e-12)  # keeps idle units out of the slow denormal range
    for index in range(len(weights)):
        slope = gradient[index] + tiny
        momentum[index] += fresh * (slope - momentum[index])
        variance[index] += fresh_variance * (slope * slope + tiny - variance[index])
        weights[index] -= step * momentum[index] / (math.sqrt(variance[index]) + epsilon)
        gradient[index] = 0


@inlined
def _adam_over(table: Floats, start: int, stop: int, rate: float) -> None:
    _adam(
        table[WEIGHTS][start:stop],
        table[GRADIENT][start:stop],
        table[MOMENTUM][start:stop],
        table[VARIANCE][start:stop],
        rate,
    )


@kernel
def _step_row(nets: NDArray[np.void], table: Floats, learner: Record, row: int) -> None:
    """Step one row of the first layer as if its feature had a mean of zero."""
    net, gradient, mean = nets[WEIGHTS], nets[GRADIENT], learner["means"][row]
    if mean > _COMMON:
        for unit in range(FIRST):
            gradient["w1"][row, unit] += mean * learner["first_total"][unit]
            learner["before"][unit] = net["w1"][row, unit]
    _adam_over(table, FIRST * row, FIRST * (row + 1), learner["rate"])
    if mean > _COMMON:
        for unit in range(FIRST):
            net["b1"][unit] -= mean * (net["w1"][row, unit] - learner["before"][unit])


@kernel
def _apply_gradient(nets: NDArray[np.void], table: Floats, learner: Record) -> None:
    """Step the rows of the first layer that this batch used, and all the rest of the net."""
    touched = learner["touched"]
    for word in range(len(touched)):
        while touched[word]:
            _step_row(nets, table, learner, 64 * word + lowest_bit(touched[word]))
            touched[word] &= touched[word] - 1
    upper = FIRST * 64 * len(touched)
    _adam_over(table, upper, upper + UPPER_WEIGHTS, learner["rate"])


@kernel
def learn(
    nets: NDArray[np.void],
    table: Floats,
    workspace: Record,
    learner: Record,
    samples: NDArray[np.void],
    order: NDArray[np.int64],
    seats: int,
) -> None:
    """One pass over `samples[order]`. `table` is the four `nets` again, as rows of floats."""
    for start in range(0, len(order), BATCH):
        for unit in range(FIRST):
            workspace["first"][unit], learner["first_total"][unit] = nets[WEIGHTS]["b1"][unit], 0
        for index in range(start, min(start + BATCH, len(order))):
            _add_gradient(nets, workspace, learner, samples[order[index]], seats)
        _turn_to(nets[GRADIENT], workspace, learner, learner["nothing"])
        for unit in range(FIRST):
            nets[GRADIENT]["b1"][unit] = -learner["first_total"][unit]
        _apply_gradient(nets, table, learner)
