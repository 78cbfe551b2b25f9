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
    return Mark.INACCURACY if turn.points_lost >= _COSTLY_POINTS and not best.proven else None
