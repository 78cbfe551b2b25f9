"""Which games a balance report needs, and playing them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from aquatica.arena.balance.games import duel, is_compiled, self_play
from aquatica.arena.balance.measures import Measures, Tally
from aquatica.arena.balance.targets import Target, check_targets
from aquatica.arena.match.games import Match, MatchError
from aquatica.bots import make_bot
from aquatica.cards import CardSet, HouseRules
from aquatica.engine import Setup
from aquatica.engine.setup import SetupError
from aquatica.net import library
from aquatica.net.library import has_net
from aquatica.outputs import Lock
from aquatica.stats import Estimate, share
from aquatica.training.run import TrainingRun
from aquatica.workers import Workers

T = TypeVar("T")

NEVER_BUY = "plan:goal=never-buy"
WEAKER = "greedy"
STRONGER = "guided:iterations=100"

_CLOSING_GAMES = 4800
_DEALS_A_TASK = 4
_COMPILED_DEALS_A_TASK = 200


class Duel(NamedTuple):
    """One seat of `spec` at a table of `rival`."""

    spec: str
    rival: str
    games: int
    win_share: Estimate


@dataclass
class Study:
    """`games` of self-play for each setup; for the first, also the matches on buying and skill.

    `weights` names a net to use instead of the one that fits. The results can be read at any time,
    so an interrupted study reports what it has.
    """

    setups: Sequence[Setup]
    spec: str
    games: int
    skill_games: int
    seed: int
    weights: str | None = None
    tables: list[Measures] = field(default_factory=list)
    never_buy: Duel | None = None
    skill: list[Duel] = field(default_factory=list)
    finished: bool = False
    before: "Study | None" = None
    """The same study of the cards before an edit, to compare with."""

    def __post_init__(self) -> None:
        if self.weights and "," in self.weights:
            raise MatchError(f"{self.weights}: the path of a weights file cannot hold a comma")
        make_bot(self._with_weights(self.spec))  # A bad spec is refused before any training.

    @property
    def total_games(self) -> int:
        side = self._deals(self.games) + 2 * self._deals(self.skill_games)
        return self.games * len(self.setups) + side * self.setups[0].players

    def untrained(self) -> list[Setup]:
        return [setup for setup in self.setups if not self.weights and not has_net(setup)]

    def targets(self) -> list[Target]:
        return check_targets(self.tables, self.never_buy.win_share if self.never_buy else None)

    def play(self, workers: Workers, progress: Callable[[int], object]) -> None:
        """`progress` is told how many more games have ended."""
        for setup in self.setups:
            tally = Tally(setup)
            match = self._match(setup, self.spec, self.spec)
            try:
                for summary in _each_deal(self_play, match, self.games, workers):
                    tally.add(summary)
                    progress(1)
            finally:
                if tally.games:
                    self.tables.append(tally.measures())

        def play_duel(spec: str, rival: str, games: int) -> Duel:
            match, shares = self._match(self.setups[0], spec, rival), []
            for won in _each_deal(duel, match, self._deals(games), workers):
                shares.append(won)
                progress(match.players)
            return Duel(spec, rival, len(shares) * match.players, share(shares))

        # Both sides are the net, whoever played itself, so that buying is the only difference.
        self.never_buy = play_duel(NEVER_BUY, "net", self.games)
        if self.skill_games:
            self.skill.append(play_duel("net", WEAKER, self.skill_games))
            self.skill.append(play_duel(STRONGER, "net", self.skill_games))
        self.finished = True

    def _deals(self, games: int) -> int:
        return -(-games // self.setups[0].players)

    def _match(self, setup: Setup, *specs: str) -> Match:
        return Match(tuple(map(self._with_weights, specs)), setup, self.seed)

    def _with_weights(self, spec: str) -> str:
        if self.weights is None or spec == WEAKER:
            return spec
        return f"{spec}{',' if ':' in spec else ':'}weights={self.weights}"


def seatable(cards: CardSet, rules: HouseRules) -> list[Setup]:
    """A setup for 2 players, and for 3 and 4 if the set has the cards to deal them."""
    setups = [Setup(cards, rules, 2)]
    with suppress(SetupError):
        setups.extend(Setup(cards, rules, players) for players in (3, 4))
    return setups


def train_net(
    setup: Setup,
    seconds: float,
    seed: int,
    threads: int | None,
    cluster: Workers | None,
    progress: Callable[[float, int], None],
) -> None:
    """As `train` does: the net is used only if it beats the stand-in."""
    with Lock(library.trained_path(setup)):
        run = TrainingRun.plan(setup, seed)
        net = run.train(seconds, None, None, threads, cluster, progress)
        run.finish(net, _CLOSING_GAMES, lambda games: None)


def _each_deal(
    play: Callable[[Match, range], list[T]], match: Match, deals: int, workers: Workers
) -> Iterator[T]:
    size = _COMPILED_DEALS_A_TASK if is_compiled(match) else _DEALS_A_TASK
    if is_compiled(match) and workers.slots > 1 and deals > size:
        play(match, range(1))  # Compiles here once, and not on every worker.
    tasks = (range(first, min(first + size, deals)) for first in range(0, deals, size))
    for results in workers.map(partial(play, match), tasks):
        yield from results
