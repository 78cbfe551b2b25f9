"""What holds in every state that legal moves can reach. For tests, and for states typed in."""

from aquatica.engine.abilities import level_for, ongoing_in_zones
from aquatica.engine.layout import (
    COLUMN,
    CORALS,
    FINAL_LEVEL,
    FULL_HAND,
    NOT_ENDED,
    OVER,
    REPLACING,
    ZONE_LIMITS,
    Player,
    Rules,
    State,
    ongoing,
)
from aquatica.engine.turn import ending_of
from search.jit import count_bits, kernel

FAULTS = (
    None,
    "a card is in two places, or is not in the set",
    "the corals do not add up to 30",
    "a hand has the wrong size",
    "a zone is over its limit, or the level does not match it",
    "the ongoing abilities do not match the zones",
    "a column or its pile has the wrong size",
    "the ending does not match the table",
)
SOUND, BAD_CARDS, BAD_CORALS, BAD_HAND, BAD_ZONE, BAD_ONGOING, BAD_COLUMN, BAD_ENDING = range(8)


@kernel
def find_fault(state: State, rules: Rules) -> int:
    """An index into FAULTS: 0 if the state is sound."""
    corals = int(state["coral_supply"])
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        corals += player["ready"] + player["spent"]
        fault = _fault_of_player(player, rules)
        if fault != SOUND:
            return fault
    if corals != CORALS or state["coral_supply"] < 0:
        return BAD_CORALS
    if not _each_card_in_one_place(state, rules):
        return BAD_CARDS
    if not _columns_add_up(state, rules):
        return BAD_COLUMN
    due = NOT_ENDED if state["phase"] == REPLACING else ending_of(state, rules)
    if state["ending"] != due or (state["phase"] == OVER) != (due != NOT_ENDED):
        return BAD_ENDING
    return SOUND


@kernel
def _fault_of_player(player: Player, rules: Rules) -> int:
    if player["ready"] < 0 or player["spent"] < 0:
        return BAD_CORALS
    size = count_bits(player["hand"][0]) + count_bits(player["hand"][1])
    for tier in range(1, 4):
        if player["unseen"][tier] < 0:
            return BAD_HAND
        size += int(player["unseen"][tier])
    if size != player["hand_size"] or size > FULL_HAND + 1:
        return BAD_HAND
    if player["level"] != level_for(player, rules) or player["level"] > FINAL_LEVEL:
        return BAD_ZONE
    for kind in range(1, 3):
        if count_bits(player["zones"][kind]) > ZONE_LIMITS[kind]:
            return BAD_ZONE
    for ability in range(len(player["ongoing"])):
        if ongoing(player, ability) != ongoing_in_zones(player, rules, ability):
            return BAD_ONGOING
    return SOUND


@kernel
def _each_card_in_one_place(state: State, rules: Rules) -> bool:
    for kind in range(3):
        placed, twice = state["face_up"][kind], 0
        if kind < 2:
            twice |= placed & state["pool"][kind]
            placed |= state["pool"][kind]
        for seat in range(rules["seats"]):
            player = state["players"][seat]
            hand = player["hand"][kind] if kind < 2 else 0
            twice |= placed & hand | (placed | hand) & player["zones"][kind]
            placed |= hand | player["zones"][kind]
        if twice | placed & ~rules["all_cards"][kind]:
            return False
    return True


@kernel
def _columns_add_up(state: State, rules: Rules) -> bool:
    for tier in range(1, 4):
        face_up, pooled, pile = 0, 0, state["pile_size"][tier]
        for kind in range(2):
            face_up += count_bits(state["face_up"][kind] & rules["of_tier"][tier, kind])
            pooled += count_bits(state["pool"][kind] & rules["of_tier"][tier, kind])
        for seat in range(rules["seats"]):
            pooled -= int(state["players"][seat]["unseen"][tier])
        # The pool may hold more: cards that were discarded unseen at a real table.
        if not 0 <= pile <= pooled or face_up > COLUMN or (pile > 0 and face_up < COLUMN):
            return False
    return True
