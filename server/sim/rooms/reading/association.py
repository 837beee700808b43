"""The memory as the associative network that the source describes.

Evolution uses the look-up in `memory`, which is faster and recalls the same.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..mazes import RESULT_TABLES
from ..memory import CUES, DOOR, ONE, ROOM, UNIT_NAMES, triplet

_UNITS = np.arange(len(UNIT_NAMES))
_GROUP = np.digitize(_UNITS, [DOOR, CUES])
"""Each unit's part of a triplet: room, door or result."""


@cache
def links_of(maze: int) -> NDArray[np.bool_]:
    """Two units of different groups are linked, both ways, if a stored triplet holds both."""
    results = np.ndenumerate(RESULT_TABLES[maze])
    stored = [triplet(room, door, int(result)) for (room, door), result in results]
    patterns = np.array(stored)[:, None] >> _UNITS & 1
    links: NDArray[np.bool_] = (patterns.T @ patterns > 0) & (_GROUP[:, None] != _GROUP)
    return links


def recall(links: NDArray[np.bool_], real_room: int, cue: Sequence[int]) -> list[int]:
    """Rooms compete, as do doors, and a result unit fires if both winners are linked to it."""
    drive = list(cue)
    drive[ROOM + real_room] += ONE
    room = max(range(ROOM, DOOR), key=lambda unit: (drive[unit], unit == ROOM + real_room))
    door = max(range(DOOR, CUES), key=lambda unit: drive[unit])
    firing = links[room] & links[door]
    firing[[room, door]] = True
    return [int(fires) for fires in firing]
