"""Predators: all alike, and with no chance in what they do."""

from __future__ import annotations

import numpy as np

from ..compiling import subroutine
from .deaths import kill_predator, wound_agent
from .ground import (
    is_open,
    occurrences,
    open_neighbour,
    random_cell,
    step_towards,
    take_meat,
)
from .meadow import (
    AGENT,
    ALIVE,
    BY_PREDATOR,
    EAST,
    FIRST_ENERGY,
    FULL,
    GRASS,
    NOBODY,
    NORTH,
    OF_HUNGER,
    PREDATOR,
    PREDATOR_FULL,
    PREDATOR_SIGHT,
    REMAINS,
    SOUTH,
    WEST,
    Meadow,
    Record,
)

PATROL_LEG = 9
_RIGHT_OF = np.array([EAST, SOUTH, NORTH, WEST])
# On a diagonal, the clockwise one of its two directions. The middle is never a step.
_FACING_OF_STEP = np.array([[NORTH, NORTH, EAST], [WEST, NORTH, EAST], [WEST, SOUTH, SOUTH]])


@subroutine
def hunt_all(meadow: Meadow, clock: int) -> None:
    rules = meadow.rules[0]
    pace, has_scent = rules.predator_pace, rules.predator_scent > 0
    for slot in range(meadow.tally[0].predators):
        predator = meadow.predators[slot]
        if predator.fate == ALIVE:
            if pace == 1.0 or _is_due(pace, clock + predator.id):
                step = _follow_scent(meadow, predator) if has_scent else 0
                if step == 0:
                    predator.facing = _heading(meadow, predator, clock)
                    step = step_towards(predator.facing, rules.stride)
                _move(meadow, predator, slot, predator.cell + step)
            predator.health = min(predator.health + rules.healing, FULL)
            if rules.predators_breed:
                _starve_or_split(meadow, predator)


@subroutine
def _is_due(pace: float, time: int) -> bool:
    """True on an evenly spread share of the ticks."""
    return int(pace * (time + 1)) > int(pace * time)


@subroutine
def _follow_scent(meadow: Meadow, predator: Record) -> int:
    """Turn to the nearest agent on the ground. Returns the step, or 0 if there is none to take."""
    reach, stride = meadow.rules[0].predator_scent, meadow.rules[0].stride
    cell, nearest, across, down = predator.cell, 2 * reach * reach + 1, 0, 0
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            content = meadow.cells[np.uint32(cell + y * stride + x)]
            if ((content == AGENT) | (content == AGENT + GRASS)) and x * x + y * y < nearest:
                nearest, across, down = x * x + y * y, np.sign(x), np.sign(y)
    step: int = down * stride + across
    ahead = meadow.cells[cell + step]
    if not (is_open(ahead) or _is_food(ahead)):
        return 0
    predator.facing = _FACING_OF_STEP[down + 1, across + 1]
    return step


@subroutine
def _is_food(content: int) -> bool:
    return (content == AGENT) | (content == AGENT + GRASS) | (content == REMAINS)


_NO_FOOD = PREDATOR_SIGHT + 1
# By a cell's content: _NO_FOOD if it hides what is behind it, and 0 if it is food itself.
_HIDES = np.array([_NO_FOOD * (not is_open(content)) for content in range(2 * PREDATOR)])
_SHOWS = np.array([_NO_FOOD * (not _is_food(content)) for content in range(2 * PREDATOR)])


@subroutine
def _heading(meadow: Meadow, predator: Record, clock: int) -> int:
    """Towards the nearest food in sight. With none, it zigzags and turns right at obstacles.

    It looks ahead first and then turns clockwise, so that ties favour no point of the compass.
    """
    stride, cells = meadow.rules[0].stride, meadow.cells
    heading = direction = int(predator.facing)
    nearest = _NO_FOOD
    for _ in range(4):
        step, food = step_towards(direction, stride), _NO_FOOD
        # From far to near and with no early exit: a mispredicted branch costs more than a load.
        for distance in range(PREDATOR_SIGHT, 0, -1):
            content = cells[np.uint32(predator.cell + distance * step)]
            food = min(max(food, _HIDES[content]), _SHOWS[content] + distance)
        heading = direction if food < nearest else heading
        nearest = min(food, nearest)
        direction = _RIGHT_OF[direction]
    if nearest < _NO_FOOD:
        return heading
    phase = (clock + predator.id) % (2 * PATROL_LEG)
    right: int = _RIGHT_OF[predator.facing]
    if phase == 0 or not is_open(cells[predator.cell + step_towards(predator.facing, stride)]):
        return right
    return 3 - right if phase == PATROL_LEG else int(predator.facing)


@subroutine
def _move(meadow: Meadow, predator: Record, slot: int, target: int) -> None:
    rules = meadow.rules[0]
    content = meadow.cells[target]
    if is_open(content):
        meadow.cells[predator.cell] -= PREDATOR
        meadow.cells[target] += PREDATOR
        meadow.occupants[target] = slot
        predator.cell = target
    elif content == REMAINS:
        predator.energy += take_meat(meadow, target, rules.bite)
        if not rules.predators_breed:
            predator.energy = min(predator.energy, FIRST_ENERGY)
    elif _is_food(content):
        prey = meadow.agents[meadow.occupants[target]]
        wound_agent(meadow, prey, rules.predator_damage, BY_PREDATOR)


@subroutine
def _starve_or_split(meadow: Meadow, predator: Record) -> None:
    predator.energy -= meadow.rules[0].predator_metabolism
    if predator.energy <= 0.0:
        kill_predator(meadow, predator, OF_HUNGER)
    elif predator.energy >= PREDATOR_FULL:
        predator.energy = PREDATOR_FULL
        cell = open_neighbour(meadow, predator.cell)
        if cell != NOBODY:
            predator.energy /= 2.0
            _add(meadow, cell, predator.energy)


@subroutine
def _add(meadow: Meadow, cell: int, energy: float) -> None:
    tally = meadow.tally[0]
    predator = meadow.predators[tally.predators]
    predator.id, predator.cell, predator.fate = tally.next_predator_id, cell, ALIVE
    predator.energy, predator.health, predator.facing = energy, FULL, predator.id & 3
    meadow.cells[cell] += PREDATOR
    meadow.occupants[cell] = tally.predators
    tally.predators += 1
    tally.next_predator_id += 1


@subroutine
def fixed_number(rules: Record, tally: Record) -> int:
    number: int = max(rules["predators"] + tally["painted_predators"], 0)
    return number


@subroutine
def migrate(meadow: Meadow) -> None:
    """Newcomers arrive. If the number is fixed, they fill the gaps, and any surplus leaves."""
    rules, tally = meadow.rules[0], meadow.tally[0]
    if rules.predators_breed:
        newcomers = occurrences(meadow.generator, rules.predator_arrivals)
    else:
        newcomers = fixed_number(rules, tally) - tally.predators
    for _ in range(-newcomers):
        tally.predators -= 1
        meadow.cells[meadow.predators[tally.predators].cell] -= PREDATOR
    for _ in range(newcomers):
        cell = random_cell(meadow.generator, rules)
        if is_open(meadow.cells[cell]):
            _add(meadow, cell, FIRST_ENERGY)
