"""A ratio means something only if the other program does the same work."""

import pytest

from aquatica.bots import Budget, make_bot
from aquatica.cards import load_cards
from aquatica.game import Game
from benchmarks.baselines import cpp, python
from benchmarks.speed.measure import RANDOM_PLAYOUTS, Pairs, positions
from tests.sizes import INTERPRETED, size

needs_compiler = pytest.mark.skipif(cpp.COMPILER is None, reason="there is no C++ compiler")


@needs_compiler
@pytest.mark.parametrize("cards", ["draft", "tests/data/conformance/wide.csv"])
def test_the_cpp_rules_agree_with_the_engine(cards, pytestconfig):
    card_set = load_cards(cards if cards == "draft" else pytestconfig.rootpath / cards)
    with cpp.cpp_program(card_set) as program:
        assert cpp.first_disagreement(program, size(9, 2), seed=0) is None
        assert not program.agrees_with(Game(cards=card_set, seed=0))


@needs_compiler
@pytest.mark.skipif(INTERPRETED, reason="it compares long searches")
def test_the_cpp_search_spreads_its_visits_as_ours_does(draft):
    game, iterations = Game(cards=draft, seed=1), 20_000
    ours = make_bot(RANDOM_PLAYOUTS, threads=1).analyse(game.view(), 0, Budget(iterations))
    with cpp.cpp_program(draft) as program:
        _, theirs = program.search(game, iterations, seed=0)
    assert max(theirs, key=theirs.get) == ours.best
    assert sum(abs(theirs[one.move] - one.visits) for one in ours.moves) < 0.4 * iterations


def test_the_python_search_tries_every_legal_move():
    game = positions()[-1]
    visits = python.search(python.plain_copy(game), 40, seed=0)
    assert set(visits) == set(map(str, game.legal_moves))
    assert sum(visits.values()) == 40


def test_pairs_take_turns_to_go_first_and_are_judged_by_the_median_ratio():
    calls = []

    def measure(name, values):
        return lambda repeat: calls.append(name) or values[repeat]

    pairs = Pairs.of(measure("a", [2, 30, 4]), measure("b", [1, 1, 1]), repeats=3)
    assert "".join(calls) == "abbaab"
    assert pairs.row("", "{} and {}").result == "4.00× (2.00-30.00)"
    assert [pairs.row("", "", least=n).met for n in (4, 5)] == [True, False]
    assert [pairs.row("", "", most=n).met for n in (4, 3)] == [True, False]
