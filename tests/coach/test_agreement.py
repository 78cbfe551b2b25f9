"""Over whole games, every screen tells the same of a decision, and what it tells is true."""

import random

import pytest

from aquatica.bots import decide, make_bot
from aquatica.coach import advice
from aquatica.coach.review import review
from aquatica.game import Game
from aquatica.game.narrate import describe_move
from aquatica.progress.puzzles import Puzzle
from tests.sizes import INTERPRETED

pytestmark = [
    pytest.mark.skipif(INTERPRETED, reason="whole games of search"),
    pytest.mark.usefixtures("few_futures"),
]
SPEC = "guided:iterations=120"


@pytest.fixture(scope="module", params=[2, 3, 4])
def game(request):
    game, player = Game(request.param, seed=request.param), make_bot("beginner")
    while not game.over:
        game.push(decide(player, game))
    return game


def test_the_hint_tutor_review_graph_and_puzzle_agree(game):
    fresh, kept = (review(game, make_bot(SPEC), keep=True) for _ in range(2))
    assert kept.to_json() == fresh.to_json() and kept.marked()
    coach, graph = make_bot(SPEC), {at.entry: at for at in kept.graph}
    for decision in kept.decisions:
        view, move = decision.view, decision.move
        hint, why_not = advice.advise(view, coach), advice.compare(view, move, coach)
        assert hint.best.line == why_not.best.line == decision.comparison.best.line
        assert hint.analysis.value_of(move).loss == why_not.loss == decision.loss
        assert why_not.mark == decision.mark
        assert bool(advice.warning(view, move, coach)) == (decision.mark == "blunder")
        if at := graph.get(decision.entry):
            assert at.win[view.seat - 1] == hint.best.value.win
            assert sum(at.win) == pytest.approx(1)
        if decision.mark:
            assert why_not.best.reason == decision.comparison.best.reason
            puzzle = Puzzle.from_decision(decision)
            assert not puzzle.judge([hint.best.move], coach).mark
            assert puzzle.judge([move], coach).mark == decision.mark
        for option in (hint.best, *hint.alternatives):
            assert option.move in view.legal_moves
            first = describe_move(view, option.move)
            assert option.turn.lower().startswith(first.lower())


def test_each_claim_of_a_win_is_played_out(game):
    coach, claims = make_bot(SPEC), 0
    for before, _step in list(game.replay())[-40:]:
        for option in advice.advise(before.view(), coach).options:
            if option.value.proven == "wins":
                claims += 1
                check_win(before.view().sample(claims), option)
    assert claims or game.mover not in game.winners


def check_win(game, option):
    """In a fresh deal, against random replies, and within the turns that the sentence states."""
    seat, chance, prover = game.mover, random.Random(0), make_bot("guided:iterations=20000")
    turns = len(game.turns) + (not game.turns or game.turns[-1].seat != seat)
    game.push(option.move)
    assert game.over == ("Wins at once" in option.reason)
    while not game.over:
        game.push(decide(prover, game) if game.mover == seat else chance.choice(game.legal_moves))
    assert game.winners == (seat,)
    assert len(game.turns) - turns <= option.value.proven_rounds * game.players
    assert option.value.proven_rounds == 0 or "Wins this turn" not in option.reason
