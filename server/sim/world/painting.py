"""A stroke of the brush, or of the eraser."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ..schema import Schema
from .allocation import with_room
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
    lay_cover,
    living,
)
from .parameters import LARGEST_SIZE
from .predators import fixed_number
from .strokes import MOST_RADIUS, Sweep, points_along

MOST_POINTS = 200
MOST_NEWCOMERS = 1000
"""From one stroke."""
CREATURE_SPACING = 3
"""Cells along a sweep. A solid block of creatures could not move."""

Thing = Literal["grass", "stones", "trees", "predators", "agents"]
Coordinate = Annotated[int, Field(ge=0, lt=LARGEST_SIZE)]


class Stroke(Schema):
    """Separate dabs of the brush, as Python gives them."""

    thing: Thing
    points: list[tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=MOST_POINTS)
    """Columns and rows. What lies beyond the wall is left out, since compared sizes may differ."""
    radius: int = Field(0, ge=0, le=MOST_RADIUS)


def paint(meadow: Meadow, stroke: Stroke, seed: int, clock: int) -> Meadow:
    """Covers replace one another, but not under a creature. Creatures need an open cell."""
    cells = _touched(meadow, np.array(stroke.points), stroke.radius)
    meadow = _put(meadow, stroke.thing, cells, seed, f"painted {clock} {stroke.points}", clock)
    if stroke.thing == "predators":
        _keep_this_many_predators(meadow)
    return meadow


def erase(meadow: Meadow, stroke: Stroke, clock: int) -> None:
    """Only the stroke's kind of thing goes. Creatures leave no remains."""
    _remove(meadow, stroke.thing, _touched(meadow, np.array(stroke.points), stroke.radius), clock)
    if stroke.thing == "predators":
        _keep_this_many_predators(meadow)


def paint_along(meadow: Meadow, thing: Thing, sweep: Sweep, seed: int, clock: int) -> Meadow:
    """Like `paint`, but the state stays just as it is unless something appears."""
    spacing = 1 if thing in COVERS else CREATURE_SPACING
    cells = _touched(meadow, points_along(sweep.path)[::spacing], sweep.radius)
    if thing in COVERS:
        cells = cells[meadow.cells[cells] != COVERS[thing]]
    elif thing == "predators" and len(cells := _open_among(meadow, cells)):
        _dismiss_surplus_predators(meadow)
        _shift_fixed_number(meadow, len(cells))
    return _put(meadow, thing, cells, seed, f"painted {clock} {sweep.path}", clock)


def erase_along(meadow: Meadow, thing: Thing, sweep: Sweep, clock: int) -> None:
    """Like `erase`, but the state stays just as it is unless something goes."""
    cells = _touched(meadow, points_along(sweep.path), sweep.radius)
    if thing == "predators" and (meadow.cells[cells] & PREDATOR).any():
        _dismiss_surplus_predators(meadow)
        _shift_fixed_number(meadow, -int(np.count_nonzero(meadow.cells[cells] & PREDATOR)))
    _remove(meadow, thing, cells, clock)


def _put(
    meadow: Meadow, thing: Thing, cells: NDArray[Any], seed: int, purpose: str, clock: int
) -> Meadow:
    if thing in COVERS:
        _change_cover(meadow, cells[meadow.cells[cells] <= COVER], COVERS[thing])
        return meadow
    cells, tally = _open_among(meadow, cells), meadow.tally[0]
    meadow = with_room(meadow, tally["agents"] + len(cells), tally["predators"] + len(cells))
    if thing == "agents":
        # Not from the run's generator, so that runs side by side get the same newcomers.
        add_agents(meadow, cells, random_genomes(seed, purpose, len(cells)), clock)
    else:
        add_predators(meadow, cells)
    return meadow


def _remove(meadow: Meadow, thing: Thing, cells: NDArray[Any], clock: int) -> None:
    if thing in COVERS:
        _change_cover(meadow, cells[meadow.cells[cells] & COVER == COVERS[thing]], BARE)
        return
    flag = AGENT if thing == "agents" else PREDATOR
    cells = cells[meadow.cells[cells] & flag > 0]
    creatures = meadow.agents if flag == AGENT else meadow.predators
    creatures["fate"][meadow.occupants[cells]] = ERASED
    meadow.cells[cells] -= flag
    bury_dead(meadow, clock)


def _touched(meadow: Meadow, points: NDArray[Any], radius: int) -> NDArray[Any]:
    size = int(meadow.rules["size"][0])
    square = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1).T
    disc = square[(square * square).sum(axis=1) <= radius * (radius + 1)]
    columns, rows = points[:, :1] + disc[:, 0], points[:, 1:] + disc[:, 1]
    inside = (columns >= 0) & (columns < size) & (rows >= 0) & (rows < size)
    touched = np.zeros(meadow.cells.size, bool)
    touched[cell_at(columns[inside], rows[inside], size)] = True
    return np.flatnonzero(touched)


def _open_among(meadow: Meadow, cells: NDArray[Any]) -> NDArray[Any]:
    open_cells: NDArray[Any] = cells[np.isin(meadow.cells[cells], (BARE, GRASS))]
    return open_cells[:MOST_NEWCOMERS]


def _change_cover(meadow: Meadow, cells: NDArray[Any], new_cover: int) -> None:
    meadow.cells[cells] &= AGENT | PREDATOR
    for cover in COVERS.values():
        listed = covered(meadow, cover)
        kept = listed[meadow.cells[listed] & COVER == cover]
        lay_cover(meadow, cover, np.concatenate([kept, cells]) if cover == new_cover else kept)


def _keep_this_many_predators(meadow: Meadow) -> None:
    """Or else, where their number is fixed, the next tick would undo the stroke."""
    meadow.tally["painted_predators"] = meadow.tally["predators"] - meadow.rules["predators"]


def _dismiss_surplus_predators(meadow: Meadow) -> None:
    """Those that the next tick would send away, which would pick the painted ones first."""
    if not meadow.rules["predators_breed"][0]:
        surplus = living(meadow)[1][fixed_number(meadow.rules[0], meadow.tally[0]) :]
        meadow.cells[surplus["cell"]] -= PREDATOR
        meadow.tally["predators"] -= len(surplus)


def _shift_fixed_number(meadow: Meadow, change: int) -> None:
    rules, tally = meadow.rules[0], meadow.tally[0]
    if not rules["predators_breed"]:
        tally["painted_predators"] = fixed_number(rules, tally) + change - rules["predators"]
