"""One agent's directive network, unfolded into a state machine as far as its trials need.

A *state* is a set of firing units. The cue, the action and the units' drive on each other follow
from it alone, and trials share most of their states, so each state and each transition is worked
out once.
"""

from __future__ import annotations

from typing import Any, NamedTuple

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
from .mazes import LEFT, RESULTS, RIGHT, STAY, TRAINING

CUE_LANE = MAX_UNITS + TO_CUE
OUTPUT_LANE = MAX_UNITS + TO_OUTPUT
OUTPUT_THRESHOLD = memory.ONE // 2
BLANK = 0
"""The state in which every trial starts: no unit fires."""
UNKNOWN = 0xFFFF

_UNIT_LANES = (1 << MAX_UNITS) - 1
_HASH_BITS = 12
_HASH_FACTOR = 0x2545F4914F6CDD1D


class Mind(NamedTuple):
    """Scratch space, reused for one agent after another."""

    wiring: NDArray[np.int16]
    """A row for each source (genome column), a lane for each unit, cue and output that it feeds."""
    state_count: NDArray[np.int64]
    state_by_hash: NDArray[np.uint16]
    firing: NDArray[np.int64]
    drive: NDArray[np.int16]
    action: NDArray[np.uint8]
    recalled_room: NDArray[np.uint8]
    """By state and real room."""
    recalled_door: NDArray[np.uint8]
    successor: NDArray[np.uint16]
    """By state and (real room, recalled result)."""
    trail: NDArray[np.uint16]
    """The real room and the new state at each tick of the latest trial."""

    @classmethod
    def empty(cls, patience: int) -> Mind:
        longest_trial = 2 * patience
        states = 1 + len(TRAINING.start) * longest_trial
        return cls(
            wiring=np.zeros((COLUMNS, lanes.LANES), np.int16),
            state_count=np.zeros(1, np.int64),
            state_by_hash=np.zeros(1 << _HASH_BITS, np.uint16),
            firing=np.zeros(states, np.int64),
            drive=np.zeros((states, lanes.LANES), np.int16),
            action=np.zeros(states, np.uint8),
            recalled_room=np.zeros((states, 3), np.uint8),
            recalled_door=np.zeros(states, np.uint8),
            successor=np.zeros((states, 32), np.uint16),
            trail=np.zeros((longest_trial, 2), np.uint16),
        )


@subroutine
def embody(mind: Mind, genes: NDArray[np.int16], units: int, lobectomy: bool) -> None:
    """Wire the mind after this genome, and forget the previous agent's states."""
    wiring = mind.wiring
    for source in range(BIAS, FROM_UNITS + units):
        lanes.store(wiring, source, lanes.zeros())
    for unit in range(units):
        for source in range(BIAS, FROM_UNITS + units):
            wiring[np.uint64(source), unit] = genes[unit, np.uint64(source)]
        for target in range(TO_OUTPUT if lobectomy else TO_CUE, BIAS):
            wiring[FROM_UNITS + unit, MAX_UNITS + target] = genes[unit, target]
    mind.state_count[0] = 0
    _state_of(mind, 0)


@subroutine
def think(mind: Mind, state: int, room: int, results: NDArray[np.uint8]) -> int:
    """One tick: cue the memory of this maze, recall, and update every unit together."""
    recalled, door = mind.recalled_room[state, room], mind.recalled_door[state]
    result = results[recalled, door]
    situation = np.uint64(room * RESULTS + result)
    if mind.successor[state, situation] == UNKNOWN:
        active = 1 << BIAS | 1 << (FROM_SENSES + room)
        active |= memory.triplet(int(recalled), int(door), int(result)) << FROM_MEMORY
        drive = _add_rows(lanes.load(mind.drive, state), mind.wiring, 0, active)
        mind.successor[state, situation] = _state_of(mind, lanes.positive(drive) & _UNIT_LANES)
    successor: int = mind.successor[state, situation]
    return successor


@subroutine
def _state_of(mind: Mind, firing: int) -> int:
    # A stale or colliding entry only costs a duplicate state, so the table is never cleared.
    slot = (firing * _HASH_FACTOR) >> (64 - _HASH_BITS) & ((1 << _HASH_BITS) - 1)
    state: int = mind.state_by_hash[slot]
    if state >= mind.state_count[0] or mind.firing[state] != firing:
        mind.state_by_hash[slot] = mind.state_count[0]
        state = mind.state_by_hash[slot]
        mind.state_count[0] += 1
        _describe(mind, state, firing)
    return state


@subroutine
def _describe(mind: Mind, state: int, firing: int) -> None:
    mind.firing[state] = firing
    lanes.store(mind.drive, state, _add_rows(lanes.zeros(), mind.wiring, FROM_UNITS, firing))
    drive = mind.drive[state]
    left = drive[OUTPUT_LANE + LEFT] > OUTPUT_THRESHOLD
    right = drive[OUTPUT_LANE + RIGHT] > OUTPUT_THRESHOLD
    mind.action[state] = STAY if left == right else (LEFT if left else RIGHT)
    mind.recalled_door[state] = memory.recalled_door(drive[CUE_LANE:])
    for room in range(3):
        mind.recalled_room[state, room] = memory.recalled_room(drive[CUE_LANE:], room)
    for situation in range(32):
        mind.successor[state, situation] = UNKNOWN


@subroutine
def _add_rows(total: Any, matrix: NDArray[np.int16], first: int, chosen: int) -> Any:
    """Add to `total` the row `first + n` for each bit n of `chosen`."""
    while chosen:
        total = lanes.add(total, lanes.load(matrix, first + trailing_zeros(chosen)))
        chosen &= chosen - 1
    return total
