"""The world behind the model protocol."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import ClassVar

from ..model import Model, Outcome, Table, action, query
from ..parameters import Value
from ..schema import Schema
from ..state import Arrays
from . import frames, inspection, painting, snapshot, table
from .allocation import empty_meadow_bytes, is_mostly_spare, with_room
from .census import CENSUS_HELP, census
from .founding import found
from .meadow import CAUSES, GRASS, REMAINS, TREE, Meadow, rules_from
from .parameters import ECOLOGIES, WorldParameters
from .payloads import Found, Report, WorldFrame
from .predators import fixed_number
from .strokes import Sweep
from .tick import room_needed, run_ticks
from .view import WorldView

_DEATH_METRICS = tuple(f"deaths_{cause}" for cause in CAUSES)
_STUDIED_METRICS = (
    "agents",
    "life_span",
    "newborn_approach",
    "adult_approach",
    "newborn_flight",
    "adult_flight",
)


def _painter(thing: painting.Thing) -> Callable[[World, Sweep], None]:
    def paint(self: World, request: Sweep) -> None:
        self.meadow = painting.paint_along(self.meadow, thing, request, self.seed, self.clock)

    return action(paint)


def _eraser(thing: painting.Thing) -> Callable[[World, Sweep], None]:
    def erase(self: World, request: Sweep) -> None:
        painting.erase_along(self.meadow, thing, request, self.clock)

    return action(erase)


class World(Model[WorldParameters]):
    name = page_folder = "world"
    order = 2
    title = "World"
    question = "Does learning help evolution?"
    summary = (
        "Small creatures graze, fight and flee on a meadow. Each is born with likes and fears, "
        "and learns from them how to act. Switch learning or evolution off, and see who lasts."
    )
    revision = 1
    view_type = WorldView
    step_name = "tick"
    parameter_type = WorldParameters
    metric_help: ClassVar[Mapping[str, str]] = {
        "agents": "Living agents",
        "predators": "Living predators",
        "grass": "Tufts of grass",
        "trees": "Standing trees",
        "remains": "Bodies not yet eaten or decayed",
        "agent_steps": "Actions taken by all agents so far",
        "births": "Agents born so far",
        "climbs": "Times that an agent has climbed a tree",
        "life_span": "Mean age at death so far, in ticks",
        "deaths_hunger": "Agents that have starved",
        "deaths_predator": "Agents killed by predators",
        "deaths_fight": "Agents killed by other agents",
        "deaths_stone": "Agents killed by walking into stones or the wall",
        "deaths_tree": "Agents that died with the tree they sat in",
        "deaths_poison": "Agents killed by poisonous grass",
        "deaths_eraser": "Agents erased by hand",
        **CENSUS_HELP,
    }
    outcome = Outcome("extinct", False, "extinction", "survived", _STUDIED_METRICS)
    default_steps = 10_000
    default_speed = 30.0

    def __init__(self, parameters: WorldParameters, seed: int, data: Arrays) -> None:
        super().__init__(parameters, seed, data)
        self._first_parameters = parameters

    @cached_property
    def meadow(self) -> Meadow:
        """Founded on first use, since a model that is made to restore a state needs no founders."""
        return found(self._first_parameters, self.seed)

    @classmethod
    def bytes_needed(cls, parameters: WorldParameters, data: Arrays) -> int:
        """The `nbytes` of a new world, without building it."""
        founders, predators = map(parameters.scaled, (parameters.founders, parameters.predators))
        return empty_meadow_bytes(parameters, founders, predators)

    @property
    def nbytes(self) -> int:
        """Of all arrays, with their spare room, though the unused part of that is not resident."""
        return sum(array.nbytes for array in self.meadow)

    def advance(self, ticks: int) -> None:
        end, freeze_at = self.clock + ticks, self.parameters.freeze_at
        if self.clock < freeze_at <= end:
            self._run_until(freeze_at)
            self._update_rules()
        self._run_until(end)

    def _update_rules(self) -> None:
        self.meadow = self.meadow._replace(rules=rules_from(self.parameters, self.clock))

    def _run_until(self, end: int) -> None:
        while True:
            self.clock = run_ticks(self.meadow, self.clock, end)
            is_done = self.clock >= end or self.stopped
            if not is_done or is_mostly_spare(self.meadow):
                needed = room_needed(self.meadow.rules[0], self.meadow.tally[0])
                self.meadow = with_room(self.meadow, *needed)
            if is_done:
                return

    @property
    def stopped(self) -> str | None:
        return None if self.meadow.tally["agents"][0] else "extinct"

    def retune(self, parameters: WorldParameters) -> None:
        if parameters.predators != self.parameters.predators:
            self.meadow.tally["painted_predators"] = 0
        super().retune(parameters)
        self._update_rules()

    def metrics(self) -> dict[str, float]:
        tally = self.meadow.tally[0]
        patches, deaths = self.meadow.patch_counts.tolist(), self.meadow.deaths.tolist()
        dead = sum(deaths)
        return {
            "agents": int(tally["agents"]),
            "predators": int(tally["predators"]),
            "grass": patches[GRASS],
            "trees": patches[TREE],
            "remains": patches[REMAINS],
            "agent_steps": int(tally["agent_steps"]),
            "births": int(tally["births"]),
            "climbs": int(tally["climbs"]),
            "life_span": int(tally["ticks_lived_by_dead"]) / dead if dead else math.nan,
            **dict(zip(_DEATH_METRICS, deaths, strict=True)),
            **census(self.meadow, self.clock),
        }

    def frame(self) -> WorldFrame:
        rules, tally = self.meadow.rules[0], self.meadow.tally[0]
        return {
            **frames.frame(self.meadow, self.parameters.size),
            "paintedPredators": int(tally["painted_predators"]),
            "fixedPredators": int(fixed_number(rules, tally)),
            "ending": inspection.ending(self.meadow) if self.stopped else None,
        }

    @action
    def paint(self, request: painting.Stroke) -> None:
        self.meadow = painting.paint(self.meadow, request, self.seed, self.clock)

    @action
    def erase(self, request: painting.Stroke) -> None:
        painting.erase(self.meadow, request, self.clock)

    # The page's brush. Each has a name of its own, which is what the timeline's mark says.
    paint_grass, erase_grass = _painter("grass"), _eraser("grass")
    paint_stones, erase_stones = _painter("stones"), _eraser("stones")
    paint_trees, erase_trees = _painter("trees"), _eraser("trees")
    paint_predators, erase_predators = _painter("predators"), _eraser("predators")
    paint_agents, erase_agents = _painter("agents"), _eraser("agents")

    @query
    def agent(self, request: inspection.Named) -> Report:
        return inspection.describe(self.meadow, request.id, self.clock)

    @query
    def nearest_agent(self, request: inspection.Place) -> Found:
        return {"id": inspection.nearest(self.meadow, request, self.clock)}

    @query
    def next_agent(self, request: inspection.Turn) -> Found:
        return {"id": inspection.next_in_age(self.meadow, request)}

    @query
    def ecologies(self, request: Schema) -> dict[str, dict[str, Value]]:
        return ECOLOGIES

    def warm_up(self) -> None:
        super().warm_up()
        self.agent(inspection.Named(id=0))
        self.erase(painting.Stroke(thing="predators", points=[(0, 0)], radius=0))

    def population(self) -> Table:
        return table.population(self.meadow, self.parameters.size)

    def export_state(self) -> Arrays:
        return snapshot.export(self.meadow)

    def restore_state(self, state: Arrays) -> None:
        self.meadow = snapshot.restore(state, self.parameters, self.clock)
        self._update_rules()
