"""The ground is divided into plots of one berry each. An eaten one regrows elsewhere in its plot.

So a crowded patch goes hungry, and the nearest berry is always among nine.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from ..randomness import Generator, uniform
from .ground import HEIGHT, WIDTH

PLOT = 5
MAX_REGROWTH = 200
SMELL = np.float32(PLOT)
# A border of plots that stay bare saves testing for the edge.
ROWS, COLUMNS = HEIGHT // PLOT + 2, WIDTH // PLOT + 2
# Where a bare plot's berry is said to be: too far to smell.
NOWHERE = -1000.0


class Food(NamedTuple):
    x: NDArray[np.float32]
    y: NDArray[np.float32]
    wait: NDArray[np.int32]
    """Ticks until the berry is back; 0 if it is there, or never will be."""

    @classmethod
    def bare(cls) -> Food:
        x, y = np.full((2, ROWS * COLUMNS), NOWHERE, np.float32)
        return cls(x, y, np.zeros(ROWS * COLUMNS, np.int32))


@kernel
def sow(generator: Generator, food: Food) -> None:
    for row in range(1, ROWS - 1):
        for column in range(1, COLUMNS - 1):
            food.wait[row * COLUMNS + column] = 1
    ripen(generator, food)


@subroutine
def ripen(generator: Generator, food: Food) -> None:
    for plot in range(len(food.wait)):
        if food.wait[plot] == 1:
            food.x[plot] = (plot % COLUMNS - 1 + uniform(generator)) * PLOT
            food.y[plot] = (plot // COLUMNS - 1 + uniform(generator)) * PLOT
    for plot in range(len(food.wait)):
        food.wait[plot] = max(food.wait[plot] - 1, 0)


@subroutine
def pick(food: Food, plot: int, regrowth: int) -> None:
    food.x[plot] = food.y[plot] = NOWHERE
    food.wait[plot] = regrowth


@subroutine
def nearest(food: Food, x: np.float32, y: np.float32) -> tuple[int, np.float32]:
    """The plot of the nearest berry and its squared distance, right for any within `SMELL`."""
    corner = np.uint32(np.int32(y) // PLOT * COLUMNS + np.int32(x) // PLOT)
    best, least = corner, np.float32(np.inf)
    for row in range(3):
        for column in range(3):
            plot = np.uint32(corner + row * COLUMNS + column)
            across, down = food.x[plot] - x, food.y[plot] - y
            squared = across * across + down * down
            best = plot if squared < least else best
            least = min(least, squared)
    return int(best), least
