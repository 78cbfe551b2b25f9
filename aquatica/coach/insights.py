"""Why one turn is better than another: what differs between their futures, on the same deals."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aquatica.analysis.playouts import TO_THE_END, play_futures
from aquatica.engine import layout
from aquatica.game import Move, Verb, View
from aquatica.game.codes import encode_move
from aquatica.training import stand_in
from search.jit import is_interpreted

Futures = NDArray[np.void]
Happens = NDArray[np.bool_]

ROUNDS = 6
_FUTURES = 96
_LIKELY, _MORE_OFTEN = 0.65, 0.25
"""A plan is named if it comes true this often, and this much more often than after the rival."""
_POSSIBLE, _FEWER_LOSSES = 0.25, 0.15
_BEHIND, _NOT_SAFE, _BIG_LEAD = 0.4, 0.6, 15
_LEAST_POINTS = 1.0


class Point(StrEnum):
    """In the order in which they matter. Each is an event that a future has or has not."""

    STOPS_ENDING = "stops_ending"  # after the rival, `seat` ends the game next turn and wins
    TAKES_NEEDED = "takes_needed"  # the same, by `card`, which this turn takes
    RACES = "races"  # the seat wins by `ending` within `rounds`
    PAYS_FOR = "pays_for"  # next turn the seat plays or casts `card`, too dear for it now
    NEXT_CARD = "next_card"  # next turn it plays, buys or casts `card`
    DENIES = "denies"  # after the rival, `seat` gets `card` next turn
    DELAYS = "delays"  # `seat` spends its next turn recovering
    PROLONGS = "prolongs"  # after the rival, the game is lost within `rounds`
    SOON_CARD = "soon_card"  # within three turns the seat plays or casts `card`
    SAVES_A_TURN = "saves_a_turn"  # after the rival, the seat spends its next turn recovering
    KEEPS_PLAYING = "keeps_playing"  # next turn the seat plays some card
    GAINS = "gains"  # three turns on, the lead is `share` points, and `rival_share` after the rival


ABOUT_THE_RIVAL = (
    Point.STOPS_ENDING,
    Point.TAKES_NEEDED,
    Point.DENIES,
    Point.PROLONGS,
    Point.SAVES_A_TURN,
)
"""Their event is a bad one, and so rarer after the turn than after its rival."""


@dataclass(frozen=True)
class Insight:
    """How often the event happens after the turn, and after its rival."""

    point: Point
    share: float
    rival_share: float
    card: str | None = None
    seat: int | None = None
    ending: str | None = None
    rounds: int | None = None

    def to_json(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class Threat:
    """What `seat` is likely to do to the viewer, even after the best turn."""

    seat: int
    share: float
    """Of the futures, in which the game is lost within ROUNDS."""
    rounds: int
    """Until then, as a rule."""
    cards: tuple[str, ...]
    """Of the cards in sight, those that it most often plays or casts in the games that it wins."""
    gain: int
    own_gain: int
    """Of the two scores, from now to the end of those games."""


@lru_cache(maxsize=32)
def futures_of(view: View, line: tuple[Move, ...], seed: int = 0, rounds: int = ROUNDS) -> Futures:
    codes = [encode_move(view.setup, move) for move in line]
    weights, count = stand_in.find_weights(view.setup), 2 if is_interpreted() else _FUTURES
    return play_futures(weights, view.position, codes, count, seed, rounds)


def insights(view: View, line: tuple[Move, ...], rival: tuple[Move, ...]) -> tuple[Insight, ...]:
    """What speaks for `line` against `rival`, the weightiest first."""
    after, other, found = futures_of(view, line), futures_of(view, rival), []
    for blank in _candidates(view, line, rival, after, other):
        here, there = (float(happens(view, blank, one).mean()) for one in (after, other))
        more, less = (there, here) if blank.point in ABOUT_THE_RIVAL else (here, there)
        is_a_loss = blank.point in (Point.STOPS_ENDING, Point.TAKES_NEEDED, Point.PROLONGS)
        least, gap = (_POSSIBLE, _FEWER_LOSSES) if is_a_loss else (_LIKELY, _MORE_OFTEN)
        if more >= least and more - less >= gap:
            found.append(replace(blank, share=round(here, 2), rival_share=round(there, 2)))
    found.sort(key=lambda one: (list(Point).index(one.point), -abs(one.share - one.rival_share)))
    ours, theirs = leads(view, after), leads(view, other)
    gains = ours - theirs
    if gains.mean() >= max(_LEAST_POINTS, 3 * gains.std() / math.sqrt(len(gains))):
        found.append(
            Insight(Point.GAINS, round(float(ours.mean()), 1), round(float(theirs.mean()), 1))
        )
    return tuple(found)


def happens(view: View, insight: Insight, futures: Futures) -> Happens:
    """In which futures the insight's event takes place."""
    own, seat = view.seat - 1, (insight.seat or view.seat) - 1
    is_over, rounds = futures["ending"] != layout.NOT_ENDED, futures["rounds"]
    verbs = futures["action"] >> 8
    match insight.point:
        case Point.STOPS_ENDING | Point.TAKES_NEEDED:
            event = (
                is_over & (futures["win"] == 0) & (rounds == 0) & (futures["last_mover"] == seat)
            )
        case Point.RACES:
            by_it = futures["ending"] == layout.ENDINGS.index(insight.ending)
            event = by_it & (futures["win"] == 1) & (rounds <= insight.rounds)
        case Point.PROLONGS:
            event = is_over & (futures["win"] == 0) & (rounds < insight.rounds)
        case Point.PAYS_FOR | Point.NEXT_CARD | Point.DENIES:
            event = _has(view, futures["next_cards"][:, seat], insight.card)
        case Point.SOON_CARD:
            event = _has(view, futures["near_cards"][:, own], insight.card)
        case Point.KEEPS_PLAYING:
            event = verbs[:, own] == layout.PLAY
        case _:
            event = verbs[:, seat] == layout.RECOVER
    return np.asarray(event, np.bool_)


def leads(view: View, futures: Futures) -> NDArray[np.int64]:
    """The viewer's score less the best of the others', three turns on."""
    scores = futures["near_scores"][:, : view.players]
    lead: NDArray[np.int64] = scores[:, view.seat - 1] - np.delete(scores, view.seat - 1, 1).max(1)
    return lead


def threat(view: View, line: tuple[Move, ...], chance: float) -> Threat | None:
    """Why the chance is low although the seat is not behind, or else that the end is near."""
    futures, own = futures_of(view, line), view.seat - 1
    lost = (futures["ending"] != layout.NOT_ENDED) & (futures["win"] == 0)
    lead = view.scores[own] - max(view.scores[:own] + view.scores[own + 1 :])
    looks_good = lead >= 0 and chance < (_NOT_SAFE if lead >= _BIG_LEAD else _BEHIND)
    if not looks_good and (lost & (futures["rounds"] <= 1)).mean() < _BEHIND:
        return None
    whole = futures_of(view, line, rounds=TO_THE_END)
    defeats = whole[whole["win"] == 0]
    if not len(defeats):
        return None
    scores = defeats["scores"][:, : view.players].mean(axis=0)
    seat = max((other for other in range(view.players) if other != own), key=scores.__getitem__)
    in_sight = [
        *view.seats[seat].known,
        *view.spells,
        *(card for cards in view.columns for card in cards),
    ]
    often = {card: _has(view, defeats["cards"][:, seat], card).mean() for card in in_sight}
    cards = sorted((card for card in often if often[card] >= 0.5), key=lambda card: -often[card])
    gains = np.rint(scores - view.scores).astype(int).tolist()
    rounds = int(np.median(futures["rounds"][lost])) + 1 if lost.any() else 0
    return Threat(
        seat + 1, round(float(lost.mean()), 2), rounds, tuple(cards[:2]), gains[seat], gains[own]
    )


def _has(view: View, sets: NDArray[np.int64], card: str | None) -> Happens:
    code = view.setup.codes[card or ""]
    return np.asarray(sets[:, layout.kind_of(code)] & layout.bit_of(code), np.bool_)


def _candidates(
    view: View, line: Sequence[Move], rival: Sequence[Move], after: Futures, other: Futures
) -> Iterator[Insight]:
    """The events worth counting, with no shares yet."""

    def blank(point: Point, card: str | None = None, seat: int | None = None) -> Insight:
        return Insight(point, 0, 0, card, seat)

    taken = [move.card for move in line if move.verb in (Verb.BUY, Verb.TAKE, Verb.CAST)]
    for seat in (player.seat for player in view.seats if player.seat != view.seat):
        ends = happens(view, blank(Point.STOPS_ENDING, seat=seat), other)
        uses = other["next_cards"][ends, seat - 1]
        needed = [card for card in taken if ends.any() and _has(view, uses, card).mean() >= _LIKELY]
        yield (
            blank(Point.TAKES_NEEDED, needed[0], seat)
            if needed
            else blank(Point.STOPS_ENDING, seat=seat)
        )
        yield from (blank(Point.DENIES, card, seat) for card in taken)
        yield blank(Point.DELAYS, seat=seat)
    for number, ending in enumerate(layout.ENDINGS):
        won = after["rounds"][(after["ending"] == number) & (after["win"] == 1)]
        if ending and len(won) >= _LIKELY * len(after):
            rounds = int(np.sort(won)[math.ceil(_LIKELY * len(after)) - 1])
            yield Insight(Point.RACES, 0, 0, ending=ending, rounds=max(1, rounds))
    if after["win"].mean() > other["win"].mean():
        yield Insight(Point.PROLONGS, 0, 0, rounds=3)
    # A card that the rival plays at once is no gain of playing it later.
    at_once = {move.card for move in rival if move.verb in (Verb.PLAY, Verb.CAST)}
    own = view.seats[view.seat - 1]
    for card in (*view.hand, *view.spells, *(card for column in view.columns for card in column)):
        if card not in at_once:
            verb = Verb.CAST if card in view.spells else Verb.PLAY
            is_dear = (
                card in (*view.hand, *view.spells) and view.price(Move(verb, card)) > own.ready
            )
            yield blank(Point.PAYS_FOR if is_dear else Point.NEXT_CARD, card)
            yield blank(Point.SOON_CARD, card)
    if Move(Verb.RECOVER) not in line:
        yield blank(Point.SAVES_A_TURN)
    if not at_once:
        yield blank(Point.KEEPS_PLAYING)
