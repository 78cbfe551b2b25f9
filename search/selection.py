"""How `search.guided` picks among a node's legal children, which `control["children"]` lists."""

import math

from search.jit import Array, Record, inlined, kernel
from search.tree import NO_NODE

_FIRST_TRY = 32
"""Once a root move has so many visits, every other gets one, however poor its prior."""
_PROBE_WINDOW = 0.3
"""A move this far behind the most visited one gets a quarter as many probes as a close one."""


@inlined
def favourite(control: Record, nodes: Array, count: int) -> int:
    best = int(control["children"][0])
    for index in range(1, count):
        child = int(control["children"][index])
        if nodes[child]["prior"] > nodes[best]["prior"]:
            best = child
    return best


@kernel
def select_child(control: Record, nodes: Array, count: int, own_turn: bool) -> int:
    """PUCT, with each child's mean drawn towards its prior."""
    children, top, visits, surplus = control["children"], -math.inf, 0, 0.0
    for index in range(count):
        node = nodes[children[index]]
        top = max(top, float(node["prior"]))
        visits += int(node["visits"])
        surplus += node["total"] - node["visits"] * float(node["prior"])
    # After the searcher's turn, priors come from one deal or another seat's view. They are right
    # only relative to each other, so all are moved by how far the results have differed so far.
    shift = 0.0 if own_turn else surplus / max(1, visits)
    weight = control["own_weight"] if own_turn else control["deep_weight"]
    explore = control["exploration"] if own_turn else control["deep_exploration"]
    best, best_score, cold = 0, -math.inf, 1 / control["temperature"]
    for index in range(count):
        node = nodes[children[index]]
        tries, gap = float(node["visits"]), (top - node["prior"]) * cold
        score = (node["total"] + weight * (node["prior"] + shift)) / (tries + weight)
        score += explore * math.sqrt(node["available"]) / ((1 + gap * (1 + gap / 2)) * (1 + tries))
        if score > best_score:
            best, best_score = children[index], score
    return int(best)


@kernel
def select_root(control: Record, nodes: Array, count: int) -> int:
    """The move that is furthest short of its share of the visits.

    The first two have equal shares, the third half of that, and so on, as in sequential halving.
    A share also shrinks with the gap to the best move, but never stops growing with the budget.
    """
    children, values, weight = control["children"], control["values"], control["own_weight"]
    most, top = 0, -math.inf
    for index in range(count):
        most = max(most, int(nodes[children[index]]["visits"]))
    for index in range(count):
        node = nodes[children[index]]
        values[index] = (node["total"] + weight * node["prior"]) / (node["visits"] + weight)
        if 4 * node["visits"] >= most:
            top = max(top, values[index])
    neediest, least = NO_NODE, math.inf
    for index in range(count):
        rank = 0
        for other in range(count):
            rank += values[other] > values[index]
        gap = 1 + max(0.0, top - values[index]) / control["window"]
        visits = nodes[children[index]]["visits"]
        if visits == 0 and most >= _FIRST_TRY:
            return int(children[index])
        scaled = (visits + 0.5) * gap * gap * max(1, rank)
        if scaled < least:
            neediest, least = children[index], scaled
    return int(neediest)


@inlined
def _value_so_far(node: Record) -> float:
    """The prior weighs little, so that a few probes can overturn it."""
    return float((node["total"] + 2 * node["prior"]) / (node["visits"] + 2))


@kernel
def select_probe(control: Record, nodes: Array, count: int) -> int:
    """The child that is tried least, for how often it is legal and how good it looks."""
    children, top, most = control["children"], -math.inf, 0
    for index in range(count):
        node = nodes[children[index]]
        if node["visits"] > most:
            most, top = node["visits"], _value_so_far(node)
    neediest, least = NO_NODE, math.inf
    for index in range(count):
        node = nodes[children[index]]
        gap = 1 + max(0.0, top - _value_so_far(node)) / _PROBE_WINDOW
        scaled = (node["visits"] + 1) * gap * gap / node["available"]
        if scaled < least:
            neediest, least = children[index], scaled
    return int(neediest)


@kernel
def add_best_so_far(control: Record, nodes: Array, parent: int, likely: int, count: int) -> int:
    """Make the move that has done best one of the first `likely` of `moves`, and count those."""
    moves, best, top = control["moves"], -1, -math.inf
    child = int(nodes[parent]["child"])
    while child != NO_NODE:
        node = nodes[child]
        for index in range(count if node["visits"] and _value_so_far(node) > top else 0):
            if moves[index] == node["move"]:
                best, top = index, _value_so_far(node)
        child = int(node["sibling"])
    if best < likely:
        return likely
    moves[likely], moves[best] = moves[best], moves[likely]
    return likely + 1
