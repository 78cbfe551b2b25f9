"""Bots rated on one scale: a field by a round robin, or any bot against the levels."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from aquatica.arena.bench.ratings import rate
from aquatica.arena.match.games import GameResult, Match, MatchError
from aquatica.arena.match.schedule import play_games
from aquatica.arena.match.standings import Deal, deal_share, forfeiter, thinking, whole_deals
from aquatica.bots import LEVELS, Bot, make_bot
from aquatica.bots.levels import LADDER
from aquatica.engine import Setup
from aquatica.stats import Estimate, Shares
from aquatica.workers import Workers
from search.jit import seed_from

MAX_BOTS = 64


@dataclass(frozen=True)
class Lineup:
    specs: tuple[str, ...]
    games: int
    """For each pair, by default."""
    note: str = ""


def _searches(iterations: int) -> list[str]:
    names = ("determinized", "ismcts", "cheat", "guided")
    return [f"{name}:iterations={iterations}" for name in names]


_BUDGETS = [
    f"{name}:iterations={size}" for name in ("ismcts", "guided") for size in (30, 300, 3000)
]
FIELDS = {
    "quick": Lineup(
        ("random", "greedy", "net", *_searches(100), "novice", "beginner", "casual", "strong"),
        games=8,
        note="To be quick, searches are cut to 100 iterations, and expert and master are left "
        "out. --field full rates them all.",
    ),
    "full": Lineup(("random", "greedy", "net", *_searches(1000), *LEVELS), games=20),
    "time": Lineup(("greedy", "net", *_BUDGETS), games=20),
    "none": Lineup((), games=20),
}


@dataclass(frozen=True)
class BotRating:
    spec: str
    elo: Estimate
    level: str | None
    """The nearest, if the rating is on the levels' scale."""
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
            **({"level": self.level} if self.level else {}),
        }


class Contest:
    """Two-player matches, each on deals of its own. Bots are known by their places in `specs`."""

    games: int
    anchor: str | None = None
    """The bot that is rated 0. Without one, ratings are on the levels' scale."""
    note = ""

    def __init__(
        self, specs: Sequence[str], pairs: Sequence[tuple[int, int]], setup: Setup, seed: int
    ) -> None:
        self.specs = specs
        made: dict[str, Bot] = {}
        named = {pair: (specs[pair[0]], specs[pair[1]]) for pair in pairs}
        self.matches = {
            pair: Match(two, setup, seed_from(seed, *two), made) for pair, two in named.items()
        }
        self._results: dict[tuple[int, int], list[GameResult]] = {pair: [] for pair in pairs}

    @property
    def played(self) -> int:
        return sum(map(len, self._results.values()))

    def play(self, workers: Workers) -> Iterator[GameResult]:
        raise NotImplementedError

    def ratings(self) -> list[BotRating]:
        """Best first."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        pairs = [
            {
                "spec": self.specs[first],
                "against": self.specs[second],
                "games": 2 * shares.count,
                **shares.estimate().to_json("win_share"),
            }
            for (first, second), shares in self._shares().items()
            if shares.count
        ]
        return {
            "bots": [rating.to_json() for rating in self.ratings()],
            "anchor": self.anchor,
            "games": self.played,
            "finished": self.played == self.games,
            "pairs": pairs,
            "note": self.note,
        }

    def _play_more(
        self, pairs: Sequence[tuple[int, int]], games: int, workers: Workers
    ) -> Iterator[GameResult]:
        done = [len(self._results[pair]) for pair in pairs]
        schedule = [
            (self.matches[pair], range(first, first + games))
            for pair, first in zip(pairs, done, strict=True)
        ]
        for place, result in play_games(schedule, workers):
            self._results[pairs[place]].append(result)
            yield result

    def _shares(self) -> Mapping[tuple[int, int], Shares]:
        return {
            pair: Shares.of(deal_share(deal, 0) for deal in whole_deals(results, 2))
            for pair, results in self._results.items()
        }

    def _rating(self, place: int, elo: Estimate, level: str | None = None) -> BotRating:
        entries: list[tuple[Deal, int]] = [
            (deal, pair.index(place))
            for pair, results in self._results.items()
            if place in pair
            for deal in whole_deals(results, 2)
        ]
        games = [(game, bot) for deal, bot in entries for game in deal]
        return BotRating(
            spec=self.specs[place],
            elo=elo,
            level=level,
            games=len(games),
            win_share=Shares.of(deal_share(*entry) for entry in entries).estimate().value,
            seconds_a_move=thinking(games),
            forfeits=sum(forfeiter(game) == bot for game, bot in games),
        )


class RoundRobin(Contest):
    """Every pair plays the same number of games."""

    def __init__(
        self, field: Lineup, more: Sequence[str], setup: Setup, games: int | None, seed: int
    ) -> None:
        specs = list(dict.fromkeys([*field.specs, *more]))
        if not 2 <= len(specs) <= MAX_BOTS:
            raise MatchError(f"a round robin needs 2 to {MAX_BOTS} different bots; add with --bot")
        super().__init__(specs, list(combinations(range(len(specs)), 2)), setup, seed)
        # `net` is mid-field, where a link to any other bot is measured best.
        self._anchor_place = specs.index("net") if "net" in specs else 0
        self.anchor, self.note = specs[self._anchor_place], field.note
        self.games = _whole_deals(games or field.games) * len(self.matches)

    def play(self, workers: Workers) -> Iterator[GameResult]:
        return self._play_more(list(self.matches), self.games // len(self.matches), workers)

    def ratings(self) -> list[BotRating]:
        elos = rate(len(self.specs), self._shares(), {self._anchor_place: 0})
        ratings = (self._rating(place, elo) for place, elo in enumerate(elos))
        return sorted(ratings, key=lambda rating: -rating.elo.value)


class Gauntlet(Contest):
    """Each bot plays `games` against the levels, and in each round the one that is nearest to it.

    An even match says the most. A level that thinks by the clock is too slow, and is left out.
    """

    GAMES = 200
    ROUNDS = 10
    note = "The levels' ratings are those of the standard cards, and are taken as exact."

    def __init__(self, specs: Sequence[str], setup: Setup, games: int | None, seed: int) -> None:
        specs = list(dict.fromkeys(specs))
        rungs = [spec for spec in LADDER if make_bot(spec).budget.ms is None]
        self._rated = range(len(specs))
        self._ladder = {place: LADDER[spec] for place, spec in enumerate(rungs, len(specs))}
        super().__init__([*specs, *rungs], list(product(self._rated, self._ladder)), setup, seed)
        self.games = _whole_deals(games or self.GAMES) * len(specs)

    def play(self, workers: Workers) -> Iterator[GameResult]:
        left = self.games // len(self._rated)
        a_round = _whole_deals(math.ceil(left / self.ROUNDS))
        while left:
            pairs = [(place, self._nearest(self._elo(place).value)) for place in self._rated]
            yield from self._play_more(pairs, min(left, a_round), workers)
            left -= min(left, a_round)

    def ratings(self) -> list[BotRating]:
        elos = {place: self._elo(place) for place in self._rated}
        ratings = (self._rating(place, elo, _level(elo.value)) for place, elo in elos.items())
        return sorted(ratings, key=lambda rating: -rating.elo.value)

    def _nearest(self, elo: float) -> int:
        return min(self._ladder, key=lambda place: abs(self._ladder[place] - elo))

    def _elo(self, place: int) -> Estimate:
        """Each bot is fitted apart, so that its rating does not hang on who else is rated."""
        shares = self._shares()
        numbered = list(enumerate(self._ladder, 1))
        pairings = {(0, number): shares[place, rung] for number, rung in numbered}
        known = {number: self._ladder[rung] for number, rung in numbered}
        return rate(len(known) + 1, pairings, known)[0]


def _level(elo: float) -> str:
    return min(LEVELS, key=lambda level: abs(LADDER[level] - elo))


def _whole_deals(games: int) -> int:
    return games + games % 2
