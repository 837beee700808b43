"""The error as a surface over two weights, with all the others held still."""

from __future__ import annotations

import math

import numpy as np

from ..compiling import kernel
from .answers import evenly
from .network import Floats, Integers, Network
from .scoring import Lesson, score

FEWEST_LINES, MOST_LINES = 21, 49
# In multiplications, for about 20 ms. A unit's activation costs as much as many weights.
BUDGET = 60_000_000
COST_OF_A_UNIT = 80


def affordable(network: Network, rows: Integers) -> tuple[int, Integers]:
    """How many grid lines each way, and which of the patterns to use."""
    passes = BUDGET // (network.weight_count + COST_OF_A_UNIT * int(network.sizes[1:].sum()))
    lines = min(max(math.isqrt(passes // len(rows)), FEWEST_LINES), MOST_LINES)
    return lines, evenly(rows, max(passes // lines**2, 1))


def reach(values: Floats) -> float:
    """A distance from zero that holds the values, and changes seldom as they move."""
    needed = max(1.25 * float(np.abs(values).max()), 3.0)
    return 3.0 * 2.0 ** math.ceil(math.log2(needed / 3.0))


@kernel
def survey(
    network: Network,
    weights: Floats,
    lesson: Lesson,
    rows: Integers,
    numbers: tuple[int, int],
    values: tuple[Floats, Floats],
    errors: Floats,
) -> None:
    """Fill `errors[up, across]`. The two chosen `weights` are left changed."""
    for up in range(errors.shape[0]):
        for across in range(errors.shape[1]):
            weights[numbers[0]], weights[numbers[1]] = values[0][across], values[1][up]
            errors[up, across] = score(network, weights, lesson, rows)[0]
