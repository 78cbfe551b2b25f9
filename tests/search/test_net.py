"""The net against the same arithmetic in plain NumPy."""

import numpy as np
import pytest

from search.jit import entry
from search.net import learn, model, passes
from tests.sizes import size

WORDS, SEATS = 8, 3
NET, PACKED = model.net_dtype(WORDS), model.net_dtype(WORDS, packed=True)
WORKSPACE = model.workspace_dtype(WORDS)


@entry
def run_net(nets, workspaces, viewer, result):
    model.forward(nets[0], workspaces[0], WORDS, viewer)
    model.read_outputs(workspaces[0], SEATS, viewer, result)


@entry
def run_pass(nets, table, workspaces, learners, samples, order):
    learn.learn(nets, table, workspaces[0], learners[0], samples, order, SEATS)


def random_nets(count):
    nets = model.allocate(NET, count)
    model.initialise(nets, 1)
    nets[0]["w1"] = np.random.default_rng(2).integers(-100, 100, nets[0]["w1"].shape) / 1024
    nets[0]["curves"] = np.random.default_rng(3).uniform(-0.1, 0.3, model.FIRST)
    nets[0]["b1"] = np.round(nets[0]["b1"] * 1024) / 1024  # the steps of a packed first layer
    return nets


def random_features(rng):
    return np.bitwise_and.reduce(rng.integers(0, 2**63, (3, WORDS)))


def plain_outputs(net, features):
    bits = np.unpackbits(features.view(np.uint8), bitorder="little").astype(np.float64)
    first = np.maximum(0, bits @ net["w1"] + net["b1"])
    second = np.maximum(0, (first + net["curves"] * first**2) @ net["w2"] + net["b2"])
    outputs = np.maximum(0, second @ net["w3"] + net["b3"]) @ net["w4"] + net["b4"]
    odds = np.exp(outputs[:SEATS])
    return np.array([odds / odds.sum(), model.MARGIN_UNIT * outputs[4 : 4 + SEATS]])


def evaluate(packed, workspaces, features, viewer):
    result = np.zeros((2, 4))
    workspaces[0]["features"] = features
    run_net(packed, workspaces, viewer, result)
    return result[:, :SEATS]


def test_running_sums_give_what_a_fresh_evaluation_gives():
    rng, nets, packed = np.random.default_rng(0), random_nets(1), model.allocate(PACKED)
    model.pack(nets[0], packed[0])
    workspaces = model.allocate(WORKSPACE)
    for step in range(size(300, 10)):
        features, viewer = random_features(rng), step % SEATS
        result = evaluate(packed, workspaces, features, viewer)
        assert np.array_equal(result, evaluate(packed, model.allocate(WORKSPACE), features, viewer))
        expected = np.roll(plain_outputs(nets[0], features), viewer, axis=1)
        assert result == pytest.approx(expected, abs=1e-3)


def teach(nets, samples, order, rate, means=0):
    table, learners = model.flat(nets).reshape(4, -1), model.allocate(learn.learner_dtype(WORDS))
    table[learn.VARIANCE], learners["rate"], learners["means"] = 1, rate, means
    run_pass(nets, table, model.allocate(WORKSPACE), learners, samples, order)
    return table


def test_the_gradient_is_the_slope_of_the_loss():
    rng, nets = np.random.default_rng(3), random_nets(4)
    samples = np.zeros(1, learn.sample_dtype(WORDS))
    features = samples[0]["features"] = random_features(rng)
    target = np.array([[0.2, 0.7, 0.1], [1.0, -2.0, 3.0]])
    samples[0]["target"][:, :SEATS] = target
    # With a step of zero, the momentum is left holding a tenth of the gradient.
    table = teach(nets, samples, np.zeros(1, np.int64), 0.0)
    weights, gradient = table[learn.WEIGHTS], 10 * table[learn.MOMENTUM]

    def loss():
        wins, margins = plain_outputs(nets[0], features)
        squares = ((margins - target[1]) / model.MARGIN_UNIT) ** 2
        return -(target[0] * np.log(wins)).sum() + 0.125 * squares.sum()

    for name in NET.names:
        start = NET.fields[name][1] // 4
        index = start + np.abs(gradient[start : start + nets[0][name].size]).argmax()
        before, kept = loss(), weights[index]
        weights[index] += 1e-4
        assert (loss() - before) / 1e-4 == pytest.approx(gradient[index], rel=0.02), name
        weights[index] = kept


def random_samples(count, seed):
    rng, samples = np.random.default_rng(seed), np.zeros(count, learn.sample_dtype(WORDS))
    for index, sample in enumerate(samples):
        sample["features"], sample["viewer"] = random_features(rng), index % SEATS
        sample["target"][0, rng.integers(SEATS)] = 1
    return samples


def test_the_gradient_of_a_batch_is_the_sum_of_its_samples_gradients():
    samples = random_samples(5, 6)
    alone = [teach(random_nets(4), samples, np.array([n]), 0.0) for n in range(5)]
    together = teach(random_nets(4), samples, np.arange(5), 0.0)
    expected = sum(table[learn.MOMENTUM] for table in alone)
    assert np.allclose(together[learn.MOMENTUM], expected, atol=1e-5)
    assert not together[learn.GRADIENT].any()


def test_a_feature_that_is_always_on_does_not_move_its_row():
    samples, nets = random_samples(8, 7), random_nets(4)
    samples["features"][:, 0] |= 1
    before, means = nets[0]["w1"].copy(), passes.feature_means(samples)
    teach(nets, samples, np.arange(8), 0.1, means)
    moved = np.abs(nets[0]["w1"] - before).max(axis=1)
    assert means[0] == 1
    assert moved[0] < 1e-5 < np.median(moved)


@pytest.mark.parametrize("count", [0, 5, 100])
def test_a_shuffled_order_has_each_sample_once_and_mostly_beside_its_neighbour(count):
    order = passes.shuffled(random_samples(count, 8), 1)
    assert sorted(order) == list(range(count))
    assert count < 100 or 0.8 < np.mean(np.diff(order) == SEATS) < 0.95


@pytest.mark.parametrize("layer", [1, 2, 3])
def test_a_unit_that_is_never_on_is_started_afresh_once_there_are_samples_enough_to_tell(layer):
    nets, activations = random_nets(4), np.full((3, model.FIRST), 50)
    weights, biases = nets[0][f"w{layer}"], nets[0][f"b{layer}"]
    biases[3], activations[layer - 1, 3] = -20, 0
    before = weights.copy()
    passes.reset_dead_units(nets, activations, 100, 1)
    assert biases[3] == -20
    passes.reset_dead_units(nets, activations, 10_000, 1)
    assert biases[3] > 0
    assert np.flatnonzero((weights != before).any(axis=0)).tolist() == [3]


def test_training_learns_which_feature_decides_the_winner():
    rng, nets = np.random.default_rng(4), model.allocate(NET, 4)
    model.initialise(nets, 5)
    samples = np.zeros(64, learn.sample_dtype(WORDS))
    for index, sample in enumerate(samples):
        sample["features"][0] = 1 << index % SEATS
        sample["features"][1] = 1 << int(rng.integers(8))
        sample["target"][0, index % SEATS] = 1
    teach(nets, samples, np.arange(size(200, 30) * learn.BATCH) % 64, 0.01)
    for sample in samples:
        assert plain_outputs(nets[0], sample["features"])[0] @ sample["target"][0, :SEATS] > 0.8


def test_training_pulls_sums_back_into_the_range_that_a_packed_net_can_hold():
    nets, packed = random_nets(4), model.allocate(PACKED)
    samples = np.zeros(1, learn.sample_dtype(WORDS))
    features = samples[0]["features"] = random_features(np.random.default_rng(5))
    samples[0]["target"][0, :SEATS] = 1 / SEATS
    nets[0]["w1"][:, 0] = -0.7  # a unit that is off, so that no error of the outputs reaches it

    def packed_net_is_right():
        model.pack(nets[0], packed[0])
        result = evaluate(packed, model.allocate(WORKSPACE), features, 0)
        return result == pytest.approx(plain_outputs(nets[0], features), abs=0.1)

    assert not packed_net_is_right()
    teach(nets, samples, np.zeros(8 * learn.BATCH, np.int64), 0.02)
    assert packed_net_is_right()
