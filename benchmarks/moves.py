"""Check that `bench moves` measures what it claims, and print the tables of docs/moves.md.

    python -m benchmarks.moves --keep results              # everything
    python -m benchmarks.moves --keep results elo bias     # only these parts
    python -m benchmarks.moves --keep results --share 2    # twice the work; what is done is kept

elo      each bot's loss against its Elo from matches; the plot goes into the folder
bias     gaps between turns, rolled out again by a searching player
speed    the time that `bench moves --bot net` takes
sharp    the interval of the difference between 1,000 and 10,000 iterations

Every result goes into the folder as it is found, so a run that is cut short loses nothing.
"""

import itertools
import json
import math
import operator
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from matplotlib.figure import Figure

from aquatica.analysis.guesses import evaluate_moves
from aquatica.arena.bench.ratings import rate
from aquatica.arena.ingredients import Ingredients
from aquatica.arena.match.games import Match, ready_bot
from aquatica.arena.match.run import MatchRun
from aquatica.arena.match.standings import deal_share
from aquatica.arena.moves.exam import Exam
from aquatica.arena.moves.lines import Line, read_line
from aquatica.arena.moves.suite import Suite, SuiteGame, load_suite, shipped_suite
from aquatica.arena.moves.values import SCORING, STEERING
from aquatica.bots import Bot
from aquatica.bots.base import Query
from aquatica.bots.levels import LADDER
from aquatica.engine import Position
from aquatica.engine.dealing import paired_step
from aquatica.engine.layout import NO_ACTION
from aquatica.reports.figures import interval, points
from aquatica.stats import Estimate, Shares, ratio
from aquatica.workers import Workers, open_workers
from benchmarks.markdown import markdown
from search.jit import seed_from
from search.tree import WIN

SEED = 2026
SMALL_SEARCH = "guided:iterations=100"
BOTS = ("greedy", "novice", "beginner", "casual", "strong", "net", SMALL_SEARCH, "expert")
GAMES = dict.fromkeys(itertools.pairwise(BOTS[:-1]), 240) | {
    ("net", "expert"): 40,
    (SMALL_SEARCH, "expert"): 60,
}
ANCHOR = "strong"
BIAS_PAIRS = 1400
"""Pairs of rollouts by the searching player, for each comparison."""
SHARP_BOTS = ("guided:iterations=1000", "guided:iterations=10000")
SHARP_TARGET = 0.001
SPEED_TARGET = 30


class Journal(dict[str, Any]):
    """Results by name, each written to the file as it is found."""

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        super().__init__(json.loads(line) for line in lines if line.endswith("]"))

    def add(self, name: str, result: object) -> None:
        self[name] = result
        with self._path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps([name, result]))


@dataclass(frozen=True)
class Study:
    path: Path
    suite: Suite
    folder: Path
    share: float
    workers: Workers

    @property
    def games(self) -> list[SuiteGame]:
        return self.suite.rated_games("test")

    def size(self, usual: int) -> int:
        return math.ceil(self.share * usual)

    def made_of(self, spec: str) -> str:
        return Ingredients.of(ready_bot(spec, self.suite.setup), self.suite.setup).digest

    def journal(self, *names: str) -> Journal:
        """Another suite, or another net, starts another file."""
        key = seed_from(self.suite.digest, *names)
        return Journal(self.folder / f"{names[0]}-{key:016x}.jsonl")

    def losses(self, spec: str) -> list[tuple[float, int]]:
        """Each game's total and its turns. A bot whose turns the suite holds is not asked again."""
        made_of, bot = self.made_of(spec), ready_bot(spec, self.suite.setup)
        journal, exam = self.journal("losses", spec, made_of), Exam(self.suite, [bot])
        games = dict(enumerate(exam.games))
        for number, game in games.items():
            if spec in game.picks and game.picks[spec].made_of == made_of:
                journal[str(number)] = game.losses()[spec]
        left = [number for number in games if str(number) not in journal]
        exam.games = [games[number] for number in left]
        for number, _ in zip(left, exam.run(self.workers), strict=True):
            journal.add(str(number), sum(answer.loss for answer in exam.answers[-1][0]))
        return [(journal[str(number)], game.turn_count) for number, game in games.items()]


def elo(study: Study) -> None:
    pairings = {}
    for pair, games in GAMES.items():
        results = study.folder / f"match-{seed_from(*pair, *map(study.made_of, pair)):016x}.jsonl"
        match = Match(pair, study.suite.setup, seed_from(SEED, *pair))
        run = MatchRun(match, study.size(games), results=results)
        list(run.play(study.workers))
        shares = Shares.of(deal_share(deal, 0) for deal in run.deals())
        pairings[BOTS.index(pair[0]), BOTS.index(pair[1])] = shares
    elos = rate(len(BOTS), pairings, {BOTS.index(ANCHOR): LADDER[ANCHOR]})
    losses = [ratio(study.losses(spec)) for spec in BOTS]
    rows = [
        [f"`{spec}`", points(loss), interval(rating, ".0f")]
        for spec, loss, rating in zip(BOTS, losses, elos, strict=True)
    ]
    print(markdown([["bot", "loss a turn", "Elo from matches"], *rows]))
    across, up = [100 * loss.value for loss in losses], [rating.value for rating in elos]
    slope = statistics.linear_regression(across, up).slope
    correlation = statistics.correlation(across, up)
    print(f"\nThe correlation is {correlation:.2f}, and a point a turn is worth {-slope:.0f} Elo.")
    _plot(losses, elos, study.folder / "loss-against-elo.png")


def _plot(losses: Sequence[Estimate], elos: Sequence[Estimate], path: Path) -> None:
    figure = Figure(figsize=(7, 4.5), dpi=110, layout="constrained")
    axes = figure.subplots()
    for spec, loss, rating in zip(BOTS, losses, elos, strict=True):
        place = 100 * loss.value, rating.value
        errors = rating.high - rating.value, 100 * (loss.high - loss.value)
        axes.errorbar(*place, *errors, marker="o", color="C0", capsize=3, elinewidth=0.8)
        offset = {"net": (7, -12), "expert": (-40, 6)}.get(spec, (7, 6))  # clear of each other
        axes.annotate(spec, place, xytext=offset, textcoords="offset points")
    axes.set(xlabel="points of chance lost a turn", ylabel="Elo from matches")
    axes.set_title("95% intervals", fontsize=9)
    axes.margins(x=0.12)
    axes.grid(alpha=0.3)
    figure.savefig(path)
    print(f"\n![Each bot's loss a turn against its Elo from matches](images/{path.name})")


class Gap(NamedTuple):
    """Two different turns of one position."""

    game: int
    view: Position
    lines: tuple[Line, Line]
    by_suite: float
    is_clear: bool


OWN_PICK = "the rollouts' own pick"
COMPARISONS = ((OWN_PICK, "expert"), ("expert", "net"))
PICKING, HELD_OUT = (STEERING, SCORING[1]), (SCORING[0],)
"""The streams that pick a turn and a clear gap, and the one that then gives the suite's figure."""
CLEAR_GAP = 0.05
"""A searching player is dear, so it is spent on the gaps that carry most of a bot's loss."""


def bias(study: Study) -> None:
    """The deals go round the positions with a clear gap, one deal at a time."""
    searcher = ready_bot(SMALL_SEARCH, study.suite.setup)
    roll_out = partial(_searched_gap, searcher, study.suite.rounds)
    turns = sum(game.turn_count for game in study.games)
    table = [["points a turn", "all gaps", "clear gaps", "by the search", "bias", "rollouts"]]
    for pair in COMPARISONS:
        every_gap = list(_gaps(study.games, pair))
        gaps = [gap for gap in every_gap if gap.is_clear]
        journal = study.journal("bias", *pair, study.made_of(SMALL_SEARCH))
        numbers = range(study.size(BIAS_PAIRS))
        left = [number for number in numbers if str(number) not in journal]
        tasks = ((gaps[number % len(gaps)], number) for number in left)
        for place, found in study.workers.completed(roll_out, tasks):
            journal.add(str(left[place]), found)
        searched = defaultdict(list)
        for number in numbers:
            searched[number % len(gaps)].append(journal[str(number)])
        by_game = defaultdict(list)
        for place, results in searched.items():
            own, other = gaps[place].by_suite, statistics.fmean(results)
            by_game[gaps[place].game].append((own, other, own - other))
        means = [
            ratio((sum(row[column] for row in rows), len(rows)) for rows in by_game.values())
            for column in range(3)
        ]
        a_turn = partial(operator.mul, len(gaps) / turns)
        table.append(
            [
                " over ".join(pair),
                f"{100 * sum(gap.by_suite for gap in every_gap) / turns:+.2f}",
                *(points(one.map(a_turn), "+") for one in means),
                f"{2 * len(numbers):,}",
            ]
        )
    print(markdown(table))


def _gaps(games: Sequence[SuiteGame], pair: tuple[str, str]) -> Iterator[Gap]:
    for number, game in enumerate(games):
        for place, (log, position) in enumerate(game.replay()):
            made = {spec: position.turns[picks.turns[place]] for spec, picks in game.picks.items()}
            made[OWN_PICK] = position.ranked(PICKING)[0]
            one, other = (made[name] for name in pair)
            seen, held_out = (
                position.chance(one, streams) - position.chance(other, streams)
                for streams in (PICKING, HELD_OUT)
            )
            if one is not other:
                lines = read_line(log.setup, one.moves), read_line(log.setup, other.moves)
                yield Gap(number, log.view().position, lines, held_out, abs(seen) > CLEAR_GAP)


def _searched_gap(bot: Bot, rounds: int, task: tuple[Gap, int]) -> float:
    gap, seed = task[0], seed_from(SEED, task[1])
    bot.prepare(gap.view.setup)
    one, other = (searched_rollout(bot, gap.view, line, rounds, seed) for line in gap.lines)
    return one - other


def searched_rollout(bot: Bot, view: Position, line: Line, rounds: int, seed: int) -> float:
    """As a suite's rollout, but with `bot` in every seat. Each seat sees only its own view."""
    world, waiting, turn = view.redealt(seed), list(line), 0
    while not world.over and turn <= rounds * view.setup.players:
        seat, moves = world.seat, world.legal_moves()
        if waiting and waiting[0] in moves:
            moves = [waiting.pop(0)]
        else:
            waiting.clear()
        if len(moves) > 1:
            query = Query(world.concealed(seat), moves, seed_from(seed, turn), bot.budget, 0, False)
            moves = [bot.rank(query)[0].move]
        paired_step(world.state, world.rules, moves[0])
        turn += world.seat != seat
    results = evaluate_moves(bot.weights(view.setup), world, view.seat, [NO_ACTION])
    return float(results[0, WIN, view.seat])


def speed(study: Study) -> None:
    """In a new data folder, so with no rollouts cached. The first run compiles."""
    command = [sys.executable, "-m", "aquatica", "bench", "moves", "--bot", "net", "--jobs", "1"]
    command += ["--suite", str(study.path), "--json"]
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"AQUATICA_DATA": data}
        run = partial(subprocess.run, env=environment, stdout=subprocess.PIPE, check=True)
        run([*command, "--turns", "1"])
        started = sum(os.times()[2:4])
        [net] = json.loads(run(command).stdout)["bots"]
        seconds = sum(os.times()[2:4]) - started
    print(
        f"`bench moves --bot net`: {seconds:.1f} CPU-seconds for {net['turns']:,} turns, "
        f"{net['unlisted']} of them rolled out anew. The target is {SPEED_TARGET}."
    )


def sharp(study: Study) -> None:
    small, large = (study.losses(spec) for spec in SHARP_BOTS)
    gain = ratio(
        (one - other, turns) for (one, turns), (other, _) in zip(small, large, strict=True)
    )
    turns = sum(turns for _, turns in small)
    print(
        f"`{SHARP_BOTS[0]}` loses {points(ratio(small))} a turn, and `{SHARP_BOTS[1]}` "
        f"{points(ratio(large))}, in {turns:,} turns. The difference is {points(gain, '+')}, "
        f"and the target for its interval is ± {100 * SHARP_TARGET}."
    )


PARTS = {part.__name__: part for part in (speed, elo, bias, sharp)}


@click.command(help="\b\n" + __doc__.replace("\n\n", "\n\n\b\n"))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--share", type=click.FloatRange(0, min_open=True), default=1.0)
@click.option("--suite", "path", type=click.Path(exists=True, path_type=Path))
@click.option("--jobs", type=click.IntRange(1))
def main(
    parts: tuple[str, ...], keep: Path, share: float, path: Path | None, jobs: int | None
) -> None:
    path = path or shipped_suite(2)
    keep.mkdir(parents=True, exist_ok=True)
    with open_workers(jobs) as workers:
        study = Study(path, load_suite(path), keep, share, workers)
        for part in parts or PARTS:
            PARTS[part](study)
            print(flush=True)


if __name__ == "__main__":
    main()
