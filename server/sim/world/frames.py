"""A meadow as a frame for the page, whose `scene.js` reads it. It is laid out to compress well.

Cells count row by row. `grass` is a bit a cell. `things` lists the taken cells of five layers,
laid end to end: stones, trees, remains, agents, predators. Each is a byte, its distance from the
one before, and a 255 adds to the next byte. The creatures each have a byte of `ids` and of `looks`.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from .meadow import (
    AGENT,
    BARE,
    COVER,
    FULL,
    GRASS,
    PREDATOR,
    REMAINS,
    STONE,
    TREE,
    WALL,
    Meadow,
    Record,
)
from .payloads import Scenery

_LAYERS = ((COVER, STONE), (COVER, TREE), (COVER, REMAINS), (AGENT, AGENT), (PREDATOR, PREDATOR))
"""The bits of a cell to look at, and what they hold in this layer."""
_SCRATCH = 0.15
"""This much of a wound does not show."""


class _Frame(NamedTuple):
    grass: NDArray[np.uint8]
    things: NDArray[np.uint8]
    ids: NDArray[np.uint8]
    looks: NDArray[np.uint8]


def frame(meadow: Meadow, size: int) -> Scenery:
    # One kernel rather than many NumPy calls: on a busy server each of those waits for the GIL.
    area, tally = size * size, meadow.tally[0]
    creatures = int(tally["agents"] + tally["predators"])
    lengths = ((area + 7) // 8, creatures + area + area // 8, creatures, creatures)
    parts = _Frame(*(np.empty(length, np.uint8) for length in lengths))
    used = _fill(meadow, size, np.empty(area, np.int32), parts)
    grass, things, ids, looks = parts
    return Scenery(size=size, grass=grass, things=things[:used], ids=ids, looks=looks)


@kernel
def _fill(meadow: Meadow, size: int, notable: NDArray[np.int32], parts: _Frame) -> int:
    """Returns the length of `things`."""
    count = _survey(meadow, size, notable, parts.grass)
    used = creatures = previous = 0
    for layer, (mask, wanted) in enumerate(_LAYERS):
        for cell in notable[:count]:
            if meadow.cells[cell] & mask != wanted:
                continue
            row, column = divmod(int(cell), size + 2 * WALL)
            place = (layer * size + row - WALL) * size + column - WALL
            carries, rest = divmod(place - previous, 255)
            parts.things[used : used + carries] = 255
            parts.things[used + carries] = rest
            used, previous = used + carries + 1, place
            if mask == AGENT:
                _portray(meadow.agents[meadow.occupants[cell]], parts, creatures)
            elif mask == PREDATOR:
                _portray(meadow.predators[meadow.occupants[cell]], parts, creatures)
            creatures += mask != COVER
    return used


@subroutine
def _survey(meadow: Meadow, size: int, notable: NDArray[np.int32], grass: NDArray[np.uint8]) -> int:
    """Fills in the grass, and lists the cells that hold anything else. Returns their number."""
    count = place = 0
    grass[:] = 0
    for row in range(WALL, size + WALL):
        first = row * (size + 2 * WALL) + WALL
        for cell in range(first, first + size):
            content = meadow.cells[cell]
            grass[place >> 3] |= (content & COVER == GRASS) << (place & 7)
            notable[count] = cell
            count += (content != BARE) & (content != GRASS)
            place += 1
    return count


@subroutine
def _portray(creature: Record, parts: _Frame, position: int) -> None:
    energy = int(min(creature.energy * (8 / FULL), 7))
    wounds = math.ceil((FULL - creature.health) * (3 / FULL) - _SCRATCH)
    parts.ids[position] = creature.id & 255
    parts.looks[position] = creature.facing | energy << 2 | wounds << 5
