"""The deal, a seat's view of it, and a fresh deal of what that seat cannot see.

A *concealed* state names no secret card of another seat: those are back in the pool, and counted
by tier in `unseen`. It is the same state, byte for byte, that replaying the seat's log gives.
"""

from aquatica.engine.abilities import update_level
from aquatica.engine.cardflow import draw_to_hand, turn_up
from aquatica.engine.layout import (
    AT_RANDOM,
    BUILDING,
    COLUMN,
    CORALS,
    CREATURE,
    NO_ACTION,
    NO_CARD,
    SPELL,
    STARTING_CORALS,
    STARTING_HAND,
    Player,
    Rules,
    State,
    bit_of,
    kind_of,
)
from aquatica.engine.moves import random_card
from search.jit import count_bits, kernel


@kernel
def set_table(state: State, rules: Rules) -> None:
    """Turn a state of zeros into the table before any card is dealt."""
    for kind in range(2):
        state["pool"][kind] = rules["all_cards"][kind]
        for tier in range(1, 4):
            state["pile_size"][tier] += count_bits(rules["of_tier"][tier, kind])
    state["face_up"][SPELL] = rules["all_cards"][SPELL]
    state["coral_supply"] = CORALS - STARTING_CORALS * rules["seats"]
    state["action"] = NO_ACTION
    state["pending"] = NO_CARD
    for seat in range(rules["seats"]):
        state["players"][seat]["ready"] = STARTING_CORALS
        update_level(state["players"][seat], rules)


@kernel
def deal_at_random(state: State, rules: Rules) -> None:
    """Set up a whole game in a state that is all zeros but for its `rng`."""
    set_table(state, rules)
    for seat in range(rules["seats"]):
        for _ in range(STARTING_HAND):
            draw_to_hand(state, rules, state["players"][seat], 1, AT_RANDOM)
    for tier in range(1, 4):
        for _ in range(COLUMN):
            turn_up(state, rules, tier, AT_RANDOM)


@kernel
def conceal(state: State, rules: Rules, viewer: int) -> None:
    """Remove all that `viewer` does not know."""
    state["rng"] = 0
    state["revealed"] = NO_CARD
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        for kind in range(2):
            secret = player["hand"][kind] & ~state["public"][kind] if seat != viewer else 0
            player["hand"][kind] ^= secret
            state["pool"][kind] |= secret
            for tier in range(1, 4):
                player["unseen"][tier] += count_bits(secret & rules["of_tier"][tier, kind])


@kernel
def name_card(state: State, rules: Rules, player: Player, card: int) -> None:
    """One of the player's unseen cards of that tier is `card`, which is in the pool."""
    state["pool"][kind_of(card)] ^= bit_of(card)
    player["hand"][kind_of(card)] |= bit_of(card)
    player["unseen"][rules["cards"][card]["tier"]] -= 1


@kernel
def redeal(state: State, rules: Rules) -> None:
    """Name every unseen card, uniformly among the deals that a concealed state allows."""
    # Cards held through a `pass` go first, while the pool still has all that they may be.
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        if player["has_passed"]:
            for tier in range(1, 4):
                count = min(player["cleared"][tier], player["unseen"][tier])
                _name_at_random(state, rules, player, tier, count, -1)
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        for tier in range(1, 4):
            _name_at_random(state, rules, player, tier, player["unseen"][tier], 0)


@kernel
def _name_at_random(
    state: State, rules: Rules, player: Player, tier: int, count: int, heed: int
) -> None:
    """`heed` is all ones to keep clear of the cards that a `pass` ruled out, else zero."""
    pool, of_tier, ruled_out = state["pool"], rules["of_tier"][tier], player["ruled_out"]
    for _ in range(count):
        creatures = pool[CREATURE] & of_tier[CREATURE] & ~(ruled_out[CREATURE] & heed)
        buildings = pool[BUILDING] & of_tier[BUILDING] & ~(ruled_out[BUILDING] & heed)
        if creatures | buildings:
            name_card(state, rules, player, random_card(state, creatures, buildings))
