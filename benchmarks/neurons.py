"""Training pattern by pattern, against scikit-learn's MLPRegressor on the same work.

Both start from the same weights and make the same updates: a linear output, plain SGD on one
pattern at a time, no momentum and no penalty. We also score every pattern after each epoch.
A "whole run" adds the charts and checkpoints, which weigh most on short runs of tiny epochs.
"""

import sys
import time
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

import forethought

REQUIRED_RATIO = 15
REPEATS = 3
UPDATES = 10_000
RATE = 0.01
SAME_WORK = {"activation": "linear", "learning_rate": RATE, "shuffle": False, "stop": "never"}


def large_table(rows=10_000, columns=100):
    """CSV with a class that depends on every column."""
    inputs = np.random.default_rng(1).integers(-999, 1000, (rows, columns - 1))
    header = [*(f"x{number}" for number in range(1, columns)), "sign"]
    lines = ([*row, "plus" if sum(row) > 0 else "minus"] for row in inputs.tolist())
    return "\n".join(",".join(map(str, line)) for line in (header, *lines)).encode()


def peer_of(model):
    """An MLPRegressor with the model's present weights, and the patterns for its `fit`."""
    lesson, layers = model.lesson, list(model.network.layers(model.training.weights))
    inputs, targets = lesson.inputs[lesson.training], lesson.targets[lesson.training]
    patterns = inputs, targets[:, 0] if targets.shape[1] == 1 else targets
    peer = MLPRegressor(
        hidden_layer_sizes=model.network.sizes[1:-1].tolist(),
        activation=model.parameters.hidden_activation,
        solver="sgd",
        alpha=0,
        batch_size=1,
        learning_rate_init=model.parameters.learning_rate,
        momentum=0,
        shuffle=False,
        warm_start=True,
        n_iter_no_change=sys.maxsize,
    )
    peer.partial_fit(*(column[:1] for column in patterns))
    peer.coefs_ = [layer[:, :-1].T.copy() for layer in layers]
    peer.intercepts_ = [-layer[:, -1] for layer in layers]
    return peer, patterns


def train_peer(peer, patterns, epochs):
    """Returns its weights, laid out like ours."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        peer.set_params(max_iter=epochs).fit(*patterns)
    layers = zip(peer.coefs_, peer.intercepts_, strict=True)
    return np.concatenate([np.vstack([weights, -bias]).T.ravel() for weights, bias in layers])


def race(settings):
    """Seconds a pattern for them, our model and a whole run; then how far the weights differ."""
    run, bare = (forethought.run("neurons", steps=0, **SAME_WORK, **settings) for _ in range(2))
    model = bare.model
    epochs = max(UPDATES // model.ticks_per_step, 1)
    peer, patterns = peer_of(model)
    times = [time.process_time()]
    weights = train_peer(peer, patterns, epochs)
    times.append(time.process_time())
    model.advance(epochs * model.ticks_per_step)
    times.append(time.process_time())
    run.advance(epochs)
    times.append(time.process_time())
    return *np.diff(times) / model.clock, np.abs(weights - model.training.weights).max()


def main():
    table = {"patterns": large_table(), "reading": {"test_share": 0}}
    cases = {
        "AND": {"task": "and"},
        "XOR, 2 hidden": {"task": "xor", "hidden": 2},
        "mammals": {"task": "mammals"},
        "letter": {"task": "letter"},
        "shapes, local": {"task": "shapes", "coding": "local"},
        "spirals, 8 + 8 hidden": {"task": "spirals", "hidden": 8, "layers": 2},
        "10,000 × 100, 4 hidden": {**table, "hidden": 4},
        "10,000 × 100, 32 hidden": {**table, "hidden": 32},
        "10,000 × 100, 64 hidden": {**table, "hidden": 64},
    }
    forethought.run("neurons", steps=1)
    print(f"Microseconds of CPU time a pattern, best of {REPEATS}")
    print(f"{'':24}{'scikit-learn':>13}{'ours':>8}{'ratio':>7}{'whole run':>11}  weights differ by")
    ratios = []
    for name, settings in cases.items():
        theirs, ours, whole, gap = np.min([race(settings) for _ in range(REPEATS)], axis=0)
        ratios.append(theirs / whole)
        times = f"{theirs * 1e6:13.0f}{ours * 1e6:8.2f}"
        print(f"{name:24}{times}{theirs / ours:6.0f}×{theirs / whole:10.0f}×  {gap:.0e}")
    if min(ratios) < REQUIRED_RATIO:
        sys.exit(f"Slower than the required {REQUIRED_RATIO}×")


if __name__ == "__main__":
    main()
