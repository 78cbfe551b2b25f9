"""`View.sample`: a full game that fits all that a seat knows."""

import random
from collections import Counter

import pytest

from aquatica.game import Game
from tests.game.playing import DEAL, LOG, random_game
from tests.random_games import random_setup
from tests.sizes import size


@pytest.mark.parametrize("seed", range(size(25, 2)))
def test_a_sample_looks_the_same_to_the_seat_and_can_be_played_on(seed):
    setup = random_setup(random.Random(seed))
    view = random_game(seed, setup.players, setup.cards, setup.rules, moves=60).view(1)
    game = view.sample(seed)
    assert game.seat is None and game.position.fault() is None
    assert game.view(1).log() == view.log()
    assert Game.from_record(game.record()).history == game.history
    assert game.record() == view.sample(seed).record()


def test_hidden_hands_are_uniform_and_tell_nothing_of_the_true_one(draft):
    view, log = (Game.from_record(text, cards=draft).view(1) for text in (DEAL, LOG))
    assert view.sample(3).record() == log.sample(3).record()
    count = size(400, 40)
    held = Counter(card for seed in range(count) for card in view.sample(seed).view(2).hand)
    expected = 3 * count / len(view.unseen[0])
    assert sum((held[card] - expected) ** 2 / expected for card in view.unseen[0]) < 43.8  # p=0.001


def test_a_discard_that_nobody_saw_gets_a_card(draft):
    turns = "1: play C02, skip, end, draw 1 > C03, draw 1 > C04, draw 1 > C06\n"
    turns += "2: swap ?1, take C01 > C08"
    game = Game.from_record(LOG + turns, cards=draft).view().sample()
    assert draft[game.history[-2].move.card].discard_symbol


def test_cards_and_rules_may_be_given_as_the_command_line_gives_them(draft):
    game = Game(cards="draft", rules="refill=face-up head-start=2")
    assert (game.cards, game.rules.refill, game.scores) == (draft, "face-up", (1, 3))
    assert Game.from_record(DEAL, cards="draft").cards == draft
