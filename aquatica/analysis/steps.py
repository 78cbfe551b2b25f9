"""The moves of many playouts as arrays: a row for each playout, and a column for each step."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import layout
from aquatica.game import View

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]

_MAIN_ACTIONS = (layout.PLAY, layout.BUY, layout.SWAP, layout.RECOVER, layout.PASS)
_NO_TURN = -1


class Steps:
    """Round 0 is the rest of the present turn. Round n has each seat's nth turn after it."""

    def __init__(self, view: View, playouts: NDArray[np.void]) -> None:
        self.view, self.playouts = view, playouts
        self._steps = steps = playouts["steps"][:, : playouts["length"].max()]
        self.made: Mask = np.arange(steps.shape[1]) < playouts["length"][:, np.newaxis]
        self.seat: Numbers = steps["seat"].astype(np.int64) + 1
        self.own: Mask = self.made & (self.seat == view.seat)
        self.round: Numbers = (steps["turn"].astype(np.int64) + view.players - 1) // view.players
        self.move: Numbers = steps["move"].astype(np.int64)
        self.score: Numbers = steps["score"].astype(np.int64)
        self.verb: Numbers = self.move >> 8
        self.card: Numbers = self.move & 255
        self.kind: Numbers = self.card >> 6
        self.is_over: Mask = playouts["ending"] != layout.NOT_ENDED
        self.last_round: Numbers = np.where(self.made, self.round, 0).max(axis=1)

        places = [view.spells, *view.columns]
        for seat in view.seats:
            places += [seat.known, seat.creatures, seat.buildings, seat.spells]
        self.in_sight = frozenset(filter(None, [view.pending])).union(*places)
        """The cards whose place the viewer knows."""
        codes = [view.setup.codes[card] for card in self.in_sight]
        self.is_known: Mask = np.isin(self.card, codes)

    def last(self, field: str, where: Mask, otherwise: int) -> Numbers:
        """In each playout, that field of the last step `where` holds."""
        index = where.shape[1] - 1 - where[:, ::-1].argmax(axis=1)
        found = self._steps[field][np.arange(len(where)), index].astype(np.int64)
        return np.where(where.any(axis=1), found, otherwise)

    def main_actions(self, round_: int) -> Numbers:
        """The viewer's first in that round. Unseen cards of one kind count as the same."""
        where = self.own & (self.round == round_) & np.isin(self.verb, _MAIN_ACTIONS)
        is_named = self.is_known | (self.verb > layout.SWAP)
        moves = np.where(is_named, self.move, self.move | 63)
        first = moves[np.arange(len(where)), where.argmax(axis=1)]
        return np.where(where.any(axis=1), first, _NO_TURN)

    def lead(self, scores: Numbers, seat: int | None = None) -> Numbers:
        """In each row of scores, a seat's over the best of the others. By default the viewer's."""
        index, scores = (seat or self.view.seat) - 1, scores[:, : self.view.players]
        return np.asarray(scores[:, index] - np.delete(scores, index, 1).max(axis=1))
