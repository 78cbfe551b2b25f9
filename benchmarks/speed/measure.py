"""What the speed measurements share: taking turns, test positions, and the rows of the report."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from aquatica.bots import Bot, Budget, make_bot
from aquatica.game import Game, View

RANDOM_PLAYOUTS = "ismcts:rollout=random"


class Options(NamedTuple):
    repeats: int
    scale: float
    memory_seconds: float
    memory_cap: int
    """In MiB."""

    def scaled(self, work: int) -> int:
        return max(2, round(self.scale * work))


@dataclass(frozen=True)
class Row:
    what: str
    figures: str
    result: str
    target: str = ""
    met: bool = True


@dataclass(frozen=True)
class Pairs:
    """Two measurements, made in turn, so that a change in the machine's load falls on both."""

    firsts: Sequence[float]
    seconds: Sequence[float]

    @classmethod
    def of(
        cls, first: Callable[[int], float], second: Callable[[int], float], repeats: int
    ) -> "Pairs":
        """Each function gets the number of the repeat, and they take turns to go first."""
        firsts: list[float] = []
        seconds: list[float] = []
        turns = [(first, firsts), (second, seconds)]
        for repeat in range(repeats):
            for measure, values in turns:
                values.append(measure(repeat))
            turns.reverse()
        return cls(firsts, seconds)

    def row(self, what: str, form: str, least: float = 0, most: float = 0) -> Row:
        """The median ratio of first to second, with its range. `form` shows the two medians."""
        ratios = [one / other for one, other in zip(self.firsts, self.seconds, strict=True)]
        ratio = median(ratios)
        digits = 0 if ratio >= 100 else 1 if ratio >= 10 else 2
        result = f"{ratio:.{digits}f}× ({min(ratios):.{digits}f}-{max(ratios):.{digits}f})"
        target = f"≥ {least:g}×" if least else f"≤ {most:g}×" if most else ""
        figures = form.format(median(self.firsts), median(self.seconds))
        return Row(what, figures, result, target, least <= ratio <= (most or ratio))


def timed(work: Callable[[], object], clock: Callable[[], float] = time.thread_time) -> float:
    """By default in CPU-seconds of this thread, which other programs disturb least."""
    started = clock()
    work()
    return clock() - started


def positions() -> list[Game]:
    """The start of a turn, 0 to 35 turns into random two-player games."""
    games = []
    for turns in range(0, 40, 5):
        game, rng = Game(seed=turns), random.Random(turns)
        for _ in range(turns):
            seat = game.mover
            while game.mover == seat:
                moves = game.legal_moves
                game.push(moves[int(rng.random() * len(moves))])
        games.append(game)
    return [game for game in games if len(game.legal_moves) > 1]


def warm_bot(spec: str, view: View, threads: int | None = 1) -> Bot:
    bot = make_bot(spec, threads=threads)
    bot.saves_time = False
    bot.choose(view, 0, Budget(iterations=2))
    return bot
