"""How far the net's estimate lies from its own playouts, at the starts of turns.

    python -m benchmarks.net_error [--positions N] [--playouts N] [--players N] [--weights FILE]

Each position comes from its own game of the net against itself.
"""

import random
from pathlib import Path

import click
import numpy as np

from aquatica.analysis.guesses import evaluate_moves
from aquatica.analysis.playouts import play_out
from aquatica.engine import Position
from aquatica.engine.layout import NO_ACTION
from aquatica.game import Game
from aquatica.net.library import open_weights
from aquatica.reports.figures import percent
from aquatica.stats import share
from aquatica.training.net_games import NetGame, play_net_games
from aquatica.training.stand_in import find_weights
from benchmarks.markdown import markdown
from search.tree import WIN

SEED = 2026
FAR_OFF = 0.25


def some_turn(game: NetGame, chance: random.Random) -> Position:
    """The start of one of the game's turns, as its mover sees it."""
    position, starts, mover = game.deal.copy(), [], None
    for seat, move, card in game.steps.tolist():
        if seat != mover:
            starts.append(position.concealed(seat))
        position.apply(move, card)
        mover = seat
    return chance.choice(starts)


@click.command(help=__doc__)
@click.option("--positions", type=click.IntRange(2), default=600, show_default=True)
@click.option("--playouts", type=click.IntRange(2), default=150, show_default=True)
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True)
@click.option("--weights", "path", type=click.Path(path_type=Path))
def main(positions: int, playouts: int, players: int, path: Path | None) -> None:
    setup, chance = Game(players).setup, random.Random(SEED)
    weights = find_weights(setup) if path is None else open_weights(path, setup)
    errors, noise = np.zeros(positions), np.zeros(positions)
    for number, game in enumerate(play_net_games(setup, weights, range(positions), SEED)):
        view = some_turn(game, chance)
        stated = evaluate_moves(weights, view, view.seat, [NO_ACTION])[0, WIN, view.seat]
        wins = play_out(weights, view, [], range(playouts), number)["win"]
        errors[number], noise[number] = abs(stated - wins.mean()), wins.var(ddof=1) / playouts
    rms = np.sqrt(max(0.0, (errors**2 - noise).mean()))
    table = [
        [f"{positions:,} positions", ""],
        ["Median error", f"{100 * np.median(errors):.1f} points"],
        ["Error, rms, net of sampling noise", f"{100 * rms:.1f} points"],
        [f"Over {100 * FAR_OFF:.0f} points off", percent(share((errors > FAR_OFF).tolist()))],
    ]
    print(markdown(table))


if __name__ == "__main__":
    main()
