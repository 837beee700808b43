"""A stroke of the brush, or of the eraser."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ..schema import Schema
from .deaths import bury_dead
from .founding import add_agents, add_predators, random_genomes
from .meadow import (
    AGENT,
    BARE,
    COVER,
    COVERS,
    ERASED,
    GRASS,
    PREDATOR,
    Meadow,
    cell_at,
    covered,
    enlarged,
    lay_cover,
)
from .parameters import LARGEST_SIZE

MOST_POINTS = 200
MOST_RADIUS = 8
MOST_NEWCOMERS = 1000
"""From one stroke."""

Coordinate = Annotated[int, Field(ge=0, lt=LARGEST_SIZE)]


class Stroke(Schema):
    thing: Literal["grass", "stones", "trees", "predators", "agents"]
    points: list[tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=MOST_POINTS)
    """Columns and rows. What lies beyond the wall is left out, since compared sizes may differ."""
    radius: int = Field(0, ge=0, le=MOST_RADIUS)


def paint(meadow: Meadow, stroke: Stroke, seed: int, clock: int) -> Meadow:
    """Covers replace one another, but not under a creature. Creatures need an open cell."""
    cells = _touched(meadow, stroke)
    contents = meadow.cells[cells]
    if stroke.thing in COVERS:
        _change_cover(meadow, cells[contents <= COVER], COVERS[stroke.thing])
        return meadow
    cells = cells[(contents == BARE) | (contents == GRASS)][:MOST_NEWCOMERS]
    tally = meadow.tally[0]
    meadow = enlarged(meadow, tally["agents"] + len(cells), tally["predators"] + len(cells))
    if stroke.thing == "agents":
        # Not from the run's generator, so that runs side by side get the same newcomers.
        genomes = random_genomes(seed, f"painted {clock} {stroke.points}", len(cells))
        add_agents(meadow, cells, genomes, clock)
    else:
        add_predators(meadow, cells)
        _keep_this_many_predators(meadow)
    return meadow


def erase(meadow: Meadow, stroke: Stroke, clock: int) -> None:
    """Only the stroke's kind of thing goes. Creatures leave no remains."""
    cells = _touched(meadow, stroke)
    if stroke.thing in COVERS:
        _change_cover(meadow, cells[meadow.cells[cells] & COVER == COVERS[stroke.thing]], BARE)
        return
    flag = AGENT if stroke.thing == "agents" else PREDATOR
    cells = cells[meadow.cells[cells] & flag > 0]
    creatures = meadow.agents if flag == AGENT else meadow.predators
    creatures["fate"][meadow.occupants[cells]] = ERASED
    meadow.cells[cells] -= flag
    bury_dead(meadow, clock)
    if flag == PREDATOR:
        _keep_this_many_predators(meadow)


def _touched(meadow: Meadow, stroke: Stroke) -> NDArray[Any]:
    size, radius = int(meadow.rules["size"][0]), stroke.radius
    square = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1).T
    disc = square[(square * square).sum(axis=1) <= radius * (radius + 1)]
    places = (np.array(stroke.points)[:, None] + disc).reshape(-1, 2)
    columns, rows = places[((places >= 0) & (places < size)).all(axis=1)].T
    return np.unique(cell_at(columns, rows, size))


def _change_cover(meadow: Meadow, cells: NDArray[Any], new_cover: int) -> None:
    meadow.cells[cells] &= AGENT | PREDATOR
    for cover in COVERS.values():
        listed = covered(meadow, cover)
        kept = listed[meadow.cells[listed] & COVER == cover]
        lay_cover(meadow, cover, np.concatenate([kept, cells]) if cover == new_cover else kept)


def _keep_this_many_predators(meadow: Meadow) -> None:
    """Or else, where their number is fixed, the next tick would undo the stroke."""
    meadow.tally["painted_predators"] = meadow.tally["predators"] - meadow.rules["predators"]
