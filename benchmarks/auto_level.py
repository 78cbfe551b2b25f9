"""Does `--level auto` find an even game? Bots of known strength stand in for a new player.

python -m benchmarks.auto_level
"""

import click

from aquatica.bots import Bot, decide, make_bot
from aquatica.bots.levels import LADDER
from aquatica.game import Game
from aquatica.progress.rating import RatedGame, even_opponent, rating_after
from aquatica.reports.figures import percent
from aquatica.session.history import Worth
from aquatica.stats import share
from search.jit import seed_from

PLAYERS = ("greedy", "net:noise=2", "net:noise=1.25", "net:noise=0.7")
SETTLING, COUNTED = 15, 5


def career(player: Bot, opponents: dict[str, Bot], number: int) -> list[float]:
    """The player's share of each game."""
    played: list[RatedGame] = []
    for turn in range(SETTLING + COUNTED):
        spec, seat = even_opponent(rating_after(played)), turn % 2 + 1
        game = Game(seed=seed_from("auto level", number, turn))
        while not game.over:
            game.push(decide(player if game.mover == seat else opponents[spec], game))
        won = (seat in game.winners) / len(game.winners)
        played.append(RatedGame(LADDER[spec], seat, Worth(won, 1 - won)))
    return [one.worth.win for one in played]


@click.command(help=__doc__)
@click.option("--careers", default=40, show_default=True, help="New players of each strength.")
def main(careers: int) -> None:
    opponents = {spec: make_bot(spec) for spec in LADDER}
    for spec in PLAYERS:
        shares = [career(make_bot(spec), opponents, n)[SETTLING:] for n in range(careers)]
        won = share(sum(one) / COUNTED for one in shares)
        click.echo(f"{spec} wins {percent(won)} of games {SETTLING + 1} to {SETTLING + COUNTED}")


if __name__ == "__main__":
    main()
