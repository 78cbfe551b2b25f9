"""Run a compiled search within a budget, on several threads, and gather what it found.

Compiled code does not hear Ctrl-C or watch the clock, so it runs in slices of about 2 ms. Each
thread grows its own tree and the roots are summed, so the timing of slices never changes a result.
"""

import math
import numbers
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.jit import seed_from
from search.tree import MAX_ITERATIONS, NODE, RootMove, Tree

SLICE_SECONDS = 0.002
REPORT_SECONDS = 0.5
DEFAULT_MEMORY = 256 << 20
_SMALLEST_TREE = 1024
_SPURT = 1.1
"""The rest of a search is taken to run at most this much faster than it has so far."""


@dataclass(frozen=True)
class Budget:
    """How long to think. With both limits, the search stops at the first."""

    iterations: int | None = None
    ms: float | None = None

    def __post_init__(self) -> None:
        count = self.iterations
        whole = count is None or (isinstance(count, numbers.Integral) and count > 0)
        if whole and count is not None:
            object.__setattr__(self, "iterations", int(count))  # NumPy's would overflow
        if not whole or not (self.ms is None or 0 <= self.ms < math.inf):
            raise ValueError(f"a budget needs at least one whole iteration, or some time: {self}")


@dataclass(frozen=True)
class Monitor:
    """Follows a search from outside. Once `stop` is set, the search answers with what it has."""

    stop: threading.Event = field(default_factory=threading.Event)
    report: Callable[[Any], None] | None = None
    """Called now and then, on the searching thread, with the answer so far."""


def make_trees(
    root: NDArray[np.void],
    root_moves: Sequence[int],
    control: np.dtype[np.void],
    seed: int,
    *,
    threads: int = 1,
    memory: int = DEFAULT_MEMORY,
    exploration: float = 0.7,
    **settings: float,
) -> list[Tree]:
    """One tree a thread, `memory` bytes in all. `settings` are fields of `control`."""
    capacity = max(_SMALLEST_TREE, memory // NODE.itemsize // threads)
    trees = [Tree(root, control, capacity, seed_from(seed, thread)) for thread in range(threads)]
    for tree in trees:
        tree.control["root_moves"][: len(root_moves)] = root_moves
        tree.control["root_count"] = len(root_moves)
        tree.control["exploration"] = exploration
        for name, value in settings.items():
            tree.control[name] = value
    return trees


def run_search(
    trees: Sequence[Tree],
    iterate: Callable[[Tree, int], None],
    budget: Budget,
    started: float | None = None,
    *,
    until_lead: float | None = None,
    monitor: Monitor | None = None,
) -> int:
    """Spend the budget, counted from `started` on `time.perf_counter`. Returns the iterations.

    With `until_lead`, a lone tree stops once one move is sure to end with over so many times the
    visits of any other. A caller that then picks that move gets it whenever the slices end.
    The monitor's reports are lists of root moves.
    """
    start = time.perf_counter() if started is None else started
    deadline = math.inf if budget.ms is None else start + budget.ms / 1000
    total = min(budget.iterations or MAX_ITERATIONS, MAX_ITERATIONS)
    done = [0] * len(trees)
    stop = threading.Event()

    def work(index: int) -> None:
        share = (total + len(trees) - 1 - index) // len(trees)
        size, now = 16, time.perf_counter()
        reported = now
        while done[index] < share and not stop.is_set():
            size = min(size, share - done[index])
            iterate(trees[index], size)
            done[index] += size
            before, now = now, time.perf_counter()
            if now >= deadline or (monitor and monitor.stop.is_set()):
                break
            if index == 0 and monitor and monitor.report and now - reported >= REPORT_SECONDS:
                monitor.report(root_estimates(trees, trees[0].root_moves, lines=False))
                reported = now
            in_time = _SPURT * done[index] * (deadline - now) / max(now - start, 1e-9)
            left = min(share - done[index], in_time)
            if until_lead and len(trees) == 1 and _is_settled(trees[0], until_lead, left):
                break
            wanted = min(SLICE_SECONDS, deadline - now) * size / max(now - before, 1e-6)
            size = max(4, min(int(wanted), 8 * size))

    helpers = [threading.Thread(target=work, args=(n,), daemon=True) for n in range(1, len(trees))]
    try:
        for helper in helpers:
            helper.start()
        work(0)
        for helper in helpers:
            while helper.is_alive():
                helper.join(0.02)  # an endless join cannot be interrupted on Windows
    finally:
        stop.set()
    return sum(done)


def _is_settled(tree: Tree, lead: float, left: float) -> bool:
    """Whether the most visited root move keeps its lead, even if the next gets all that is left."""
    second, first = np.sort(tree.control["tally"]["visits"])[-2:]
    return bool(first > lead * (second + left))


def root_estimates(
    trees: Sequence[Tree], root_moves: Sequence[int], lines: bool = True
) -> list[RootMove]:
    """The root's moves, most visited first. Following the `lines` takes a little time."""
    controls, size = [tree.control for tree in trees], len(root_moves)
    tallies = [one["tally"][:size].tolist() for one in controls]
    batches = np.concatenate([one["batches"][:size] for one in controls], axis=2)
    estimates = []
    for index, move in enumerate(root_moves):
        rows = [tally[index] for tally in tallies]
        visits, win, squared, margin = (sum(column) for column in zip(*rows, strict=True))
        count = max(visits, 1)
        mean = win / count
        variance = max(0.0, squared / count - mean * mean) if visits > 1 else 0.25
        busiest = trees[rows.index(max(rows))]
        line = busiest.line(move) if lines else (move,)
        deviations = (batches[index, 1] - mean * batches[index, 0]) / count
        error = math.sqrt(max(variance / max(1, visits - 1), deviations @ deviations))
        figures = int(visits), min(1.0, max(0.0, mean)), error, margin / count
        estimates.append(RootMove(move, *figures, line, deviations=deviations))
    return sorted(estimates, key=lambda found: (-found.visits, -found.win, -found.margin))
