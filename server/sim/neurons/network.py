"""A layered network, and how activity flows through it.

The weights are one flat array, unit after unit. A unit's last weight is its threshold, which
listens to a constant -1, so that it is trained like any other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import sigmoid
from ..compiling import kernel, subroutine

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

Activation = Literal["logistic", "threshold", "sign", "linear"]
HiddenActivation = Literal[Activation, "tanh", "relu"]
ACTIVATIONS: tuple[HiddenActivation, ...] = get_args(HiddenActivation)
LOGISTIC, THRESHOLD, SIGN, LINEAR, TANH, RELU = range(len(ACTIVATIONS))

MAX_WEIGHT = 100.0
"""For hands and mutations. Learning knows no bound, which is how it can diverge."""
ROUNDING = 1e-12
"""More than binary arithmetic adds to a sum of decimals, such as 0.1 + 0.2 − 0.3."""


class Network(NamedTuple):
    """The shape, and room to work in. Layer 0 is the input, and each table has a row a layer."""

    sizes: Integers
    starts: Integers
    """Where each layer's weights begin, and lastly how many there are."""
    activations: Integers
    nets: Floats
    signals: Floats
    deltas: Floats
    tie: float = 0.0
    """A net input nearer to zero than this is zero."""

    @classmethod
    def of(cls, sizes: Sequence[int], hidden: HiddenActivation, output: Activation) -> Network:
        counts = [(sources + 1) * units for sources, units in pairwise(sizes)]
        kinds = [ACTIVATIONS.index(hidden)] * (len(sizes) - 1) + [ACTIVATIONS.index(output)]
        nets, signals, deltas = np.zeros((3, len(sizes), max(sizes) + 1))
        signals[range(len(sizes)), sizes] = -1.0
        starts = np.cumsum([0, 0, *counts], dtype=np.int64)
        return cls(
            np.array(sizes, np.int64), starts, np.array(kinds, np.int64), nets, signals, deltas
        )

    @property
    def weight_count(self) -> int:
        return int(self.starts[-1])

    def layers(self, weights: Floats) -> Iterator[Floats]:
        """Views of the weights, layer by layer, with a row for each unit."""
        for layer in range(1, len(self.sizes)):
            yield weights[layer_span(self, layer)].reshape(self.sizes[layer], -1)


@subroutine
def layer_span(network: Network, layer: int) -> slice:
    return slice(network.starts[layer], network.starts[layer + 1])


@subroutine
def unit_span(network: Network, layer: int, unit: int) -> slice:
    length = network.sizes[layer - 1] + 1
    start = network.starts[layer] + unit * length
    return slice(start, start + length)


@kernel
def forward(network: Network, weights: Floats, inputs: Floats) -> None:
    """Fill the network's `nets` and `signals`."""
    copy(inputs, network.signals[0])
    for layer in range(1, len(network.sizes)):
        nets, signals = network.nets[layer], network.signals[layer]
        units = network.sizes[layer]
        for unit in range(units):
            net = _dot(weights[unit_span(network, layer, unit)], network.signals[layer - 1])
            nets[unit] = 0.0 if abs(net) < network.tie else net
        _activate(network.activations[layer], nets[:units], signals)


@subroutine
def copy(source: Floats, destination: Floats) -> None:
    for index in range(len(source)):
        destination[index] = source[index]


@subroutine
def _dot(weights: Floats, signals: Floats) -> float:
    """Four sums in a fixed order: faster than one, and still the same on every CPU."""
    first = second = third = fourth = 0.0
    fours = len(weights) // 4
    for four in range(fours):
        first += weights[4 * four] * signals[4 * four]
        second += weights[4 * four + 1] * signals[4 * four + 1]
        third += weights[4 * four + 2] * signals[4 * four + 2]
        fourth += weights[4 * four + 3] * signals[4 * four + 3]
    total = first + second + third + fourth
    for index in range(4 * fours, len(weights)):
        total += weights[index] * signals[index]
    return total


@subroutine
def _activate(activation: int, nets: Floats, signals: Floats) -> None:
    """The costly functions have loops of their own, which vectorise."""
    if activation == LOGISTIC:
        for unit in range(len(nets)):
            signals[unit] = sigmoid(nets[unit])
    elif activation == TANH:
        for unit in range(len(nets)):
            signals[unit] = 2.0 * sigmoid(2.0 * nets[unit]) - 1.0
    else:
        for unit in range(len(nets)):
            signals[unit] = _piecewise(activation, nets[unit])


@subroutine
def _piecewise(activation: int, net: float) -> float:
    if activation == LINEAR:
        return net
    if activation == RELU:
        return max(net, 0.0)
    if net > 0.0:
        return 1.0
    return -1.0 if activation == SIGN and net < 0.0 else 0.0


@subroutine
def miss(network: Network, unit: int, target: float) -> float:
    """How far an output falls short. An adaline holds its net input against -1 or 1."""
    last = len(network.sizes) - 1
    if network.activations[last] == SIGN:
        return float(2.0 * target - 1.0 - network.nets[last, unit])
    return float(target - network.signals[last, unit])
