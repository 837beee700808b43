"""From columns to the numbers that a network sees."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError, quoted
from ..patterns import MAX_CELLS, MAX_INPUTS, MAX_NAME_LENGTH, MAX_TARGETS, Names, Patterns
from .columns import TESTING_WORDS, Column
from .options import Options

MAX_NUMBERED_CLASSES = 10
MAX_CATEGORIES = 100
LARGEST = 1e100

_TRUTHS = dict.fromkeys(["yes", "y", "true", "sì", "si", "vero", "да", "истина"], "yes")
_TRUTHS |= dict.fromkeys(["no", "n", "false", "falso", "нет", "ложь"], "no")
_MISSING = {"", "?", "-", "na", "n/a", "nan", "null", "#n/a", "#n/d", "#н/д", "#div/0!", "#value!"}


class _Unit(NamedTuple):
    """One input or output of the network, in the table's own units."""

    name: str
    values: NDArray[np.float64]


def patterns_of(columns: list[Column], options: Options) -> Patterns:
    by_role = {
        role: [column for column in columns if column.role == role]
        for role in ("inputs", "target", "names", "tests")
    }
    if not by_role["inputs"] or not by_role["target"]:
        raise InputError("The table needs at least one input and one target, besides any names")
    room = min(MAX_INPUTS, MAX_CELLS // len(columns[0].cells))
    inputs: list[_Unit] = []
    for column in by_role["inputs"]:
        inputs += _input_units(column)
        if len(inputs) > room:
            raise InputError(f"A table of this many rows may have at most {room:,} inputs")
    targets: list[_Unit] = []
    for column in by_role["target"]:
        targets += _target_units(column, options.target_kind)
        if len(targets) > MAX_TARGETS:
            raise InputError(f"A table may have at most {MAX_TARGETS} targets or classes")
    if not any(np.ptp(unit.values) for unit in targets):
        column = by_role["target"][0]
        raise InputError(
            f"The target, column {column.letter} ({quoted(column.name)}), is the same in every"
            " row, which leaves nothing to learn; choose another"
        )
    scaled_inputs, input_scaling = _scaled(inputs, -1)
    scaled_targets, target_scaling = _scaled(targets, 0)
    testing = _testing(by_role["tests"], scaled_targets, options.test_share)
    if testing.all():
        raise InputError("Every row is marked as a test, which leaves none to train on")
    row_names = max(by_role["names"], key=lambda column: column.numbers is None, default=None)
    names = Names(
        inputs=[unit.name[:MAX_NAME_LENGTH] for unit in inputs],
        targets=[unit.name[:MAX_NAME_LENGTH] for unit in targets],
        patterns=[cell[:MAX_NAME_LENGTH] for cell in row_names.cells] if row_names else [],
    )
    scaling = np.vstack([input_scaling, target_scaling])
    return Patterns(scaled_inputs, scaled_targets, testing, names, scaling)


def _input_units(column: Column) -> list[_Unit]:
    if column.numbers is not None:
        return [_Unit(column.name, _checked_numbers(column, column.numbers))]
    return _class_units(column, column.words, MAX_CATEGORIES)


def _target_units(column: Column, kind: str) -> list[_Unit]:
    if kind == "classes" and column.numbers is not None and np.isnan(column.numbers).any():
        column = replace(column, numbers=None)  # Labels such as 1, 2, 3a and 3b.
    if column.numbers is None:
        if kind == "quantity":
            _checked_numbers(column, np.full(len(column.cells), np.nan))
        return _class_units(column, column.words, MAX_TARGETS)
    numbers = _checked_numbers(column, column.numbers)
    distinct = len(np.unique(numbers))
    few = distinct <= min(MAX_NUMBERED_CLASSES, len(numbers) / 2) and (numbers % 1 == 0).all()
    if distinct > 2 and (kind == "classes" or (kind == "auto" and few)):
        return _class_units(column, [f"{number:.15g}" for number in numbers], MAX_TARGETS)
    return [_Unit(column.name, numbers)]


def _checked_numbers(column: Column, numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    for index in np.flatnonzero(~(np.abs(numbers) <= LARGEST))[:1]:
        cell = column.cells[index]
        fault = "not a number" if np.isnan(numbers[index]) else f"beyond {LARGEST:g}"
        raise column.refusal(
            index, f"holds {quoted(cell)}, which is {fault}" if cell else "is empty"
        )
    if column.doubtful is not None:
        cell = quoted(column.cells[column.doubtful])
        problem = f"holds {cell}, which may be a fraction or thousands; choose the decimal mark"
        raise column.refusal(column.doubtful, problem)
    return numbers


def _class_units(column: Column, words: list[str], most: int) -> list[_Unit]:
    """A unit for each class, or one for two. They are sorted, whatever the rows' order."""
    spellings = dict(zip(reversed(words), reversed(column.cells), strict=True))
    if spellings.keys() == {"+", "-"}:
        return [_Unit(column.name, np.array([word == "+" for word in words], float))]
    if missing := spellings.keys() & _MISSING:
        index = min(map(words.index, missing))
        cell = column.cells[index]
        raise column.refusal(
            index, f"holds {quoted(cell)}, which is no value" if cell else "is empty"
        )
    if spellings.keys() <= _TRUTHS.keys():
        return [_Unit(column.name, np.array([_TRUTHS[word] == "yes" for word in words], float))]
    if len(spellings) > most:
        raise InputError(
            f"Column {column.letter} ({quoted(column.name)}) has {len(spellings):,} different"
            f" values, and the limit for classes is {most}; choose other columns"
        )
    classes = sorted(spellings, key=float if column.numbers is not None else str)
    places = {word: place for place, word in enumerate(classes)}
    codes = np.array([places[word] for word in words])
    prefix = f"{column.name}: " if column.role == "inputs" or column.numbers is not None else ""
    units = [_Unit(prefix + spellings[w], (codes == places[w]).astype(float)) for w in classes]
    return units[1:] if len(units) == 2 else units


def _scaled(units: list[_Unit], low: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each unit's values from `low` to 1, and the (offset, factor) that lead back."""
    values = np.column_stack([unit.values for unit in units])
    least, span = values.min(axis=0), np.ptp(values, axis=0)
    constant = span < 1 / LARGEST
    factor = np.where(constant, 1, span / (1 - low))
    offset = np.where(constant, least - np.clip(least, 0, 1), least - low * factor)
    return np.clip((values - offset) / factor, low, 1), np.column_stack([offset, factor])


def _testing(marks: list[Column], targets: NDArray[np.float64], share: float) -> NDArray[np.bool_]:
    if marks and not share:
        return np.array([word in TESTING_WORDS for word in marks[0].words])
    # Evenly spaced among the rows in order of target, so that each class gives its share.
    testing = np.zeros(len(targets), np.bool_)
    testing[np.lexsort(targets.T)] = (
        np.diff(np.floor(np.arange(len(targets) + 1) * share + 0.5)) > 0
    )
    return testing
