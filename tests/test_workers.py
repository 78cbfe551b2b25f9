import atexit
import functools
import itertools
import multiprocessing
import operator
import os
import signal
import subprocess
import sys
import time

import pytest

from aquatica.extras import MissingExtraError, require
from aquatica.workers import WorkerError, cores, open_workers


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_the_order_of_their_tasks(jobs):
    tasks = [range(size) for size in (3_000_000, 3, 4, 5, 6, 7, 8)]
    with open_workers(jobs) as workers:
        assert workers.slots == jobs
        assert list(workers.map(sum, tasks)) == [sum(task) for task in tasks]


@pytest.mark.parametrize("jobs", [1, 2])
def test_tasks_are_drawn_only_as_needed(jobs):
    with open_workers(jobs) as workers:
        assert list(itertools.islice(workers.map(abs, itertools.count()), 3)) == [0, 1, 2]


def test_leaving_stops_workers_in_the_middle_of_a_task():
    before = set(multiprocessing.active_children())
    with open_workers(2) as workers:
        assert next(workers.completed(time.sleep, [3600, 0])) == (1, None)
    assert set(multiprocessing.active_children()) <= before


def test_a_bulky_function_reaches_every_worker():
    squares = functools.partial(operator.getitem, [n * n for n in range(5000)])
    with open_workers(2) as workers:
        assert list(workers.map(squares, range(50))) == [n * n for n in range(50)]


def test_a_task_s_error_reaches_the_caller():
    with open_workers(2) as workers, pytest.raises(ValueError, match="seven"):
        list(workers.map(int, ["7", "seven"]))


def test_a_worker_that_dies_is_reported():
    with open_workers(2) as workers, pytest.raises(WorkerError, match="a worker was lost"):
        list(workers.map(os._exit, [1]))


@pytest.mark.parametrize("jobs", [0, -1, 100_000])
def test_an_absurd_number_of_jobs_is_refused(jobs):
    with pytest.raises(WorkerError, match="from 1 to"):
        open_workers(jobs)


def test_a_missing_extra_names_the_install_command():
    with pytest.raises(MissingExtraError, match=r'pip install absent-lib .*"\.\[plots\]"'):
        require("absent_lib.part", extra="plots", purpose="--plot", package="absent-lib")


def test_a_worker_starts_afresh_and_is_not_forked():
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(54_321)  # a forked child would inherit this, as it would a held lock
    try:
        with open_workers(2) as workers:
            assert 54_321 not in list(workers.map(operator.call, [sys.getrecursionlimit] * 4))
    finally:
        sys.setrecursionlimit(usual)


def test_leaving_does_not_wait_to_send_a_bulky_task():
    with open_workers(2) as workers:
        tasks = [functools.partial(time.sleep, seconds) for seconds in (3600, 0, 3600)]
        tasks += [functools.partial(len, bytes(2_000_000))] * 3
        assert next(workers.completed(operator.call, tasks)) == (1, None)


def test_the_cores_follow_a_container_s_quota(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    assert cores() == 1


BUSY_CALLER = """
import contextlib, time
from aquatica.workers import open_workers
with contextlib.suppress(KeyboardInterrupt), open_workers(2) as workers:
    for _ in workers.completed(time.sleep, [0, 3600, 3600, 3600]):
        print(flush=True)
"""


def busy_caller():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    caller = subprocess.Popen([sys.executable, "-c", BUSY_CALLER], start_new_session=True, **pipes)
    assert caller.stdout.readline()
    return caller


def test_workers_end_when_their_caller_is_killed():
    with busy_caller() as caller:
        caller.kill()
        caller.communicate(timeout=60)  # The pipe stays open while any worker holds it.


@pytest.mark.skipif(os.name == "nt", reason="needs a process group to send Ctrl-C to")
def test_ctrl_c_ends_the_caller_and_its_busy_workers_without_a_word():
    with busy_caller() as caller:
        os.killpg(caller.pid, signal.SIGINT)
        assert (caller.communicate(timeout=60)[1], caller.returncode) == (b"", 0)


def test_idle_workers_end_in_good_order(tmp_path):
    with open_workers(2) as workers:
        list(workers.map(atexit.register, [(tmp_path / "ended").touch]))
    assert (tmp_path / "ended").exists()
