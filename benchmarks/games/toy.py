"""What Python needs to follow a small compiled game, and to search it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from search.ismcts import Game
from search.jit import Array
from search.run import Budget, make_trees, root_estimates, run_search
from search.tree import MARGIN, MAX_SEATS, NODE, WIN, RootMove, control_dtype

NO_RULES = np.zeros(1, [("unused", np.int64)])


@dataclass(frozen=True)
class Toy:
    """A game with no settings. A position is an array of one state record."""

    game: Game
    iterate: Callable[[Array, Array, Array, Array, int], None]
    """The game's `entry`: (states, rules, nodes, controls, iterations)."""
    move_codes: int
    start: Callable[[Sequence[int]], Array]
    """The first position, given the outcomes of the chance nodes that come before it."""

    @cached_property
    def control(self) -> np.dtype[np.void]:
        return control_dtype(self.move_codes, self.move_codes)

    def mover(self, position: Array) -> int:
        return self.game.mover(position[0])

    def legal_moves(self, position: Array) -> list[int]:
        moves = np.zeros(self.move_codes, np.int16)
        return sorted(moves[: self.game.list_moves(position[0], NO_RULES[0], moves)].tolist())

    def step(self, position: Array, move: int) -> None:
        self.game.step(position[0], NO_RULES[0], move)

    def payoffs(self, position: Array) -> NDArray[np.float64]:
        """Each seat's result, from 0 to 1, in a game that is over."""
        result = np.zeros((MARGIN + 1, MAX_SEATS))
        self.game.finish(position[0], NO_RULES[0], result)
        return result[WIN].copy()

    def search(
        self,
        position: Array,
        budget: Budget,
        seed: int,
        *,
        exploration: float = 0.7,
        threads: int = 1,
        memory: int = NODE.itemsize << 16,
    ) -> list[RootMove]:
        """The mover's moves, best first."""
        started, moves = time.perf_counter(), self.legal_moves(position)
        trees = make_trees(
            position,
            moves,
            self.control,
            seed,
            threads=threads,
            memory=memory,
            exploration=exploration,
        )
        run_search(
            trees,
            lambda tree, n: self.iterate(tree.states, NO_RULES, tree.nodes, tree.controls, n),
            budget,
            started,
        )
        return root_estimates(trees, moves, lines=False)
