"""How fast the engine and the searches run, on work that is the same on every machine."""

import hashlib
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from aquatica.arena.bench.playouts import count_playout_moves
from aquatica.arena.context import describe_machine
from aquatica.arena.match.games import ready_bot
from aquatica.bots import Bot, Budget, analyse
from aquatica.engine import Setup
from aquatica.game import Game
from aquatica.workers import cores
from search.jit import seed_from

POSITIONS = 8
PLAYOUTS = 10_000
SEARCHES = {"ismcts:rollout=random": 1_500, "ismcts": 1_500, "guided": 500}
"""Iterations in each position. These and the playouts are multiplied by the scale."""

_MOVES_APART = 12
OTHER_ITERATIONS = 200


@dataclass(frozen=True)
class Speed:
    name: str
    unit: str
    count: int
    seconds: float
    signature: str
    """A digest of what was worked out. Faster code that does the same leaves it alone."""

    @property
    def per_second(self) -> float:
        return self.count / self.seconds

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "unit": self.unit,
            "count": self.count,
            "seconds": round(self.seconds, 6),
            "per_second": round(self.per_second, 1),
            "signature": self.signature,
        }


class SpeedTask(NamedTuple):
    setup: Setup
    seed: int
    scale: int
    specs: Sequence[str]
    """Bots to time instead of the usual ones."""


class SpeedReport(NamedTuple):
    machine: dict[str, Any]
    playouts: Speed
    searches: list[Speed]
    signature: str
    """Of the searches that were asked for. The one added for this machine's cores is left out."""

    def to_json(self) -> dict[str, Any]:
        return {
            "moves_per_second": round(self.playouts.per_second),
            "iterations_per_second": round(self.searches[0].per_second),
            "signature": self.signature,
            "timings": [timing.to_json() for timing in (self.playouts, *self.searches)],
            "machine": self.machine,
        }


def measure_speed(task: SpeedTask) -> SpeedReport:
    setup, seed, scale, specs = task
    searches = {spec: SEARCHES.get(spec, OTHER_ITERATIONS) for spec in specs} or dict(SEARCHES)
    asked_for = len(searches)
    if not specs and cores() > 1:
        searches[f"ismcts:rollout=random,threads={cores()}"] = (
            cores() * SEARCHES["ismcts:rollout=random"]
        )
    bots = {ready_bot(spec, setup): iterations for spec, iterations in searches.items()}
    games = [_position(setup, seed, index) for index in range(POSITIONS)]
    playouts = _time_playouts(setup, seed, scale * PLAYOUTS)
    timings = [_time_search(bot, games, seed, scale * n) for bot, n in bots.items()]
    signature = _digest([timing.signature for timing in timings[:asked_for]])
    return SpeedReport(describe_machine(), playouts, timings, signature)


def _position(setup: Setup, seed: int, index: int) -> Game:
    """A position with a choice, `index` stretches of random moves into a game."""
    rng = random.Random(seed_from(seed, "position", index))
    game = Game(setup.players, cards=setup.cards, rules=setup.rules, seed=rng.getrandbits(62))
    latest = game.copy()
    while not game.over and len(game.history) <= index * _MOVES_APART:
        moves = sorted(game.legal_moves, key=str)
        if len(moves) > 1:
            latest = game.copy()
        game.push(moves[int(rng.random() * len(moves))])  # Only `random` is stable across Pythons.
    return latest


def _time_playouts(setup: Setup, seed: int, games: int) -> Speed:
    count_playout_moves(setup, 1, seed)
    started = time.perf_counter()
    moves = count_playout_moves(setup, games, seed)
    seconds = time.perf_counter() - started
    return Speed("random games", "moves", moves, seconds, _digest(moves))


def _time_search(bot: Bot, games: Sequence[Game], seed: int, iterations: int) -> Speed:
    started = time.perf_counter()
    analyses = [analyse(bot, game, seed, Budget(iterations=iterations)) for game in games]
    seconds = time.perf_counter() - started
    found = [[(str(value.move), value.visits) for value in one.moves] for one in analyses]
    count = sum(analysis.iterations for analysis in analyses)
    return Speed(bot.spec, "iterations", count, seconds, _digest(found))


def _digest(work: object) -> str:
    return hashlib.sha256(repr(work).encode()).hexdigest()[:8]
