"""The weights as a table, with what it takes to use them elsewhere."""

from __future__ import annotations

from ..model import Table
from .network import ACTIVATIONS, Floats, Network
from .patterns import Patterns

HEADER = ("number", "layer", "unit", "activation", "source", "weight", "offset", "factor")


def weight_table(network: Network, weights: Floats, patterns: Patterns) -> Table:
    """A row for each weight. A threshold is subtracted from its unit's weighted sum.

    `offset` and `factor` undo the scaling of a table: of the source if that is an input, and on an
    output's threshold, of that output.
    """
    names, scaling = patterns.names, patterns.scaling.tolist()
    unscaled = ["", ""]
    sources = list(zip(names.inputs, scaling, strict=False))
    rows: list[list[object]] = []
    for layer, matrix in enumerate(network.layers(weights), 1):
        units = [(f"hidden {layer}.{unit + 1}", unscaled) for unit in range(len(matrix))]
        if layer == len(network.sizes) - 1:
            units = list(zip(names.targets, scaling[len(names.inputs) :], strict=True))
        activation = ACTIVATIONS[network.activations[layer]]
        for (unit, own_scale), values in zip(units, matrix.tolist(), strict=True):
            links = zip([*sources, ("threshold", own_scale)], values, strict=True)
            for (source, scale), weight in links:
                rows.append([len(rows), layer, unit, activation, source, weight, *scale])
        sources = units
    return Table(HEADER, rows)
