"""What the bots that search have in common: a budget, threads, and a cap on memory."""

from typing import Any

import numpy as np

from aquatica.bots.base import Bot, Request
from aquatica.workers import cores
from search.run import DEFAULT_MEMORY, Budget, make_trees
from search.tree import NODE, Tree

MAX_THREADS = 256

_ITERATIONS_A_THREAD = 1000
"""Unless threads are asked for, a small budget is not split into trees too small to see far."""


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

    def make_trees(
        self, request: Request, control: np.dtype[np.void], **settings: Any
    ) -> list[Tree]:
        threads, memory, iterations = self.threads, self.memory, request.budget.iterations
        if iterations is not None:
            if not self._threads_given:
                threads = max(1, min(threads, iterations // _ITERATIONS_A_THREAD))
            memory = min(memory, iterations * self.nodes_an_iteration * NODE.itemsize)
        root, moves, seed = request.position.states, request.moves, request.seed
        return make_trees(root, moves, control, seed, threads=threads, memory=memory, **settings)

    def may_stop_early(self, request: Request) -> bool:
        return self.saves_time and not request.details
