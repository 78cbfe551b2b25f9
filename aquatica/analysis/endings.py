"""A quick test that rules out an ending within the present turn, so that no proof searches for one.

It counts on the cards that the mover is known to hold, and errs only towards yes. Every main action
but a turn's last is the `play` of an `extra_action` card, so no card got in a turn is played in it.
"""

from aquatica.engine.layout import (
    ABILITY,
    CREATURE,
    CREATURE_SLOT,
    EXTRA_ACTION,
    FINAL_LEVEL,
    FULL_HAND,
    GAIN_CORAL,
    MAIN,
    NO_ACTION,
    REFILLING,
    REPLACING,
    SPELL,
    SPELL_DISCOUNT,
    Rules,
    State,
    bit_of,
    kind_of,
    mover,
)
from aquatica.engine.options import discounted
from search.jit import count_bits, inlined, kernel, lowest_bit


@inlined
def _held(state: State, rules: Rules, kind: int, ability: int) -> int:
    """The mover's cards of that ability that have yet to act: in the hand, or waiting."""
    is_waiting = state["phase"] == REPLACING or state["phase"] == ABILITY
    cards = bit_of(state["pending"]) if is_waiting and kind_of(state["pending"]) == kind else 0
    cards |= state["face_up"][SPELL] if kind == SPELL else mover(state)["hand"][kind]
    return int(cards & rules["with_ability"][ability, kind])


@inlined
def _may_cast_all(state: State, rules: Rules, actions: int) -> bool:
    player, spells, discount = mover(state), state["face_up"][SPELL], 0
    corals = int(player["ready"] + player["spent"])
    if _held(state, rules, 0, GAIN_CORAL) | _held(state, rules, 1, GAIN_CORAL):
        corals += state["coral_supply"]
    refills = actions + (state["phase"] != MAIN) + int(rules["recover_is_free"])
    means = int(player["ready"]) + corals * refills
    for kind in range(3):
        cards = player["zones"][kind] & rules["with_ability"][SPELL_DISCOUNT, kind]
        cards |= _held(state, rules, kind, SPELL_DISCOUNT)
        while cards:
            discount += rules["cards"][64 * kind + lowest_bit(cards)]["amount"]
            cards &= cards - 1
    while spells and means >= 0:
        means -= discounted(rules["cards"][64 * SPELL + lowest_bit(spells)]["cost"], discount)
        spells &= spells - 1
    return bool(means >= 0)


@inlined
def _may_reach_last_level(state: State, rules: Rules, actions: int) -> bool:
    player = mover(state)
    if player["level"] + min(actions, count_bits(player["hand"][CREATURE])) < FINAL_LEVEL:
        return False
    slots = _held(state, rules, SPELL, CREATURE_SLOT)
    for kind in range(3):
        slots |= player["zones"][kind] & rules["with_ability"][CREATURE_SLOT, kind]
        if actions > 1 or state["phase"] == REPLACING:
            slots |= _held(state, rules, kind, CREATURE_SLOT)
    return bool(slots or rules["level_bonus"])


@kernel
def may_end_this_turn(state: State, rules: Rules) -> bool:
    player, phase, face_up, tier3 = (
        mover(state),
        state["phase"],
        state["face_up"],
        rules["of_tier"][3],
    )
    left = (
        state["pile_size"][3]
        + count_bits(face_up[0] & tier3[0])
        + count_bits(face_up[1] & tier3[1])
    )
    left -= max(0, FULL_HAND - player["hand_size"])
    if phase == REFILLING:
        return bool(left <= 0)
    actions = int(state["action"] == NO_ACTION)
    if actions or phase == REPLACING or phase == ABILITY:
        actions += count_bits(_held(state, rules, 0, EXTRA_ACTION))
        actions += count_bits(_held(state, rules, 1, EXTRA_ACTION))
    return bool(
        left <= actions + 1
        or _may_reach_last_level(state, rules, actions)
        or (actions and state["passes"] + 1 >= rules["seats"])
        or _may_cast_all(state, rules, actions)
    )
