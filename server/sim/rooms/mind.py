"""One agent's directive network, wired for speed.

The firing units are a bit mask. Their *drive* is a row with a lane for each unit, each cue and each
output, so that a source's whole effect is one vector addition.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from ..compiling import subroutine
from . import lanes, memory
from .genome import (
    BIAS,
    COLUMNS,
    FROM_MEMORY,
    FROM_SENSES,
    FROM_UNITS,
    MAX_UNITS,
    TO_CUE,
    TO_OUTPUT,
)
from .mazes import LEFT, RESULTS, RIGHT, STAY

CUE_LANE = MAX_UNITS + TO_CUE
OUTPUT_LANE = MAX_UNITS + TO_OUTPUT
OUTPUT_THRESHOLD = memory.ONE // 2

Wiring = NDArray[np.int16]
"""A row of lanes for each source (a genome's column), then for each result that can be recalled,
then for each pattern of firing in each group of four units."""

_FROM_RESULT = COLUMNS
_GROUP = 4
_PATTERNS = 1 << _GROUP
_FROM_GROUPS = _FROM_RESULT + RESULTS
_UNIT_LANES = (1 << MAX_UNITS) - 1


def empty_wiring() -> Wiring:
    return lanes.empty_rows(_FROM_GROUPS + MAX_UNITS // _GROUP * _PATTERNS)


@subroutine
def embody(wiring: Wiring, genes: NDArray[np.int16], units: int, lobectomy: bool) -> None:
    for source in range(BIAS, FROM_UNITS + units):
        lanes.store(wiring, source, lanes.zeros())
    # Both sides of `genes` are whole numbers of blocks, and its spare cells are zero.
    for unit in range(0, units, lanes.BLOCK):
        for source in range(0, FROM_UNITS + units, lanes.BLOCK):
            lanes.transpose(genes, unit, source, wiring)
    for unit in range(units):
        for target in range(TO_OUTPUT if lobectomy else TO_CUE, BIAS):
            wiring[FROM_UNITS + unit, MAX_UNITS + target] = genes[unit, target]
    for result in range(RESULTS):
        lanes.store(
            wiring, _FROM_RESULT + result, _drive_from_memory(wiring, memory.effect(result))
        )
    for group in range(_groups(units)):
        _tabulate(wiring, FROM_UNITS + group * _GROUP, _FROM_GROUPS + group * _PATTERNS)


@subroutine
def drive_from(wiring: Wiring, units: int, firing: int) -> Any:
    """A row for each group. A loop over the firing units alone is slower: its end is a surprise."""
    drive = lanes.zeros()
    for group in range(_groups(units)):
        pattern = (firing >> group * _GROUP) & (_PATTERNS - 1)
        drive = lanes.add(drive, lanes.load(wiring, _FROM_GROUPS + group * _PATTERNS + pattern))
    return drive


@subroutine
def action_of(drive: NDArray[np.int16]) -> int:
    left = drive[OUTPUT_LANE + LEFT] > OUTPUT_THRESHOLD
    right = drive[OUTPUT_LANE + RIGHT] > OUTPUT_THRESHOLD
    return STAY if left == right else (LEFT if left else RIGHT)


@subroutine
def drop_cue(drive: NDArray[np.int16]) -> None:
    for lane in range(CUE_LANE, OUTPUT_LANE):
        drive[lane] = 0


@subroutine
def with_situation(wiring: Wiring, drive: Any, room: int, recalled: int, door: int) -> Any:
    """Add every input that is the same in all mazes: bias, senses, recalled room and door."""
    drive = lanes.add(drive, lanes.load(wiring, BIAS))
    drive = lanes.add(drive, lanes.load(wiring, FROM_SENSES + room))
    drive = lanes.add(drive, lanes.load(wiring, FROM_MEMORY + memory.ROOM + recalled))
    return lanes.add(drive, lanes.load(wiring, FROM_MEMORY + memory.DOOR + door))


@subroutine
def firing_after(wiring: Wiring, situation: Any, result: int) -> int:
    total = lanes.add(situation, lanes.load(wiring, _FROM_RESULT + result))
    firing: int = lanes.positive(total) & _UNIT_LANES
    return firing


@subroutine
def _drive_from_memory(wiring: Wiring, active: int) -> Any:
    drive = lanes.zeros()
    while active:
        drive = lanes.add(drive, lanes.load(wiring, FROM_MEMORY + trailing_zeros(active)))
        active &= active - 1
    return drive


@subroutine
def _groups(units: int) -> int:
    return (units + _GROUP - 1) // _GROUP


@subroutine
def _tabulate(wiring: Wiring, first_source: int, table: int) -> None:
    """Each unit of a group doubles the table: every pattern so far, with that unit firing too."""
    for unit in range(_GROUP):
        links = lanes.load(wiring, first_source + unit)
        for pattern in range(1 << unit):
            drive = lanes.add(lanes.load(wiring, table + pattern), links)
            lanes.store(wiring, table + (1 << unit) + pattern, drive)
