"""A meadow as a frame for the page, and as a table."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model import Drawable, Table
from .brain import INPUT_NAMES
from .meadow import (
    AGENT,
    COVER,
    FULL,
    GRASS,
    PREDATOR,
    REMAINS,
    STONE,
    TREE,
    WALL,
    Meadow,
    coordinates,
    living,
)

_SCRATCH = 0.15
"""This much of a wound does not show."""
_OUTPUT_NAMES = ("evaluation", "high_bit", "low_bit")
_TABLE_FIELDS = ("id", "parent", "mate", "born", "generation", "energy", "health")


def frame(meadow: Meadow, size: int) -> Drawable:
    """Laid out to compress well. The page's `scene.js` reads it.

    Cells count row by row. `grass` is a bit a cell. `things` lists the taken cells of five
    layers, laid end to end: stones, trees, remains, agents, predators. The creatures among them
    each have a byte of `ids` and of `looks`.
    """
    inside = meadow.cells.reshape(size + 2 * WALL, -1)[WALL:-WALL, WALL:-WALL].copy()
    ground = inside & COVER
    layers = [ground == STONE, ground == TREE, ground == REMAINS, inside & AGENT, inside & PREDATOR]
    agents, predators = (group.take(np.argsort(group["cell"])) for group in living(meadow))

    def of_all(field: str) -> NDArray[Any]:
        return np.concatenate([agents[field], predators[field]])

    energy = np.minimum(of_all("energy") * (8 / FULL), 7).astype(np.uint8)
    wounds = np.ceil((FULL - of_all("health")) * (3 / FULL) - _SCRATCH).astype(np.uint8)
    return {
        "size": size,
        "grass": np.packbits(ground == GRASS, bitorder="little"),
        "things": _gaps(np.flatnonzero(np.array(layers, bool))),
        "ids": of_all("id").astype(np.uint8),
        "looks": of_all("facing") | energy << 2 | wounds << 5,
    }


def _gaps(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """Each number as a byte, its distance from the one before. A 255 adds to the next byte."""
    carries, rests = np.divmod(np.diff(numbers, prepend=0), 255)
    packed = np.full(len(numbers) + int(carries.sum()), 255, np.uint8)
    packed[np.cumsum(carries + 1) - 1] = rests
    return packed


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
