"""Crypsis as a `Model`. A step is a generation, and the clock counts the ticks of its life.

At the start of a step a generation has just hatched, and the metrics are those of its elders.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..model import Model, Outcome, Table, action, query
from ..randomness import stream
from ..schema import Schema
from ..state import Arrays, checked
from . import views
from .breeding import Breeding, Pedigree, breed, founders, rank_elders, shuffle
from .chronicle import Chronicle
from .creatures import COLUMNS, Bodies, Brains, Genomes
from .food import Food
from .ground import KINDS, any_cells, cover, paint, patchwork
from .life import Habitat, hatch, live, settle, wire
from .measures import HIDDEN_FALL, LIFE_HELP, METRIC_HELP, NEEDS_A_LIFE, shuffle_trial, summarise
from .parameters import CrypsisParameters
from .payloads import Colours, CrypsisFrame, Family, Portrait, Trial
from .ranges import state_ranges
from .requests import Catch, Flood, Span, Stroke, Which
from .view import CrypsisView

# Beside the weights: the ground, with the arrays that make and search it, and each body and brain.
_FIXED_BYTES, _BYTES_PER_CREATURE = 1_000_000, 1000


class Crypsis(Model[CrypsisParameters]):
    name = page_folder = "crypsis"
    order = 3
    title = "Crypsis"
    question = "Can creatures hide without knowing how?"
    summary = (
        "A predator takes whatever stands out. No creature can see its own colour or learn a "
        "thing, yet generation by generation they vanish into the ground."
    )
    revision = 1
    view_type = CrypsisView
    step_name = "generation"
    parameter_type = CrypsisParameters
    metric_help = METRIC_HELP
    outcome = Outcome(
        event="hidden",
        desired=True,
        event_noun="hiding",
        success="lost 70% of their contrast",
        metrics=("contrast", "fitness", "matching"),
        timing="hidden_at",
    )
    default_steps = 100
    default_speed = 0.2

    def __init__(self, parameters: CrypsisParameters, seed: int, data: Arrays) -> None:
        super().__init__(parameters, seed, data)
        self.ticks_per_step = parameters.life
        size = parameters.population, parameters.hidden
        ground = patchwork(stream(seed, "ground"), parameters.grounds, parameters.patch_size)
        self.habitat = Habitat(ground, Food.bare(), stream(seed, "life"))
        self.genomes, self.elders = founders(stream(seed, "founders"), *size), Genomes.empty(*size)
        self.bodies, self.pedigree = Bodies.empty(parameters.population), Pedigree.empty(*size)
        self._brains, self._generator = Brains.empty(*size), stream(seed, "breeding")
        self._chronicle, self._cover = Chronicle.empty(), cover(ground)
        self._summary = np.zeros(len(LIFE_HELP))
        self.retune(parameters)
        settle(self.habitat, self.bodies, any_cells(self.habitat.generator, size[0]))
        summarise(ground, self.genomes.colour, self.bodies, self._summary)
        self._first_contrast = float(self._summary[0])
        self._hidden_at = np.zeros(1, np.int64)
        self._begin_generation()

    @classmethod
    def bytes_needed(cls, parameters: CrypsisParameters, data: Arrays) -> int:
        """Weights stand in two generations and the brains, and again in an export or the trial."""
        weights = parameters.hidden * COLUMNS * np.dtype(np.float32).itemsize
        return _FIXED_BYTES + parameters.population * (7 * weights + _BYTES_PER_CREATURE)

    def retune(self, parameters: CrypsisParameters) -> None:
        super().retune(parameters)
        self.breeding = Breeding(
            parameters.selection == "survival",
            max(1, round(parameters.parents * parameters.population)),
            *(getattr(parameters, name) for name in Breeding._fields[2:]),
        )

    def advance(self, ticks: int) -> None:
        life, rules = self.ticks_per_step, (self.parameters.predation, self.parameters.regrowth)
        while ticks > 0:
            span = min(ticks, life - self.clock % life)
            live(self.habitat, self.genomes.colour, self.bodies, self._brains, *rules, span)
            self.clock += span
            ticks -= span
            if self.clock % life == 0:
                self._end_generation()
                self._begin_generation()

    def _end_generation(self) -> None:
        summarise(self.habitat.ground, self.genomes.colour, self.bodies, self._summary)
        if not self._hidden_at[0] and self._contrast_fall >= HIDDEN_FALL:
            self._hidden_at[0] = self.step
        rank_elders(self.bodies, self.breeding, self.pedigree)
        self.elders, self.genomes = self.genomes, self.elders
        breed(self._generator, self.elders, self.breeding, self.pedigree, self.genomes)
        parent = self.pedigree.parent
        hatch(self.habitat.generator, self.bodies.x[parent], self.bodies.y[parent], self.bodies)

    def _begin_generation(self) -> None:
        wire(self.genomes, self._brains)
        self._chronicle.make_room(self.step)
        self._chronicle.record(self.step, self.genomes.colour, self._cover)

    @property
    def stopped(self) -> None:
        """Somebody always breeds, and the ground can always change."""

    @property
    def _contrast_fall(self) -> float:
        return 1 - float(self._summary[0]) / self._first_contrast

    def metrics(self) -> dict[str, float]:
        colour = self.genomes.colour.astype(np.float64)
        mean = float(colour.sum()) / len(colour)
        spread = math.sqrt(np.square(colour - mean).sum() / len(colour))
        trial = self._trial() if self.parameters.shuffle_trial else (math.nan, math.nan)
        progress = self._contrast_fall, float(self._hidden_at[0]) or math.nan
        figures = *self._summary.tolist(), *progress, mean, spread, *trial
        unlived = dict.fromkeys(NEEDS_A_LIFE if self.step == 0 else (), math.nan)
        return dict(zip(METRIC_HELP, figures, strict=True)) | unlived

    def _trial(self) -> tuple[float, float]:
        generator, ground = stream(self.seed, f"trial {self.step}"), self.habitat.ground
        regrowth, life = self.parameters.regrowth, self.parameters.life
        return shuffle_trial(generator, ground, self.genomes, regrowth, life)

    def frame(self) -> CrypsisFrame:
        return views.scene(self.habitat, self.genomes.colour, self.bodies)

    def population(self) -> Table:
        return views.population_table(self.genomes, self.bodies, self.pedigree)

    def warm_up(self) -> None:
        super().warm_up()
        self._trial()

    @action
    def paint(self, request: Stroke) -> None:
        paint(self.habitat.ground, KINDS.index(request.kind), request.radius, request.path)
        self._note_ground()

    @action
    def flood(self, request: Flood) -> None:
        self.habitat.ground[:] = KINDS.index(request.kind)
        self._note_ground()

    def _note_ground(self) -> None:
        self._cover = cover(self.habitat.ground)
        self._chronicle.record(self.step, self.genomes.colour, self._cover)

    @action
    def catch(self, request: Catch) -> None:
        creature = self._chosen(request)
        if request.generation not in (None, self.step):
            raise InputError(f"Too late: generation {request.generation} is not the living one")
        if not self.bodies.alive[creature]:
            raise InputError(f"Creature {creature} has already been taken")
        self.bodies.alive[creature] = 0

    @action
    def shuffle_weights(self, request: Schema) -> None:
        shuffle(self._generator, self.genomes)
        self.pedigree.shuffled[0] = True
        wire(self.genomes, self._brains)

    @query
    def creature(self, request: Which) -> Portrait:
        creature, regrowth = self._chosen(request), self.parameters.regrowth
        return views.portrait(
            self.habitat, self.genomes, self.bodies, regrowth, creature, self.step
        )

    @query
    def family(self, request: Which) -> Family:
        child = self._chosen(request)
        return views.family_tree(self.elders, self.pedigree, self.genomes, child, self.step)

    @query
    def colours(self, request: Span) -> Colours:
        return self._chronicle.read(self.step, request.latest)

    @query
    def trial(self, request: Schema) -> Trial:
        evolved, shuffled = self._trial()
        return {"generation": self.step, "evolved": evolved, "shuffled": shuffled}

    def _chosen(self, request: Which) -> int:
        if request.creature >= (count := self.parameters.population):
            raise InputError(f"There is no creature {request.creature}; the last is {count - 1}")
        return request.creature

    def _arrays(self) -> dict[str, NDArray[Any]]:
        """The state itself, not a copy."""
        groups: dict[str, NamedTuple] = {
            "genome": self.genomes,
            "elder": self.elders,
            "body": self.bodies,
            "pedigree": self.pedigree,
            "food": self.habitat.food,
            "chronicle": self._chronicle,
        }
        return {
            "ground": self.habitat.ground,
            "life_generator": self.habitat.generator,
            "breeding_generator": self._generator,
            "summary": self._summary,
            "hidden_at": self._hidden_at,
            **{
                f"{prefix}_{name}": array
                for prefix, group in groups.items()
                for name, array in group._asdict().items()
            },
        }

    def export_state(self) -> Arrays:
        return {name: array.copy() for name, array in self._arrays().items()}

    def restore_state(self, state: Arrays) -> None:
        ranges = state_ranges(self.parameters, self.step)
        for name, array in self._arrays().items():
            array[:] = checked(state, name, array.dtype, array.shape, ranges.get(name))
        self._cover = cover(self.habitat.ground)
        wire(self.genomes, self._brains)
