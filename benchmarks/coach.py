"""Measure the coach: are its reasons true, do its plans come true, and its reviews sound?

    python -m benchmarks.coach

The exit status is 1 if a reason is false, the levels are out of order, or luck is biased.
"""

import itertools
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

import click

from aquatica.arena.context import machine_line
from aquatica.bots import make_bot
from aquatica.cli.options import progress_bar
from aquatica.coach.advice import COACH_BOT, advise
from aquatica.coach.insights import ABOUT_THE_RIVAL, Point, futures_of, happens
from aquatica.coach.luck import chance_events, total_luck
from aquatica.coach.review import review
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.stats import mean
from search.jit import seed_from
from tests.coach.confirming import false_facts

LEVELS = ("beginner", "casual", "strong")


def play(seed: int, *specs: str) -> Game:
    session = GameSession(Game(len(specs), seed=seed), specs)
    while not session.game.over:
        session.advance()
    return session.game


def decisions(seed: int, count: int, seats: tuple[int, ...] = (2,)) -> Iterator[Game]:
    """Positions with a choice, ten from each of as many games as it takes."""

    def all_positions() -> Iterator[Game]:
        for number, players in enumerate(itertools.cycle(seats)):
            game = play(seed_from(seed, number), *["casual"] * players)
            choices = [before for before, _step in game.replay() if before.legal_moves[1:]]
            yield from random.Random(number).sample(choices, min(10, len(choices)))

    return itertools.islice(all_positions(), count)


def check_reasons(positions: int, seed: int) -> bool:
    bot, claims, wrong = make_bot("guided:iterations=200,threads=1"), Counter[str](), 0
    with progress_bar(positions, "reasons", "position") as bar:
        for game in decisions(seed, positions, seats=(2, 3, 4)):
            for option in advise(game.view(), bot, seed).options:
                claims.update(fact.claim for fact in option.facts)
                for fact in false_facts(game, option.line, option.facts):
                    wrong += 1
                    click.echo(f"FALSE: {fact} of {option.line} in\n{game.record()}")
            bar.update()
    click.echo(
        f"reasons: {wrong} false of {claims.total():,} facts of {len(claims)} kinds, "
        f"for every legal move of {positions:,} positions"
    )
    return wrong == 0


def check_plans(positions: int, seed: int) -> bool:
    """Each plan and threat that a hint names is counted again, in futures that it never saw."""
    bot, claims, likely, ahead = make_bot(COACH_BOT), 0, 0, 0
    for game in decisions(seed + 1, positions):
        view = game.view()
        advice = advise(view, bot, seed)
        for option in (advice.best, *advice.alternatives):
            for insight in option.insights:
                if insight.point is Point.GAINS:
                    continue
                here, there = (
                    happens(view, insight, futures_of(view, line, seed + 1)).mean()
                    for line in (option.line, option.rival)
                )
                more, less = (there, here) if insight.point in ABOUT_THE_RIVAL else (here, there)
                claims, ahead = claims + 1, ahead + (more > less)
                likely += more > 0.5 or max(insight.share, insight.rival_share) < 0.65
    click.echo(
        f"plans: of {claims} in {positions} hints, {ahead} happen more often than after the "
        f"rival, and {claims - likely} that were called likely happen in under half the futures"
    )
    return min(ahead, likely) >= 0.95 * claims


def check_levels(games: int, seed: int) -> bool:
    """Each level meets both others, from both seats."""
    losses, reviewer = defaultdict(list), make_bot("guided:iterations=2000,threads=1")
    pairs = list(itertools.permutations(LEVELS, 2))
    total = -(-games * len(LEVELS) // 2)
    with progress_bar(total, "reviews", "game") as bar:
        for number in range(total):
            specs = pairs[number % len(pairs)]
            game = play(seed_from(seed, "levels", number), *specs)
            for spec, seat in zip(specs, review(game, reviewer, seed).seats, strict=True):
                losses[spec].append(seat.mean_loss or 0.0)
            bar.update()
    for level in LEVELS:
        loss = mean(losses[level])
        click.echo(
            f"mean loss of {level}: {loss.value:.2%} ({loss.low:.2%} to {loss.high:.2%}) "
            f"over {len(losses[level])} games"
        )
    means = [statistics.mean(losses[level]) for level in LEVELS]
    return means == sorted(means, reverse=True)


def check_luck(games: int, seed: int) -> bool:
    """Between unequal players, so that skill which leaked into luck would show."""
    lucks = []
    for number in range(games):
        specs = ("strong", "beginner")[:: -1 if number % 2 else 1]
        game = play(seed_from(seed, "luck", number), *specs)
        lucks.append(total_luck(list(chance_events(game)), specs.index("strong") + 1)[0])
    luck = mean(lucks)
    click.echo(
        f"luck of strong against beginner: {luck.value:+.1%} ({luck.low:+.1%} to {luck.high:+.1%}) "
        f"over {games} games"
    )
    return luck.low <= 0 <= luck.high


def time_hints(positions: int, seed: int) -> None:
    bot, seconds = make_bot(COACH_BOT), []
    for game in decisions(seed + 2, positions):
        bot.prepare(game.setup)
        started = time.perf_counter()
        advise(game.view(), bot, seed).to_json()
        seconds.append(time.perf_counter() - started)
    click.echo(f"a hint: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f}")


def time_reviews(games: int, seed: int) -> None:
    """Of the person's seat, as `review` and the page do it."""
    bot, seconds = make_bot(COACH_BOT), []
    for number in range(games):
        game = play(seed_from(seed, "reviews", number), "casual", "casual")
        started = time.perf_counter()
        review(game, bot, seed, seats=[1])
        seconds.append(time.perf_counter() - started)
    click.echo(f"a review: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f}")


@click.command(help=__doc__)
@click.option("--positions", default=1000, show_default=True, type=click.IntRange(1))
@click.option("--games", default=30, show_default=True, type=click.IntRange(4), help="A level.")
@click.option("--seed", default=0, show_default=True)
def main(positions: int, games: int, seed: int) -> None:
    click.echo(machine_line())
    passed = [check_reasons(positions, seed)]
    passed.append(check_plans(max(1, positions // 10), seed))
    passed += [check_levels(games, seed), check_luck(4 * games, seed)]
    time_hints(max(1, positions // 100), seed)
    time_reviews(max(1, games // 6), seed)
    raise SystemExit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
