"""The gain of a card, against the scores before and after it enters its zone."""

import dataclasses

import numpy as np
import pytest

from aquatica.bots.prospects import PROSPECTS, best_gains, survey
from aquatica.cards import CardSet, standard_cards
from aquatica.cards.model import Bonus
from aquatica.engine.layout import bit_of, kind_of
from aquatica.engine.options import zone_is_full
from aquatica.engine.scoring import score_of
from aquatica.game import Game
from tests.game.playing import random_game


def gain_of(prospects, player, rules, card):
    cards = [0, 0]
    cards[kind_of(card)] = bit_of(card)
    return best_gains(prospects, player, rules, *cards)[0]


def test_a_gain_is_what_the_card_adds_in_place_of_the_one_that_is_missed_least():
    position = random_game(3, moves=0).position.copy()
    player, rules, chance = position.state["players"][0], position.rules, np.random.default_rng(0)
    codes = [code for code in position.setup.by_code if kind_of(code) < 2]
    full_zones = 0
    for _ in range(60):
        card, *others = chance.permutation(codes)[:10].tolist()
        for kind in range(2):
            player["zones"][kind] = sum([bit_of(c) for c in others if kind_of(c) == kind][:5])
        prospects, kind = np.zeros(1, PROSPECTS)[0], kind_of(card)
        survey(prospects, player, rules)
        gain, before = gain_of(prospects, player, rules, card), score_of(player, rules)
        if zone_is_full(player, kind):
            full_zones += 1
            player["zones"][kind] ^= bit_of(prospects["least"][kind])
            assert before - score_of(player, rules) == prospects["loss"][kind]
        player["zones"][kind] |= bit_of(card)
        assert gain == max(0, score_of(player, rules) - before)
    assert 10 < full_zones < 50


@pytest.mark.parametrize("corals", [(2, 5), (7, 0)])
def test_the_gain_of_a_card_that_counts_corals_follows_them(corals):
    first, *rest = standard_cards()
    pearl = dataclasses.replace(first, points=0, bonus=2, bonus_per=Bonus.CORAL)
    position = Game(cards=CardSet("pearls", (pearl, *rest)), seed=1).position.copy()
    player, prospects = position.state["players"][0], np.zeros(1, PROSPECTS)[0]
    for ready in corals:
        player["ready"] = ready
        assert (
            gain_of(prospects, player, position.rules, position.setup.codes[pearl.id]) == 2 * ready
        )
