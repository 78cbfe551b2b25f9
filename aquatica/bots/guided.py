"""The bot `guided`: ISMCTS with the net's priors and values."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from aquatica.analysis.guesses import evaluate_moves
from aquatica.analysis.kinds import is_race
from aquatica.analysis.playouts import NetPlayers
from aquatica.analysis.proofs import Prover, load_prover
from aquatica.bots import rollouts
from aquatica.bots.base import Query
from aquatica.bots.chances import DEEP, has_rivals, ranked, with_chances
from aquatica.bots.finishing import quickest_first
from aquatica.bots.net import NetCache
from aquatica.bots.search_bot import SearchBot
from aquatica.engine import Position, Setup
from aquatica.engine.dealing import deal_unseen, paired_step
from aquatica.engine.layout import MAX_MOVES, MOVE_CODES, STATE
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from aquatica.net.evaluation import PACKED_NET, WORKSPACE, evaluate, preview, shortlist
from aquatica.net.weights import Weights
from aquatica.workers import cores
from search.guided import EvaluatedGame, guided_control, make_guided
from search.jit import Array, entry, load, load_side_by_side
from search.net.model import allocate
from search.run import Budget, root_estimates, run_search
from search.tree import NODE, Proof, RootMove, Tree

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

_AMPLE_ITERATIONS = 8000
_AMPLE_MS = 200
"""From such a budget on, the tree's close rivals are played out. A smaller one is better spent on
the tree alone."""
_AMPLE = {"window": 0.05}
"""More moves then count as close, so that the rivals are well searched."""
_PROBING = {"probes": 0.06, "deep_weight": 10.0}
"""In a race the net misjudges some replies by far, so an ample budget tries neglected ones too."""
_FEW_UNSEEN = 12
"""With so few cards unseen, playouts cannot check the tree, and any budget probes."""
_ITERATIONS_A_TURN = 3
"""Playouts last one turn for so many iterations of the tree."""
_TREE_TIME = 0.6
"""Of a budget by the clock that has playouts too."""

_MAY_BE_WON = 0.95
"""By the net. Then the search runs its whole budget, to tell which moves are safe."""
_LIKELY_WON = 0.7
_LIKELY_LOST = 0.1
"""Beyond these chances, by the net, proofs go further than the first round."""
_WINNING_TRIES = 4
_WORK_AN_ITERATION = 40
_WORK_A_MS = 1000
"""Moves tried for proofs of anything but a win within the turn: about a tenth of the budget."""
_LEAST_WORK = 500
_MOST_WORK = 500_000

iterate = make_guided(
    EvaluatedGame(
        "aquatica",
        deal_unseen,
        rollouts.seat_to_move,
        list_moves,
        paired_step,
        preview,
        evaluate,
        rollouts.draws,
        shortlist,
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


def _load_evaluation(setup: Setup, weights: Weights) -> None:
    evaluate_moves(weights, Position(setup, np.zeros(1, STATE)), 0, [])
    load_compiled()


def _load_search(setup: Setup) -> None:
    """The tree, the playouts and the prover, which take about as long to compile as the rest."""
    states, workspaces, nodes, controls = (
        np.zeros(0, dtype) for dtype in (STATE, WORKSPACE, NODE, CONTROL)
    )
    nets = allocate(PACKED_NET)
    load(_search, states, setup.tables, nets, workspaces, nodes, controls, 0)
    NetPlayers(setup, nets).play([])
    load_prover(setup)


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
        evaluation = partial(_load_evaluation, setup, self.nets[setup])
        load_side_by_side(evaluation, partial(_load_search, setup), cores())
        self._ready = setup

    def weights(self, setup: Setup) -> Weights:
        return self.nets[setup]

    def rank(self, query: Query) -> list[RootMove]:
        """Proofs, then the tree, then playouts. A move and an analysis take the same steps."""
        position, budget = query.position, query.budget
        guesses = self._guesses(query)
        proofs = self._prove(query, guesses)
        wins = [move for move, proof in proofs.items() if proof.wins]
        hopeful = [move for move in query.moves if move in wins or move not in proofs]
        if not query.details and (wins or len(hopeful) == 1):
            return [guesses[(wins or hopeful)[0]]]

        is_ample = _is_ample(budget)
        tuning = _tuning(position, is_ample)
        if budget.ms and (is_ample or query.details):
            query = replace(query, budget=replace(budget, ms=_TREE_TIME * budget.ms))
        weights = self.nets[position.setup]
        may_hurry = next(iter(guesses.values())).win > _MAY_BE_WON
        may_stop = bool(hopeful) and not (is_ample or may_hurry) and self.may_stop_early(query)
        found = self._search(replace(query, moves=hopeful or query.moves), tuning, may_stop)
        found += [guesses[move] for move in query.moves if hopeful and move not in hopeful]
        found = ranked(found, proofs, tuning["margin_weight"])
        if may_hurry:
            found = quickest_first(found, weights, position)
        if not (query.details or is_ample):
            return found
        if self.may_stop_early(query) and not has_rivals(found):
            return found
        return with_chances(
            found,
            weights,
            position,
            sum(one.visits for one in found) // _ITERATIONS_A_TURN,
            query.seed,
            compare=is_ample,
            threads=self.threads,
            deadline=math.inf if budget.ms is None else query.started + budget.ms / 1000,
        )

    def _guesses(self, query: Query) -> dict[int, RootMove]:
        """Each move by the net alone, the best first."""
        position, moves = query.position, list(query.moves)
        results = evaluate_moves(self.nets[position.setup], position, position.seat, moves)
        found = [
            RootMove(move, 0, win, 0.0, margin, (move,))
            for move, (win, margin) in zip(
                moves, results[:, :, position.seat].tolist(), strict=True
            )
        ]
        return {one.move: one for one in sorted(found, key=lambda one: (-one.win, -one.margin))}

    def _prove(self, query: Query, guesses: dict[int, RootMove]) -> dict[int, Proof]:
        """The first round for every move; later ones where the game looks nearly decided.

        The quickest win comes first.
        """
        position, moves, budget = query.position, list(guesses), query.budget
        work = min(
            _MOST_WORK,
            _WORK_AN_ITERATION * (budget.iterations or _MOST_WORK),
            _MOST_WORK if budget.ms is None else int(_WORK_A_MS * budget.ms),
        )
        prover = Prover(position)
        prover.first_round(moves, max(_LEAST_WORK, work // len(moves)))
        if not any(proof.wins for proof in prover.found.values()):
            if guesses[moves[0]].win > _LIKELY_WON:
                prover.later_rounds(moves[:_WINNING_TRIES], True, work)
            elif guesses[moves[0]].win < _LIKELY_LOST:
                prover.later_rounds(moves, False, work)
        found = prover.found
        proofs = {
            n: found[n] for n in sorted(found, key=lambda n: (found[n].rounds, found[n].moves))
        }
        if query.details and any(proof.wins for proof in proofs.values()):
            # The other moves may win too, and must not be blamed for being slower.
            for move in (move for move in moves if move not in found):
                prover = Prover(position)
                prover.later_rounds([move], True, work // _WINNING_TRIES)
                proofs |= prover.found
        return proofs

    def _search(self, query: Query, tuning: dict[str, float], may_stop: bool) -> list[RootMove]:
        setup = query.position.setup
        tables, nets = setup.tables, self.nets[setup].nets
        trees = self.make_trees(query, CONTROL, exploration=self.exploration, **tuning)
        workspaces = {tree: allocate(WORKSPACE) for tree in trees}

        def run(tree: Tree, times: int) -> None:
            _search(tree.states, tables, nets, workspaces[tree], tree.nodes, tree.controls, times)

        lead = DEEP if may_stop else None
        run_search(trees, run, query.budget, query.started, until_lead=lead, monitor=query.monitor)
        return root_estimates(trees, query.moves, lines=not may_stop)


def _tuning(position: Position, is_ample: bool) -> dict[str, float]:
    tuning = _TUNING if position.setup.players == 2 else _CROWDED
    unseen = sum(int(cards).bit_count() for cards in position.state["pool"])
    probes = (is_ample or unseen <= _FEW_UNSEEN) and is_race(position)
    return tuning | (_AMPLE if is_ample else {}) | (_PROBING if probes else {})


def _is_ample(budget: Budget) -> bool:
    too_few = budget.iterations is not None and budget.iterations < _AMPLE_ITERATIONS
    return not too_few and (budget.ms is None or budget.ms >= _AMPLE_MS)
