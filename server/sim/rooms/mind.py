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
"""A row of lanes for each source (a genome's column), then for each result that can be recalled."""

_FROM_RESULT = COLUMNS
_UNIT_LANES = (1 << MAX_UNITS) - 1


def empty_wiring() -> Wiring:
    return lanes.empty_rows(_FROM_RESULT + RESULTS)


@subroutine
def embody(wiring: Wiring, genes: NDArray[np.int16], units: int, lobectomy: bool) -> None:
    for source in range(BIAS, FROM_UNITS + units):
        lanes.store(wiring, source, lanes.zeros())
    for unit in range(units):
        # Unsigned indices spare the check for negative ones.
        for source in range(BIAS, FROM_UNITS + units):
            wiring[np.uint64(source), unit] = genes[unit, np.uint64(source)]
        for target in range(TO_OUTPUT if lobectomy else TO_CUE, BIAS):
            wiring[FROM_UNITS + unit, MAX_UNITS + target] = genes[unit, target]
    for result in range(RESULTS):
        effect = _sum_of_rows(wiring, FROM_MEMORY, memory.effect(result))
        lanes.store(wiring, _FROM_RESULT + result, effect)


@subroutine
def drive_from(wiring: Wiring, firing: int) -> Any:
    return _sum_of_rows(wiring, FROM_UNITS, firing)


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
def _sum_of_rows(wiring: Wiring, first: int, chosen: int) -> Any:
    """The sum of the rows `first + n`, for each bit n of `chosen`."""
    total = lanes.zeros()
    while chosen:
        total = lanes.add(total, lanes.load(wiring, first + trailing_zeros(chosen)))
        chosen &= chosen - 1
    return total
