"""How a world lies in memory. Each creature is one record, so a step touches few cache lines."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..randomness import Generator
from .parameters import WorldParameters

Record: TypeAlias = Any
"""One element of a structured array. Kernels read and write its fields as attributes."""

# A cell is one byte: what covers the ground, and a flag for the creature on it.
BARE, STONE, TREE, GRASS, REMAINS = range(5)
COVER, AGENT, PREDATOR = 7, 8, 16
COVERS = {"stones": STONE, "trees": TREE, "grass": GRASS, "remains": REMAINS}

# Directions are the two bits of an action. Complementary bits are opposite directions.
NORTH, EAST, WEST, SOUTH = range(4)

CAUSES = ("hunger", "predator", "fight", "stone", "tree", "poison", "eraser")
OF_HUNGER, BY_PREDATOR, IN_FIGHT, ON_STONE, WITH_TREE, OF_POISON, ERASED = range(len(CAUSES))
ALIVE = -1
NOBODY = -1
GRAVES = 256

FULL = 100.0
"""The most energy and health that an agent can have."""
FIRST_ENERGY = 60.0
PREDATOR_FULL = 150.0

SIGHT, PREDATOR_SIGHT = 4, 6
WALL = PREDATOR_SIGHT
"""The wall is as thick as sight is long, so looking needs no bounds check."""

INPUTS = 28
EVALUATION, HIGH_BIT, LOW_BIT = range(3)
OUTPUTS = 3
GENES = (OUTPUTS + 1) * INPUTS
"""A gene for each weight, output by output, and then a row of neutral genes that do nothing."""


def _record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


AGENT_RECORD = _record(
    energy=np.float64,
    health=np.float64,
    # What it sensed, thought and did on its last tick.
    felt_energy=np.float64,
    felt_health=np.float64,
    evaluation=np.float64,
    high_drive=np.float64,
    low_drive=np.float64,
    sight=np.uint32,
    felt_shelter=np.uint8,
    signal=np.int8,
    facing=np.uint8,
    has_acted=np.uint8,
    cell=np.uint32,
    fate=np.int8,
    id=np.int64,
    parent=np.int64,
    mate=np.int64,
    born=np.int64,
    generation=np.int64,
)
LESSON_RECORD = _record(
    felt_energy=np.float64,
    felt_health=np.float64,
    sight=np.uint32,
    felt_shelter=np.uint8,
    length=np.float64,
    rate=np.float64,
    high_target=np.float64,
    low_target=np.float64,
    high=np.float64,
    low=np.float64,
    high_change=np.float64,
    low_change=np.float64,
)
PREDATOR_RECORD = _record(
    energy=np.float64, health=np.float64, id=np.int64, cell=np.uint32, facing=np.uint8, fate=np.int8
)
GRAVE_RECORD = _record(id=np.int64, born=np.int64, died=np.int64, cause=np.int8)
TALLY_RECORD = _record(
    agents=np.int64,
    predators=np.int64,
    # Less those erased. A fixed number of predators is the parameter plus this.
    painted_predators=np.int64,
    next_agent_id=np.int64,
    next_predator_id=np.int64,
    agent_steps=np.int64,
    births=np.int64,
    climbs=np.int64,
    ticks_lived_by_dead=np.int64,
    # The living agents hold: endowed + grazed + scavenged - burnt - buried.
    energy_endowed=np.float64,
    energy_grazed=np.float64,
    energy_scavenged=np.float64,
    energy_burnt=np.float64,
    energy_buried=np.float64,
)


class Meadow(NamedTuple):
    rules: NDArray[np.void]
    """One record: the parameters, as kernels need them."""
    tally: NDArray[np.void]
    """One record of counts and running totals."""
    deaths: NDArray[np.int64]
    graves: NDArray[np.void]
    """The latest dead, each at its id modulo GRAVES, so that a follower learns of its end."""
    generator: Generator
    cells: NDArray[np.uint8]
    occupants: NDArray[np.uint32]
    """For a cell with a creature: its slot among the agents or the predators."""
    meat: NDArray[np.float64]
    """For a cell with remains: the energy left in them."""
    patches: NDArray[np.uint32]
    """For each cover, a list of its cells: growth then costs nothing where nothing grows."""
    patch_counts: NDArray[np.int64]
    patch_places: NDArray[np.uint32]
    """For a covered cell: where it stands in its list."""
    agents: NDArray[np.void]
    brains: NDArray[np.float32]
    genomes: NDArray[np.uint8]
    flips: NDArray[np.uint32]
    """For each gene of each agent: the mutations in that gene's line since the founders."""
    predators: NDArray[np.void]
    lessons: NDArray[np.void]
    """Scratch space for each agent while it learns."""
    pupils: NDArray[np.uint32]
    """Scratch space: the slots of those who still rehearse."""


def rules_from(parameters: WorldParameters, clock: int) -> NDArray[np.void]:
    scale, adapts = parameters.area_scale, not parameters.is_frozen(clock)
    choices = {"mode", "predator_life", "plastic_weights", "inheritance"}
    rules = parameters.model_dump(exclude=choices) | {
        "stride": parameters.size + 2 * WALL,
        "learning": adapts and parameters.mode in ("both", "learning"),
        "evolution": adapts and parameters.mode in ("both", "evolution"),
        "random_walk": parameters.mode == "random",
        "sight_learns": parameters.plastic_weights != "body",
        "body_learns": parameters.plastic_weights != "sight",
        "lamarckian": parameters.inheritance == "lamarck",
        "predators_breed": parameters.predator_life == "breeding",
        "predators": parameters.scaled(parameters.predators),
        "trees": parameters.scaled(parameters.trees),
        "grass_floor": parameters.scaled(parameters.grass_floor),
        "grass_sprouting": parameters.grass_sprouting * scale,
        "predator_arrivals": scale / parameters.predator_arrival,
    }
    return np.array([tuple(rules.values())], _rules_record(rules))


_rules_records: dict[tuple[str, ...], np.dtype[np.void]] = {}


def _rules_record(rules: dict[str, Any]) -> np.dtype[np.void]:
    """Always the same object, since Numba keeps alive each record type that it is called with."""
    record = _record(**{name: type(value) for name, value in rules.items()})
    return _rules_records.setdefault(tuple(rules), record)


def coordinates(cells: NDArray[Any], size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The column and the row of each cell, counted from the north-west corner inside the wall."""
    rows, columns = np.divmod(cells, size + 2 * WALL)
    return columns - WALL, rows - WALL


def cell_at(columns: NDArray[Any], rows: NDArray[Any], size: int) -> NDArray[Any]:
    cells: NDArray[Any] = (rows + WALL) * (size + 2 * WALL) + columns + WALL
    return cells


def living(meadow: Meadow) -> tuple[NDArray[np.void], NDArray[np.void]]:
    """The agents and the predators, without spare room."""
    tally = meadow.tally[0]
    return meadow.agents[: tally["agents"]], meadow.predators[: tally["predators"]]


def covered(meadow: Meadow, cover: int) -> NDArray[np.uint32]:
    return meadow.patches[cover, : meadow.patch_counts[cover]]


def lay_cover(meadow: Meadow, cover: int, cells: NDArray[Any]) -> None:
    """Put a cover on these cells, which are then all that have it."""
    meadow.cells[cells] = meadow.cells[cells] & (AGENT | PREDATOR) | cover
    meadow.patches[cover, : len(cells)] = cells
    meadow.patch_places[cells] = np.arange(len(cells))
    meadow.patch_counts[cover] = len(cells)


def settle(meadow: Meadow, flag: int, cells: NDArray[Any], first_slot: int = 0) -> None:
    """Put agents, or predators, on the grid."""
    meadow.cells[cells] += flag
    meadow.occupants[cells] = first_slot + np.arange(len(cells))
