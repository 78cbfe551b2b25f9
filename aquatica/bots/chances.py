"""From a search's values to the order of its moves, their chances, and how far those may be off."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from aquatica.engine import Position
from aquatica.net.weights import Weights
from search.tree import Estimate, Proof, margin_bonus

_NEARLY = 1e-4
"""An unproven chance keeps this far from 0 and 1."""


def openness(win: float) -> float:
    """1 in an even game, and 0 in one that is decided."""
    return 2 * math.sqrt(max(0.0, win * (1 - win)))


def ranked(
    found: Sequence[Estimate], proofs: Mapping[int, Proof], margin_weight: float
) -> list[Estimate]:
    """Sure wins, the quickest first; then the open moves by chance; then sure losses.

    The best open move is picked among those that were searched deeply, by chance and margin. A
    better margin goes with a better true chance, so the others' chances are moved by theirs.
    """

    def bonus(one: Estimate) -> float:
        return margin_weight * margin_bonus(one.margin)

    proven = [
        replace(
            one,
            win=float(proof.wins),
            error=0.0,
            uncertainty=0.0,
            proof=proof,
            line=one.line[: 1 if proof.wins else None],
        )
        for one in found
        if (proof := proofs.get(one.move))
    ]
    proven.sort(key=lambda one: (proofs[one.move].moves, -one.margin))
    rest = [one for one in found if one.move not in proofs]
    if rest:
        deep = [one for one in rest if 2 * one.visits >= rest[0].visits]
        best = max(deep, key=lambda one: one.win + bonus(one))
        rest = [
            replace(
                one,
                win=max(
                    0.0, min(best.win, one.win + (bonus(one) - bonus(best)) * openness(one.win))
                ),
            )
            for one in rest
        ]
        rest.sort(key=lambda one: (one.move != best.move, -one.win, -one.margin))
    return [*(one for one in proven if one.win), *rest, *(one for one in proven if not one.win)]


def with_chances(
    found: list[Estimate], weights: Weights, position: Position, seed: int
) -> list[Estimate]:
    return found
