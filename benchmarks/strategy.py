"""The figures of `rules strategy`: what `net` wins against itself when it is held to one habit.

python -m benchmarks.strategy
"""

from collections.abc import Callable

import click
import numpy as np

from aquatica.bots.goals import goal_bias
from aquatica.cards import Ability, Card, HouseRules, Kind, standard_cards
from aquatica.engine import Setup
from aquatica.engine.layout import BUY, CAST, DRAW, MOVE_CODES, PLAY, make_move
from aquatica.reports.figures import percent
from aquatica.stats import share
from aquatica.training.net_games import play_net_games
from aquatica.training.stand_in import find_weights
from search.net.vectors import Floats

SEED, NEVER = 2026, -10.0


def habits(setup: Setup) -> dict[str, Floats]:
    def never(verb: int, which: Callable[[Card], bool] = lambda card: True) -> Floats:
        bias = np.zeros(MOVE_CODES, np.float32)
        bias[[make_move(verb, code) for code, card in setup.by_code.items() if which(card)]] = NEVER
        return bias

    def draws_only(tier: int) -> Floats:
        bias = np.zeros(MOVE_CODES, np.float32)
        bias[[make_move(DRAW, other) for other in (1, 2, 3) if other != tier]] = NEVER
        return bias

    return {
        "never buys": never(BUY),
        "never casts": never(CAST),
        "plays no building": never(PLAY, lambda card: card.kind is Kind.BUILDING),
        "makes no room for level 6": never(PLAY, lambda c: c.ability is Ability.CREATURE_SLOT),
        **{f"draws only tier {tier}": draws_only(tier) for tier in (1, 2, 3)},
        "rushes to level 6": goal_bias(setup, "rush"),
        "collects the reef in every deal": goal_bias(setup, "habitat"),
    }


@click.command(help=__doc__)
@click.option("--games", default=4000, show_default=True, type=click.IntRange(2))
def main(games: int) -> None:
    setup = Setup(standard_cards(), HouseRules(), 2)
    net = find_weights(setup)
    for name, bias in habits(setup).items():
        played = play_net_games(setup, net, range(games // 2 * 2), SEED, net, bias)
        wins = np.reshape([game.wins[game.challenger] for game in played], (-1, 2))
        click.echo(f"{name}: {percent(share(wins.mean(axis=1).tolist()))}")


if __name__ == "__main__":
    main()
