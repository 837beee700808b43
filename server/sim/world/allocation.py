"""Makes a meadow's arrays, and keeps their room in step with the population."""

from __future__ import annotations

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .meadow import (
    AGENT_RECORD,
    BARE,
    CAUSES,
    GENES,
    GRAVE_RECORD,
    GRAVES,
    INPUTS,
    LESSON_RECORD,
    NOBODY,
    OUTPUTS,
    PREDATOR_RECORD,
    REMAINS,
    STONE,
    TALLY_RECORD,
    WALL,
    Meadow,
    rules_from,
)
from .parameters import WorldParameters

_Layout = dict[str, tuple[tuple[int, ...], DTypeLike]]
"""The shape and type of each array."""

_FOR_EACH_AGENT: _Layout = {
    "agents": ((), AGENT_RECORD),
    "brains": ((INPUTS, OUTPUTS), np.float32),
    "genomes": ((GENES,), np.uint8),
    "flips": ((GENES,), np.uint32),
    "lessons": ((), LESSON_RECORD),
    "pupils": ((), np.uint32),
}
_SCRATCH = ("lessons", "pupils")
_SPARE_SLOTS = 64
_MAPPED_FROM_BYTES = 1 << 18


def _ground_layout(size: int) -> _Layout:
    cells = ((size + 2 * WALL) ** 2,)
    return {
        "tally": ((1,), TALLY_RECORD),
        "deaths": ((len(CAUSES),), np.int64),
        "graves": ((GRAVES,), GRAVE_RECORD),
        "generator": ((1,), np.uint64),
        "cells": (cells, np.uint8),
        "occupants": (cells, np.uint32),
        "meat": (cells, np.float64),
        "patches": ((REMAINS + 1, size * size), np.uint32),
        "patch_counts": ((REMAINS + 1,), np.int64),
        "patch_places": (cells, np.uint32),
    }


def _agent_layout(needed: int) -> _Layout:
    slots = _slots_for(needed)
    return {name: ((slots, *shape), kind) for name, (shape, kind) in _FOR_EACH_AGENT.items()}


def _predator_layout(needed: int) -> _Layout:
    return {"predators": ((_slots_for(needed),), PREDATOR_RECORD)}


def _slots_for(needed: int) -> int:
    return int(needed + needed // 4 + _SPARE_SLOTS)


def _layout(size: int, agents: int, predators: int) -> _Layout:
    """With room for a tick in which all breed."""
    return _ground_layout(size) | _agent_layout(2 * agents) | _predator_layout(3 * predators)


def _bytes_of(shape: tuple[int, ...], kind: DTypeLike) -> int:
    return math.prod(shape) * np.dtype(kind).itemsize


def _zeros(shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
    """A large array gets pages of its own, which cost nothing until used and go back at once.

    NumPy would take them from the heap, or in huge pages, so that spare room took up memory.
    """
    if (length := _bytes_of(shape, kind)) < _MAPPED_FROM_BYTES:
        return np.zeros(shape, kind)
    return np.frombuffer(mmap.mmap(-1, length, access=mmap.ACCESS_COPY), kind).reshape(shape)


def empty_meadow_bytes(parameters: WorldParameters, agents: int, predators: int) -> int:
    arrays = _layout(parameters.size, agents, predators).values()
    return rules_from(parameters, 0).nbytes + sum(_bytes_of(*array) for array in arrays)


def empty_meadow(parameters: WorldParameters, agents: int, predators: int) -> Meadow:
    """Bare ground inside a wall, with room for so many creatures."""
    layout = _layout(parameters.size, agents, predators)
    arrays = {name: _zeros(*array) for name, array in layout.items()}
    meadow = Meadow(rules=rules_from(parameters, 0), **arrays)
    meadow.graves[:] = NOBODY
    meadow.cells[:] = STONE
    meadow.cells.reshape(parameters.size + 2 * WALL, -1)[WALL:-WALL, WALL:-WALL] = BARE
    return meadow


def with_room(meadow: Meadow, agents: int, predators: int) -> Meadow:
    """The same world, with room for so many creatures, and not for very many more."""
    layout: _Layout = {}
    if not agents <= len(meadow.agents) <= 4 * _slots_for(agents):
        layout |= _agent_layout(agents)
    if predators > len(meadow.predators):
        layout |= _predator_layout(predators)
    arrays = {name: _zeros(*array) for name, array in layout.items()}
    for name in arrays.keys() - _SCRATCH:
        used = meadow.tally["predators" if name == "predators" else "agents"][0]
        arrays[name][:used] = getattr(meadow, name)[:used]
    return meadow._replace(**arrays)


def is_mostly_spare(meadow: Meadow) -> bool:
    """Whether the agents have become so few that `with_room` would give memory back."""
    slots = len(meadow.agents)
    return slots > 16 * _SPARE_SLOTS and slots > 4 * _slots_for(2 * meadow.tally[0]["agents"])
