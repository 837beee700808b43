"""One agent, as the page's inspector shows it."""

from __future__ import annotations

from typing import Literal

import numpy as np
from pydantic import Field

from ..schema import Schema
from .brain import KIND_NAMES, NOTHING, Senses, chance_of
from .deciding import decide_all
from .genes import inborn_brains
from .meadow import CAUSES, GRAVES, NOBODY, SIGHT, Meadow, Record, coordinates, living
from .payloads import Ending, Life, Mind, Report, Sighting

_LARGEST_ID = 2**53
_LAST_FEW = 50
"""Deaths that explain an extinction. With fewer, stragglers hide what killed the rest."""


class Named(Schema):
    id: int = Field(ge=0, le=_LARGEST_ID)


class Place(Schema):
    x: float = Field(ge=-1e6, le=1e6)
    y: float = Field(ge=-1e6, le=1e6)
    tag: int | None = Field(None, ge=0, le=255)
    """The low byte of an id, as in a frame. It finds an agent that has walked on meanwhile."""
    tick: int | None = Field(None, ge=0, le=_LARGEST_ID)
    """When it was seen there. An agent that cannot have been there then is not found."""


class Turn(Schema):
    towards: Literal["younger", "older"]
    id: int = Field(NOBODY, ge=NOBODY, le=_LARGEST_ID)


def nearest(meadow: Meadow, place: Place, clock: int) -> int | None:
    agents = living(meadow)[0]
    if place.tag is not None:
        agents = agents[agents["id"] & 255 == place.tag]
    columns, rows = coordinates(agents["cell"].astype(int), meadow.rules["size"][0])
    offsets, ids = np.abs([columns - place.x, rows - place.y]), agents["id"]
    if place.tick is not None:
        was_there = (offsets.sum(axis=0) <= abs(clock - place.tick)) & (
            agents["born"] <= place.tick
        )
        offsets, ids = offsets[:, was_there], ids[was_there]
    return int(ids[np.argmin((offsets**2).sum(axis=0))]) if len(ids) else None


def ending(meadow: Meadow) -> Ending | None:
    """What the last few of an extinct population died of, and what the very last did.

    All who died in one tick count alike, and nobody from before an earlier extinction counts.
    """
    graves = meadow.graves[meadow.graves["cause"] != NOBODY]
    ticks = np.unique(graves["died"])[::-1]
    if not len(ticks):
        return None
    last = few = graves[graves["died"] == ticks[0]]
    for tick in ticks[1:]:
        if len(few) >= _LAST_FEW or tick <= few["born"].min():
            break
        few = graves[graves["died"] >= tick]
    tolls = np.bincount(few["cause"])
    return {
        "cause": CAUSES[tolls.argmax()],
        "share": float(tolls.max() / len(few)),
        "lastCause": CAUSES[np.bincount(last["cause"]).argmax()],
    }


def next_in_age(meadow: Meadow, turn: Turn) -> int | None:
    """After the youngest comes the oldest again."""
    ids = np.sort(living(meadow)[0]["id"])
    if not len(ids):
        return None
    after, before = np.searchsorted(ids, turn.id, "right"), np.searchsorted(ids, turn.id) - 1
    return int(ids[after % len(ids) if turn.towards == "younger" else before])


def describe(meadow: Meadow, agent_id: int, clock: int) -> Report:
    agents = living(meadow)[0]
    children = agents["id"][(agents["parent"] == agent_id) | (agents["mate"] == agent_id)]
    answer: Report = {"id": agent_id, "tick": clock, "children": sorted(children.tolist())}
    if slots := np.flatnonzero(agents["id"] == agent_id).tolist():
        return answer | {"life": _life(meadow, slots[0], clock), "mind": _mind(meadow, slots[0])}
    grave = meadow.graves[agent_id % GRAVES]
    if grave["id"] == agent_id:
        died, age = int(grave["died"]), int(grave["died"] - grave["born"])
        return answer | {"death": {"cause": CAUSES[grave["cause"]], "tick": died, "age": age}}
    return answer | {"unborn": bool(agent_id >= meadow.tally["next_agent_id"][0])}


def _life(meadow: Meadow, slot: int, clock: int) -> Life:
    agent, ids = meadow.agents[slot], living(meadow)[0]["id"]
    x, y = coordinates(agent["cell"], meadow.rules["size"][0])
    parents = [int(agent[role]) for role in ("parent", "mate") if agent[role] != NOBODY]
    return {
        "x": int(x),
        "y": int(y),
        "age": clock - int(agent["born"]),
        "generation": agent["generation"].item(),
        "energy": agent["energy"].item(),
        "health": agent["health"].item(),
        "parents": [{"id": parent, "alive": parent in ids} for parent in parents],
    }


def _mind(meadow: Meadow, slot: int) -> Mind:
    """An agent judges a move at the start of the next tick, so that start is played on a copy."""
    ahead = _decided(meadow)
    before, after = meadow.agents[slot], ahead.agents[slot]
    senses = _senses_of(after, meadow.rules["body_input"][0])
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
        tally=meadow.tally.copy(),
        agents=meadow.agents[:count].copy(),
        brains=meadow.brains[:count].copy(),
    )
    decide_all(ahead)
    return ahead


def _senses_of(agent: Record, bias: float) -> Senses:
    fields = ["sight", "felt_energy", "felt_health", "felt_shelter"]
    return Senses._make([*agent[fields].item(), bias])


def _sighting(sighting: int) -> Sighting | None:
    kind, gap = divmod(sighting, SIGHT)
    return None if sighting == NOTHING else {"kind": KIND_NAMES[kind], "distance": gap + 1}
