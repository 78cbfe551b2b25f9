"""Apply a move.

A turn is income; any spells; one main action (`play`, `buy`, `recover`, `swap` or `pass`); any
spells; `end`; and bringing the hand to 5. A full zone or an ability may put a choice in between,
and `extra_action` brings another main action.
The game ends at once at level 6, when column 3 or the spells run out, or when everybody passes.
docs/rules.md has the whole text.
"""

from aquatica.engine.abilities import (
    enter_zone,
    leave_zone,
    make_ready,
    ongoing_in_zones,
    spend,
    use_ability,
)
from aquatica.engine.cardflow import draw_to_hand, leave_hand, note_pass, take_to_hand
from aquatica.engine.layout import (
    AFTER,
    BUILDING,
    BUY,
    BY_LEVEL,
    BY_SPELLS,
    BY_TIER3,
    CAST,
    CORALS,
    CREATURE,
    DISCARD,
    DRAW,
    END,
    EXTRA_ACTION,
    FINAL_LEVEL,
    FULL_HAND,
    INCOME,
    MAIN,
    NO_ACTION,
    NOT_ENDED,
    OVER,
    PASS,
    PLAY,
    POINTS_EACH_TURN,
    POINTS_ON_BUY,
    POINTS_ON_RECOVER,
    RECOVER,
    REFILLING,
    REPLACE,
    REPLACING,
    RULES,
    SACRIFICING,
    SPELL,
    STALLED,
    STATE,
    SWAP,
    TAKE,
    TAKING,
    TRIMMING,
    USE,
    Rules,
    State,
    argument_of,
    bit_of,
    kind_of,
    make_move,
    mover,
    ongoing,
    verb_of,
)
from aquatica.engine.options import price_of, zone_is_full
from search.jit import inlined, kernel, shared


@shared(STATE, RULES, int, int)
def apply_move(state: State, rules: Rules, move: int, revealed: int) -> None:
    """Make a legal move. `revealed` is the card that it takes off a pile, AT_RANDOM or UNSEEN."""
    apply_in_line(state, rules, move, revealed)


@inlined
def apply_in_line(state: State, rules: Rules, move: int, revealed: int) -> None:
    """`apply_move`, inlined: for the random playout, where the cost of a call shows."""
    verb, card = verb_of(move), argument_of(move)
    if verb == END:
        end(state, rules)
    elif verb == DRAW:
        draw_to_hand(state, rules, mover(state), argument_of(move), revealed)
        _after_refill(state, rules)
    elif verb == BUY:
        buy(state, rules, card, revealed)
    elif verb == DISCARD:
        discard(state, rules, card)
    elif verb == PLAY:
        play(state, rules, card)
    elif verb == RECOVER:
        recover(state, rules)
    elif verb == TAKE:
        take(state, rules, card, revealed)
    elif verb == SWAP:
        swap(state, rules, card)
    elif verb == CAST:
        cast(state, rules, card)
    elif verb == REPLACE:
        leave_zone(mover(state), rules, card)
        _enter(state, rules, state["pending"])
    elif verb == PASS:
        pass_turn(state, rules)
    else:
        state["phase"] = AFTER
        if verb == USE:
            spend(mover(state), price_of(state, rules, make_move(USE, 0)))
            use_ability(state, rules)


@inlined
def play(state: State, rules: Rules, card: int) -> None:
    spend(mover(state), price_of(state, rules, make_move(PLAY, card)))
    leave_hand(state, rules, card)
    passes = state["passes"]
    _main_action(state, PLAY)
    if rules["cards"][card]["ability"] == EXTRA_ACTION:
        state["passes"] = passes  # the turn's last main action may yet be `pass`; `end` settles it
    _arrive(state, rules, card)


@inlined
def cast(state: State, rules: Rules, spell: int) -> None:
    spend(mover(state), price_of(state, rules, make_move(CAST, spell)))
    state["face_up"][SPELL] ^= bit_of(spell)
    _arrive(state, rules, spell)


@inlined
def buy(state: State, rules: Rules, card: int, revealed: int) -> None:
    player = mover(state)
    spend(player, price_of(state, rules, make_move(BUY, card)))
    player["marker"] += ongoing(player, POINTS_ON_BUY)
    take_to_hand(state, rules, card, revealed)
    _main_action(state, BUY)
    _end_if_due(state, rules)


@inlined
def recover(state: State, rules: Rules) -> None:
    player = mover(state)
    make_ready(player, CORALS)
    player["marker"] += ongoing(player, POINTS_ON_RECOVER)
    if rules["recover_is_free"]:
        state["recovered"] = 1
    else:
        _main_action(state, RECOVER)


@inlined
def swap(state: State, rules: Rules, card: int) -> None:
    leave_hand(state, rules, card)
    _main_action(state, SWAP)
    state["take_tier"] = 3
    state["phase"] = TAKING


@kernel
def pass_turn(state: State, rules: Rules) -> None:
    note_pass(state, rules)
    state["action"] = PASS
    state["passes"] += 1
    state["phase"] = AFTER
    _end_if_due(state, rules)


@inlined
def take(state: State, rules: Rules, card: int, revealed: int) -> None:
    take_to_hand(state, rules, card, revealed)
    _end_if_due(state, rules)
    if state["phase"] == TAKING:
        state["phase"] = AFTER
    elif state["phase"] == REFILLING:
        _after_refill(state, rules)


@inlined
def discard(state: State, rules: Rules, card: int) -> None:
    player = mover(state)
    leave_hand(state, rules, card)
    if state["phase"] == SACRIFICING:
        player["marker"] += rules["cards"][state["pending"]]["amount"]
        state["phase"] = AFTER
    elif player["hand_size"] == FULL_HAND:
        _next_turn(state, rules)


@inlined
def end(state: State, rules: Rules) -> None:
    size = mover(state)["hand_size"]
    if state["action"] != PASS:
        state["passes"] = 0
    if size > FULL_HAND:
        state["phase"] = TRIMMING
    elif size < FULL_HAND and (state["action"] == PLAY or not rules["refill_after_play"]):
        state["phase"] = REFILLING
    else:
        _next_turn(state, rules)


@inlined
def ending_of(state: State, rules: Rules) -> int:
    """The first ending that holds. Only the mover's level can have changed."""
    face_up, tier3 = state["face_up"], rules["of_tier"][3]
    if mover(state)["level"] >= FINAL_LEVEL:
        return BY_LEVEL
    # A column with no face-up card has no pile either.
    if not (face_up[CREATURE] & tier3[CREATURE] | face_up[BUILDING] & tier3[BUILDING]):
        return BY_TIER3
    if not face_up[SPELL]:
        return BY_SPELLS
    return STALLED if state["passes"] >= rules["seats"] else NOT_ENDED


@inlined
def _end_if_due(state: State, rules: Rules) -> None:
    ending = ending_of(state, rules)
    if ending != NOT_ENDED:
        state["ending"] = ending
        state["phase"] = OVER


@inlined
def _main_action(state: State, verb: int) -> None:
    state["action"] = verb
    state["passes"] = 0
    state["phase"] = AFTER


@inlined
def _arrive(state: State, rules: Rules, card: int) -> None:
    """A paid card enters its zone, or waits for a `replace`."""
    if zone_is_full(mover(state), kind_of(card)):
        state["pending"] = card
        state["phase"] = REPLACING
    else:
        _enter(state, rules, card)


@inlined
def _enter(state: State, rules: Rules, card: int) -> None:
    state["phase"] = MAIN if state["action"] == NO_ACTION else AFTER
    enter_zone(state, rules, card)
    _end_if_due(state, rules)


@inlined
def _after_refill(state: State, rules: Rules) -> None:
    if mover(state)["hand_size"] == FULL_HAND or rules["refill_after_play"]:
        _next_turn(state, rules)


@inlined
def _next_turn(state: State, rules: Rules) -> None:
    seat = state["seat"] + 1
    state["seat"] = seat if seat < rules["seats"] else 0
    state["phase"] = MAIN
    state["action"] = NO_ACTION
    state["recovered"] = 0
    player = mover(state)
    make_ready(player, ongoing(player, INCOME))
    player["marker"] += ongoing_in_zones(player, rules, POINTS_EACH_TURN)
