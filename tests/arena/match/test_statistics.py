import math
import random

import pytest

from aquatica.arena.bench.ratings import rate
from aquatica.arena.match.sprt import Sprt
from aquatica.errors import AquaticaError
from aquatica.reports.figures import interval
from aquatica.stats import Estimate, Shares, elo, expected_share, mean, ratio, share


def deal(rng, chance):
    return ((rng.random() < chance) + (rng.random() < chance)) / 2


def test_a_clean_sweep_does_not_claim_certainty():
    sweep, rout = share([1] * 20), share([0] * 20)
    assert (sweep.value, sweep.high, rout.value, rout.low) == (1, 1, 0, 0)
    exact_bound = 0.025 ** (1 / 20)
    assert exact_bound - 0.05 < sweep.low <= exact_bound
    assert rout.high == pytest.approx(1 - sweep.low)


@pytest.mark.parametrize("chance", [0.01, 0.2, 0.5, 0.97])
@pytest.mark.parametrize("deals", [5, 60])
def test_a_share_s_interval_holds_the_truth_95_times_in_100(chance, deals):
    rng = random.Random(1)
    estimates = [share(deal(rng, chance) for _ in range(deals)) for _ in range(500)]
    assert sum(estimate.low <= chance <= estimate.high for estimate in estimates) >= 465


def test_deals_that_luck_decides_narrow_the_interval():
    split, scattered = share([0.5] * 100), share([0, 1] * 50)
    assert 0 < split.high - split.low < (scattered.high - scattered.low) / 4


def test_a_mean_has_student_s_interval():
    assert mean([1, 3]).high == pytest.approx(2 + 12.706)
    assert mean(range(11)).low == pytest.approx(5 - 2.228, abs=0.005)
    assert mean([4]) == Estimate(4, -math.inf, math.inf)


def test_elo_is_zero_at_an_even_share_for_any_table():
    assert elo(10 / 11) == pytest.approx(400)
    assert elo(0.25, even_share=0.25) == 0
    assert expected_share(elo(0.4, 0.25), 0.25) == pytest.approx(0.4)


def test_an_endless_lead_is_null_in_json_and_a_bound_in_words():
    lead = share([1] * 20).map(elo)
    assert lead.to_json("elo") == {"elo": None, "elo_low": round(lead.low, 6), "elo_high": None}
    assert interval(lead, "+.0f") == "over +252"


@pytest.mark.parametrize(("lead", "wrong"), [(0, "gain"), (60, "no gain")])
def test_the_sequential_test_errs_about_one_time_in_twenty(lead, wrong):
    rng = random.Random(2)
    verdicts = []
    for _ in range(400):
        test = Sprt(0, 60)
        while not test.verdict:
            test.deals.add(deal(rng, expected_share(lead)))
        verdicts.append(test.verdict)
    assert 5 <= verdicts.count(wrong) <= 30


@pytest.mark.parametrize("bounds", [(20, 0), (0, math.nan), (0, 1e9)])
def test_senseless_elo_bounds_are_refused(bounds):
    with pytest.raises(AquaticaError, match="must rise"):
        Sprt(*bounds)


def round_robin(rng, truth, deals):
    pairings = {}
    for second in range(len(truth)):
        for first in range(second):
            pairings[first, second] = shares = Shares()
            for _ in range(deals):
                shares.add(deal(rng, expected_share(truth[first] - truth[second])))
    return rate(len(truth), pairings, known={1: 0})


def test_rating_intervals_hold_the_true_ratings():
    rng, truth = random.Random(3), [-300, 0, 100, 350]
    tables = [round_robin(rng, truth, 40) for _ in range(100)]
    for bot in (0, 2, 3):
        assert sum(table[bot].low <= truth[bot] <= table[bot].high for table in tables) >= 90
        assert all(table[bot].high - table[bot].low < 250 for table in tables)
    assert tables[0][1] == Estimate(0, 0, 0)


def test_a_bot_that_loses_everything_gets_a_finite_rating():
    ratings = round_robin(random.Random(4), [-9000, 0, 9000], 10)
    assert -3000 < ratings[0].value < -300 and 300 < ratings[2].value < 3000


def test_a_ratio_s_interval_holds_the_truth_though_a_group_s_values_hang_together():
    rng, held = random.Random(5), 0
    for _ in range(400):
        counts = [rng.randint(1, 20) for _ in range(60)]
        found = ratio((count * rng.gauss(3, 1), count) for count in counts)
        held += found.low <= 3 <= found.high
    assert 365 <= held <= 392


@pytest.mark.parametrize("lead", [0, 25, 50])
def test_an_open_test_knows_about_how_many_more_games_it_needs(lead):
    rng, told, taken = random.Random(6), 0, 0
    for _ in range(60):
        sprt, asked_at = Sprt(0, 50), 20
        while not sprt.verdict:
            sprt.deals.add(deal(rng, expected_share(lead)))
            told += sprt.games_to_go(2) if sprt.deals.count == asked_at else 0
        taken += 2 * max(0, sprt.deals.count - asked_at)
    assert 0.5 < told / taken < 2
