"""A meadow as plain arrays, and back. Kernels trust whatever passes the checks here."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..state import Arrays, checked, require
from .allocation import empty_meadow
from .brain import NOTHING
from .meadow import (
    AGENT,
    ALIVE,
    BARE,
    CAUSES,
    COVERS,
    FULL,
    GENES,
    GRASS,
    INPUTS,
    NOBODY,
    OUTPUTS,
    PREDATOR,
    PREDATOR_FULL,
    REMAINS,
    TREE,
    Meadow,
    covered,
    lay_cover,
    living,
    settle,
)
from .parameters import LARGEST_SIZE, WorldParameters

_ANY_COUNT = (0, 2**62)
_MOST_CELLS = LARGEST_SIZE**2
_RANGES: dict[str, tuple[float, float]] = {
    "agent_energy": (0, FULL),
    "predator_energy": (0, PREDATOR_FULL),
    "health": (0, FULL),
    "felt_energy": (0, 1),
    "felt_health": (0, 1),
    "felt_shelter": (0, 1),
    **dict.fromkeys(("evaluation", "high_drive", "low_drive"), (-np.inf, np.inf)),
    "signal": (-1, 1),
    "facing": (0, 3),
    "has_acted": (0, 1),
    "fate": (ALIVE, ALIVE),
    "parent": (NOBODY, _ANY_COUNT[1]),
    "mate": (NOBODY, _ANY_COUNT[1]),
    "tally_painted_predators": (-_MOST_CELLS, _MOST_CELLS),
    "grave_cause": (NOBODY, len(CAUSES) - 1),
    **{f"grave_{field}": (NOBODY, _ANY_COUNT[1]) for field in ("id", "born", "died")},
}


def export(meadow: Meadow) -> Arrays:
    agents, predators = living(meadow)
    state: dict[str, NDArray[Any]] = {
        "generator": meadow.generator,
        "deaths": meadow.deaths,
        "brains": meadow.brains[: len(agents)],
        "genomes": meadow.genomes[: len(agents)],
        "flips": meadow.flips[: len(agents)],
        "meat": meadow.meat[covered(meadow, REMAINS)],
    }
    state |= {name: covered(meadow, cover) for name, cover in COVERS.items()}
    tables = {"agent": agents, "predator": predators, "tally": meadow.tally, "grave": meadow.graves}
    for prefix, records in tables.items():
        state |= {f"{prefix}_{field}": records[field] for field in records.dtype.names or ()}
    return {name: array.copy() for name, array in state.items()}


def restore(state: Arrays, parameters: WorldParameters, clock: int) -> Meadow:
    agents, predators = (
        int(checked(state, name, np.int64, (1,), (0, parameters.size**2))[0])
        for name in ("tally_agents", "tally_predators")
    )
    meadow = empty_meadow(parameters, agents, predators)
    meadow.generator[:] = checked(state, "generator", np.uint64, (1,))
    meadow.deaths[:] = checked(state, "deaths", np.int64, (len(CAUSES),), _ANY_COUNT)
    meadow.brains[:agents] = checked(state, "brains", np.float32, (agents, INPUTS, OUTPUTS))
    meadow.genomes[:agents] = checked(state, "genomes", np.uint8, (agents, GENES), (0, 15))
    meadow.flips[:agents] = checked(state, "flips", np.uint32, (agents, GENES))
    _fill(meadow.tally, state, "tally")
    _fill(meadow.graves, state, "grave")
    for name, cover in COVERS.items():
        lay_cover(meadow, cover, _cells(meadow, state, name, on=(BARE,)))
    remains = covered(meadow, REMAINS)
    meadow.meat[remains] = checked(state, "meat", np.float64, remains.shape, _ANY_COUNT)
    for prefix, flag, records, ground in (
        ("agent", AGENT, meadow.agents[:agents], (BARE, GRASS, TREE)),
        ("predator", PREDATOR, meadow.predators[:predators], (BARE, GRASS)),
    ):
        _fill(records, state, prefix)
        settle(meadow, flag, _cells(meadow, state, f"{prefix}_cell", on=ground))
        ids = records["id"]
        issued = (ids < meadow.tally[f"next_{prefix}_id"]).all()
        require(issued and _all_differ(ids), f"'{prefix}_id' holds an id that cannot be")
    sightings = meadow.agents["sight"][:agents].copy().view(np.uint8)
    require((sightings <= NOTHING).all(), "'agent_sight' holds an unknown sighting")
    require((meadow.agents["born"][:agents] <= clock).all(), "'agent_born' lies in the future")
    return meadow


def _fill(records: NDArray[np.void], state: Arrays, prefix: str) -> None:
    for field in records.dtype.names or ():
        name = f"{prefix}_{field}"
        between = _RANGES.get(name) or _RANGES.get(field, _ANY_COUNT)
        records[field] = checked(state, name, records.dtype[field], records.shape, between)


def _cells(meadow: Meadow, state: Arrays, name: str, on: tuple[int, ...]) -> NDArray[np.uint32]:
    """Cells that all differ and so far hold one of `on`. The wall is stone, so none is outside."""
    cells = checked(state, name, np.uint32, (None,), (0, meadow.cells.size - 1))
    require(np.isin(meadow.cells[cells], on).all(), f"'{name}' lies on a wall or a taken cell")
    require(_all_differ(cells), f"'{name}' has two on one cell")
    return cells


def _all_differ(values: NDArray[Any]) -> bool:
    return bool(np.diff(np.sort(values)).all())
