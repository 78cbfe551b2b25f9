"""The net's inputs hold a seat's view, and nothing else."""

import numpy as np
import pytest

from aquatica.net.evaluation import WORKSPACE
from aquatica.net.features import WORDS, words_for, write_features
from search.net.model import allocate
from tests.game.playing import random_game


def features(position, viewer, workspaces=None):
    workspace = (allocate(WORKSPACE) if workspaces is None else workspaces)[0]
    write_features(position.copy().state, position.rules, workspace, viewer)
    return workspace["features"].copy()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_features_are_the_same_with_the_hidden_cards_named_removed_or_redealt(players):
    used = allocate(WORKSPACE)
    for number, (game, _step) in enumerate(random_game(players, players, moves=150).replay()):
        viewer = number % players
        view = game.position.concealed(viewer)
        expected = features(view, viewer)
        assert np.array_equal(features(game.position, viewer, used), expected)
        assert np.array_equal(features(view.redealt(number), viewer), expected)
        assert expected.min() >= 0
        assert not expected[words_for(players) : WORDS].any()


def test_features_differ_with_the_viewers_own_hand():
    position = random_game(1, moves=20).position
    other = position.concealed(0).redealt(1)
    assert not np.array_equal(features(position, 1), features(other, 1))
