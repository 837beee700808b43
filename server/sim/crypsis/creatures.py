"""A generation's genomes, and its bodies. Each is a few arrays with an entry for each creature."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float32]
Whole = NDArray[np.int32]

EYES = ("left", "under", "right")
RECEPTORS = ("dark", "middle", "light")
SENSES = (
    *(f"{eye}_{receptor}" for eye in EYES for receptor in RECEPTORS),
    "food_ahead",
    "food_right",
)
MOTORS = ("turn", "move")

FOOD_AHEAD = len(EYES) * len(RECEPTORS)
FOOD_RIGHT = FOOD_AHEAD + 1
# A hidden unit's row of the genome: its weights from the senses, then these.
BIAS = len(SENSES)
TO_TURN, TO_MOVE = BIAS + 1, BIAS + 2
COLUMNS = TO_MOVE + 1
MAX_WEIGHT = 8.0
MAX_HIDDEN = 8


class Genomes(NamedTuple):
    colour: Reals
    weights: Reals
    """Creature, hidden unit, column."""

    @classmethod
    def empty(cls, count: int, hidden: int) -> Genomes:
        return cls(np.zeros(count, np.float32), np.zeros((count, hidden, COLUMNS), np.float32))


class Bodies(NamedTuple):
    x: Reals
    y: Reals
    heading_x: Reals
    heading_y: Reals
    luck: Reals
    """Drawn from 0 to 1 at birth. The predator strikes when `safety` falls below it."""
    safety: Reals
    """The chance of having lived so long. It spares a random draw at every tick."""
    exposure: Reals
    """Contrast with the ground, summed over the ticks lived."""
    alive: Whole
    age: Whole
    matched: Whole
    """Ticks lived on matching ground."""
    eaten: Whole

    @classmethod
    def empty(cls, count: int) -> Bodies:
        return cls(*np.zeros((7, count), np.float32), *np.zeros((4, count), np.int32))


class Brains(NamedTuple):
    """Working space. The creature comes last in each shape, so that all think at once, in SIMD."""

    weights: Reals
    senses: Reals
    hidden: Reals
    motors: Reals
    berry: Reals
    """Where the nearest food is: x, y."""
    ground: Reals
    """The colour underfoot."""

    @classmethod
    def empty(cls, count: int, hidden: int) -> Brains:
        shapes = [(hidden, COLUMNS), (len(SENSES),), (hidden,), (len(MOTORS),), (2,), ()]
        return cls(*(np.zeros((*shape, count), np.float32) for shape in shapes))
