import random

import pytest

from aquatica.bots import make_bot
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.session.fairness import check_fairness, follows_shuffle, rearranged
from tests.game.playing import random_game
from tests.sizes import size


def played(draft, spec):
    session = GameSession(Game(cards=draft, seed=3), ("random", spec))
    for _ in range(size(30, 8)):
        session.advance()
    return session.game


def test_rearranging_changes_only_what_the_mover_cannot_see(draft):
    game = random_game(2, 3, draft, moves=60)
    other = rearranged(game, random.Random(0))
    assert other.view().log() == game.view().log()
    assert all(
        (other.view(seat).hand == game.view(seat).hand) == (seat == game.mover)
        for seat in (1, 2, 3)
    )


def test_an_honest_bot_passes_and_repeats_its_moves(draft):
    found = check_fairness(played(draft, "casual"), {2: make_bot("casual")}, deals=2)
    (bot,) = found.bots
    assert found.fair
    assert bot.repeated == bot.decisions > 0
    assert bot.deals == 2 * bot.decisions


def test_a_bot_that_sees_the_hands_is_caught(draft):
    spec = f"cheat:iterations={size(200, 20)}"
    found = check_fairness(played(draft, spec), {2: make_bot(spec)}, deals=1)
    assert found.bots[0].changes
    assert not found.fair


@pytest.mark.parametrize("stacked", [False, True])
def test_a_card_that_did_not_come_off_the_top_is_caught(draft, stacked):
    game = Game(cards=draft, seed=3)
    move = f"buy {game.view().columns[1][0]}"
    top = game.copy().push(move).revealed
    game.push(move, next(card for card in game.view().unseen[1] if (card != top) == stacked))
    assert follows_shuffle(game) is not stacked
