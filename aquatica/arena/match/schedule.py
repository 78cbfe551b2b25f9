"""Hand the games of one or more matches to workers, in tasks of a good size."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from aquatica.arena.match.games import GameResult, Match, MatchError
from aquatica.bots import Bot
from aquatica.bots.external.program import NO_ANSWER
from aquatica.workers import MAX_JOBS, Workers, cores

_STARTS_TRIED = 3
_LEAST_TASK_SECONDS = 0.05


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
        seconds = max(workers.task_seconds, _LEAST_TASK_SECONDS)
        size = int(seconds * self.played / self.seconds) if self.seconds else 1
        size = min(size, len(self.numbers) // (3 * workers.slots))
        return tuple(self.numbers.popleft() for _ in range(max(1, size)))


class _StartCheck:
    """Holds back the games that a bot forfeits with no answer, until it is seen to play at all."""

    def __init__(self, match: Match, games: int) -> None:
        self._specs, self._left = match.specs, games
        self._has_moved: set[int] = set()
        self._held: list[tuple[int, GameResult]] = []

    def admit(self, result: GameResult) -> list[GameResult]:
        """The results that now count. Raises a MatchError for a bot that never starts."""
        self._left -= 1
        self._has_moved.update(bot for bot, n in zip(result.bots, result.choices, strict=True) if n)
        is_silent = result.cause is not None and result.cause.startswith(NO_ANSWER)
        if is_silent:
            self._held.append((result.bots[result.wins.index(0)], result))
        ready = [game for bot, game in self._held if bot in self._has_moved]
        self._held = [(bot, game) for bot, game in self._held if bot not in self._has_moved]
        if self._held and (len(self._held) >= _STARTS_TRIED or not self._left):
            bot, game = self._held[-1]
            raise MatchError(f"{self._specs[bot]} never made a move: it {game.cause}")
        return ready if is_silent else [*ready, result]


def default_jobs(bots: Iterable[Bot]) -> int:
    """As many games at once as leave a core for every search thread."""
    return min(MAX_JOBS, max(1, cores() // max(bot.threads for bot in bots)))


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
    starts = [
        _StartCheck(match, len(queue.numbers))
        for (match, _), queue in zip(matches, queues, strict=True)
    ]
    for _, (place, results, seconds) in workers.completed(run, tasks()):
        queues[place].played += len(results)
        queues[place].seconds += seconds
        for result in results:
            yield from ((place, counted) for counted in starts[place].admit(result))


def run_task(
    matches: Sequence[Match], keep_records: bool, task: Task
) -> tuple[int, list[GameResult], float]:
    match = matches[task.place]
    match.prepare()
    started = time.perf_counter()
    results = match.play(task.numbers, keep_records)
    return task.place, results, time.perf_counter() - started
