"""Make a suite, or add to one: more positions, more candidates, more rollouts."""

import copy
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Self

from aquatica.analysis.playouts import TO_THE_END
from aquatica.arena.ingredients import Ingredients
from aquatica.arena.match.games import ready_bot
from aquatica.arena.moves.endgames import find_endgame
from aquatica.arena.moves.finding import TurnFinder
from aquatica.arena.moves.lines import line_of
from aquatica.arena.moves.rating import Rater, RolloutPlayer
from aquatica.arena.moves.suite import Picks, Spent, Suite, SuiteError, SuiteGame
from aquatica.bots import LEVELS, Bot
from aquatica.engine import Setup
from aquatica.workers import Workers

_FINDING = "finding positions"
_ROLLOUT_TURNS = 12
_MOST_BARREN_GAMES = 2000
"""In a row. Some cards may never lead to an endgame."""
_SECONDS_BETWEEN_SAVES = 30


class SuiteMaker:
    """Each step yields as it goes. The file is kept up, so that a new run goes on from there."""

    def __init__(self, path: Path, suite: Suite, setup: Setup) -> None:
        self.path, self.suite, self.setup = path, suite, setup
        self._player = RolloutPlayer.of(suite, setup)
        self._saved = time.monotonic()

    @classmethod
    def start(cls, path: Path, setup: Setup, seed: int, of_endgames: bool) -> Self:
        rounds = TO_THE_END if of_endgames else _ROLLOUT_TURNS // setup.players
        return cls(path, Suite("aquatica suite 1", of_endgames, seed, rounds), setup)

    def find_positions(self, workers: Workers) -> Iterator[SuiteGame]:
        """Play games until the suite has the turns that are wanted."""
        suite, turns, barren = self.suite, self.suite.turns_wanted, 0
        if suite.turn_count >= turns:
            return
        find: Callable[[int], SuiteGame | None]
        if suite.of_endgames:
            find = partial(find_endgame, self.setup, self._player)
        else:
            find = TurnFinder(self.setup, self._player)
        for game, spent in workers.map(partial(_timed, find), count(suite.games_tried)):
            suite.games += [game] if game else []
            suite.games_tried += 1
            self._note(_FINDING, spent)
            barren = 0 if game else barren + 1
            if barren == _MOST_BARREN_GAMES:
                raise SuiteError(f"{barren:,} games in a row had no position that would do")
            if game:
                yield game
                if suite.turn_count >= turns:
                    return

    def usual_bots(self) -> list[Bot]:
        """`net` and the levels, but for one whose turns hang on the clock and so on the machine."""
        bots = [ready_bot(spec, self.setup) for spec in ("net", *LEVELS)]
        return [bot for bot in bots if bot.budget.ms is None]

    def roll_out(self, bots: Sequence[Bot], workers: Workers) -> Iterator[SuiteGame]:
        """Add the turns that the bots make to the candidates, and rate them all."""
        games, effort = self.suite.games, self.suite.effort_wanted
        made_of = {bot: Ingredients.of(bot, self.setup).digest for bot in bots}
        left = []
        for number, game in enumerate(games):
            if game.effort < effort or _new_bots(game, made_of):
                left.append(number)
            else:
                yield game
        deepen = partial(_deepened, self._player, made_of, effort)
        for place, (game, spent) in workers.completed(deepen, [games[number] for number in left]):
            games[left[place]] = game
            self._note(str(self._player), spent)
            yield game

    def summary(self) -> list[str]:
        suite = self.suite
        if not suite.games:
            return ["No position was found yet, so nothing is saved."]
        positions = [position for game in suite.games for position in game.positions]
        turns = [turn for position in positions for turn in position.turns]
        proven = sum(turn.proven is not None for turn in turns)
        done = sum(game.effort >= suite.effort_wanted for game in suite.games)
        command = "endgames --positions" if suite.of_endgames else "moves --suite"
        return [
            f"{self.path}: {suite.turn_count:,} turns in {len(positions):,} positions, with "
            f"{len(turns):,} candidates, {proven:,} of them proven.",
            f"{done} of {len(suite.games)} games are rolled out at effort {suite.effort_wanted}.",
            *(
                f"{spent.cpu_seconds / 60:.1f} CPU-minutes for "
                + (f"{spent.rollouts:,} rollouts by {work}." if spent.rollouts else f"{work}.")
                for work, spent in suite.spent.items()
            ),
            f"Use it with: aquatica-ai bench {command} {self.path}",
        ]

    def save(self) -> None:
        if self.suite.games:
            self.suite.save(self.path)
        self._saved = time.monotonic()

    def _note(self, work: str, spent: Spent) -> None:
        total = self.suite.spent.setdefault(work, Spent())
        total.cpu_seconds = round(total.cpu_seconds + spent.cpu_seconds, 3)
        total.rollouts += spent.rollouts
        if time.monotonic() - self._saved > _SECONDS_BETWEEN_SAVES:
            self.save()


def _timed(find: Callable[[int], SuiteGame | None], number: int) -> tuple[SuiteGame | None, Spent]:
    started = time.process_time()
    return find(number), Spent(time.process_time() - started)


def _new_bots(game: SuiteGame, made_of: Mapping[Bot, str]) -> list[Bot]:
    """Those that have not been asked about the game, or have changed since."""
    asked = {spec: picks.made_of for spec, picks in game.picks.items()}
    return [bot for bot, digest in made_of.items() if asked.get(bot.spec) != digest]


def _deepened(
    player: RolloutPlayer, made_of: Mapping[Bot, str], effort: int, game: SuiteGame
) -> tuple[SuiteGame, Spent]:
    """A copy, so that Ctrl-C never leaves a game half done in the suite."""
    game = copy.deepcopy(game)
    started, rollouts = time.process_time(), 0
    bots = {bot.spec: bot for bot in _new_bots(game, made_of)}
    game.picks |= {spec: Picks(made_of[bot], []) for spec, bot in bots.items()}
    game.effort = max(game.effort, effort)
    good = [picks for spec, picks in game.picks.items() if not _is_weakened(spec)]
    for number, (log, position) in enumerate(game.replay()):
        rater = Rater(player, log.view().position, position)
        for spec, bot in bots.items():
            game.picks[spec].turns.append(rater.add(line_of(bot, log, 0)))
        rater.deepen(game.effort, {picks.turns[number] for picks in good})
        rollouts += rater.rollouts
    return game, Spent(time.process_time() - started, rollouts)


def _is_weakened(spec: str) -> bool:
    return LEVELS.get(spec, "").startswith("net:")
