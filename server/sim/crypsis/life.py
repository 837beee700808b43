"""A life, tick by tick: senses, network, motors, ground. Nothing here changes a genome."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from ..randomness import Generator, uniform
from .creatures import (
    BIAS,
    FOOD_AHEAD,
    FOOD_RIGHT,
    RECEPTORS,
    TO_TURN,
    Bodies,
    Brains,
    Genomes,
    Reals,
)
from .food import SMELL, Food, nearest, pick, ripen, sow
from .ground import COLOURS, HEIGHT, MATCHING_CONTRAST, WIDTH, Ground

# Every constant is float32, or Numba would widen the arithmetic and halve the lanes.
ZERO, HALF, ONE, TWO = np.float32(0), np.float32(0.5), np.float32(1), np.float32(2)
EYE_AHEAD, EYE_ASIDE = np.float32(3), np.float32(2)
TOP_SPEED = np.float32(0.7)
# The tangent of half of the sharpest turn, which lets a heading turn without trigonometry.
SHARPEST_TURN = np.float32(0.5)
GROWING_TICKS = 60
GROWTH = np.float32(1 / GROWING_TICKS)
BITE = np.float32(1.0)
LAST_X, LAST_Y = np.float32(WIDTH - 0.01), np.float32(HEIGHT - 0.01)
# How strongly each kind of ground excites the dark, middle and light receptors.
RESPONSES = np.array([[1, 0, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0.5, 0.5], [0, 0, 1]], np.float32)
_PER_EYE = len(RECEPTORS)


class Habitat(NamedTuple):
    ground: Ground
    food: Food
    generator: Generator


def settle(habitat: Habitat, bodies: Bodies, cells: NDArray[np.int64]) -> None:
    """Begin from nothing: every berry ripe, and a nest in each of these cells, numbered by rows."""
    sow(habitat.generator, habitat.food)
    y, x = np.array(np.divmod(cells, WIDTH), np.float32) + HALF
    hatch(habitat.generator, x, y, bodies)


@kernel
def hatch(generator: Generator, nest_x: Reals, nest_y: Reals, bodies: Bodies) -> None:
    """Begin each life within a cell of its nest, facing any way."""
    for creature in range(len(bodies.x)):
        across = down = length = 0.0
        while not 0.0 < length < 1.0:
            across, down = 2.0 * uniform(generator) - 1.0, 2.0 * uniform(generator) - 1.0
            length = np.sqrt(across * across + down * down)
        bodies.x[creature] = _within(nest_x[creature] + np.float32(across), LAST_X)
        bodies.y[creature] = _within(nest_y[creature] + np.float32(down), LAST_Y)
        bodies.heading_x[creature], bodies.heading_y[creature] = across / length, down / length
        bodies.luck[creature] = uniform(generator)
        bodies.safety[creature], bodies.exposure[creature] = ONE, ZERO
        bodies.alive[creature] = 1
        bodies.age[creature] = bodies.matched[creature] = bodies.eaten[creature] = 0


def wire(genomes: Genomes, brains: Brains) -> None:
    brains.weights[:] = genomes.weights.transpose(1, 2, 0)


@kernel
def live(
    habitat: Habitat,
    colour: Reals,
    bodies: Bodies,
    brains: Brains,
    predation: float,
    regrowth: int,
    ticks: int,
) -> None:
    for _ in range(ticks):
        _look(habitat.ground, bodies, brains)
        ripen(habitat.generator, habitat.food)
        _forage(habitat.food, regrowth, bodies, brains)
        _smell(bodies, brains)
        _think(brains)
        _risk(colour, bodies, brains.ground, np.float32(predation))
        _move(bodies, brains.motors)


@subroutine
def _look(ground: Ground, bodies: Bodies, brains: Brains) -> None:
    for creature in range(len(bodies.x)):
        x, y = bodies.x[creature], bodies.y[creature]
        across, down = bodies.heading_x[creature], bodies.heading_y[creature]
        front_x, front_y = x + EYE_AHEAD * across, y + EYE_AHEAD * down
        left = _kind_at(ground, front_x + EYE_ASIDE * down, front_y - EYE_ASIDE * across)
        under = _kind_at(ground, x, y)
        right = _kind_at(ground, front_x - EYE_ASIDE * down, front_y + EYE_ASIDE * across)
        brains.ground[creature] = COLOURS[under]
        for receptor in range(_PER_EYE):
            brains.senses[receptor, creature] = RESPONSES[left, receptor]
            brains.senses[_PER_EYE + receptor, creature] = RESPONSES[under, receptor]
            brains.senses[2 * _PER_EYE + receptor, creature] = RESPONSES[right, receptor]


@subroutine
def _kind_at(ground: Ground, x: np.float32, y: np.float32) -> np.uint8:
    """Past the edge, the ground looks as it does at the edge."""
    # Unsigned, which spares the test for a negative index.
    return np.uint8(ground[np.uint32(_within(y, LAST_Y))][np.uint32(_within(x, LAST_X))])


@subroutine
def _forage(food: Food, regrowth: int, bodies: Bodies, brains: Brains) -> None:
    """Find the nearest berry, and eat it if it is within a bite."""
    for creature in range(len(bodies.x)):
        if bodies.alive[creature]:
            plot, squared = nearest(food, bodies.x[creature], bodies.y[creature])
            brains.berry[0, creature], brains.berry[1, creature] = food.x[plot], food.y[plot]
            if squared < BITE * BITE:
                bodies.eaten[creature] += 1
                pick(food, plot, regrowth)


@subroutine
def _smell(bodies: Bodies, brains: Brains) -> None:
    """The direction of the nearest berry, as the creature faces; nothing if it is too far."""
    for creature in range(len(bodies.x)):
        to_x = brains.berry[0, creature] - bodies.x[creature]
        to_y = brains.berry[1, creature] - bodies.y[creature]
        distance = np.sqrt(to_x * to_x + to_y * to_y)
        scale = ONE / max(distance, BITE) if distance < SMELL else ZERO
        across, down = bodies.heading_x[creature], bodies.heading_y[creature]
        brains.senses[FOOD_AHEAD, creature] = (to_x * across + to_y * down) * scale
        brains.senses[FOOD_RIGHT, creature] = (to_y * across - to_x * down) * scale


@subroutine
def _think(brains: Brains) -> None:
    weights, senses, hidden, motors = brains.weights, brains.senses, brains.hidden, brains.motors
    count = senses.shape[1]
    for unit in range(len(hidden)):
        for creature in range(count):
            total = weights[unit, BIAS, creature]
            for sense in range(BIAS):
                total += weights[unit, sense, creature] * senses[sense, creature]
            hidden[unit, creature] = _squash(total)
    for motor in range(len(motors)):
        for creature in range(count):
            motors[motor, creature] = ZERO
        for unit in range(len(hidden)):
            for creature in range(count):
                drive = weights[unit, TO_TURN + motor, creature] * hidden[unit, creature]
                motors[motor, creature] += drive
        for creature in range(count):
            motors[motor, creature] = _squash(motors[motor, creature])


@subroutine
def _risk(colour: Reals, bodies: Bodies, ground: Reals, predation: np.float32) -> None:
    """The predator takes a creature with a chance of `predation` times its contrast squared.

    Hatchlings are harder to see, which gives one that hatched on the wrong ground time to leave it.
    """
    for creature in range(len(colour)):
        alive = bodies.alive[creature]
        contrast = abs(colour[creature] - ground[creature]) * np.float32(alive)
        bodies.age[creature] += alive
        bodies.exposure[creature] += contrast
        bodies.matched[creature] += alive & (contrast <= MATCHING_CONTRAST)
        size = min(np.float32(bodies.age[creature]) * GROWTH, ONE)
        bodies.safety[creature] *= ONE - predation * size * contrast * contrast
        bodies.alive[creature] = alive & (bodies.safety[creature] >= bodies.luck[creature])


@subroutine
def _move(bodies: Bodies, motors: Reals) -> None:
    """Turn, go forward, and bounce off the edge."""
    for creature in range(len(bodies.x)):
        alive = np.float32(bodies.alive[creature])
        turn = motors[0, creature] * SHARPEST_TURN * alive
        speed = (motors[1, creature] + ONE) * HALF * TOP_SPEED * alive
        scale = ONE / (ONE + turn * turn)
        cosine, sine = (ONE - turn * turn) * scale, TWO * turn * scale
        old_x, old_y = bodies.heading_x[creature], bodies.heading_y[creature]
        across, down = old_x * cosine - old_y * sine, old_x * sine + old_y * cosine
        x, y = bodies.x[creature] + across * speed, bodies.y[creature] + down * speed
        kept_x, kept_y = _within(x, LAST_X), _within(y, LAST_Y)
        bodies.x[creature], bodies.y[creature] = kept_x, kept_y
        bodies.heading_x[creature] = across if kept_x == x else -across
        bodies.heading_y[creature] = down if kept_y == y else -down


@subroutine
def _squash(total: np.float32) -> np.float32:
    """An S-curve from -1 to 1 that needs no exponential."""
    return total / (ONE + abs(total))


@subroutine
def _within(position: np.float32, last: np.float32) -> np.float32:
    return min(max(position, ZERO), last)
