"""Check that a bot's chances are honest: predicted against actual wins, in each tenth of the range.

    python -m benchmarks.calibration [--bot SPEC] [--games N] [--players N]

The bot plays itself, and each of its decisions is one prediction. Intervals treat a game, not a
decision, as the unit.
"""

from functools import partial

import click
import numpy as np
from numpy.typing import NDArray

from aquatica.arena.match.games import ready_bot
from aquatica.bots import Bot
from aquatica.game import Game
from aquatica.reports.figures import points
from aquatica.stats import ratio
from aquatica.workers import open_workers
from benchmarks.markdown import markdown
from search.jit import seed_from


def play(bot: Bot, players: int, number: int) -> NDArray[np.float64]:
    """For each tenth: the count of predictions, their sum, and the sum of what happened."""
    game, predictions = Game(players, seed=seed_from("calibration", number)), []
    while not game.over:
        move = game.legal_moves[0]
        if len(game.legal_moves) > 1:
            best = bot.analyse(game.view(), number).moves[0]
            predictions.append((game.mover, best.win))
            move = best.move
        game.push(move)
    sums = np.zeros((10, 3))
    for seat, win in predictions:
        sums[min(9, int(10 * win))] += 1, win, (seat in game.winners) / len(game.winners)
    return sums


@click.command(help=__doc__)
@click.option("--bot", "spec", default="guided:iterations=100", show_default=True)
@click.option("--games", type=click.IntRange(2), default=2000, show_default=True)
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True)
def main(spec: str, games: int, players: int) -> None:
    bot = ready_bot(spec, Game(players).setup)
    with open_workers() as workers:
        sums = np.array(list(workers.map(partial(play, bot, players), range(games))))
    table = [["range", "decisions", "predicted", "actual", "difference (95% interval)"]]
    for tenth in range(10):
        counts, predicted, actual = sums[:, tenth].T
        total = max(1, counts.sum())
        shares = [f"{column.sum() / total:.1%}" for column in (predicted, actual)]
        difference = points(ratio(zip(actual - predicted, counts, strict=True)), "+")
        table.append([f"{10 * tenth}–{10 * tenth + 10}%", f"{total:,.0f}", *shares, difference])
    print(markdown(table))


if __name__ == "__main__":
    main()
