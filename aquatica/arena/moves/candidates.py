"""The turns of a position that are worth rolling out, by the net's opinion."""

from collections.abc import Sequence
from typing import NamedTuple

from aquatica.analysis.guesses import evaluate_moves
from aquatica.analysis.kinds import is_race
from aquatica.arena.moves.lines import Line, line_text, outcome, step
from aquatica.arena.moves.values import SuiteTurn
from aquatica.engine import Position
from aquatica.net.evaluation import MARGIN_WEIGHT
from aquatica.net.weights import Weights


class _Width(NamedTuple):
    first_moves: int
    """The best turn is kept for each of so many."""
    more: int
    """And so many of the best that are left."""
    window: float
    """None that is further than this behind the best, in chance to win."""


_USUAL = _Width(first_moves=4, more=3, window=0.1)
_IN_A_RACE = _Width(first_moves=8, more=3, window=0.5)
"""There the net is often far off, and rollouts are short."""
_BEAM = 16
_LATER_MOVES = 3
"""After the first move, a line goes on by only so many."""


def likely_lines(weights: Weights, position: Position) -> list[Line]:
    """Best first. There are at least two, unless the turn is forced."""
    width = _IN_A_RACE if is_race(position) else _USUAL
    found = _beam_search(weights, position, width.first_moves + 2)
    close = [line for value, line in found if value >= found[0][0] - width.window]
    by_first_move: dict[int, Line] = {}
    for line in close:
        by_first_move.setdefault(line[0], line)
    kept = list(by_first_move.values())[: width.first_moves]
    kept += [line for line in close if line not in kept][: width.more]
    return kept if len(kept) > 1 else [line for _, line in found[:2]]


def as_turns(position: Position, lines: Sequence[Line]) -> list[SuiteTurn]:
    """Of lines that come to the same thing, the first is kept."""
    distinct: dict[bytes, Line] = {}
    for line in lines:
        distinct.setdefault(outcome(position, line), line)
    return [SuiteTurn(line_text(position.setup, line)) for line in distinct.values()]


def _beam_search(weights: Weights, root: Position, first_moves: int) -> list[tuple[float, Line]]:
    """Whole lines with their values, best first, and one for each outcome."""
    beam, whole = [(Line(), root)], list[tuple[float, Line]]()
    while beam:
        grown = []
        for line, position in beam:
            moves = position.legal_moves()
            results = evaluate_moves(weights, position, root.seat, moves)[:, :, root.seat]
            values = (results @ (1, MARGIN_WEIGHT)).tolist()
            best = sorted(zip(values, moves, strict=True), reverse=True)
            for value, move in best[: _LATER_MOVES if line else first_moves]:
                after, ends = step(position, move)
                if ends:
                    whole.append((value, (*line, move)))
                else:
                    grown.append((value, (*line, move), after))
        grown.sort(key=lambda one: -one[0])
        beam = [(line, position) for _, line, position in grown[:_BEAM]]
    distinct = {outcome(root, line): (value, line) for value, line in sorted(whole)}
    return sorted(distinct.values(), reverse=True)
