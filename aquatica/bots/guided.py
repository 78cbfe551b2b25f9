"""The bot `guided`: ISMCTS with the net's priors and values."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aquatica.bots import rollouts
from aquatica.bots.base import Question
from aquatica.bots.judge import MIND, judge, preview
from aquatica.bots.lookahead import NetHolder
from aquatica.bots.searching import SearchBot
from aquatica.engine import Setup
from aquatica.engine.layout import MAX_MOVES, MOVE_CODES, STATE
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from search.guided import JudgedGame, guided_control, make_guided
from search.jit import entry, load
from search.net.model import allocate
from search.run import grow, harvest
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

_HOPE = {2: 1.125, 3: 1.08, 4: 1.08}
"""The best of many noisy values is too high: the mover's odds are so by this factor, for each
number of seats. With two, at 100 iterations as at 1,000, it makes both chances add up to one where
a turn passes. With more, it is fitted to the results of self-play at 100 iterations."""
_ROUNDING = 1e-6


iterate = make_guided(
    JudgedGame(
        "aquatica",
        rollouts.deal,
        rollouts.seat_to_move,
        list_moves,
        rollouts.paired_step,
        preview,
        judge,
        rollouts.draws,
    )
)


@entry
def _search(
    states: Array,
    tables: Array,
    nets: Array,
    minds: Array,
    nodes: Array,
    controls: Array,
    times: int,
) -> None:
    iterate(states, tables[0], nets[0], minds[0], nodes, controls[0], times)


def _sobered(estimate: Estimate, players: int) -> Estimate:
    win = estimate.win
    off_a_tie = min(abs(win - 1 / winners) for winners in range(2, players + 1))
    if off_a_tie + estimate.error < _ROUNDING:  # a sure tie is no noisy value
        return estimate
    return replace(estimate, win=win / (win + _HOPE[players] * (1 - win)))


class GuidedBot(SearchBot):
    """The strongest bot. `search.guided` describes its search."""

    nodes_an_iteration = MAX_MOVES

    def __init__(self, c: float = 0.1, weights: str | None = None, **limits: Any) -> None:
        super().__init__(**limits)
        self.exploration = c
        self.nets = NetHolder(weights)

    def prepare(self, setup: Setup) -> None:
        states, minds, nodes, controls = (np.zeros(0, t) for t in (STATE, MIND, NODE, CONTROL))
        load(_search, states, setup.tables, self.nets[setup].nets, minds, nodes, controls, 0)
        load_compiled()

    def rank(self, question: Question) -> list[Estimate]:
        setup = question.position.setup
        tables, nets = setup.tables, self.nets[setup].nets
        tuning = _TUNING if setup.players == 2 else _CROWDED
        trees = self.plant(question, CONTROL, exploration=self.exploration, **tuning)
        minds = {tree: allocate(MIND) for tree in trees}

        def run(tree: Tree, times: int) -> None:
            _search(tree.states, tables, nets, minds[tree], tree.nodes, tree.controls, times)

        grow(
            trees,
            run,
            question.budget,
            question.started,
            until_settled=self.may_stop_early(question),
        )
        found = harvest(trees, question.moves, question.details)
        return [_sobered(one, setup.players) for one in found] if question.details else found
