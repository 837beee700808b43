"""The living agents as a table."""

from __future__ import annotations

import numpy as np

from ..model import Table
from .brain import INPUT_NAMES
from .meadow import Meadow, coordinates, living

_OUTPUT_NAMES = ("evaluation", "high_bit", "low_bit")
_TABLE_FIELDS = ("id", "parent", "mate", "born", "generation", "energy", "health")


def population(meadow: Meadow, size: int) -> Table:
    """The genome is a hexadecimal digit a gene. The weights are those of now, learning included."""
    agents = living(meadow)[0]
    weight_names = [f"{output}_{source}" for output in _OUTPUT_NAMES for source in INPUT_NAMES]
    columns, rows = coordinates(agents["cell"], size)
    return Table(
        header=[*_TABLE_FIELDS, "x", "y", "genome", *weight_names],
        rows=[
            [
                *agents[list(_TABLE_FIELDS)][slot].item(),
                int(columns[slot]),
                int(rows[slot]),
                meadow.genomes[slot].tobytes().hex()[1::2],
                *meadow.brains[slot].T.ravel().tolist(),
            ]
            for slot in np.argsort(agents["id"])
        ],
    )
