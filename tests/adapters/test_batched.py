import random

import numpy as np
import pytest

from aquatica.adapters.batched import BatchedEnv
from aquatica.adapters.encoding import ActionError
from aquatica.adapters.observation import observe
from aquatica.engine import Position
from aquatica.engine.layout import AT_RANDOM
from tests.adapters import plain_observation
from tests.game.playing import random_game
from tests.random_games import random_setup
from tests.sizes import size


def plain(position, seat):
    return np.concatenate(
        [part.ravel() for part in plain_observation.observe(position, seat).values()]
    )


def random_actions(batch, rng):
    return (rng.random(batch.action_mask.shape) * batch.action_mask).argmax(axis=1)


@pytest.mark.parametrize("seed", range(size(8, 1)))
def test_the_observation_is_the_one_that_saved_policies_know(seed):
    setup = random_setup(random.Random(seed))
    for game, _step in list(
        random_game(seed, setup.players, setup.cards, setup.rules, 120).replay()
    )[::3]:
        for seat in range(setup.players):
            assert np.array_equal(observe(game.position, seat), plain(game.position, seat))


@pytest.mark.parametrize(("players", "skip_forced"), [(2, True), (4, False)])
def test_every_row_is_a_sound_game_as_its_mover_sees_it(players, skip_forced):
    env, rng = (
        BatchedEnv(3, players, "draft", "recover=free", skip_forced),
        np.random.default_rng(1),
    )
    batch, ended, forced = env.reset(1), 0, 0
    for _ in range(size(500, 20)):
        position = Position(env.setup, env._states[:1])
        assert position.fault() is None and batch.seat[0] == position.seat
        assert np.array_equal(batch.observation[0], plain(position, position.seat))
        assert np.flatnonzero(batch.action_mask[0]).tolist() == env.actions.numbered(
            position.legal_moves()
        )
        forced += (batch.action_mask.sum(axis=1) == 1).sum()
        batch = env.step(random_actions(batch, rng))
        assert batch.reward.sum() == pytest.approx(0, abs=1e-6)
        assert not batch.reward[~batch.terminated].any()
        ended += batch.terminated.sum()
    assert bool(forced) != skip_forced and ended >= size(3, 0)


def test_a_seed_repeats_and_an_illegal_action_changes_nothing():
    env = BatchedEnv(2)
    first = env.reset(5)
    actions = random_actions(first, np.random.default_rng(0))
    for wrong in ([actions[0], -1], [actions[0], first.action_mask[1].argmin()], [0.5, 1], [1]):
        with pytest.raises(ActionError):
            env.step(wrong)
    stepped = env.step(actions)
    assert np.array_equal(env.reset(5).observation, first.observation)
    assert np.array_equal(env.step(actions).observation, stepped.observation)
    assert not np.array_equal(*first.observation)


def test_a_seed_holds_through_later_resets():
    def deals(seed):
        env = BatchedEnv(np.int64(2))
        return [env.reset(given).observation.tobytes() for given in (seed, None, None)]

    assert deals(5) == deals(np.int64(5)) and len({*deals(5), *deals(6)}) == 6


def test_the_end_of_a_game_can_be_read_though_the_next_has_begun():
    env, rng = BatchedEnv(1, 3, skip_forced=False), np.random.default_rng(1)
    batch = env.reset(1)
    while not batch.terminated[0]:
        assert not batch.final_observation.any() and not batch.final_scores.any()
        position, actor = Position(env.setup, env._states[:1].copy()), batch.seat[0]
        actions = random_actions(batch, rng)
        batch = env.step(actions)
    position.apply(env.actions.codes[actions[0]], AT_RANDOM)
    assert position.over
    assert batch.final_scores[0].tolist() == [position.score(seat) for seat in range(3)]
    assert np.array_equal(batch.final_observation[0], plain(position, actor))
    assert batch.action_mask.any() and not np.array_equal(
        batch.observation, batch.final_observation
    )
