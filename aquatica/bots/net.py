"""The bot `net`, which looks one move ahead, and the net's plain opinion of a view."""

import math
import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from aquatica.analysis.guesses import evaluate_moves
from aquatica.analysis.policy import worth
from aquatica.bots.base import Bot, Query
from aquatica.bots.finishing import quickest_first
from aquatica.bots.simple import greedy_turns, load_greedy
from aquatica.engine import Position, Setup
from aquatica.engine.layout import (
    BUY,
    CAST,
    CREATURE,
    FINAL_LEVEL,
    NO_ACTION,
    PLAY,
    STATE,
    SWAP,
    argument_of,
    kind_of,
    verb_of,
)
from aquatica.engine.options import zone_is_full
from aquatica.engine.position import load_compiled
from aquatica.game import View
from aquatica.net import library
from aquatica.net.weights import Weights
from aquatica.training import stand_in
from search.tree import MARGIN, WIN, RootMove

_OPTIONAL = (PLAY, BUY, SWAP, CAST)
_POINTS_A_WIN = 20.0
"""How a weakened bot weighs a win against points, so that it errs alike in every position."""
_POINTS_A_LEVEL = 4.0
"""What a short-sighted player adds for a level: even a beginner is keen to climb."""


@dataclass(frozen=True)
class Evaluation:
    """Each seat's chance to win and expected lead, in seat order."""

    win: tuple[float, ...]
    margin: tuple[float, ...]


def evaluate_view(view: View) -> Evaluation:
    """The net's opinion of a view, with no search, on anybody's move. Exact after the end."""
    weights = stand_in.find_weights(view.setup)
    result = evaluate_moves(weights, view.position, view.seat - 1, [NO_ACTION])[
        0, :, : view.players
    ]
    return Evaluation(tuple(result[WIN].tolist()), tuple(result[MARGIN].tolist()))


class NetCache:
    """The nets that a bot has found so far. They travel with it to a cluster's workers."""

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._found: dict[Setup, Weights] = {}

    def __getitem__(self, setup: Setup) -> Weights:
        if setup not in self._found:
            self._found[setup] = (
                stand_in.find_weights(setup)
                if self._path is None
                else library.open_weights(Path(self._path), setup)
            )
        return self._found[setup]


def _climbs(position: Position, move: int) -> bool:
    """Whether the move takes its seat up a level, short of the one that ends the game."""
    if verb_of(move) != PLAY or kind_of(argument_of(move)) != CREATURE:
        return False
    player = position.player(position.seat)
    return bool(player["level"] < FINAL_LEVEL - 1 and not zone_is_full(player, CREATURE))


class NetBot(Bot):
    """The move that the net likes best, or a weaker player made from it.

    `myopia` is the share of each move's value that is `greedy`'s: the points on the table when the
    turn ends, with a liking for levels. As it is made for people, it also ends a won game.
    `noise`, in points, swaps moves that are close in value, and rarely others.
    `oversight` is the chance that it fails to notice a card that it could play, buy, swap or cast.
    """

    def __init__(
        self,
        noise: float = 0.0,
        oversight: float = 0.0,
        myopia: float = 0.0,
        weights: str | None = None,
    ) -> None:
        self.noise = noise
        self.oversight = oversight
        self.myopia = myopia
        self.nets = NetCache(weights)
        self._ready: Setup | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_ready": None}

    def prepare(self, setup: Setup) -> None:
        if self._ready is not setup:
            evaluate_moves(self.nets[setup], Position(setup, np.zeros(1, STATE)), 0, [])
            load_compiled()
            if self.myopia:
                load_greedy(setup)
            self._ready = setup

    def bias(self, position: Position, move: int) -> float:
        """A liking for a move, in shares of a win, whatever the net says."""
        return 0.0

    def weights(self, setup: Setup) -> Weights:
        return self.nets[setup]

    def rank(self, query: Query) -> list[RootMove]:
        position, chance = query.position, random.Random(query.seed)
        ranked = self._rate(position, list(query.moves), chance)
        if self.oversight:
            ranked.sort(
                key=lambda one: verb_of(one.move) in _OPTIONAL and chance.random() < self.oversight
            )
        if not query.details:
            return ranked
        return [replace(one, line=self._line(position, one.move)) for one in ranked]

    def _rate(
        self, position: Position, moves: list[int], chance: random.Random | None = None
    ) -> list[RootMove]:
        """The best first. Only with `chance` does it play with its weaknesses."""
        seat, found, values = position.seat, [], {}
        results = evaluate_moves(self.nets[position.setup], position, seat, moves)
        for move, result in zip(moves, results, strict=True):
            win, margin = result[:, seat].tolist()
            found.append(RootMove(move, 0, win, 0.0, margin, (move,)))
            values[move] = _POINTS_A_WIN * (worth(result, seat) + self.bias(position, move))
            if chance and (self.noise or self.myopia):
                values[move] += margin
        if chance and self.myopia:
            for move, (points, _) in zip(moves, greedy_turns(position, moves), strict=True):
                points += _POINTS_A_LEVEL * _climbs(position, move)
                values[move] += self.myopia * (points - values[move])
        if chance and self.noise:
            for move in moves:
                values[move] -= 2 * self.noise * math.log(chance.expovariate(1) + 1e-300)
        found.sort(key=lambda one: -values[one.move])
        return quickest_first(found, self.nets[position.setup], position) if self.myopia else found

    def _line(self, position: Position, move: int) -> tuple[int, ...]:
        line, seat, position = [move], position.seat, position.copy()
        position.apply(move)
        while not position.over and position.seat == seat:
            line.append(self._rate(position, position.legal_moves())[0].move)
            position.apply(line[-1])
        return tuple(line)
