"""Informed playouts: a few rounds by cheap rules of thumb, then an estimate of the end."""

import math

import numpy as np
from numpy.typing import NDArray

from aquatica.engine.abilities import ongoing_in_zones
from aquatica.engine.dealing import paired_step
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
    INCOME,
    MAIN,
    NO_CARD,
    OVER,
    PLAY,
    PLAY_DISCOUNT,
    POINTS_EACH_TURN,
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
    bit_of,
    kind_of,
    make_move,
    mover,
    ongoing,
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
from aquatica.engine.scoring import card_score, habitat_count, outcome, score_of
from search.jit import kernel, lowest_bit
from search.tree import MARGIN, WIN

_ROUNDS = 2
"""Played to the end, luck drowns the difference between moves: that bot lost to `greedy`."""

_POINTS_A_LOGIT = 18.0


@kernel
def finish_informed(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    """Play a few rounds by rules of thumb. If the game is still on, estimate how it will end."""
    turns = _ROUNDS * int(rules["seats"])
    while state["phase"] != OVER and turns:
        seat = state["seat"]
        paired_step(state, rules, informed_move(state, rules))
        turns -= state["seat"] != seat
    if state["phase"] == OVER:
        outcome(state, rules, result)
    else:
        _estimate(state, rules, result)


# What each is taken to be worth, in points.
_LEVEL = 4.0
_YIELD = 4.0  # a coral, a discount or a point that comes every turn
_READY_CORAL = 1.6
_SPENT_CORAL = 1.2
_HELD_WORTH = 0.2  # for each half point that a card in hand would add


@kernel
def _prospects(player: Player, rules: Rules) -> float:
    """The score, and something for levels, means, and what the hand would add to the zones."""
    yields = ongoing(player, INCOME) + ongoing(player, PLAY_DISCOUNT)
    yields += ongoing_in_zones(player, rules, POINTS_EACH_TURN)
    total = score_of(player, rules) + _LEVEL * player["level"] + _YIELD * yields
    total += _READY_CORAL * player["ready"] + _SPENT_CORAL * player["spent"]
    for kind in range(2):
        cards, room = player["hand"][kind], 0
        if zone_is_full(player, kind):
            room = _pick(player, rules, kind, player["zones"][kind], -1)[0]
        while cards:
            card = 64 * kind + lowest_bit(cards)
            wait = max(0, rules["cards"][card]["level"] - player["level"])
            total += _HELD_WORTH * max(0, _worth(player, rules, card) + room) / (1 + wait)
            cards &= cards - 1
    return float(total)


@kernel
def _estimate(state: State, rules: Rules, result: NDArray[np.float64]) -> None:
    best = second = odds = 0.0
    for seat in range(rules["seats"]):
        points = result[MARGIN, seat] = _prospects(state["players"][seat], rules)
        best, second = max(best, points), max(second, min(best, points))
    for seat in range(rules["seats"]):
        result[WIN, seat] = math.exp((result[MARGIN, seat] - best) / _POINTS_A_LOGIT)
        odds += result[WIN, seat]
        result[MARGIN, seat] -= second if result[MARGIN, seat] == best else best
    for seat in range(rules["seats"]):
        result[WIN, seat] /= odds


@kernel
def _worth(player: Player, rules: Rules, card: int) -> int:
    """Roughly the points that a card brings its owner, in halves: its own, and others' bonuses."""
    data, kind = rules["cards"][card], kind_of(card)
    points = card_score(player, rules, card)
    for zone in range(3):
        cards = player["zones"][zone]
        while cards:
            other = rules["cards"][64 * zone + lowest_bit(cards)]
            points += other["bonus"] * (other["counted"][kind] & bit_of(card) != 0)
            cards &= cards - 1
    worth = 2 * points + int(data["bonus"])
    if kind != SPELL:
        worth += habitat_count(player, rules, data["habitat"])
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
