"""A cheap guess at the moves that the net would like, so that few have to be evaluated.

A move is described by a few rows of a table. Their sum, with the position's first layer, makes one
small hidden layer, and that makes a logit. A head of zeros rates all moves alike.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.jit import Record, inlined, kernel
from search.net.vectors import dot_row, gather_rows, gather_units, scatter_rows, scatter_units

HIDDEN = 32


def head_fields(first: int, rows: int) -> tuple[Any, ...]:
    return (
        ("head_context", np.float32, (first, HIDDEN)),
        ("head_rows", np.float32, (rows, HIDDEN)),
        ("head_bias", np.float32, HIDDEN),
    )


def head_workspace_fields(max_moves: int, rows_a_move: int) -> tuple[Any, ...]:
    return (
        ("move_rows", np.int32, (max_moves, rows_a_move)),
        ("move_units", np.float32, (max_moves, HIDDEN)),
        ("logits", np.float64, max_moves),
        ("context", np.float32, HIDDEN),
        ("unit_errors", np.float32, HIDDEN),
        ("context_errors", np.float32, HIDDEN),
    )


_ONES = np.ones(HIDDEN, np.float32)
_SIGNS = np.where(np.arange(HIDDEN) % 2, -0.25, 0.25).astype(np.float32)
"""The last layer is fixed: half of the hidden units speak for a move, and half against it."""


@kernel
def rate_moves(net: Record, workspace: Record, count: int) -> None:
    """Fill `logits` from `move_rows`, just after the position itself was evaluated."""
    context, on, active = workspace["context"], workspace["first_on"], workspace["counts"][0]
    gather_units(context, net["head_bias"], net["head_context"], on, workspace["first"], active)
    for index in range(count):
        units, rows = workspace["move_units"][index], workspace["move_rows"][index]
        gather_rows(units, context, net["head_rows"], rows, _ONES, len(rows))
        for unit in range(HIDDEN):
            units[unit] = max(units[unit], np.float32(0))
        workspace["logits"][index] = dot_row(_SIGNS, workspace["move_units"], index)


@inlined
def _softmax(values: NDArray[np.float64], count: int) -> None:
    top, total = -math.inf, 0.0
    for index in range(count):
        top = max(top, values[index])
    for index in range(count):
        values[index] = math.exp(values[index] - top)
        total += values[index]
    for index in range(count):
        values[index] /= total


_CONTEXT_RATE = 0.01
"""Of the rows' rate: the first layer's units are many and large."""


@kernel
def teach(
    net: Record, workspace: Record, targets: NDArray[np.float64], count: int, rate: float
) -> None:
    """One step of cross-entropy towards the logits `targets`, just after `rate_moves`."""
    guesses, errors, total = (
        workspace["logits"],
        workspace["unit_errors"],
        workspace["context_errors"],
    )
    _softmax(guesses, count)
    _softmax(targets, count)
    for unit in range(HIDDEN):
        total[unit] = 0
    for index in range(count):
        step, units = rate * (targets[index] - guesses[index]), workspace["move_units"][index]
        for unit in range(HIDDEN):
            errors[unit] = np.float32(step) * _SIGNS[unit] if units[unit] > 0 else np.float32(0)
            total[unit] += np.float32(_CONTEXT_RATE) * errors[unit]
        rows = workspace["move_rows"][index]
        scatter_rows(errors, net["head_rows"], rows, _ONES, len(rows))
    on, active = workspace["first_on"], workspace["counts"][0]
    scatter_units(total, net["head_context"], on, workspace["first"], active)


def initialise_head(net: Record, seed: int) -> None:
    """Make a head of zeros fit to learn. It still rates all moves alike."""
    generator = np.random.default_rng(seed)
    net["head_context"] = generator.normal(0, 0.02, net["head_context"].shape)
    net["head_rows"], net["head_bias"] = 0, 0.2
