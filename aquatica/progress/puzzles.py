"""A position to solve, and which answers solve it. `collection` has the shipped ones."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum
from typing import Self

from msgspec.structs import replace

from aquatica.analysis.kinds import DecisionKind
from aquatica.analysis.lookahead import after, can_go_on, follow, open_move
from aquatica.analysis.result import Analysis, MoveValue
from aquatica.bots import Bot
from aquatica.bots.analyst import with_futures
from aquatica.coach.advice import compare
from aquatica.coach.review import Decision, Progress
from aquatica.coach.verdicts import Comparison, Mark
from aquatica.game import IllegalMoveError, Move, Verb, View
from aquatica.game.narrate import describe_move
from aquatica.progress.mistakes import reviewed
from aquatica.progress.stats import RECENT_GAMES
from aquatica.session.history import Result, results
from aquatica.session.seats import bot_name
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt

Turn = tuple[Move, ...]


class Theme(StrEnum):
    """A proven win, or else the kind of decision."""

    WIN = "win"
    FORCED_WIN = "forced_win"
    RACE = "race"
    PLAY_OR_BUY = "play_or_buy"
    RECOVER = "recover"
    SPELLS = "spells"
    REPLACE = "replace"
    ABILITY = "ability"
    DRAW_OR_DISCARD = "draw_or_discard"

    @classmethod
    def of(cls, best: MoveValue, kind: DecisionKind) -> "Theme":
        if best.proven == "wins":
            return cls.FORCED_WIN if best.proven_rounds else cls.WIN
        return cls(kind)

    @property
    def label(self) -> str:
        wins = {Theme.WIN: _("a win this turn"), Theme.FORCED_WIN: _("a forced win")}
        return wins.get(self) or DecisionKind(self).label


class Difficulty(IntEnum):
    """By the level that finds the idea as a rule: `casual`, `strong`, or neither."""

    EASY = 1
    MEDIUM = 2
    HARD = 3

    @property
    def label(self) -> str:
        return (_("easy"), _("medium"), _("hard"))[self - 1]


@dataclass(frozen=True)
class Puzzle:
    key: str
    """What it is known by among the solved ones."""
    view: View
    theme: Theme
    analysis: Analysis
    obvious: MoveValue
    """The turn that misses the idea. In a puzzle from one's own game, the move that was made."""
    source: str = ""
    number: int | None = None
    difficulty: Difficulty | None = None
    """Only a shipped puzzle has one."""
    answers: tuple[Turn, ...] = ()
    """The turns that rollouts have found as good as the best one, which is the first."""

    @classmethod
    def from_decision(cls, decision: Decision, source: str = "") -> Self:
        theme = Theme.of(decision.analysis.moves[0], decision.kind)
        view, played = decision.view, decision.comparison.idea.value
        return cls(key_of(view), view, theme, decision.analysis, played, source)

    @classmethod
    def from_game(cls, result: Result, decision: Decision) -> Self:
        source = _("Round {round} of your game against {opponent}, on {date}.").format(
            round=decision.round,
            opponent=bot_name(result.opponent),
            date=date.fromtimestamp(result.time),
        )
        return cls.from_decision(decision, source)

    @property
    def title(self) -> str:
        return _("Puzzle {number}").format(number=self.number) if self.number else _("Puzzle")

    @property
    def tags(self) -> list[str]:
        return [self.theme.label, *([self.difficulty.label] if self.difficulty else [])]

    @property
    def task(self) -> str:
        if self.theme == Theme.WIN:
            return _("You can win this turn. Find the way.")
        if self.difficulty is None:
            move = describe_move(self.view, self.obvious.move)
            return _("In the game: {move}. Find something better.").format(move=move)
        if self.theme == Theme.FORCED_WIN:
            return _("You can force a win, though not this turn. Find the turn that starts it.")
        return _("One idea is clearly the best here. Play the turn.")

    def answer(self, chosen: Sequence[str]) -> "Answer":
        """The moves that the player chose, with those in between that had no alternative."""
        answer = Answer((), self.view, is_whole=False)
        for text in chosen:
            if answer.is_whole:
                raise IllegalMoveError(
                    _("the turn is over before '{move}'").format(move=excerpt(text))
                )
            answer = self._with(answer, open_move(answer.view, text))
            while not answer.is_whole and len(answer.view.legal_moves) == 1:
                answer = self._with(answer, answer.view.legal_moves[0])
        return answer

    def judge(self, moves: Sequence[Move], coach: Bot, seed: int = 0) -> Comparison:
        """Whatever a review would leave unmarked solves the puzzle.

        The coach is asked only about a turn that the puzzle does not know, in any order.
        """
        best = self.analysis.moves[0]
        if self.answers and self._is_same(moves, self.answers[0]):
            return Comparison.of(self.view, best, best)
        if any(self._is_same(moves, answer) for answer in self.answers):
            as_good = replace(best, move=moves[0], line=tuple(moves))
            return Comparison.of(self.view, as_good.against(best), best)
        if self._is_same(moves, asked_part(self.view, self.obvious.line)):
            return Comparison.of(self.view, self.obvious, best)
        return compare(self.view, moves, coach, seed, self.analysis)

    def solution(self, coach: Bot, seed: int = 0) -> Comparison:
        """The best turn, set against the obvious one."""
        obvious, best = (
            with_futures(coach, self.view, seed, value, self.analysis.iterations)
            for value in (self.obvious, self.analysis.moves[0])
        )
        return Comparison.of(self.view, obvious, best)

    def _is_same(self, one: Sequence[Move], other: Sequence[Move]) -> bool:
        if Counter(one) != Counter(other):
            return False
        return follow(self.view, one)[1].seats == follow(self.view, other)[1].seats

    def _with(self, answer: "Answer", move: Move) -> "Answer":
        made, view = (*answer.moves, move), after(answer.view, move)
        return Answer(made, view, self._is_whole(made, view))

    def _is_whole(self, made: Sequence[Move], view: View) -> bool:
        """A win is played out. Else the refill is asked for only where it is the whole puzzle."""
        if not can_go_on(view) or not view.legal_moves:
            return True
        if self.theme == Theme.WIN:
            return False
        return self.difficulty is None or is_refill(self.view) or made[-1].verb == Verb.END


@dataclass(frozen=True)
class Answer:
    moves: Turn
    view: View
    """After the moves."""
    is_whole: bool


def key_of(view: View) -> str:
    return hashlib.sha256(view.log().encode()).hexdigest()[:12]


def is_refill(view: View) -> bool:
    """Whether the mover has said `end`."""
    return view.phase in ("refill", "trim")


def asked_part(view: View, turn: Sequence[Move]) -> Turn:
    """As much of a turn as a shipped puzzle asks for: one move of a refill, or else up to `end`."""
    moves = (*turn, Move(Verb.END))
    return follow(view, moves[: 1 if is_refill(view) else moves.index(moves[-1]) + 1])[0]


def own_puzzles(
    coach: Bot, progress: Progress | None = None, played: Sequence[Result] | None = None
) -> list[tuple[Result, Decision]]:
    """The mistakes and blunders of recent games, or of those `played`, the costliest first."""
    games = reviewed(results()[-RECENT_GAMES:] if played is None else played, coach, progress)
    found = [(game.result, one) for game in games for one in game.marked]
    costly = (pair for pair in found if pair[1].mark != Mark.INACCURACY)
    return sorted(costly, key=lambda pair: -pair[1].loss)
