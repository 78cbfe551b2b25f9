"""Which games a balance report needs, and playing them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from aquatica.arena.balance.games import self_play
from aquatica.arena.balance.measures import Measures, Tally
from aquatica.arena.balance.targets import Target, check_targets
from aquatica.arena.match.games import Match, MatchError
from aquatica.arena.match.net_match import NetMatch
from aquatica.arena.match.run import MatchRun
from aquatica.arena.training_run import TrainingRun
from aquatica.bots import make_bot
from aquatica.bots.goals import goal_bias
from aquatica.bots.net import NetCache
from aquatica.cards import CardSet, HouseRules
from aquatica.engine import Setup
from aquatica.engine.setup import SetupError
from aquatica.net import library
from aquatica.outputs import Lock
from aquatica.stats import Estimate
from aquatica.workers import Workers

NEVER_BUY = "plan:goal=never-buy"
WEAKER = "greedy"
STRONGER = "guided:iterations=100"

_CLOSING_GAMES = 4800


class Duel(NamedTuple):
    """One seat of `spec` at a table of `rival`."""

    spec: str
    rival: str
    games: int
    win_share: Estimate


class NetUsed(NamedTuple):
    """The net that played at one table."""

    source: Literal["file", "trained", "shipped", "stand-in"]
    file: str | None
    games: int
    """Of self-play, in its training."""
    closing_match: Estimate | None
    """What a net that was trained for this study won against the stand-in."""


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
    closing_matches: dict[Setup, Estimate] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.weights and "," in self.weights:
            raise MatchError(f"{self.weights}: the path of a weights file cannot hold a comma")
        make_bot(self._with_weights(self.spec))  # A bad spec is refused before any training.

    @property
    def total_games(self) -> int:
        side = self._deals(self.games) + 2 * self._deals(self.skill_games)
        return self.games * len(self.setups) + side * self.setups[0].players

    def untrained(self) -> list[Setup]:
        return [setup for setup in self.setups if not self.weights and not library.has_net(setup)]

    def train(
        self,
        setup: Setup,
        seconds: float,
        threads: int | None,
        cluster: Workers | None,
        progress: Callable[[float, int], None],
    ) -> None:
        """As `train` does: the net is used only if it beats the stand-in."""
        with Lock(library.trained_path(setup)):
            run = TrainingRun.prepare(setup, self.seed)
            net = run.train(seconds, None, None, threads, cluster, progress)
            closing = run.finish(net, _CLOSING_GAMES, lambda games: None)
        self.closing_matches[setup] = closing.win_share

    def net_used(self, setup: Setup) -> NetUsed:
        """By the bot that plays itself, if it names one; and else by every bot that needs one."""
        named = re.search("weights *=([^,]+)", self.spec)
        file = named[1].strip() if named else self.weights
        games, closing = NetCache(file)[setup].games, self.closing_matches.get(setup)
        if file:
            return NetUsed("file", file, games, closing)
        if library.trained_path(setup).is_file():
            return NetUsed("trained", str(library.trained_path(setup)), games, closing)
        return NetUsed("shipped" if library.has_net(setup) else "stand-in", None, games, closing)

    def targets(self) -> list[Target]:
        return check_targets(self.tables, self.never_buy.win_share if self.never_buy else None)

    def play(self, workers: Workers, progress: Callable[[int], object]) -> None:
        """`progress` is told how many more games have ended."""
        for setup in self.setups:
            tally = Tally(setup)
            match = self._match(setup, self.spec, self.spec)
            try:
                for summary in self_play(match, self.games, workers):
                    tally.add(summary)
                    progress(1)
            finally:
                if tally.games:
                    self.tables.append(tally.measures())

        def play_duel(match: Match, games: int) -> Duel:
            run = MatchRun(match, games)
            for _ in run.play(workers):
                progress(1)
            return Duel(match.specs[0], match.specs[1], run.games, run.standings()[0].win_share)

        # Both sides are the net, whoever played itself, so that buying is the only difference.
        setup = self.setups[0]
        net, bias = NetCache(self.weights)[setup], goal_bias(setup, "never-buy")
        never_buy = NetMatch((NEVER_BUY, "net"), setup, self.seed, first=net, rival=net, bias=bias)
        self.never_buy = play_duel(never_buy, self.games)
        for pair in (("net", WEAKER), (STRONGER, "net")) if self.skill_games else ():
            duel = play_duel(self._match(setup, *pair), self.skill_games)
            self.skill.append(duel._replace(spec=pair[0], rival=pair[1]))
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
