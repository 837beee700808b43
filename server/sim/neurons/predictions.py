"""A network's answers in the table's own terms: as rows, and as scores."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...wording import figure, percent
from ..errors import InputError
from ..model import Table
from .importing.cases import read_cases
from .layout import Layout, Variable, spans
from .network import LINEAR, SIGN, Floats, Network
from .patterns import FURTHEST, Patterns
from .payloads import Score
from .scoring import NEAR, WORST_ERROR, Lesson, answer

TIE = -1


class Predictor(NamedTuple):
    network: Network
    weights: Floats
    lesson: Lesson
    patterns: Patterns
    layout: Layout

    def shares(self, inputs: Floats) -> Floats:
        """The outputs, on the targets' scale. An adaline gives an amount by its net input."""
        network, is_adaline = self.network, self.network.activations[-1] == SIGN
        if is_adaline and self.lesson.marking == NEAR:
            network = network._replace(activations=np.append(network.activations[:-1], LINEAR))
        outputs = np.empty((len(inputs), self.lesson.targets.shape[1]))
        answer(network, self.weights, self.lesson._replace(inputs=inputs), outputs)
        outputs = np.clip(np.nan_to_num(outputs), -WORST_ERROR, WORST_ERROR)
        return (outputs + 1) / 2 if is_adaline else outputs

    def values(self, shares: Floats) -> list[NDArray[np.float64 | np.int64]]:
        """For each target, amounts in its own units, or else the places of classes."""
        scaling = self.patterns.scaling[self.lesson.inputs.shape[1] :]
        return [
            _places(shares[:, span])
            if variable.classes
            else scaling[span.start, 0] + scaling[span.start, 1] * shares[:, span.start]
            for variable, span in spans(self.layout.targets)
        ]

    def scores(self) -> list[Score]:
        given, wanted = map(self.values, (self.shares(self.lesson.inputs), self.lesson.targets))
        targets = zip(self.layout.targets, given, wanted, strict=True)
        return [_score(*target, self.lesson) for target in targets]

    def own_table(self, rows: list[int]) -> Table:
        patterns = self.patterns
        columns = self._leading(rows, patterns.names.patterns)
        columns.append(("use", np.where(patterns.testing, "test", "train").tolist()))
        given, wanted = map(self.values, (self.shares(self.lesson.inputs), self.lesson.targets))
        for variable, answers, targets in zip(self.layout.targets, given, wanted, strict=True):
            columns.append((variable.name, _cells(variable, targets)))
            columns.append((f"predicted {variable.name}", _cells(variable, answers)))
        return _table(columns)

    def new_table(
        self, content: bytes, corrections: Mapping[str, object], preview: dict[str, object]
    ) -> Table:
        """Every row keeps its place. One that cannot be answered has the reason instead."""
        cases = read_cases(content, corrections, self.layout, preview)
        if all(cases.obstacles):
            row, obstacle = cases.rows[0], cases.obstacles[0]
            raise InputError(f"No row can be answered: row {row:,} has {obstacle}")
        offset, factor = self.patterns.scaling[: cases.inputs.shape[1]].T
        inputs = np.clip((cases.inputs - offset) / factor, -FURTHEST, FURTHEST)
        if inputs.shape[1] < self.network.sizes[0]:
            inputs = np.column_stack([inputs, inputs[:, 0] * inputs[:, 1]])
        columns = self._leading(cases.rows.tolist(), cases.names)
        given = self.values(self.shares(inputs))
        for variable, answers in zip(self.layout.targets, given, strict=True):
            pairs = zip(_cells(variable, answers), cases.obstacles, strict=True)
            cells = [None if obstacle else cell for cell, obstacle in pairs]
            columns.append((f"predicted {variable.name}", cells))
        columns.append(("no answer because of", list(cases.obstacles)))
        count, unanswered = len(inputs), sum(map(bool, cases.obstacles))
        preview["summary"] = f"Rows answered: {count - unanswered:,} of {count:,}." + (
            " The others have a gap, or a class that the network has not seen." * bool(unanswered)
        )
        return _table(columns)

    def _leading(self, rows: list[int], names: list[str]) -> list[tuple[str, list[object]]]:
        title = self.layout.row_names.name if self.layout.row_names else "name"
        return [("row", list(rows)), (title, list(names))] if names else [("row", list(rows))]


def _places(shares: Floats) -> NDArray[np.int64]:
    if shares.shape[1] == 1:
        shares = np.hstack([np.full_like(shares, 0.5), shares])
    winners = shares == shares.max(axis=1, keepdims=True)
    return np.where(winners.sum(axis=1) > 1, TIE, winners.argmax(axis=1))


def _cells(variable: Variable, values: NDArray[np.float64 | np.int64]) -> list[object]:
    if not variable.classes:
        # Scaling there and back disturbs the last digits.
        return [float(f"{value:.12g}") + 0.0 for value in values.round(12 - _size(values)).tolist()]
    labels = [*map(float if variable.kind == "numbers" else str, variable.classes), None]
    return [labels[place] for place in values.tolist()]


def _size(values: NDArray[np.float64 | np.int64]) -> int:
    """How many digits the largest has before its point."""
    return int(np.ceil(np.log10(np.abs(values).max() or 1)))


def _table(columns: list[tuple[str, list[object]]]) -> Table:
    header: list[str] = []
    for title, _ in columns:
        while title in header:
            title += " (2)"
        header.append(title)
    return Table(header, list(zip(*(cells for _, cells in columns), strict=True)))


def _score(
    variable: Variable,
    given: NDArray[np.float64 | np.int64],
    wanted: NDArray[np.float64 | np.int64],
    lesson: Lesson,
) -> Score:
    """Beside the best that can be done without the inputs, which the training rows choose too."""
    has_tests, seen = bool(len(lesson.testing)), wanted[lesson.training]
    judged = lesson.testing if has_tests else lesson.training
    if variable.classes:
        guess = np.bincount(np.maximum(seen, 0).astype(np.int64)).argmax()
        marks, guessed = given == wanted, wanted == guess
        training, first = marks[lesson.training].mean(), marks[judged].mean()
        baseline = guessed[judged].mean()
        said = f"{percent(first)} right; always guessing “{variable.classes[guess]}” gets"
        said += f" {percent(baseline)}."
        besides = f"{percent(training)} right"
    else:
        training, first, baseline = (
            np.sqrt(np.mean(misses**2))
            for misses in (
                given[lesson.training] - seen,
                given[judged] - wanted[judged],
                seen.mean() - wanted[judged],
            )
        )
        said = f"typically off by {figure(first)}; always guessing the mean, by {figure(baseline)}."
        besides = f"by {figure(training)}"
    return {
        "target": variable.name,
        "measure": "accuracy" if variable.classes else "rms_error",
        "test": float(first) if has_tests else None,
        "training": float(training),
        "baseline": float(baseline),
        "text": f"Test: {said} Training: {besides}."
        if has_tests
        else f"Training: {said} No rows are kept for testing.",
    }
