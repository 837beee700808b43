"""Neurons as a `Model`. A step is an epoch, and the clock counts training patterns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from ..errors import InputError
from ..model import Model, Outcome, Table, action
from ..parameters import Value
from ..randomness import stream
from ..schema import Schema
from ..state import Arrays, checked, require, size_of
from .choosing import patterns_for
from .evolving import Breeding, Population
from .importing import read_patterns
from .importing.memory import bytes_to_read
from .layout import Layout
from .network import MAX_WEIGHT, ROUNDING, Floats, Network
from .parameters import NeuronsParameters
from .payloads import NeuronsFrame
from .questions import Questions, SurfaceRequest
from .scoring import NEAR, Lesson
from .starts import example_weights, random_weights
from .trail import Trail
from .training import (
    ACCURACY,
    ENDING,
    ENDINGS,
    LEARNED_AT,
    NOT_YET,
    TEST_ACCURACY,
    TEST_ERROR,
    Rules,
    Training,
    descend,
    evolve,
    review,
)
from .view import NeuronsView
from .weight_table import weight_table

MAX_WEIGHTS = 20_000
MAX_WEIGHTS_TIMES_PATTERNS = 400_000_000
MAX_WEIGHTS_IN_POPULATION = 500_000
MAX_RIVAL_WEIGHTS_SHOWN = 600
MAX_EXACT_WEIGHTS = 500
# Frames and the trail hold weights in single precision.
STORABLE = (-1e38, 1e38)


class WeightChanges(Schema):
    weights: list[
        tuple[Annotated[int, Field(ge=0)], Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]]
    ] = Field(min_length=1, max_length=1000)
    """Pairs of a weight's number and its new value."""
    decimal: bool = False
    """Makes sums of decimals cancel exactly from now on, as they do on paper."""


class Neurons(Model[NeuronsParameters], Questions):
    name = page_folder = "neurons"
    order = 4
    title = "Neurons"
    question = "What can a neuron learn?"
    summary = (
        "One neuron draws one line. Set it by hand, let it learn from its mistakes, find the "
        "problem that defeats it, and build the network that solves that."
    )
    revision = 1
    view_type = NeuronsView
    step_name = "epoch"
    parameter_type = NeuronsParameters
    metric_help: ClassVar[Mapping[str, str]] = {
        "error": "Mean squared error of the outputs, on the training patterns",
        "accuracy": "Share of the training patterns answered rightly; none for a table's amounts",
        "test_error": "Mean squared error on the patterns kept out of training",
        "test_accuracy": "Share of those answered rightly",
        "learned_at": "The epoch at which the target was first met",
        "patterns": "Patterns, for training and testing together",
        "inputs": "Inputs of the network",
    }
    outcome = Outcome(
        event="target",
        desired=True,
        event_noun="success",
        success="learned every training pattern",
        metrics=("error", "accuracy", "test_error", "test_accuracy"),
        timing="learned_at",
    )
    default_steps = 10_000
    default_speed = 20.0
    table_reader = read_patterns
    bytes_to_read = bytes_to_read
    table_settings: ClassVar[Mapping[str, Value]] = {"task": "table", "start": "random"}
    table_former_options: ClassVar[Mapping[str, Value]] = {"test_share": 0, "scale_by": "all"}

    def __init__(self, parameters: NeuronsParameters, seed: int, data: Arrays) -> None:
        super().__init__(parameters, seed, data)
        self.patterns = patterns_for(parameters, data)
        self.lesson = Lesson.of(self.patterns)
        self.layout = self._find_layout()
        self.ticks_per_step = len(self.lesson.training)
        self.network = self._network_for(parameters, self.lesson)
        weights = self._founders(1)[0]
        if parameters.start == "example":
            weights = example_weights(parameters.task, self.network)
        order, standing = self.lesson.training.copy(), np.zeros(ENDING + 1)
        standing[LEARNED_AT] = NOT_YET
        self.training = Training(weights, weights.copy(), order, standing, stream(seed, "training"))
        self.trail = Trail(0, weights)
        self.flock = Population.of(self._new_genomes(), parameters.parents)
        self._take_stock()

    @classmethod
    def bytes_needed(cls, parameters: NeuronsParameters, data: Arrays) -> int:
        """Its own copy of the table, with the names as objects; and the weights, four times."""
        sizes = {name: array.size for name, array in data.items()}
        table = size_of(data) + 8 * sizes.get("inputs", 0) * parameters.product
        rows = sizes.get("testing", 0)
        names = sizes.get("names", 0) + 64 * min(rows, sizes.get("names", 0) // 4)
        columns, hidden = max(sizes.get("scaling", 0) // 2, 64), parameters.hidden
        weights = min(MAX_WEIGHTS, (columns + parameters.layers * hidden) * (hidden or columns))
        rivals = parameters.population * weights if parameters.trainer == "evolution" else 0
        return table + names + 48 * rows + 32 * (weights + min(rivals, MAX_WEIGHTS_IN_POPULATION))

    @property
    def _has_layout(self) -> bool:
        return self.parameters.task == "table" and "layout" in self.data

    def _find_layout(self) -> Layout:
        if self._has_layout:
            return Layout.from_data(self.data, self.patterns, self.parameters.product)
        return Layout.implied_by(self.patterns, self.lesson.marking, self.parameters.product)

    @staticmethod
    def _network_for(parameters: NeuronsParameters, lesson: Lesson) -> Network:
        (count, inputs), outputs = lesson.inputs.shape, lesson.targets.shape[1]
        hidden = [parameters.hidden] * parameters.layers if parameters.hidden else []
        sizes = [inputs, *hidden, outputs]
        network = Network.of(sizes, parameters.hidden_activation, parameters.activation)
        most = min(MAX_WEIGHTS, MAX_WEIGHTS_TIMES_PATTERNS // count)
        limit = f"with {count:,} patterns the limit is {most:,}"
        if parameters.trainer == "evolution" and network.weight_count <= most:
            most = MAX_WEIGHTS_IN_POPULATION // parameters.population
            limit = f"in a population of {parameters.population} the limit is {most:,}"
        if network.weight_count > most:
            raise InputError(f"This network would have {network.weight_count:,} weights; {limit}")
        return network

    def _founders(self, count: int) -> Floats:
        generator = stream(self.seed, "founders")
        return random_weights(generator, self.network, self.parameters.spread, count)

    def _new_genomes(self) -> Floats:
        """The network at hand, and its rivals: random ones at the start, and later its clones."""
        size = self.parameters.population if self.parameters.trainer == "evolution" else 0
        genomes = self._founders(size)
        genomes[: size if self.clock else 1] = self.training.weights
        return genomes

    def _take_stock(self) -> None:
        """After a start or an edit."""
        settings = self.parameters
        self._breeding = Breeding(*(getattr(settings, name) for name in Breeding._fields))
        self._rules = Rules(
            learning_rate=settings.learning_rate,
            shuffle=settings.shuffle,
            target_error=settings.target_error,
            patience=settings.patience,
            stops=settings.stop != "never",
        )
        self.last_pattern = None
        review(self.network, self.training, self.lesson, self._rules, self.clock, False)

    def retune(self, parameters: NeuronsParameters) -> None:
        patterns = self.patterns
        if parameters.own_patterns != self.parameters.own_patterns:
            patterns = patterns_for(parameters, self.data)
        lesson = Lesson.of(patterns)
        if len(lesson.training) != self.ticks_per_step:
            raise InputError("An epoch cannot change its number of patterns; that needs a restart")
        self.network = self._network_for(parameters, lesson)._replace(tie=self.network.tie)
        places = np.searchsorted(self.lesson.training, self.training.order)
        self.training.order[:] = lesson.training[places]
        if patterns is not self.patterns:
            self.patterns, self.lesson = patterns, lesson
            self.layout = self._find_layout()
            vars(self).pop("edition", None)
        switched = parameters.trainer != self.parameters.trainer
        super().retune(parameters)
        flock = Population.of(
            self._new_genomes() if switched else self.flock.genomes, parameters.parents
        )
        self.flock = flock if switched else flock._replace(fitness=self.flock.fitness)
        self._take_stock()

    @action
    def set_weights(self, request: WeightChanges) -> None:
        self.check_weight_numbers(*(number for number, _ in request.weights))
        for number, value in request.weights:
            self.training.weights[number] = value
        if request.decimal:
            self.network = self.network._replace(tie=ROUNDING)
        self.trail = Trail(self.clock, self.training.weights)
        self.flock = Population.of(self._new_genomes(), self.parameters.parents)
        self._take_stock()

    def advance(self, ticks: int) -> None:
        end = self.clock + ticks
        common = self.network, self.training, self.lesson, self._rules
        while self.clock < end and not self.stopped:
            until = min(end, self.trail.next_mark)
            if self.parameters.trainer == "evolution":
                self.clock = evolve(*common, self.flock, self._breeding, self.clock, until)
            else:
                self.clock = descend(*common, self.clock, until)
                self.last_pattern = int(self.training.order[(self.clock - 1) % self.ticks_per_step])
            if self.clock == self.trail.next_mark:
                self.trail.mark(self.training.weights)

    @property
    def stopped(self) -> str | None:
        return ENDINGS[int(self.training.standing[ENDING])]

    def metrics(self) -> dict[str, float]:
        """As of the last whole epoch, or the last edit."""
        scores = self.training.standing[: LEARNED_AT + 1].tolist()
        if scores[LEARNED_AT] == NOT_YET:
            scores[LEARNED_AT] = math.nan
        if not len(self.lesson.testing):
            scores[TEST_ERROR] = scores[TEST_ACCURACY] = math.nan
        if self.parameters.task == "table" and self.lesson.marking == NEAR:
            scores[ACCURACY] = scores[TEST_ACCURACY] = math.nan
        return dict(zip(Neurons.metric_help, (*scores, *self.lesson.inputs.shape), strict=True))

    def frame(self) -> NeuronsFrame:
        """The page asks for the patterns, and works out the answers from the weights."""
        genomes, weights = self.flock.genomes, self.training.weights
        return {
            "edition": self.edition,
            "holdsTable": bool(self.data),
            "sizes": self.network.sizes.tolist(),
            "weights": weights.astype(np.float32 if len(weights) > MAX_EXACT_WEIGHTS else float),
            "tie": self.network.tie,
            "pattern": self.last_pattern,
            "rivals": genomes[: MAX_RIVAL_WEIGHTS_SHOWN // genomes.shape[1]].astype(np.float32),
        }

    def population(self) -> Table:
        return weight_table(self.network, self.training.weights, self.patterns)

    def table_scores(self) -> list[dict[str, object]]:
        return list(map(dict, self.predictor.scores())) if self.parameters.task == "table" else []

    def table_answers(
        self, content: bytes | None, options: Mapping[str, object], preview: dict[str, object]
    ) -> Table:
        if content is not None:
            return self.predictor.new_table(content, options, preview)
        count = len(self.patterns.testing)
        steps = self.data["row_steps"] if self._has_layout else np.ones(count, np.int64)
        return self.predictor.own_table(np.cumsum(steps).tolist())

    def export_state(self) -> Arrays:
        state = {name: array.copy() for name, array in self.training._asdict().items()}
        if self.last_pattern is None:
            state["before"] = np.empty(0)
        if self.network.tie:
            state["decimal"] = np.ones(1, np.bool_)
        flock = {"genomes": self.flock.genomes.copy(), "fitness": self.flock.fitness.copy()}
        return {**state, **flock, **self.trail.export_state()}

    def restore_state(self, state: Arrays) -> None:
        size, count = self.flock.genomes.shape
        weights = checked(state, "weights", np.float64, (count,), STORABLE)
        before = checked(state, "before", np.float64, (None,), STORABLE)
        require(len(before) in (0, count), "'before' does not fit the network")
        order = checked(state, "order", np.int64, (self.ticks_per_step,))
        require(np.array_equal(np.sort(order), self.lesson.training), "'order' is no order")
        standing = checked(state, "standing", np.float64, (ENDING + 1,), (NOT_YET, np.inf))
        require(standing[ENDING] in range(len(ENDINGS)), "the ending is unknown")
        generator = checked(state, "generator", np.uint64, (1,))
        genomes = checked(state, "genomes", np.float64, (size, count), STORABLE)
        fitness = checked(state, "fitness", np.float64, (size,))

        self.network = self.network._replace(tie=ROUNDING if "decimal" in state else 0.0)
        self.trail = Trail.restored(state, self.clock, count)
        self.flock = Population.of(genomes, self.parameters.parents)._replace(fitness=fitness)
        self.training = Training(weights, np.resize(before, count), order, standing, generator)
        if len(before):
            self.last_pattern = int(order[(self.clock - 1) % self.ticks_per_step])

    def warm_up(self) -> None:
        super().warm_up()
        self.answers(Schema())
        self.ask("last_update", {"layer": 1, "unit": 0})
        patterns_for(self.parameters.changed({"task": "ring"}), {})
        self.error_surface(SurfaceRequest(across=0, up=1))
        self.retune(self.parameters.changed({"trainer": "evolution"}))
        self.advance(self.ticks_per_step)
