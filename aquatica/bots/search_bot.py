"""What the bots that search have in common: a budget, threads, and a cap on memory."""

from typing import Any

import numpy as np

from aquatica.bots.base import Bot, Query
from aquatica.workers import cores
from search.run import DEFAULT_MEMORY, Budget, make_trees
from search.tree import MAX_ITERATIONS, NODE, Tree

MAX_THREADS = 256

_ITERATIONS_A_TREE = 10_000
_MOST_TREES = 16
"""Unless threads are asked for, a budget in iterations alone says how many trees share it. So it
gives the same answer on any number of cores."""


class SearchBot(Bot):
    default_budget = Budget(ms=500)
    nodes_an_iteration = 8
    saves_time = True
    """Whether a search for a move alone stops once that is settled. Off to time a whole budget."""

    def __init__(
        self,
        iterations: int | None = None,
        ms: float | None = None,
        threads: int | None = None,
        memory: int = DEFAULT_MEMORY >> 20,
    ) -> None:
        given = Budget(iterations, ms)
        self.budget = self.default_budget if given == Budget() else given
        self._threads_given = threads is not None
        self.threads = threads or min(cores(), MAX_THREADS)
        self.memory = memory << 20

    def make_trees(self, query: Query, control: np.dtype[np.void], **settings: Any) -> list[Tree]:
        threads, memory, iterations = self.threads, self.memory, query.budget.iterations
        if iterations is not None:
            is_endless = iterations >= MAX_ITERATIONS
            if not self._threads_given and query.budget.ms is None and not is_endless:
                threads = min(max(1, iterations // _ITERATIONS_A_TREE), _MOST_TREES)
            memory = min(memory, iterations * self.nodes_an_iteration * NODE.itemsize)
        root, moves, seed = query.position.states, query.moves, query.seed
        return make_trees(root, moves, control, seed, threads=threads, memory=memory, **settings)

    def may_stop_early(self, query: Query) -> bool:
        return self.saves_time and not query.details
