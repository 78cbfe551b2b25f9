"""Aquatica as `search.ismcts` sees it, with two ways to play a game out: random and informed."""

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.dealing import redeal
from aquatica.engine.layout import (
    ABILITY,
    AFTER,
    AT_RANDOM,
    BUILDING,
    BUY,
    CAST,
    CREATURE,
    CREATURE_SLOT,
    DISCARD,
    DRAW,
    END,
    FINAL_LEVEL,
    MAIN,
    NO_CARD,
    OVER,
    PLAY,
    RECOVER,
    REFILLING,
    REPLACE,
    REPLACING,
    SPELL,
    TAKE,
    TAKING,
    USE,
    Player,
    Rules,
    State,
    kind_of,
    make_move,
    mover,
)
from aquatica.engine.moves import random_move
from aquatica.engine.options import (
    buyable,
    can_recover,
    castable,
    drawable,
    playable,
    takeable,
    zone_is_full,
)
from aquatica.engine.scoring import card_score, habitat_count, outcome
from aquatica.engine.turn import apply_in_line, apply_move
from search.jit import below, inlined, kernel, lowest_bit

_CARELESS = 16
"""One main action in this many is random, so that no playout policy is blind to a move."""


@kernel
def deal(state: State, rules: Rules, seed: int) -> None:
    state["rng"] = seed
    redeal(state, rules)


@inlined
def seat_to_move(state: State) -> int:
    return int(state["seat"])


@inlined
def step(state: State, rules: Rules, move: int) -> None:
    apply_move(state, rules, move, AT_RANDOM)


@kernel
def play_out_at_random(state: State, rules: Rules) -> int:
    """Play uniformly random moves to the end, and return how many."""
    count = 0
    while state["phase"] != OVER:
        apply_in_line(state, rules, random_move(state, rules), AT_RANDOM)
        count += 1
    return count


@kernel
def finish_at_random(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    play_out_at_random(state, rules)
    outcome(state, rules, result)


@kernel
def finish_informed(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    while state["phase"] != OVER:
        step(state, rules, informed_move(state, rules))
    outcome(state, rules, result)


@kernel
def _worth(player: Player, rules: Rules, card: int) -> int:
    """Roughly the points that a card brings its owner, in halves."""
    data = rules["cards"][card]
    worth = 2 * card_score(player, rules, card) + int(data["bonus"])
    if kind_of(card) != SPELL:
        worth += habitat_count(player, rules, data["habitat"])
    if data["ability"] == CREATURE_SLOT and player["level"] == FINAL_LEVEL - 1:
        worth += 8
    return worth


@kernel
def _pick(player: Player, rules: Rules, kind: int, cards: int, sign: int) -> tuple[int, int]:
    """The (worth, card) of the best of `cards`; with a sign of -1, of the worst, worth negated."""
    best = (-1 << 20, NO_CARD)
    while cards:
        card = 64 * kind + lowest_bit(cards)
        worth = sign * _worth(player, rules, card)
        if worth > best[0]:
            best = (worth, card)
        cards &= cards - 1
    return best


@kernel
def _pick_of_both(player: Player, rules: Rules, creatures: int, buildings: int, sign: int) -> int:
    creature = _pick(player, rules, CREATURE, creatures, sign)
    building = _pick(player, rules, BUILDING, buildings, sign)
    return creature[1] if creature[0] >= building[0] else building[1]


@kernel
def _best_addition(player: Player, rules: Rules, kind: int, cards: int) -> tuple[int, int]:
    """The (gain, card) of the card that adds most to its zone. The gain is not always positive."""
    gain, card = _pick(player, rules, kind, cards, 1)
    if card == NO_CARD:
        return 0, card
    if zone_is_full(player, kind):
        return gain + _pick(player, rules, kind, player["zones"][kind], -1)[0], card
    return gain + (8 if kind == CREATURE else 1), card  # a creature also brings a level


@kernel
def _informed_action(state: State, rules: Rules) -> int:
    """Play the card that gains most; else recover when short of corals; else buy the best card."""
    player = mover(state)
    creature = _best_addition(player, rules, CREATURE, playable(state, rules, CREATURE))
    building = _best_addition(player, rules, BUILDING, playable(state, rules, BUILDING))
    if max(creature[0], building[0]) > 0:
        return make_move(PLAY, creature[1] if creature[0] >= building[0] else building[1])
    if player["spent"] >= player["ready"] and can_recover(state, rules):
        return make_move(RECOVER, 0)
    usable = rules["up_to_level"][player["level"]]
    creatures = buyable(state, rules, CREATURE) & usable[CREATURE]
    buildings = buyable(state, rules, BUILDING) & usable[BUILDING]
    if creatures | buildings:
        return make_move(BUY, _pick_of_both(player, rules, creatures, buildings, 1))
    return NO_CARD


@kernel
def informed_move(state: State, rules: Rules) -> int:
    """A legal move, by rules of thumb that look at the mover's own cards and the table only."""
    phase, player, move = state["phase"], mover(state), NO_CARD
    if phase == MAIN:
        if below(state, _CARELESS):
            move = _informed_action(state, rules)
    elif phase == AFTER:
        gain, spell = _best_addition(player, rules, SPELL, castable(state, rules))
        move = make_move(CAST, spell) if gain > 5 else make_move(END, 0)
    elif phase == ABILITY:
        move = make_move(USE, 0)
    elif phase == REPLACING:
        kind = kind_of(state["pending"])
        move = make_move(REPLACE, _pick(player, rules, kind, player["zones"][kind], -1)[1])
    elif phase == TAKING or phase == REFILLING:
        tier = 1 + (player["level"] >= 3) + (player["level"] >= 5)
        creatures, buildings = takeable(state, rules, CREATURE), takeable(state, rules, BUILDING)
        if phase == REFILLING and drawable(state, rules) >> tier & 1:
            move = make_move(DRAW, tier)
        elif creatures | buildings:
            move = make_move(TAKE, _pick_of_both(player, rules, creatures, buildings, 1))
    else:
        hand = player["hand"]
        move = make_move(DISCARD, _pick_of_both(player, rules, hand[0], hand[1], -1))
    return move if move != NO_CARD else _any_move(state, rules)


@kernel
def _any_move(state: State, rules: Rules) -> int:
    return random_move(state, rules)
