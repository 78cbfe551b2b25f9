"""Play `search` against OpenSpiel's C++ bots, at equal iterations and at equal time.

    python -m benchmarks.peer_matches

Our bot plays each deal from every seat, and OpenSpiel's fills the others and is the referee.
The result is our utility less the mean of theirs, with a 95% interval over deals.
"""

import random
import time
from statistics import fmean
from typing import NamedTuple

import click

from aquatica.arena.context import machine_line
from aquatica.cli.options import progress_bar
from aquatica.reports.figures import duration, interval, percent
from aquatica.stats import mean, share
from aquatica.workers import open_workers
from benchmarks.markdown import markdown
from benchmarks.peers import PEERS, Table
from search.jit import seed_from
from search.run import Budget

_DEALS = {
    ("connect_four", "iterations"): 500,
    ("connect_four", "time"): 100,
    ("oh_hell", "iterations"): 500,
    ("oh_hell", "time"): 700,
}
"""Luck decides more of Oh Hell, so it needs more deals."""

_OVERHEAD_MS = 0.5
"""Taken off our time limit, so that the Python around our search never gives us the longer time."""


class Deal(NamedTuple):
    game: str
    budget: Budget
    seed: int


class Played(NamedTuple):
    """Means over the seats of one deal. The times are CPU-seconds a decision."""

    lead: float
    win_share: float
    our_time: float
    their_time: float


def play_deal(deal: Deal) -> Played:
    peer, rng = PEERS[deal.game], random.Random(deal.seed)
    Table(peer, rng).our_move(Budget(iterations=1), 0)  # loads the compiled code off the clock
    budget = Budget(ms=deal.budget.ms - _OVERHEAD_MS) if deal.budget.ms else deal.budget
    leads, wins = [], []
    times: dict[bool, list[float]] = {True: [], False: []}
    for seat in range(peer.game.num_players()):
        table = Table(peer, random.Random(deal.seed))
        theirs, state = peer.their_bot(deal.budget, rng.getrandbits(31)), table.state
        while not state.is_terminal():
            move, *others = state.legal_actions()
            if others:
                ours, started = state.current_player() == seat, time.thread_time()
                if ours:
                    move = table.our_move(budget, rng.getrandbits(63))
                else:
                    move = table.their_move(theirs)
                times[ours].append(time.thread_time() - started)
            table.push(move)
        returns = state.returns()
        leads.append(returns[seat] - fmean(returns[:seat] + returns[seat + 1 :]))
        wins.append((returns[seat] == max(returns)) / returns.count(max(returns)))
    return Played(fmean(leads), fmean(wins), fmean(times[True]), fmean(times[False]))


@click.command(help=__doc__)
@click.option("--iterations", default=300, show_default=True, type=click.IntRange(2))
@click.option("--ms", default=2.0, show_default=True, type=click.FloatRange(1))
@click.option("--only", type=click.Choice(["iterations", "time"]), help="What is equal.")
@click.option("--scale", default=1.0, type=click.FloatRange(0), help="Multiplies the deals.")
@click.option("--jobs", default=1, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=0, show_default=True)
def main(iterations: int, ms: float, only: str | None, scale: float, jobs: int, seed: int) -> None:
    budgets = {
        "iterations": (Budget(iterations=iterations), f"{iterations:,} iterations"),
        "time": (Budget(ms=ms), f"{ms:g} ms"),
    }
    counts = {
        match: max(2, round(scale * deals))
        for match, deals in _DEALS.items()
        if only in (None, match[1])
    }
    rows = [["game", "each side", "games", "our wins", "even", "our lead", "a move: ours, theirs"]]
    with open_workers(jobs) as workers, progress_bar(sum(counts.values()), "play", "deal") as bar:
        for (game, equal), count in counts.items():
            (budget, label), seats = budgets[equal], PEERS[game].game.num_players()
            deals = (Deal(game, budget, seed_from(seed, game, equal, n)) for n in range(count))
            played = []
            for result in workers.map(play_deal, deals):
                played.append(result)
                bar.update()
            leads, wins, ours, theirs = zip(*played, strict=True)
            results = [percent(share(wins)), f"{1 / seats:.1%}", interval(mean(leads), "+.2f")]
            times = f"{duration(fmean(ours))}, {duration(fmean(theirs))}"
            rows.append([f"`{game}`", label, f"{count * seats:,}", *results, times])
    click.echo(f"{machine_line()}\n\n{markdown(rows)}")


if __name__ == "__main__":
    main()
