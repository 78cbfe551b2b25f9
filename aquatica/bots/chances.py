"""From a search's values to the order of its moves, their chances, and how far those may be off."""

import math
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import play_out
from aquatica.analysis.result import openness
from aquatica.engine import Position
from aquatica.engine.layout import DRAW, verb_of
from aquatica.net.weights import Weights
from search.tree import Proof, RootMove, margin_bonus

DEEP = 2
"""A move can come first in the tree only if no other has over so many times its visits."""

_TREE_ERROR = 0.22
_PLAYOUT_ERROR = 0.1
"""In an even game, against what the bot then wins. `bench chances` measures the result."""
_TRACE = 0.85
"""With each turn of a playout, the weight of the net's estimate falls by this factor. Those
estimates compare rivals with little noise. The chance itself comes from the results."""
_PILOT = 3
"""Playouts that tell how long one lasts."""
_LEAST_PLAYOUTS = 40
"""For each rival. With fewer, their gap would be mostly noise."""
_MOST_PLAYOUTS = 1200
_MOST_RIVALS = 3
_CLOSE = 0.06
"""A rival is at most this far behind in the tree,"""
_LEAST_EFFORT = 0.1
"""and has at least this share of the best move's visits."""
_DECIDED = 0.3
"""A game that is less open than this has no rivals: the margin decides."""
_GAP_ERROR = 0.03
"""How far the tree's gap between rivals may be off."""
_GAP_WEIGHT = 0.7
"""How much endless playouts would count against that gap."""
_VARIED = 20
"""Playouts that are worth fewer different ones count for less, however well they agree."""
_Z90 = 1.645
_NEARLY = 1e-4
"""An unproven chance keeps this far from 0 and 1."""


def ranked(
    found: Sequence[RootMove], proofs: Mapping[int, Proof], margin_weight: float
) -> list[RootMove]:
    """Sure wins in the order of `proofs`; the open moves by chance; sure losses, the latest first.

    The best open move is picked among those that were searched deeply, by chance and margin. A
    better margin goes with a better true chance, so the others' chances are moved by theirs.
    """

    def bonus(one: RootMove) -> float:
        return margin_weight * margin_bonus(one.margin)

    proven = [
        replace(
            one,
            win=float(proof.wins),
            error=0.0,
            uncertainty=0.0,
            proof=proof,
            line=one.line[: 1 if proof.wins else None],  # the tree does not know the proof
        )
        for one in found
        if (proof := proofs.get(one.move))
    ]
    order = list(proofs)
    proven.sort(
        key=lambda one: (
            (0, order.index(one.move)) if one.win else (-proofs[one.move].rounds, -one.margin)
        )
    )
    rest = [one for one in found if one.move not in proofs]
    if rest:
        deep = [one for one in rest if DEEP * one.visits >= rest[0].visits]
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
    found: list[RootMove],
    weights: Weights,
    position: Position,
    turns: int,
    seed: int,
    *,
    compare: bool = True,
    threads: int = 1,
    deadline: float = math.inf,
) -> list[RootMove]:
    """Correct the open moves' chances by playing the best of them out, and give each a range.

    The tree sees tactics, but trusts the net where it stops. Playouts to the end are plain play,
    but need no trust, so they count for more, as far as they are many and differ from each other.
    With `compare`, close rivals are played out too, in the same deals, and may take first place.
    The playouts last about `turns` turns in all, or until `deadline` on `time.perf_counter`.
    """
    rest = [one for one in found if one.proof is None]
    if not rest:
        return found
    play = partial(play_out, weights, position, trace=_TRACE)
    pilot = play(_until_a_draw(rest[0].line), range(_PILOT), seed, deadline=deadline)
    rounds = pilot["rounds"].mean()
    count = min(max(2, int(turns / (position.setup.players * (rounds + 1)))), _MOST_PLAYOUTS)
    if time.perf_counter() < deadline:
        rivals = _rivals(rest, min(_MOST_RIVALS, count // _LEAST_PLAYOUTS) if compare else 1)
        played = _side_by_side(partial(play, seed=seed, threads=threads), rivals, count, deadline)
    else:
        rivals, played = rest[:1], _figures(pilot)[np.newaxis]
    samples = fmean(map(_further_samples, played["line"]))
    searched, won = fmean(one.win for one in rivals), float(played["win"].mean())
    shift, error = _correction(searched, won, samples)
    compared = _compared(rivals, played["chance"], samples)
    top = max(one.win for one in compared)
    others = [replace(one, win=min(one.win, top)) for one in rest if one not in rivals]
    rest = sorted(compared + others, key=lambda one: -one.win)

    def corrected(one: RootMove) -> RootMove:
        win = _open(1 / (1 + math.exp(-_log_odds(one.win) - shift)))
        own = min(error * openness(win), 0.5)
        noise = one.error * (openness(win) / openness(_open(one.win))) ** 2  # gaps change alike
        reach = min(1.0, _Z90 * math.hypot(own, noise))
        return replace(one, win=win, error=noise, uncertainty=reach)

    in_order = map(corrected, rest)
    return [one if one.proof else next(in_order) for one in found]


def has_rivals(found: Sequence[RootMove]) -> bool:
    """Whether `with_chances` could put another move first."""
    rest = [one for one in found if one.proof is None]
    return found[0].proof is None and len(_rivals(rest, _MOST_RIVALS)) > 1


def _until_a_draw(line: Sequence[int]) -> Sequence[int]:
    """What follows a draw hangs on the card, so a playout chooses it afresh."""
    verbs = [verb_of(move) for move in line]
    return line[: verbs.index(DRAW) + 1] if DRAW in verbs else line


_FIGURES = np.dtype([("win", np.float64), ("chance", np.float64), ("line", np.int64)])


def _figures(playouts: NDArray[np.void]) -> NDArray[np.void]:
    """A copy in which a hash of the moves stands for the steps, which are large."""
    figures = np.zeros(len(playouts), _FIGURES)
    figures["win"], figures["chance"] = playouts["win"], playouts["chance"]
    lines = zip(playouts["steps"]["move"], playouts["length"], strict=True)
    figures["line"] = [zlib.crc32(moves[:length].tobytes()) for moves, length in lines]
    return figures


def _rivals(moves: Sequence[RootMove], most: int) -> list[RootMove]:
    """The best move, and those of the next that were searched well and came close."""
    best, rivals = moves[0], [moves[0]]
    for one in moves[1:most] if openness(best.win) > _DECIDED else ():
        if best.win - one.win < _CLOSE and _LEAST_EFFORT * best.visits <= one.visits:
            rivals.append(one)
    return rivals


def _side_by_side(
    play: Callable[..., NDArray[np.void]], rivals: Sequence[RootMove], count: int, deadline: float
) -> NDArray[np.void]:
    """A row of playouts for each rival, in the same deals. They share `count` and the time."""
    each, rows = count // len(rivals), list[NDArray[np.void]]()
    for done, one in enumerate(rivals):
        now = time.perf_counter()
        until = now + (deadline - now) / (len(rivals) - done)
        rows.append(_figures(play(_until_a_draw(one.line), range(each), deadline=until)))
        each = len(rows[-1])
    return np.stack([row[:each] for row in rows])


def _correction(searched: float, won: float, samples: float) -> tuple[float, float]:
    """What the playouts add to the tree's log odds, and the error left, as in an even game."""
    middle = _open((won + searched) / 2)
    tree = 1 / (_TREE_ERROR * openness(middle)) ** 2
    playouts = samples / (
        samples * (_PLAYOUT_ERROR * openness(middle)) ** 2 + middle * (1 - middle)
    )
    chance = searched + playouts / (tree + playouts) * (won - searched)
    error = 1 / math.sqrt(tree + playouts)
    return _log_odds(chance) - _log_odds(searched), error / openness(middle)


def _further_samples(lines: NDArray[np.int64]) -> float:
    """How many different playouts these are worth, beyond one.

    With little left hidden they repeat a few lines, and then one slip decides them all.
    """
    repeats = np.unique(lines, return_counts=True)[1]
    return len(lines) ** 2 / float(repeats @ repeats) - 1


def _compared(
    rivals: Sequence[RootMove], chances: NDArray[np.float64], samples: float
) -> list[RootMove]:
    """Move the rivals apart as their playouts, a row for each, differ beyond their noise."""
    if len(rivals) == 1:
        return list(rivals)
    gaps = chances - chances.mean(axis=0)
    noise = float(gaps.var(axis=1, ddof=1).sum()) / (len(rivals) - 1) / gaps.shape[1]
    weight = _GAP_WEIGHT * _GAP_ERROR**2 / (_GAP_ERROR**2 + noise)
    weight *= min(1.0, samples / _VARIED)
    centre = fmean(one.win for one in rivals)
    shared = np.mean([one.deviations for one in rivals], axis=0)

    def moved(one: RootMove, row: NDArray[np.float64]) -> RootMove:
        searched = one.deviations + weight * (shared - one.deviations)
        deviations = np.concatenate([searched, weight * (row - row.mean()) / len(row)])
        win = one.win + weight * (centre + float(row.mean()) - one.win)
        error = math.sqrt(deviations @ deviations)
        return replace(one, win=win, error=error, deviations=deviations)

    return list(map(moved, rivals, gaps))


def _open(win: float) -> float:
    return min(max(win, _NEARLY), 1 - _NEARLY)


def _log_odds(win: float) -> float:
    return math.log(_open(win) / (1 - _open(win)))
