"""What the games of a match say about each bot.

Games on one deal share its luck, so the deal is the unit of every interval, and a deal counts
only once it has been played from every seat.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from aquatica.arena.match.games import GameResult, Match
from aquatica.stats import Estimate, elo, mean, share

Deal = Sequence[GameResult]


@dataclass(frozen=True)
class Standing:
    spec: str
    seats: int
    even_share: float
    win_share: Estimate
    """Of all games, by any of its seats, so the shares of a match add up to 1."""
    margin: Estimate
    """Its best score less the best of the other bots, in games that nobody forfeited."""
    seconds_a_move: float
    forfeits: int
    by_seat: list[Estimate]
    """Its share of the games that it played from each seat."""
    by_ending: dict[str, Estimate]
    """Its share of the games that ended in each way."""

    @property
    def elo(self) -> Estimate:
        """Its lead over the rest of the table."""
        return self.win_share.map(lambda won: elo(won, self.even_share))

    def to_json(self) -> dict[str, Any]:
        timed = math.isfinite(self.seconds_a_move)
        return {
            "spec": self.spec,
            "seats": self.seats,
            **self.win_share.to_json("win_share"),
            **self.elo.to_json("elo"),
            **self.margin.to_json("margin"),
            "ms_per_move": round(1000 * self.seconds_a_move, 4) if timed else None,
            "forfeits": self.forfeits,
        }

    def splits_json(self) -> dict[str, Any]:
        return {
            "by_seat": [won.to_json("win_share") for won in self.by_seat],
            "by_ending": {name: won.to_json("win_share") for name, won in self.by_ending.items()},
        }


def whole_deals(results: Iterable[GameResult], players: int) -> list[Deal]:
    deals = defaultdict(list)
    for result in sorted(results, key=lambda result: result.number):
        deals[result.number // players].append(result)
    return [deal for deal in deals.values() if len(deal) == players]


def deal_share(deal: Deal, bot: int) -> float:
    return fmean(sum(_of(bot, game, game.wins)) for game in deal)


def endings(deals: Sequence[Deal]) -> dict[str, int]:
    """How many games ended in each way, the commonest first."""
    return dict(Counter(game.ending for deal in deals for game in deal).most_common())


def standings(match: Match, deals: Sequence[Deal]) -> list[Standing]:
    """In the order of the match's specs."""
    return [_standing(match, deals, bot) for bot in range(len(match.specs))]


def forfeiter(game: GameResult) -> int | None:
    """The place among the specs of the bot that forfeited, if one did."""
    return None if game.cause is None else game.bots[game.wins.index(0)]


def thinking(games: Sequence[tuple[GameResult, int]]) -> float:
    """The seconds that a bot took for a move that was not forced, given its place in each game."""
    choices = sum(sum(_of(bot, game, game.choices)) for game, bot in games)
    seconds = sum(sum(_of(bot, game, game.seconds)) for game, bot in games)
    return seconds / choices if choices else math.nan


def _standing(match: Match, deals: Sequence[Deal], bot: int) -> Standing:
    games = [game for deal in deals for game in deal]
    margins = [[_margin(game, bot) for game in deal if game.cause is None] for deal in deals]
    return Standing(
        spec=match.specs[bot],
        seats=match.seats_of(bot),
        even_share=match.seats_of(bot) / match.players,
        win_share=share(deal_share(deal, bot) for deal in deals),
        margin=mean(fmean(deal) for deal in margins if deal),
        seconds_a_move=thinking([(game, bot) for game in games]),
        forfeits=sum(forfeiter(game) == bot for game in games),
        by_seat=[
            share(
                fmean(game.wins[seat] for game in deal if game.bots[seat] == bot) for deal in deals
            )
            for seat in range(match.players)
        ],
        by_ending={
            ending: share(sum(_of(bot, game, game.wins)) for game in games if game.ending == ending)
            for ending in endings(deals)
        },
    )


def _margin(game: GameResult, bot: int) -> float:
    rivals = (score for sitter, score in zip(game.bots, game.scores, strict=True) if sitter != bot)
    return max(_of(bot, game, game.scores)) - max(rivals)


def _of(bot: int, game: GameResult, per_seat: Sequence[float]) -> list[float]:
    return [value for sitter, value in zip(game.bots, per_seat, strict=True) if sitter == bot]
