"""An agent's trials, all run at once.

An agent does the same in every maze until the memory or a door tells two mazes apart. So a tick is
worked out once for a whole set of mazes, a bit each, and the set splits where the results differ.
The ticks of all trials form a tree of *branches*.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from ..compiling import subroutine
from . import lanes, memory
from .mazes import (
    COLOURS,
    INTRO,
    MAZES,
    MAZES_WITH_KIND,
    MAZES_WITH_RESULT,
    RESULT_TABLES,
    STAY,
    Trials,
)
from .mind import (
    CUE_LANE,
    Wiring,
    action_of,
    drive_from,
    drop_cue,
    empty_wiring,
    firing_after,
    with_situation,
)

FIRST_ROOM, SECOND_ROOM = LEGS = range(2)
BLANK = 0
"""The root, before the first tick: no unit fires, so its drive is zero."""

_BRANCH = np.dtype(
    [("mazes", np.int64), ("firing", np.int64)]
    + [(name, np.uint8) for name in ("leg", "room", "waited", "recalled_room", "recalled_door")],
    align=True,
)


class Tree(NamedTuple):
    """Scratch space, reused for one agent after another."""

    wiring: Wiring
    branches: NDArray[Any]
    """Each is one tick in a set of mazes. A single trial's are in the order of time."""
    drives: NDArray[np.int16]
    """What each branch's firing units send."""
    departures: NDArray[np.int64]
    """The mazes by leg of the trial, room and door taken. STAY stands for a time-out."""

    @classmethod
    def empty(cls, patience: int, mazes: int = len(MAZES)) -> Tree:
        most = 1 + mazes * len(COLOURS) * len(LEGS) * patience
        departures = np.zeros((len(LEGS), len(COLOURS), STAY + 1), np.int64)
        return cls(empty_wiring(), np.zeros(most, _BRANCH), lanes.empty_rows(most), departures)


@subroutine
def explore(tree: Tree, units: int, trials: Trials, patience: int, lingering_cue: bool) -> int:
    """Run the wired agent's trials, fill in `departures`, and return the ticks that they took."""
    tree.departures.fill(0)
    size, index, ticks = 1, 1, 0
    for room in range(3):
        size = _tick(tree, units, size, BLANK, trials[room], FIRST_ROOM, room, 0)
    while index < size:
        branch = tree.branches[np.uint64(index)]
        mazes, room = branch["mazes"], branch["room"]
        ticks += lanes.count(mazes)
        door = action_of(tree.drives[np.uint64(index)])
        if door == STAY and branch["waited"] < patience:
            size = _tick(tree, units, size, index, mazes, branch["leg"], room, branch["waited"])
        else:
            tree.departures[branch["leg"], room, np.uint64(door)] |= mazes
            if door != STAY and mazes & MAZES_WITH_KIND[room, INTRO]:
                if not lingering_cue:
                    drop_cue(tree.drives[np.uint64(index)])
                for entered in range(3):
                    arrivals = mazes & MAZES_WITH_RESULT[room, np.uint64(door), entered]
                    if arrivals:
                        size = _tick(tree, units, size, index, arrivals, SECOND_ROOM, entered, 0)
        index += 1
    return ticks


@subroutine
def _tick(
    tree: Tree, units: int, size: int, parent: int, mazes: int, leg: int, room: int, waited: int
) -> int:
    """Cue the memory, and add a branch for each result that it recalls. Return the tree's size."""
    cue = tree.drives[np.uint64(parent), CUE_LANE:]
    recalled, door = memory.recalled_room(cue, room), memory.recalled_door(cue)
    situation = with_situation(tree.wiring, lanes.load(tree.drives, parent), room, recalled, door)
    while mazes:
        result = RESULT_TABLES[
            np.uint64(trailing_zeros(mazes)), np.uint64(recalled), np.uint64(door)
        ]
        alike = mazes & MAZES_WITH_RESULT[np.uint64(recalled), np.uint64(door), result]
        branch = tree.branches[np.uint64(size)]
        branch["mazes"], branch["firing"] = alike, firing_after(tree.wiring, situation, result)
        branch["leg"], branch["room"], branch["waited"] = leg, room, waited + 1
        branch["recalled_room"], branch["recalled_door"] = recalled, door
        lanes.store(tree.drives, size, drive_from(tree.wiring, units, branch["firing"]))
        mazes ^= alike
        size += 1
    return size
