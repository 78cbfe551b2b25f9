"""How the work done grows with threads, processes and iterations."""

from collections.abc import Iterator
from functools import partial

from aquatica.bots import Bot, Budget
from aquatica.game import View
from benchmarks.speed.commands import AQUATICA, seconds_to_run
from benchmarks.speed.measure import (
    RANDOM_PLAYOUTS,
    Options,
    Pairs,
    Row,
    positions,
    timed,
    warm_bot,
)

_SEARCHES = (RANDOM_PLAYOUTS, "guided")


def threads(options: Options) -> Iterator[Row]:
    view, budget = positions()[1].view(), Budget(ms=options.scaled(250))

    def rate(bot: Bot, seed: int) -> float:
        analysis = bot.analyse(view, seed, budget)
        return analysis.iterations / analysis.seconds

    for spec in _SEARCHES:
        two, one = (partial(rate, warm_bot(spec, view, count)) for count in (2, 1))
        pairs = Pairs.of(two, one, options.repeats)
        yield pairs.row(f"`{spec}`: 2 threads, and 1", "{:,.0f} and {:,.0f} iterations/s", 1.8)


def jobs(options: Options) -> Iterator[Row]:
    """The whole command is timed, with the start of its workers, so this needs a long match."""
    spec, games = f"{RANDOM_PLAYOUTS},iterations=1000", 2 * options.scaled(32)
    warm_bot(spec, positions()[0].view())

    def rate(count: int, seed: int) -> float:
        settings = f"--games {games} --jobs {count} --seed {seed} --json"
        return games / seconds_to_run(*AQUATICA, "match", spec, spec, *settings.split())

    pairs = Pairs.of(partial(rate, 2), partial(rate, 1), max(1, options.repeats // 5))
    what = f"`match` of {games} games: `--jobs 2`, and `--jobs 1`"
    yield pairs.row(what, "{:.2f} and {:.2f} games/s", least=1.8)


def iterations(options: Options) -> Iterator[Row]:
    view = positions()[1].view()
    for spec in _SEARCHES:
        bot = warm_bot(spec, view)
        for few in (options.scaled(1_000), options.scaled(10_000)):
            more, fewer = (partial(_milliseconds, bot, view, n) for n in (10 * few, few))
            pairs = Pairs.of(more, fewer, options.repeats)
            what = f"`{spec}`: {10 * few:,} iterations, and {few:,}"
            yield pairs.row(what, "{:,.1f} and {:,.1f} ms", most=12)


def _milliseconds(bot: Bot, view: View, count: int, seed: int) -> float:
    return 1000 * timed(lambda: bot.choose(view, seed, Budget(iterations=count)))
