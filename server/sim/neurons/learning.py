"""The delta rule, and its back-propagation through hidden layers."""

from __future__ import annotations

from ..compiling import kernel, subroutine
from .network import LINEAR, LOGISTIC, RELU, TANH, Floats, Network, forward, miss, unit_span

DIVERGED_NET = 1e6


@kernel
def learn(network: Network, weights: Floats, inputs: Floats, targets: Floats, rate: float) -> bool:
    """Learn from one pattern. False, with nothing changed, if the network has diverged."""
    forward(network, weights, inputs)
    if _has_diverged(network):
        return False
    last = len(network.sizes) - 1
    for unit in range(len(targets)):
        network.deltas[last, unit] = miss(network, unit, targets[unit]) * slope(network, last, unit)
    for layer in range(last - 1, 0, -1):
        _pass_back(network, weights, layer)
    for layer in range(1, last + 1):
        sources = network.signals[layer - 1]
        for unit in range(network.sizes[layer]):
            row = weights[unit_span(network, layer, unit)]
            step = rate * network.deltas[layer, unit]
            for source in range(len(row)):
                row[source] += step * sources[source]
    return True


@subroutine
def slope(network: Network, layer: int, unit: int) -> float:
    """A step has no slope. At the output, the perceptron's and the adaline's rules do without."""
    activation, signal = network.activations[layer], network.signals[layer, unit]
    if activation == LOGISTIC:
        return float(signal * (1.0 - signal))
    if activation == TANH:
        return float(1.0 - signal * signal)
    if activation == RELU:
        return 1.0 if signal > 0.0 else 0.0
    return 1.0 if activation == LINEAR or layer == len(network.sizes) - 1 else 0.0


@subroutine
def _pass_back(network: Network, weights: Floats, layer: int) -> None:
    """A hidden unit takes the blame for the units that it feeds, in proportion to the weights."""
    deltas = network.deltas[layer, : network.sizes[layer]]
    for unit in range(len(deltas)):
        deltas[unit] = 0.0
    for fed in range(network.sizes[layer + 1]):
        row, blame = weights[unit_span(network, layer + 1, fed)], network.deltas[layer + 1, fed]
        for unit in range(len(deltas)):
            deltas[unit] += blame * row[unit]
    for unit in range(len(deltas)):
        deltas[unit] *= slope(network, layer, unit)


@subroutine
def _has_diverged(network: Network) -> bool:
    for layer in range(1, len(network.sizes)):
        for unit in range(network.sizes[layer]):
            if not abs(network.nets[layer, unit]) < DIVERGED_NET:
                return True
    return False
