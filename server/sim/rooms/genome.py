"""How a population of directive networks is stored.

A genome has a row for each unit: its links out to the memory's cue and to the two outputs, then
its bias and its links in from the senses, the memory and every unit.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import memory
from .mazes import COLOURS, DOORS

MIN_UNITS, MAX_UNITS = 2, 48
MAX_WEIGHT = 16
"""With this limit no sum of weights overflows 16 bits."""

TO_CUE = 0
TO_OUTPUT = TO_CUE + memory.CUES
BIAS = TO_OUTPUT + len(DOORS)
FROM_SENSES = BIAS + 1
FROM_MEMORY = FROM_SENSES + len(COLOURS)
FROM_UNITS = FROM_MEMORY + len(memory.UNIT_NAMES)
COLUMNS = FROM_UNITS + MAX_UNITS


class Population(NamedTuple):
    units: NDArray[np.int64]
    genes: NDArray[np.int16]
    """Agent, unit, column. Whatever lies beyond an agent's own units is zero."""

    @classmethod
    def empty(cls, size: int) -> Population:
        return cls(np.zeros(size, np.int64), np.zeros((size, MAX_UNITS, COLUMNS), np.int16))

    def only(self, agent: int) -> Population:
        return Population(self.units[agent : agent + 1], self.genes[agent : agent + 1])

    def genome(self, agent: int) -> NDArray[np.int16]:
        units = self.units[agent]
        return self.genes[agent, :units, : FROM_UNITS + units]
