"""ROOMS as a `Model`. A step is a generation, and the population at hand is always scored."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from ..model import Model, Outcome, Table
from ..parameters import Value
from ..randomness import stream
from ..state import Arrays, checked, require
from .breeding import Breeding, breed, choose_parents, found
from .exploring import Tree
from .genome import COLUMNS, FROM_UNITS, MAX_UNITS, MAX_WEIGHT, MIN_UNITS, Population
from .mazes import FIRST_EXIT, KINDS, MAZES_PER_HALF, TRAINING, UNSEEN
from .memory import ONE
from .metrics import METRIC_HELP, measure
from .parameters import RoomsParameters
from .payloads import RoomsFrame
from .reading.questions import Questions
from .scoring import Rules, Scores, score
from .view import RoomsView

TARGET_PERCENT = 95
STALL_GENERATIONS = 1000
NOT_YET = -1
# Beside the genomes: the tree of ticks at the greatest patience, and each agent's marks.
_FIXED_BYTES, _BYTES_PER_AGENT = 1_000_000, 1000


class Rooms(Model[RoomsParameters], Questions):
    name = page_folder = "rooms"
    order = 1
    title = "Rooms"
    question = "Can evolution invent imagination?"
    summary = (
        "Agents have a perfect memory of a maze, but must evolve the habit of asking it what "
        "would happen in a room that they are not in."
    )
    revision = 1
    view_type = RoomsView
    step_name = "generation"
    parameter_type = RoomsParameters
    metric_help = METRIC_HELP
    outcome = Outcome(
        event="target",
        desired=True,
        event_noun="success",
        success="reached the target",
        metrics=("population_intro", "unseen_outcomes", "units"),
        timing="target_at",
    )
    default_steps = 5000
    default_speed = 20.0
    default_comparison: ClassVar[Mapping[str, Sequence[Value]]] = {"lobectomy": (False, True)}

    def __init__(self, parameters: RoomsParameters, seed: int, data: Arrays) -> None:
        super().__init__(parameters, seed, data)
        gains = [parameters.big_reward, parameters.small_reward]
        losses = [parameters.small_punishment, parameters.big_punishment, parameters.time_out]
        pay = np.array([0] * FIRST_EXIT + gains + [-loss for loss in losses], np.int64)
        self.rules = Rules(parameters.lobectomy, parameters.patience, parameters.lingering_cue, pay)
        self.agents = Population.empty(parameters.population)
        self.scores = Scores.empty(parameters.population)
        self._unseen = Scores.empty(1)
        self._nursery = Population.empty(parameters.population)
        self._tree = Tree.empty(parameters.patience)
        self._generator = stream(seed, "breeding")
        found(stream(seed, "founders"), self.agents, parameters.max_units)
        self.retune(parameters)
        self._score()
        # The last time that the population's correct actions gained a whole percentage point.
        self._milestone_clock, self._milestone_correct = 0, sum(self._correct)
        self._target_at = 0 if self._at_target else NOT_YET

    @classmethod
    def bytes_needed(cls, parameters: RoomsParameters, data: Arrays) -> int:
        """Two generations at full capacity, three more while a state is exported or restored."""
        genome = MAX_UNITS * COLUMNS * np.dtype(np.int16).itemsize
        return _FIXED_BYTES + parameters.population * (5 * genome + _BYTES_PER_AGENT)

    def retune(self, parameters: RoomsParameters) -> None:
        super().retune(parameters)
        self._breeding = Breeding(*(getattr(parameters, name) for name in Breeding._fields))
        parents = max(1, round(parameters.parents * parameters.population))
        self._ranking = np.zeros(parents, np.int64)
        choose_parents(self.scores, self._ranking)

    def advance(self, ticks: int) -> None:
        for _ in range(ticks):
            if self.stopped:
                return
            breed(self._generator, self.agents, self._ranking, self._breeding, self._nursery)
            self.agents, self._nursery = self._nursery, self.agents
            self.clock += 1
            self._score()
            gain = sum(self._correct) - self._milestone_correct
            if 100 * gain >= len(KINDS) * self._trials_per_kind:
                self._milestone_clock, self._milestone_correct = self.clock, sum(self._correct)
            if self._target_at == NOT_YET and self._at_target:
                self._target_at = self.clock

    def _score(self) -> None:
        score(self.agents, TRAINING, self.rules, self._tree, self.scores)
        choose_parents(self.scores, self._ranking)
        self._correct: list[int] = self.scores.choices.sum(axis=0)[..., 1].sum(axis=1).tolist()

    @property
    def _trials_per_kind(self) -> int:
        return self.parameters.population * MAZES_PER_HALF

    @property
    def _at_target(self) -> bool:
        return 100 * min(self._correct) >= TARGET_PERCENT * self._trials_per_kind

    @property
    def best(self) -> int:
        return int(self._ranking[0])

    @property
    def champion(self) -> Population:
        return self.agents.only(self.best)

    @property
    def stopped(self) -> str | None:
        rule = self.parameters.stop
        if rule != "never" and self._at_target:
            return "target"
        if rule == "source" and self.clock - self._milestone_clock >= STALL_GENERATIONS:
            return "stalled"
        return None

    def metrics(self) -> dict[str, float]:
        score(self.champion, UNSEEN, self.rules, self._tree, self._unseen)
        target_at = math.nan if self._target_at == NOT_YET else self._target_at
        return measure(self.agents, self.scores, self.best, self._unseen, target_at)

    def frame(self) -> RoomsFrame:
        """The page draws evolution from the history of metrics, and asks for each `trial`."""
        return {"best": self.best}

    def population(self) -> Table:
        """`weights` lists each unit's row of the genome, with a semicolon between rows."""
        header = ["agent", "fitness", "ticks", *KINDS, "units", "weights"]
        accuracy = self.scores.choices[..., 1].sum(axis=2) / MAZES_PER_HALF
        rows = []
        for agent, units in enumerate(self.agents.units.tolist()):
            genome = (self.agents.genome(agent) / ONE).tolist()
            weights = "; ".join(" ".join(map(str, row)) for row in genome)
            marks = int(self.scores.fitness[agent]), int(self.scores.ticks[agent])
            rows.append([agent, *marks, *accuracy[agent].tolist(), units, weights])
        return Table(header, rows)

    def export_state(self) -> Arrays:
        genomes = map(self.agents.genome, range(self.parameters.population))
        return {
            "units": self.agents.units.copy(),
            "genes": np.concatenate([genome.ravel() for genome in genomes]),
            "generator": self._generator.copy(),
            "milestone": np.array([self._milestone_clock, self._milestone_correct], np.int64),
            "target_at": np.array([self._target_at], np.int64),
        }

    def restore_state(self, state: Arrays) -> None:
        size, heaviest = self.parameters.population, MAX_WEIGHT * ONE
        units = checked(state, "units", np.int64, (size,), (MIN_UNITS, self.parameters.max_units))
        ends = np.cumsum(units * (FROM_UNITS + units))
        genes = checked(state, "genes", np.int16, (int(ends[-1]),), (-heaviest, heaviest))
        generator = checked(state, "generator", np.uint64, (1,))
        clock, correct = checked(state, "milestone", np.int64, (2,)).tolist()
        target_at = checked(state, "target_at", np.int64, (1,), (NOT_YET, self.clock))
        require(0 <= clock <= self.clock, "the last progress lies outside the run")
        require(0 <= correct <= len(KINDS) * self._trials_per_kind, "the record is impossible")

        self.agents = Population(units, np.zeros_like(self.agents.genes))
        for agent, genome in enumerate(np.split(genes, ends[:-1])):
            self.agents.genome(agent)[:] = genome.reshape(units[agent], -1)
        self._generator = generator
        self._milestone_clock, self._milestone_correct = clock, correct
        self._target_at = int(target_at[0])
        self._score()
