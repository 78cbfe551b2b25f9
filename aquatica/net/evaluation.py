"""The net's evaluation of a position, and of each move before chance has had its say."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.layout import AFTER, END, OVER, UNSEEN, Rules, State, make_move
from aquatica.engine.options import can_recover, castable
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from aquatica.net.features import WORDS, WORKSPACE_FIELDS, words_for, write_features
from search.jit import Record, inlined, kernel
from search.net.model import forward, net_dtype, workspace_dtype

MARGIN_WEIGHT = 0.002
"""A point of lead counts as this much of a win, when a net picks its move."""
SURE_WIN = 1000.0
"""Added for a move that ends the game with a win, so that no lead can outweigh it."""

NET = net_dtype(WORDS)
PACKED_NET = net_dtype(WORDS, packed=True)
WORKSPACE = workspace_dtype(WORDS, *WORKSPACE_FIELDS)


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
        write_features(state, rules, workspace, viewer)
        forward(net, workspace, words_for(rules["seats"]), rules["seats"], viewer, result)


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
