"""What every bot promises, and that the good ones are good."""

import pickle
import random

import pytest

from aquatica.bots import Budget, NoMoveError, analyse, decide, evaluate_view, make_bot
from aquatica.game import Game, Move
from tests.game.playing import DEAL, random_game
from tests.sizes import INTERPRETED, size

SEARCH = f"iterations={size(300, 3)}"
SEARCHERS = [f"{name}:{SEARCH}" for name in ("ismcts", "determinized", "guided")]
BOTS = ["random", "greedy", "net", "casual", "plan", f"ismcts:rollout=random,{SEARCH}", *SEARCHERS]


def decision(seed, players=2):
    game, rng = random_game(seed, players, moves=30), random.Random(seed)
    while game.phase != "main":
        game.push(rng.choice(game.legal_moves))
    return game


@pytest.mark.parametrize("spec", BOTS)
@pytest.mark.parametrize("players", [2, 4])
def test_every_legal_move_is_rated_and_its_line_can_be_played(spec, players):
    game = decision(1, players)
    analysis = analyse(make_bot(spec), game)
    assert sorted(str(value.move) for value in analysis.moves) == sorted(map(str, game.legal_moves))
    for value in analysis.moves:
        assert 0 <= value.win <= 1
        assert value.line[0] == value.move
        trial = game.copy()
        for move in value.line:
            assert trial.mover == game.mover
            trial.push(move)


@pytest.mark.parametrize("spec", BOTS)
def test_a_record_and_the_seats_own_log_give_the_same_answer(spec):
    game, bot = decision(2), make_bot(spec)
    log = Game.from_record(game.view().log())
    assert analyse(bot, game, 5).moves == analyse(bot, log, 5).moves


@pytest.mark.parametrize("name", ["ismcts", "guided"])
def test_stopping_once_the_move_is_settled_gives_the_move_of_the_whole_search(name):
    bot = make_bot(f"{name}:threads=1,iterations={size(1500, 3)}")
    for seed in range(size(8, 1)):
        game = decision(seed)
        assert decide(bot, game, seed) == analyse(bot, game, seed).best


@pytest.mark.parametrize("spec", SEARCHERS)
def test_a_search_spends_its_iterations_on_the_moves_asked_for(spec):
    view = decision(3).view()
    wanted = view.legal_moves[:2]
    analysis = make_bot(spec).analyse(view, budget=Budget(size(500, 4)), moves=wanted)
    assert {value.move for value in analysis.moves} == set(wanted)
    assert analysis.iterations == size(500, 4)


@pytest.mark.skipif(INTERPRETED, reason="filling a tree takes thousands of iterations")
def test_guided_goes_on_searching_with_a_full_tree():
    analysis = analyse(make_bot("guided:iterations=20000,memory=1,threads=1"), decision(4))
    assert analysis.iterations == 20000


def test_guided_gives_every_root_move_a_try():
    analysis = analyse(make_bot(f"guided:iterations={size(500, 120)}"), decision(5))
    assert min(value.visits for value in analysis.moves) >= 1


@pytest.mark.parametrize("budget", [{"iterations": 0}, {"iterations": -1}, {"ms": float("nan")}])
def test_a_budget_that_cannot_be_spent_is_refused(budget):
    with pytest.raises(ValueError, match="budget"):
        Budget(**budget)


def test_a_bot_moves_only_for_its_own_seat_and_before_the_end(draft):
    bot = make_bot("random")
    with pytest.raises(NoMoveError, match="seat 1's move"):
        bot.choose(Game(seed=1).view(2))
    with pytest.raises(NoMoveError, match="over"):
        bot.choose(random_game(1).view())
    with pytest.raises(NoMoveError, match="C48"):
        bot.analyse(Game.from_record(DEAL, cards=draft).view(), moves=[Move.parse("play C48")])


def test_a_prepared_bot_carries_its_net_to_another_process(monkeypatch):
    game, bot = decision(6), make_bot("net")
    expected = analyse(bot, game).moves
    monkeypatch.setattr(
        "aquatica.training.stand_in.find_weights", lambda setup: pytest.fail("sought")
    )
    assert analyse(pickle.loads(pickle.dumps(bot)), game).moves == expected


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_outlook_adds_up_and_is_exact_at_the_end(players):
    assert sum(evaluate_view(decision(7, players).view(1)).win) == pytest.approx(1)
    game = random_game(7, players)
    wins = [(seat in game.winners) / len(game.winners) for seat in range(1, players + 1)]
    assert evaluate_view(game.view(2)).win == pytest.approx(wins)


def test_the_never_buy_plan_buys_only_when_it_must():
    game, bot = Game(seed=8), make_bot("plan:goal=never-buy")
    while not game.over and len(game.history) < size(1000, 20):
        move = decide(bot, game)
        assert move.verb != "buy" or {other.verb for other in game.legal_moves} == {"buy"}
        game.push(move)


@pytest.mark.skipif(INTERPRETED, reason="whole games of search")
@pytest.mark.parametrize(
    ("better", "worse", "players"),
    [
        ("greedy", "random", 2),
        ("ismcts:iterations=100", "random", 3),
        ("net", "greedy", 2),
        ("net", "greedy", 3),
        ("guided:iterations=50", "greedy", 4),
    ],
)
def test_the_better_bot_wins_most_games_from_any_seat(better, worse, players):
    good, bad, wins = make_bot(better), make_bot(worse), 0
    for number in range(24):
        game, seat = Game(players, seed=number), number % players + 1
        while not game.over:
            game.push(decide(good if game.mover == seat else bad, game))
        wins += seat in game.winners
    assert wins >= 16


@pytest.mark.skipif(INTERPRETED, reason="needs a real search")
@pytest.mark.parametrize("spec", ["net", "ismcts:iterations=2000", "guided:iterations=500"])
def test_a_lost_bot_still_keeps_its_best_cards(spec, draft):
    """With no chance left, only the margin tells the moves apart."""
    choices = (
        (before, {move: score_after(before, move) for move in before.legal_moves})
        for seed in range(400)
        for before, _step in list(random_game(seed, cards=draft).replay())[-40:]
        if before.phase == "replace"
    )
    telling = (one for one in choices if max(one[1].values()) - min(one[1].values()) >= 10)
    for _ in range(4):
        lost, scores = next(telling)
        lost.correct(3 - lost.mover, marker=900)
        assert scores[decide(make_bot(spec), lost)] > min(scores.values())


def score_after(game, move):
    after = game.copy()
    after.push(move)
    return after.scores[game.mover - 1]
