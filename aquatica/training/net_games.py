"""Games between nets, kept move by move: thousands a second, for statistics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import Position, Setup
from aquatica.engine.cardflow import pile_of
from aquatica.engine.layout import AT_RANDOM, MAX_SEATS, NO_CARD, OVER, STATE, Rules
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from aquatica.net.evaluation import PACKED_NET, WORKSPACE
from aquatica.net.weights import Weights
from aquatica.training.selfplay import SELF_PLAY, choose, start_game
from search.jit import Record, entry, kernel, seed_from
from search.net.model import allocate
from search.net.vectors import Floats
from search.tree import MARGIN, WIN

Array = NDArray[np.void]

_MAX_KEPT = 8192
_LOG = np.dtype(
    [
        ("result", np.float64, (2, MAX_SEATS)),
        ("length", np.int64),
        ("steps", np.int16, (_MAX_KEPT, 3)),
    ],
    align=True,
)


@dataclass(frozen=True)
class NetGame:
    """One game. Seats count from 0, and cards and moves are the engine's numbers."""

    deal: Position
    end: Position
    steps: NDArray[np.int16]
    """A row for each move: the seat, the move, and the card that it took off a pile or NO_CARD."""
    wins: tuple[float, ...]
    margins: tuple[float, ...]
    challenger: int | None
    """The challenger's seat, if there was one."""


@kernel
def _play_out(
    states: Array,
    rules: Rules,
    nets: Array,
    workspaces: Array,
    table: Record,
    log: Record,
    seat: int,
) -> None:
    state, length = states[0], 0
    while state["phase"] != OVER:
        mover, side = state["seat"], int(state["seat"] == seat)
        move = choose(states, rules, nets[side], workspaces[side], table, side)
        chance = pile_of(state, rules, move)
        apply_move(state, rules, move, AT_RANDOM)
        if length < _MAX_KEPT:
            step = log["steps"][length]
            step[0], step[1], step[2] = mover, move, state["revealed"] if chance else NO_CARD
            length += 1
    log["length"] = length
    outcome(state, rules, log["result"])


@entry
def _play(
    states: Array,
    tables: Array,
    nets: Array,
    workspaces: Array,
    table: Array,
    logs: Array,
    seed: int,
    seat: int,
) -> None:
    start_game(states, tables[0], seed)
    states[3] = states[0]
    _play_out(states, tables[0], nets, workspaces, table[0], logs[0], seat)


def play_net_games(
    setup: Setup,
    weights: Weights,
    games: range,
    seed: int,
    challenger: Weights | None = None,
    bias: Floats | None = None,
) -> Iterator[NetGame]:
    """Play these games of the series that `seed` names, as the bot `net` would.

    A challenger, with `bias` on its moves, plays each deal from every seat in turn.
    """
    nets, workspaces = allocate(PACKED_NET, 2), allocate(WORKSPACE, 2)
    nets[0], nets[1] = weights.nets[0], (challenger or weights).nets[0]
    table, logs, seats = np.zeros(1, SELF_PLAY), np.zeros(1, _LOG), setup.players
    if bias is not None:
        table[0]["bias"][1] = bias
    for number in games:
        deal, seat = (number, -1) if challenger is None else divmod(number, seats)
        states = np.zeros(4, STATE)
        _play(states, setup.tables, nets, workspaces, table, logs, seed_from(seed, deal), seat)
        result = logs[0]["result"][:, :seats].tolist()
        yield NetGame(
            Position(setup, states[3:]),
            Position(setup, states[:1]),
            logs[0]["steps"][: logs[0]["length"]].copy(),
            tuple(result[WIN]),
            tuple(result[MARGIN]),
            None if challenger is None else seat,
        )
