"""ISMCTS guided by a value function, in place of playouts.

It is still one tree over the searcher's information sets, with a fresh deal for each iteration and
availability counts. What differs from `ismcts`:

- When a move is first legal at a node, the position after it is evaluated in the mover's view. That
  *prior* is both the move's first value and, through a softened maximum, its share of exploring.
- An iteration plays the searcher's whole turn, and ends at the first node after it that has no
  children yet. Its result is the evaluation of the best child, always from the searcher's view, so
  that lines which end on different seats compare fairly.
- Once a card has turned up in the searcher's turn, the rest of it is chosen by evaluating the
  likely moves again: the tree does not split on the card, but the real choice will depend on it.
- The n-th visit of each root move meets the same deal and draws, so luck cancels between them.
- Close rivals at the root get equal effort, since a value drifts with the depth of its search.
- After the searcher's own turn there is less exploring, and priors weigh more: there a result says
  more about the deal than about the move. Only the moves that look likely in this deal are tried,
  which saves evaluations, and lets a reply hang on the cards that the rival holds.
- So a reply that the value function misjudges would never be found. A *probe* is an extra descent
  that tries a neglected move at one node. Its result counts only from that move down, so that a
  poor move does not spoil the values above it, and a good one is chosen from then on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from search.jit import Array, Record, below, kernel, specialised, uniform
from search.selection import add_best_so_far, favourite, select_child, select_probe, select_root
from search.tree import (
    MARGIN,
    MAX_DEPTH,
    NO_NODE,
    WIN,
    add_child,
    back_up,
    back_up_from,
    control_dtype,
    list_root_moves,
    mark_legal,
    paired_seed,
    utility,
)

Iterate: TypeAlias = Callable[[Array, Record, Record, Record, Array, Record, int], None]

_LIKELY = 0.02
"""A move is evaluated again if its prior is this near the best."""
_WELL_VISITED = 32
"""Only a node with so many visits is probed."""
_MEMORY = 8
"""A prior that is evaluated again becomes the mean of about so many evaluations."""


@dataclass(frozen=True)
class EvaluatedGame:
    """A game as in `ismcts.Game`, with a value function. `net` and `workspace` are its own."""

    name: str
    deal: Callable[[Record, Record, int], None]
    mover: Callable[[Record], int]
    list_moves: Callable[[Record, Record, NDArray[np.int16]], int]
    step: Callable[[Record, Record, int], None]
    preview: Callable[[Record, Record, int], None]
    """(state, rules, move): make the move, and leave any chance that follows it open."""
    evaluate: Callable[[Record, Record, Record, Record, int, NDArray[np.float64]], None]
    """(state, rules, net, workspace, viewer, result): as the viewer sees it; exact at the end."""
    draws: Callable[[Record, Record, int], bool]
    """(state, rules, move): whether chance follows the move."""
    shortlist: Callable[[Record, Record, Record, Record, NDArray[np.int16], int], int]
    """(state, rules, net, workspace, moves, count): put the likely moves first, and count them."""


def guided_control(move_codes: int, max_moves: int) -> np.dtype[np.void]:
    return control_dtype(
        move_codes,
        max_moves,
        ("temperature", np.float64),  # the gap in priors at which exploring falls to two fifths
        ("own_weight", np.float64),  # a prior counts as so many visits in the searcher's turn,
        ("deep_weight", np.float64),  # and as so many after it
        ("deep_exploration", np.float64),
        ("window", np.float64),  # a root move this far behind gets a quarter of its rank's visits
        (
            "probes",
            np.float64,
        ),  # an iteration's chance of one, at each well visited node on its way
        ("values", np.float64, max_moves),  # of the root's children
        ("children", np.int64, max_moves),  # those that are legal here
    )


@kernel
def _find_children(control: Record, nodes: Array, parent: int, seat: int, count: int) -> int:
    """List the legal moves that have a node. The others keep their stamp."""
    stamp, legal, found = mark_legal(control, count), control["legal"], 0
    child = int(nodes[parent]["child"])
    while child != NO_NODE:
        node = nodes[child]
        if legal[node["move"]] == stamp and node["seat"] == seat:
            legal[node["move"]] = 0
            node["available"] += 1
            control["children"][found] = child
            found += 1
        child = int(node["sibling"])
    return found


@kernel
def _well_visited(control: Record, nodes: Array, depth: int) -> int:
    """How many of the path's first nodes may be probed."""
    count = 0
    while count < depth and nodes[control["path"][count]]["visits"] >= _WELL_VISITED:
        count += 1
    return count


def make_guided(game: EvaluatedGame) -> Iterate:
    """The kernel `iterate(states, rules, net, workspace, nodes, control, iterations)`."""
    deal, mover, list_moves = game.deal, game.mover, game.list_moves
    step, preview, evaluate, draws = game.step, game.preview, game.evaluate, game.draws
    shortlist = game.shortlist

    @specialised(game.name)
    def evaluate_move(
        states: Array,
        rules: Record,
        net: Record,
        workspace: Record,
        control: Record,
        move: int,
        by: int,
    ) -> float:
        """Evaluate a move into `result`, and return its utility for seat `by`."""
        result = control["result"]
        states[2] = states[1]
        preview(states[2], rules, move)
        evaluate(states[2], rules, net, workspace, by, result)
        return utility(control, result[WIN, by], result[MARGIN, by])

    @specialised(game.name)
    def expand(
        states: Array,
        rules: Record,
        net: Record,
        workspace: Record,
        nodes: Array,
        control: Record,
        parent: int,
        known: int,
        count: int,
    ) -> None:
        """Add the legal moves that have no node.

        Older siblings were evaluated in another deal. One is evaluated again, to put the new
        priors on their scale.
        """
        seat, offset = mover(states[1]), 0.0
        if known:
            anchor = nodes[favourite(control, nodes, known)]
            offset = anchor["prior"] - evaluate_move(
                states, rules, net, workspace, control, anchor["move"], seat
            )
        for index in range(count):
            move = control["moves"][index]
            if control["legal"][move] == control["stamp"]:
                child = add_child(control, nodes, parent, move, seat)
                nodes[child]["prior"] = offset + evaluate_move(
                    states, rules, net, workspace, control, move, seat
                )
                control["children"][known] = child
                known += 1

    @specialised(game.name)
    def reconsider(
        states: Array,
        rules: Record,
        net: Record,
        workspace: Record,
        nodes: Array,
        control: Record,
        count: int,
    ) -> int:
        """The child that is rated best in this deal."""
        best = first = favourite(control, nodes, count)
        seat, top, best_gain = mover(states[1]), nodes[first]["prior"], 0.0
        base = evaluate_move(states, rules, net, workspace, control, nodes[first]["move"], seat)
        for index in range(count):
            child = int(control["children"][index])
            node = nodes[child]
            if child != first and top - node["prior"] < _LIKELY:
                gain = (
                    evaluate_move(states, rules, net, workspace, control, node["move"], seat) - base
                )
                node["prior"] += (top + gain - node["prior"]) / min(_MEMORY, node["available"])
                if gain > best_gain:
                    best, best_gain = child, gain
        return best

    @specialised(game.name)
    def descend(
        states: Array,
        rules: Record,
        net: Record,
        workspace: Record,
        nodes: Array,
        control: Record,
        probe: int,
    ) -> int:
        """Walk down to a new node, leave its evaluation in `result`, and return the depth.

        `probe` is the depth at which to try a neglected move, or 0.
        """
        states[1] = states[0]
        state, moves = states[1], control["moves"]
        searcher, own_turn, drawn, node, depth = mover(state), True, False, 0, 0
        while True:
            count = list_moves(state, rules, moves) if depth else list_root_moves(control)
            if count == 0 or depth == MAX_DEPTH:
                break
            own_turn = own_turn and mover(state) == searcher
            if count == 1 and depth:
                drawn = drawn or draws(state, rules, moves[0])
                step(state, rules, moves[0])
                continue
            if not own_turn and depth != probe:
                likely = shortlist(state, rules, net, workspace, moves, count)
                if control["probes"] and nodes[node]["visits"] >= _WELL_VISITED:
                    likely = add_best_so_far(control, nodes, node, likely, count)
                count = likely
            known = _find_children(control, nodes, node, mover(state), count)
            if known < count:
                if control["used"] + count > len(nodes):
                    break
                expand(states, rules, net, workspace, nodes, control, node, known, count)
            if depth and depth == probe:
                node = select_probe(control, nodes, count)
            elif own_turn and drawn and known:
                node = reconsider(states, rules, net, workspace, nodes, control, count)
            elif depth:
                node = select_child(control, nodes, count, own_turn)
            else:
                node = select_root(control, nodes, count)
            control["path"][depth] = node
            depth += 1
            if depth == 1:
                seed = below(control, 1 << 30) if probe else paired_seed(control, nodes[node])
                deal(state, rules, seed)
            elif known == 0 and not own_turn:
                evaluate_move(states, rules, net, workspace, control, nodes[node]["move"], searcher)
                return depth
            drawn = drawn or draws(state, rules, nodes[node]["move"])
            step(state, rules, nodes[node]["move"])
        evaluate(state, rules, net, workspace, searcher, control["result"])
        return depth

    @specialised(game.name)
    def iterate(
        states: Array,
        rules: Record,
        net: Record,
        workspace: Record,
        nodes: Array,
        control: Record,
        times: int,
    ) -> None:
        for _ in range(times):
            depth = descend(states, rules, net, workspace, nodes, control, 0)
            back_up(control, nodes, depth)
            for probe in range(1, _well_visited(control, nodes, depth) + 1):
                if uniform(control) < control["probes"]:
                    depth = descend(states, rules, net, workspace, nodes, control, probe)
                    back_up_from(control, nodes, probe, depth)

    return iterate
