"""The delta rule and back-propagation, against answers found in other ways."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

from benchmarks.neurons import SAME_WORK, peer_of, train_peer
from tests.sim.neurons import twin
from tests.sim.neurons.twin import trained


@pytest.mark.parametrize("hidden", ["logistic", "tanh", "relu", "linear"])
@pytest.mark.parametrize("output", ["logistic", "linear", "sign"])
def test_an_update_follows_the_numerical_gradient(hidden, output):
    shape = {"hidden": 5, "layers": 2, "hidden_activation": hidden, "activation": output}
    model = trained(task="letter", learning_rate=0.1, **shape)
    before = model.training.weights.copy()
    model.advance(1)
    gradient = twin.derivative(
        lambda weights: (twin.misses(model, weights, model.last_pattern) ** 2).sum() / 2, before
    )
    assert np.abs(gradient[:130]).max() > 1e-4, "the first layer has nothing to learn"
    np.testing.assert_allclose(model.training.weights - before, -0.1 * gradient, atol=1e-9)


def test_a_threshold_unit_follows_the_perceptron_rule():
    model = trained(task="xor", activation="threshold", shuffle=False)
    weights = model.training.weights.copy()
    for a, b in [(0, 0), (0, 1), (1, 0), (1, 1)] * 5:
        signals = np.array([a, b, -1])
        weights += 0.5 * ((a ^ b) - int(weights @ signals > 0)) * signals
    model.advance(20)
    np.testing.assert_allclose(model.training.weights, weights)


@pytest.mark.parametrize("hidden", ["threshold", "sign"])
def test_no_blame_passes_through_a_step(hidden):
    start, later = (trained(n, task="xor", hidden=2, hidden_activation=hidden) for n in (0, 5))
    changed = start.training.weights != later.training.weights
    assert not changed[:6].any()
    assert changed[6:].any()


@pytest.mark.parametrize(
    "settings",
    [
        {"task": "mammals"},
        {"task": "letter", "hidden": 6},
        {"task": "ridge", "hidden": 3, "layers": 3, "hidden_activation": "tanh"},
        {"task": "shapes", "hidden": 9, "hidden_activation": "relu"},
    ],
)
def test_training_matches_scikit_learn(settings):
    model = trained(**SAME_WORK, **settings)
    theirs = train_peer(*peer_of(model), epochs=20)
    assert np.abs(theirs - model.training.weights).max() > 0.01
    model.advance(20 * model.ticks_per_step)
    np.testing.assert_allclose(model.training.weights, theirs, atol=1e-10)


@pytest.mark.parametrize("seed", range(2001, 2011))
def test_iris_reaches_95_percent_within_500_epochs(seed):
    iris = load_iris()
    species = iris.target_names[iris.target]
    rows = [",".join(map(str, [*row, name])) for row, name in zip(iris.data, species, strict=True)]
    table = "\n".join(rows).encode()
    model = trained(500, seed=seed, hidden=4, patterns=table, reading={"test_share": 0})
    assert model.metrics()["accuracy"] >= 0.95


def test_an_epoch_shows_each_training_pattern_once_and_no_test_pattern():
    model, orders = trained(task="letter"), set()
    for _ in range(5):
        order = [model.advance(1) or model.last_pattern for _ in range(6)]
        assert sorted(order) == np.flatnonzero(~model.patterns.testing).tolist()
        orders.add(tuple(order))
    assert len(orders) > 1


@pytest.mark.parametrize("output", ["logistic", "threshold", "sign", "linear"])
@pytest.mark.parametrize("hidden", list(twin.FUNCTIONS))
def test_the_metrics_are_those_of_the_weights(hidden, output):
    shape = {"hidden": 5, "hidden_activation": hidden, "activation": output}
    model = trained(3, task="ring", learning_rate=0.05, **shape)
    weights, patterns, metrics = model.training.weights, model.patterns, model.metrics()
    says_yes = twin.outputs(model, weights, patterns.inputs) > (0 if output == "sign" else 0.5)
    for prefix, rows in {"": ~patterns.testing, "test_": patterns.testing}.items():
        error = np.mean(twin.misses(model, weights, rows) ** 2)
        assert metrics[f"{prefix}error"] == pytest.approx(error)
        assert metrics[f"{prefix}accuracy"] == (says_yes == patterns.targets)[rows].mean()


@pytest.mark.parametrize("seed", range(1, 13))
def test_too_large_a_rate_stops_the_run_with_finite_figures(seed):
    model = trained(100, seed=seed, activation="linear", learning_rate=2)
    assert model.stopped == "diverged", "exploding weights can have the right signs by chance"
    assert np.isfinite([*model.training.weights, model.metrics()["error"]]).all()


def test_the_time_of_the_target_is_kept_when_the_run_goes_on():
    stopping, endless = trained(1000), trained(1000, stop="never")
    assert (stopping.stopped, endless.stopped) == ("target", None)
    assert endless.metrics()["learned_at"] == stopping.step == stopping.metrics()["learned_at"]
    assert np.isnan(trained(stopping.step - 1).metrics()["learned_at"])
