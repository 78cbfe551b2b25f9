"""How bad a turn is, beside the best one. The tutor, the review and the puzzles share this."""

from enum import StrEnum

from aquatica.analysis.result import MoveValue


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.12, Mark.MISTAKE: 0.06, Mark.INACCURACY: 0.03}
"""The least chance to win that a move of each kind loses."""
_REAL_RISK = 0.01
"""To pass over a sure win is a blunder from this loss on. Below it, the move may well be a win that
is too long to prove."""
_COSTLY_POINTS = 4.0
"""So many points lost are an inaccuracy, even in a game that has little chance left to lose."""
_MOST_POINTS = 8.0
"""A decision counts for no more in a game's sum. Larger figures come from lopsided games, whose
margins are mostly guesswork."""


def misses_a_win(best: MoveValue, turn: MoveValue) -> bool:
    """Only the proofs of the first round cover every move, so only they count here."""
    return best.proven == "wins" and not best.proven_rounds and turn.proven != "wins"


def walks_into_a_loss(best: MoveValue, turn: MoveValue) -> bool:
    return turn.proven == "loses" and not turn.proven_rounds and best.proven != "loses"


def is_slower_win(best: MoveValue, turn: MoveValue) -> bool:
    return best.proven == turn.proven == "wins" and turn.proven_rounds > best.proven_rounds


def mark_of(best: MoveValue, turn: MoveValue) -> Mark | None:
    if misses_a_win(best, turn):
        return Mark.BLUNDER if turn.loss >= _REAL_RISK else Mark.INACCURACY
    if walks_into_a_loss(best, turn):
        return Mark.BLUNDER
    for mark, least in THRESHOLDS.items():
        if turn.loss >= least and not turn.too_close:
            return mark
    return Mark.INACCURACY if _wastes_points(best, turn) else None


def counted_points(turn: MoveValue) -> float:
    return min(turn.points_lost, _MOST_POINTS)


def _wastes_points(best: MoveValue, turn: MoveValue) -> bool:
    """Where the two were played out, that must show at least half of those points."""
    if best.proven or turn.points_lost < _COSTLY_POINTS:
        return False
    if best.futures and turn.futures:
        return best.futures.margin - turn.futures.margin >= _COSTLY_POINTS / 2
    return True
