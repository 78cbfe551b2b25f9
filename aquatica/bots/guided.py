"""The bot `guided`: ISMCTS with the net's priors and values."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import play_futures
from aquatica.analysis.proofs import Prover, load_prover
from aquatica.bots import rollouts
from aquatica.bots.base import Request
from aquatica.bots.chances import ranked, with_chances
from aquatica.bots.net import NetCache, evaluate_moves
from aquatica.bots.search_bot import SearchBot
from aquatica.engine import Position, Setup
from aquatica.engine.layout import MAX_MOVES, MOVE_CODES, STATE
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from aquatica.net.evaluation import WORKSPACE, evaluate, preview
from search.guided import EvaluatedGame, guided_control, make_guided
from search.jit import entry, load
from search.net.model import allocate
from search.run import root_estimates, run_search
from search.tree import NODE, WIN, Estimate, Proof, Tree

Array = NDArray[np.void]

CONTROL = guided_control(MOVE_CODES, MAX_MOVES)
_TUNING = {
    "margin_weight": 0.12,
    "temperature": 0.02,
    "window": 0.015,
    "own_weight": 4.0,
    "deep_weight": 16.0,
    "deep_exploration": 0.03,
}
_CROWDED = _TUNING | {"margin_weight": 0.25, "temperature": 0.05, "own_weight": 2.0}
"""With three or four seats the priors are less sure, and most seats are far behind the leader."""
_ANALYSIS = {"window": 0.05}
"""An analysis shows the rivals too, so more of them count as close."""

_LIKELY_WON, _LIKELY_LOST, _WINNING_TRIES = 0.7, 0.1, 4
_WORK_AN_ITERATION, _WORK_A_MS, _LEAST_WORK, _MOST_WORK = 40, 1000, 500, 500_000
"""Moves tried for proofs of anything but a win within the turn: about a tenth of the budget."""

_ITERATIONS_A_TURN = 3
"""An analysis plays out one turn for so many iterations of its search."""
_TREE_TIME = 0.6
"""Of an analysis by the clock. The rest is for the playouts that check its chance."""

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


class GuidedBot(SearchBot):
    """The strongest bot. It proves what it can, and `search.guided` does the rest."""

    nodes_an_iteration = MAX_MOVES

    def __init__(self, c: float = 0.1, weights: str | None = None, **limits: Any) -> None:
        super().__init__(**limits)
        self.exploration = c
        self.nets = NetCache(weights)
        self._ready: Setup | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_ready": None}

    def prepare(self, setup: Setup) -> None:
        if self._ready is setup:
            return
        states, workspaces, nodes, controls = (
            np.zeros(0, t) for t in (STATE, WORKSPACE, NODE, CONTROL)
        )
        load(_search, states, setup.tables, self.nets[setup].nets, workspaces, nodes, controls, 0)
        load_compiled()
        load_prover(setup)
        blank = Position(setup, np.zeros(1, STATE))
        evaluate_moves(self.nets[setup], blank, 0, [])
        play_futures(self.nets[setup], blank, [], 0, 0)
        self._ready = setup

    def rank(self, request: Request) -> list[Estimate]:
        position, proofs = request.position, self._prove(request)
        ms = request.budget.ms
        deadline = math.inf if ms is None else request.started + ms / 1000
        if not request.details:
            wins = [move for move, proof in proofs.items() if proof.wins]
            hopeful = [move for move in request.moves if move not in proofs]
            if wins or len(hopeful) == 1:
                move = min(wins, key=lambda move: proofs[move].moves) if wins else hopeful[0]
                return [Estimate(move, 0, float(bool(wins)), 0.0, 0.0, (move,))]
            request = replace(request, moves=hopeful or request.moves)
        elif ms:
            request = replace(request, budget=replace(request.budget, ms=_TREE_TIME * ms))
        tuning = _TUNING if position.setup.players == 2 else _CROWDED
        if request.details:
            tuning = tuning | _ANALYSIS
        found = ranked(self._search(request, tuning), proofs, tuning["margin_weight"])
        if not request.details:
            return found
        turns = sum(one.visits for one in found) // _ITERATIONS_A_TURN
        weights = self.nets[position.setup]
        return with_chances(found, weights, position, turns, request.seed, self.threads, deadline)

    def _prove(self, request: Request) -> dict[int, Proof]:
        """The first round for every move; later ones where the game looks nearly decided."""
        position, moves, budget = request.position, list(request.moves), request.budget
        work = min(
            _MOST_WORK,
            _WORK_AN_ITERATION * (budget.iterations or _MOST_WORK),
            _MOST_WORK if budget.ms is None else int(_WORK_A_MS * budget.ms),
        )
        prover = Prover(position)
        prover.first_round(moves, max(_LEAST_WORK, work // len(moves)))
        if any(proof.wins for proof in prover.found.values()):
            return prover.found
        results = evaluate_moves(self.nets[position.setup], position, position.seat, moves)
        chances = dict(zip(moves, results[:, WIN, position.seat].tolist(), strict=True))
        moves.sort(key=lambda move: -chances[move])
        if chances[moves[0]] > _LIKELY_WON:
            prover.later_rounds(moves[:_WINNING_TRIES], True, work)
        elif chances[moves[0]] < _LIKELY_LOST:
            prover.later_rounds(moves, False, work)
        return prover.found

    def _search(self, request: Request, tuning: dict[str, float]) -> list[Estimate]:
        setup = request.position.setup
        tables, nets = setup.tables, self.nets[setup].nets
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
        return root_estimates(trees, request.moves, request.details)
