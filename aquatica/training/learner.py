"""One worker's share of training: play some games, then learn from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import NOBODY, NetPlayers
from aquatica.engine import Setup
from aquatica.net.evaluation import HEAD_FIELDS, NET, PACKED_NET
from aquatica.net.features import WORDS
from aquatica.training.samples import SAMPLE, SAMPLER, add_samples
from search.jit import Array, entry
from search.net.learn import VARIANCE, WEIGHTS, learn, learner_dtype
from search.net.model import allocate, flat, pack
from search.net.passes import feature_means, reset_dead_units, shuffled
from search.net.policy_head import initialise_head
from search.net.vectors import Floats

GAMES_A_ROUND = 96
_SAMPLES_A_GAME = 512
_LEARNER = learner_dtype(WORDS)


@dataclass(frozen=True)
class SelfPlaySettings:
    """How the games are played and learnt from."""

    noise: float = 0.002
    """Gumbel noise on each move's value, in shares of a win."""
    blunders: float = 0.01
    """The share of moves that are uniformly random."""
    lessons: float = 0.1
    """The share of choices in which every move is evaluated, to teach the policy head."""
    keep: float = 1.0
    """Samples for each move of a game."""
    trace: float = 0.7
    """The lambda of TD(lambda)."""
    decided: float = 0.96
    """A game may stop once every seat gives one of them this chance."""
    played_out: float = 0.2
    """The share of games that go on however decided they look, to correct false certainty."""
    looks_ahead: bool = False
    """Whether races are played as in playouts. It is slower, so it is for a trained net."""


@entry
def _add_samples(
    games: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    samplers: Array,
    viewer: int,
    samples: Array,
) -> None:
    for game in games:
        add_samples(game, tables[0], nets[-1], workspaces[-1], samplers[0], viewer, samples)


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
        if not self._nets[WEIGHTS]["head_bias"].any():
            initialise_head(self._nets[WEIGHTS], 0)
        self._sides = allocate(PACKED_NET, 1 if rival is None else 2)
        if rival is not None:
            pack(rival.view(NET)[0], self._sides[0])
        self._settings = settings
        self._samples = np.zeros(GAMES_A_ROUND * _SAMPLES_A_GAME, SAMPLE)
        self._learners = allocate(_LEARNER)
        self._samplers = np.zeros(1, SAMPLER)
        self._samplers["trace"] = settings.trace
        self._samplers["keep"] = settings.keep / (setup.players if rival is None else 1)

    @property
    def weights(self) -> Floats:
        weights: Floats = self.table[WEIGHTS]
        return weights

    def run_round(self, seed: int, rate: float, games: int = GAMES_A_ROUND) -> None:
        pack(self._nets[WEIGHTS], self._sides[-1])
        players = NetPlayers(self.setup, self._sides, looks_ahead=self._settings.looks_ahead)
        samples, learners = self._play(players, seed, games), self._learners
        for name, *_ in HEAD_FIELDS:
            self._nets[WEIGHTS][name] = self._sides[-1][name]
        learners["rate"], learners["activations"] = rate, 0
        learners["means"] = feature_means(samples)
        order, seats = shuffled(samples, seed), self.setup.players
        _learn(self._nets, self.table, players.workspaces, learners, samples, order, seats)
        reset_dead_units(self._nets, learners[0]["activations"], len(samples), seed)

    def _play(self, players: NetPlayers, seed: int, games: int) -> Array:
        """Samples from every seat of self-play, or from the one seat that faces the rival."""
        settings, samplers, seats = self._settings, self._samplers, range(self.setup.players)
        chance = np.random.default_rng(seed)
        players.policies["noise"], players.policies["blunders"] = settings.noise, settings.blunders
        players.policies["lessons"][-1] = settings.lessons
        players.policies["rng"] = chance.integers(1 << 63, size=len(players.policies))
        samplers["rng"], samplers["samples"] = seed, 0
        judge = self.setup.tables, players.nets, players.workspaces
        for game_seed in chance.integers(1 << 63, size=max(1, games)):
            own = NOBODY if len(players.nets) == 1 else int(chance.choice(seats))
            decided = 1.0 if chance.random() < settings.played_out else settings.decided
            game = players.play([game_seed][:games], challenger=own, decided=decided)
            for viewer in seats if own == NOBODY else [own]:
                _add_samples(game, *judge, samplers, viewer, self._samples)
        return self._samples[: samplers[0]["samples"]]
