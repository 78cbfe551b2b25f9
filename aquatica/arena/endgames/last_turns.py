"""Bounds on a player's chance to win, as their rival's turn starts, over every hand of the rival.

The *ceiling* is what is left after the rival has taken any win that they can force in that turn.
The *floor* is what the player can force in the turn after, whatever the rival does.

Two facts of the rules make this cheap. A turn has one main action, so it uses at most one card
that was in the hand: one search, with every unseen card in the hand at once, serves for all deals.
And a card that turns up in a turn comes after the main action, so within that turn only its tier
matters: any card can stand in for it, as long as nobody is then allowed to buy the stand-in.
"""

from collections.abc import Callable

import numpy as np

from aquatica.engine.layout import (
    AT_RANDOM,
    BUILDING,
    BUY,
    CAST,
    CREATURE,
    DISCARD,
    FINAL_LEVEL,
    MAIN,
    NO_ACTION,
    OVER,
    PASS,
    PLAY,
    SPELL,
    SWAP,
    Rules,
    State,
    argument_of,
    bit_of,
    kind_of,
    make_move,
    mover,
    verb_of,
)
from aquatica.engine.moves import list_moves
from aquatica.engine.options import buyable
from aquatica.engine.scoring import score_of
from aquatica.engine.turn import apply_move
from search.ismcts import Array
from search.jit import Record, count_bits, entry, inlined, kernel, lowest_bit, specialised

_TURN = 140
"""More moves than a turn can have: 63 spells, each with a `replace`, and a main action."""
_MOVES = 340
"""More than the moves of a hand that holds every card."""
_ANY_HAND = 128
"""In place of a card: the line needs no unseen card."""
_FEW = 3
"""With more cards than this in column 3 or the spell supply, no one tries to empty it in a turn."""

DEPTH = 2 * _TURN
_FRAME = np.dtype(
    [("left", np.int64), ("needs", np.int64), ("moves", np.int16, _MOVES)], align=True
)
WORK = np.dtype(
    [
        ("moves_left", np.int64),  # below 0, the search was cut short and its result means nothing
        ("unseen", np.int64, 2),
        ("best", np.float64, (2, _ANY_HAND + 1)),  # by turn: the mover's share, by the card needed
        ("frames", _FRAME, DEPTH),
    ],
    align=True,
)


@kernel
def _share(state: State, rules: Rules, seat: int) -> float:
    lead = score_of(state["players"][seat], rules) - score_of(state["players"][1 - seat], rules)
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


@inlined
def _is_unseen(work: Record, card: int) -> bool:
    return bool(work["unseen"][kind_of(card)] & bit_of(card))


@inlined
def _runs_low(state: State, rules: Rules) -> bool:
    face_up, tier3 = state["face_up"], rules["of_tier"][3]
    column = count_bits(face_up[CREATURE] & tier3[CREATURE]) + count_bits(
        face_up[BUILDING] & tier3[BUILDING]
    )
    return min(column, count_bits(face_up[SPELL])) <= _FEW


@kernel
def _finishing_moves(state: State, rules: Rules, frame: Record) -> int:
    """The moves that may end the game this turn. Leaving one out could only loosen a bound.

    A `pass` is left out, since a stand-in card may be what makes it legal.
    """
    low = _runs_low(state, rules)
    if not low and (state["action"] != NO_ACTION or mover(state)["level"] < FINAL_LEVEL - 1):
        return 0
    kept, moves = 0, frame["moves"]
    for index in range(list_moves(state, rules, moves)):
        move, verb = moves[index], verb_of(moves[index])
        is_creature = verb == PLAY and kind_of(argument_of(move)) == CREATURE
        if verb != PASS and (low or state["phase"] != MAIN or verb == CAST or is_creature):
            moves[kept] = move
            kept += 1
    return kept


@kernel
def _every_move(state: State, rules: Rules, frame: Record) -> int:
    """With a `pass` wherever some hand could allow one."""
    count = list_moves(state, rules, frame["moves"])
    can_buy = buyable(state, rules, CREATURE) | buyable(state, rules, BUILDING)
    if state["phase"] == MAIN and not can_buy:
        frame["moves"][count] = make_move(PASS, 0)
        count += 1
    return count


def _make_turn_search(
    name: str,
    moves_to_try: Callable[[State, Rules, Record], int],
    share_if_game_goes_on: Callable[[Array, Rules, Record, int], float],
) -> Callable[[Array, Rules, Record, int, int], None]:
    @specialised(name)
    def open_frame(state: State, rules: Rules, frame: Record, needs: int) -> None:
        count = moves_to_try(state, rules, frame)
        # The mover has no later turn within the horizon, so one discard is as good as another.
        frame["left"] = min(count, 1) if verb_of(frame["moves"][0]) == DISCARD else count
        frame["needs"] = needs

    @specialised(name)
    def search_turn(states: Array, rules: Rules, work: Record, first: int, turn: int) -> None:
        """Fill `best[turn]` for the turn that starts in `states[first]`."""
        seat, best, frames, depth = states[first]["seat"], work["best"][turn], work["frames"], first
        best[_ANY_HAND] = 0.0
        open_frame(states[first], rules, frames[first], _ANY_HAND)
        while depth >= first and best[_ANY_HAND] < 1 and work["moves_left"] >= 0:
            frame = frames[depth]
            if frame["left"] == 0:
                depth -= 1
                continue
            frame["left"] -= 1
            move, needs = frame["moves"][frame["left"]], frame["needs"]
            verb, card = verb_of(move), argument_of(move)
            if (verb == PLAY or verb == SWAP or verb == BUY) and _is_unseen(work, card):
                needs = card
            if best[needs] == 1:
                continue
            work["moves_left"] -= 1
            states[depth + 1] = states[depth]
            state = states[depth + 1]
            apply_move(state, rules, move, AT_RANDOM)
            if state["phase"] == OVER:
                best[needs] = max(best[needs], _share(state, rules, seat))
            elif state["seat"] != seat:
                best[needs] = max(
                    best[needs], share_if_game_goes_on(states, rules, work, depth + 1)
                )
            else:
                depth += 1
                open_frame(state, rules, frames[depth], needs)

    return search_turn


@inlined
def _nothing(states: Array, rules: Rules, work: Record, depth: int) -> float:
    return 0.0


_search_finishes = _make_turn_search("finishes", _finishing_moves, _nothing)


@kernel
def _all_but_a_finish(states: Array, rules: Rules, work: Record, depth: int) -> float:
    _search_finishes(states, rules, work, depth, 1)
    return 1.0 - float(work["best"][1, _ANY_HAND])


_search_replies = _make_turn_search("replies", _every_move, _all_but_a_finish)


@kernel
def _chance_below(state: State, rules: Rules, work: Record, share: float) -> float:
    """The chance that the mover's hand holds no card with which they get `share` or more."""
    best = work["best"][0]
    chance = 1.0 if best[_ANY_HAND] < share else 0.0
    for tier in range(1, 4):
        cards = harmless = 0
        for kind in range(2):
            left = work["unseen"][kind] & rules["of_tier"][tier, kind]
            while left:
                cards += 1
                harmless += best[64 * kind + lowest_bit(left)] < share
                left &= left - 1
        for held in range(mover(state)["unseen"][tier]):
            chance *= max(0, harmless - held) / (cards - held)
    return chance


@entry
def bound(states: Array, tables: Array, works: Array, seat: int, is_ceiling: bool) -> float:
    """`states[0]` is the view of `seat` once its turn, or the game, is over."""
    state, rules, work = states[0], tables[0], works[0]
    if state["phase"] == OVER:
        return _share(state, rules, seat)
    rival = mover(state)
    for kind in range(2):
        work["unseen"][kind] = state["pool"][kind]
        for tier in range(1, 4):
            if rival["unseen"][tier]:
                rival["hand"][kind] |= state["pool"][kind] & rules["of_tier"][tier, kind]
    for card in range(_ANY_HAND):
        work["best"][0, card] = 0.0
    if is_ceiling:
        _search_finishes(states, rules, work, 0, 0)
    else:
        _search_replies(states, rules, work, 0, 0)
    return (_chance_below(state, rules, work, 0.5) + _chance_below(state, rules, work, 1.0)) / 2
