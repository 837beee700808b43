"""Each example of the two lessons comes out as they say."""

import numpy as np
import pytest

from forethought.sim.errors import InputError
from forethought.sim.neurons.tasks import FUNCTIONS
from tests.sim.neurons import twin
from tests.sim.neurons.twin import trained

BY_HAND = {"start": "example", "activation": "threshold", "hidden_activation": "threshold"}


def truth_table(model):
    return twin.outputs(model, model.training.weights, model.patterns.inputs).ravel().tolist()


def test_the_examples_by_hand():
    assert trained(**BY_HAND).training.weights.tolist() == [0.844, 1, 1.221]
    assert truth_table(trained(task="and", **BY_HAND)) == [0, 0, 0, 1]
    assert truth_table(trained(task="or", **BY_HAND)) == [0, 1, 1, 1]
    assert truth_table(trained(task="xor", product=True, **BY_HAND)) == [0, 1, 1, 0]
    assert truth_table(trained(task="xor", hidden=2, **BY_HAND)) == [0, 1, 1, 0]
    with pytest.raises(InputError, match="has weights only for"):
        trained(task="xor", **BY_HAND)


def test_the_functions_do_what_their_names_say():
    a, b = trained().patterns.inputs.T.astype(bool)
    meanings = {"and": a & b, "or": a | b, "xor": a ^ b, "a": a, "b": b, "true": a | ~a}
    meanings |= {"a_not_b": a & ~b, "b_not_a": b & ~a}
    opposites = ["nand", "nor", "xnor", "not_a", "not_b", "false", "a_implies_b", "b_implies_a"]
    meanings |= dict(zip(opposites, (~column for column in meanings.values()), strict=True))
    for name in FUNCTIONS:
        assert (trained(task=name).patterns.targets.ravel() == meanings[name]).all(), name


@pytest.mark.parametrize("activation", ["threshold", "logistic", "sign", "linear"])
def test_one_neuron_learns_all_functions_but_xor_and_its_opposite(activation):
    def ending(task, **more):
        rate = 0.1 if activation in ("sign", "linear") else 0.5
        model = trained(task=task, activation=activation, learning_rate=rate, **more)
        model.advance(4 * 10_000)
        return model.stopped

    failures = {task: ending(task) for task in FUNCTIONS if ending(task) != "target"}
    assert failures == {"xor": "stalled", "xnor": "stalled"}
    assert ending("xor", product=True) == "target"


def test_a_hidden_layer_learns_xor():
    assert np.round(truth_table(trained(5000, task="xor", hidden=2))).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("task", "sizes", "training", "testing"),
    [("mammals", [3, 1], 5, 2), ("letter", [25, 3], 6, 3), ("shapes", [49, 2], 8, 4)],
)
def test_the_presets_are_tested_on_patterns_never_seen(task, sizes, training, testing):
    model = trained(1000, task=task)
    patterns = model.patterns
    assert (model.network.sizes.tolist(), model.stopped) == (sizes, "target")
    assert (model.ticks_per_step, patterns.testing.sum()) == (training, testing)
    assert len(np.unique(patterns.inputs, axis=0)) == training + testing


def test_distributed_coding_describes_new_shapes_and_local_coding_cannot():
    runs = [trained(1000, task="shapes", coding=coding) for coding in ("distributed", "local")]
    assert [run.metrics()["accuracy"] for run in runs] == [1, 1]
    assert runs[0].metrics()["test_accuracy"] > 0.5
    assert runs[1].metrics()["test_accuracy"] == 0


def test_the_ridge_sticks_in_a_strict_local_minimum_of_all_nine_weights():
    stuck, free = (trained(10_000, seed=seed, task="ridge", hidden=2) for seed in (9, 10))
    assert (stuck.stopped, free.stopped) == ("stalled", "target")

    def gradient(weights):
        return twin.derivative(lambda nudged: twin.error(stuck, nudged), weights)

    # Updates pattern by pattern jitter about the minimum; Newton's method finds its very bottom.
    bottom = stuck.training.weights.copy()
    for _ in range(10):
        curvatures, directions = np.linalg.eigh(twin.derivative(gradient, bottom, 1e-3))
        bottom -= directions @ (directions.T @ gradient(bottom) / np.abs(curvatures))
    assert np.abs(gradient(bottom)).max() < 1e-9
    assert curvatures.min() > 1e-6
    assert np.abs(bottom - stuck.training.weights).max() < 0.5
    assert twin.error(stuck, bottom) == pytest.approx(stuck.metrics()["error"], rel=0.01)
    assert twin.error(stuck, bottom) > 5 * free.metrics()["error"]
