"""What an exam says about each bot. The turns of a game hang together, so a game is one sample."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from aquatica.analysis.kinds import DecisionKind, Stage
from aquatica.arena.moves.exam import Answer, Exam, log_at
from aquatica.arena.moves.suite import SuiteGame
from aquatica.arena.moves.values import SuitePosition, SuiteTurn
from aquatica.stats import Z95, Estimate, ratio, share

MISSES_SHOWN = 10
_NO_LOSS = 1e-6


@dataclass(frozen=True)
class Miss:
    number: int
    """Of the position in the exam, from 1."""
    game: SuiteGame
    position: SuitePosition
    answer: Answer

    @cached_property
    def log(self) -> str:
        """For `suggest`."""
        return log_at(self.game, self.position).view().log()

    @cached_property
    def best(self) -> list[SuiteTurn]:
        """By all the rollouts: the best turn, and any that ties with it."""
        ranked, chance = self.position.ranked(), self.position.chance
        return [turn for turn in ranked if chance(turn) == chance(ranked[0])]

    @property
    def cost(self) -> float:
        """How far the bot's turn is behind the one that is shown as better."""
        turn, chance = self.answer.turn, self.position.chance
        return min(1.0, chance(self.best[0]) - (chance(turn) if turn else 0))

    def to_json(self) -> dict[str, Any]:
        position, turn, best = self.position, self.answer.turn, self.best
        error = position.gap_error(turn, best[0]) if turn else position.error(best[0])
        return {
            "position": self.number,
            "stage": position.stage,
            "kind": max(self.answer.losses, key=lambda pair: pair[1])[0],
            "played": turn and turn.moves,
            "best": [one.moves for one in best],
            "best_chance": round(min(1.0, position.chance(best[0])), 6),
            "chance_lost": round(self.cost, 6),
            "chance_lost_within": round(Z95 * error, 6),
        }


@dataclass(frozen=True)
class Marks:
    """One bot's results. `place` is its place among the exam's bots."""

    exam: Exam
    place: int

    @property
    def spec(self) -> str:
        return self.exam.bots[self.place].spec

    @cached_property
    def answers(self) -> list[Answer]:
        return [answer for _, answers in self.exam.answers_of(self.place) for answer in answers]

    @property
    def turns(self) -> int:
        return sum(game.turn_count for game, _ in self.exam.answers_of(self.place))

    @property
    def mean_loss(self) -> Estimate:
        return ratio(self._by_game(lambda answer: answer.loss))

    @property
    def by_stage(self) -> dict[Stage, Estimate]:
        """A turn of that stage."""
        return {stage: ratio(self._by_game(lambda answer: answer.loss, stage)) for stage in Stage}

    @property
    def by_kind(self) -> dict[DecisionKind, Estimate]:
        """Each kind's part of the mean loss."""

        def part(kind: DecisionKind) -> Estimate:
            return ratio(self._by_game(lambda answer: answer.loss_by(kind)))

        return {kind: part(kind) for kind in DecisionKind}

    @property
    def solved(self) -> Estimate:
        """For endgames, each of which is from a game of its own."""
        return share(answer.loss < _NO_LOSS for answer in self.answers)

    @property
    def seconds_a_turn(self) -> float:
        return sum(answer.seconds for answer in self.answers) / self.turns

    @property
    def forfeits(self) -> int:
        return sum(answer.turn is None for answer in self.answers)

    @property
    def level(self) -> str | None:
        """The level whose loss is nearest, unless the whole interval lies beyond every level's."""
        losses, loss = self.exam.levels(), self.mean_loss
        if len(losses) < 2 or not math.isfinite(loss.high):
            return None
        nearest = min(losses, key=lambda level: abs(losses[level] - loss.value))
        if loss.high < min(losses.values()):
            return f"above {nearest}"
        return f"below {nearest}" if loss.low > max(losses.values()) else nearest

    def loss_beyond(self, other: "Marks") -> Estimate:
        """How much more it loses a turn than another bot, in the same positions."""
        own, others = (one._by_game(lambda answer: answer.loss) for one in (self, other))
        return ratio((a - b, turns) for (a, turns), (b, _) in zip(own, others, strict=True))

    def misses(self, most: int | None = MISSES_SHOWN) -> list[Miss]:
        """The costliest first."""
        answered = (
            (game, *pair)
            for game, answers in self.exam.answers_of(self.place)
            for pair in zip(game.positions, answers, strict=True)
        )
        found = [Miss(number, *one) for number, one in enumerate(answered, 1)]
        costly = (miss for miss in found if miss.answer.loss >= _NO_LOSS and miss.cost >= _NO_LOSS)
        return heapq.nlargest(most or len(found), costly, key=lambda miss: miss.cost)

    def row(self) -> dict[str, Any]:
        """The figures that are neither by stage nor by kind."""
        return {
            "spec": self.spec,
            **self.mean_loss.to_json("mean_loss"),
            "level": self.level,
            "turns": self.turns,
            "ms_per_turn": round(1000 * self.seconds_a_turn, 4),
            "unlisted": sum(not answer.is_listed for answer in self.answers),
            "forfeits": self.forfeits,
        }

    def _by_game(
        self, loss: Callable[[Answer], float], stage: Stage | None = None
    ) -> Iterator[tuple[float, int]]:
        """Each game's total, and its number of turns. A turn is of the stage that it starts in."""
        for game, answers in self.exam.answers_of(self.place):
            stages = {one.turn_number: one.stage for one in reversed(game.positions)}
            counted = {turn for turn, its_stage in stages.items() if stage in (None, its_stage)}
            pairs = zip(game.positions, answers, strict=True)
            total = sum(loss(answer) for one, answer in pairs if one.turn_number in counted)
            yield total, len(counted)


def marks_of(exam: Exam) -> list[Marks]:
    """In the order of the bots."""
    return [Marks(exam, place) for place in range(len(exam.bots))]


def differences(marks: list[Marks]) -> list[tuple[Marks, Marks, Estimate]]:
    """For each pair, how much more the first loses than the second."""
    return [(one, other, one.loss_beyond(other)) for one, other in combinations(marks, 2)]
