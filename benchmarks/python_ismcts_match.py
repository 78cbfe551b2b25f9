"""Play OpenSpiel's Python ISMCTSBot against ours at Aquatica, with OpenSpiel as the referee.

    python -m benchmarks.python_ismcts_match

Each deal is played from both seats. ISMCTSBot has no time limit, so for equal time our bot gets
the CPU time that ISMCTSBot took for its latest decision.
"""

import random
import time
from statistics import fmean
from typing import Any, NamedTuple

import click
import numpy as np

from aquatica.adapters.openspiel import NAME, pyspiel
from aquatica.arena.context import machine_line, setup_line
from aquatica.arena.match.games import ready_bot
from aquatica.bots import Budget
from aquatica.cli.options import progress_bar
from aquatica.game import Game
from aquatica.reports.figures import duration, interval, percent
from aquatica.stats import mean, share
from aquatica.workers import open_workers
from benchmarks.markdown import markdown
from benchmarks.peers import EXPLORATION


class Task(NamedTuple):
    settings: dict[str, str]
    """Of the OpenSpiel game."""
    spec: str
    iterations: int
    equal_time: bool
    deal: int
    seat: int


class Played(NamedTuple):
    """For our bot. The times are CPU-seconds a decision."""

    win: float
    margin: int
    our_time: float
    their_time: float


def their_bot(game: Any, iterations: int, seed: int) -> Any:
    from open_spiel.python.algorithms import ismcts, mcts

    chance, rng = np.random.RandomState(seed), random.Random(seed)
    exploration = EXPLORATION * (game.max_utility() - game.min_utility())
    playouts = mcts.RandomRolloutEvaluator(random_state=chance)
    bot = ismcts.ISMCTSBot(game, playouts, exploration, iterations, random_state=chance)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    return bot


def play(task: Task) -> Played:
    """`mirror` is the same game in our API. It gives our bot its view, and chance its cards."""
    game = pyspiel.load_game(NAME, task.settings)
    state = game.new_initial_state()
    mirror = Game(cards=game.setup.cards, rules=game.setup.rules, seed=task.deal)
    ours, theirs = ready_bot(task.spec, game.setup), their_bot(game, task.iterations, task.deal)
    for cards in (mirror.view(1).hand, mirror.view(2).hand, *mirror.view().columns):
        for card in cards:
            state.apply_action(state.string_to_action(card))
    our_times: list[float] = []
    their_times: list[float] = []

    def decide() -> int:
        started = time.thread_time()
        if state.current_player() != task.seat:
            action = int(theirs.step(state))
            their_times.append(time.thread_time() - started)
            return action
        timed = task.equal_time and their_times
        budget = Budget(ms=1000 * their_times[-1]) if timed else Budget(task.iterations)
        move = ours.choose(mirror.view(), task.deal, budget)
        our_times.append(time.thread_time() - started)
        return int(game.actions.action(move))

    while not state.is_terminal():
        legal = state.legal_actions()
        action = legal[0] if len(legal) == 1 else decide()
        state.apply_action(action)
        if card := mirror.push(game.actions.move(action)).revealed:
            state.apply_action(state.string_to_action(card))
    margin = mirror.scores[task.seat] - mirror.scores[1 - task.seat]
    return Played(
        (1 + state.returns()[task.seat]) / 2, margin, fmean(our_times), fmean(their_times)
    )


@click.command(help=__doc__)
@click.option("--bot", "specs", multiple=True, default=["ismcts"], show_default=True)
@click.option("--iterations", default=20, show_default=True, type=click.IntRange(2))
@click.option("--deals", default=4, show_default=True, type=click.IntRange(1))
@click.option("--cards", default="draft", show_default=True)
@click.option("--rules", default="", help="House rules, such as level:creatures+1.")
@click.option("--jobs", default=1, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**30))
def main(
    specs: tuple[str, ...],
    iterations: int,
    deals: int,
    cards: str,
    rules: str,
    jobs: int,
    seed: int,
) -> None:
    rows = [["our bot", "equal", "games", "our wins", "our lead in points", "a move: ours, theirs"]]
    settings = {"cards": cards, "rules": rules}
    matches = [(spec, equal_time) for spec in specs for equal_time in (False, True)]
    games = [(seed + deal, seat) for deal in range(deals) for seat in (0, 1)]
    with open_workers(jobs) as workers, progress_bar(len(matches) * len(games), "play") as bar:
        for spec, equal_time in matches:
            tasks = (Task(settings, spec, iterations, equal_time, *game) for game in games)
            played = []
            for result in workers.map(play, tasks):
                played.append(result)
                bar.update()
            wins, margins, ours, theirs = zip(*played, strict=True)
            results = percent(share(_by_deal(wins))), interval(mean(_by_deal(margins)), "+.1f")
            times = f"{duration(fmean(ours))}, {duration(fmean(theirs))}"
            equal = "time" if equal_time else f"iterations ({iterations})"
            rows.append([f"`{spec}`", equal, str(len(games)), *results, times])
    click.echo(setup_line(pyspiel.load_game(NAME, settings).setup))
    click.echo(f"{machine_line()}\n\n{markdown(rows)}")


def _by_deal(results: tuple[float, ...]) -> list[float]:
    return [fmean(results[game : game + 2]) for game in range(0, len(results), 2)]


if __name__ == "__main__":
    main()
