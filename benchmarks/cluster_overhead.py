"""What a Dask cluster costs: one match on local processes, then on as many Dask workers.

    python -m benchmarks.cluster_overhead [--seconds 60] [--jobs 2]

Both runs are the whole `aquatica-ai match` command, timed from outside. The script starts its own
scheduler and workers on loopback. It also prints the sizes that docs/cluster.md reasons from.
"""

import json
import pickle
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import click

from aquatica.arena.context import machine_line
from aquatica.arena.match.games import Match
from aquatica.arena.match.results_file import ResultsFile
from aquatica.arena.match.schedule import Task, run_task
from aquatica.cards import HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.workers import cores, open_workers
from tests.local_cluster import local_cluster

SPECS = ("guided:iterations=400", "net")
EMPTY_TASKS = 1000


def timed_match(games: int, *where: str) -> tuple[float, list[Any]]:
    """The seconds that the command took, and the parts of its report that the games decide."""
    words = ["match", *SPECS, "--games", str(games), "--seed", "1", "--json", *where]
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-m", "aquatica", *words])
    seconds = time.perf_counter() - started
    return seconds, [(bot["win_share"], bot["margin"]) for bot in json.loads(output)["bots"]]


def measure_tasks() -> float:
    """Print what travels, and return the seconds that a game takes."""
    match = Match(SPECS, Setup(standard_cards(), HouseRules(), 2), seed=1)
    match.prepare()
    function, task = partial(run_task, [match], False), Task(0, tuple(range(6)))
    with_records, started = run_task([match], True, task), time.process_time()
    result = function(task)
    games, seconds = len(task.numbers), time.process_time() - started
    print(f"a game of {' against '.join(SPECS)}: {1000 * seconds / games:.0f} ms")
    print(f"sent once to each worker: {len(pickle.dumps(function)):,} bytes")
    print(f"a task of {games} games: {len(pickle.dumps(task)):,} bytes")
    print(f"a game's result: {len(pickle.dumps(result)) // games:,} bytes")
    print(f"with its record: {len(pickle.dumps(with_records)) // games:,} bytes")
    with tempfile.TemporaryDirectory() as folder:
        journal, started = ResultsFile(Path(folder, "results"), match), time.process_time()
        for game in result[1] * 100:
            journal.append(pickle.loads(pickle.dumps(game)))
        storing = (time.process_time() - started) / (100 * games)
    print(f"CPU to receive and store a result: {1000 * storing:.2f} ms")
    return seconds / games


def measure_dispatch(address: str) -> None:
    """The CPU time that an empty task costs the two processes that every task passes through."""
    import distributed

    with (
        distributed.Client(address, set_as_default=False) as probe,
        open_workers(cluster=address) as workers,
    ):
        before = time.process_time(), probe.run_on_scheduler(_cpu_seconds)
        list(workers.map(abs, range(EMPTY_TASKS)))
        after = time.process_time(), probe.run_on_scheduler(_cpu_seconds)
    for name, start, end in zip(("command", "scheduler"), before, after, strict=True):
        print(f"CPU a task, in the {name}: {1000 * (end - start) / EMPTY_TASKS:.2f} ms")


def _cpu_seconds() -> float:
    return time.process_time()


@click.command(help=__doc__)
@click.option("--seconds", default=60.0, show_default=True, help="About how long each run lasts.")
@click.option("--jobs", default=cores(), help="Processes, and Dask workers.  [default: one a core]")
def main(seconds: float, jobs: int) -> None:
    print(machine_line())
    games = 2 * max(1, round(seconds * jobs / measure_tasks() / 2))
    local, local_report = timed_match(games, "--jobs", str(jobs))
    with local_cluster(jobs) as cluster:
        remote, remote_report = timed_match(games, "--cluster", cluster.address)
        measure_dispatch(cluster.address)
    print(f"{games} games, {jobs} workers: {local:.1f} s local, {remote:.1f} s on the cluster")
    print(f"overhead: {remote / local - 1:+.1%}")
    if local_report != remote_report:
        sys.exit("the two runs played different games")


if __name__ == "__main__":
    main()
