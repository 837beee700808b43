"""How wrong a network is, and which of its answers count as right."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..compiling import kernel, subroutine
from .network import SIGN, Floats, Integers, Network, copy, forward, miss
from .patterns import Patterns

MARKINGS = ("each", "highest", "near")
EACH, HIGHEST, NEAR = range(len(MARKINGS))
NEAR_ENOUGH = 0.1
WORST_ERROR = 1e12
"""Keeps the figures of a diverged network finite."""


class Lesson(NamedTuple):
    """Patterns as the kernels take them."""

    inputs: Floats
    targets: Floats
    training: Integers
    testing: Integers
    marking: int

    @classmethod
    def of(cls, patterns: Patterns) -> Lesson:
        targets, testing = patterns.targets, patterns.testing
        marking = EACH
        if ((targets != 0) & (targets != 1)).any():
            marking = NEAR
        elif targets.shape[1] > 1 and (targets.sum(axis=1) == 1).all():
            marking = HIGHEST
        inputs, targets = np.ascontiguousarray(patterns.inputs), np.ascontiguousarray(targets)
        return cls(inputs, targets, np.flatnonzero(~testing), np.flatnonzero(testing), marking)


@kernel
def score(network: Network, weights: Floats, lesson: Lesson, rows: Integers) -> tuple[float, float]:
    """The mean squared error and the share of right answers. Both are 0 with no rows."""
    error, right = 0.0, 0.0
    for place in range(len(rows)):
        forward(network, weights, lesson.inputs[rows[place]])
        error += squared_error(network, lesson.targets[rows[place]])
        right += _is_right(network, lesson.targets[rows[place]], lesson.marking)
    count = max(len(rows), 1)
    return error / count if error < WORST_ERROR * count else WORST_ERROR, right / count


@kernel
def answer(network: Network, weights: Floats, lesson: Lesson, outputs: Floats) -> None:
    """Fill a row of `outputs` for each pattern."""
    for row in range(len(outputs)):
        forward(network, weights, lesson.inputs[row])
        copy(network.signals[len(network.sizes) - 1, : outputs.shape[1]], outputs[row])


@subroutine
def squared_error(network: Network, targets: Floats) -> float:
    """For the pattern that the network saw last, as a mean over the outputs."""
    total = 0.0
    for unit in range(len(targets)):
        total += miss(network, unit, targets[unit]) ** 2
    return total / len(targets)


@subroutine
def _is_right(network: Network, targets: Floats, marking: int) -> bool:
    """A tie, or an output exactly halfway, is wrong."""
    last = len(network.sizes) - 1
    outputs = network.signals[last]
    span = 2.0 if network.activations[last] == SIGN else 1.0
    lowest_yes, highest_no, furthest = np.inf, -np.inf, 0.0
    for unit in range(len(targets)):
        furthest = max(furthest, abs(miss(network, unit, targets[unit])))
        if targets[unit] == 1.0:
            lowest_yes = min(lowest_yes, outputs[unit])
        else:
            highest_no = max(highest_no, outputs[unit])
    if marking == NEAR:
        return furthest <= NEAR_ENOUGH * span
    if marking == HIGHEST:
        return lowest_yes > highest_no
    return lowest_yes > 1.0 - span / 2.0 > highest_no
