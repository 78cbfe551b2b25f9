"""Each stated chance against what the bot then wins from that very position."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean, variance
from typing import Any

from aquatica.arena.match.games import ready_bot
from aquatica.arena.match.starts import late_position
from aquatica.bots import Bot, decide
from aquatica.engine import Setup
from aquatica.stats import Estimate, mean
from aquatica.workers import Workers
from search.jit import seed_from

SEEDS_DIFFER = 0.05
_Z90 = 1.645


@dataclass(frozen=True)
class Trial:
    """One position. `won` is the mover's share of the games, and `noise` its sampling variance."""

    chance: float
    uncertainty: float | None
    other_seed: float
    won: float
    noise: float


@dataclass(frozen=True)
class ChanceSuite:
    """`spec` states the chances. `player` plays on, in deals that fit the mover's view."""

    setup: Setup
    spec: str
    player: str
    games: int
    seed: int

    def run(self, positions: int, workers: Workers) -> Iterator[Trial]:
        bots = ready_bot(self.spec, self.setup), ready_bot(self.player, self.setup)
        return workers.map(partial(self._trial, *bots), range(positions))

    def _trial(self, bot: Bot, player: Bot, number: int) -> Trial:
        seed = seed_from(self.seed, "chances", number)
        view, wins = late_position(self.setup, seed).view(), []
        first, second = (bot.analyse(view, seed_from(seed, n)).moves[0] for n in range(2))
        for deal in range(self.games):
            game = view.sample(seed_from(seed, "deal", deal))
            game.push(first.move)
            while not game.over:
                moves = game.legal_moves
                game.push(decide(player, game, deal) if moves[1:] else moves[0])
            wins.append((view.seat in game.winners) / len(game.winners))
        return Trial(
            first.win, first.uncertainty, second.win, fmean(wins), variance(wins) / len(wins)
        )


def summary(trials: Sequence[Trial]) -> dict[str, Any]:
    squares = mean((one.won - one.chance) ** 2 - one.noise for one in trials)
    error: Estimate = squares.map(lambda square: math.sqrt(max(0.0, square)))
    ranged = [(one, one.uncertainty) for one in trials if one.uncertainty is not None]
    # A range is for 90%. The games' own noise is added on the same footing.
    held = [
        abs(one.won - one.chance) <= math.hypot(reach, _Z90 * math.sqrt(one.noise))
        for one, reach in ranged
    ]
    return {
        "positions": len(trials),
        **error.to_json("rms_error"),
        "mean_error": fmean(one.chance - one.won for one in trials),
        "mean_range": fmean(reach for _, reach in ranged) if ranged else None,
        "range_holds": fmean(held) if held else None,
        "seeds_differ": fmean(abs(one.chance - one.other_seed) > SEEDS_DIFFER for one in trials),
        "trials": [asdict(one) for one in trials],
    }
