"""Play random games on random card files, house rules and seat counts, checking every state.

    python -m benchmarks.soak --games 1000000

The games run compiled, with bounds checks on. The exit status is 1 if any game fails.
"""

import os
import random
import time
from collections import Counter

import click
import numpy as np

from aquatica.cli.options import progress_bar
from aquatica.engine import layout
from tests.random_games import FAILURES, LONGEST_GAME, play_checked, random_setup


@click.command(help=__doc__)
@click.option("--games", default=1_000_000, show_default=True, type=click.IntRange(1))
@click.option("--games-per-setup", default=500, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=0, show_default=True)
def main(games: int, games_per_setup: int, seed: int) -> None:
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba is not imported until the first game
    states, result = np.zeros(3, layout.STATE), np.zeros((2, layout.MAX_SEATS))
    state_bytes, seeds, endings_now = states.view(np.uint8), states["rng"], states["ending"]
    moves, trace = np.zeros(layout.MAX_MOVES, np.int16), np.zeros((LONGEST_GAME, 2), np.int16)
    rng, started = random.Random(seed), time.process_time()
    endings: Counter[str | None] = Counter()
    total = longest = 0
    batches = range(0, games, games_per_setup)
    with progress_bar(games, "soak", "game") as bar:
        for first in batches:
            tables = random_setup(rng).tables
            batch = range(first, min(first + games_per_setup, games))
            for game in batch:
                state_bytes.fill(0)
                seeds[0] = rng.getrandbits(63)
                try:
                    length = play_checked(states, tables, moves, trace, result)
                except IndexError as error:
                    raise click.ClickException(f"game {game}: {error}") from error
                if length < 0:
                    raise click.ClickException(f"game {game}: {FAILURES[-length]}")
                total, longest = total + length, max(longest, length)
                endings[layout.ENDINGS[endings_now[0]]] += 1
            bar.update(len(batch))
    click.echo(f"{games:,} games on {len(batches):,} card files: all ended, and none failed")
    click.echo(f"{total:,} moves, {longest:,} in the longest game")
    click.echo(", ".join(f"{name} {count:,}" for name, count in endings.most_common()))
    click.echo(f"{time.process_time() - started:.0f} CPU-seconds")


if __name__ == "__main__":
    main()
