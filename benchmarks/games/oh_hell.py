"""Oh Hell for three, with 16 cards: five each, and one turned up as the trump.

From the dealer's left, each seat bids a number of tricks; the dealer may not make the bids add up
to five. A player follows suit if they can. A trick scores 1, and an exact bid 10 more.

A card is `4 * rank + suit`, and the move for a bid of n is `16 + n`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from benchmarks.games.toy import Toy
from search.ismcts import Game, make_ismcts
from search.jit import Array, Record, below, count_bits, entry, inlined, kernel, lowest_bit, nth_bit
from search.tree import WIN

SEATS, SUITS, CARDS, TRICKS = 3, 4, 16, 5
EXACT_BID = 10
_SUIT = 0x1111
_BIDS = (1 << TRICKS + 1) - 1

STATE = np.dtype(
    [
        *((name, np.int64, SEATS) for name in ("hands", "bids", "tricks")),
        ("lacks", np.int64, SEATS),  # all cards of the suits that a seat has failed to follow
        *((name, np.int64) for name in ("trump", "seat", "bidders", "rng")),
        *((name, np.int64) for name in ("on_table", "led", "best_card", "best_seat")),
    ]
)


@inlined
def _left_of(seat: int) -> int:
    return seat + 1 if seat < SEATS - 1 else 0


@inlined
def _legal(state: Record) -> int:
    """The mover's moves, as a set."""
    if state["bidders"] < SEATS:
        missing = TRICKS - state["bids"][0] - state["bids"][1] - state["bids"][2]
        barred = 1 << missing if state["bidders"] == SEATS - 1 and missing >= 0 else 0
        return int(_BIDS & ~barred) << CARDS
    hand = int(state["hands"][state["seat"]])
    following = int(hand & state["led"])
    return following if following else hand


@inlined
def _play(state: Record, card: int) -> None:
    seat, suit, best = state["seat"], card % SUITS, state["best_card"]
    state["hands"][seat] ^= 1 << card
    if state["on_table"] == 0:
        state["led"] = _SUIT << suit
    elif not state["led"] >> card & 1:
        state["lacks"][seat] |= state["led"]
    beats = card > best if suit == best % SUITS else suit == state["trump"]
    if state["on_table"] == 0 or beats:
        state["best_card"], state["best_seat"] = card, seat
    state["on_table"] += 1
    state["seat"] = _left_of(seat)
    if state["on_table"] == SEATS:
        state["tricks"][state["best_seat"]] += 1
        state["seat"], state["on_table"], state["led"] = state["best_seat"], 0, 0


@kernel
def deal(state: Record, rules: Record, seed: int) -> None:
    """Share out the two other hands afresh, uniformly among the ways that fit the play so far."""
    state["rng"] = seed
    hands, left = state["hands"], _left_of(state["seat"])
    right = _left_of(left)
    unseen = hands[left] | hands[right]
    hand = unseen & state["lacks"][right]
    free = unseen & ~hand & ~state["lacks"][left]
    for _ in range(count_bits(hands[left]) - count_bits(hand)):
        card = 1 << nth_bit(free, below(state, count_bits(free)))
        hand, free = hand | card, free ^ card
    hands[left], hands[right] = hand, unseen ^ hand


@inlined
def mover(state: Record) -> int:
    return int(state["seat"])


@kernel
def list_moves(state: Record, rules: Record, moves: NDArray[np.int16]) -> int:
    legal, count = _legal(state), 0
    while legal:
        moves[count] = lowest_bit(legal)
        legal &= legal - 1
        count += 1
    return count


@inlined
def step(state: Record, rules: Record, move: int) -> None:
    if move < CARDS:
        _play(state, int(move))
    else:
        state["bids"][state["seat"]] = move - CARDS
        state["bidders"] += 1
        state["seat"] = _left_of(state["seat"])


@kernel
def finish(state: Record, rules: Record, result: NDArray[np.float64]) -> None:
    legal = _legal(state)
    while legal:
        step(state, rules, nth_bit(legal, below(state, count_bits(legal))))
        legal = _legal(state)
    for seat in range(SEATS):
        tricks = state["tricks"][seat]
        points = tricks + EXACT_BID * (tricks == state["bids"][seat])
        result[WIN, seat] = points / (TRICKS + EXACT_BID)


def start(chance: Sequence[int]) -> Array:
    """`chance` is the number of tricks, the dealer, the cards dealt from seat 0 on, the trump."""
    _, dealer, *dealt, trump = chance
    position = np.zeros(1, STATE)
    position["hands"] = [sum(1 << card for card in dealt[seat::SEATS]) for seat in range(SEATS)]
    position["trump"], position["seat"] = trump % SUITS, _left_of(dealer)
    return position


_GAME = Game("oh_hell", deal, mover, list_moves, step, finish)
_iterate = make_ismcts(_GAME)


@entry
def _search_oh_hell(states: Array, rules: Array, nodes: Array, controls: Array, times: int) -> None:
    _iterate(states, rules[0], nodes, controls[0], times)


OH_HELL = Toy(_GAME, _search_oh_hell, CARDS + TRICKS + 1, start)
