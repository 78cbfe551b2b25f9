"""Rate a position's turns: by a proof where there is one, and else by paired rollouts."""

import hashlib
import math
from dataclasses import dataclass
from importlib import metadata
from typing import Self

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.kinds import decision_kind, is_race
from aquatica.analysis.playouts import play_out
from aquatica.analysis.proofs import Prover
from aquatica.arena.moves.lines import Line, after_line, line_text, outcome, read_line
from aquatica.arena.moves.suite import Suite
from aquatica.arena.moves.values import STEERING, STREAMS, SuitePosition, SuiteTurn
from aquatica.engine import Position, Setup
from aquatica.net.weights import Weights
from aquatica.training.stand_in import find_weights
from search.jit import seed_from

_FIRST_DEALS = 8
"""In each stream. They double for as long as a turn may be the best."""
_FIRST_DEALS_IN_AN_ENDGAME = 64
"""There a turn counts as a win if it wins every rollout."""
_DOUBT = 1.3
"""A turn may be the best unless it is so many standard errors behind..."""
_CLOSE = 0.01
"""...and this much more, since good bots often make a turn that is nearly the best."""
_PROOF_WORK = 3000
"""Moves tried for a win in a later round."""
_DIGITS = 4


@dataclass(frozen=True)
class RolloutPlayer:
    weights: Weights
    rounds: int
    seed: int
    first_deals: int

    @classmethod
    def of(cls, suite: Suite, setup: Setup) -> Self:
        deals = _FIRST_DEALS_IN_AN_ENDGAME if suite.of_endgames else _FIRST_DEALS
        return cls(find_weights(setup), suite.rounds, suite.seed, deals)

    def __str__(self) -> str:
        digest = hashlib.sha256(self.weights.values.tobytes()).hexdigest()[:12]
        return f"net {digest} of aquatica-ai {metadata.version('aquatica-ai')}"

    def results(self, position: Position, line: Line, numbers: range) -> NDArray[np.float64]:
        seed = seed_from(self.seed, position.states.tobytes())
        playouts = play_out(self.weights, position, line, numbers, seed, rounds=self.rounds)
        return np.asarray(playouts["win"])


class Rater:
    """For one position of a suite. `view` is its mover's."""

    def __init__(self, player: RolloutPlayer, view: Position, position: SuitePosition) -> None:
        self.rollouts = 0
        self._player, self._view, self._position = player, view, position
        self._baseline_results: dict[int, NDArray[np.float64]] = {}
        self.lines = {read_line(view.setup, turn.moves): turn for turn in position.turns}

    def find(self, line: Line) -> SuiteTurn | None:
        """The candidate that is this line, or comes to the same thing."""
        if line in self.lines:
            return self.lines[line]
        wanted = outcome(self._view, line)
        same = (turn for one, turn in self.lines.items() if outcome(self._view, one) == wanted)
        return next(same, None)

    def add(self, line: Line) -> None:
        """Make the line a candidate, if it is none yet. `deepen` rates it."""
        if self.find(line) is None:
            self.lines[line] = SuiteTurn(line_text(self._view.setup, line))
            self._position.turns.append(self.lines[line])

    def deepen(self, effort: int) -> None:
        """Roll out until each turn is clearly behind the best, or has had its share of `effort`."""
        position, baseline = self._position, self._position.baseline
        for turn in position.turns:
            if not turn.is_rated:
                self._start(turn)
        while True:
            while baseline.proven is None and baseline.deals < max(t.deals for t in position.turns):
                self._double(baseline)
            leader = self._leader()
            needed = [self._undecided(turn, leader, effort) for turn in position.turns]
            wanted = {turn.moves: turn for turns in needed for turn in turns}
            if not wanted:
                break
            for turn in wanted.values():
                self._double(turn)
        best = [read_line(self._view.setup, turn.moves) for turn in position.ranked()[:2]]
        position.kind = decision_kind(self._view, best[0], best[-1])

    def rate_apart(self, line: Line, effort: int) -> SuiteTurn:
        """A turn that the position lacks, rated as a candidate would be. Nothing else changes."""
        turn, leader = SuiteTurn(line_text(self._view.setup, line)), self._leader()
        self._start(turn)
        while any(one is turn for one in self._undecided(turn, leader, effort)):
            self._double(turn)
        return turn

    def _leader(self) -> SuiteTurn:
        return self._position.ranked([STEERING])[0]

    def _undecided(self, turn: SuiteTurn, leader: SuiteTurn, effort: int) -> list[SuiteTurn]:
        """Which of the two need more deals.

        A close pair gets deals in proportion to the spread of its results, which gives the least
        error over a whole suite for the time spent.
        """
        position, streams = self._position, [STEERING]
        rolled = [one for one in (turn, leader) if one.proven is None]
        if turn is leader or not rolled:
            return []
        deals = min(one.deals for one in rolled)
        error = position.gap_error(turn, leader, streams)
        gap = position.chance(leader, streams) - position.chance(turn, streams)
        if gap > _DOUBT * error + _CLOSE or deals >= effort * error * math.sqrt(deals):
            return []
        return [one for one in rolled if one.deals == deals]

    def _start(self, turn: SuiteTurn) -> None:
        turn.proven = proven_chance(self._view, read_line(self._view.setup, turn.moves))
        if turn.proven is None:
            self._double(turn)

    def _double(self, turn: SuiteTurn) -> None:
        """Turns that have had as many deals go on to the same ones."""
        deals = max(self._player.first_deals, 2 * turn.deals)
        numbers, baseline = range(STREAMS * turn.deals, STREAMS * deals), self._position.baseline
        if numbers.start not in self._baseline_results:
            self._baseline_results[numbers.start] = self._results(baseline, numbers)
        results = self._baseline_results[numbers.start]
        if turn is not baseline:
            results = self._results(turn, numbers) - results
        by_stream = results.reshape(-1, STREAMS)
        turn.deals = deals
        turn.sums = tuple((turn.sums + by_stream.sum(axis=0)).round(_DIGITS).tolist())
        turn.squares = tuple((turn.squares + (by_stream**2).sum(axis=0)).round(_DIGITS).tolist())

    def _results(self, turn: SuiteTurn, numbers: range) -> NDArray[np.float64]:
        if turn.proven is not None:
            return np.full(len(numbers), turn.proven)
        self.rollouts += len(numbers)
        return self._player.results(self._view, read_line(self._view.setup, turn.moves), numbers)


def proven_chance(view: Position, line: Line, work: int = _PROOF_WORK) -> float | None:
    """1 if the mover can force a win after the line, and 0 if another seat can."""
    before, last = after_line(view, line[:-1]), line[-1]
    prover = Prover(before)
    prover.first_round([last], work)
    if not prover.found and is_race(after_line(view, line)):
        prover.later_rounds([last], True, work)
    return float(prover.found[last].wins) if prover.found else None
