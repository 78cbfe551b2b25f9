"""What a net learns from a game: its positions in each seat's view, with TD(lambda) targets."""

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import MAX_STEPS
from aquatica.engine.layout import MAX_SEATS, NO_CARD, OVER, STATE, Rules, State
from aquatica.engine.turn import apply_move
from aquatica.net.evaluation import advance, evaluate, must_end, preview
from aquatica.net.features import WORDS
from search.jit import Array, Record, inlined, kernel, uniform
from search.net.learn import sample_dtype
from search.tree import WIN

SAMPLE = sample_dtype(WORDS)

_RESULT = (np.float64, (2, MAX_SEATS))
_OBSERVATION = np.dtype(
    [
        ("value", *_RESULT),  # of the position reached, for the viewer
        ("best", *_RESULT),  # the same, had the mover not blundered
        ("sample", np.int64),  # where its features are kept, or -1
    ],
    align=True,
)

SAMPLER = np.dtype(
    [
        ("rng", np.int64),
        ("keep", np.float64),  # the share of positions that become samples
        ("trace", np.float64),  # the lambda of TD(lambda)
        ("samples", np.int64),
        ("returns", *_RESULT),
        ("states", STATE, 2),
        ("observations", _OBSERVATION, 2 * MAX_STEPS),
    ],
    align=True,
)


@inlined
def _copy(target: NDArray[np.float64], source: NDArray[np.float64]) -> None:
    for row in range(2):
        for seat in range(MAX_SEATS):
            target[row, seat] = source[row, seat]


@kernel
def _observe(
    state: State,
    rules: Rules,
    net: Record,
    workspace: Record,
    sampler: Record,
    viewer: int,
    observation: Record,
    samples: Array,
) -> None:
    """Note the viewer's value of a position, and now and then keep it as a sample."""
    evaluate(state, rules, net, workspace, viewer, observation["value"])
    _copy(observation["best"], observation["value"])
    observation["sample"] = -1
    has_room = sampler["samples"] < len(samples)
    if state["phase"] != OVER and has_room and uniform(sampler) < sampler["keep"]:
        observation["sample"] = sampler["samples"]
        sampler["samples"] += 1
        sample = samples[observation["sample"]]
        sample["viewer"] = viewer
        for word in range(WORDS):
            sample["features"][word] = workspace["features"][word]


@inlined
def _make_shares(wins: NDArray[np.float64], seats: int) -> None:
    """Giving back a move's cost can take a chance below 0, which no logit is low enough for.

    The net would chase such a target without end, until its sums overflowed.
    """
    total = 0.0
    for seat in range(seats):
        wins[seat] = max(0.0, wins[seat])
        total += wins[seat]
    for seat in range(seats):
        wins[seat] /= total


@kernel
def _write_targets(sampler: Record, viewer: int, seats: int, length: int, samples: Array) -> None:
    """TD(lambda) returns, from the end back, with the cost of each blunder taken out.

    The cost of noise stays in. Taking it out leans on the net's opinion of moves that were not
    made, which nothing corrects: where that is every other move, the margins grow without end.
    """
    observations, returns = sampler["observations"], sampler["returns"]
    _copy(returns, observations[length - 1]["value"])
    for index in range(length - 1, -1, -1):
        seen = observations[index]
        for row in range(2):
            for seat in range(seats):
                if seen["sample"] >= 0:
                    place = seat - viewer + (seats if seat < viewer else 0)
                    samples[seen["sample"]]["target"][row, place] = returns[row, seat]
                surprise = returns[row, seat] - seen["value"][row, seat]
                returns[row, seat] = seen["best"][row, seat] + sampler["trace"] * surprise
        _make_shares(returns[WIN], seats)


_AFTER_CHANCE = 0.3
"""How often the position after a card turns up is learnt too. Only the coach asks about those."""


@kernel
def add_samples(
    game: Record,
    rules: Rules,
    net: Record,
    workspace: Record,
    sampler: Record,
    viewer: int,
    samples: Array,
) -> None:
    """Go through a PLAYOUT as `viewer` saw it."""
    states, observations, length = sampler["states"], sampler["observations"], 0
    states[0] = game["start"]
    state, other = states[0], states[1]
    for index in range(game["length"]):
        step, seen = game["steps"][index], observations[length]
        if not must_end(state, rules):
            states[1] = state
            preview(other, rules, step["move"])
            _observe(other, rules, net, workspace, sampler, viewer, seen, samples)
            length += 1
        if step["move"] != step["best"]:
            states[1] = state
            preview(other, rules, step["best"])
            evaluate(other, rules, net, workspace, viewer, seen["best"])
        if step["revealed"] != NO_CARD and uniform(sampler) < _AFTER_CHANCE:
            states[1], seen = state, observations[length]
            advance(other, rules, step["move"], step["revealed"])
            _observe(other, rules, net, workspace, sampler, viewer, seen, samples)
            length += 1
        apply_move(state, rules, step["move"], step["revealed"])
    _write_targets(sampler, viewer, rules["seats"], length, samples)
