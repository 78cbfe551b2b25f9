"""The race inputs: builds against the engine's scores, and the vector steps against plain loops."""

import numpy as np
import pytest

from aquatica.cards.model import Bonus
from aquatica.engine.layout import bit_of, kind_of
from aquatica.engine.options import zone_is_full
from aquatica.engine.scoring import score_of
from aquatica.net.builds import build_for
from aquatica.net.evaluation import WORKSPACE
from search.jit import kernel
from search.net.lanes import lanes_equal, largest_of, sum_of
from search.net.model import allocate
from tests.net.test_gains import empty_board

ROUGH = (Bonus.PAIR, Bonus.CORAL, Bonus.HABITAT_KIND)


@kernel
def by_lanes(values, low, high, wanted):
    equal = lanes_equal(values, 0, wanted), lanes_equal(values, 1, wanted)
    return largest_of(values, low, high), sum_of(values, low, high), equal


def test_the_vector_steps_agree_with_plain_loops():
    chance = np.random.default_rng(0)
    for size in range(0, 126, 5):
        values = chance.integers(0, 256, 128).astype(np.uint8)
        values[[63, 127]], wanted = 0, int(values[:63].max())
        picked = chance.permutation([*range(63), *range(64, 127)])[:size].tolist()
        low, high = (sum(1 << n % 64 for n in picked if n // 64 == half) for half in range(2))
        equal = [sum(1 << n for n in range(64) if values[at + n] == wanted) for at in (0, 64)]
        chosen = values[picked].tolist()
        expected = max(chosen, default=0), sum(chosen), tuple(equal)
        assert by_lanes(values, low, high, wanted) == expected


@pytest.mark.parametrize("name", ["standard-2", "standard-3"])
def test_each_step_of_a_build_adds_what_the_engine_scores(name):
    player, rules, codes = empty_board(name, ROUGH)
    chance = np.random.default_rng(0)
    workspace, steps = allocate(WORKSPACE)[0], 0
    for _ in range(40):
        cards = chance.permutation(codes)[:8].tolist()
        zones, held = (
            tuple(sum(bit_of(card) for card in some if kind_of(card) == kind) for kind in range(2))
            for some in (cards[:3], cards[3:])
        )
        player["zones"][:2] = zones
        build = build_for(workspace, player, rules, held)
        built = build["cards"][: build["length"]].tolist()
        assert len(set(built)) == len(built) and set(built) <= set(cards[3:])
        for card, gain in zip(built, build["steps"].tolist(), strict=False):
            if zone_is_full(player, kind_of(card)):
                break
            before = score_of(player, rules)
            player["zones"][kind_of(card)] |= bit_of(card)
            assert gain == score_of(player, rules) - before + rules["play_points"][card]
            steps += 1
    assert steps > 100
