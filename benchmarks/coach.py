"""Measure the coach: are its reasons true, are there enough of them, and is it quick?

    python -m benchmarks.coach [reasons] [facts] [levels] [luck] [speed]

With no part named, all are run. The exit status is 1 if one misses its target.
"""

import itertools
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

import click
from msgspec.structs import replace

from aquatica.arena.context import machine_line
from aquatica.bots import Bot, analyst, decide, make_bot
from aquatica.bots.luck import chance_events, evaluate_as_seen, total_luck
from aquatica.cli.options import progress_bar
from aquatica.coach.advice import COACH_BOT, advise
from aquatica.coach.review import Review, review
from aquatica.coach.verdicts import Advice
from aquatica.game import Game, View
from aquatica.stats import mean
from search.jit import seed_from
from tests.coach.confirming import false_facts

LEVELS = ("beginner", "casual", "strong")
OPEN = (0.1, 0.9)
"""A position is open if the mover's chance lies between these."""
MAYBE_OPEN = (0.05, 0.95)
CLEAR_GAP = 0.02
MOST_UNEXPLAINED = 0.05
HINT_SECONDS = 1.5
GRAPH_SECONDS = 2.0


def play(seed: int, *specs: str) -> Game:
    game, bots = Game(len(specs), seed=seed), [make_bot(spec) for spec in specs]
    while not game.over:
        game.push(decide(bots[game.mover - 1], game, seed))
    return game


def decisions(seed: int, seats: tuple[int, ...] = (2,)) -> Iterator[Game]:
    """Positions with a choice, five from each of endless games of `casual`."""
    for number, players in enumerate(itertools.cycle(seats)):
        game = play(seed_from(seed, number), *["casual"] * players)
        choices = [before for before, _step in game.replay() if before.legal_moves[1:]]
        yield from random.Random(number).sample(choices, min(5, len(choices)))


def check_reasons(size: int, seed: int) -> bool:
    """Count the best hints with no reason, and check the odds of the others in fresh futures."""
    bot, counts = make_bot(COACH_BOT), Counter[str]()
    views = (game.view() for game in decisions(seed + 1))
    hints = (advise(view, bot, seed) for view in views if _may_be_open(bot, view))
    with progress_bar(size, "reasons", "hint") as bar:
        is_open = (one for one in hints if OPEN[0] < one.best.value.win < OPEN[1])
        for hint in itertools.islice(is_open, size):
            if hint.alternatives and hint.alternatives[0].value.loss >= CLEAR_GAP:
                best = hint.best
                counts["futures" if best.insights else "facts" if best.grounds else "none"] += 1
            counts.update(_checked_again(hint, bot, seed + 1))
            bar.update()
    clear = counts["futures"] + counts["facts"] + counts["none"]
    click.echo(
        f"reasons: of {size} hints in open positions, {clear} have a gap of {CLEAR_GAP:.0%} or "
        f"more. Of those, {counts['none']} have no reason, and {counts['facts']} only a fact of "
        f"the turn itself.\nodds: in fresh futures, {counts['holds']} of "
        f"{counts['holds'] + counts['fails']} events are again likelier than after the rival"
    )
    return counts["none"] <= MOST_UNEXPLAINED * size and 19 * counts["fails"] <= counts["holds"]


def _may_be_open(bot: Bot, view: View) -> bool:
    """By the net alone, which saves searching the many positions that are long decided."""
    chance = evaluate_as_seen(bot.weights(view.setup), view)[0][view.seat - 1]
    return MAYBE_OPEN[0] < chance < MAYBE_OPEN[1]


def _checked_again(hint: Advice, bot: Bot, seed: int) -> Iterator[str]:
    best, iterations = hint.best, hint.analysis.iterations
    for event in (one.event for one in best.insights if one.event):
        here, there = (
            analyst.with_futures(bot, hint.view, seed, replace(value, futures=None), iterations)
            for value in (best.value, best.rival)
            if value
        )
        assert here.futures and there.futures
        yield "holds" if event(here.futures) > event(there.futures) else "fails"


def check_facts(size: int, seed: int) -> bool:
    """Each fact of each move is checked by separate code, in the true game."""
    bot, claims, wrong = make_bot("guided:iterations=200"), Counter[str](), 0
    for game in itertools.islice(decisions(seed, seats=(2, 3, 4)), 10 * size):
        view = game.view()
        for option in Advice(view, analyst.analyse_turns(bot, view, seed)).options:
            claims.update(fact.claim for fact in option.facts)
            for fact in false_facts(game, option.line, option.facts):
                wrong += 1
                click.echo(f"FALSE: {fact} of {option.line} in\n{game.record()}")
    click.echo(
        f"facts: {wrong} false of {claims.total():,} of {len(claims)} kinds, "
        f"for every legal move of {10 * size:,} positions"
    )
    return wrong == 0


def check_levels(size: int, seed: int) -> bool:
    """Each level meets both others, from both seats. Does a review tell which it was?"""
    reviewer, pairs = make_bot("guided:iterations=2000"), list(itertools.permutations(LEVELS, 2))
    points, named = defaultdict(list), defaultdict[str, Counter[str | None]](Counter)
    with progress_bar(size // 2, "reviews", "game") as bar:
        for number, specs in zip(range(size // 2), itertools.cycle(pairs)):
            game = play(seed_from(seed, "levels", number), *specs)
            for spec, seat in zip(specs, review(game, reviewer, seed).seats, strict=True):
                points[spec].append(seat.points_lost or 0.0)
                named[spec][seat.level] += 1
            bar.update()
    for level in LEVELS:
        lost = mean(points[level])
        click.echo(
            f"{level} loses {lost.value:.2f} ({lost.low:.2f} to {lost.high:.2f}) points a turn "
            f"over {len(points[level])} games, and is said to play like {dict(named[level])}"
        )
    means = [statistics.mean(points[level]) for level in LEVELS]
    return means == sorted(means, reverse=True)


def check_luck(size: int, seed: int) -> bool:
    """Between unequal players, so that skill which leaked into luck would show."""
    lucks = []
    for number in range(size):
        specs = ("strong", "beginner")[:: -1 if number % 2 else 1]
        game = play(seed_from(seed, "luck", number), *specs)
        lucks.append(total_luck(list(chance_events(game)), specs.index("strong") + 1)[0])
    luck = mean(lucks)
    click.echo(
        f"luck of strong against beginner: {luck.value:+.1%} ({luck.low:+.1%} to {luck.high:+.1%}) "
        f"over {size} games"
    )
    return luck.low <= 0 <= luck.high


def check_speed(size: int, seed: int) -> bool:
    """Once compiled: a hint in all its words, and a review of one seat."""
    bot, hints = make_bot(COACH_BOT), []
    for game in itertools.islice(decisions(seed + 2), max(1, size // 5)):
        bot.prepare(game.setup)
        started = time.perf_counter()
        advise(game.view(), bot, seed).to_json()
        hints.append(time.perf_counter() - started)
    games = (play(seed_from(seed, "reviews", n), "casual", "casual") for n in range(size // 40 + 1))
    graphs, reviews = zip(*(_time_review(game, bot, seed) for game in games), strict=True)
    for name, seconds in (("a hint", hints), ("a review's graph", graphs), ("all of it", reviews)):
        click.echo(
            f"{name}: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f}, "
            f"of {len(seconds)}"
        )
    return max(hints) <= HINT_SECONDS and max(graphs) <= GRAPH_SECONDS


def _time_review(game: Game, bot: Bot, seed: int) -> tuple[float, float]:
    started, updates = time.perf_counter(), list[float]()

    def note(_so_far: Review) -> None:
        updates.append(time.perf_counter() - started)

    review(game, bot, seed, seats=[1], on_update=note)
    return updates[0], updates[-1]


PARTS = {
    "reasons": check_reasons,
    "facts": check_facts,
    "levels": check_levels,
    "luck": check_luck,
    "speed": check_speed,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--size",
    default=100,
    show_default=True,
    type=click.IntRange(12),
    help="Hints; the other parts scale with it.",
)
@click.option("--seed", default=0, show_default=True)
def main(parts: tuple[str, ...], size: int, seed: int) -> None:
    click.echo(machine_line())
    passed = [PARTS[part](size, seed) for part in parts or PARTS]
    raise SystemExit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
