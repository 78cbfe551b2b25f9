"""Corals, levels, and what a card does when it enters a zone."""

from aquatica.engine.layout import (
    ABILITY,
    BUILDING,
    CREATURE,
    DISCARD_FOR_POINTS,
    DRAIN,
    EXTRA_ACTION,
    GAIN_CORAL,
    GAIN_POINTS,
    MAIN,
    NO_ACTION,
    POINTS_ON_BUILDING,
    POINTS_ON_CREATURE,
    RECOVER_CORALS,
    SACRIFICING,
    SPELL,
    STEAL,
    TAKE_CARD,
    TAKING,
    WARD,
    Player,
    Rules,
    State,
    bit_of,
    kind_of,
    mover,
    ongoing,
)
from search.jit import count_bits, inlined, kernel, lowest_bit


@inlined
def spend(player: Player, corals: int) -> None:
    player["ready"] -= corals
    player["spent"] += corals


@inlined
def make_ready(player: Player, most: int) -> None:
    spend(player, -min(most, player["spent"]))


@inlined
def _count_ongoing(player: Player, rules: Rules, card: int, sign: int) -> None:
    """Add a card's ongoing ability to its owner's totals, or with a sign of -1 take it off."""
    data = rules["cards"][card]
    works = player["level"] >= data["ability_level"]
    player["ongoing"][data["tally"]] += sign * data["tally_amount"] * works


@inlined
def ongoing_in_zones(player: Player, rules: Rules, ability: int) -> int:
    """The total amount of any ongoing ability that works for the player now."""
    total = 0
    for kind in range(3):
        cards = player["zones"][kind] & rules["with_ability"][ability, kind]
        while cards:
            data = rules["cards"][64 * kind + lowest_bit(cards)]
            total += int(data["amount"] * (player["level"] >= data["ability_level"]))
            cards &= cards - 1
    return total


@inlined
def level_for(player: Player, rules: Rules) -> int:
    return max(1, count_bits(player["zones"][CREATURE]) + int(rules["level_bonus"]))


@kernel
def update_level(player: Player, rules: Rules) -> None:
    """Work out the level from the zones, and which ongoing abilities work at that level."""
    player["level"] = level_for(player, rules)
    for index in range(len(player["ongoing"])):
        player["ongoing"][index] = 0
    for kind in range(3):
        cards = player["zones"][kind]
        while cards:
            _count_ongoing(player, rules, 64 * kind + lowest_bit(cards), 1)
            cards &= cards - 1


@inlined
def leave_zone(player: Player, rules: Rules, card: int) -> None:
    """The level stays, since another card of this kind enters at once."""
    player["zones"][kind_of(card)] ^= bit_of(card)
    _count_ongoing(player, rules, card, -1)


@kernel
def enter_zone(state: State, rules: Rules, card: int) -> None:
    """Put a card in the mover's zone. If its ability needs a choice, that becomes the phase."""
    player, kind, data = mover(state), kind_of(card), rules["cards"][card]
    player["zones"][kind] |= bit_of(card)
    if level_for(player, rules) != player["level"]:
        update_level(player, rules)
    else:
        _count_ongoing(player, rules, card, 1)
    if kind == SPELL:
        return
    works = player["level"] >= data["ability_level"]
    trigger = POINTS_ON_CREATURE if kind == CREATURE else POINTS_ON_BUILDING
    own_share = data["amount"] * (works & (data["ability"] == trigger))
    player["marker"] += ongoing(player, trigger) - own_share
    if works and data["on_play"] and _can_use(state, rules, card):
        state["pending"] = card
        if data["automatic"]:
            use_ability(state, rules)
        else:
            state["phase"] = ABILITY


@inlined
def _can_use(state: State, rules: Rules, card: int) -> bool:
    player, data = mover(state), rules["cards"][card]
    if player["ready"] < data["ability_cost"]:
        return False
    if data["ability"] == DISCARD_FOR_POINTS:
        return bool(player["hand_size"] > 0)
    if data["ability"] == TAKE_CARD:
        allowed, face_up = rules["up_to_tier"][min(3, data["amount"])], state["face_up"]
        return bool(face_up[CREATURE] & allowed[CREATURE] | face_up[BUILDING] & allowed[BUILDING])
    return True


@kernel
def use_ability(state: State, rules: Rules) -> None:
    """The on-play effect of the pending card. If it needs a choice, that becomes the phase."""
    player, data = mover(state), rules["cards"][state["pending"]]
    ability, amount = data["ability"], data["amount"]
    if ability == GAIN_POINTS:
        player["marker"] += amount
    elif ability == RECOVER_CORALS:
        make_ready(player, amount)
    elif ability == GAIN_CORAL:
        gained = min(amount, state["coral_supply"])
        state["coral_supply"] -= gained
        player["ready"] += gained
    elif ability == DRAIN:
        for seat in range(rules["seats"]):
            other = state["players"][seat]
            if seat != state["seat"] and not ongoing(other, WARD):
                spend(other, min(amount, other["ready"]))
    elif ability == STEAL:
        for seat in range(rules["seats"]):
            other = state["players"][seat]
            if seat != state["seat"] and not ongoing(other, WARD):
                stolen = min(amount, other["marker"])
                other["marker"] -= stolen
                player["marker"] += stolen
    elif ability == EXTRA_ACTION:
        state["action"] = NO_ACTION
        state["phase"] = MAIN
    elif ability == DISCARD_FOR_POINTS:
        state["phase"] = SACRIFICING
    elif ability == TAKE_CARD:
        state["take_tier"] = min(3, amount)
        state["phase"] = TAKING
