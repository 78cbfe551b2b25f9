"""What the mover may do, as sets of cards. Both move generators are built from these."""

from aquatica.cards.model import MAX_NUMBER
from aquatica.engine.layout import (
    BUY,
    BUY_DISCOUNT,
    CAST,
    CREATURE,
    CREATURE_SLOT,
    MAIN,
    PLAY,
    PLAY_DISCOUNT,
    SPELL,
    SPELL_DISCOUNT,
    TAKING,
    USE,
    ZONE_LIMITS,
    Player,
    Rules,
    State,
    argument_of,
    mover,
    ongoing,
    verb_of,
)
from search.jit import count_bits, inlined, kernel


@inlined
def discounted(printed: int, discount: int) -> int:
    """A discount never takes a price below 1, and a price of 0 stays 0."""
    return min(printed, max(1, printed - discount))


@inlined
def reach_with(player: Player, corals: int, discount: int) -> int:
    """The highest printed price that so many corals pay, given the ability that lowers it."""
    return min(corals + ongoing(player, discount), MAX_NUMBER) if corals > 0 else 0


@inlined
def reach(player: Player, discount: int) -> int:
    return reach_with(player, int(player["ready"]), discount)


@inlined
def price_of(state: State, rules: Rules, move: int) -> int:
    """The corals that a move costs the mover."""
    player, verb = mover(state), verb_of(move)
    card = rules["cards"][argument_of(move)]
    if verb == PLAY:
        return discounted(card["play_cost"], ongoing(player, PLAY_DISCOUNT))
    if verb == BUY:
        return discounted(card["cost"], ongoing(player, BUY_DISCOUNT))
    if verb == CAST:
        return discounted(card["cost"], ongoing(player, SPELL_DISCOUNT))
    if verb == USE:
        return int(rules["cards"][state["pending"]]["ability_cost"])
    return 0


@inlined
def zone_limit(player: Player, kind: int) -> int:
    if kind == CREATURE:
        return ZONE_LIMITS[CREATURE] + ongoing(player, CREATURE_SLOT)
    return ZONE_LIMITS[kind]


@inlined
def zone_is_full(player: Player, kind: int) -> bool:
    return count_bits(player["zones"][kind]) >= zone_limit(player, kind)


@inlined
def within_means(player: Player, rules: Rules, kind: int) -> int:
    """The creatures or buildings that the player could `play`, if they were in the hand."""
    if rules["full_zone_blocks"] and zone_is_full(player, kind):
        return 0
    affordable = rules["up_to_play_cost"][reach(player, PLAY_DISCOUNT), kind]
    return int(affordable & rules["up_to_level"][player["level"] & 7, kind])


@inlined
def playable(state: State, rules: Rules, kind: int) -> int:
    player = mover(state)
    return int(player["hand"][kind] & within_means(player, rules, kind))


@inlined
def buyable(state: State, rules: Rules, kind: int) -> int:
    affordable = rules["up_to_cost"][reach(mover(state), BUY_DISCOUNT), kind]
    return int(state["face_up"][kind] & affordable)


@inlined
def swappable(state: State, rules: Rules, kind: int) -> int:
    return int(mover(state)["hand"][kind] & rules["with_symbol"][kind])


@inlined
def castable(state: State, rules: Rules) -> int:
    player = mover(state)
    if rules["full_zone_blocks"] and zone_is_full(player, SPELL):
        return 0
    affordable = rules["up_to_cost"][reach(player, SPELL_DISCOUNT), SPELL]
    allowed = rules["up_to_level"][player["level"] & 7, SPELL]
    return int(state["face_up"][SPELL] & affordable & allowed)


@inlined
def can_recover(state: State, rules: Rules) -> bool:
    """In step 2, 3 or 4."""
    in_time = not state["recovered"] if rules["recover_is_free"] else state["phase"] == MAIN
    return bool(in_time & (mover(state)["spent"] > 0))


@inlined
def drawable(state: State, rules: Rules) -> int:
    """The tiers that step 5 may `draw` from, as bits 1 to 3."""
    if rules["refill_face_up"]:
        return 0
    size = state["pile_size"]
    return int(size[1] > 0) << 1 | int(size[2] > 0) << 2 | int(size[3] > 0) << 3


@kernel
def takeable(state: State, rules: Rules, kind: int) -> int:
    """For a `swap` or an ability, up to its tier. In step 5, the columns that cannot be drawn."""
    if state["phase"] == TAKING:
        return int(state["face_up"][kind] & rules["up_to_tier"][state["take_tier"], kind])
    tiers, cards = drawable(state, rules), 0
    for tier in range(1, 4):
        cards |= 0 if tiers >> tier & 1 else rules["of_tier"][tier, kind]
    return int(state["face_up"][kind] & cards)
