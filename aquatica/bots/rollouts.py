"""Aquatica as `search.ismcts` sees it, and the random playout."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.cardflow import pile_of
from aquatica.engine.layout import (
    AT_RANDOM,
    OVER,
    Rules,
    State,
)
from aquatica.engine.moves import random_move
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_in_line, apply_move
from search.jit import inlined, kernel


@inlined
def seat_to_move(state: State) -> int:
    return int(state["seat"])


@inlined
def step(state: State, rules: Rules, move: int) -> None:
    apply_move(state, rules, move, AT_RANDOM)


@inlined
def draws(state: State, rules: Rules, move: int) -> bool:
    return pile_of(state, rules, move) != 0


@kernel
def play_out_at_random(state: State, rules: Rules) -> int:
    """Play uniformly random moves to the end, and return how many."""
    count = 0
    while state["phase"] != OVER:
        apply_in_line(state, rules, random_move(state, rules), AT_RANDOM)
        count += 1
    return count


@kernel
def finish_at_random(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    play_out_at_random(state, rules)
    outcome(state, rules, result)
