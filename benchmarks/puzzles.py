"""Draw the shipped puzzles: from move suites, and then from new games between bots.

    python -m benchmarks.puzzles

A position is a puzzle if a simple bot misses its best idea, and two judges agree that the idea is
clearly the best: the coach's search with its prover, and rollouts that played no part in finding
it. With no SUITES it reads the shipped ones. The file is saved after each new puzzle.
"""

import gzip
import itertools
import json
import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from aquatica.analysis.kinds import decision_kind, is_race
from aquatica.analysis.lookahead import after
from aquatica.analysis.marks import Mark, mark_of
from aquatica.analysis.proofs import prove
from aquatica.analysis.result import MoveValue
from aquatica.arena.moves.candidates import likely_lines
from aquatica.arena.moves.lines import line_of, read_line
from aquatica.arena.moves.rating import RolloutPlayer, proven_chance
from aquatica.arena.moves.suite import SHIPPED as SUITES
from aquatica.arena.moves.suite import SuiteGame, load_suite
from aquatica.bots import Bot, decide, make_bot
from aquatica.bots.analyst import analyse_turns, rate_turn
from aquatica.files import write_atomic
from aquatica.game import Game, Move, Verb, View
from aquatica.game.codes import decode_move, encode_move
from aquatica.progress.collection import SHIPPED, ShippedPuzzle, read_puzzles
from aquatica.progress.puzzles import Difficulty, Theme, Turn, asked_part, key_of
from search.jit import seed_from

LEVEL_TRIES = 5
"""A level may slip at random, so it is asked so often."""
SCOUT = "guided:iterations=200"
"""It looks for a clear idea where no suite has rated the turns."""
SCOUTED_MOVES = 6
DECIDED = 0.95
"""From this chance to win on, no turn outside a race is clearly the best."""
JUDGE = "guided:iterations=2000"
TABLES = (("casual", "casual"), ("casual", "strong"), ("strong", "strong"))
"""Who plays the new games."""
LEAST_MOVES = 4
"""With fewer, a guess would do."""
LEAST_CHANCE = 0.2
"""The best turn leaves at least this chance to win: a lost game makes a dull puzzle."""
CLEAR_GAP = 0.05
"""Every other idea is at least this far behind, in chance to win."""
AS_GOOD = 0.015
"""A form of the best idea that is no further behind in the rollouts is an answer too."""
DEALS = (24, 48, 96, 192)
"""A turn is rolled out in more deals for as long as its gap is in doubt."""
DOUBT = 2
"""In standard errors."""
HARDLY_TRIED = 0.05
"""A gap with a larger standard error is measured by the rollouts instead."""
ROLLOUT_ROUNDS = 5
MOST_OF_A_THEME = 0.35
"""A share of the collection."""
ROUNDS_APART = 2
"""Two puzzles from one game."""
_DETAILS = (Verb.REPLACE, Verb.USE, Verb.SKIP, Verb.DISCARD)


@dataclass(frozen=True)
class Candidate:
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


@cache
def bot(spec: str) -> Bot:
    return make_bot(spec, threads=1)


def clear_idea(gaps: dict[Turn, float]) -> Idea | None:
    for with_details in (False, True):
        idea = Idea.of(next(iter(gaps)), with_details)
        others = [gap for turn, gap in gaps.items() if not idea.is_in(turn)]
        if others and min(others) >= CLEAR_GAP:
            return idea
    return None


def gaps_of(view: View, turns: Iterable[tuple[Turn, float]]) -> dict[Turn, float]:
    gaps: dict[Turn, float] = {}
    for turn, gap in turns:
        gaps.setdefault(asked_part(view, turn), gap)
    return gaps


def decoded(view: View, line: Iterable[int]) -> Turn:
    return tuple(decode_move(view.setup, code) for code in line)


def encoded(view: View, turn: Turn) -> tuple[int, ...]:
    return tuple(encode_move(view.setup, move) for move in turn)


def from_suite(game: SuiteGame) -> Iterator[Candidate]:
    for log, position in game.replay():
        view, ranked = log.view(), position.ranked()
        turns = [decoded(view, read_line(view.setup, turn.moves)) for turn in ranked]
        gaps = [position.chance(ranked[0]) - position.chance(turn) for turn in ranked]
        yield Candidate(log, tuple(game.played_by), gaps_of(view, zip(turns, gaps, strict=True)))


def is_worth_scouting(view: View) -> bool:
    """Outside a race, only where the game is open, and the net and greedy disagree."""
    if len(view.legal_moves) < LEAST_MOVES:
        return False
    if is_race(view.position):
        return True
    best = bot("net").analyse(view).moves[0]
    is_open = LEAST_CHANCE < best.win < DECIDED
    return is_open and best.move != bot("greedy").choose(view)


def from_new_game(seed: int, number: int) -> Iterator[Candidate]:
    """The start of each turn that the scout finds a clear idea in."""
    table, game = TABLES[number % len(TABLES)], Game(seed=seed_from(seed, "puzzles", number))
    while not game.over:
        view, seat = game.view(), game.mover
        if is_worth_scouting(view):
            moves = bot(SCOUT).analyse(view).moves
            gaps = gaps_of(view, ((one.line, one.loss) for one in moves[:SCOUTED_MOVES]))
            if moves[0].win >= LEAST_CHANCE and clear_idea(gaps):
                yield Candidate(Game.from_record(view.log()), table, gaps)
        while not game.over and game.mover == seat:
            game.push(decide(bot(table[seat - 1]), game))


def games(suites: Iterable[Path], seed: int) -> Iterator[Iterator[Candidate]]:
    for suite in map(load_suite, suites):
        yield from map(from_suite, suite.rated_games())
    for number in itertools.count():
        yield from_new_game(seed, number)


class Rollouts:
    """Turns from one view, each set against the best one in the same deals."""

    def __init__(self, view: View, best: MoveValue) -> None:
        self.view, self.best, self.is_won = view, asked_part(view, best.line), best.proven == "wins"
        self.player = RolloutPlayer(bot(JUDGE).weights(view.setup), ROLLOUT_ROUNDS, seed=1)
        self._value = best
        self._results = {self.best: np.ones(DEALS[-1])} if self.is_won else {}

    def is_behind(self, turn: Turn, least: float) -> bool:
        """Whether it gives up at least so much, and more than the noise."""
        for deals in DEALS:
            gaps = self._first(self.best, deals) - self._first(turn, deals)
            # A few deals may all agree by chance, so one that differs wholly is counted in.
            doubt = DOUBT * math.sqrt(gaps.var() * deals + 1) / deals
            if abs(gaps.mean() - least) > doubt:
                break
        return bool(gaps.mean() >= max(least, doubt))

    def is_as_good(self, turn: Turn) -> bool:
        gaps = self._first(self.best, DEALS[-2]) - self._first(turn, DEALS[-2])
        return bool(gaps.mean() < AS_GOOD)

    def sharpened(self, value: MoveValue) -> MoveValue:
        """With the rollouts' gap, if the search hardly tried the turn."""
        if value.loss_error < HARDLY_TRIED:
            return value
        turn = asked_part(self.view, value.line)
        gaps = self._first(self.best, DEALS[-2]) - self._first(turn, DEALS[-2])
        win, error = max(0.0, self._value.win - gaps.mean()), gaps.std() / math.sqrt(len(gaps))
        return replace(value, win=float(win), error=float(error)).against(self._value)

    def _first(self, turn: Turn, deals: int) -> NDArray[np.float64]:
        position, line = self.view.position, encoded(self.view, turn)
        if turn not in self._results:
            proven = proven_chance(position, line, self.player.proof_work)
            self._results[turn] = np.zeros(0) if proven is None else np.full(DEALS[-1], proven)
        if (done := len(self._results[turn])) < deals:
            more = self.player.results(position, line, range(done, deals))
            self._results[turn] = np.concatenate([self._results[turn], more])
        return self._results[turn][:deals]


def answers_to(idea: Idea, rivals: Sequence[Turn], rollouts: Rollouts) -> tuple[Turn, ...]:
    """The good forms of the idea. None, unless every other likely turn is clearly behind."""
    view, best = rollouts.view, rollouts.best
    likely = (decoded(view, line) for line in likely_lines(rollouts.player.weights, view.position))
    turns = dict.fromkeys(asked_part(view, turn) for turn in (*rivals, *likely))
    if not all(idea.is_in(turn) or rollouts.is_behind(turn, CLEAR_GAP) for turn in turns):
        return ()
    forms = (turn for turn in turns if idea.is_in(turn) and Counter(turn) != Counter(best))
    return best, *(() if rollouts.is_won else filter(rollouts.is_as_good, forms))


def is_a_mistake(best: MoveValue, turn: MoveValue) -> bool:
    return mark_of(best, turn) in (Mark.MISTAKE, Mark.BLUNDER)


def turn_of(spec: str, log: Game, seed: int = 0) -> Turn:
    view = log.view()
    return asked_part(view, decoded(view, line_of(bot(spec), log, seed)))


def obvious_turn(log: Game, idea: Idea, best: Turn) -> Turn | None:
    """Greedy's, if it misses the idea; or the net's, which tempts more, if that misses too.

    Both see a win within the turn. There the obvious move is the one that scores most.
    """
    if not idea.is_in(greedy := turn_of("greedy", log)):
        return greedy if idea.is_in(net := turn_of("net", log)) else net
    view = log.view()
    proofs = prove(view.position, encoded(view, view.legal_moves))
    wins = decoded(view, (move for move, proof in proofs.items() if proof.wins))
    scoring = max(view.legal_moves, key=lambda move: after(view, move).scores[view.seat - 1])
    return (scoring,) if best[0] in wins and scoring not in wins else None


def difficulty_of(log: Game, idea: Idea) -> Difficulty:
    def mostly_finds(level: str) -> bool:
        finds = sum(idea.is_in(turn_of(level, log, seed)) for seed in range(LEVEL_TRIES))
        return finds > LEVEL_TRIES / 2

    if not mostly_finds("strong"):
        return Difficulty.HARD
    return Difficulty.EASY if mostly_finds("casual") else Difficulty.MEDIUM


class PuzzleMaker:
    def __init__(self, puzzles: Iterable[ShippedPuzzle], count: int) -> None:
        self.puzzles = {one.key: one for one in puzzles}
        self.count = count

    def add_from(self, game: Iterable[Candidate], path: Path) -> None:
        next_round = 0
        for candidate in game:
            round_ = candidate.log.round_at(len(candidate.log.entries))
            is_due = round_ >= next_round and len(self.puzzles) < self.count
            if is_due and (puzzle := self._puzzle(candidate)):
                self.puzzles[puzzle.key], next_round = puzzle, round_ + ROUNDS_APART
                self._save(path)

    def _save(self, path: Path) -> None:
        ordered = sorted(self.puzzles.values(), key=lambda one: (one.difficulty, one.key))
        exact = msgspec.json.encode([replace(one, number=n) for n, one in enumerate(ordered, 1)])
        rounded = json.loads(exact, parse_float=lambda text: round(float(text), 4))
        write_atomic(path, gzip.compress(msgspec.json.encode(rounded), 6, mtime=0))

    def _puzzle(self, candidate: Candidate) -> ShippedPuzzle | None:
        """The cheap checks come first."""
        view, idea = candidate.log.view(), clear_idea(candidate.gaps)
        first = next(iter(candidate.gaps))
        if len(view.legal_moves) < LEAST_MOVES or not idea or after(view, first[0]).over:
            return None
        if not (obvious := obvious_turn(candidate.log, idea, first)):
            return None
        kind = decision_kind(view.position, encoded(view, first), encoded(view, obvious))
        if not self._has_room(Theme(kind)):
            return None

        analysis = replace(analyse_turns(bot(JUDGE), view), seconds=0.0)
        best = analysis.moves[0]
        theme = Theme.of(best, kind)
        accepted = (asked_part(view, one.line) for one in analysis.moves if not mark_of(best, one))
        if best.win < LEAST_CHANCE or not all(map(idea.is_in, accepted)):
            return None
        missed = rate_turn(bot(JUDGE), view, 0, analysis, obvious)
        if not is_a_mistake(best, missed) or after(view, best.move).over:
            return None
        if idea.is_in(asked_part(view, missed.line)) or not self._has_room(theme):
            return None

        rivals = [*candidate.gaps, *(one.line for one in analysis.turns), missed.line]
        rollouts = Rollouts(view, best)
        if not (answers := answers_to(idea, rivals, rollouts)):
            return None
        if not is_a_mistake(best, missed := rollouts.sharpened(missed)):
            return None
        difficulty = difficulty_of(candidate.log, idea)
        known_by = key_of(view), view.log(), candidate.played_by
        return ShippedPuzzle(*known_by, theme, difficulty, analysis, missed, answers)

    def _has_room(self, theme: Theme) -> bool:
        alike = sum(one.theme == theme for one in self.puzzles.values())
        return alike < MOST_OF_A_THEME * self.count


@click.command(help=__doc__)
@click.argument("suites", type=click.Path(exists=True, path_type=Path), nargs=-1)
@click.option("--count", default=200, show_default=True, help="Stop at so many puzzles.")
@click.option("--add", is_flag=True, help="Keep the puzzles that are there.")
@click.option("--seed", default=0, show_default=True, help="Deals the new games.")
@click.option("--minutes", type=float, default=math.inf, help="Stop after so much CPU time.")
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED)
def main(
    suites: tuple[Path, ...], count: int, add: bool, seed: int, minutes: float, out: Path
) -> None:
    maker, deadline = PuzzleMaker(read_puzzles(out) if add else (), count), 60 * minutes
    for number, game in enumerate(games(suites or sorted(SUITES.glob("*.suite")), seed), 1):
        maker.add_from(game, out)
        click.echo(f"\r{len(maker.puzzles)} puzzles from {number} games", nl=False, err=True)
        if len(maker.puzzles) >= count or time.process_time() > deadline:
            break
    puzzles = maker.puzzles.values()
    click.echo(f"\nin {time.process_time():.0f} CPU-seconds")
    click.echo(dict(Counter(one.difficulty.name.lower() for one in puzzles)))
    click.echo(dict(Counter(str(one.theme) for one in puzzles).most_common()))


if __name__ == "__main__":
    main()
