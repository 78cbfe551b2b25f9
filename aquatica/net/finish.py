"""The net's inputs for the last turns: each seat's clock to each ending, and its lead by then.

These are estimates from the cards that the viewer can name. The tests hold the clock to the engine.
"""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.abilities import ongoing_in_zones
from aquatica.engine.layout import (
    BUY_DISCOUNT,
    CREATURE,
    CREATURE_SLOT,
    FINAL_LEVEL,
    INCOME,
    MAX_SEATS,
    NO_ACTION,
    PLAY_DISCOUNT,
    POINTS_EACH_TURN,
    POINTS_ON_BUILDING,
    POINTS_ON_CREATURE,
    REPLACING,
    SPELL,
    SPELL_DISCOUNT,
    TRIMMING,
    Player,
    Rules,
    State,
    kind_of,
    ongoing,
)
from aquatica.engine.options import discounted, reach_with, zone_is_full, zone_limit
from aquatica.net.bit_runs import gain_run, runs
from aquatica.net.gains import best_card, gain_of, two_best_gains, worth_of
from aquatica.net.race import NEXT, NOW, SOON, Words, last_cards, pay
from search.jit import Record, inlined, kernel, lowest_bit
from search.net.lanes import largest_of

# A seat's words.
SPELLS, LEVEL_RACE, ROUTE, COLUMN_RACE = range(4)
FINISH_WORDS = 4

NEVER = 9
"""Turns, for an ending that the seat has no known way to."""
_TURNS_AHEAD = 3

# How a seat gets room for its last creature.
HAS_ROOM, HOLDS_ROOM, BUYS_ROOM = range(3)

CLOCK = np.dtype(
    [
        ("scores", np.int64, _TURNS_AHEAD + 1),  # after so many more turns of its own
        ("order", np.int64),  # how many seats take a main action before it does
        ("turns", np.int64),  # to the last level
        ("gain", np.int64),  # points, on the way there
        ("room", np.int64),
        ("is_sure", np.int64),  # whether it is known to hold the last creature
        ("lead", np.int64),  # when it gets there
    ],
    align=True,
)
FINISH_FIELDS = (("clocks", CLOCK, MAX_SEATS),)

_LEAD_OFFSET = 128
_LEAD = runs(0, *(_LEAD_OFFSET + n for n in (-24, -16, -10, -6, -3, -1, 0, 1, 2, 4, 7, 11, 17, 25)))


@inlined
def _lead(points: int, case: int) -> int:
    """15 bits, in one of four places, since what a lead is worth hangs on how near the end is."""
    return int(_LEAD[max(0, min(points + _LEAD_OFFSET, 255))]) << 15 * case


@inlined
def _spells_for(state: State, rules: Rules, player: Player, corals: int) -> int:
    affordable = rules["up_to_cost"][reach_with(player, corals, SPELL_DISCOUNT), SPELL]
    return int(state["face_up"][SPELL] & affordable)


@inlined
def _best_play(
    state: State, rules: Rules, player: Player, gains: Record, ready: int, held: Words
) -> int:
    """What the best card to play adds, with the best spell that the rest of the corals pay for."""
    usable = rules["up_to_level"][player["level"]]
    cheap = rules["up_to_play_cost"][reach_with(player, ready, PLAY_DISCOUNT)]
    creatures = held[0] & usable[0] & cheap[0]
    if player["level"] == FINAL_LEVEL - 1 and not zone_is_full(player, CREATURE):
        creatures = 0  # that would end the game
    gain, card = best_card(gains["gains"], creatures, held[1] & usable[1] & cheap[1])
    if gain == 0:
        return 0
    ready -= discounted(rules["cards"][card]["play_cost"], ongoing(player, PLAY_DISCOUNT))
    spell = largest_of(gains["spells"], _spells_for(state, rules, player, ready), 0)
    return gain + int(rules["play_points"][card]) + spell


@inlined
def _card_gain(player: Player, rules: Rules, card: int, points: int) -> int:
    trigger = POINTS_ON_BUILDING if kind_of(card) else POINTS_ON_CREATURE
    return points + int(rules["play_points"][card]) + ongoing(player, trigger)


@inlined
def _make_room(
    state: State,
    rules: Rules,
    player: Player,
    gains: Record,
    ready: int,
    held: Words,
    clock: Record,
) -> int:
    """The quickest way to a `creature_slot` card goes in `clock`. Returns the corals left."""
    left, usable = 0, rules["up_to_level"][player["level"]]
    for kind in range(2):
        cards = rules["with_ability"][CREATURE_SLOT, kind] & usable[kind]
        cards &= held[kind] | state["face_up"][kind]
        while cards:
            card, is_held = 64 * kind + lowest_bit(cards), cards & -cards & held[kind] != 0
            cards &= cards - 1
            data, corals, turns = rules["cards"][card], ready, 0
            if not is_held:
                price = discounted(data["cost"], ongoing(player, BUY_DISCOUNT))
                corals, turns = pay(player, price, corals, turns)
            if state["phase"] != REPLACING or card != state["pending"]:
                price = discounted(data["play_cost"], ongoing(player, PLAY_DISCOUNT))
                corals, turns = pay(player, price, corals, turns)
            if turns < clock["turns"] or (turns == clock["turns"] and corals > left):
                clock["turns"], left = turns, corals
                clock["room"] = HOLDS_ROOM if is_held else BUYS_ROOM
                clock["gain"] = _card_gain(player, rules, card, gain_of(gains, player, rules, card))
    return left


_USUAL_PRICE = 2
_USUAL_GAIN = 4
"""Of a last creature that is hidden, or yet to be drawn."""


@kernel
def _time_last_level(
    state: State,
    rules: Rules,
    player: Player,
    gains: Record,
    ready: int,
    held: Words,
    clock: Record,
) -> None:
    """For a seat that is one level short."""
    if zone_limit(player, CREATURE) + rules["level_bonus"] >= FINAL_LEVEL:
        clock["turns"] = 0
    else:
        ready = _make_room(state, rules, player, gains, ready, held, clock)
    cards = held[CREATURE] & rules["up_to_level"][player["level"], CREATURE]
    clock["is_sure"] = cards != 0
    turns, gain = NEVER, _USUAL_GAIN
    if not cards:
        turns = pay(player, _USUAL_PRICE, ready, 0)[1]
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        price = discounted(rules["cards"][card]["play_cost"], ongoing(player, PLAY_DISCOUNT))
        wait = pay(player, price, ready, 0)[1]
        points = _card_gain(player, rules, card, worth_of(gains, player, rules, card))
        if wait < turns or (wait == turns and points > gain):
            turns, gain = wait, points
    clock["turns"] = min(NEVER, clock["turns"] + turns)
    clock["gain"] += gain + 1


@kernel
def set_clock(
    state: State, rules: Rules, seat: int, gains: Record, held: Words, outlook: Words, clock: Record
) -> int:
    """Fill a seat's CLOCK but for its `lead`, and return its word SPELLS."""
    player, seats, spells = state["players"][seat], int(rules["seats"]), gains["spells"]
    corals, ready, spare = int(player["ready"] + player["spent"]), int(player["ready"]), 0
    order = seat - int(state["seat"]) + (seats if seat < state["seat"] else 0)
    if order == 0 and state["action"] != NO_ACTION:
        order = seats
        if state["phase"] < TRIMMING:
            spare = largest_of(spells, _spells_for(state, rules, player, ready), 0)
    if order:
        ready = min(corals, ready + ongoing(player, INCOME))
    now = largest_of(spells, _spells_for(state, rules, player, ready), 0)
    best, second = two_best_gains(spells, _spells_for(state, rules, player, corals), 0)
    casts = max(best, now + second // 2)  # one before a `recover`, and one after
    turn = max(casts, _best_play(state, rules, player, gains, ready, held))

    income = ongoing_in_zones(player, rules, POINTS_EACH_TURN)
    base = outlook[NOW] + spare // 2 - (0 if order else income)
    first, soon = outlook[NEXT] - outlook[NOW], outlook[SOON] - outlook[NOW]
    scores = clock["scores"]
    scores[0] = outlook[NOW] + spare
    scores[1] = base + income + turn
    scores[2] = base + 2 * income + max(turn, first + best) + (soon - first) // 2
    scores[3] = base + 3 * income + max(turn + (soon - first) // 2, soon + best)

    clock["order"], clock["turns"], clock["gain"] = order, NEVER, 0
    clock["room"], clock["is_sure"] = HAS_ROOM, 0
    if player["level"] == FINAL_LEVEL - 1:
        _time_last_level(state, rules, player, gains, ready, held, clock)
        clock["gain"] += income * (clock["turns"] - (order == 0))
    bits = gain_run(spare) | gain_run(now) << 12 | gain_run(best) << 24
    return bits | gain_run(second) << 36 | gain_run(turn) << 48


@inlined
def _best_other(clocks: NDArray[np.void], seats: int, seat: int, turns: int, first: int) -> int:
    """The best of the others' scores after `turns`, and `first` more for those that move first."""
    best = 0
    for other in range(seats):
        ahead = turns + first * (clocks[other]["order"] < clocks[seat]["order"])
        score = clocks[other]["scores"][min(ahead, _TURNS_AHEAD)]
        best = max(best, score if other != seat else 0)
    return best


@kernel
def write_finish(
    state: State, rules: Rules, workspace: Record, viewer: int, first: int, stride: int
) -> None:
    """Fill each seat's words but SPELLS. They start at `first`, `stride` apart."""
    words, seats, clocks = workspace["features"], int(rules["seats"]), workspace["clocks"]
    winner, soonest, left = -1, NEVER * seats, last_cards(state, rules)
    for seat in range(seats):
        clock = clocks[seat]
        rival = _best_other(clocks, seats, seat, clock["turns"] - 1, 1)
        clock["lead"] = workspace["outlooks"][seat, NOW] + clock["gain"] - rival
        when = (clock["turns"] - 1) * seats + clock["order"]
        if clock["turns"] < NEVER and clock["lead"] > 0 and when < soonest:
            winner, soonest = seat, when
    seat = viewer
    for place in range(seats):
        at, clock, scores = first + stride * place, clocks[seat], clocks[seat]["scores"]
        case, present = min(int(clock["turns"]), 4) - 1, _best_other(clocks, seats, seat, 0, 0)
        words[at + LEVEL_RACE], words[at + ROUTE] = 0, _lead(scores[0] - present, 2)
        if clock["turns"] < NEVER:
            words[at + LEVEL_RACE] = _lead(clock["lead"], case)
            most = workspace["outlooks"][seat, NOW] + clock["gain"] - present
            words[at + ROUTE] |= _lead(most, min(case, 1)) | 1 << 45 + clock["room"]
            words[at + ROUTE] |= int(clock["is_sure"]) << 48 + min(case, 1)
            words[at + ROUTE] |= int(seat == winner) << 50 + case + 4 * clock["is_sure"]
        if left == 1:
            column = _lead(scores[1] - _best_other(clocks, seats, seat, 0, 1), 0)
        elif left == 3 or left == 4:
            column = _lead(scores[2] - _best_other(clocks, seats, seat, 2, 0), 2)
        else:
            column = _lead(
                scores[1] - _best_other(clocks, seats, seat, 1, 0), 1 if left == 2 else 3
            )
        words[at + COLUMN_RACE] = column
        seat = seat + 1 if seat + 1 < seats else 0
