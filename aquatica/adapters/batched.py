"""Many games stepped at once in compiled code, with the usual actions and observations."""

import operator
import random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aquatica.adapters.encoding import ActionError, actions_of
from aquatica.adapters.observation import Floats, observation_size, write_observation
from aquatica.cards import CardSet, HouseRules
from aquatica.engine.dealing import conceal, deal_at_random
from aquatica.engine.layout import AT_RANDOM, MAX_MOVES, MAX_SEATS, MOVE_CODES, OVER, STATE, Rules
from aquatica.engine.moves import list_moves
from aquatica.engine.scoring import outcome, score_of
from aquatica.engine.turn import apply_move
from aquatica.files import StrPath
from aquatica.game import Game
from search.jit import Array, draw_bits, entry, kernel, seed_from
from search.tree import WIN

_DEAL = -1
_SCRATCH = np.dtype(
    [
        ("result", np.float64, (2, MAX_SEATS)),
        ("skip_forced", np.int64),
        ("action_of", np.int16, MOVE_CODES),
        ("moves", np.int16, MAX_MOVES),
    ],
    align=True,
)


class Batch(NamedTuple):
    """A row for each game. Where one has ended, the next has begun: see `terminated`."""

    observation: Floats
    """What the seat that is to move sees."""
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    """Who is to move, from 0."""
    reward: Floats
    """For every seat, of the game that this step ended; else zeros."""
    terminated: NDArray[np.bool_]
    final_observation: Floats
    """The end of the game that this step ended, as the seat that acted sees it; else zeros."""
    final_scores: NDArray[np.int64]
    """For every seat, of the game that this step ended; else zeros."""


@kernel
def _observe_as(seat: int, states: Array, game: int, rules: Rules, out: Floats) -> None:
    copy = len(states) - 2
    states[copy] = states[game]
    conceal(states[copy], rules, seat)
    write_observation(states[copy], rules, seat, out)


@entry
def _step(
    states: Array,
    tables: Array,
    scratches: Array,
    moves: NDArray[np.int64],
    observation: Floats,
    mask: NDArray[np.int8],
    seats: NDArray[np.int64],
    reward: Floats,
    terminated: NDArray[np.bool_],
    final_observation: Floats,
    final_scores: NDArray[np.int64],
) -> None:
    """The last two states are scratch, and all zeros."""
    rules, scratch, games = tables[0], scratches[0], len(moves)
    players, legal = int(rules["seats"]), scratch["moves"]
    for game in range(games):
        state, move = states[game], int(moves[game])
        actor = int(state["seat"])
        while True:
            if move == _DEAL:
                seed = draw_bits(state)
                states[game] = states[games + 1]
                state["rng"] = seed
                deal_at_random(state, rules)
            else:
                apply_move(state, rules, move, AT_RANDOM)
            count = list_moves(state, rules, legal)
            if state["phase"] == OVER:
                outcome(state, rules, scratch["result"])
                for seat in range(players):
                    share = scratch["result"][WIN, seat]
                    reward[game, seat] = (players * share - 1) / (players - 1)
                    final_scores[game, seat] = score_of(state["players"][seat], rules)
                _observe_as(actor, states, game, rules, final_observation[game])
                terminated[game], move = True, _DEAL
            elif count == 1 and scratch["skip_forced"] and move != _DEAL:
                move = int(legal[0])
            else:
                break
        for index in range(count):
            mask[game, scratch["action_of"][legal[index]]] = 1
        seats[game] = state["seat"]
        _observe_as(int(seats[game]), states, game, rules, observation[game])


class BatchedEnv:
    """`games` games, each of which starts again in the step that ends it.

    With `skip_forced`, a move that has no alternative is made without asking.
    """

    def __init__(
        self,
        games: int,
        players: int = 2,
        cards: CardSet | StrPath | None = None,
        rules: HouseRules | str | None = None,
        skip_forced: bool = True,
    ) -> None:
        games = operator.index(games)
        if not 1 <= games <= 1_000_000:
            raise ValueError(f"a batch has 1 to 1,000,000 games, not {games}")
        self.games, self.setup = games, Game(players, cards=cards, rules=rules).setup
        self.actions = actions_of(self.setup)
        self.observation_size = observation_size(self.setup)
        self._codes = np.array(self.actions.codes)
        self._states, self._scratch = np.zeros(games + 2, STATE), np.zeros(1, _SCRATCH)
        self._scratch["skip_forced"] = skip_forced
        self._scratch[0]["action_of"][self._codes] = np.arange(len(self._codes))
        self._mask: NDArray[np.int8] | None = None
        self._seeds = random.Random()

    def reset(self, seed: int | None = None) -> Batch:
        """Deal every game. A seed fixes all the chance that follows, through later resets too."""
        if seed is not None:
            self._seeds.seed(int(seed))
        seed = self._seeds.getrandbits(62) if seed is None else int(seed)
        self._states["rng"][: self.games] = [seed_from(seed, game) for game in range(self.games)]
        return self._advance(np.full(self.games, _DEAL))

    def step(self, actions: ArrayLike) -> Batch:
        """One action for each game. If any is illegal, it raises ActionError and makes none."""
        chosen = np.asarray(actions)
        if self._mask is None:
            raise ActionError("call reset before the first step")
        if chosen.shape != (self.games,) or chosen.dtype.kind not in "iu":
            raise ActionError(f"a step needs {self.games} whole numbers, one for each game")
        known = np.clip(chosen, 0, len(self._codes) - 1)
        wrong = (known != chosen) | (self._mask[np.arange(self.games), known] == 0)
        if wrong.any():
            game = int(wrong.argmax())
            raise ActionError(f"action {chosen[game]} is not legal in game {game}")
        return self._advance(self._codes[known])

    def _advance(self, moves: NDArray[np.int64]) -> Batch:
        batch = Batch(
            np.empty((self.games, self.observation_size), np.float32),
            np.zeros((self.games, len(self._codes)), np.int8),
            np.empty(self.games, np.int64),
            np.zeros((self.games, self.setup.players), np.float32),
            np.zeros(self.games, np.bool_),
            np.zeros((self.games, self.observation_size), np.float32),
            np.zeros((self.games, self.setup.players), np.int64),
        )
        _step(self._states, self.setup.tables, self._scratch, moves, *batch)
        self._mask = batch.action_mask.copy()  # the caller may write in theirs
        return batch
