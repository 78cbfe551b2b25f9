"""OpenSpiel's C++ bots and `search` on the same games, with OpenSpiel as the referee.

Both sides use one random playout an iteration, the same exploration constant (scaled to the
game's range of utilities), and the most visited move. Neither solves subtrees.
"""

import contextlib
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aquatica.extras import require
from benchmarks.games.connect_four import CONNECT_FOUR
from benchmarks.games.oh_hell import OH_HELL
from benchmarks.games.toy import Toy
from search.run import Budget

pyspiel = require("pyspiel", extra="openspiel", purpose="This benchmark", package="open_spiel")

EXPLORATION = 0.7
_UNLIMITED = 1 << 30
_RETRIES = 3


class Disagreement(Exception):
    """Two programs do not play the same game."""


@dataclass(frozen=True)
class Peer:
    name: str
    settings: str
    bot_name: str
    toy: Toy

    @cached_property
    def game(self) -> Any:
        return pyspiel.load_game(f"{self.name}({self.settings})")

    @property
    def spread(self) -> float:
        return float(self.game.max_utility() - self.game.min_utility())

    def their_bot(self, budget: Budget, seed: int) -> Any:
        playouts = pyspiel.RandomRolloutEvaluator(1, seed)
        settings = {
            "uct_c": EXPLORATION * self.spread,
            "max_simulations": budget.iterations or _UNLIMITED,
            "max_wall_clock_time": budget.ms / 1000 if budget.ms else -1,
            "seed": seed,
            "evaluator": playouts,
        }
        if self.bot_name == "MCTSBot":
            return pyspiel.MCTSBot(
                self.game, max_memory_mb=1000, solve=False, verbose=False, **settings
            )
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        return pyspiel.ISMCTSBot(final_policy_type=most_visited, **settings)


PEERS = {
    peer.name: peer
    for peer in (
        Peer("connect_four", "", "MCTSBot", CONNECT_FOUR),
        Peer(
            "oh_hell",
            "players=3,num_suits=4,num_cards_per_suit=4,num_tricks_fixed=5",
            "ISMCTSBot",
            OH_HELL,
        ),
    )
}


class Table:
    """One game, kept by OpenSpiel in `state` and by us in `position`, compared after each move."""

    def __init__(self, peer: Peer, rng: random.Random) -> None:
        self.peer = peer
        self.state = peer.game.new_initial_state()
        while self.state.is_chance_node():
            self.state.apply_action(rng.choice(self.state.legal_actions()))
        self.position = peer.toy.start(self.state.history())
        self._compare()

    def push(self, move: int) -> None:
        self.state.apply_action_with_legality_check(move)
        self.peer.toy.step(self.position, move)
        self._compare()

    def our_move(self, budget: Budget, seed: int) -> int:
        return self.peer.toy.search(self.position, budget, seed, exploration=EXPLORATION)[0].move

    def their_move(self, bot: Any) -> int:
        """If a busy machine lets its time pass before it has tried a move, ISMCTSBot raises."""
        for _ in range(_RETRIES):
            with contextlib.suppress(pyspiel.SpielError):
                return int(bot.step(self.state))
        return int(bot.step(self.state))

    def _compare(self) -> None:
        toy, state, least = self.peer.toy, self.state, self.peer.game.min_utility()
        if state.is_terminal():
            payoffs = toy.payoffs(self.position)[: state.num_players()]
            same = (least + self.peer.spread * payoffs).round(9).tolist() == state.returns()
        else:
            same = toy.mover(self.position) == state.current_player()
        if not same or toy.legal_moves(self.position) != state.legal_actions():
            raise Disagreement(f"{self.peer.name} differs from OpenSpiel's after {state.history()}")


def check_rules(peer: Peer, games: int, seed: int) -> int:
    """Play random games on both programs, and return how many moves were compared."""
    rng, moves = random.Random(seed), 0
    for _ in range(games):
        table = Table(peer, rng)
        while not table.state.is_terminal():
            table.push(rng.choice(table.state.legal_actions()))
            moves += 1
    return moves
