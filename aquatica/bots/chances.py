"""From a search's values to the order of its moves, their chances, and how far those may be off."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from aquatica.bots.playouts import play_futures
from aquatica.engine import Position
from aquatica.net.weights import Weights
from search.tree import Estimate, Proof, margin_bonus

_TREE_ERROR, _PLAYOUT_ERROR = 0.15, 0.095
"""In an even game, against what the bot then wins. `bench chances` measures the result."""
_TRACE, _USUAL_SWING = 0.85, 0.15
_PILOT, _MOST_PLAYOUTS = 3, 4000
_Z90 = 1.645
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
    proven.sort(key=lambda one: (_haste(proofs[one.move]), -one.margin))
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


def _haste(proof: Proof) -> tuple[int, int]:
    """The sooner a win and the later a loss, the better."""
    return (proof.rounds, proof.moves) if proof.wins else (-proof.rounds, 0)


def with_chances(
    found: list[Estimate], weights: Weights, position: Position, turns: int, seed: int
) -> list[Estimate]:
    """Correct the open moves' chances by playing the best of them out, and give each a range.

    The tree sees tactics, but trusts the net where it stops. Playouts to the end are plain play,
    but need no trust. The two err in different ways, so their mean is far better than either.
    The playouts last about `turns` turns in all.
    """
    best = next((one for one in found if one.proof is None), None)
    if best is None:
        return found
    rounds = play_futures(weights, position, best.line, _PILOT, seed)["rounds"].mean()
    count = min(max(2, int(turns / (position.setup.players * (rounds + 1)))), _MOST_PLAYOUTS)
    futures = play_futures(weights, position, best.line, count, seed, trace=_TRACE)
    won = float(futures["win"].mean())
    middle = _open((won + best.win) / 2)
    # A position is doubtful as far as the net's estimates swing in the turns that follow.
    doubt = (1 + float(futures["chance"].std()) / _USUAL_SWING) / 2 * openness(middle)
    tree = (_TREE_ERROR * doubt) ** 2
    playouts = (_PLAYOUT_ERROR * doubt) ** 2 + middle * (1 - middle) / count
    chance = best.win + tree / (tree + playouts) * (won - best.win)
    error = math.sqrt(tree * playouts / (tree + playouts))
    shift = _log_odds(chance) - _log_odds(best.win)

    def corrected(one: Estimate) -> Estimate:
        win = _open(1 / (1 + math.exp(-_log_odds(one.win) - shift)))
        own = min(error * openness(win) / openness(middle), 0.5)
        return replace(one, win=win, uncertainty=min(1.0, _Z90 * math.hypot(own, one.error)))

    return [one if one.proof else corrected(one) for one in found]


def _open(win: float) -> float:
    return min(max(win, _NEARLY), 1 - _NEARLY)


def _log_odds(win: float) -> float:
    return math.log(_open(win) / (1 - _open(win)))
