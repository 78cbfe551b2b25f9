"""A compiled game that is only a table, so that each test can write a small solved game of its own.

A game is a tree of `turn(seat, {move: subtree})`, `chance(subtrees)` and `end(wins)`. A `chance` at
the root is a deal that nobody sees: the search's tree holds moves, never the places they lead to.
"""

import numpy as np

from search.ismcts import Game, make_ismcts
from search.jit import below, entry, inlined, kernel
from search.run import Budget, make_trees, root_estimates, run_search
from search.tree import MARGIN, MAX_SEATS, WIN, control_dtype

MOVES = 8
CHANCE = -1
_PLACES = 512

PLACE = np.dtype(
    [
        ("seat", np.int64),
        ("count", np.int64),
        ("moves", np.int64, MOVES),
        ("leads_to", np.int64, MOVES),  # by move; 0 for one that is illegal
        ("result", np.float64, (2, MAX_SEATS)),
    ],
    align=True,
)
RULES = np.dtype([("illegal", np.int64), ("places", PLACE, _PLACES)], align=True)
STATE = np.dtype([("place", np.int64), ("seat", np.int64), ("rng", np.int64)], align=True)
CONTROL = control_dtype(MOVES, MOVES)


def turn(seat, choices):
    return seat, choices


def chance(*subtrees):
    return CHANCE, dict(enumerate(subtrees))


def end(*wins, margins=()):
    return 0, {}, wins, margins


def _lay_out(tree):
    rules, waiting = np.zeros(1, RULES), [tree]
    for place, (seat, choices, *result) in zip(rules[0]["places"], waiting, strict=False):
        place["seat"], place["count"] = seat, len(choices)
        for index, (move, subtree) in enumerate(choices.items()):
            place["moves"][index], place["leads_to"][move] = move, len(waiting)
            waiting.append(subtree)
        for row, values in zip((WIN, MARGIN), result, strict=False):
            place["result"][row, : len(values)] = values
    assert len(waiting) <= _PLACES
    return rules


@inlined
def _random_move(state, place):
    return place["moves"][below(state, place["count"])]


@kernel
def _settle(state, rules):
    place = rules["places"][state["place"]]
    while place["seat"] == CHANCE:
        state["place"] = place["leads_to"][_random_move(state, place)]
        place = rules["places"][state["place"]]
    state["seat"] = place["seat"]


@kernel
def deal(state, rules, seed):
    state["rng"] = seed
    _settle(state, rules)


@kernel
def mover(state):
    return state["seat"]


@kernel
def list_moves(state, rules, moves):
    place = rules["places"][state["place"]]
    for index in range(place["count"]):
        moves[index] = place["moves"][index]
    return place["count"]


@kernel
def step(state, rules, move):
    following = rules["places"][state["place"]]["leads_to"][move]
    if following == 0:
        rules["illegal"] += 1
    else:
        state["place"] = following
        _settle(state, rules)


@kernel
def finish(state, rules, result):
    while rules["places"][state["place"]]["count"]:
        step(state, rules, _random_move(state, rules["places"][state["place"]]))
    for row in range(2):
        for seat in range(MAX_SEATS):
            result[row, seat] = rules["places"][state["place"]]["result"][row, seat]


@kernel
def finish_for_the_loser(state, rules, result):
    finish(state, rules, result)
    for seat in range(MAX_SEATS):
        result[WIN, seat] = 1 - result[WIN, seat]


_iterate = make_ismcts(Game("table", deal, mover, list_moves, step, finish))
_iterate_misere = make_ismcts(Game("misere", deal, mover, list_moves, step, finish_for_the_loser))


@entry
def _search_tables(states, rules, nodes, controls, times, misere):
    if misere:
        _iterate_misere(states, rules[0], nodes, controls[0], times)
    else:
        _iterate(states, rules[0], nodes, controls[0], times)


class Search:
    """A finished search of `tree`. In `misere`, a second game, each seat plays to lose."""

    def __init__(self, tree, iterations, seed=0, *, nodes=None, misere=False, **settings):
        rules, first = _lay_out(tree), tree
        while first[0] == CHANCE:
            first = first[1][0]
        moves, settings = list(first[1]), {"exploration": 0.7, "memory": 1 << 20, **settings}
        self.trees = make_trees(np.zeros(1, STATE), moves, CONTROL, seed, **settings)
        for one in self.trees:
            one.nodes = one.nodes[:nodes]

        def iterate(one, times):
            _search_tables(one.states, rules, one.nodes, one.controls, times, misere)

        self.iterations = run_search(self.trees, iterate, Budget(iterations))
        self.estimates = root_estimates(self.trees, moves)
        self.best, self.illegal_moves = self.estimates[0], rules[0]["illegal"]
