"""The net's inputs for the race: where each score is heading, and how soon the game can end."""

import numpy as np
from numpy.typing import NDArray

from aquatica.cards.model import MAX_NUMBER
from aquatica.engine.layout import (
    BUY_DISCOUNT,
    COLUMN,
    CREATURE,
    CREATURE_SLOT,
    FINAL_LEVEL,
    INCOME,
    MAX_SEATS,
    PLAY_DISCOUNT,
    REPLACING,
    SPELL,
    Player,
    Rules,
    State,
    bit_of,
    kind_of,
    ongoing,
)
from aquatica.engine.options import discounted, reach, zone_limit
from aquatica.net.bit_runs import gain_run, run, runs
from aquatica.net.builds import BUILD_FIELDS, build_for
from search.jit import Record, count_bits, inlined, kernel, lowest_bit
from search.net.lanes import largest_of, sum_of

Words = NDArray[np.int64]

# A seat's words.
BUILT, OFFERED, HABITAT, DRAWS, NEAR_LEADS, FAR_LEADS, LAST_LEADS = range(7)
RACE_WORDS = 7

NOW, NEXT, SOON, ALL, HOPE = range(5)
"""A seat's score: as it is; after one turn; after three; with its whole build; with luck too."""

RACE_FIELDS = (
    *BUILD_FIELDS,
    ("outlooks", np.int64, (MAX_SEATS, 5)),
    ("held", np.int64, (MAX_SEATS, 2)),  # the cards that the viewer knows each seat to hold
)

_LEAD = runs(1, 3, 5, 8, 11, 15, 20, 26, 33, 41, 50, 62, 77, 96, 125)
_DRAW = runs(2, 4, 6, 9, 13, 18, 24, 32, 44, 60)
_NEVER = 9


@inlined
def _lead(points: int) -> int:
    """30 bits: a lead in the low half, or a deficit in the high."""
    return int(_LEAD[min(abs(points), 255)]) << (15 if points < 0 else 0)


@inlined
def pay(player: Player, price: int, ready: int, turns: int) -> tuple[int, int]:
    """The corals and the turns after a main action, with a `recover` before it if need be."""
    corals = int(player["ready"] + player["spent"])
    turns += (price > ready) + _NEVER * (price > corals)
    ready = corals if price > ready else ready
    return min(corals, max(0, ready - price) + ongoing(player, INCOME)), turns + 1


@inlined
def _least_play_cost(rules: Rules, creatures: int, buildings: int, least: int) -> int:
    for kind in range(2):
        cards = buildings if kind else creatures
        while cards:
            least = min(least, int(rules["cards"][64 * kind + lowest_bit(cards)]["play_cost"]))
            cards &= cards - 1
    return least


@inlined
def _turns_to_finish(state: State, rules: Rules, player: Player, build: Record, ready: int) -> int:
    """About how many turns the player needs to reach the last level."""
    held, slots, turns = build["held"], rules["with_ability"][CREATURE_SLOT], 0
    discount, missing = ongoing(player, PLAY_DISCOUNT), FINAL_LEVEL - int(player["level"])
    if zone_limit(player, CREATURE) + rules["level_bonus"] < FINAL_LEVEL:
        own, shown = (held[0] & slots[0], held[1] & slots[1]), state["face_up"]
        if not own[0] | own[1]:
            own, turns = (shown[0] & slots[0], shown[1] & slots[1]), 1
        if shown[SPELL] & slots[SPELL]:
            ready, turns = 0, 0
        elif own[0] | own[1]:
            price = discounted(_least_play_cost(rules, own[0], own[1], 99), discount)
            ready, turns = pay(player, price, ready, turns)
        else:
            return _NEVER
    cheap, price = rules["up_to_play_cost"], 4
    for cost in range(4):
        price -= held[CREATURE] & cheap[cost, CREATURE] != 0
    price = discounted(price, discount)
    ready, turns = pay(player, price, ready, turns)
    return turns + 3 * (missing - 1) // 2


@inlined
def _built(state: State, rules: Rules, seat: int, build: Record, outlook: Words) -> int:
    """What the build adds and how long it takes, and how soon the seat can end the game."""
    player = state["players"][seat]
    corals, ready = int(player["ready"] + player["spent"]), int(player["ready"])
    if seat != state["seat"] or state["action"] >= 0:
        ready = min(corals, ready + ongoing(player, INCOME))
    finish = _turns_to_finish(state, rules, player, build, ready)
    turns, level, first, soon, discount = (
        0,
        int(player["level"]),
        0,
        0,
        ongoing(player, PLAY_DISCOUNT),
    )
    for index in range(build["length"]):
        card, gain = int(build["cards"][index]), int(build["steps"][index])
        if state["phase"] == REPLACING and card == state["pending"]:
            first, soon = first + gain, soon + gain
        elif rules["cards"][card]["level"] <= level:
            price = discounted(rules["cards"][card]["play_cost"], discount)
            ready, turns = pay(player, price, ready, turns)
            first, soon = first + gain * (turns == 1), soon + gain * (turns <= 3)
            level += kind_of(card) == CREATURE
    outlook[NEXT], outlook[SOON] = outlook[NOW] + first, outlook[NOW] + soon
    outlook[ALL] = outlook[NOW] + build["total"]
    bits = gain_run(first) | gain_run(soon) << 12 | gain_run(build["total"] >> 1) << 24
    bits |= run(turns, 8) << 36 | run(8 - finish, 7) << 44 | run(build["length"], 5) << 51
    return bits | run(corals + discount - 7, 6) << 56


@inlined
def _offered(state: State, rules: Rules, player: Player, build: Record, outlook: Words) -> int:
    """What the columns add to the build: to buy now, after `recover`, for nothing, and at most."""
    gains, shown, held, symbols = (
        build["gains"],
        state["face_up"],
        build["held"],
        rules["with_symbol"],
    )
    most = min(int(player["ready"] + player["spent"]) + ongoing(player, BUY_DISCOUNT), MAX_NUMBER)
    cheap, dear = rules["up_to_cost"][reach(player, BUY_DISCOUNT)], rules["up_to_cost"][most]
    swaps = held[0] & symbols[0] | held[1] & symbols[1]
    creatures = buildings = 0
    for tier in range(1, 4):
        is_free = -int((swaps != 0) | (state["pile_size"][tier] == 0))
        creatures |= is_free & shown[0] & rules["of_tier"][tier, 0]
        buildings |= is_free & shown[1] & rules["of_tier"][tier, 1]
    now = largest_of(gains, shown[0] & cheap[0], shown[1] & cheap[1])
    later = largest_of(gains, shown[0] & dear[0], shown[1] & dear[1])
    free, best = largest_of(gains, creatures, buildings), largest_of(gains, shown[0], shown[1])
    total = sum_of(gains, creatures | shown[0] & dear[0], buildings | shown[1] & dear[1])
    outlook[HOPE] = outlook[ALL] + (max(later, free) >> 1) + (total >> 2)
    bits = gain_run(now) | gain_run(later) << 12 | gain_run(free) << 24 | gain_run(best) << 36
    return bits | gain_run(total >> 1) << 48 | int(swaps != 0) << 60


@inlined
def _count(cards: Words, group: Words) -> int:
    return count_bits(cards[0] & group[0]) + count_bits(cards[1] & group[1])


@inlined
def _habitat(state: State, rules: Rules, build: Record, unseen: tuple[int, int]) -> int:
    """The habitat that pays the seat most: how much, and where its cards are."""
    cards = rules["of_habitat"][build["habitat"]]
    bits = int(_DRAW[min(build["power"][0], 255)]) | int(_DRAW[min(build["power"][1], 255)]) << 10
    bits |= run(build["count"][0], 5) << 20 | run(build["count"][1], 5) << 25
    bits |= (
        run(_count(build["held"], cards), 5) << 30 | run(_count(state["face_up"], cards), 6) << 35
    )
    for tier in range(1, 4):
        of_tier = rules["of_tier"][tier]
        count = count_bits(unseen[0] & cards[0] & of_tier[0])
        count += count_bits(unseen[1] & cards[1] & of_tier[1])
        bits |= run(count, 6) << 35 + 6 * tier
    return bits


@inlined
def _draws(
    state: State,
    rules: Rules,
    player: Player,
    build: Record,
    unseen: tuple[int, int],
    outlook: Words,
) -> int:
    """What a draw from each pile adds to the build, and what the hidden hand is likely to add."""
    hidden, draw, bits, hand, held = 0.0, 0.0, 0, player["hand"], build["held"]
    for tier in range(1, 4):
        of_tier = rules["of_tier"][tier]
        creatures, buildings = unseen[0] & of_tier[0], unseen[1] & of_tier[1]
        mean = sum_of(build["gains"], creatures, buildings) / max(
            1, count_bits(creatures) + count_bits(buildings)
        )
        count = count_bits(hand[0] & ~held[0] & of_tier[0])
        count += count_bits(hand[1] & ~held[1] & of_tier[1])
        hidden += mean * (count + player["unseen"][tier])
        mean *= state["pile_size"][tier] > 0
        draw = max(draw, mean)
        bits |= int(_DRAW[min(int(2 * mean), 255)]) << 10 * tier - 10
    low = rules["of_tier"][1]
    best = largest_of(build["gains"], unseen[0] & ~low[0], unseen[1] & ~low[1])
    outlook[HOPE] += int(hidden / 2 + draw)
    return bits | gain_run(best) << 30 | gain_run(int(hidden)) << 42


@inlined
def last_cards(state: State, rules: Rules) -> int:
    """What is left of column 3, face up or in its pile."""
    pile = int(state["pile_size"][3])
    return pile + (COLUMN if pile else _count(state["face_up"], rules["of_tier"][3]))


@inlined
def short_piles(state: State, rules: Rules, place: int) -> int:
    """The exact size of each short pile, and what is left of column 3 on whose move."""
    size, left = state["pile_size"], last_cards(state, rules)
    bits = run(7 - size[1], 7) | run(9 - size[2], 9) << 7 | run(13 - size[3], 13) << 16
    bits |= int(left <= 8) << 28 + min(left, 8) + (8 if place else 0)
    return bits | int(size[2] < 6) << 45 + min(size[2], 5) + (6 if place else 0)


@kernel
def write_race(
    state: State, rules: Rules, workspace: Record, viewer: int, first: int, stride: int
) -> None:
    """Fill each seat's RACE_WORDS, which start at `first`, `stride` apart.

    `outlooks[seat, NOW]` holds each seat's score.
    """
    words, seats, outlooks = workspace["features"], int(rules["seats"]), workspace["outlooks"]
    public, creatures, buildings = state["public"], state["pool"][0], state["pool"][1]
    for seat in range(seats):
        hand = state["players"][seat]["hand"]
        creatures |= hand[0] & ~public[0] if seat != viewer else 0
        buildings |= hand[1] & ~public[1] if seat != viewer else 0
    seat, own_habitat = viewer, 0
    for place in range(seats):
        player, at, outlook = state["players"][seat], first + stride * place, outlooks[seat]
        hand = player["hand"]
        held = (hand[0] & public[0], hand[1] & public[1]) if place else (hand[0], hand[1])
        if seat == state["seat"] and state["phase"] == REPLACING:
            kind, bit = kind_of(state["pending"]), bit_of(state["pending"])
            held = (held[0] | bit * (kind == 0), held[1] | bit * (kind == 1))
        workspace["held"][seat, 0], workspace["held"][seat, 1] = held
        build, unseen = build_for(workspace, player, rules, held), (creatures, buildings)
        own_habitat = own_habitat if place else int(build["habitat"])
        words[at + BUILT] = _built(state, rules, seat, build, outlook)
        words[at + OFFERED] = _offered(state, rules, player, build, outlook)
        words[at + HABITAT] = _habitat(state, rules, build, unseen)
        words[at + HABITAT] |= int(place > 0 and build["habitat"] == own_habitat) << 59
        words[at + DRAWS] = _draws(state, rules, player, build, unseen, outlook)
        seat = seat + 1 if seat + 1 < seats else 0
    for place in range(seats if seats > 2 else 1):
        at, own = first + stride * place, outlooks[seat]
        now = then = soon = whole = hope = 0
        for other in range(seats):
            if other != seat:
                now, then = max(now, outlooks[other, NOW]), max(then, outlooks[other, NEXT])
                soon, whole = max(soon, outlooks[other, SOON]), max(whole, outlooks[other, ALL])
                hope = max(hope, outlooks[other, HOPE])
        words[at + NEAR_LEADS] = _lead(own[NEXT] - now) | _lead(own[NOW] - then) << 30
        words[at + FAR_LEADS] = _lead(own[NEXT] - then) | _lead(own[SOON] - soon) << 30
        words[at + LAST_LEADS] = _lead(own[ALL] - whole) | _lead(own[HOPE] - hope) << 30
        seat = seat + 1 if seat + 1 < seats else 0
