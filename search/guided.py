"""ISMCTS guided by a value function, with no playouts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.ismcts import Array
from search.jit import Record, draw_bits, inlined, kernel, mix, specialised
from search.tree import (
    MARGIN,
    MAX_DEPTH,
    NO_NODE,
    WIN,
    add_child,
    back_up,
    control_dtype,
    list_root_moves,
    mark_legal,
    utility,
)


@dataclass(frozen=True)
class JudgedGame:
    name: str
    deal: Callable[[Record, Record, int], None]
    mover: Callable[[Record], int]
    list_moves: Callable[[Record, Record, NDArray[np.int16]], int]
    step: Callable[[Record, Record, int, int], None]
    preview: Callable[[Record, Record, int], None]
    judge: Callable[[Record, Record, Record, Record, int, NDArray[np.float64]], None]


def guided_control(move_codes: int, max_moves: int) -> np.dtype[np.void]:
    return control_dtype(
        move_codes,
        max_moves,
        ("temperature", np.float64),
        ("first_weight", np.float64),
        ("deep_weight", np.float64),
        ("root_exploration", np.float64),
        ("fresh", np.float64),
        ("pair", np.int64),
        ("tail", np.int64),
        ("children", np.int64, max_moves),
        ("values", np.float64, max_moves),
    )


@kernel
def _find_children(control: Record, nodes: Array, parent: int, seat: int, count: int) -> int:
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


@inlined
def _favourite(control: Record, nodes: Array, count: int) -> int:
    best = int(control["children"][0])
    for index in range(1, count):
        child = int(control["children"][index])
        if nodes[child]["prior"] > nodes[best]["prior"]:
            best = child
    return best


@kernel
def _select(control: Record, nodes: Array, count: int, weight: float, explore: float) -> int:
    children, values = control["children"], control["values"]
    top, visits, surplus = -math.inf, 0, 0.0
    for index in range(count):
        node = nodes[children[index]]
        top = max(top, values[index])
        visits += node["visits"]
        surplus += node["total"] - node["visits"] * float(node["prior"])
    surplus /= max(1, visits)
    best, best_score, cold = 0, -math.inf, 1 / control["temperature"]
    for index in range(count):
        node = nodes[children[index]]
        gap = (top - values[index]) * cold
        prior = 1 / (1 + gap * (1 + gap * 0.5))
        n = float(node["visits"])
        score = values[index] + (node["total"] - n * node["prior"] + weight * surplus) / (
            n + weight
        )
        score += explore * prior * math.sqrt(node["available"]) / (1 + n)
        if score > best_score:
            best, best_score = children[index], score
    return int(best)


def make_guided(game: JudgedGame) -> Callable[..., Any]:
    deal, mover, list_moves = game.deal, game.mover, game.list_moves
    step, preview, judge = game.step, game.preview, game.judge

    @specialised(game.name)
    def look(
        states: Array,
        rules: Record,
        net: Record,
        mind: Record,
        control: Record,
        move: int,
        viewer: int,
    ) -> float:
        result = control["result"]
        states[2] = states[1]
        preview(states[2], rules, move)
        judge(states[2], rules, net, mind, viewer, result)
        return utility(control, result[WIN, viewer], result[MARGIN, viewer])

    @specialised(game.name)
    def descend(
        states: Array, rules: Record, net: Record, mind: Record, nodes: Array, control: Record
    ) -> int:
        state, moves, children = states[1], control["moves"], control["children"]
        searcher, node, depth, seed, tail = mover(state), 0, 0, 0, control["tail"]
        while True:
            count = list_moves(state, rules, moves) if depth else list_root_moves(control)
            if count == 1 and depth:
                step(state, rules, moves[0], seed)
                continue
            if count == 0 or depth == MAX_DEPTH or control["used"] + count > len(nodes):
                if depth or not nodes[0]["child"]:
                    judge(state, rules, net, mind, searcher, control["result"])
                    return depth
            seat = mover(state)
            known = _find_children(control, nodes, node, seat, count)
            offset = 0.0
            if 0 < known < count:
                anchor = nodes[_favourite(control, nodes, known)]
                offset = anchor["prior"] - look(
                    states, rules, net, mind, control, anchor["move"], seat
                )
            found = known
            for index in range(count if known < count else 0):
                if control["legal"][moves[index]] == control["stamp"]:
                    child = add_child(control, nodes, node, moves[index], seat)
                    nodes[child]["prior"] = offset + look(
                        states, rules, net, mind, control, moves[index], seat
                    )
                    children[found] = child
                    found += 1
            for index in range(count):
                control["values"][index] = nodes[children[index]]["prior"]
            if control["fresh"] and known and depth:
                top = nodes[_favourite(control, nodes, count)]["prior"]
                near = 0
                for index in range(count):
                    near += control["values"][index] > top - control["fresh"]
                for index in range(count if near > 1 else 0):
                    if control["values"][index] > top - control["fresh"]:
                        control["values"][index] = look(
                            states, rules, net, mind, control, nodes[children[index]]["move"], seat
                        )
                    else:
                        control["values"][index] = -2.0
            if depth:
                node = _select(
                    control, nodes, count, control["deep_weight"], control["exploration"]
                )
            else:
                node = _select(
                    control, nodes, count, control["first_weight"], control["root_exploration"]
                )
            control["path"][depth] = node
            depth += 1
            if known == 0 and depth > 1:
                tail -= 1
                if tail < 0:
                    look(states, rules, net, mind, control, nodes[node]["move"], searcher)
                    return depth
            if depth == 1:
                seed = (
                    mix(control["rng"] ^ nodes[node]["visits"])
                    if control["pair"]
                    else draw_bits(control)
                )
                deal(state, rules, seed)
            step(state, rules, nodes[node]["move"], seed)

    @specialised(game.name)
    def iterate(
        states: Array,
        rules: Record,
        net: Record,
        mind: Record,
        nodes: Array,
        control: Record,
        times: int,
    ) -> None:
        for _ in range(times):
            states[1] = states[0]
            back_up(control, nodes, descend(states, rules, net, mind, nodes, control))

    return iterate
