"""Put a suite's positions to bots, and find what each answer loses."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import msgspec

from aquatica.analysis.kinds import DecisionKind, decision_kind
from aquatica.arena.moves.lines import line_of, line_text, read_line
from aquatica.arena.moves.rating import Rater, RolloutPlayer
from aquatica.arena.moves.suite import Part, Suite, SuiteError, SuiteGame
from aquatica.arena.moves.values import SuitePosition, SuiteTurn
from aquatica.bots import LEVELS, Bot
from aquatica.bots.external import ForfeitError
from aquatica.bots.external.program import NO_ANSWER
from aquatica.engine import Position
from aquatica.engine.position import load_compiled
from aquatica.files import FileError, data_dir, write_atomic
from aquatica.game import Game
from aquatica.workers import Workers
from search.jit import seed_from

_STARTS_TRIED = 3

_Extras = dict[str, SuiteTurn]
"""Turns that a game's positions lack, by their entry and their moves."""


@dataclass(frozen=True)
class Answer:
    """A bot's turn in one position."""

    turn: SuiteTurn | None
    """None if it forfeited, which loses the whole of its chance."""
    losses: Sequence[tuple[DecisionKind | None, float]]
    """By each scoring stream: the kind of the choice against the best turn, and the loss."""
    seconds: float
    is_listed: bool = True
    """Whether the turn is among the suite's own."""

    @property
    def loss(self) -> float:
        return fmean(loss for _, loss in self.losses)

    def loss_by(self, kind: DecisionKind) -> float:
        return fmean(loss * (one == kind) for one, loss in self.losses)


class Exam:
    """Every bot answers all of a game at once, so their results can be compared at any time.

    `answers` has, for each game so far, a list for each bot. A turn that the suite lacks is rolled
    out, and kept in the data folder for the next run.
    """

    def __init__(
        self,
        suite: Suite,
        bots: Sequence[Bot],
        seed: int = 0,
        part: Part | None = "test",
        turns: int | None = None,
    ) -> None:
        self.suite, self.bots, self.seed, self.part = suite, bots, seed, part
        self.games = _first_games(suite.rated_games(part), turns)
        if not self.games:
            raise SuiteError("the suite has no rated position yet; run `bench make-suite` again")
        for bot in bots:
            if bot.sees_hands:
                raise SuiteError(f"a suite holds only seats' logs, so {bot.spec} can see no hand")
        self.answers: list[list[list[Answer]]] = []
        self._known_losses: list[dict[str, float]] = []

    @property
    def positions(self) -> int:
        return sum(len(game.positions) for game in self.games)

    def run(self, workers: Workers) -> Iterator[SuiteGame]:
        player = RolloutPlayer.of(self.suite, self.suite.setup)
        cache = _Cache(seed_from(self.suite.digest, str(player)))
        tasks = ((game, cache.extras(game)) for game in self.games)
        results = workers.map(partial(_answer_game, self.bots, player, self.seed), tasks)
        try:
            for game, (answers, extras) in zip(self.games, results, strict=True):
                self._known_losses.append(game.losses())
                self.answers.append(answers)
                cache.add(game, extras)
                yield game
        finally:
            cache.save()

    def levels(self) -> dict[str, float]:
        """The mean loss in the games so far, of each level whose turns the suite holds."""
        known = self._known_losses[: len(self.answers)]
        turns = sum(game.turn_count for game in self.games[: len(known)])
        return {
            level: sum(losses[level] for losses in known) / turns
            for level in LEVELS
            if all(level in losses for losses in known)
        }

    def answers_of(self, bot: int) -> Iterator[tuple[SuiteGame, list[Answer]]]:
        """The games so far, with the answers of the bot at this place among the bots."""
        return zip(self.games, (answers[bot] for answers in self.answers), strict=False)


class _Cache:
    """One that is damaged, or cannot be written, only costs time."""

    def __init__(self, name: int) -> None:
        self._path = data_dir() / "rollouts" / f"{name:016x}.json"
        self._games: dict[int, _Extras] = {}
        self._has_grown = False
        with contextlib.suppress(OSError, ValueError, msgspec.MsgspecError):
            self._games = msgspec.json.decode(self._path.read_bytes(), type=dict[int, _Extras])

    def extras(self, game: SuiteGame) -> _Extras:
        kept = self._games.get(seed_from(game.log), {})
        return {key: turn for key, turn in kept.items() if turn.is_rated}

    def add(self, game: SuiteGame, extras: _Extras) -> None:
        self._has_grown |= extras != self.extras(game)
        self._games[seed_from(game.log)] = extras

    def save(self) -> None:
        if self._has_grown:
            with contextlib.suppress(FileError):
                write_atomic(self._path, msgspec.json.encode(self._games))


def _first_games(games: Sequence[SuiteGame], turns: int | None) -> list[SuiteGame]:
    kept, count = [], 0
    for game in games:
        if turns is not None and count >= turns:
            break
        kept.append(game)
        count += game.turn_count
    return kept


def _answer_game(
    bots: Sequence[Bot], player: RolloutPlayer, seed: int, task: tuple[SuiteGame, _Extras]
) -> tuple[list[list[Answer]], _Extras]:
    game, extras = task
    load_compiled()
    answers, silences = [list[Answer]() for _ in bots], [0] * len(bots)
    for log, position in game.replay():
        view = log.view().position
        rater = Rater(player, view, position)
        for place, bot in enumerate(bots):
            bot.prepare(log.setup)
            started = time.perf_counter()
            try:
                line = line_of(bot, log, seed, rater.lines)
            except ForfeitError as error:
                silences[place] += error.cause.startswith(NO_ANSWER)
                if silences[place] == len(answers[place]) + 1 == _STARTS_TRIED:
                    raise SuiteError(f"{bot.spec} never made a move: it {error.cause}") from error
                lost = position.chance(position.ranked()[0])
                answers[place].append(Answer(None, [(None, lost)], time.perf_counter() - started))
                continue
            seconds, listed = time.perf_counter() - started, rater.find(line)
            key = f"{position.entry} {line_text(log.setup, line)}"
            if listed is None and key not in extras:
                extras[key] = rater.rate_apart(line, game.effort)
            turn = listed or extras[key]
            answers[place].append(
                Answer(turn, _losses(view, position, turn), seconds, bool(listed))
            )
    return answers, extras


def _losses(
    view: Position, position: SuitePosition, turn: SuiteTurn
) -> list[tuple[DecisionKind | None, float]]:
    def kind(best: SuiteTurn) -> DecisionKind:
        return decision_kind(view, *(read_line(view.setup, one.moves) for one in (turn, best)))

    return [(kind(best) if loss else None, loss) for best, loss in position.losses(turn)]


def log_at(game: SuiteGame, position: SuitePosition) -> Game:
    """The mover's log as far as the position."""
    return next(log for log, one in game.replay() if one is position)
