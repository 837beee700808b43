"""Senses and the two networks. At most 8 of the 28 inputs are not zero, and only those are read."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import sigmoid
from ..compiling import subroutine
from ..randomness import Generator, bits
from .ground import step_towards
from .meadow import (
    AGENT,
    COVER,
    FULL,
    GRASS,
    HIGH_BIT,
    LOW_BIT,
    PREDATOR,
    REMAINS,
    SIGHT,
    STONE,
    TREE,
    Record,
)

Brain = NDArray[np.float32]
"""Weights, by input and output."""

_SEEN = {
    "stone": STONE,
    "tree": TREE,
    "grass": GRASS,
    "predator": PREDATOR,
    "agent": AGENT,
    "remains": REMAINS,
}
KIND_NAMES = tuple(_SEEN)
KINDS = len(_SEEN)
WAYS = ("north", "east", "west", "south")
INPUT_NAMES = (
    *(f"{kind}_{way}" for way in WAYS for kind in _SEEN),
    *("energy", "health", "in_tree", "bias"),
)
_ENERGY, _HEALTH, _IN_TREE, _BIAS = range(4 * KINDS, 4 * KINDS + 4)

# A sighting is kind × SIGHT + (distance - 1). Seeing nothing is one more kind, of closeness 0.
NOTHING = KINDS * SIGHT
NOTHING_IN_SIGHT = NOTHING * 0x01010101
CLOSENESS = np.array([1.0 - 0.5 * gap / (SIGHT - 1) for gap in range(SIGHT)] * KINDS + [0.0])


def _sighting_of(content: int) -> int:
    """A creature hides the ground under it, but a tree hides its agent."""
    cover = content & COVER
    shown = cover if cover == TREE or content == cover else content - cover
    kinds = list(_SEEN.values())
    return kinds.index(shown) * SIGHT if shown in kinds else NOTHING


_SIGHTINGS = np.array([_sighting_of(content) for content in range(2 * PREDATOR)], np.uint8)

_DRIVE_LIMIT, _ENTRIES_PER_UNIT = 8, 64
_MIDDLE = _DRIVE_LIMIT * _ENTRIES_PER_UNIT
_SIGMOID = np.array([sigmoid(entry / _ENTRIES_PER_UNIT) for entry in range(-_MIDDLE, _MIDDLE + 1)])

NOISE = 0.5
"""CRBP's ν: an output within ν/2 of one half gives a random bit."""


class Senses(NamedTuple):
    sight: int
    """A byte for each direction: its sighting."""
    energy: float
    health: float
    in_tree: float
    bias: float


@subroutine
def sense(cells: NDArray[np.uint8], stride: int, agent: Record, scale: float) -> Senses:
    sight = 0
    for direction in range(4):
        step = step_towards(direction, stride)
        nearest = NOTHING
        # From far to near and with no early exit: a mispredicted branch costs more than a load.
        for distance in range(SIGHT, 0, -1):
            content = cells[np.uint32(agent.cell + step * distance)]
            sighting = _SIGHTINGS[content] + distance - 1
            nearest = sighting if content else nearest
        sight |= nearest << (8 * direction)
    in_tree = 1.0 if cells[agent.cell] & COVER == TREE else 0.0
    return Senses(sight, agent.energy / FULL * scale, agent.health / FULL * scale, in_tree, scale)


@subroutine
def _seen(senses: Senses, direction: int) -> tuple[int, float]:
    """Which input a direction excites, and how much."""
    sighting = (senses.sight >> (8 * direction)) & 255
    return direction * KINDS + sighting // SIGHT, CLOSENESS[sighting]


@subroutine
def drive(brain: Brain, senses: Senses, output: int) -> float:
    """The weighted sum of the inputs."""
    total: float = (
        brain[_ENERGY, output] * senses.energy
        + brain[_HEALTH, output] * senses.health
        + brain[_IN_TREE, output] * senses.in_tree
        + brain[_BIAS, output] * senses.bias
    )
    for direction in range(4):
        source, closeness = _seen(senses, direction)
        total += brain[source, output] * closeness
    return total


@subroutine
def adjust(brain: Brain, senses: Senses, output: int, change: float) -> None:
    brain[_ENERGY, output] += change * senses.energy
    brain[_HEALTH, output] += change * senses.health
    brain[_IN_TREE, output] += change * senses.in_tree
    brain[_BIAS, output] += change * senses.bias
    for direction in range(4):
        source, closeness = _seen(senses, direction)
        brain[source, output] += change * closeness


@subroutine
def squared_length(senses: Senses) -> float:
    total = senses.energy * senses.energy + senses.health * senses.health + senses.in_tree
    total += senses.bias * senses.bias
    for direction in range(4):
        closeness = _seen(senses, direction)[1]
        total += closeness * closeness
    return total


@subroutine
def input_sum(senses: Senses) -> float:
    total = senses.energy + senses.health + senses.in_tree + senses.bias
    for direction in range(4):
        total += _seen(senses, direction)[1]
    return total


@subroutine
def squash(total: float) -> float:
    """The sigmoid, from the nearest entry of a table."""
    place = total * _ENTRIES_PER_UNIT + (_MIDDLE + 0.5)
    output: float = _SIGMOID[np.uint32(min(max(place, 0.0), 2.0 * _MIDDLE))]
    return output


@subroutine
def sample(generator: Generator, high: float, low: float) -> int:
    """An action from the two outputs. One draw serves both bits."""
    draw = bits(generator)
    high_noise = np.int64(draw >> np.uint64(32)) * (NOISE / 2**32) + (0.5 - NOISE / 2)
    low_noise = np.int64(draw & np.uint64(0xFFFFFFFF)) * (NOISE / 2**32) + (0.5 - NOISE / 2)
    return 2 * int(high > high_noise) + int(low > low_noise)


@subroutine
def chance_of_one(total: float) -> float:
    """How often an output with this drive gives a 1."""
    return min(max((squash(total) - 0.5) / NOISE + 0.5, 0.0), 1.0)


@subroutine
def chance_of(brain: Brain, senses: Senses, action: int) -> float:
    """How often an agent would take this action."""
    chance = 1.0
    for output, bit in ((HIGH_BIT, action >> 1), (LOW_BIT, action & 1)):
        of_one = chance_of_one(drive(brain, senses, output))
        chance *= of_one if bit else 1.0 - of_one
    return chance


@subroutine
def felt(record: Record, bias: float) -> Senses:
    """The senses that an agent, or a lesson, remembers."""
    in_tree = record.felt_shelter * 1.0
    return Senses(record.sight, record.felt_energy, record.felt_health, in_tree, bias)


@subroutine
def remember(record: Record, senses: Senses) -> None:
    record.sight, record.felt_energy, record.felt_health, record.felt_shelter, _ = senses
