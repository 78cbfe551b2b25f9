"""The guided search, run as plain Python on games small enough to know the answer."""

import numpy as np
import pytest

from search.guided import EvaluatedGame, guided_control, make_guided
from search.jit import mix
from search.run import make_trees, root_estimates
from search.tree import WIN

STATE = np.dtype([("path", np.int64), ("coin", np.int64), ("seed", np.int64)])
TUNING = {
    "exploration": 0.1,
    "temperature": 0.02,
    "own_weight": 4.0,
    "deep_weight": 48.0,
    "window": 0.03,
}


def search(values, iterations, draws=(), replies=(), **settings):
    """A path is its moves as digits, and `values` rates each path for seat 0.

    A value may be a pair, of which a coin picks one. The moves in `draws` toss that coin.
    Seat 1 moves after the paths in `replies`, and the deal makes one of two replies look likely.
    """

    def list_moves(state, rules, moves):
        legal = [path % 10 for path in values if path // 10 == state["path"]]
        moves[: len(legal)] = legal
        return len(legal)

    def deal(state, rules, seed):
        state["seed"] = seed

    def preview(state, rules, move):
        state["path"] = 10 * state["path"] + move

    def step(state, rules, move):
        preview(state, rules, move)
        if move in draws:
            state["coin"] = mix(int(state["seed"])) & 1

    def evaluate(state, rules, net, workspace, viewer, result):
        result[WIN, 0] = np.broadcast_to(values[state["path"]], 2)[state["coin"]]
        result[WIN, 1] = 1 - result[WIN, 0]

    def tosses(state, rules, move):
        return move in draws

    def mover(state):
        return int(state["path"] in replies)

    def shortlist(state, rules, net, workspace, moves, count):
        likely = state["seed"] & 1
        moves[0], moves[likely] = moves[likely], moves[0]
        return 1

    game = EvaluatedGame("toy", deal, mover, list_moves, step, preview, evaluate, tosses, shortlist)
    roots = [path for path in values if path < 10]
    (tree,) = make_trees(
        np.zeros(1, STATE), roots, guided_control(10, 10), 1, memory=0, **TUNING, **settings
    )
    make_guided(game)(tree.states, None, None, None, tree.nodes, tree.control, iterations)
    return root_estimates([tree], roots)


def test_the_first_iteration_already_plays_the_whole_turn():
    values = {1: 0.5, 2: 0.4, 11: 0.5, 12: 0.4, 111: 0.4, 112: 0.9}
    best, _ = search(values, 1)
    assert best.move == 1
    assert best.win == pytest.approx(0.9)


def test_a_choice_after_a_draw_follows_what_was_drawn():
    """Either call alone is worth 0.705, which is less than move 1; calling the coin is more."""
    values = {1: 0.707, 2: 0.707, 23: (0.71, 0.70), 24: (0.70, 0.71)}
    best, _ = search(values, 400, draws=(2,))
    assert best.move == 2
    assert best.win == pytest.approx(0.71)


def test_a_rival_tries_only_the_replies_that_look_likely_in_each_deal():
    values = {1: 0.5, 2: 0.5, 11: 0.2, 12: 0.9, 21: 0.5, 22: 0.5}
    best, _ = search(values, 400, replies=(1, 2))
    assert best.move == 1
    assert best.win == pytest.approx(0.55, abs=0.05)


def test_probes_find_a_reply_that_looks_bad_and_is_never_on_the_shortlist():
    values = {1: 0.8, 2: 0.5, 11: 0.8, 12: 0.8, 13: 0.95, 131: 0.0, 21: 0.5, 22: 0.5}
    assert search(values, 3000, replies=(1, 2))[0].move == 1
    best, refuted = search(values, 3000, replies=(1, 2), probes=0.06)
    assert (best.move, best.visits + refuted.visits) == (2, 3000)
    assert refuted.win < 0.5


def test_a_probe_of_a_bad_reply_does_not_flatter_the_move_before_it():
    values = {1: 0.5, 2: 0.52, 11: 0.5, 12: 0.5, 13: 1.0, 21: 0.52, 22: 0.52}
    found = search(values, 1000, replies=(1, 2), probes=0.5)
    assert {one.move: one.win for one in found} == pytest.approx({1: 0.5, 2: 0.52})
