"""The score: the marker, the level, and each zone card's points and bonus."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.layout import (
    BUILDING,
    CREATURE,
    HABITATS,
    PER_CARD,
    PER_CORAL,
    PER_PAIR,
    SPELL,
    Player,
    Rules,
    State,
)
from search.jit import count_bits, inlined, kernel, lowest_bit


@inlined
def habitat_count(player: Player, rules: Rules, habitat: int) -> int:
    zones, cards = player["zones"], rules["of_habitat"][habitat]
    return count_bits(zones[CREATURE] & cards[CREATURE]) + count_bits(
        zones[BUILDING] & cards[BUILDING]
    )


@inlined
def bonus_count(player: Player, rules: Rules, card: int) -> int:
    """What the card's `bonus_per` counts among the player's own."""
    data, zones = rules["cards"][card], player["zones"]
    if data["bonus_per"] == PER_CARD:
        counted = data["counted"]
        return (
            count_bits(zones[CREATURE] & counted[CREATURE])
            + count_bits(zones[BUILDING] & counted[BUILDING])
            + count_bits(zones[SPELL] & counted[SPELL])
        )
    if data["bonus_per"] == PER_PAIR:
        return min(count_bits(zones[CREATURE]), count_bits(zones[BUILDING]))
    if data["bonus_per"] == PER_CORAL:
        return int(player["ready"])
    kinds = 0
    for habitat in range(HABITATS):
        kinds += habitat_count(player, rules, habitat) > 0
    return kinds


@inlined
def card_score(player: Player, rules: Rules, card: int) -> int:
    data = rules["cards"][card]
    return int(data["points"]) + int(data["bonus"]) * bonus_count(player, rules, card)


@kernel
def score_of(player: Player, rules: Rules) -> int:
    """The player's score if the game ended now."""
    score = int(player["marker"]) + int(player["level"])
    for kind in range(3):
        cards = player["zones"][kind]
        while cards:
            score += card_score(player, rules, 64 * kind + lowest_bit(cards))
            cards &= cards - 1
    return score


@kernel
def outcome(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    """Set `result[0, seat]` to its share of the win, and `result[1, seat]` to its score margin.

    The margin is the lead over the best of the others.
    """
    best, second, winners = -1, -1, 0
    for seat in range(rules["seats"]):
        score = score_of(state["players"][seat], rules)
        result[1, seat] = score
        winners = 1 if score > best else winners + (score == best)
        best, second = max(best, score), max(second, min(best, score))
    for seat in range(rules["seats"]):
        wins = result[1, seat] == best
        result[0, seat] = 1 / winners if wins else 0.0
        result[1, seat] -= second if wins else best
