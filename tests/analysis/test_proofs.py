"""Proofs, checked against a plain search of true games; and what the bots do with them."""

import random
from itertools import islice

import pytest

from aquatica.analysis.proofs import Prover, prove
from aquatica.bots import decide, make_bot
from aquatica.cards import load_cards
from aquatica.game import Game
from aquatica.game.codes import decode_move
from tests.cases import case
from tests.game.playing import random_game
from tests.random_games import random_setup
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="too many moves to try")


def after(game, move):
    game = game.copy()
    game.push(move)
    return game


def wins_this_turn(game, seat):
    """In this one deal, with every card known."""
    if game.over:
        return game.winners == (seat,)
    return game.mover == seat and any(
        wins_this_turn(after(game, m), seat) for m in game.legal_moves
    )


def is_lost(game, seat):
    if game.over:
        return seat not in game.winners
    if game.mover != seat:
        return wins_this_turn(game, game.mover)
    return all(is_lost(after(game, move), seat) for move in game.legal_moves)


def wins_with_no_card_seen(game, seat):
    if game.over:
        return game.winners == (seat,)
    if game.mover != seat or game.history[-1].revealed:
        return False
    return any(wins_with_no_card_seen(after(game, move), seat) for move in game.legal_moves)


@pytest.fixture(scope="module")
def last_moves(draft):
    make_bot("net").prepare(random_game(0, cards=draft, moves=0).setup)  # compiles the rules
    games = [random_game(seed, 2 + seed % 3, draft) for seed in range(12)]
    return [game.rewound(-back) for game in games for back in range(1, 7)]


def proofs_of(game):
    position = game.view().position
    found = prove(position, position.legal_moves())
    return {decode_move(game.setup, code): proof for code, proof in found.items()}


def test_a_proof_holds_in_other_deals_too(last_moves):
    seen = set()
    for game in last_moves:
        for move, proof in list(proofs_of(game).items())[:2]:
            holds = wins_this_turn if proof.wins else is_lost
            assert holds(after(game.view().sample(1), move), game.mover), game.record()
            seen.add((proof.wins, proof.wins and proof.moves > 1))
    assert seen == {(True, False), (True, True), (False, False)}


def forces_a_win(game, seat, turns):
    """In this one deal, before `seat` has ended so many turns."""
    if game.over:
        return game.winners == (seat,)
    if not turns:
        return False
    if game.mover != seat:
        return all(forces_a_win(after(game, move), seat, turns) for move in game.legal_moves)
    games = sorted((after(game, move) for move in game.legal_moves), key=lambda one: not one.over)
    return any(forces_a_win(one, seat, turns - (one.mover != seat)) for one in games)


@pytest.fixture(scope="module")
def net_games():
    games, bot = [Game(cards=load_cards("standard-2"), seed=n) for n in range(30)], make_bot("net")
    for game in games:
        while not game.over:
            game.push(decide(bot, game))
    return games


def later_proofs(games, wins):
    """(game, move, proof), where the first round proves no win, nor that move."""
    for game in (game.rewound(-back) for game in games for back in range(2, 9)):
        position = game.view().position
        prover, moves = Prover(position), position.legal_moves()
        prover.first_round(moves)
        if not any(proof.wins for proof in prover.found.values()):
            prover.later_rounds(moves, wins, 30_000)
            later = [(code, proof) for code, proof in prover.found.items() if proof.rounds == 1]
            for code, proof in later[:1]:
                yield game, decode_move(game.setup, code), proof


@pytest.mark.parametrize("wins", [True, False])
def test_a_proof_of_the_next_round_holds_in_other_deals(net_games, wins):
    found = list(islice(later_proofs(net_games, wins), 3))
    assert found
    for game, move, proof in found:
        world, winner = after(game.view().sample(1), move), game.mover if wins else 3 - game.mover
        assert proof.wins == wins
        assert forces_a_win(world, winner, 2 - (wins and world.mover != winner)), game.record()


def test_a_win_proved_for_the_next_round_is_named_and_then_won(net_games):
    bot, rival = make_bot("guided:iterations=3000,threads=1"), make_bot("guided:iterations=200")
    game, _, _ = next(later_proofs(net_games, True))
    best = bot.analyse(game.view()).moves[0]
    assert (best.proven, best.proven_rounds, best.win) == ("wins", 1, 1)
    for deal in range(5):
        world = game.view().sample(deal)
        while not world.over:
            world.push(decide(bot if world.mover == game.mover else rival, world))
        assert world.winners == (game.mover,)


def test_no_win_that_needs_no_luck_goes_unproved(last_moves):
    for game in last_moves[::3]:
        proved = {move for move, proof in proofs_of(game).items() if proof.wins}
        plain = {m for m in game.legal_moves if wins_with_no_card_seen(after(game, m), game.mover)}
        assert plain <= proved


def test_a_proof_ends_on_any_cards_and_house_rules():
    rng, wins = random.Random(2), 0
    for seed in range(15):
        setup = random_setup(rng)
        game = random_game(seed, setup.players, setup.cards, setup.rules)
        last, proofs = game.history[-1], proofs_of(game.rewound(-1))
        if game.winners == (last.seat,):
            assert proofs[last.move] == (True, 1, 0)
            wins += 1
    assert wins


@pytest.mark.parametrize("spec", ["casual", "net", "expert", "master", "guided:iterations=1"])
def test_a_win_in_one_move_is_taken(spec):
    game = case("win-in-one")
    assert {str(decide(make_bot(spec), game, seed)) for seed in range(4)} <= {
        "play C28",
        "play C29",
    }


def test_an_analysis_says_wins_and_loses_apart_from_99_and_1_percent():
    bot = make_bot("guided:iterations=500")
    values = bot.analyse(case("win-in-one").view()).moves
    assert [(one.proven, one.win) for one in values[:2]] == [("wins", 1)] * 2
    assert all(0 < one.win < 1 for one in values if not one.proven)
    values = bot.analyse(case("loses-at-once").view()).moves
    assert {str(one.move): one.proven for one in values}["play C21"] == "loses"
    assert values[0].proven is None and values[-1].proven == "loses"


def test_close_rivals_share_the_effort():
    view = case("starved-rival").view()
    first, second, *_ = make_bot("guided:iterations=20000,threads=1").analyse(view).moves
    assert second.visits > first.visits / 10


def test_the_first_move_has_the_best_chance_whatever_the_seed():
    bot, view = make_bot("guided:iterations=20000,threads=1"), case("worse-turn-first").view()
    chances = [[one.win for one in bot.analyse(view, seed).moves] for seed in range(4)]
    assert all(one == sorted(one, reverse=True) for one in chances)
    assert max(one[0] for one in chances) - min(one[0] for one in chances) < 0.1


def test_a_range_holds_what_the_bot_then_wins():
    view, player, wins = case("drifting-chance").view(), make_bot("guided:iterations=100"), 0
    best = make_bot("guided:iterations=20000,threads=1").analyse(view).moves[0]
    for deal in range(40):
        game = after(view.sample(deal), best.move)
        while not game.over:
            game.push(decide(player, game, deal))
        wins += view.seat in game.winners
    assert abs(wins / 40 - best.win) < best.uncertainty + 0.1  # the games' own noise is 0.08


def test_a_novice_overlooks_cards_that_it_could_use():
    game = random_game(1, moves=0)
    best = decide(make_bot("net"), game)
    moves = [decide(make_bot("net:oversight=0.5"), game, seed) for seed in range(60)]
    assert 15 < moves.count(best) < 45
