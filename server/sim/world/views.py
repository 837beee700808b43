"""A meadow as a frame for the page, and as a table."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model import Drawable, Table
from .brain import INPUT_NAMES
from .meadow import (
    COVER,
    FULL,
    GRASS,
    REMAINS,
    STONE,
    TREE,
    WALL,
    Meadow,
    coordinates,
    covered,
    living,
)

_OUTPUT_NAMES = ("evaluation", "high_bit", "low_bit")
_TABLE_FIELDS = ("id", "parent", "mate", "born", "generation", "energy", "health")


def frame(meadow: Meadow, size: int) -> Drawable:
    """Laid out to compress well. The page's `scene.js` reads it.

    `ground` is three planes of a bit a cell: stones, trees, grass. Agents and predators share
    the other arrays, agents first.
    """
    inside = meadow.cells.reshape(size + 2 * WALL, -1)[WALL:-WALL, WALL:-WALL] & COVER
    planes = [np.packbits(inside == cover, bitorder="little") for cover in (STONE, TREE, GRASS)]
    agents, predators = (group[np.argsort(group["id"])] for group in living(meadow))

    def of_all(field: str) -> NDArray[Any]:
        return np.concatenate([agents[field], predators[field]])

    ids = of_all("id").astype(np.uint16)
    energy = np.minimum(of_all("energy") * (8 / FULL), 7).astype(np.uint8)
    wounds = np.ceil((FULL - of_all("health")) * (3 / FULL) - 0.15).astype(np.uint8)
    return {
        "size": size,
        "agents": len(agents),
        "ground": np.concatenate(planes),
        "remains": _places(covered(meadow, REMAINS), size),
        "places": _places(of_all("cell"), size),
        "idGaps": np.diff(ids, prepend=np.uint16(0)),
        "looks": of_all("facing") | energy << 2 | wounds << 5,
    }


def _places(cells: NDArray[Any], size: int) -> NDArray[Any]:
    """All the columns, then all the rows."""
    return np.concatenate(coordinates(cells, size)).astype(np.min_scalar_type(size - 1))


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
