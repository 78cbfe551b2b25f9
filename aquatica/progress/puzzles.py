"""Positions to solve: one's own worst decisions, and shipped positions with a proven win."""

import contextlib
import hashlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from aquatica.bots import Bot
from aquatica.coach.advice import compare
from aquatica.coach.review import Decision, Progress
from aquatica.coach.verdicts import Comparison, Mark
from aquatica.files import FileError, data_dir, read_text, write_atomic
from aquatica.game import Game, Move, View
from aquatica.game.narrate import describe_move
from aquatica.game.reader import MAX_RECORD_BYTES, read_games
from aquatica.progress.mistakes import reviewed
from aquatica.progress.stats import RECENT_GAMES
from aquatica.session.history import results
from aquatica.text.i18n import _

_SHIPPED = Path(__file__).with_name("wins.txt")


@dataclass(frozen=True)
class Puzzle:
    key: str
    view: View
    played: Move | None = None
    """What was played in the game. With none, the task is to win this turn."""

    @classmethod
    def of(cls, view: View, played: Move | None = None) -> Self:
        return cls(hashlib.sha256(view.log().encode()).hexdigest()[:12], view, played)

    @classmethod
    def from_decision(cls, decision: Decision) -> Self:
        return cls.of(decision.view, decision.move)

    @property
    def task(self) -> str:
        if self.played is None:
            return _("You can win this turn. Find the way.")
        move = describe_move(self.view, self.played)
        return _("In the game: {move}. Find something better.").format(move=move)

    def attempt(self, move: Move, coach: Bot, seed: int = 0) -> "Attempt":
        """Any move that a review would not mark is right. A win must be played to its end."""
        comparison = compare(self.view, move, coach, seed)
        if comparison.mark:
            return Attempt(comparison, solved=False)
        if self.played is None:
            game = self.view.sample()
            game.push(move)
            while len(game.legal_moves) == 1:
                game.push(game.legal_moves[0])
            if not game.over and game.mover == self.view.seat:
                return Attempt(comparison, solved=False, rest=replace(self, view=game.view()))
        with contextlib.suppress(FileError):
            write_atomic(_solved_path(), "\n".join(sorted(solved_keys() | {self.key})))
        return Attempt(comparison, solved=True)


@dataclass(frozen=True)
class Attempt:
    comparison: Comparison
    solved: bool
    rest: Puzzle | None = None
    """The position after a right move that does not finish the puzzle."""


def solved_keys() -> set[str]:
    try:
        return set(read_text(_solved_path(), MAX_RECORD_BYTES).split())
    except FileError:
        return set()


def unsolved(coach: Bot, own: bool = True, progress: Progress | None = None) -> list[Puzzle]:
    """The mistakes and blunders of recent games, the costliest first, and then the shipped wins."""
    games = reviewed(results()[-RECENT_GAMES:] if own else [], coach, progress)
    decisions = [one for game in games for one in game.marked if one.mark != Mark.INACCURACY]
    puzzles = map(Puzzle.from_decision, sorted(decisions, key=lambda one: -one.loss))
    solved = solved_keys()
    return [puzzle for puzzle in (*puzzles, *shipped_wins()) if puzzle.key not in solved]


@cache
def shipped_wins() -> tuple[Puzzle, ...]:
    """The easiest first."""
    games = read_games(Game, read_text(_SHIPPED, MAX_RECORD_BYTES))
    return tuple(Puzzle.of(game.view()) for game in games)


def _solved_path() -> Path:
    return data_dir() / "solved-puzzles.txt"
