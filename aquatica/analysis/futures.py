"""What tends to follow a turn: its playouts, summed up in shares and means.

Rival turns are played out in the same deals, so the futures of any two can be set side by side.
Only cards whose place the viewer knows are named.
"""

from collections import Counter

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from aquatica.analysis.plan import Plan, plan_of
from aquatica.analysis.steps import Mask, Numbers, Steps
from aquatica.cards import Kind
from aquatica.engine import layout
from aquatica.game import Move, Verb, View
from aquatica.game.codes import decode_move

NEAR = 3
"""Levels and points are compared after so many of the viewer's next turns."""
EVER = 7
"""Shares are kept turn by turn below this. At this index they are for the rest of the game."""
UNSEEN_CARDS, ABILITIES = "unseen cards", "abilities"
"""The sources of points, besides the cards in sight."""

_NOTED = (layout.PLAY, layout.BUY, layout.SWAP, layout.CAST, layout.TAKE)
_OF_A_CARD = (layout.PLAY, layout.CAST, layout.USE, layout.REPLACE, layout.DISCARD)
"""Points that come with these moves are owed to the card that was last played or cast."""


class Clock(Struct, frozen=True):
    """In `share` of the futures a seat ends the game itself and wins, as a rule in `turns`."""

    share: float
    turns: int
    ending: str


class Prospects(Struct, frozen=True):
    """One seat's, after the present turn. In a tuple of shares, item n is for its next n turns."""

    moves: dict[str, tuple[float, ...]]
    """By move: in what share of the futures it has been made."""
    wins: tuple[float, ...]
    """In what share the game is over, and the seat has won alone."""
    levels: tuple[float, ...]
    """By level: in what share it has been reached, NEAR turns on."""
    counts: dict[str, float]
    """In the rest of the game, on average: each `creature`, `building`, `spell`, `buy`, `recover`
    and `turn`."""
    gain: float
    """Of its score, from before the present turn until NEAR turns on."""
    clock: Clock | None

    def makes(self, move: Move, within: int = EVER) -> float:
        return self.moves[str(move)][within] if str(move) in self.moves else 0.0


class Defeat(Struct, frozen=True):
    """The futures that the viewer loses: who scores most in them, and what the two gain."""

    seat: int
    gain: int
    own_gain: int
    cards: tuple[str, ...]
    """Those that the seat plays or casts in most of them, the commonest first."""


class Futures(Struct, frozen=True):
    seats: tuple[Prospects, ...]
    plan: Plan
    leads: tuple[int, ...]
    """In each future, the viewer's lead NEAR turns on."""
    sources: dict[str, float]
    """The viewer's gain until then: by the card that brought it, UNSEEN_CARDS, or ABILITIES."""
    margin: float
    """The viewer's mean lead at the end of the game."""
    ended: tuple[float, ...]
    """Item n: in what share the game is over within n more turns, whoever has won."""
    defeat: Defeat | None
    draws: dict[str, float]
    """For each card that the turn's first draw may bring, how the net then rates the position."""


def futures_of(view: View, playouts: NDArray[np.void], draws: dict[str, float]) -> Futures:
    steps = Steps(view, playouts)
    near = steps.made & (steps.round <= NEAR)
    scores = np.column_stack(
        [steps.last("score", near & (steps.seat == one.seat), one.score) for one in view.seats]
    )
    return Futures(
        tuple(_prospects(steps, one.seat, scores[:, one.seat - 1]) for one in view.seats),
        plan_of(steps),
        tuple(steps.lead(scores).tolist()),
        _sources(steps),
        float(playouts["margin"].mean()),
        _ended(steps, steps.is_over),
        _defeat(steps),
        draws,
    )


def _prospects(steps: Steps, seat: int, near_scores: Numbers) -> Prospects:
    now, playouts = steps.view.seats[seat - 1], steps.playouts
    own = steps.made & (steps.seat == seat)
    later = own & (steps.round > 0)
    noted = later & (
        (np.isin(steps.verb, _NOTED) & steps.is_known) | (steps.verb == layout.RECOVER)
    )
    moves = {
        str(decode_move(steps.view.setup, code)): _by_round(
            steps.round, later & (steps.move == code)
        )
        for code in np.unique(steps.move[noted]).tolist()
    }
    won = steps.is_over & (steps.lead(playouts["scores"], seat) > 0)

    plays = steps.verb == layout.PLAY
    kinds = {
        Kind.CREATURE.value: plays & (steps.kind == layout.CREATURE),
        Kind.BUILDING.value: plays & (steps.kind == layout.BUILDING),
        Kind.SPELL.value: steps.verb == layout.CAST,
        Verb.BUY.value: steps.verb == layout.BUY,
        Verb.RECOVER.value: steps.verb == layout.RECOVER,
    }
    counts = {name: float((later & where).sum(axis=1).mean()) for name, where in kinds.items()}
    counts["turn"] = float(np.where(own, steps.round, 0).max(axis=1).mean())
    return Prospects(
        moves,
        _ended(steps, won),
        _levels(steps, seat),
        counts,
        float(near_scores.mean()) - now.score,
        _clock(steps, won & (playouts["last_mover"] == seat - 1)),
    )


def _by_round(rounds: Numbers, where: Mask) -> tuple[float, ...]:
    """The share of the playouts, a row for each, in which `where` has held by each round."""
    first = np.where(where, np.minimum(rounds, EVER), EVER + 1).min(axis=1)
    shares = np.bincount(first, minlength=EVER + 2).cumsum()[: EVER + 1] / len(first)
    return tuple(shares.tolist())


def _ended(steps: Steps, which: Mask) -> tuple[float, ...]:
    """The share of the playouts that are among `which`, and have ended by each round."""
    return _by_round(steps.last_round[:, np.newaxis], which[:, np.newaxis])


def _levels(steps: Steps, seat: int) -> tuple[float, ...]:
    view = steps.view
    where = steps.made & (steps.seat == seat) & (steps.round <= NEAR)
    where &= steps.kind == layout.CREATURE
    change = (steps.verb == layout.PLAY).astype(np.int64) - (steps.verb == layout.REPLACE)
    creatures = len(view.seats[seat - 1].creatures) + (change * where).sum(axis=1)
    if seat == view.seat and view.phase == "replace":
        creatures += view.cards[view.pending or ""].kind == Kind.CREATURE
    levels = np.maximum(1, creatures + int(view.position.rules["level_bonus"]))
    return tuple(float((levels >= level).mean()) for level in range(layout.FINAL_LEVEL + 1))


def _clock(steps: Steps, ends: Mask) -> Clock | None:
    if not ends.any():
        return None
    ending = layout.ENDINGS[int(np.bincount(steps.playouts["ending"][ends]).argmax())]
    return Clock(float(ends.mean()), max(1, int(np.median(steps.last_round[ends]))), ending or "")


def _sources(steps: Steps) -> dict[str, float]:
    view, totals = steps.view, Counter[str]()
    own = steps.own & (steps.round <= NEAR)
    for row, where in enumerate(own):
        score, source = view.scores[view.seat - 1], view.pending or ABILITIES
        columns = (steps.verb, steps.card, steps.is_known, steps.score)
        for verb, card, is_known, then in zip(
            *(one[row, where].tolist() for one in columns), strict=True
        ):
            if verb in (layout.PLAY, layout.CAST):
                source = view.setup.by_code[card].id if is_known else UNSEEN_CARDS
            totals[source if verb in _OF_A_CARD else ABILITIES] += then - score
            score = then
    return {source: total / len(own) for source, total in totals.items() if total}


def _defeat(steps: Steps) -> Defeat | None:
    view, lost = steps.view, steps.playouts["win"] == 0
    if not lost.any():
        return None
    scores = steps.playouts["scores"][lost, : view.players].mean(axis=0)
    others = (one.seat for one in view.seats if one.seat != view.seat)
    seat = max(others, key=lambda other: scores[other - 1])
    used = steps.made & (steps.seat == seat) & np.isin(steps.verb, (layout.PLAY, layout.CAST))
    often = Counter(steps.card[used & steps.is_known & lost[:, np.newaxis]].tolist())
    cards = (view.setup.by_code[card].id for card, n in often.most_common() if 2 * n >= lost.sum())
    gains = np.rint(scores - view.scores).astype(int).tolist()
    return Defeat(seat, gains[seat - 1], gains[view.seat - 1], tuple(cards))
