"""Hand the games of one or more matches to workers, in tasks of a good size."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from aquatica.arena.match.games import GameResult, Match, play_game
from aquatica.workers import MAX_JOBS, Workers, cores


class Task(NamedTuple):
    place: int
    """Which of the matches this is."""
    numbers: tuple[int, ...]


@dataclass
class _Queue:
    """The games of a match that no worker has yet, and the pace of those that are done."""

    numbers: deque[int]
    played: int = 0
    seconds: float = 0.0

    def take(self, workers: Workers) -> tuple[int, ...]:
        """Enough games to be worth sending, but fewer near the end, so that all end together."""
        size = int(workers.task_seconds * self.played / self.seconds) if self.seconds else 1
        size = min(size, len(self.numbers) // (3 * workers.slots))
        return tuple(self.numbers.popleft() for _ in range(max(1, size)))


def default_jobs(matches: Iterable[Match]) -> int:
    """As many games at once as leave a core for every search thread.

    This prepares the bots, so a bad spec is refused, and the engine compiled, only once.
    """
    threads = max(bot.threads for match in matches for bot in match.bots)
    return min(MAX_JOBS, max(1, cores() // threads))


def play_games(
    matches: Sequence[tuple[Match, Iterable[int]]], workers: Workers, keep_records: bool = False
) -> Iterator[tuple[int, GameResult]]:
    """Play the numbered games of each match. Yield a match's place and a result, as games end."""
    queues = [_Queue(deque(numbers)) for _, numbers in matches]

    def tasks() -> Iterator[Task]:
        while any(queue.numbers for queue in queues):
            for place, queue in enumerate(queues):
                if queue.numbers:
                    yield Task(place, queue.take(workers))

    for match, _ in matches:
        match.prepare()
    run = partial(run_task, [match for match, _ in matches], keep_records)
    for _, (place, results, seconds) in workers.completed(run, tasks()):
        queues[place].played += len(results)
        queues[place].seconds += seconds
        for result in results:
            yield place, result


def run_task(
    matches: Sequence[Match], keep_records: bool, task: Task
) -> tuple[int, list[GameResult], float]:
    match = matches[task.place]
    match.prepare()
    started = time.perf_counter()
    results = [play_game(match, number, keep_records) for number in task.numbers]
    return task.place, results, time.perf_counter() - started
