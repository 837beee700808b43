"""What a page may ask about the patterns, the last update and the error surface."""

from __future__ import annotations

import zlib
from functools import cached_property

import numpy as np
from pydantic import Field

from ..errors import InputError
from ..model import query
from ..schema import Schema
from .answers import evenly, summarised
from .choosing import MAX_OWN_PATTERNS, editing_key
from .landscape import affordable, reach, survey
from .layout import Layout
from .learning import learn, slope
from .network import Network, unit_span
from .parameters import NeuronsParameters
from .patterns import MAX_NAME_LENGTH, Patterns
from .payloads import Answers, ErrorSurface, NoUpdate, Outline, Page, PatternRow, Scores, Update
from .predictions import Predictor
from .scoring import HIGHEST, MARKINGS, Lesson
from .tasks import GRID_SIDES, built_in
from .trail import Trail
from .training import Training

MOST_POINTS, MOST_POINT_CELLS = 400, 20_000


class PageRequest(Schema):
    first: int = Field(0, ge=0)
    count: int = Field(20, ge=1, le=MAX_OWN_PATTERNS)


class UnitRequest(Schema):
    layer: int = Field(ge=1)
    unit: int = Field(ge=0)


class SurfaceRequest(Schema):
    across: int = Field(ge=0)
    up: int = Field(ge=0)


class Questions:
    parameters: NeuronsParameters
    patterns: Patterns
    layout: Layout
    lesson: Lesson
    network: Network
    training: Training
    trail: Trail
    last_pattern: int | None
    """The one just learned from; None after an edit, and under evolution."""

    @property
    def predictor(self) -> Predictor:
        weights = self.training.weights
        return Predictor(self.network, weights, self.lesson, self.patterns, self.layout)

    @cached_property
    def edition(self) -> int:
        """Tells a page whether the outline that it holds is still the right one."""
        edition = zlib.crc32((self.parameters.task + self.layout.model_dump_json()).encode())
        for array in self.patterns.as_data().values():
            edition = zlib.crc32(np.ascontiguousarray(array).data, edition)
        return edition

    @query
    def outline(self, request: Schema) -> Outline:
        """The task, with all of its patterns or an even sample of them."""
        names, (count, width) = self.patterns.names, self.patterns.inputs.shape
        shown = evenly(np.arange(count), min(MOST_POINTS, MOST_POINT_CELLS // width))
        key, targets = editing_key(self.parameters), self.layout.targets
        original = key and Lesson.of(built_in(self.parameters.task, self.parameters.coding))
        units = [each for each in targets for _ in range(each.units)]
        return {
            "edition": self.edition,
            "count": count,
            "inputNames": names.inputs,
            "targetNames": [
                each.name[:MAX_NAME_LENGTH] if len(each.classes) == 2 else name
                for each, name in zip(units, names.targets, strict=True)
            ],
            "twoClasses": [each.classes if len(each.classes) == 2 else None for each in units],
            "scaling": self.patterns.scaling,
            "marking": MARKINGS[self.lesson.marking],
            "bits": bool(np.isin(self.patterns.inputs, (0, 1)).all()),
            "side": GRID_SIDES.get(self.parameters.task),
            "editingKey": key,
            "oneClassEach": bool(original and original.marking == HIGHEST),
            "mostPatterns": MAX_OWN_PATTERNS,
            "sample": [self._pattern(row) for row in shown.tolist()],
        }

    @query
    def page(self, request: PageRequest) -> Page:
        rows = range(len(self.patterns.testing))[request.first : request.first + request.count]
        return {"patterns": [self._pattern(row) for row in rows]}

    def _pattern(self, row: int) -> PatternRow:
        patterns = self.patterns
        return {
            "row": row,
            "name": patterns.names.patterns[row] if patterns.names.patterns else "",
            "inputs": patterns.inputs[row].astype(np.float32),
            "targets": patterns.targets[row].astype(np.float32),
            "testing": bool(patterns.testing[row]),
        }

    @query
    def answers(self, request: Schema) -> Answers:
        """How the answers compare with the targets, on training and on test patterns."""
        return summarised(self.lesson, self.predictor.shares(self.lesson.inputs))

    @query
    def scores(self, request: Schema) -> Scores:
        return {"scores": self.predictor.scores()}

    @query
    def last_update(self, request: UnitRequest) -> Update | NoUpdate:
        """The numbers in one unit's last update, found by doing that update again."""
        network, layer, unit = self.network, request.layer, request.unit
        if layer >= len(network.sizes) or unit >= network.sizes[layer]:
            raise InputError(f"The network has no unit {unit} in layer {layer}")
        row, before, rate = self.last_pattern, self.training.before, self.parameters.learning_rate
        if row is None:
            return {"pattern": None}
        after = before.copy()
        if not learn(network, after, self.lesson.inputs[row], self.lesson.targets[row], rate):
            return {"pattern": None}
        fed = range(network.sizes[layer + 1] if layer + 1 < len(network.sizes) else 0)
        return {
            "pattern": self._pattern(row),
            "rate": rate,
            "sources": network.signals[layer - 1, : network.sizes[layer - 1] + 1].copy(),
            "net": float(network.nets[layer, unit]),
            "output": float(network.signals[layer, unit]),
            "slope": slope(network, layer, unit),
            "delta": float(network.deltas[layer, unit]),
            "blame": [
                (
                    network.deltas[layer + 1, other],
                    before[unit_span(network, layer + 1, other)][unit],
                )
                for other in fed
            ],
            "before": before[unit_span(network, layer, unit)].copy(),
            "after": after[unit_span(network, layer, unit)],
        }

    @query
    def error_surface(self, request: SurfaceRequest) -> ErrorSurface:
        """The training error over two weights, given by their numbers, and the way they came."""
        numbers = request.across, request.up
        self.check_weight_numbers(*numbers)
        if request.across == request.up:
            raise InputError("The error surface needs two different weights")
        weights = self.training.weights.copy()
        path = self.trail.path(weights, numbers)
        lines, rows = affordable(self.network, self.lesson.training)
        across, up = reach(path[:, 0]), reach(path[:, 1])
        values = np.linspace(-across, across, lines), np.linspace(-up, up, lines)
        errors = np.empty((lines, lines))
        survey(self.network, weights, self.lesson, rows, numbers, values, errors)
        return {
            "reaches": (across, up),
            "errors": errors,
            "path": path,
            "patterns": len(rows),
            "sampled": len(rows) < len(self.lesson.training),
        }

    def check_weight_numbers(self, *numbers: int) -> None:
        if max(numbers) >= (count := self.network.weight_count):
            raise InputError(f"There is no weight {max(numbers)}; they run from 0 to {count - 1}")
