"""Train the net on samples: cross-entropy for who wins, and squared error for the margins."""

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
    list_changes,
    read_outputs,
    run_upper_layers,
)
from search.net.vectors import Floats, dot_row, gather_rows, scatter_rows
from search.tree import MARGIN, MAX_SEATS, WIN

BATCH = 256
WEIGHTS, GRADIENT, MOMENTUM, VARIANCE = range(4)
"""The places in an array of four nets that training works on."""

_MARGIN_LOSS = 0.25
_SAFE_SUM, _PULL = np.float32(SUM_RANGE / 2), np.float32(0.01)
"""First-layer sums drift outwards in a long run. Past SUM_RANGE a packed net wraps around, and
self-play then teaches nonsense, so the loss pulls back any sum that is past half of it."""
_MOMENTUM_DECAY, _VARIANCE_DECAY = 0.9, 0.999
_EPSILON = 1e-3


def sample_dtype(words: int) -> np.dtype[np.void]:
    """`target` is a result whose seats count from the viewer on."""
    return np.dtype(
        [("features", np.int64, words), ("target", np.float64, (2, MAX_SEATS))], align=True
    )


def learner_dtype(words: int) -> np.dtype[np.void]:
    return np.dtype(
        [
            ("first_error", np.float32, FIRST),
            ("second_error", np.float32, SECOND),
            ("output_error", np.float32, OUTPUTS),
            ("guess", np.float64, (2, MAX_SEATS)),
            ("nothing", np.int64, words),
            ("touched", np.int64, words),  # the features of this batch
            ("rate", np.float64),
        ],
        align=True,
    )


@kernel
def _add_gradient(
    nets: NDArray[np.void], mind: Record, learner: Record, sample: Record, seats: int
) -> None:
    net, gradient = nets[WEIGHTS], nets[GRADIENT]
    words = len(learner["touched"])
    for word in range(words):
        learner["touched"][word] |= sample["features"][word]
        learner["nothing"][word] = 0
    count = list_changes(mind, sample["features"], learner["nothing"], words)
    gather_rows(mind["first"], net["b1"], net["w1"], mind["rows"], mind["signs"], count)
    run_upper_layers(net, mind)
    read_outputs(mind, seats, 0, learner["guess"])

    guess, target, error = learner["guess"], sample["target"], learner["output_error"]
    for seat in range(seats):
        error[seat] = guess[WIN, seat] - target[WIN, seat]
        off = (guess[MARGIN, seat] - target[MARGIN, seat]) / MARGIN_UNIT
        error[MAX_SEATS + seat] = _MARGIN_LOSS * max(-2.0, min(2.0, off))

    on, active = mind["second_on"], mind["counts"][1]
    scatter_rows(error, gradient["w3"], on, mind["second_values"], active)
    _pass_back(error, gradient["b3"], net["w3"], on, active, learner["second_error"])
    error, on, active = learner["second_error"], mind["first_on"], mind["counts"][0]
    scatter_rows(error, gradient["w2"], on, mind["first_values"], active)
    _pass_back(error, gradient["b2"], net["w2"], on, active, learner["first_error"])
    for unit in range(FIRST):
        total = mind["first"][unit]
        learner["first_error"][unit] += _PULL * (total - max(-_SAFE_SUM, min(_SAFE_SUM, total)))
    scatter_rows(learner["first_error"], gradient["w1"], mind["rows"], mind["signs"], count)
    for unit in range(FIRST):
        gradient["b1"][unit] += learner["first_error"][unit]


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
def _apply_gradient(table: Floats, learner: Record) -> None:
    """Step the rows of the first layer that this batch used, and all the rest of the net."""
    touched = learner["touched"]
    for word in range(len(touched)):
        while touched[word]:
            start = FIRST * (64 * word + lowest_bit(touched[word]))
            _adam_over(table, start, start + FIRST, learner["rate"])
            touched[word] &= touched[word] - 1
    _adam_over(table, FIRST * 64 * len(touched), table.shape[1], learner["rate"])


@kernel
def learn(
    nets: NDArray[np.void],
    table: Floats,
    mind: Record,
    learner: Record,
    samples: NDArray[np.void],
    order: NDArray[np.int64],
    seats: int,
) -> None:
    """One pass over `samples[order]`. `table` is the four `nets` again, as rows of floats."""
    for index in range(len(order)):
        _add_gradient(nets, mind, learner, samples[order[index]], seats)
        if index % BATCH == BATCH - 1 or index == len(order) - 1:
            _apply_gradient(table, learner)
