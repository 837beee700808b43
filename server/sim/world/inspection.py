"""One agent, as the page's inspector shows it."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from pydantic import Field

from ..model import Drawable
from ..schema import Schema
from .brain import KIND_NAMES, NOTHING, Senses, chance_of
from .deciding import decide_all
from .genes import inborn_brains
from .meadow import CAUSES, GRAVES, NOBODY, SIGHT, Meadow, Record, coordinates, living

_LARGEST_ID = 2**53


class Named(Schema):
    id: int = Field(ge=0, le=_LARGEST_ID)


class Place(Schema):
    x: float = Field(ge=-1e6, le=1e6)
    y: float = Field(ge=-1e6, le=1e6)
    tag: int | None = Field(None, ge=0, le=255)
    """The low byte of an id, as in a frame. It finds an agent that has walked on meanwhile."""


class Turn(Schema):
    towards: Literal["younger", "older"]
    id: int = Field(NOBODY, ge=NOBODY, le=_LARGEST_ID)


def nearest(meadow: Meadow, place: Place) -> int | None:
    agents = living(meadow)[0]
    if place.tag is not None:
        agents = agents[agents["id"] & 255 == place.tag]
    if not len(agents):
        return None
    columns, rows = coordinates(agents["cell"].astype(int), meadow.rules["size"][0])
    return int(agents["id"][np.argmin((columns - place.x) ** 2 + (rows - place.y) ** 2)])


def next_in_age(meadow: Meadow, turn: Turn) -> int | None:
    """After the youngest comes the oldest again."""
    ids = np.sort(living(meadow)[0]["id"])
    if not len(ids):
        return None
    after, before = np.searchsorted(ids, turn.id, "right"), np.searchsorted(ids, turn.id) - 1
    return int(ids[after % len(ids) if turn.towards == "younger" else before])


def describe(meadow: Meadow, agent_id: int, clock: int) -> Drawable:
    agents = living(meadow)[0]
    children = agents["id"][(agents["parent"] == agent_id) | (agents["mate"] == agent_id)]
    answer = {"id": agent_id, "tick": clock, "children": sorted(children.tolist())}
    if slots := np.flatnonzero(agents["id"] == agent_id).tolist():
        return answer | {"life": _life(meadow, slots[0], clock), "mind": _mind(meadow, slots[0])}
    grave = meadow.graves[agent_id % GRAVES]
    if grave["id"] == agent_id:
        died, age = int(grave["died"]), int(grave["died"] - grave["born"])
        return answer | {"death": {"cause": CAUSES[grave["cause"]], "tick": died, "age": age}}
    return answer | {"unborn": bool(agent_id >= meadow.tally["next_agent_id"][0])}


def _life(meadow: Meadow, slot: int, clock: int) -> dict[str, Any]:
    agent, ids = meadow.agents[slot], living(meadow)[0]["id"]
    x, y = coordinates(agent["cell"], meadow.rules["size"][0])
    parents = [int(agent[role]) for role in ("parent", "mate") if agent[role] != NOBODY]
    return {
        "x": int(x),
        "y": int(y),
        "age": clock - int(agent["born"]),
        **{field: agent[field].item() for field in ("generation", "energy", "health")},
        "parents": [{"id": parent, "alive": parent in ids} for parent in parents],
    }


def _mind(meadow: Meadow, slot: int) -> dict[str, Any]:
    """An agent judges a move at the start of the next tick, so that start is played on a copy.

    Weights are by input and output: evaluation, high bit, low bit.
    """
    ahead = _decided(meadow)
    before, after = meadow.agents[slot], ahead.agents[slot]
    senses = _senses_of(after)
    is_random = meadow.rules["random_walk"][0]
    return {
        "sees": [_sighting(senses.sight >> (8 * direction) & 255) for direction in range(4)],
        "inTree": bool(senses.in_tree),
        "lastMove": int(before["facing"]) if before["has_acted"] else None,
        "lastEvaluation": float(before["evaluation"]) if before["has_acted"] else None,
        "evaluation": float(after["evaluation"]),
        "signal": int(after["signal"]),
        "inborn": inborn_brains(meadow.genomes[slot : slot + 1])[0],
        "learned": ahead.brains[slot],
        "change": ahead.brains[slot] - meadow.brains[slot],
        "chances": [
            0.25 if is_random else float(chance_of(ahead.brains[slot], senses, action))
            for action in range(4)
        ],
    }


def _decided(meadow: Meadow) -> Meadow:
    """A copy in which the agents have sensed, learned and chosen."""
    count = meadow.tally["agents"][0]
    ahead = meadow._replace(
        generator=meadow.generator.copy(),
        agents=meadow.agents[:count].copy(),
        brains=meadow.brains[:count].copy(),
    )
    decide_all(ahead)
    return ahead


def _senses_of(agent: Record) -> Senses:
    return Senses(*agent[["sight", "felt_energy", "felt_health", "felt_shelter"]].item())


def _sighting(sighting: int) -> dict[str, Any] | None:
    kind, gap = divmod(sighting, SIGHT)
    return None if sighting == NOTHING else {"kind": KIND_NAMES[kind], "distance": gap + 1}
