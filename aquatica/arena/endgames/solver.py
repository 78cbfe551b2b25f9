"""Prove bounds on each move's chance to win, from the mover's view of a two-player game.

The rest of the mover's turn is searched by expectimax, on the view itself. So no choice can depend
on a card that the mover has not seen. `last_turns` takes over when the turn ends.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from statistics import fmean

import numpy as np

from aquatica.arena.endgames import last_turns
from aquatica.engine import Position, layout
from aquatica.engine.position import load_compiled

_STEP_COST = 400
"""A move made from Python takes about as long as this many compiled ones."""
_ROUNDING = 1e-9
_DISCARDING = (layout.TRIMMING, layout.SACRIFICING)


class UnsolvedError(Exception):
    """The position is beyond the solver, or beyond the effort allowed."""


class Solver:
    """For the mover's view. `effort` limits the moves made, so a result is the same anywhere."""

    def __init__(self, view: Position, effort: int) -> None:
        self._root, self._seat = view, view.seat
        if view.setup.players != 2:
            raise UnsolvedError("the game has more than two seats")
        if any(view.player(1 - view.seat)["cleared"]):
            raise UnsolvedError("after a pass, not every unseen card may be in the rival's hand")
        load_compiled()
        self._states = np.zeros(last_turns.DEPTH + 1, layout.STATE)
        self._first_state = self._states[:1].view(np.uint8)
        self._works = np.zeros(1, last_turns.WORK)
        self._moves_left = self._works["moves_left"]
        self._moves_left[0] = effort
        self._ceiling, self._floor = cache(self._find_ceiling), cache(self._find_floor)

    def ceiling(self, move: int) -> float:
        """A chance that no play after `move` can beat, if the rival takes a win that is there."""
        return fmean(map(self._ceiling, self._outcomes(self._root, move)))

    def floor(self, move: int) -> float:
        """A chance that the mover can make sure of after `move`, however the rival plays."""
        return fmean(map(self._floor, self._outcomes(self._root, move)))

    def chances(self) -> dict[int, float]:
        """Each move's chance to win. Raises UnsolvedError unless every floor meets its ceiling."""
        chances = {}
        for move in self._root.legal_moves():
            if self.floor(move) < self.ceiling(move) - _ROUNDING:
                raise UnsolvedError("the game may go on past the horizon")
            chances[move] = round(self.ceiling(move), 6)
        return chances

    def _find_ceiling(self, state: bytes) -> float:
        position = self._position(state)
        if position.over or position.seat != self._seat:
            return self._bound(position, self._seat, is_ceiling=True)
        best = 0.0
        for outcomes in self._choices(position):
            best = max(best, fmean(map(self._ceiling, outcomes)))
            # What the mover keeps in hand has no bearing on the rival's turn.
            if best > 1 - _ROUNDING or position.phase in _DISCARDING:
                break
        return best

    def _find_floor(self, state: bytes) -> float:
        position, best, ceiling = self._position(state), 0.0, self._ceiling(state)
        if ceiling == 0:
            return 0.0
        if position.over or position.seat != self._seat:
            return self._bound(position, self._seat, is_ceiling=False)
        choices = [(fmean(map(self._ceiling, one)), one) for one in self._choices(position)]
        for most, outcomes in sorted(choices, key=lambda choice: -choice[0]):
            if best > most - _ROUNDING:
                break
            best = max(best, fmean(map(self._floor, outcomes)))
        return best

    def _choices(self, position: Position) -> Iterator[list[bytes]]:
        return (self._outcomes(position, move) for move in position.legal_moves())

    def _outcomes(self, position: Position, move: int) -> list[bytes]:
        """The states that a move leads to, all equally likely."""
        after = self._apply(position, move, layout.UNSEEN)
        verb = layout.verb_of(move)
        # No choice follows a turn's last draw, so the mover may as well not look at the card.
        is_last_draw = verb == layout.DRAW and after.seat != self._seat
        if verb not in (layout.BUY, layout.TAKE, layout.DRAW) or is_last_draw:
            return [after.states.tobytes()]
        tier = position.pile_of(move)
        afters = [self._apply(position, move, card) for card in position.pool(tier)] or [after]
        return [after.states.tobytes() for after in afters]

    def _apply(self, position: Position, move: int, revealed: int) -> Position:
        self._moves_left[0] -= _STEP_COST
        self._check_effort()
        after = position.copy()
        after.apply(move, revealed)
        return after

    def _bound(self, position: Position, seat: int, is_ceiling: bool) -> float:
        self._first_state[:] = position.states.view(np.uint8)
        tables = position.setup.tables
        chance = last_turns.bound(self._states, tables, self._works, seat, is_ceiling)
        self._check_effort()
        return float(chance)

    def _check_effort(self) -> None:
        if self._moves_left[0] < 0:
            raise UnsolvedError("the effort allowed is used up")

    def _position(self, state: bytes) -> Position:
        return Position(self._root.setup, np.frombuffer(bytearray(state), layout.STATE))


class Guesser(Solver):
    """Lets one card stand for all that may turn up. It proves nothing, but is far quicker."""

    def ceiling(self, move: int) -> float:
        """In one deal, and in compiled code: the mover's ceiling is 1 less the rival's floor."""
        after = self._apply(self._world, move, layout.AT_RANDOM)
        if after.over or after.seat != self._seat:
            return self._bound(after, self._seat, is_ceiling=True)
        return 1 - self._bound(after, 1 - self._seat, is_ceiling=False)

    @cached_property
    def _world(self) -> Position:
        return self._root.redealt(0)

    def _outcomes(self, position: Position, move: int) -> list[bytes]:
        return [self._apply(position, move, layout.AT_RANDOM).states.tobytes()]
