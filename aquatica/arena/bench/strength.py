"""A round robin of bots, rated on one scale."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from aquatica.arena.bench.ratings import rate
from aquatica.arena.match.games import GameResult, Match, MatchError
from aquatica.arena.match.schedule import play_games
from aquatica.arena.match.standings import Deal, deal_share, forfeiter, thinking, whole_deals
from aquatica.bots import LEVELS, Bot
from aquatica.engine import Setup
from aquatica.stats import Estimate, Shares
from aquatica.workers import Workers
from search.jit import seed_from

ANCHOR = "net"
"""Rated 0 when it plays. It is mid-field, where a link to any other bot is measured best."""

MAX_BOTS = 64


@dataclass(frozen=True)
class Field:
    specs: tuple[str, ...]
    games: int
    """For each pair, by default."""
    note: str = ""


def _searches(iterations: int) -> list[str]:
    names = ("determinized", "ismcts", "cheat", "guided")
    return [f"{name}:iterations={iterations}" for name in names]


_LADDER = [f"{name}:iterations={size}" for name in ("ismcts", "guided") for size in (30, 300, 3000)]
FIELDS = {
    "quick": Field(
        ("random", "greedy", "net", *_searches(100), "novice", "beginner", "casual", "strong"),
        games=8,
        note="To be quick, searches are cut to 100 iterations, and expert and master are left "
        "out. --field full rates them all.",
    ),
    "full": Field(("random", "greedy", "net", *_searches(1000), *LEVELS), games=20),
    "time": Field(("greedy", "net", *_LADDER), games=20),
    "none": Field((), games=20),
}


@dataclass(frozen=True)
class Rating:
    spec: str
    elo: Estimate
    games: int
    win_share: float
    seconds_a_move: float
    forfeits: int

    def to_json(self) -> dict[str, Any]:
        timed = math.isfinite(self.seconds_a_move)
        return {
            "spec": self.spec,
            **self.elo.to_json("elo"),
            "games": self.games,
            "win_share": round(self.win_share, 6) if self.games else None,
            "ms_per_move": round(1000 * self.seconds_a_move, 4) if timed else None,
            "forfeits": self.forfeits,
        }


class RoundRobin:
    """`games` two-player games for each pair, on deals of that pair's own."""

    def __init__(self, specs: Sequence[str], setup: Setup, games: int, seed: int) -> None:
        self.specs = list(dict.fromkeys(specs))
        if not 2 <= len(self.specs) <= MAX_BOTS:
            raise MatchError(f"a round robin needs 2 to {MAX_BOTS} different bots; add with --bot")
        self.anchor = ANCHOR if ANCHOR in self.specs else self.specs[0]
        bots: dict[str, Bot] = {}
        self.matches = [
            Match(pair, setup, seed_from(seed, *pair), bots) for pair in combinations(self.specs, 2)
        ]
        self.games_a_pair = games + games % 2
        self._results: list[list[GameResult]] = [[] for _ in self.matches]

    @property
    def games(self) -> int:
        return self.games_a_pair * len(self.matches)

    @property
    def played(self) -> int:
        return sum(map(len, self._results))

    def play(self, workers: Workers) -> Iterator[GameResult]:
        schedule = [(match, range(self.games_a_pair)) for match in self.matches]
        for place, result in play_games(schedule, workers):
            self._results[place].append(result)
            yield result

    def ratings(self) -> list[Rating]:
        """Best first."""
        places = combinations(range(len(self.specs)), 2)
        pairings = dict(zip(places, self._shares(), strict=True))
        elos = rate(len(self.specs), pairings, self.specs.index(self.anchor))
        ratings = map(self._rating, self.specs, elos)
        return sorted(ratings, key=lambda rating: -rating.elo.value)

    def to_json(self) -> dict[str, Any]:
        pairs = [
            {
                "spec": match.specs[0],
                "against": match.specs[1],
                "games": 2 * shares.count,
                **shares.estimate().to_json("win_share"),
            }
            for match, shares in zip(self.matches, self._shares(), strict=True)
        ]
        return {
            "bots": [rating.to_json() for rating in self.ratings()],
            "anchor": self.anchor,
            "games": self.played,
            "finished": self.played == self.games,
            "pairs": pairs,
        }

    def _shares(self) -> Iterator[Shares]:
        for results in self._results:
            yield Shares.of(deal_share(deal, 0) for deal in whole_deals(results, 2))

    def _rating(self, spec: str, elo: Estimate) -> Rating:
        entries: list[tuple[Deal, int]] = [
            (deal, match.specs.index(spec))
            for match, results in zip(self.matches, self._results, strict=True)
            if spec in match.specs
            for deal in whole_deals(results, 2)
        ]
        games = [(game, bot) for deal, bot in entries for game in deal]
        return Rating(
            spec=spec,
            elo=elo,
            games=len(games),
            win_share=Shares.of(deal_share(*entry) for entry in entries).estimate().value,
            seconds_a_move=thinking(games),
            forfeits=sum(forfeiter(game) == bot for game, bot in games),
        )
