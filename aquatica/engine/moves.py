"""The legal moves: all of them as a list, or one at random without making the list."""

from aquatica.engine.layout import (
    ABILITY,
    AFTER,
    BUILDING,
    BUY,
    CAST,
    CREATURE,
    DISCARD,
    DRAW,
    END,
    MAIN,
    OVER,
    PASS,
    PLAY,
    RECOVER,
    REFILLING,
    REPLACE,
    REPLACING,
    SKIP,
    SPELL,
    SWAP,
    TAKE,
    TAKING,
    USE,
    Moves,
    Rules,
    State,
    kind_of,
    make_move,
    mover,
)
from aquatica.engine.options import (
    buyable,
    can_recover,
    castable,
    drawable,
    playable,
    swappable,
    takeable,
)
from search.jit import below, count_bits, inlined, kernel, lowest_bit, nth_bit


@inlined
def add_moves(moves: Moves, count: int, verb: int, kind: int, cards: int) -> int:
    """Append one move for each member of `cards`. A verb with no argument has the set {0}."""
    while cards:
        moves[count] = make_move(verb, 64 * kind + lowest_bit(cards))
        cards &= cards - 1
        count += 1
    return count


@kernel
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    """Fill `moves` with the mover's legal moves, and return how many: 0 after the end."""
    phase, count = state["phase"], 0
    if phase == MAIN:
        for kind in range(2):
            count = add_moves(moves, count, PLAY, kind, playable(state, rules, kind))
        for kind in range(2):
            count = add_moves(moves, count, BUY, kind, buyable(state, rules, kind))
        for kind in range(2):
            count = add_moves(moves, count, SWAP, kind, swappable(state, rules, kind))
        count = add_moves(moves, count, PASS, 0, int(_must_pass(state, rules, count)))
    elif phase == AFTER:
        count = add_moves(moves, count, END, 0, 1)
    elif phase == ABILITY:
        count = add_moves(moves, add_moves(moves, count, USE, 0, 1), SKIP, 0, 1)
    elif phase == REPLACING:
        kind = kind_of(state["pending"])
        count = add_moves(moves, count, REPLACE, kind, mover(state)["zones"][kind])
    elif phase == TAKING or phase == REFILLING:
        if phase == REFILLING:
            count = add_moves(moves, count, DRAW, 0, drawable(state, rules))
        for kind in range(2):
            count = add_moves(moves, count, TAKE, kind, takeable(state, rules, kind))
    elif phase != OVER:
        for kind in range(2):
            count = add_moves(moves, count, DISCARD, kind, mover(state)["hand"][kind])
    if phase == MAIN or phase == AFTER:
        count = add_moves(moves, count, RECOVER, 0, int(can_recover(state, rules)))
        count = add_moves(moves, count, CAST, SPELL, castable(state, rules))
    return count


@inlined
def _must_pass(state: State, rules: Rules, card_actions: int) -> bool:
    """`card_actions` counts the legal `play`, `buy` and `swap` moves."""
    return card_actions == 0 and (bool(rules["recover_is_free"]) or not can_recover(state, rules))


@inlined
def nth_card(creatures: int, buildings: int, n: int) -> int:
    """The card with `n` cards before it in the set."""
    skipped = count_bits(creatures)
    first = n < skipped
    return nth_bit(creatures if first else buildings, n if first else n - skipped) + (
        0 if first else 64 * BUILDING
    )


@inlined
def random_card(state: State, creatures: int, buildings: int) -> int:
    """A uniform pick from a set that is not empty."""
    n = below(state, count_bits(creatures) + count_bits(buildings))
    return nth_card(creatures, buildings, n)


@inlined
def random_main_move(state: State, rules: Rules) -> int:
    """A uniform pick among the legal moves of steps 2 and 3."""
    buys = buyable(state, rules, CREATURE), buyable(state, rules, BUILDING)
    plays = playable(state, rules, CREATURE), playable(state, rules, BUILDING)
    swaps = swappable(state, rules, CREATURE), swappable(state, rules, BUILDING)
    spells = castable(state, rules)
    after_buys = count_bits(buys[0]) + count_bits(buys[1])
    after_plays = after_buys + count_bits(plays[0]) + count_bits(plays[1])
    after_swaps = after_plays + count_bits(swaps[0]) + count_bits(swaps[1])
    after_casts = after_swaps + count_bits(spells)
    after_recover = after_casts + can_recover(state, rules)
    n = below(state, after_recover + _must_pass(state, rules, after_swaps))
    if n < after_buys:
        return make_move(BUY, nth_card(buys[0], buys[1], n))
    if n < after_plays:
        return make_move(PLAY, nth_card(plays[0], plays[1], n - after_buys))
    if n < after_swaps:
        return make_move(SWAP, nth_card(swaps[0], swaps[1], n - after_plays))
    if n < after_casts:
        return make_move(CAST, 64 * SPELL + nth_bit(spells, n - after_swaps))
    return make_move(RECOVER if n < after_recover else PASS, 0)


@inlined
def random_closing_move(state: State, rules: Rules) -> int:
    """A uniform pick among the legal moves of step 4."""
    spells = castable(state, rules)
    casts = count_bits(spells)
    others = casts + can_recover(state, rules)
    n = below(state, others + 1) if others else 0
    if n == others:
        return make_move(END, 0)
    return make_move(CAST, 64 * SPELL + nth_bit(spells, n)) if n < casts else make_move(RECOVER, 0)


@inlined
def random_fetch(state: State, rules: Rules) -> int:
    """A uniform pick among the legal `draw` and `take` moves."""
    tiers = drawable(state, rules) if state["phase"] == REFILLING else 0
    if tiers == 0b1110:
        return make_move(DRAW, 1 + below(state, 3))
    creatures, buildings = takeable(state, rules, CREATURE), takeable(state, rules, BUILDING)
    takes = count_bits(creatures) + count_bits(buildings)
    n = below(state, takes + count_bits(tiers))
    if n < takes:
        return make_move(TAKE, nth_card(creatures, buildings, n))
    return make_move(DRAW, nth_bit(tiers, n - takes))


@inlined
def random_move(state: State, rules: Rules) -> int:
    """A uniform pick among the legal moves of a game that is not over."""
    phase, player = state["phase"], mover(state)
    if phase == MAIN:
        return random_main_move(state, rules)
    if phase == AFTER:
        return random_closing_move(state, rules)
    if phase == TAKING or phase == REFILLING:
        return random_fetch(state, rules)
    if phase == ABILITY:
        return make_move(USE + below(state, 2), 0)
    if phase == REPLACING:
        kind = kind_of(state["pending"])
        zone = player["zones"][kind]
        return make_move(REPLACE, 64 * kind + nth_bit(zone, below(state, count_bits(zone))))
    return make_move(DISCARD, random_card(state, player["hand"][0], player["hand"][1]))
