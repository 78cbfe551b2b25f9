"""Time is a counter here, which the search itself advances."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from search import run
from search.run import SLICE_SECONDS, Budget, make_trees, root_estimates, run_search
from search.tree import add_to_tally
from tests.search.games import CONTROL, STATE


def trees(threads=1):
    return make_trees(np.zeros(1, STATE), [3, 5], CONTROL, 0, threads=threads, memory=0)


@pytest.fixture
def slices(monkeypatch):
    """The length of each slice, in seconds."""
    lengths = []
    monkeypatch.setattr(run, "time", SimpleNamespace(perf_counter=lambda: sum(lengths)))
    return lengths


@pytest.mark.parametrize("cost", [1e-7, 1e-5, 1e-4])
def test_a_time_limit_is_kept_in_slices_short_enough_for_ctrl_c(slices, cost):
    run_search(trees(), lambda tree, times: slices.append(cost * times), Budget(ms=50))
    assert sum(slices) == pytest.approx(0.050, abs=0.001)
    assert max(slices) <= 1.01 * SLICE_SECONDS


@pytest.mark.parametrize(("budget", "done"), [(Budget(100, 50), 100), (Budget(10**6, 50), 5000)])
def test_with_both_limits_the_first_stops_the_search(slices, budget, done):
    found = run_search(trees(), lambda tree, times: slices.append(1e-5 * times), budget)
    assert found == pytest.approx(done, abs=5)


@pytest.mark.parametrize(("moves", "seconds"), [([3], 0.027), ([3, 5], 0.050)])
def test_a_timed_search_stops_once_no_other_move_could_catch_up(slices, moves, seconds):
    def iterate(tree, times):
        slices.append(1e-4 * times)
        for number in range(times):
            add_to_tally(tree.control, moves[number % len(moves)], 1, 0)

    run_search(trees(), iterate, Budget(ms=50), until_lead=1)
    assert sum(slices) == pytest.approx(seconds, abs=SLICE_SECONDS)


def test_a_limit_that_has_passed_still_gives_an_answer(slices):
    assert run_search(trees(), lambda tree, times: None, Budget(ms=1), started=-5) > 0


def test_ctrl_c_stops_every_thread():
    before = set(threading.enumerate())

    def iterate(tree, times):
        if threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt
        threading.Event().wait(0.001)

    with pytest.raises(KeyboardInterrupt):
        run_search(trees(3), iterate, Budget(ms=600_000))
    for helper in set(threading.enumerate()) - before:
        helper.join(30)
        assert not helper.is_alive()


def test_each_thread_has_chance_of_its_own():
    assert len({int(tree.control["rng"]) for tree in trees(4)}) == 4


def test_the_threads_results_are_pooled():
    one, other = trees(2)
    for tree, move, win in [(one, 3, 1), (one, 5, 1), (other, 5, 0), (other, 5, 0.5)]:
        add_to_tally(tree.control, move, win, 4 * win)
    best, second = root_estimates([one, other], [3, 5], lines=False)
    assert (best.move, best.visits, best.win, best.margin) == (5, 3, 0.5, 2)
    assert best.error == pytest.approx(0.5 / 3**0.5)
    assert (second.move, second.visits) == (3, 1)


def test_moves_that_meet_the_same_luck_have_errors_that_go_together():
    luck = np.random.default_rng(0).uniform(0, 0.5, (2, 3200))

    def correlation(wins):
        (tree,) = trees(1)
        for move, results in ((3, luck[0]), (5, wins)):
            for win in results:
                add_to_tally(tree.control, move, win, 0)
        one, other = root_estimates([tree], [3, 5], lines=False)
        assert np.linalg.norm(one.deviations) == pytest.approx(one.error, rel=0.3)
        return one.correlation(other)

    assert correlation(luck[0] + 0.3) == pytest.approx(1)
    assert 0.1 < correlation(luck[0, :800]) < 0.8
    assert correlation(luck[1]) == pytest.approx(0, abs=0.5)


def test_a_monitor_hears_the_answer_so_far_and_can_stop_the_search(slices):
    reports = []

    def report(estimates):
        reports.append(estimates[0].move)
        if len(reports) == 3:
            monitor.stop.set()

    def iterate(tree, times):
        slices.append(1e-4 * times)
        add_to_tally(tree.control, 5, 1.0, 0.0)

    monitor = run.Monitor(report=report)
    run_search(trees(), iterate, Budget(), monitor=monitor)
    assert reports == [5, 5, 5]
    assert sum(slices) == pytest.approx(3 * run.REPORT_SECONDS, abs=0.02)
