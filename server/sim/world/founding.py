"""The state at tick 0. It does not depend on the mode."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..randomness import stream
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
    empty_meadow,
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
    for flag, creatures in ((AGENT, meadow.agents), (PREDATOR, meadow.predators)):
        creatures["cell"] = _bare_cells(meadow, len(creatures), seed, f"places {flag}")
        creatures["id"] = np.arange(len(creatures))
        creatures["facing"] = creatures["id"] & 3
        creatures["energy"], creatures["health"], creatures["fate"] = FIRST_ENERGY, FULL, ALIVE
        settle(meadow, flag, creatures["cell"])
    meadow.agents["parent"] = meadow.agents["mate"] = NOBODY
    meadow.genomes[:] = _random_bytes(seed, "founders", founders * GENES).reshape(-1, GENES) & 15
    meadow.brains[:] = inborn_brains(meadow.genomes)
    tally = meadow.tally[0]
    tally["agents"] = tally["next_agent_id"] = founders
    tally["predators"] = tally["next_predator_id"] = predators
    tally["energy_endowed"] = founders * FIRST_ENERGY
    return meadow


def _random_bytes(seed: int, purpose: str, count: int) -> NDArray[np.uint8]:
    """Random bytes in bulk that, unlike NumPy's, no new version can change."""
    return np.frombuffer(hashlib.shake_128(f"{seed} {purpose}".encode()).digest(count), np.uint8)


def _bare_cells(meadow: Meadow, count: int, seed: int, purpose: str) -> NDArray[Any]:
    bare = np.flatnonzero(meadow.cells == 0)
    # Each key ends in its cell's index: all differ, so any sorting algorithm gives one order.
    keys = _random_bytes(seed, purpose, 4 * bare.size).view("<u4").astype(np.int64) << 20 | bare
    return np.sort(keys)[:count] & (1 << 20) - 1
