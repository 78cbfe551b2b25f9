"""Train a net by self-play, on threads or on a cluster.

In each round every worker plays and learns on its own copy of the net, and the copies are averaged.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from aquatica.engine import Setup
from aquatica.net.weights import Weights
from aquatica.training.learner import GAMES_A_ROUND, Learner, SelfPlaySettings
from aquatica.workers import Workers, cores
from search.jit import is_interpreted, seed_from
from search.net.learn import VARIANCE, WEIGHTS
from search.net.vectors import Floats

CHECKPOINT_SECONDS = 10.0
FRESH_RATE = 0.001
"""Adam's first step size, for a new game."""
FURTHER_RATE = 0.0003
"""The same, for a net that already plays this game."""

_FINAL_RATE = 0.02
_ROUNDS_A_TASK = 8


@dataclass(frozen=True)
class TrainingJob:
    """What to train. It ends after `seconds`, or after `games`, which is reproducible."""

    setup: Setup
    start: Weights
    seconds: float | None = None
    games: int | None = None
    seed: int = 0
    rate: float = FRESH_RATE
    rival: Weights | None = None
    """A fixed net in the other seats. Without one, the net plays itself."""
    settings: SelfPlaySettings = field(default_factory=SelfPlaySettings)

    def learner(self) -> Learner:
        rival = None if self.rival is None else self.rival.floats()
        return Learner(self.setup, self.start.floats(), self.settings, rival)


Round = Callable[[int, float], tuple[Floats, int]]
"""(round number, step size) -> the new weights, and the games that were played."""


@contextmanager
def _on_threads(job: TrainingJob, count: int) -> Iterator[Round]:
    learners = [job.learner() for _ in range(count)]
    games = 1 if is_interpreted() else min(GAMES_A_ROUND, -(-(job.games or 1 << 30) // count))
    learners[0].run_round(0, 0.0, 0)  # compiles here, where Ctrl-C is heard

    def run(number: int, rate: float) -> tuple[Floats, int]:
        def work(index: int) -> None:
            learners[index].run_round(seed_from(job.seed, number, index), rate, games)

        list(pool.map(work, range(count)))
        mean = learners[0].weights
        for learner in learners[1:]:
            mean += learner.weights
        mean /= count
        for learner in learners[1:]:
            learner.weights[:] = mean
        return mean, games * count

    with ThreadPoolExecutor(count) as pool:
        yield run


def _task(task: tuple[TrainingJob, Floats, int, float]) -> Floats:
    job, state, seed, rate = task
    learner = job.learner()
    learner.table[[WEIGHTS, VARIANCE]] = state
    for number in range(_ROUNDS_A_TASK):
        learner.run_round(seed_from(seed, number), rate)
    return learner.table[[WEIGHTS, VARIANCE]]


@contextmanager
def _on_cluster(job: TrainingJob, workers: Workers) -> Iterator[Round]:
    state = job.learner().table[[WEIGHTS, VARIANCE]]

    def run(number: int, rate: float) -> tuple[Floats, int]:
        seeds = [seed_from(job.seed, number, index) for index in range(workers.slots)]
        tasks = [(job, state, seed, rate) for seed in seeds]
        state[:] = sum(workers.map(_task, tasks)) / np.float32(len(tasks))
        return state[0], GAMES_A_ROUND * _ROUNDS_A_TASK * len(tasks)

    yield run


def train(
    job: TrainingJob,
    checkpoint: Path | None = None,
    *,
    threads: int | None = None,
    cluster: Workers | None = None,
    progress: Callable[[float, int], None] = lambda done, games: None,
) -> Weights:
    """Run the job. `progress` hears the share that is done, and the games so far.

    The checkpoint is written at the start, every few seconds, at the end, and on Ctrl-C.
    """
    values, games, done, number = job.start.floats(), 0, 0.0, 0

    def keep() -> Weights:
        weights = Weights.of(job.setup, job.start.games + games, values)
        if checkpoint is not None:
            weights.save(checkpoint)
        return weights

    keep()
    place = _on_cluster(job, cluster) if cluster else _on_threads(job, threads or cores())
    with place as run:
        started = saved = time.monotonic()
        try:
            while done < 1:
                fresh, played = run(number, job.rate * max(_FINAL_RATE, 1 - done))
                values, games, number = fresh.copy(), games + played, number + 1
                now = time.monotonic()
                done = max(
                    (now - started) / job.seconds if job.seconds else 0.0,
                    games / job.games if job.games else 0.0,
                )
                progress(min(done, 1.0), games)
                if now - saved >= CHECKPOINT_SECONDS:
                    keep()
                    saved = now
        except KeyboardInterrupt:
            keep()
            raise
    return keep()
