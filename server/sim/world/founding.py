"""The state at tick 0, which does not depend on the mode, and creatures that have no parents."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..randomness import stream
from .allocation import empty_meadow
from .genes import inborn_brains
from .meadow import (
    AGENT,
    ALIVE,
    FIRST_ENERGY,
    FULL,
    GENES,
    GRASS,
    NOBODY,
    PREDATOR,
    STONE,
    TREE,
    Meadow,
    lay_cover,
    settle,
)
from .parameters import WorldParameters


def found(parameters: WorldParameters, seed: int) -> Meadow:
    founders = parameters.scaled(parameters.founders)
    predators = parameters.scaled(parameters.predators)
    meadow = empty_meadow(parameters, founders, predators)
    meadow.generator[:] = stream(seed, "dynamics")
    numbers = {STONE: parameters.stones, TREE: parameters.trees, GRASS: parameters.first_grass}
    for cover, number in numbers.items():
        cells = _bare_cells(meadow, parameters.scaled(number), seed, f"terrain {cover}")
        lay_cover(meadow, cover, cells)
    cells = _bare_cells(meadow, founders, seed, f"places {AGENT}")
    add_agents(meadow, cells, random_genomes(seed, "founders", founders), 0)
    add_predators(meadow, _bare_cells(meadow, predators, seed, f"places {PREDATOR}"))
    return meadow


def random_genomes(seed: int, purpose: str, count: int) -> NDArray[np.uint8]:
    return _random_bytes(seed, purpose, count * GENES).reshape(-1, GENES) & np.uint8(15)


def add_agents(meadow: Meadow, cells: NDArray[Any], genomes: NDArray[np.uint8], clock: int) -> None:
    """Agents without parents. The meadow must have room for them, and the cells be open."""
    slots = _add(meadow, AGENT, cells)
    newcomers = meadow.agents[slots]
    newcomers["parent"], newcomers["mate"], newcomers["born"] = NOBODY, NOBODY, clock
    meadow.genomes[slots], meadow.flips[slots] = genomes, 0
    meadow.brains[slots] = inborn_brains(genomes)
    meadow.tally["energy_endowed"] += len(cells) * FIRST_ENERGY


def add_predators(meadow: Meadow, cells: NDArray[Any]) -> None:
    _add(meadow, PREDATOR, cells)


def _add(meadow: Meadow, flag: int, cells: NDArray[Any]) -> slice:
    kind, creatures = ("agent", meadow.agents) if flag == AGENT else ("predator", meadow.predators)
    tally = meadow.tally[0]
    slots = slice(tally[f"{kind}s"], tally[f"{kind}s"] + len(cells))
    newcomers = creatures[slots]
    newcomers[:] = 0
    newcomers["id"] = tally[f"next_{kind}_id"] + np.arange(len(cells))
    newcomers["cell"], newcomers["facing"] = cells, newcomers["id"] & 3
    newcomers["energy"], newcomers["health"], newcomers["fate"] = FIRST_ENERGY, FULL, ALIVE
    settle(meadow, flag, cells, slots.start)
    tally[f"{kind}s"] += len(cells)
    tally[f"next_{kind}_id"] += len(cells)
    return slots


def _random_bytes(seed: int, purpose: str, count: int) -> NDArray[np.uint8]:
    """Random bytes in bulk that, unlike NumPy's, no new version can change."""
    return np.frombuffer(hashlib.shake_128(f"{seed} {purpose}".encode()).digest(count), np.uint8)


def _bare_cells(meadow: Meadow, count: int, seed: int, purpose: str) -> NDArray[Any]:
    bare = np.flatnonzero(meadow.cells == 0)
    # Each key ends in its cell's index: all differ, so any sorting algorithm gives one order.
    keys = _random_bytes(seed, purpose, 4 * bare.size).view("<u4").astype(np.int64) << 20 | bare
    return np.sort(keys)[:count] & (1 << 20) - 1
