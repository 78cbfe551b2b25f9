import random
import subprocess
import sys

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from aquatica.adapters.encoding import ActionError
from aquatica.adapters.observation import named_parts
from aquatica.adapters.pettingzoo import AquaticaEnv, env
from aquatica.cards import HouseRules
from aquatica.game import Game, IllegalMoveError
from tests.adapters.plain_observation import observe

# These are what PettingZoo says of every game with masks that is not on its own list of them.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


@pytest.mark.parametrize(("players", "rules"), [(2, []), (3, ["recover=free"]), (4, [])])
def test_passes_the_api_test(players, rules):
    api_test(env(players=players, rules=HouseRules.parse(rules)), num_cycles=300)


def test_passes_the_seed_and_render_tests():
    seed_test(env, num_cycles=100)
    render_test(env)


def test_a_seed_fixes_a_series_of_different_deals():
    def deals(seed):
        table = AquaticaEnv()
        for given in (seed, None):
            table.reset(given)
            yield table.game.record()

    assert list(deals(1)) == list(deals(1))
    assert len({*deals(1), *deals(2)}) == 4


def test_masks_hold_the_legal_moves_and_the_winner_gets_the_reward(draft):
    table, rng, final = AquaticaEnv(players=3, cards=draft), random.Random(0), {}
    table.reset(0)
    for agent in table.agent_iter():
        seen, reward, over, _, _ = table.last()
        legal = np.flatnonzero(seen["action_mask"])
        assert {table.actions.move(action) for action in legal} == set(table.game.legal_moves)
        assert table.observation_space(agent).contains(seen)
        final[agent] = reward
        table.step(None if over else rng.choice(legal))
    [winner] = table.game.winners
    assert final == {f"player_{seat - 1}": 1 if seat == winner else -0.5 for seat in (1, 2, 3)}


def test_only_the_mover_has_a_mask_since_it_would_show_their_hand():
    table = AquaticaEnv()
    table.reset(0)
    assert not table.observe("player_1")["action_mask"].any()


def test_an_observation_does_not_change_with_hidden_cards():
    game, rng = Game(3, seed=0), random.Random(0)
    for _ in range(60):
        game.push(rng.choice(game.legal_moves))
    other = game.position.concealed(0).redealt(1)

    def same(seat):
        one, two = observe(game.position, seat), observe(other, seat)
        return all(np.array_equal(one[name], two[name]) for name in one)

    assert same(0)
    assert not same(1)


def test_a_bad_action_is_refused_with_its_cause():
    table = AquaticaEnv()
    table.reset(0)
    with pytest.raises(IllegalMoveError, match="recover"):
        table.step(table.actions.action("recover"))
    for action in (-1, len(table.actions), 0.5, None):
        with pytest.raises(ActionError):
            table.step(action)
    assert not table.game.history


@pytest.mark.parametrize(
    ("adapter", "module", "package"),
    [("pettingzoo", "pettingzoo", "pettingzoo"), ("openspiel", "pyspiel", "open_spiel")],
)
def test_a_missing_extra_gets_the_install_command(adapter, module, package):
    script = f"import sys; sys.modules['{module}'] = None; import aquatica.adapters.{adapter}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"pip install {package}" in done.stderr.splitlines()[-1]


def test_every_step_has_the_same_info_keys_and_the_state_holds_every_hand():
    table = AquaticaEnv(cards="draft", rules="level=creatures+1")
    table.reset(seed=1)
    assert table.infos["player_0"] == {"score": 1, "ending": ""}
    assert table.state_space.contains(table.state())
    hands = named_parts(table.game.setup, table.state())["hands"]
    assert hands.sum(axis=1).tolist() == [3, 3]
