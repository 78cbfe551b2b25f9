"""The three bots of Cowling et al.: `ismcts`, and its baselines `determinized` and `cheat`."""

import time
from typing import Any

import numpy as np

from aquatica.bots import informed, rollouts
from aquatica.bots.base import Query
from aquatica.bots.search_bot import SearchBot
from aquatica.engine import Setup
from aquatica.engine.dealing import deal_unseen, paired_step
from aquatica.engine.layout import MAX_MOVES, MOVE_CODES, STATE
from aquatica.engine.moves import list_moves
from aquatica.engine.position import load_compiled
from search.ismcts import Game, make_ismcts
from search.jit import Array, entry, load, seed_from
from search.run import Budget, root_estimates, run_search
from search.tree import NODE, RootMove, Tree, control_dtype

CONTROL = control_dtype(MOVE_CODES, MAX_MOVES)
_MARGIN_WEIGHT = 0.2

_RULES = (deal_unseen, rollouts.seat_to_move, list_moves)
_iterate_random = make_ismcts(
    Game("aquatica_random", *_RULES, rollouts.step, rollouts.finish_at_random)
)
_iterate_informed = make_ismcts(
    Game("aquatica_informed", *_RULES, paired_step, informed.finish_informed), paired=True
)


@entry
def _search_random(states: Array, tables: Array, nodes: Array, controls: Array, times: int) -> None:
    _iterate_random(states, tables[0], nodes, controls[0], times)


@entry
def _search_informed(
    states: Array, tables: Array, nodes: Array, controls: Array, times: int
) -> None:
    _iterate_informed(states, tables[0], nodes, controls[0], times)


class IsmctsBot(SearchBot):
    """One tree over the seat's information sets, with a fresh deal for each iteration."""

    def __init__(self, c: float = 0.7, rollout: str = "informed", **limits: Any) -> None:
        super().__init__(**limits)
        self.exploration = c
        self.rollout = rollout

    @property
    def _search(self) -> Any:
        return _search_random if self.rollout == "random" else _search_informed

    def prepare(self, setup: Setup) -> None:
        load_compiled()
        states, nodes, controls = (np.zeros(0, dtype) for dtype in (STATE, NODE, CONTROL))
        load(self._search, states, setup.tables, nodes, controls, 0)

    def rank(self, query: Query) -> list[RootMove]:
        trees = self.make_trees(
            query, CONTROL, exploration=self.exploration, margin_weight=_MARGIN_WEIGHT
        )
        self._spend(query, trees)
        return root_estimates(trees, query.moves, query.details)

    def _spend(self, query: Query, trees: list[Tree]) -> None:
        self._run(query, trees, query.budget, 1 if self.may_stop_early(query) else None)

    def _run(
        self, query: Query, trees: list[Tree], budget: Budget, until_lead: float | None = None
    ) -> None:
        search, tables = self._search, query.position.setup.tables

        def iterate(tree: Tree, times: int) -> None:
            search(tree.states, tables, tree.nodes, tree.controls, times)

        run_search(
            trees, iterate, budget, query.started, until_lead=until_lead, monitor=query.monitor
        )


class CheatBot(IsmctsBot):
    """UCT that is shown every hand. The piles have no order, so it cannot know what is drawn."""

    sees_hands = True


class DeterminizedBot(IsmctsBot):
    """UCT on each of a few deals, as if that deal were known. Their root visits are summed."""

    def __init__(self, deals: int = 20, **settings: Any) -> None:
        super().__init__(**settings)
        self.deals = deals

    def _spend(self, query: Query, trees: list[Tree]) -> None:
        iterations, ms = query.budget.iterations, query.budget.ms
        rounds = min(-(-self.deals // len(trees)), iterations or self.deals)
        for number in range(rounds):
            for index, tree in enumerate(trees):
                tree.clear()
                tree.control["one_deal"] = seed_from(query.seed, number, index) | 1
            share = None if iterations is None else (iterations + number) // rounds
            until = None if ms is None else ms * (number + 1) / rounds
            self._run(query, trees, Budget(share, until))
            if ms is not None and time.perf_counter() >= query.started + ms / 1000:
                break
            if query.monitor and query.monitor.stop.is_set():
                break
