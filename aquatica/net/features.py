"""What the net sees of a position: one seat's view, as bits.

Of another seat's hand, only the public cards and the count of each tier are read, so the features
are the same whether or not the state names the hidden cards.
Changing any of this needs a new version of the weights format; see `weights`.
"""

import numpy as np

from aquatica.engine.abilities import ongoing_in_zones
from aquatica.engine.layout import (
    ABILITY,
    BUY_DISCOUNT,
    CREATURE_SLOT,
    INCOME,
    MAX_SEATS,
    PLAY,
    PLAY_DISCOUNT,
    POINTS_EACH_TURN,
    REPLACING,
    SACRIFICING,
    SPELL,
    TAKING,
    WARD,
    Player,
    Rules,
    State,
    bit_of,
    kind_of,
    ongoing,
)
from aquatica.engine.options import reach, within_means
from aquatica.engine.scoring import card_score, habitat_count, score_of
from aquatica.net.bit_runs import gain_run, run, runs
from aquatica.net.finish import FINISH_FIELDS, FINISH_WORDS, SPELLS, set_clock, write_finish
from aquatica.net.gains import CARD_GAINS, compute_gains, reset_gains, two_best_gains
from aquatica.net.race import NOW, RACE_FIELDS, RACE_WORDS, Words, short_piles, write_race
from search.jit import Record, count_bits, inlined, kernel, lowest_bit, mix
from search.net.lanes import largest_of

# The viewer's words. A set of creatures and buildings takes two, a set of any cards three.
HAND, HAND_IN_LEVEL, HAND_PLAYABLE, HAND_FITS = 0, 2, 4, 6
COLUMNS, SPELLS_GONE, DISCARDED, TURN, SUPPLIES, HAND_GAINS, PILES = 12, 14, 15, 17, 18, 19, 20
# Then each seat's, from the viewer on.
RACE = 14
FINISH = RACE + RACE_WORDS
FIRST_SEAT, SEAT_WORDS = 21, FINISH + FINISH_WORDS
KNOWN_HAND, ZONES, PENDING, COLUMNS_FIT, MEANS, BOARD, LEAD, GAINS = 0, 2, 5, 8, 10, 11, 12, 13
WORDS = FIRST_SEAT + MAX_SEATS * SEAT_WORDS + 7  # the spare words make whole blocks of 8

_VIEWER_KINDS = (*(0, 1) * 7, SPELL, 0, 1, *(None,) * 4)
_SEAT_KINDS = (0, 1, 0, 1, 2, 0, 1, 2, 0, 1, *(None,) * (4 + RACE_WORDS + FINISH_WORDS))
WORD_KINDS = _VIEWER_KINDS + _SEAT_KINDS * MAX_SEATS + (None,) * 7
"""For each word, the kind of card that its bits stand for, if they stand for cards."""

_KEPT = 32
"""Caches for each seat, found by a hash of its zones."""

ZONE_CACHE = np.dtype(
    [
        ("zones", np.int64, 3),  # with `ready`, what the rest was worked out for
        ("ready", np.int64),
        ("is_made", np.int64),
        ("card_points", np.int64),
        ("habitats", np.int64),
        ("fits", np.int64, (3, 2)),  # cards of the habitats of which the zones hold 2, 4 and 6
        ("prospects", CARD_GAINS),
    ],
    align=True,
)
WORKSPACE_FIELDS = (
    *RACE_FIELDS,
    *FINISH_FIELDS,
    ("zone_caches", ZONE_CACHE, (MAX_SEATS, _KEPT)),
    ("in_use", np.int64, MAX_SEATS),
    ("scores", np.int64, MAX_SEATS),
)


_FAR = runs(52, 58, 65, 73, 82, 92, 105, 120, 140, 165, 195, 230)


@inlined
def words_for(seats: int) -> int:
    return FIRST_SEAT + SEAT_WORDS * seats


@inlined
def _lead(points: int) -> int:
    """A lead in the low 31 bits, or a deficit in the next: exact to 15, then in steps of 2."""
    size = abs(points)
    return run(min(size, (size + 15) >> 1), 31) << (31 if points < 0 else 0)


@kernel
def _refresh(cache: Record, player: Player, rules: Rules) -> None:
    cache["ready"], cache["is_made"] = player["ready"], 1
    cache["card_points"] = score_of(player, rules) - player["marker"] - player["level"]
    for kind in range(3):
        cache["zones"][kind] = player["zones"][kind]
    reset_gains(cache["prospects"], player, rules)
    cache["habitats"] = 0
    for step in range(3):
        cache["fits"][step, 0] = cache["fits"][step, 1] = 0
    for habitat in range(4):
        count = habitat_count(player, rules, habitat)
        cache["habitats"] |= run(count, 10) << 10 * habitat
        for step in range(3):
            for kind in range(2):
                cards = rules["of_habitat"][habitat, kind]
                cache["fits"][step, kind] |= cards if count >= 2 * step + 2 else 0


@inlined
def _update_cache(cache: Record, player: Player, rules: Rules) -> None:
    """Most moves leave the zones alone, and scoring them is the dearest part of the features."""
    known, zones = cache["zones"], player["zones"]
    changed = known[0] ^ zones[0] | known[1] ^ zones[1] | known[2] ^ zones[2]
    by_coral = rules["scored_by_coral"]
    counts_corals = zones[0] & by_coral[0] | zones[1] & by_coral[1] | zones[2] & by_coral[2]
    if changed or not cache["is_made"] or (counts_corals and cache["ready"] != player["ready"]):
        _refresh(cache, player, rules)


@kernel
def _gain_of_replacing(player: Player, rules: Rules, card: int) -> int:
    """About what the waiting card will add to the score, in place of the least of its zone."""
    kind, zones = kind_of(card), player["zones"]
    zone, before = zones[kind], score_of(player, rules)
    least, least_score, cards = 0, 1 << 30, zone
    while cards:
        score = card_score(player, rules, 64 * kind + lowest_bit(cards))
        if score < least_score:
            least, least_score = cards & -cards, score
        cards &= cards - 1
    zones[kind] = zone ^ least | bit_of(card)
    gain = score_of(player, rules) - before
    zones[kind] = zone
    return gain


@inlined
def _means(state: State, rules: Rules, player: Player, is_viewer: bool) -> int:
    """Corals, level, and the hand cards that the viewer cannot name."""
    bits = run(player["ready"], 14) | run(player["ready"] + player["spent"] - 7, 7) << 14
    bits |= run(player["level"] - 1, 5) << 21 | run(player["spent"], 1) << 26
    hand, public = player["hand"], state["public"]
    creatures = 0 if is_viewer else hand[0] & ~public[0]
    buildings = 0 if is_viewer else hand[1] & ~public[1]
    for tier in range(1, 4):
        of_tier = rules["of_tier"][tier]
        count = count_bits(creatures & of_tier[0]) + count_bits(buildings & of_tier[1])
        bits |= run(count + player["unseen"][tier], 5) << 22 + 5 * tier
    bits |= run(ongoing(player, INCOME), 4) << 42 | run(ongoing(player, WARD), 1) << 46
    bits |= run(ongoing(player, BUY_DISCOUNT), 2) << 47
    bits |= run(ongoing(player, PLAY_DISCOUNT), 2) << 49
    bits |= run(5 - player["hand_size"], 3) << 51
    return bits | run(ongoing_in_zones(player, rules, POINTS_EACH_TURN), 6) << 54


@inlined
def _board(player: Player, cache: Record, leads: bool) -> int:
    zones, slot = player["zones"], run(ongoing(player, CREATURE_SLOT), 1)
    bits = int(cache["habitats"]) | run(count_bits(zones[1]), 5) << 40
    bits |= run(count_bits(zones[SPELL]), 3) << 45 | run(count_bits(zones[0]), 1) << 48
    return bits | slot << 49 | (slot & int(leads)) << 50 | int(leads) << 51


@inlined
def _gains(state: State, rules: Rules, player: Player, ahead: Record, is_viewer: bool) -> int:
    """The most that a card would add: of those to buy now, of the columns, and of the known hand.

    The viewer's hand has a word of its own. In its place is what a card of the best habitat adds.
    """
    face_up, hand, seen = state["face_up"], player["hand"], state["public"]
    held = (hand[0], hand[1]) if is_viewer else (hand[0] & seen[0], hand[1] & seen[1])
    compute_gains(ahead, player, rules, 0, face_up[0] | held[0])
    compute_gains(ahead, player, rules, 1, face_up[1] | held[1])
    usable = rules["up_to_level"][player["level"]]
    cheap = rules["up_to_cost"][reach(player, BUY_DISCOUNT)]
    gains = ahead["gains"]
    buyable = face_up[0] & usable[0] & cheap[0], face_up[1] & usable[1] & cheap[1]
    bits = gain_run(largest_of(gains, buyable[0], buyable[1]))
    bits |= gain_run(largest_of(gains, face_up[0], face_up[1])) << 12
    if is_viewer:
        synergy = ahead["synergy"][0]
        own = int(max(synergy[0], synergy[1], synergy[2], synergy[3]))
    else:
        own = largest_of(gains, held[0], held[1])
    return bits | gain_run(own) << 24


@inlined
def _hand_gains(ahead: Record, words: Words) -> int:
    """The most that the viewer's cards would add: now, at this level, and at a higher one."""
    usable = (words[HAND_IN_LEVEL], words[HAND_IN_LEVEL + 1])
    waiting = (words[HAND] ^ usable[0], words[HAND + 1] ^ usable[1])
    gains = ahead["gains"]
    now = largest_of(gains, words[HAND_PLAYABLE], words[HAND_PLAYABLE + 1])
    soon, later = (
        two_best_gains(gains, usable[0], usable[1]),
        two_best_gains(gains, waiting[0], waiting[1]),
    )
    bits = gain_run(now) | gain_run(soon[0]) << 12 | gain_run(soon[1]) << 24
    return bits | gain_run(later[0]) << 36 | gain_run(later[1]) << 48


@inlined
def _supplies(state: State, rules: Rules) -> int:
    """How near the endings are, and how far each pile is used up."""
    face_up, size, tier3 = state["face_up"], state["pile_size"], rules["of_tier"][3]
    left = size[3] + count_bits(face_up[0] & tier3[0]) + count_bits(face_up[1] & tier3[1])
    bits = run(min(16 - left // 2, 28), 12) << 12 | run(13 - left, 12)
    bits |= run(9 - count_bits(face_up[SPELL]), 8) << 24 | run(state["passes"], 3) << 32
    bits |= run(6 - (size[1] + 2) // 3, 6) << 35 | run(8 - (size[2] + 2) // 3, 8) << 41
    return bits | run(4 - state["coral_supply"], 4) << 49


_PHASES, _MOVES, _RECOVERED = 8, 32, 45


def turn_bits(place: int) -> list[int]:
    """The bits of the word TURN that speak of the seat in this place."""
    return [*range(_PHASES * place, _PHASES * (place + 1)), _MOVES + place, _RECOVERED + place]


@inlined
def _turn(state: State, rules: Rules, place: int) -> int:
    """Whose move it is, counted from the viewer, and which part of their turn."""
    phase = int(state["phase"])
    bits = 1 << _PHASES * place + phase | 1 << _MOVES + place
    if phase == TAKING:
        bits |= 1 << 36 + int(state["take_tier"]) + (4 if place else 0)
    if rules["refill_after_play"]:
        bits |= int(state["action"] == PLAY) << 44
    return bits | int(state["recovered"]) << _RECOVERED + place


@kernel
def write_features(state: State, rules: Rules, workspace: Record, viewer: int) -> None:
    """Fill `workspace["features"]` for a game that is not over."""
    words, seats, scores = workspace["features"], int(rules["seats"]), workspace["scores"]
    caches, in_use = workspace["zone_caches"], workspace["in_use"]
    phase, pending, mover_seat = state["phase"], int(state["pending"]), int(state["seat"])
    for seat in range(seats):
        player = state["players"][seat]
        zones = player["zones"]
        in_use[seat] = mix(mix(zones[0] ^ zones[2]) ^ zones[1]) & _KEPT - 1
        cache = caches[seat, in_use[seat]]
        _update_cache(cache, player, rules)
        scores[seat] = cache["card_points"] + player["marker"] + player["level"]
        workspace["outlooks"][seat, NOW] = scores[seat]
    write_race(state, rules, workspace, viewer, FIRST_SEAT + RACE, SEAT_WORDS)
    if phase == REPLACING:
        scores[mover_seat] += _gain_of_replacing(state["players"][mover_seat], rules, pending)
    best_other = -1
    for seat in range(seats):
        best_other = max(best_other, -1 if seat == viewer else scores[seat])

    seat, face_up, public = viewer, state["face_up"], state["public"]
    placed = (face_up[0] | state["pool"][0], face_up[1] | state["pool"][1])
    for place in range(seats):
        player, cache = state["players"][seat], caches[seat, in_use[seat]]
        at, hand, zones = FIRST_SEAT + SEAT_WORDS * place, player["hand"], player["zones"]
        for kind in range(2):
            words[at + KNOWN_HAND + kind] = hand[kind] & public[kind] if place else 0
            words[at + COLUMNS_FIT + kind] = face_up[kind] & cache["fits"][1, kind]
        for kind in range(3):
            words[at + ZONES + kind] = zones[kind]
            words[at + PENDING + kind] = 0
        if seat == mover_seat:
            words[TURN], words[PILES] = _turn(state, rules, place), short_piles(state, rules, place)
            if phase == REPLACING or phase == ABILITY or phase == SACRIFICING:
                words[at + PENDING + kind_of(pending)] = bit_of(pending)
        leads = (
            scores[seat] > (scores[viewer] if place else best_other) and scores[seat] >= best_other
        )
        words[at + MEANS] = _means(state, rules, player, place == 0)
        words[at + BOARD] = _board(player, cache, leads)
        lead = scores[seat] - (scores[viewer] if place else best_other)
        lead = lead if place == 0 or seats > 2 else 0
        far = int(_FAR[min(abs(lead), 255)]) << (48 if lead < 0 else 36)
        words[at + LEAD] = _lead(lead)
        words[at + GAINS] = far | _gains(state, rules, player, cache["prospects"], place == 0)
        held, outlook = workspace["held"][seat], workspace["outlooks"][seat]
        for kind in range(2):
            compute_gains(cache["prospects"], player, rules, kind, held[kind] & ~hand[kind])
        words[at + FINISH + SPELLS] = set_clock(
            state, rules, seat, cache["prospects"], held, outlook, workspace["clocks"][seat]
        )
        placed = (placed[0] | hand[0] | zones[0], placed[1] | hand[1] | zones[1])
        seat = seat + 1 if seat + 1 < seats else 0
    write_finish(state, rules, workspace, viewer, FIRST_SEAT + FINISH, SEAT_WORDS)

    player, cache = state["players"][viewer], caches[viewer, in_use[viewer]]
    for kind in range(2):
        hand = player["hand"][kind]
        words[HAND + kind] = hand
        words[HAND_IN_LEVEL + kind] = hand & rules["up_to_level"][player["level"], kind]
        words[HAND_PLAYABLE + kind] = hand & within_means(player, rules, kind)
        for step in range(3):
            words[HAND_FITS + 2 * step + kind] = hand & cache["fits"][step, kind]
        words[COLUMNS + kind] = face_up[kind]
        words[DISCARDED + kind] = rules["all_cards"][kind] & ~placed[kind]
    words[HAND_GAINS] = _hand_gains(cache["prospects"], words)
    words[SPELLS_GONE] = rules["all_cards"][SPELL] & ~face_up[SPELL]
    words[SUPPLIES] = _supplies(state, rules)
