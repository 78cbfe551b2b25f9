"""How playouts move the chances that a search found."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from aquatica.analysis import playouts
from aquatica.analysis.playouts import PLAYOUT, play_out
from aquatica.bots import Bot, chances, make_bot
from aquatica.bots.net import NetCache
from aquatica.game import Game
from search.tree import Proof, RootMove


def found(move, win, visits=1000, proof=None):
    return RootMove(move, visits, win, 0.005, 0.0, (move,), proof)


@pytest.fixture
def corrected(monkeypatch, draft):
    """Runs `with_chances` on playouts whose mean for each first move is given."""

    def run(moves, means, spread=0.1, turns=6000, lines=9999):
        def play(weights, position, line, numbers, seed, **options):
            count = len(numbers)
            futures, noise = np.zeros(count, PLAYOUT), np.random.default_rng(line[0])
            swing = noise.normal(0, spread, count)
            futures["chance"] = futures["win"] = means[line[0]] + swing - swing.mean()
            futures["rounds"], futures["length"] = 4, 1
            futures["steps"]["move"][:, 0] = np.arange(count) % lines
            return futures

        monkeypatch.setattr(chances, "play_out", play)
        return chances.with_chances(moves, None, Game(cards=draft).position, turns, 0)

    return run


def test_the_chance_is_the_same_whichever_of_two_equal_moves_the_search_put_first(corrected):
    means = {1: 0.4, 2: 0.55}
    one, other = (corrected([found(a, 0.5), found(3 - a, 0.499)], means)[0] for a in (1, 2))
    assert one.move == other.move == 2
    assert one.win == pytest.approx(other.win, abs=0.005)


def test_playouts_that_repeat_one_line_count_for_nothing(corrected):
    moves, means = [found(1, 0.5), found(2, 0.49)], {1: 0.0, 2: 1.0}
    best = corrected(moves, means, spread=0, lines=1)[0]
    assert (best.move, best.win) == (1, pytest.approx(0.5))
    assert best.uncertainty > 0.3


def test_noisy_playouts_do_not_overrule_the_search(corrected):
    moves, means = [found(1, 0.52), found(2, 0.5)], {1: 0.48, 2: 0.52}
    assert corrected(moves, means, spread=0.02)[0].move == 2
    assert corrected(moves, means, spread=0.4, turns=900)[0].move == 1


def test_a_move_that_was_hardly_searched_never_comes_first(corrected):
    moves = [found(1, 0.5), found(2, 0.5, visits=5), found(3, 0.45)]
    ranked = corrected(moves, {1: 0.45, 3: 0.46})
    assert ranked[0].move == 1
    assert [one.win for one in ranked] == sorted((one.win for one in ranked), reverse=True)


def test_proven_moves_keep_their_places_and_results(corrected):
    won, lost = found(1, 1.0, proof=Proof(True, 1)), found(4, 0.0, proof=Proof(False, 1))
    ranked = corrected([won, found(2, 0.5), found(3, 0.49), lost], {2: 0.3, 3: 0.6})
    assert (ranked[0], ranked[1].move, ranked[2].move, ranked[3]) == (won, 3, 2, lost)


def test_playouts_are_the_same_on_any_number_of_threads_and_each_has_its_own_deal(draft):
    position = Game(cards=draft, seed=1).view().position
    weights = NetCache(None)[position.setup]
    one, three = (
        play_out(weights, position, [], range(60), 5, rounds=3, threads=n) for n in (1, 3)
    )
    assert one.tobytes() == three.tobytes()
    assert len(set(one["chance"])) > 50


def test_an_analysis_by_the_clock_stops_its_playouts_when_the_time_is_up(draft, monkeypatch):
    played = []

    def late(*args, **options):
        futures = play_out(*args, **options)
        played.append((len(args[3]), len(futures)))
        return futures

    view, bot = Game(cards=draft, seed=1).view(), make_bot("guided:iterations=6000,ms=600000")
    monkeypatch.setattr(chances, "play_out", late)
    bot.analyse(view)
    assert all(wanted == got for wanted, got in played)
    played.clear()
    monkeypatch.setattr(playouts, "time", SimpleNamespace(perf_counter=lambda: math.inf))
    assert 0 < bot.analyse(view).moves[0].win < 1
    assert played[1][0] > 10 and {got for _, got in played[1:]} == {2}


def test_a_gap_has_the_error_of_a_paired_difference(draft):
    class Paired(Bot):
        """Its first two moves meet the same luck, and its third meets other luck."""

        def rank(self, query):
            luck = np.array([[0.03, 0], [0.03, 0], [0, 0.03]])
            return [
                RootMove(move, 100, win, 0.03, 0.0, (move,), deviations=row)
                for move, win, row in zip(query.moves, (0.5, 0.45, 0.45), luck, strict=False)
            ]

    _, alike, apart = Paired().analyse(Game(cards=draft, seed=1).view()).moves
    assert (alike.loss_error, alike.too_close) == (pytest.approx(0, abs=1e-6), False)
    assert (apart.loss_error, apart.too_close) == (pytest.approx(0.03 * 2**0.5), True)


def test_the_error_of_a_gap_between_rivals_grows_with_the_noise_of_their_playouts(corrected):
    def error(spread):
        one, other = corrected([found(1, 0.52), found(2, 0.5)], {1: 0.52, 2: 0.5}, spread)
        shared = one.correlation(other) * one.error * other.error
        return math.sqrt(one.error**2 + other.error**2 - 2 * shared)

    assert error(0.1) == pytest.approx(0.7 * 0.1 * (2 / 300) ** 0.5, rel=0.2)
    assert error(0.02) < error(0.1) / 4
