"""A whole run of `train`: where it starts, where the net goes, and the match that judges it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from aquatica.engine import Setup
from aquatica.net import library
from aquatica.net.weights import TrainedFor, Weights, load_weights
from aquatica.reports.figures import percent
from aquatica.stats import elo, share
from aquatica.training import stand_in
from aquatica.training.loop import FRESH_RATE, FURTHER_RATE, TrainingPlan, train
from aquatica.training.net_games import play_net_games
from aquatica.workers import Workers
from search.jit import seed_from


@dataclass(frozen=True)
class TrainingRun:
    setup: Setup
    seed: int
    start: Weights
    destination: Path
    checkpoint: Path
    """Beside the destination if the bots already have a net, which must not get worse midway."""
    incumbent: Weights | None
    rival: Weights | None

    @classmethod
    def plan(
        cls,
        setup: Setup,
        seed: int,
        *,
        out: Path | None = None,
        start: Path | None = None,
        fresh: bool = False,
        against: Path | None = None,
    ) -> "TrainingRun":
        destination = checkpoint = out or library.trained_path(setup)
        incumbent = None
        if out is None:
            destination.parent.mkdir(parents=True, exist_ok=True)
            if library.has_net(setup):
                incumbent = stand_in.find_weights(setup)
                checkpoint = destination.with_suffix(".checkpoint")
        elif out.exists():
            load_weights(out)  # only a net may be overwritten
        if fresh:
            first = Weights.of(setup, 0, stand_in.blank_net(seed))
        elif start is not None or checkpoint.is_file():
            first = library.open_weights(start or checkpoint, setup)
        elif library.has_net(setup):
            first = incumbent or stand_in.find_weights(setup)
        else:
            first = Weights.of(setup, 0, stand_in.starting_point(setup))
        rival = None if against is None else library.open_weights(against, setup)
        return cls(setup, seed, first, destination, checkpoint, incumbent, rival)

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
        rate = rate or (FURTHER_RATE if self.start.games else FRESH_RATE)
        plan = TrainingPlan(self.setup, self.start, seconds, games, self.seed, rate, self.rival)
        return train(plan, self.checkpoint, threads=threads, cluster=cluster, progress=progress)

    def finish(self, weights: Weights, games: int, tick: Callable[[int], object]) -> list[str]:
        """Play the closing match, put the net in its place if it earned it, and say so."""
        seats, opponent = self.setup.players, self.rival or self.incumbent or self.start
        deals, wins = -(-games // seats), list[float]()
        seed = seed_from(self.seed, "closing match")
        for net_game in play_net_games(self.setup, opponent, range(deals * seats), seed, weights):
            wins.append(net_game.wins[len(wins) % seats])
            tick(1)
        won = share(sum(wins[at : at + seats]) / seats for at in range(0, len(wins), seats))
        whom = "its rival" if self.rival else "the net from before"
        gain = f": {elo(won.value, 1 / seats):+.0f} Elo" if 0 < won.value < 1 else ""
        lines = [
            f"Trained on {weights.games - self.start.games:,} games.",
            f"Against {whom}, over {len(wins):,} games, it wins {percent(won)}, where an even "
            f"share is {1 / seats:.0%}{gain}.",
        ]
        if self.incumbent is not None and won.value <= 1 / seats:
            return [*lines, f"The bots keep their net. This one stays in {self.checkpoint}."]
        self.checkpoint.replace(self.destination)
        found = self.destination == library.trained_path(self.setup)
        use = "The bots will find it." if found else "Use it with --bot guided:weights=FILE."
        return [*lines, f"Saved {self.destination}. {use}"]
