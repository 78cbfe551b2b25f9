"""The bot `guided`: ISMCTS with the net's priors and values."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aquatica.bots import rollouts
from aquatica.bots.base import Request
from aquatica.bots.net import NetCache
from aquatica.bots.search_bot import SearchBot
from aquatica.engine import Setup
from aquatica.engine.layout import MAX_MOVES, MOVE_CODES, STATE
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from aquatica.net.evaluation import WORKSPACE, evaluate, preview
from search.guided import EvaluatedGame, guided_control, make_guided
from search.jit import entry, load
from search.net.model import allocate
from search.run import root_estimates, run_search
from search.tree import NODE, Estimate, Tree

Array = NDArray[np.void]

CONTROL = guided_control(MOVE_CODES, MAX_MOVES)
_TUNING = {
    "margin_weight": 0.12,
    "temperature": 0.02,
    "floor": 0.15,
    "own_weight": 4.0,
    "deep_weight": 48.0,
    "deep_exploration": 0.004,
}
_CROWDED = _TUNING | {"margin_weight": 0.25, "temperature": 0.05, "own_weight": 2.0}
"""With three or four seats the priors are less sure, and most seats are far behind the leader."""

_OPTIMISM = {2: 1.125, 3: 1.08, 4: 1.08}
"""The best of many noisy values is too high: the mover's odds are so by this factor, for each
number of seats. With two, at 100 iterations as at 1,000, it makes both chances add up to one where
a turn passes. With more, it is fitted to the results of self-play at 100 iterations."""
_ROUNDING = 1e-6


iterate = make_guided(
    EvaluatedGame(
        "aquatica",
        rollouts.deal,
        rollouts.seat_to_move,
        list_moves,
        rollouts.paired_step,
        preview,
        evaluate,
        rollouts.draws,
    )
)


@entry
def _search(
    states: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    nodes: Array,
    controls: Array,
    times: int,
) -> None:
    iterate(states, tables[0], nets[0], workspaces[0], nodes, controls[0], times)


def _debiased(estimate: Estimate, players: int) -> Estimate:
    win = estimate.win
    off_a_tie = min(abs(win - 1 / winners) for winners in range(2, players + 1))
    if off_a_tie + estimate.error < _ROUNDING:  # a sure tie is no noisy value
        return estimate
    return replace(estimate, win=win / (win + _OPTIMISM[players] * (1 - win)))


class GuidedBot(SearchBot):
    """The strongest bot. `search.guided` describes its search."""

    nodes_an_iteration = MAX_MOVES

    def __init__(self, c: float = 0.1, weights: str | None = None, **limits: Any) -> None:
        super().__init__(**limits)
        self.exploration = c
        self.nets = NetCache(weights)

    def prepare(self, setup: Setup) -> None:
        states, workspaces, nodes, controls = (
            np.zeros(0, t) for t in (STATE, WORKSPACE, NODE, CONTROL)
        )
        load(_search, states, setup.tables, self.nets[setup].nets, workspaces, nodes, controls, 0)
        load_compiled()

    def rank(self, request: Request) -> list[Estimate]:
        setup = request.position.setup
        tables, nets = setup.tables, self.nets[setup].nets
        tuning = _TUNING if setup.players == 2 else _CROWDED
        trees = self.make_trees(request, CONTROL, exploration=self.exploration, **tuning)
        workspaces = {tree: allocate(WORKSPACE) for tree in trees}

        def run(tree: Tree, times: int) -> None:
            _search(tree.states, tables, nets, workspaces[tree], tree.nodes, tree.controls, times)

        run_search(
            trees,
            run,
            request.budget,
            request.started,
            until_settled=self.may_stop_early(request),
            monitor=request.monitor,
        )
        found = root_estimates(trees, request.moves, request.details)
        return [_debiased(one, setup.players) for one in found] if request.details else found
