import random

import pytest
from rich.console import Console

from aquatica.cli.screen import board
from aquatica.cli.screen.console import _THEME
from aquatica.game import Game, Verb


def drawn(screen):
    console = Console(theme=_THEME, width=80)
    with console.capture() as captured:
        console.print(screen)
    return captured.get()


@pytest.mark.parametrize("players", [2, 4])
def test_every_choice_of_a_game_is_drawn_with_the_cards_that_it_is_about(players):
    shown = {Verb.PLAY, Verb.CAST, Verb.TAKE, Verb.DISCARD, Verb.REPLACE}
    mixed = 0
    for seed in range(2):
        game, rng = Game(players, seed=seed), random.Random(seed)
        while not game.over and len(game.entries) < 400:
            view = game.view()
            numbers = board.menu(view)
            text = drawn(board.for_this_choice(view, numbers))
            assert all(move.card in text for move in numbers if move.verb in shown)
            mixed += {Verb.PLAY, Verb.CAST} <= {move.verb for move in numbers}
            game.push(rng.choice(game.legal_moves))
    assert mixed, "an extra action offers a spell beside other cards"
