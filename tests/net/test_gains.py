"""The gain of a card, against the scores before and after it enters its zone."""

import dataclasses

import numpy as np
import pytest

from aquatica.cards import CardSet, load_cards, standard_cards
from aquatica.cards.model import Bonus
from aquatica.engine.layout import bit_of, kind_of
from aquatica.engine.options import zone_is_full
from aquatica.engine.scoring import score_of
from aquatica.game import Game
from aquatica.net.gains import (
    CARD_GAINS,
    best_card,
    compute_gains,
    gain_of,
    reset_gains,
    two_best_gains,
)
from tests.game.playing import random_game

ROUGH = (Bonus.PAIR, Bonus.TIER3, Bonus.HABITAT_KIND)


def empty_board(name, rough):
    """A player, the rules and the creatures and buildings of a set, less its `rough` bonuses."""
    exact = [
        dataclasses.replace(card, bonus=0, bonus_per=None) if card.bonus_per in rough else card
        for card in load_cards(name)
    ]
    position = random_game(3, cards=CardSet(name, tuple(exact)), moves=0).position.copy()
    codes = [code for code in position.setup.by_code if kind_of(code) < 2]
    return position.state["players"][0], position.rules, codes


@pytest.mark.parametrize("name", ["standard-2", "standard-3"])
def test_a_gain_is_what_the_card_adds_in_place_of_the_one_that_is_missed_least(name):
    player, rules, codes = empty_board(name, ROUGH)
    chance = np.random.default_rng(0)
    full_zones = 0
    for _ in range(60):
        card, *others = chance.permutation(codes)[:10].tolist()
        for kind in range(2):
            player["zones"][kind] = sum([bit_of(c) for c in others if kind_of(c) == kind][:5])
        prospects, kind = np.zeros(1, CARD_GAINS)[0], kind_of(card)
        reset_gains(prospects, player, rules)
        rest = [c for c in chance.permutation(codes)[:5].tolist() if c not in others]
        gains = sorted([0, 0, *(gain_of(prospects, player, rules, c) for c in rest)])
        sets = [sum(bit_of(c) for c in rest if kind_of(c) == k) for k in range(2)]
        for k in range(2):
            compute_gains(prospects, player, rules, k, sets[k])
        of_creatures = [gain_of(prospects, player, rules, c) for c in rest if kind_of(c) == 0]
        assert two_best_gains(prospects["gains"], *sets) == (gains[-1], gains[-2])
        assert best_card(prospects["gains"], sets[0], 0)[0] == max([0, *of_creatures])

        gain, before = gain_of(prospects, player, rules, card), score_of(player, rules)
        if zone_is_full(player, kind):
            full_zones += 1
            player["zones"][kind] ^= bit_of(prospects["least"][kind])
            assert before - score_of(player, rules) == prospects["loss"][kind]
        player["zones"][kind] |= bit_of(card)
        assert gain == score_of(player, rules) - before
    assert 10 < full_zones < 50


@pytest.mark.parametrize("corals", [(2, 5), (7, 0)])
def test_the_gain_of_a_card_that_counts_corals_follows_them(corals):
    first, *rest = standard_cards()
    pearl = dataclasses.replace(first, points=0, bonus=2, bonus_per=Bonus.CORAL)
    position = Game(cards=CardSet("pearls", (pearl, *rest)), seed=1).position.copy()
    player, prospects = position.state["players"][0], np.zeros(1, CARD_GAINS)[0]
    card = bit_of(position.setup.codes[pearl.id])
    for ready in corals:
        player["ready"] = ready
        compute_gains(prospects, player, position.rules, 0, card)
        assert two_best_gains(prospects["gains"], card, 0) == (2 * ready, 0)
