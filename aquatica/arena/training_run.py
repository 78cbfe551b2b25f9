"""A whole run of `train`: where it starts, where the net goes, and the match that tests it."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from aquatica.arena.match.net_match import NetMatch
from aquatica.arena.match.run import MatchRun
from aquatica.engine import Setup
from aquatica.files import source_name
from aquatica.net import library
from aquatica.net.more_seats import for_more_seats
from aquatica.net.weights import TrainedFor, Weights, WeightsError, load_weights
from aquatica.outputs import FileKind, check_output, kind_of, would_replace
from aquatica.reports.figures import percent
from aquatica.stats import Estimate, elo
from aquatica.training import stand_in
from aquatica.training.learner import SelfPlaySettings
from aquatica.training.loop import FRESH_RATE, FURTHER_RATE, TrainingJob, train
from aquatica.workers import Workers
from search.jit import seed_from

_TRAINED = 50_000
"""Games after which a net knows its game, and is trained on with smaller steps and better play."""


class Closing(NamedTuple):
    """How the closing match went."""

    win_share: Estimate
    lines: list[str]


@dataclass(frozen=True)
class TrainingRun:
    setup: Setup
    seed: int
    start: Weights
    destination: Path
    incumbent: Weights | None
    """What plays until a better net replaces it. None for a new file, which replaces nothing."""
    rival: Weights | None
    checkpoint: Path
    """Beside a net that is in use, which must not get worse midway."""
    set_aside: Sequence[str]
    """A line for each net that could not be opened, and was moved out of the way."""

    @classmethod
    def prepare(
        cls,
        setup: Setup,
        seed: int,
        *,
        out: Path | None = None,
        start: Path | None = None,
        fresh: bool = False,
        against: Path | None = None,
        force: bool = False,
    ) -> "TrainingRun":
        """`force` lets `out` be replaced whatever it holds, and whoever wins the closing match."""
        destination = out or library.trained_path(setup)
        first = None if start is None else _starting_net(start, setup)
        rival = None if against is None else library.open_weights(against, setup)
        checkpoint = _beside(destination, "checkpoint")
        if out is not None:
            check_output(out, replaces=FileKind.NET, inputs=[against], force=force)
        set_aside = list(_set_aside_if_damaged(checkpoint))
        if out is None or kind_of(out) is FileKind.NET:
            set_aside += _set_aside_if_damaged(destination)
        if out is None:
            destination.parent.mkdir(parents=True, exist_ok=True)
            incumbent: Weights | None = stand_in.find_weights(setup, quietly=True)
        else:
            incumbent = None if force else _net_in(out, setup)
        if fresh:
            first = Weights.of(setup, 0, stand_in.blank_net(seed))
        elif first is None and checkpoint.is_file():
            first = library.open_weights(checkpoint, setup)
        elif first is None and not library.has_net(setup) and library.has_net(_for_two(setup)):
            first = for_more_seats(stand_in.find_weights(_for_two(setup)), setup)
        elif first is None and incumbent is None and not library.has_net(setup):
            first = Weights.of(setup, 0, stand_in.starting_point(setup))
        first = first or incumbent or stand_in.find_weights(setup)
        if out is not None and not out.exists():
            checkpoint = out
        incumbent = None if force else incumbent
        return cls(setup, seed, first, destination, incumbent, rival, checkpoint, set_aside)

    def introduction(self) -> str:
        origin = f", going on from {self.start.games:,} games" if self.start.games else ""
        return f"Training for {TrainedFor.of(self.setup)}{origin}."

    def interruption(self) -> str:
        return f"Saved {self.checkpoint}. Run the command again, without --fresh, to go on."

    def train(
        self,
        seconds: float | None,
        games: int | None,
        rate: float | None,
        threads: int | None,
        cluster: Workers | None,
        progress: Callable[[float, int], None],
    ) -> Weights:
        is_trained = self.start.games >= _TRAINED
        rate = rate or (FURTHER_RATE if is_trained else FRESH_RATE)
        settings = SelfPlaySettings(looks_ahead=is_trained)
        job = TrainingJob(
            self.setup, self.start, seconds, games, self.seed, rate, self.rival, settings
        )
        return train(job, self.checkpoint, threads=threads, cluster=cluster, progress=progress)

    def finish(self, weights: Weights, games: int, tick: Callable[[int], object]) -> Closing:
        """Play the closing match, and put the net in its place if it earned it."""
        seats, seed = self.setup.players, seed_from(self.seed, "closing match")
        opponent = self.rival or self.incumbent or self.start
        match = NetMatch(("new", "old"), self.setup, seed, first=weights, rival=opponent)
        run = MatchRun(match, games)
        for _ in run.play(Workers()):
            tick(1)
        won = run.standings()[0].win_share
        whom = "its rival" if self.rival else "the net from before"
        gain = f": {elo(won.value, 1 / seats):+.0f} Elo" if 0 < won.value < 1 else ""
        lines = [
            f"Trained on {weights.games - self.start.games:,} games.",
            f"Against {whom}, over {run.games:,} games, it wins {percent(won)}, where an even "
            f"share is {1 / seats:.0%}{gain}.",
        ]
        if self.incumbent is not None and not won.low > 1 / seats:
            rejected = self.checkpoint.replace(_beside(self.destination, "rejected"))
            verdict = "That is no gain beyond doubt. The bots keep their net."
            return Closing(won, [*lines, f"{verdict} This one is in {rejected}."])
        if self.checkpoint != self.destination:
            if self.destination.is_file():
                kept = shutil.copy2(self.destination, _beside(self.destination, "previous"))
                lines.append(f"The file that it replaces is kept as {kept}.")
            self.checkpoint.replace(self.destination)
        found = self.destination == library.trained_path(self.setup)
        use = "The bots will find it." if found else "Use it with --bot guided:weights=FILE."
        return Closing(won, [*lines, f"Saved {self.destination}. {use}"])


def _for_two(setup: Setup) -> Setup:
    return replace(setup, players=2)


def _starting_net(path: Path, setup: Setup) -> Weights:
    weights = load_weights(path)
    if setup.players > 2 and weights.trained_for.fits(_for_two(setup)):
        return for_more_seats(weights, setup)
    return library.open_weights(path, setup)


def _beside(net: Path, role: str) -> Path:
    return net.with_name(f"{net.name.removesuffix('.net')}.{role}")


def _set_aside_if_damaged(net: Path) -> Iterator[str]:
    """A new net is the cure for a damaged one, which must not stand in the way of training it."""
    try:
        if net.is_file():
            load_weights(net)
    except WeightsError:
        kept = net.replace(net.with_name(f"{net.name}.damaged"))
        yield f"{net} cannot be opened as a net. It is moved to {kept}."


def _net_in(out: Path, setup: Setup) -> Weights | None:
    """The net that `--out` would replace. One for another game is refused."""
    if not out.is_file() or not out.stat().st_size:
        return None
    old = load_weights(out)
    if not old.trained_for.fits(setup):
        raise would_replace(f"{source_name(out)} holds a net for {old.trained_for}")
    return old
