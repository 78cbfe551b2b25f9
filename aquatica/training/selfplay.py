"""Whole games between nets, in compiled code: to learn from, and to gather statistics.

A *side* is a net with a bias for each move. Training and balance reports use one side for every
seat. With two, the second takes one seat, which moves on with each game.
"""

import math

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import deal_at_random
from aquatica.engine.layout import AT_RANDOM, MAX_MOVES, MAX_SEATS, MOVE_CODES, OVER, Rules
from aquatica.engine.moves import list_moves
from aquatica.net.evaluation import MARGIN_WEIGHT, SURE_WIN, advance, evaluate, preview
from aquatica.net.features import WORDS
from search.jit import Record, below, draw_bits, inlined, kernel, uniform
from search.net.learn import sample_dtype
from search.tree import MARGIN, WIN

Array = NDArray[np.void]

MAX_STEPS = 1024
_AFTER_CHANCE = 0.3
"""How often the position after a card turns up is learnt too. Only the coach asks about those."""
_PLAYED_OUT = 0.2
"""The share of games that go on however decided they look, to correct false certainty."""
_SURE_STEPS = 3

SAMPLE = sample_dtype(WORDS)
RESULT = (np.float64, (2, MAX_SEATS))

STEP = np.dtype(
    [
        ("value", *RESULT),  # of the position reached, for the viewer
        ("best", *RESULT),  # the same, had the mover chosen the move that it thought best
        ("sample", np.int64),  # where its features are kept, or -1
    ],
    align=True,
)

SELF_PLAY = np.dtype(
    [
        ("rng", np.int64),
        ("noise", np.float64),  # Gumbel noise on each move's value, in shares of a win
        ("blunders", np.float64),  # the share of moves that are uniformly random
        ("keep", np.float64),  # the share of positions that become samples
        ("trace", np.float64),  # the lambda of TD(lambda)
        ("decided", np.float64),  # a game may stop once every seat gives one of them this chance
        ("sides", np.int64),
        ("samples", np.int64),
        ("best", np.int64),
        ("result", *RESULT),
        ("bias", np.float32, (2, MOVE_CODES)),
        ("moves", np.int16, MAX_MOVES),
        ("steps", STEP, (MAX_SEATS, MAX_STEPS)),
    ],
    align=True,
)


@inlined
def worth(result: NDArray[np.float64], seat: int) -> float:
    win = float(result[WIN, seat])
    return win + MARGIN_WEIGHT * float(result[MARGIN, seat]) + SURE_WIN * (win == 1)


@kernel
def choose(
    states: Array, rules: Rules, net: Record, workspace: Record, table: Record, side: int
) -> int:
    """The move for `states[0]`, with noise. `table["best"]` is the move without it."""
    moves, seat = table["moves"], states[0]["seat"]
    count = list_moves(states[0], rules, moves)
    chosen = table["best"] = moves[0]
    best_value = chosen_value = -math.inf
    for index in range(count if count > 1 else 0):
        states[1] = states[0]
        preview(states[1], rules, moves[index])
        evaluate(states[1], rules, net, workspace, seat, table["result"])
        value = worth(table["result"], seat) + table["bias"][side, moves[index]]
        if value > best_value:
            table["best"], best_value = moves[index], value
        if table["noise"] and value + 8 * table["noise"] > chosen_value:
            value -= table["noise"] * math.log(-math.log(uniform(table)))
        if value > chosen_value:
            chosen, chosen_value = moves[index], value
    if uniform(table) < table["blunders"]:
        chosen = moves[below(table, count)]
    return int(chosen)


@kernel
def start_game(states: Array, rules: Rules, seed: int) -> None:
    """`states[2]` is all zeros."""
    states[0] = states[2]
    states[0]["rng"] = seed
    deal_at_random(states[0], rules)


@inlined
def _copy(target: NDArray[np.float64], source: NDArray[np.float64]) -> None:
    for row in range(2):
        for seat in range(MAX_SEATS):
            target[row, seat] = source[row, seat]


@kernel
def _observe(
    state: Record,
    rules: Rules,
    net: Record,
    workspace: Record,
    table: Record,
    viewer: int,
    step: Record,
    samples: Array,
) -> None:
    """Note the viewer's value of a position, and now and then keep it as a sample."""
    evaluate(state, rules, net, workspace, viewer, step["value"])
    _copy(step["best"], step["value"])
    step["sample"] = -1
    if (
        state["phase"] != OVER
        and table["samples"] < len(samples)
        and uniform(table) < table["keep"]
    ):
        step["sample"] = table["samples"]
        table["samples"] += 1
        samples[step["sample"]]["viewer"] = viewer
        features = samples[step["sample"]]["features"]
        for word in range(WORDS):
            features[word] = workspace["features"][word]


@kernel
def _write_targets(table: Record, viewer: int, seats: int, length: int, samples: Array) -> None:
    """TD(lambda) returns, from the end back, with the cost of each exploring move taken out."""
    steps, returns = table["steps"][viewer], table["result"]
    _copy(returns, steps[length - 1]["value"])
    for index in range(length - 1, -1, -1):
        step = steps[index]
        for row in range(2):
            for seat in range(seats):
                if step["sample"] >= 0:
                    place = seat - viewer + (seats if seat < viewer else 0)
                    samples[step["sample"]]["target"][row, place] = returns[row, seat]
                surprise = returns[row, seat] - step["value"][row, seat]
                returns[row, seat] = step["best"][row, seat] + table["trace"] * surprise


@kernel
def _least_doubt(table: Record, seats: int, first: int, last: int, length: int) -> float:
    """The best chance that all these viewers gave one seat in each of the last few steps."""
    best = 0.0
    for seat in range(seats if length >= _SURE_STEPS else 0):
        least = 1.0
        for viewer in range(first, last):
            for index in range(length - _SURE_STEPS, length):
                least = min(least, table["steps"][viewer, index]["value"][WIN, seat])
        best = max(best, least)
    return best


@kernel
def play_training_game(
    states: Array, rules: Rules, nets: Array, workspaces: Array, table: Record, samples: Array
) -> None:
    """Play one game, and add samples for the last side's net."""
    seats, learner = int(rules["seats"]), int(table["sides"]) - 1
    net, workspace, state, length = nets[learner], workspaces[learner], states[0], 0
    first = below(table, seats) if learner else 0
    last = first + 1 if learner else seats
    start_game(states, rules, draw_bits(table))
    decided = table["decided"] if uniform(table) > _PLAYED_OUT else 2.0
    while state["phase"] != OVER and length + 2 <= MAX_STEPS:
        side = learner if state["seat"] == first else 0
        move = choose(states, rules, nets[side], workspaces[side], table, side)
        states[1] = states[0]
        preview(states[1], rules, move)
        for viewer in range(first, last):
            step = table["steps"][viewer, length]
            _observe(states[1], rules, net, workspace, table, viewer, step, samples)
        if move != table["best"]:
            states[1] = states[0]
            preview(states[1], rules, table["best"])
            for viewer in range(first, last):
                evaluate(
                    states[1], rules, net, workspace, viewer, table["steps"][viewer, length]["best"]
                )
        length += 1
        chance = pile_of(state, rules, move)
        advance(state, rules, move, AT_RANDOM)
        if chance and uniform(table) < _AFTER_CHANCE:
            for viewer in range(first, last):
                step = table["steps"][viewer, length]
                _observe(state, rules, net, workspace, table, viewer, step, samples)
            length += 1
        if _least_doubt(table, seats, first, last, length) > decided:
            break
    for viewer in range(first, last):
        _write_targets(table, viewer, seats, length, samples)
