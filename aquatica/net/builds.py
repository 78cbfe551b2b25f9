"""A seat's *build*: the best board that it can make from the cards that it is known to hold.

A board's score is taken as a sum over its cards and its pairs of cards. That is exact but for the
bonuses per pair, coral and kind of habitat, which get a typical count.
"""

import numpy as np

from aquatica.engine.layout import (
    CREATURE,
    FINAL_LEVEL,
    HABITATS,
    SPELL,
    Player,
    Rules,
    bit_of,
    kind_of,
)
from aquatica.engine.options import zone_limit
from aquatica.net.gains import best_card
from search.jit import Record, count_bits, inlined, kernel, lowest_bit, mix
from search.net.lanes import sum_of
from search.net.vectors import gather_rows

LONGEST = 5
_KEPT = 256
"""Builds are kept by a hash of what they were made for. A search meets the same few again."""
_NO_CARD = 64 * SPELL + 63
"""No set has so many spells, so its row of `pair_points` is all zeros."""

BUILD = np.dtype(
    [
        ("gains", np.uint8, 128),  # by card: what it would add to the finished board
        ("zones", np.int64, 3),  # with `held`, what the build was made for
        ("held", np.int64, 2),
        ("cards", np.uint8, LONGEST),  # in the order of play
        ("steps", np.uint8, LONGEST),  # what each adds
        ("length", np.uint8),
        ("made", np.uint8),
        ("total", np.int16),
        ("power", np.int16, 2),  # of the two habitats that pay most: what one more card adds
        ("habitat", np.uint8),  # the first of them
        ("count", np.uint8, 2),  # its creatures and buildings on the finished board
    ],
    align=True,
)
_BOARD = np.dtype(
    [
        ("worth", np.int16, 128),  # by card: its points with the others here, and theirs with it
        ("rows", np.int32, 3 * 64),
        ("signs", np.float32, 3 * 64),
        ("cards", np.int64, 2),
        ("least", np.int64, 2),  # of a full zone, the card that is missed least
    ],
    align=True,
)
BUILD_FIELDS = (("builds", BUILD, _KEPT), ("board", _BOARD))


@inlined
def _rate_cards(build: Record, board: Record, player: Player, rules: Rules) -> None:
    for kind in range(2):
        cards, least = board["cards"][kind], 1 << 30
        while cards:
            card = 64 * kind + lowest_bit(cards)
            least = min(least, int(board["worth"][card]) << 8 | card)
            cards &= cards - 1
        is_full = count_bits(board["cards"][kind]) >= zone_limit(player, kind)
        replaced = board["least"][kind] = least & 255 if is_full else _NO_CARD
        loss = np.int16(least >> 8 if is_full else 0)
        for card in range(64 * kind, 64 * kind + 64):
            gain = board["worth"][card] + rules["play_points"][card]
            gain = np.int16(gain - loss - rules["pair_points"][replaced, card])
            build["gains"][card] = max(np.int16(0), min(gain, np.int16(255)))


@inlined
def _lay_out(board: Record, player: Player, rules: Rules) -> None:
    rows, signs, count = board["rows"], board["signs"], 0
    for kind in range(3):
        cards = player["zones"][kind]
        while cards:
            rows[count], signs[count] = 64 * kind + lowest_bit(cards), 1
            cards &= cards - 1
            count += 1
    gather_rows(board["worth"], rules["own_points"], rules["pair_points"], rows, signs, count)
    board["cards"][0], board["cards"][1] = player["zones"][0], player["zones"][1]


@inlined
def _play(board: Record, rules: Rules, card: int) -> None:
    rows, signs, least = board["rows"], board["signs"], int(board["least"][kind_of(card)])
    rows[0], signs[0], rows[1], signs[1] = card, 1, least, -1
    gather_rows(board["worth"], board["worth"], rules["pair_points"], rows, signs, 2)
    board["cards"][kind_of(card)] ^= bit_of(card) | (0 if least == _NO_CARD else bit_of(least))


@inlined
def _rank_habitats(build: Record, board: Record, rules: Rules) -> None:
    """By the bonuses of the seat's cards of each, and then by their number."""
    creatures, buildings = (
        board["cards"][0] | build["held"][0],
        board["cards"][1] | build["held"][1],
    )
    first = second = 0
    for habitat in range(HABITATS):
        group = rules["of_habitat"][habitat]
        own = creatures & group[0], buildings & group[1]
        rank = 4 * sum_of(rules["habitat_bonus"], own[0], own[1])
        rank = (rank + count_bits(own[0]) + count_bits(own[1])) << 2 | habitat
        first, second = max(first, rank), max(second, min(first, rank))
    build["habitat"], build["power"][0], build["power"][1] = first & 3, first >> 4, second >> 4
    for kind in range(2):
        build["count"][kind] = count_bits(
            board["cards"][kind] & rules["of_habitat"][first & 3, kind]
        )


@kernel
def _make_build(
    build: Record, board: Record, player: Player, rules: Rules, creatures: int, buildings: int
) -> None:
    """Play the card that adds most, for as long as any adds something."""
    build["held"][0], build["held"][1], build["made"] = creatures, buildings, 1
    for kind in range(3):
        build["zones"][kind] = player["zones"][kind]
    _lay_out(board, player, rules)
    length = total = 0
    while True:
        _rate_cards(build, board, player, rules)
        gain, card = best_card(build["gains"], creatures, buildings)
        if gain == 0 or length == LONGEST:
            break
        _play(board, rules, card)
        build["cards"][length], build["steps"][length] = card, gain
        length, total = length + 1, total + gain
        creatures &= ~(bit_of(card) * (kind_of(card) == CREATURE))
        buildings &= ~(bit_of(card) * (kind_of(card) != CREATURE))
        creatures *= count_bits(board["cards"][CREATURE]) < FINAL_LEVEL
    build["length"], build["total"] = length, total
    _rank_habitats(build, board, rules)


@inlined
def build_for(workspace: Record, player: Player, rules: Rules, held: tuple[int, int]) -> Record:
    """The build of a player who is known to hold `held`. It lasts until the next call."""
    zones = player["zones"]
    key = mix(mix(zones[0] ^ held[1]) ^ mix(zones[1] ^ held[0]) >> 1 ^ zones[2])
    build = workspace["builds"][key & _KEPT - 1]
    known = build["zones"]
    changed = known[0] ^ zones[0] | known[1] ^ zones[1] | known[2] ^ zones[2]
    if changed | build["held"][0] ^ held[0] | build["held"][1] ^ held[1] | 1 - int(build["made"]):
        _make_build(build, workspace["board"], player, rules, held[0], held[1])
    return build
