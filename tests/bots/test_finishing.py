"""A bot that has as good as won ends the game."""

import numpy as np
import pytest

from aquatica.bots import decide, finishing, make_bot
from aquatica.coach.advice import advise
from aquatica.game import Game


def games_against_a_beginner(spec, count):
    """Each game as it goes, with the bot in seat 1."""
    bots = make_bot(spec), make_bot("beginner")
    for seed in range(count):
        game = Game(seed=seed)
        while not game.over:
            game.push(decide(bots[game.mover - 1], game))
            yield game


def lengths_and_wins(spec, count):
    ended = (game for game in games_against_a_beginner(spec, count) if game.over)
    return np.sum([(len(game.entries), game.winners == (1,)) for game in ended], axis=0)


@pytest.mark.parametrize(("spec", "count"), [("strong", 12), ("guided:iterations=60", 12)])
def test_a_won_game_is_ended_sooner_and_still_won(spec, count, monkeypatch):
    moves, wins = lengths_and_wins(spec, count)
    monkeypatch.setattr(finishing, "WON", 2)
    moves_for_points, _ = lengths_and_wins(spec, count)
    assert wins == count
    assert moves < 0.8 * moves_for_points


def test_a_hint_says_when_it_is_for_the_quickest_win():
    bot, told = make_bot("guided:iterations=200"), []
    for game in games_against_a_beginner("strong", 2):
        if not game.over and game.mover == 1 and len(game.legal_moves) > 1:
            advice = advise(game.view(), bot)
            if "as good as won" in advice.best.reason:
                told.append(advice.analysis)
                assert advice.best.finish or not advice.best.plan
            assert ("margin" in advice.standing) == (0.01 < advice.best.value.win < 0.99)
    assert told
    for analysis in told:
        assert analysis.moves[0].win >= max(0.97, *(value.win for value in analysis.moves))
