"""One worker's share of training: play some games, then learn from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Setup
from aquatica.engine.layout import STATE
from aquatica.net.evaluation import NET, PACKED_NET, WORKSPACE
from aquatica.net.features import WORDS
from aquatica.training.selfplay import SAMPLE, SELF_PLAY, play_training_game
from search.jit import entry
from search.net.learn import VARIANCE, WEIGHTS, learn, learner_dtype
from search.net.model import allocate, flat, pack
from search.net.passes import feature_means, reset_dead_units, shuffled
from search.net.vectors import Floats

Array = NDArray[np.void]

GAMES_A_ROUND = 96
_SAMPLES_A_GAME = 512
_LEARNER = learner_dtype(WORDS)


@dataclass(frozen=True)
class SelfPlaySettings:
    """How the games are played and learnt from. See SELF_PLAY in `selfplay`."""

    noise: float = 0.002
    blunders: float = 0.01
    keep: float = 1.0
    trace: float = 0.85
    decided: float = 0.96


@entry
def _play_training_games(
    states: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    table: Array,
    samples: Array,
    games: int,
) -> None:
    for _ in range(games):
        play_training_game(states, tables[0], nets, workspaces, table[0], samples)


@entry
def _learn(
    nets: Array,
    table: Floats,
    workspaces: Array,
    learners: Array,
    samples: Array,
    order: NDArray[np.int64],
    seats: int,
) -> None:
    learn(nets, table, workspaces[0], learners[0], samples, order, seats)


class Learner:
    """A net in training, with its optimiser's state. `rival` is a fixed net to learn to beat."""

    def __init__(
        self, setup: Setup, weights: Floats, settings: SelfPlaySettings, rival: Floats | None = None
    ) -> None:
        self.setup = setup
        self._nets = allocate(NET, 4)
        self.table = flat(self._nets).reshape(4, -1)
        self.table[WEIGHTS], self.table[VARIANCE] = weights, 1
        self._sides = allocate(PACKED_NET, 1 if rival is None else 2)
        if rival is not None:
            pack(rival.view(NET)[0], self._sides[0])
        self._states = np.zeros(3, STATE)
        self._samples = np.zeros(GAMES_A_ROUND * _SAMPLES_A_GAME, SAMPLE)
        self._learners = allocate(_LEARNER)
        self._game = np.zeros(1, SELF_PLAY)
        self._game["sides"] = len(self._sides)
        for name in ("noise", "blunders", "trace", "decided"):
            self._game[name] = getattr(settings, name)
        self._game["keep"] = settings.keep / (setup.players if rival is None else 1)

    @property
    def weights(self) -> Floats:
        weights: Floats = self.table[WEIGHTS]
        return weights

    def run_round(self, seed: int, rate: float, games: int = GAMES_A_ROUND) -> None:
        pack(self._nets[WEIGHTS], self._sides[-1])
        workspaces, game, samples = allocate(WORKSPACE, 2), self._game, self._samples
        game["rng"], game["samples"] = seed, 0
        _play_training_games(
            self._states, self.setup.tables, self._sides, workspaces, game, samples, games
        )
        samples, learners = samples[: game[0]["samples"]], self._learners
        learners["rate"], learners["means"], learners["activations"] = (
            rate,
            feature_means(samples),
            0,
        )
        order = shuffled(samples, seed)
        _learn(self._nets, self.table, workspaces, learners, samples, order, self.setup.players)
        reset_dead_units(self._nets, learners[0]["activations"], len(samples), seed)
