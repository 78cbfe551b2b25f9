"""Add to the shipped puzzles: from the shipped suites, and then from new games between bots.

    python -m benchmarks.puzzles --count 240

A position is a puzzle if a simple bot misses its best idea, and two judges agree that the idea is
clearly the best: the coach's search with its prover, and rollouts that played no part in finding
it. The file is saved after each game, and a new run goes on where the last one stopped.
"""

import gzip
import itertools
import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace

from aquatica.analysis.kinds import decision_kind
from aquatica.analysis.lookahead import follow
from aquatica.analysis.marks import Mark, mark_of
from aquatica.analysis.result import Analysis, MoveValue
from aquatica.arena.moves.lines import line_of, read_line
from aquatica.arena.moves.rating import RolloutPlayer
from aquatica.arena.moves.suite import SHIPPED as SUITES
from aquatica.arena.moves.suite import SuiteGame, load_suite
from aquatica.bots import decide, make_bot
from aquatica.bots.analyst import analyse_turns, rate_turn
from aquatica.files import data_dir, write_atomic
from aquatica.game import Game, Move, Verb, View
from aquatica.game.codes import decode_move, encode_move
from aquatica.progress.collection import SHIPPED, ShippedPuzzle, read_puzzles
from aquatica.progress.puzzles import Difficulty, Theme, is_refill, key_of
from search.jit import seed_from

Turn = tuple[Move, ...]

MISSED_BY = {
    Difficulty.HARD: "guided:iterations=100",
    Difficulty.MEDIUM: "net",
    Difficulty.EASY: "greedy",
}
SCOUT = "guided:iterations=300"
"""It looks for a clear idea where no suite has rated the turns."""
JUDGE = "guided:iterations=4000"
TABLES = (("casual", "casual"), ("casual", "strong"), ("strong", "strong"))
"""Who plays the new games."""
LEAST_MOVES = 4
CLEAR_GAP = 0.04
"""Every other idea is at least this far behind, in chance to win."""
AS_GOOD = 0.015
"""A turn that is no further behind in the rollouts must be accepted."""
ROLLOUTS = 160
ROLLOUT_ROUNDS = 6
MOST_OF_A_THEME = 0.3
MOST_EASY = 0.55
"""Shares of the collection."""
_DETAILS = (Verb.REPLACE, Verb.USE, Verb.SKIP, Verb.DISCARD)


@dataclass(frozen=True)
class Lead:
    """A position that may be a puzzle: turns from it, best first, and what each gives up."""

    log: Game
    played_by: tuple[str, ...]
    gaps: dict[Turn, float]


@dataclass(frozen=True)
class Idea:
    """The moves of a turn in any order. What it replaces or discards counts only `with_details`."""

    moves: frozenset[Move]
    with_details: bool

    @classmethod
    def of(cls, turn: Turn, with_details: bool) -> "Idea":
        left_out = (Verb.END,) if with_details else (Verb.END, *_DETAILS)
        return cls(frozenset(move for move in turn if move.verb not in left_out), with_details)

    def is_in(self, turn: Turn) -> bool:
        return self == Idea.of(turn, self.with_details)


def asked_part(view: View, turn: Iterable[Move]) -> Turn:
    """As much of a turn as a puzzle asks for: one move of a refill, or else up to `end`."""
    moves, end = tuple(turn), Move(Verb.END)
    return moves[: 1 if is_refill(view) else (*moves, end).index(end) + 1]


def clear_idea(gaps: dict[Turn, float]) -> Idea | None:
    for with_details in (False, True):
        idea = Idea.of(next(iter(gaps)), with_details)
        others = [gap for turn, gap in gaps.items() if not idea.is_in(turn)]
        if others and min(others) >= CLEAR_GAP:
            return idea
    return None


def gaps_of(view: View, turns: Iterable[tuple[Iterable[Move], float]]) -> dict[Turn, float]:
    gaps: dict[Turn, float] = {}
    for turn, gap in turns:
        gaps.setdefault(asked_part(view, turn), gap)
    return gaps


def decoded(view: View, line: Iterable[int]) -> Turn:
    return tuple(decode_move(view.setup, code) for code in line)


def encoded(view: View, turn: Turn) -> tuple[int, ...]:
    return tuple(encode_move(view.setup, move) for move in turn)


def suite_leads(game: SuiteGame) -> Iterator[Lead]:
    for log, position in game.replay():
        view, ranked = log.view(), position.ranked()
        turns = [decoded(view, read_line(view.setup, turn.moves)) for turn in ranked]
        gaps = [position.chance(ranked[0]) - position.chance(turn) for turn in ranked]
        yield Lead(log, tuple(game.played_by), gaps_of(view, zip(turns, gaps, strict=True)))


def game_leads(number: int) -> Iterator[Lead]:
    """The start of each turn of a new game."""
    table, scout = TABLES[number % len(TABLES)], make_bot(SCOUT, threads=1)
    game, bots = Game(seed=seed_from(0, "puzzles", number)), [make_bot(spec) for spec in table]
    while not game.over:
        view, seat = game.view(), game.mover
        if len(view.legal_moves) >= LEAST_MOVES:
            gaps = gaps_of(view, ((one.line, one.loss) for one in scout.analyse(view).moves))
            if clear_idea(gaps):
                yield Lead(Game.from_record(view.log()), table, gaps)
        while not game.over and game.mover == seat:
            game.push(decide(bots[seat - 1], game))


def sources(suites: Iterable[Path]) -> Iterator[tuple[str, Iterator[Lead]]]:
    """Each game's name, and its leads, which cost nothing until they are read."""
    for suite in map(load_suite, suites):
        digest = suite.digest
        for number, game in enumerate(suite.rated_games()):
            yield f"{digest}-{number}", suite_leads(game)
    for number in itertools.count():
        yield f"new-{number}", game_leads(number)


class PuzzleMaker:
    def __init__(self, puzzles: Iterable[ShippedPuzzle], count: int) -> None:
        self.puzzles = {one.key: one for one in puzzles}
        self.count = count
        self._judge = make_bot(JUDGE, threads=1)
        self._missers = {level: make_bot(spec, threads=1) for level, spec in MISSED_BY.items()}

    @property
    def numbered(self) -> list[ShippedPuzzle]:
        return [one for one in self.puzzles.values() if one.number]

    def add_from(self, leads: Iterable[Lead]) -> None:
        """Two puzzles from one game are at least two rounds apart."""
        next_round = 0
        for lead in leads:
            round_ = lead.log.round_at(len(lead.log.entries))
            is_due = round_ >= next_round and len(self.numbered) < self.count
            if is_due and (puzzle := self._puzzle(lead)):
                self.puzzles.setdefault(puzzle.key, puzzle)
                next_round = round_ + 2

    def save(self, path: Path) -> None:
        ordered = sorted(self.numbered, key=lambda one: (one.difficulty, one.key))
        numbered = [replace(one, number=number) for number, one in enumerate(ordered, 1)]
        retired = [one for one in self.puzzles.values() if not one.number]
        write_atomic(path, gzip.compress(msgspec.json.encode([*numbered, *retired]), mtime=0))

    def _puzzle(self, lead: Lead) -> ShippedPuzzle | None:
        """The cheap checks come first."""
        view, idea = lead.log.view(), clear_idea(lead.gaps)
        if len(view.legal_moves) < LEAST_MOVES or not idea:
            return None
        if not (miss := self._miss(lead.log, idea)):
            return None
        difficulty, obvious = miss
        lines = (encoded(view, turn) for turn in (next(iter(lead.gaps)), obvious))
        kind = decision_kind(view.position, *lines)
        if not self._has_room(Theme(kind), difficulty):
            return None
        analysis = analyse_turns(self._judge, view)
        theme = Theme.of(analysis.moves[0], kind)
        if not self._has_room(theme, difficulty):
            return None
        if not self._is_confirmed(view, analysis, idea, obvious):
            return None
        timeless = replace(analysis, seconds=0.0)
        return ShippedPuzzle(
            key_of(view), view.log(), theme, difficulty, lead.played_by, obvious, timeless, number=1
        )

    def _miss(self, log: Game, idea: Idea) -> tuple[Difficulty, Turn] | None:
        view = log.view()
        for difficulty, bot in self._missers.items():
            if not idea.is_in(turn := asked_part(view, decoded(view, line_of(bot, log, 0)))):
                return difficulty, follow(view, turn)[0]
        return None

    def _has_room(self, theme: Theme, difficulty: Difficulty) -> bool:
        numbered = self.numbered
        easy = sum(one.difficulty == Difficulty.EASY for one in numbered)
        if difficulty == Difficulty.EASY and easy >= MOST_EASY * self.count:
            return False
        return sum(one.theme == theme for one in numbered) < MOST_OF_A_THEME * self.count

    def _is_confirmed(self, view: View, analysis: Analysis, idea: Idea, obvious: Turn) -> bool:
        """The coach accepts no other idea, and the rollouts bear it out on each of its turns."""
        best, rate = analysis.moves[0], partial(rate_turn, self._judge, view, 0, analysis)
        answer = asked_part(view, best.line)
        accepted = (asked_part(view, one.line) for one in analysis.moves if not mark_of(best, one))
        if follow(view, answer[:1])[1].over or not all(map(idea.is_in, accepted)):
            return False
        if mark_of(best, missed := rate(obvious)) in (None, Mark.INACCURACY):
            return False
        player = RolloutPlayer(self._judge.weights(view.setup), ROLLOUT_ROUNDS, 1, ROLLOUTS)

        def results(value: MoveValue) -> np.ndarray:
            if value.proven:
                return np.full(ROLLOUTS, float(value.proven == "wins"))
            line = encoded(view, asked_part(view, value.line))
            return player.results(view.position, line, range(ROLLOUTS))

        best_results = results(best)
        for value in (*analysis.turns[1:], missed):
            gaps = best_results - results(value)
            if not idea.is_in(asked_part(view, value.line)):
                if gaps.mean() < max(CLEAR_GAP, 2 * gaps.std() / math.sqrt(ROLLOUTS)):
                    return False
            elif gaps.mean() < AS_GOOD and mark_of(best, value):
                return False
        return True


@click.command(help=__doc__)
@click.argument("suites", type=click.Path(exists=True, path_type=Path), nargs=-1)
@click.option("--count", default=240, show_default=True, help="Stop at so many puzzles.")
@click.option("--minutes", type=float, default=math.inf, help="Stop after so much CPU time.")
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED)
def main(suites: tuple[Path, ...], count: int, minutes: float, out: Path) -> None:
    maker = PuzzleMaker(read_puzzles(out) if out.exists() else (), count)
    progress = data_dir() / f"{out.name}.sifted"
    sifted = progress.read_text().split() if progress.exists() and out.exists() else []
    deadline = time.process_time() + 60 * minutes
    for name, leads in sources(suites or sorted(SUITES.glob("*.suite"))):
        if len(maker.numbered) >= count or time.process_time() > deadline:
            break
        if name not in sifted:
            maker.add_from(leads)
            maker.save(out)
            sifted.append(name)
            write_atomic(progress, "\n".join(sifted))
    click.echo(f"{len(maker.numbered)} puzzles from {len(sifted)} games")
    click.echo(dict(Counter(one.difficulty.name.lower() for one in maker.numbered)))
    click.echo(dict(Counter(str(one.theme) for one in maker.numbered).most_common()))


if __name__ == "__main__":
    main()
