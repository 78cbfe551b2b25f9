"""The net's evaluation of a position, and of each move before chance has had its say."""

import math

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.layout import (
    AFTER,
    END,
    MAX_MOVES,
    MAX_SEATS,
    OVER,
    RULES,
    STATE,
    UNSEEN,
    Moves,
    Rules,
    State,
    make_move,
)
from aquatica.engine.options import can_recover, castable
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from aquatica.net.features import WORDS, WORKSPACE_FIELDS, words_for, write_features
from aquatica.net.move_features import MOVE_ROWS, ROWS_A_MOVE, describe_moves
from search.jit import Record, inlined, kernel, shared
from search.net.model import FIRST, forward, net_dtype, read_outputs, workspace_dtype
from search.net.policy_head import head_fields, head_workspace_fields, rate_moves

MARGIN_WEIGHT = 0.002
"""A point of lead counts as this much of a win, when a net picks its move."""
SURE_WIN = 1000.0
"""Added for a move that ends the game with a win, so that no lead can outweigh it."""

HEAD_FIELDS = (("head_padding", np.float32, 8), *head_fields(FIRST, MOVE_ROWS))
NET = net_dtype(WORDS, *HEAD_FIELDS)
PACKED_NET = net_dtype(WORDS, *HEAD_FIELDS, packed=True)
WORKSPACE = workspace_dtype(
    WORDS,
    *WORKSPACE_FIELDS,
    *head_workspace_fields(MAX_MOVES, ROWS_A_MOVE),
    ("result", np.float64, (2, MAX_SEATS)),
)


@shared(STATE, RULES, PACKED_NET, WORKSPACE, int)
def _run_net(state: State, rules: Rules, net: Record, workspace: Record, viewer: int) -> None:
    write_features(state, rules, workspace, viewer)
    forward(net, workspace, words_for(rules["seats"]), viewer)


@kernel
def evaluate(
    state: State,
    rules: Rules,
    net: Record,
    workspace: Record,
    viewer: int,
    result: NDArray[np.float64],
) -> None:
    """Each seat's chance to win and margin, as far as `viewer` can tell."""
    if state["phase"] == OVER:
        outcome(state, rules, result)
    else:
        _run_net(state, rules, net, workspace, viewer)
        read_outputs(workspace, rules["seats"], viewer, result)


@inlined
def must_end(state: State, rules: Rules) -> bool:
    """Whether `end` is the only legal move."""
    return state["phase"] == AFTER and not castable(state, rules) and not can_recover(state, rules)


@kernel
def advance(state: State, rules: Rules, move: int, revealed: int) -> None:
    """Make a move, and then `end` if nothing else is legal."""
    apply_move(state, rules, move, revealed)
    if must_end(state, rules):
        apply_move(state, rules, make_move(END, 0), UNSEEN)


@kernel
def preview(state: State, rules: Rules, move: int) -> None:
    """Make a move without seeing what it turns up, so that its value is an average over that."""
    advance(state, rules, move, UNSEEN)


@kernel
def guess_moves(
    state: State, rules: Rules, net: Record, workspace: Record, moves: Moves, count: int
) -> None:
    """Put the policy head's logit for each move in `workspace["logits"]`."""
    evaluate(state, rules, net, workspace, state["seat"], workspace["result"])
    describe_moves(state, rules, workspace, moves, count)
    rate_moves(net, workspace, count)


FEW_MOVES = 3
"""So few are evaluated sooner than the head could be asked."""
_LOGIT_GAP = 2.5
"""A move this far behind the best is dropped. That leaves a third, and loses no strength."""


@kernel
def shortlist(
    state: State, rules: Rules, net: Record, workspace: Record, moves: Moves, count: int
) -> int:
    """Put first the moves that the head finds worth evaluating, and return how many they are."""
    if count <= FEW_MOVES:
        return count
    guess_moves(state, rules, net, workspace, moves, count)
    logits, top, kept = workspace["logits"], -math.inf, 0
    for index in range(count):
        top = max(top, logits[index])
    for index in range(count):
        if logits[index] >= top - _LOGIT_GAP:
            moves[kept], moves[index] = moves[index], moves[kept]
            kept += 1
    return kept
