"""The weights with which a run begins."""

from __future__ import annotations

import math

import numpy as np

from ..compiling import kernel
from ..errors import InputError
from ..randomness import Generator, uniform
from .network import Floats, Network, unit_span

# Worked out by hand, for a task and the sizes of the layers. The first is the source's.
EXAMPLES = {
    ("and", (2, 1)): [0.844, 1, 1.221],
    ("or", (2, 1)): [0.844, 1, 0.4],
    ("xor", (3, 1)): [1, 1, -2, 0.5],
    ("xor", (2, 2, 1)): [1, 1, 0.5, 1, 1, 1.5, 1, -1, 0.5],
}


def example_weights(task: str, network: Network) -> Floats:
    weights = EXAMPLES.get((task, tuple(network.sizes.tolist())))
    if weights is None:
        raise InputError(
            "start=example has weights only for AND and OR with one neuron, "
            "and for XOR with the product or with hidden=2"
        )
    return np.array(weights, np.float64)


def random_weights(generator: Generator, network: Network, spread: float, count: int) -> Floats:
    """A row for each of `count` networks. The first is the same for any count."""
    genomes = np.empty((count, network.weight_count))
    _randomise(generator, network, spread, genomes)
    return genomes


@kernel
def _randomise(generator: Generator, network: Network, spread: float, genomes: Floats) -> None:
    for individual in range(len(genomes)):
        for layer in range(1, len(network.sizes)):
            # A unit with many sources would start out saturated.
            bound = spread * math.sqrt(2.0 / network.sizes[layer - 1])
            for unit in range(network.sizes[layer]):
                row = genomes[individual][unit_span(network, layer, unit)]
                for source in range(len(row)):
                    row[source] = bound * (2.0 * uniform(generator) - 1.0)
