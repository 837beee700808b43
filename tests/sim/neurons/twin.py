"""The network and its learning rule in plain NumPy."""

import numpy as np

import forethought

FUNCTIONS = {
    "logistic": lambda net: 1 / (1 + np.exp(-net)),
    "tanh": np.tanh,
    "linear": lambda net: net,
    "relu": lambda net: np.maximum(net, 0),
    "threshold": lambda net: np.heaviside(net, 0),
    "sign": np.sign,
}


def trained(epochs=0, **settings):
    return forethought.run("neurons", steps=epochs, **settings).model


def nets(model, weights, inputs):
    """Of each layer, for one pattern or for a row each."""
    found, signals = [], inputs
    for matrix in model.network.layers(weights):
        found.append(signals @ matrix[:, :-1].T - matrix[:, -1])
        signals = FUNCTIONS[model.parameters.hidden_activation](found[-1])
    return found


def outputs(model, weights, inputs):
    return FUNCTIONS[model.parameters.activation](nets(model, weights, inputs)[-1])


def misses(model, weights, rows):
    inputs, targets = model.patterns.inputs[rows], model.patterns.targets[rows]
    if model.parameters.activation == "sign":
        return 2 * targets - 1 - nets(model, weights, inputs)[-1]
    return targets - outputs(model, weights, inputs)


def error(model, weights):
    return np.mean(misses(model, weights, ~model.patterns.testing) ** 2)


def derivative(function, point, step=1e-5):
    """By central differences: a gradient of a number, or the Jacobian of a vector."""
    nudges = step * np.eye(len(point))
    return np.array([function(point + n) - function(point - n) for n in nudges]) / (2 * step)
