"""A bot that is as good as sure to win ends the game, and does not pile up points first."""

from dataclasses import replace

from aquatica.analysis.guesses import clock_after
from aquatica.analysis.result import WON
from aquatica.engine import Position
from aquatica.engine.layout import FINAL_LEVEL, FULL_HAND, REFILLING
from aquatica.net.race import last_cards
from aquatica.net.weights import Weights
from search.tree import RootMove

_RISK = 0.002
"""The most chance to win that a quicker move may give up."""
_TURNS_A_LEVEL = 2
_FURTHER_ENDING = 0.1
"""How much the further of the two endings counts, since the nearer one may be blocked."""


def quickest_first(found: list[RootMove], weights: Weights, position: Position) -> list[RootMove]:
    """In a won game, put first the safe move that brings the end nearest.

    Its line is cut, since the rest of the turn is to be chosen in the same way.
    """
    best = found[0]
    if best.proof or best.win < WON:
        return found
    least = max(WON, best.win - _RISK)
    safe = [one for one in found if one.win >= least]
    quickest = min(safe, key=lambda one: turns_to_the_end(weights, position, one.move))
    rest = (replace(one, win=min(one.win, quickest.win)) for one in found if one is not quickest)
    return [replace(quickest, line=quickest.line[:1], is_quickest=quickest is not best), *rest]


def turns_to_the_end(weights: Weights, position: Position, move: int) -> float:
    """Roughly how many more turns the mover needs to reach the last level, or to empty column 3."""
    after, clock = clock_after(weights, position, move)
    if after.over:
        return -1
    player, has_action = after.player(position.seat), clock["order"] == 0
    by_level = clock["turns"] + (1 - clock["is_sure"]) / 2
    by_level += _TURNS_A_LEVEL * (FINAL_LEVEL - 1 - int(player["level"]))
    by_column = last_cards(after.state, after.rules)
    if after.seat == position.seat and after.phase == REFILLING:
        by_column -= FULL_HAND - int(player["hand_size"])
    nearer, further = sorted((by_level - has_action, by_column - has_action))
    return float(nearer + _FURTHER_ENDING * further)
