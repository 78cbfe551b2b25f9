"""The statistics of a suite, with rollouts whose true means are known."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from aquatica.analysis.kinds import Stage
from aquatica.arena.moves import rating
from aquatica.arena.moves.candidates import as_turns
from aquatica.arena.moves.lines import read_line
from aquatica.arena.moves.rating import Rater, proven_chance
from aquatica.arena.moves.values import SuitePosition
from aquatica.cards import CardSet
from aquatica.game import Game
from tests.cases import case

GAME = Game(seed=3)
VIEW = GAME.view().position
LINES = [read_line(GAME.setup, f"buy {card}") for card in GAME.view().columns[0]]


class KnownPlayer:
    """Each deal has luck that all turns share, and each turn has noise of its own."""

    first_deals, proof_work = 8, 0

    def __init__(self, chances, seed):
        self.chances, self.seed = dict(zip(LINES, chances, strict=True)), seed

    def results(self, position, line, numbers):
        def noise(key):
            return np.random.default_rng([self.seed, key, numbers.start]).normal(0, 1, len(numbers))

        return self.chances[line] + 0.3 * noise(0) + 0.1 * noise(line[0])


@pytest.fixture(autouse=True)
def _no_proofs(monkeypatch):
    monkeypatch.setattr(rating, "proven_chance", lambda view, line, work: None)


def rated(chances, seed, effort=300, listed=5):
    position = SuitePosition(0, 1, Stage.OPENING, as_turns(VIEW, LINES[:listed]))
    rater = Rater(KnownPlayer(chances, seed), VIEW, position)
    rater.deepen(effort, likely={1})
    return position, rater


def loss(position, turn):
    return fmean(one for _, one in position.losses(turn))


def test_the_best_of_equal_turns_is_not_flattered_by_having_been_picked():
    positions = [rated([0.5] * 5, seed)[0] for seed in range(200)]
    flattered = fmean(
        max(map(one.chance, one.turns)) - one.chance(one.turns[1]) for one in positions
    )
    assert flattered > 0.012
    for place in (0, 1):
        assert abs(fmean(loss(one, one.turns[place]) for one in positions)) < 0.003


def test_a_turn_s_chance_and_its_gap_are_unbiased_and_lie_within_their_errors():
    chances = [0.5, 0.52, 0.47, 0.4, 0.2]
    positions = [rated(chances, seed)[0] for seed in range(200)]
    for place in (0, 2, 4):
        pairs = [(one, one.turns[place]) for one in positions]
        own = [(one.chance(turn) - chances[place]) / one.error(turn) for one, turn in pairs]
        true_gap = chances[1] - chances[place]
        gaps = [
            (one.chance(one.turns[1]) - one.chance(turn) - true_gap)
            / one.gap_error(one.turns[1], turn)
            for one, turn in pairs
        ]
        for errors in (own, gaps):
            assert abs(np.mean(errors)) < 0.2 and 0.75 < np.std(errors) < 1.25


def test_rollouts_go_to_close_and_likely_turns_and_a_greater_effort_adds_only_what_is_new():
    position, rater = rated([0.5, 0.5, 0.5, 0.1, 0.1], seed=1, effort=1000)
    baseline, likely, close, far, _ = (turn.deals for turn in position.turns)
    assert baseline == likely > close >= 4 * far == 32
    before = rater.rollouts
    rater.deepen(1000, likely={1})
    assert rater.rollouts == before
    rater.deepen(2000, likely={1})
    assert position.turns[1].deals == 2 * likely >= 16 * position.turns[3].deals


def test_a_turn_that_is_rated_apart_changes_nothing_and_may_be_the_best():
    position, rater = rated([0.5, 0.4, 0.4, 0.4, 0.7], seed=1, listed=4)
    before = repr(position)
    assert loss(position, rater.rate_apart(LINES[4], 200)) == pytest.approx(-0.2, abs=0.06)
    assert repr(position) == before


def test_the_same_moves_in_another_order_are_one_turn(draft):
    game = Game(
        cards=CardSet("cheap", tuple(replace(card, level=1, cost=1) for card in draft)), seed=3
    )
    orders = ["cast S01, cast S02, buy", "cast S02, cast S01, buy", "cast S02, buy"]
    lines = [read_line(game.setup, f"{order} {game.view().columns[0][0]}") for order in orders]
    assert len(as_turns(game.view().position, lines)) == 2


def test_a_turn_that_wins_at_once_is_proven():
    view = case("win-in-one").view().position
    assert 1 in {proven_chance(view, (move,), 0) for move in view.legal_moves()}
