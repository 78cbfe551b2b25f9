"""Rate a position's turns: by a proof where there is one, and else by paired rollouts."""

import hashlib
import math
from collections.abc import Container
from dataclasses import dataclass, replace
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
"""In each stream. They double until a turn has had its share of the effort."""
_FIRST_DEALS_IN_AN_ENDGAME = 64
"""There a turn with no proof counts as a win if it wins every rollout."""
_PROOF_WORK = 3000
"""Moves tried for a win in a later round."""
ENDGAME_PROOF_WORK = 200_000
_USUAL_SPREAD = 1.4
"""Times p(1 - p): how far two turns' results differ in a deal, where the chance to win is p."""
_DOUBT = 1.3
"""In standard errors: a turn is taken to be this much nearer the baseline than it looks."""
_CLOSE = 0.02
"""A turn that is twice this far behind the baseline gets half of a share, and so on."""
_UNLIKELY_SHARE = 0.4
"""For a turn that no good bot has made."""
_DIGITS = 4


@dataclass(frozen=True)
class RolloutPlayer:
    weights: Weights
    rounds: int
    seed: int
    first_deals: int = _FIRST_DEALS
    proof_work: int = _PROOF_WORK

    @classmethod
    def of(cls, suite: Suite, setup: Setup) -> Self:
        player = cls(find_weights(setup), suite.rounds, suite.seed)
        if not suite.of_endgames:
            return player
        return replace(
            player, first_deals=_FIRST_DEALS_IN_AN_ENDGAME, proof_work=ENDGAME_PROOF_WORK
        )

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

    def add(self, line: Line) -> int:
        """Make the line a candidate, if it is none yet, and return its place. `deepen` rates it."""
        turns = self._position.turns
        if (turn := self.find(line)) is None:
            turn = self.lines[line] = SuiteTurn(line_text(self._view.setup, line))
            turns.append(turn)
        return turns.index(turn)

    def deepen(self, effort: int, likely: Container[int] = ()) -> None:
        """Give each turn its share of `effort`. `likely` has the places of good bots' turns."""
        position, baseline = self._position, self._position.baseline
        for turn in position.turns:
            self._prove(turn)
        # The baseline's own chance matters only beside a proven one. Otherwise it just keeps up.
        has_proof = any(turn.proven is not None for turn in position.turns)
        self._roll_out(baseline, effort if has_proof else 0)
        for place, turn in enumerate(position.turns[1:], 1):
            self._roll_out(turn, effort if place in likely else _UNLIKELY_SHARE * effort)
            while baseline.proven is None and baseline.deals < turn.deals:
                self._double(baseline)
        best = [read_line(self._view.setup, turn.moves) for turn in position.ranked()[:2]]
        position.kind = decision_kind(self._view, best[0], best[-1])

    def rate_apart(self, line: Line, effort: int) -> SuiteTurn:
        """A turn that the position lacks, rated as a candidate would be. Nothing else changes."""
        turn = SuiteTurn(line_text(self._view.setup, line))
        self._prove(turn)
        self._roll_out(turn, _UNLIKELY_SHARE * effort)
        return turn

    def _roll_out(self, turn: SuiteTurn, effort: float) -> None:
        while turn.proven is None and self._deals_wanted(turn, effort) > math.sqrt(2) * turn.deals:
            self._double(turn)

    def _deals_wanted(self, turn: SuiteTurn, effort: float) -> float:
        """In proportion to the spread of its results, and fewer the further it is behind.

        That gives the least error over a whole suite for the time spent. A few deals tell little
        about the spread, so the usual one is counted in.
        """
        if not turn.deals:
            return 1
        position, streams = self._position, [STEERING]
        chance = position.chance(position.baseline, streams)
        usual = _USUAL_SPREAD * chance * (1 - chance)
        squares = turn.deals * turn.variance(streams) + _FIRST_DEALS * usual**2
        spread = math.sqrt(squares / (turn.deals + _FIRST_DEALS))
        behind = chance - position.chance(turn, streams) - _DOUBT * spread / math.sqrt(turn.deals)
        return effort * spread * _CLOSE / max(_CLOSE, behind)

    def _prove(self, turn: SuiteTurn) -> None:
        if not turn.is_rated:
            line = read_line(self._view.setup, turn.moves)
            turn.proven = proven_chance(self._view, line, self._player.proof_work)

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


def proven_chance(view: Position, line: Line, work: int) -> float | None:
    """1 if the mover can force a win after the line, and 0 if another seat can."""
    before, last = after_line(view, line[:-1]), line[-1]
    prover = Prover(before)
    prover.first_round([last], work)
    if not prover.found and is_race(after_line(view, line)):
        prover.later_rounds([last], True, work)
    return float(prover.found[last].wins) if prover.found else None
