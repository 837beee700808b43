"""The associative memory: 13 binary units that hold a maze's six triplets (room, door, result)."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..compiling import subroutine
from .mazes import COLOURS, DOORS, EXITS, FIRST_EXIT, LEFT, RIGHT, SMALL_PUNISHMENT

ROOM, DOOR, NEXT_ROOM, OUTCOME = 0, 3, 5, 8
NOTHING = OUTCOME + 2
UNIT_NAMES = (
    *(f"room {colour}" for colour in COLOURS),
    *(f"door {door}" for door in DOORS),
    *(f"next {colour}" for colour in COLOURS),
    *EXITS[:2],
    "nothing",
    *EXITS[2:],
)
CUES = NEXT_ROOM
"""Only the room and door units can be cued."""

ONE = 32
"""Weights and drives are whole numbers of 32nds."""


@subroutine
def recalled_room(cue: NDArray[np.int16], real_room: int) -> int:
    """The room of the best matching triplet. The senses add 1 to the real room, which wins ties.

    Every room is stored with every door, so the best room and the best door are independent.
    """
    best, strongest = real_room, cue[ROOM + real_room] + ONE
    for room in range(3):
        if cue[ROOM + room] > strongest:
            best, strongest = room, cue[ROOM + room]
    return best


@subroutine
def recalled_door(cue: NDArray[np.int16]) -> int:
    return RIGHT if cue[DOOR + RIGHT] > cue[DOOR + LEFT] else LEFT


@subroutine
def effect(result: int) -> int:
    """The next-room and outcome units that stand for a result, a bit each."""
    if result < FIRST_EXIT:
        return 1 << (NEXT_ROOM + result) | 1 << NOTHING
    return 1 << (OUTCOME + result - FIRST_EXIT + (1 if result >= SMALL_PUNISHMENT else 0))


def triplet(room: int, door: int, result: int) -> int:
    """The memory's active units, a bit each."""
    return 1 << (ROOM + room) | 1 << (DOOR + door) | effect(result)
