"""The player of playouts and of training games."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from aquatica.analysis.playouts import NetPlayers, play_out
from aquatica.analysis.proofs import Prover
from aquatica.bots import analyse, make_bot
from aquatica.engine.layout import BUY, MOVE_CODES, verb_of
from aquatica.game import Game
from aquatica.net.evaluation import FEW_MOVES, PACKED_NET
from aquatica.training.net_games import play_net_games
from search.net.model import allocate
from tests.net.net_positions import net_positions, shipped
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="needs hundreds of games")
CASES = Path(__file__).parent.parent / "data" / "cases"


def first_moves(players, position, seeds):
    view = position.concealed(position.seat)
    return players.play(seeds, view, rounds=0)["steps"]["move"][:, 0].tolist()


@pytest.mark.parametrize("seats", [2, 4])
def test_its_move_is_the_same_however_the_hidden_cards_lie(seats):
    players = NetPlayers(Game(seats).setup, shipped(seats).nets)
    for position in net_positions(seats, 6):
        assert len(set(first_moves(players, position, range(3)))) == 1


def test_it_takes_every_win_that_the_prover_finds_within_the_turn():
    wins = 0
    for position in net_positions(2, 40):
        view = position.concealed(position.seat)
        prover = Prover(view)
        prover.first_round(view.legal_moves(), 200)
        if any(proof.wins and not proof.rounds for proof in prover.found.values()):
            playouts = play_out(shipped(2), view, [], range(2), 0)
            assert playouts["win"].all() and not playouts["rounds"].any()
            wins += 1
    assert wins > 20


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_policy_head_seldom_drops_the_move_that_the_net_likes_best(seats):
    setup, headless = Game(seats).setup, allocate(PACKED_NET)
    headless[0] = shipped(seats).nets[0]
    headless["head_rows"] = 0
    both = [NetPlayers(setup, nets, looks_ahead=False) for nets in (shipped(seats).nets, headless)]
    wide = (one for one in net_positions(seats, 30) if len(one.legal_moves()) > FEW_MOVES)
    agree = [
        first_moves(both[0], position, [0]) == first_moves(both[1], position, [0])
        for position in itertools.islice(wide, 600)
    ]
    assert 0.85 < np.mean(agree) < 1


@pytest.mark.parametrize(
    ("name", "wins"), [("last-column", 0.5), ("race-won", 0.66), ("race-lost", 0.77)]
)
def test_the_chance_stated_in_a_race_is_near_what_playing_it_out_wins(name, wins):
    """A net with no clock gives these 79%, 16% and 88%.

    In the first, a search finds a tie at 142, while a playout wins or loses by one slip. The other
    figures are from 200 games each by `guided:iterations=100`, so they are good to 6 points.
    """
    game, bot = Game.load(CASES / f"misjudged-{name}.txt"), make_bot("guided:iterations=10000")
    for seed in range(3):
        assert analyse(bot, game, seed).moves[0].win == pytest.approx(wins, abs=0.11)


def test_a_bias_holds_against_the_policy_head():
    setup, bias = Game().setup, np.zeros(MOVE_CODES, np.float32)
    buys = [code for code in range(MOVE_CODES) if verb_of(code) == BUY]
    bias[buys] = -10
    bought = [0, 0]
    for game in play_net_games(setup, shipped(2), range(40), 0, shipped(2), bias):
        for seat, move, _ in game.steps.tolist()[:-8]:  # a sure win is taken all the same
            bought[seat == game.challenger] += move in buys
    assert 20 * bought[1] < bought[0], "it may buy only when nothing else is legal"


def test_only_a_blunder_is_noted_as_a_move_whose_cost_training_gives_back():
    def share_given_back(**settings):
        players = NetPlayers(Game().setup, shipped(2).nets, looks_ahead=False)
        for name, value in settings.items():
            players.policies[name] = value
        games = players.play(range(10))
        return (games["steps"]["move"] != games["steps"]["best"]).sum() / games["length"].sum()

    assert share_given_back(noise=0.025) == 0
    assert 0.02 < share_given_back(blunders=0.1) < 0.1
