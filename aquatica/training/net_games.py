"""Games between nets, kept move by move: thousands a second, for statistics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import NOBODY, NetPlayers
from aquatica.engine import Position, Setup
from aquatica.engine.layout import MAX_SEATS
from aquatica.engine.scoring import outcome
from aquatica.net.evaluation import PACKED_NET
from aquatica.net.weights import Weights
from search.jit import seed_from
from search.net.model import allocate
from search.net.vectors import Floats
from search.tree import MARGIN, WIN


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


def play_net_games(
    setup: Setup,
    weights: Weights,
    games: range,
    seed: int,
    challenger: Weights | None = None,
    bias: Floats | None = None,
) -> Iterator[NetGame]:
    """Play these games of the series that `seed` names.

    A challenger, with `bias` on its moves, plays each deal from every seat in turn.
    """
    players = NetPlayers(setup, allocate(PACKED_NET, 2))
    players.nets[0], players.nets[1] = weights.nets[0], (challenger or weights).nets[0]
    if bias is not None:
        players.policies[1]["bias"] = bias
        players.nets[1]["head_rows"] = 0  # the head knows no bias, and would drop its favourites
    for number in games:
        deal, seat = (number, NOBODY) if challenger is None else divmod(number, setup.players)
        yield _play_game(players, seed_from(seed, deal), seat)


def _play_game(players: NetPlayers, seed: int, challenger: int) -> NetGame:
    setup, parts = players.setup, [players.play([seed], challenger=challenger)]
    while not (end := Position(setup, parts[-1]["end"]).copy()).over:
        parts.append(players.play([seed], end, challenger=challenger))
    steps = [part[0]["steps"][: part[0]["length"]] for part in parts]
    rows = [np.stack([one["seat"], one["move"], one["revealed"]], axis=1) for one in steps]
    result = np.zeros((2, MAX_SEATS))
    outcome(end.state, end.rules, result)
    return NetGame(
        Position(setup, parts[0]["start"]).copy(),
        end,
        np.concatenate(rows),
        tuple(result[WIN, : setup.players].tolist()),
        tuple(result[MARGIN, : setup.players].tolist()),
        None if challenger == NOBODY else challenger,
    )
