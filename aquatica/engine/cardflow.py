"""How cards travel between piles, columns and hands, and what that shows to the other players."""

from aquatica.engine.layout import (
    AT_RANDOM,
    BUILDING,
    BUY,
    CREATURE,
    DRAW,
    TAKE,
    UNSEEN,
    Player,
    Rules,
    State,
    argument_of,
    bit_of,
    kind_of,
    mover,
    verb_of,
)
from aquatica.engine.moves import random_card
from aquatica.engine.options import within_means
from search.jit import count_bits, inlined, kernel


@kernel
def pile_of(state: State, rules: Rules, move: int) -> int:
    """The tier of the pile that this move takes a card off, or 0 if it takes none."""
    verb, tier = verb_of(move), 0
    if verb == DRAW:
        tier = argument_of(move)
    elif verb == BUY or verb == TAKE:
        tier = int(rules["cards"][argument_of(move)]["tier"])
    return tier if state["pile_size"][tier] else 0


@inlined
def _leave_pile(state: State, rules: Rules, tier: int, card: int) -> int:
    """Take `card` off a pile. It may be AT_RANDOM or UNSEEN."""
    pool, of_tier = state["pool"], rules["of_tier"][tier & 3]
    if card == AT_RANDOM:
        card = random_card(
            state, pool[CREATURE] & of_tier[CREATURE], pool[BUILDING] & of_tier[BUILDING]
        )
    if card != UNSEEN:
        pool[kind_of(card)] ^= bit_of(card)
    state["pile_size"][tier & 3] -= 1
    state["revealed"] = card
    return card


@inlined
def turn_up(state: State, rules: Rules, tier: int, revealed: int) -> None:
    """Add a card to a column from its pile, if the pile has any."""
    if state["pile_size"][tier & 3]:
        card = _leave_pile(state, rules, tier, revealed)
        if card != UNSEEN:
            state["face_up"][kind_of(card)] |= bit_of(card)


@inlined
def draw_to_hand(state: State, rules: Rules, player: Player, tier: int, revealed: int) -> None:
    card = _leave_pile(state, rules, tier, revealed)
    player["hand_size"] += 1
    if card == UNSEEN:
        player["unseen"][tier] += 1
    else:
        player["hand"][kind_of(card)] |= bit_of(card)


@inlined
def take_to_hand(state: State, rules: Rules, card: int, revealed: int) -> None:
    """Move a face-up card to the mover's hand, and fill its place."""
    player, kind, bit = mover(state), kind_of(card), bit_of(card)
    state["face_up"][kind] ^= bit
    state["public"][kind] |= bit
    player["hand"][kind] |= bit
    player["hand_size"] += 1
    turn_up(state, rules, rules["cards"][card]["tier"], revealed)


@inlined
def leave_hand(state: State, rules: Rules, card: int) -> None:
    player = mover(state)
    player["hand"][kind_of(card)] ^= bit_of(card)
    player["hand_size"] -= 1
    if player["has_passed"]:
        _forget_pass(state, rules, player, card)


@kernel
def secret_count(state: State, rules: Rules, player: Player, tier: int) -> int:
    """How many of the player's hand cards of this tier the others have not seen."""
    count = int(player["unseen"][tier])
    for kind in range(2):
        count += count_bits(
            player["hand"][kind] & ~state["public"][kind] & rules["of_tier"][tier, kind]
        )
    return count


@kernel
def note_pass(state: State, rules: Rules) -> None:
    """A `pass` shows that no card in the hand could be played or swapped."""
    player = mover(state)
    player["has_passed"] = 1
    for tier in range(1, 4):
        secrets = secret_count(state, rules, player, tier)
        for kind in range(2):
            of_tier = rules["of_tier"][tier, kind]
            if player["cleared"][tier] < secrets:  # an earlier pass says nothing of newer cards
                player["ruled_out"][kind] &= ~of_tier
            usable = within_means(player, rules, kind) | rules["with_symbol"][kind]
            player["ruled_out"][kind] |= usable & of_tier
        player["cleared"][tier] = secrets


@kernel
def _forget_pass(state: State, rules: Rules, player: Player, card: int) -> None:
    """A secret card has left the hand, and may be one of those held at the last `pass`."""
    kind, tier = kind_of(card), rules["cards"][card]["tier"]
    cleared = int(player["cleared"][tier])
    if not (state["public"][kind] | player["ruled_out"][kind]) & bit_of(card):
        cleared = max(0, cleared - 1)
    player["cleared"][tier] = min(cleared, secret_count(state, rules, player, tier))
