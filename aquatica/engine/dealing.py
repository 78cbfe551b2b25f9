"""The deal, a seat's view of it, and a fresh deal of what that seat cannot see.

A *concealed* state names no secret card of another seat: those are back in the pool, and counted
by tier in `unseen`. It is the same state, byte for byte, that replaying the seat's log gives.
"""

from aquatica.engine.abilities import update_level
from aquatica.engine.cardflow import draw_to_hand, pile_of, turn_up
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
from aquatica.engine.turn import apply_move
from search.jit import count_bits, kernel

_TRIES = 1000
"""After so many clashes a `pass` is ignored. A log typed at a table may allow no deal at all."""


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
        state["players"][seat]["marker"] = seat * rules["head_start"]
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
    passers = 0
    for seat in range(rules["seats"]):
        passers += state["players"][seat]["has_passed"]
    for tier in range(1, 4 if passers else 0):
        for _ in range(_TRIES):
            if _name_cleared(state, rules, tier):
                break
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        for tier in range(1, 4):
            pool, of_tier = state["pool"], rules["of_tier"][tier]
            for _ in range(player["unseen"][tier]):
                card = random_card(state, pool[0] & of_tier[0], pool[1] & of_tier[1])
                name_card(state, rules, player, card)


@kernel
def deal_unseen(state: State, rules: Rules, seed: int) -> None:
    state["rng"] = seed
    redeal(state, rules)


@kernel
def paired_step(state: State, rules: Rules, move: int) -> None:
    """Each place in each pile has its own luck, so rival moves in one deal meet the same cards."""
    seed, tier = int(state["rng"]), int(pile_of(state, rules, move))
    state["rng"] = seed ^ (tier << 8 | int(state["pile_size"][tier])) << 32
    apply_move(state, rules, move, AT_RANDOM)
    state["rng"] = seed


@kernel
def _name_cleared(state: State, rules: Rules, tier: int) -> bool:
    """Try once to name the cards of a tier that were held through a `pass`.

    Each seat picks as if it were the only one, and a clash undoes the try. Picking in turn from
    what is left would favour the first seat's cards.
    """
    pool, of_tier = state["pool"], rules["of_tier"][tier]
    before = (pool[CREATURE], pool[BUILDING])
    sound = True
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        hand, ruled_out = player["hand"], player["ruled_out"]
        for _ in range(min(player["cleared"][tier], player["unseen"][tier])):
            creatures = before[0] & of_tier[0] & ~(ruled_out[0] | hand[0])
            buildings = before[1] & of_tier[1] & ~(ruled_out[1] | hand[1])
            card = random_card(state, creatures, buildings) if creatures | buildings else NO_CARD
            if card != NO_CARD and pool[kind_of(card)] & bit_of(card):
                name_card(state, rules, player, card)
            else:
                sound = False
    for seat in range(0 if sound else rules["seats"]):
        player = state["players"][seat]
        for kind in range(2):
            named = player["hand"][kind] & before[kind]
            player["hand"][kind] ^= named
            pool[kind] |= named
            player["unseen"][tier] += count_bits(named)
    return sound
