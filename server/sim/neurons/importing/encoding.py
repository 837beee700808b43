"""From columns to the numbers that a network sees."""

from __future__ import annotations

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ..layout import Layout, Variable
from ..network import Floats, Integers
from ..patterns import (
    FURTHEST,
    MAX_CATEGORIES,
    MAX_CELLS,
    MAX_INPUTS,
    MAX_NAME_LENGTH,
    MAX_TARGETS,
    Names,
    Patterns,
)
from .columns import LARGEST, Column
from .options import Options
from .roles import TESTING_WORDS
from .words import TRUTHS, plain

MAX_NUMBERED_CLASSES = 10
ROWS_TO_SPARE_TESTS = 50

Flags = NDArray[np.bool_]


def rows_with_gaps(columns: list[Column]) -> Flags:
    gaps = np.zeros(len(columns[0].cells), np.bool_)
    for column in columns:
        if column.role in ("inputs", "target"):
            gaps |= column.gaps
    return gaps


def encode(columns: list[Column], options: Options) -> tuple[Patterns, Layout, Integers]:
    """The patterns, what their units stand for, and the rows that they came from."""
    inputs, targets, names, marks = (
        [column for column in columns if column.role == role]
        for role in ("inputs", "target", "names", "tests")
    )
    used = _usable_rows(inputs, targets)
    row_names = max(names, key=lambda column: column.numbers is None, default=None)
    layout = _layout(inputs, targets, row_names, used, options)
    input_names, input_values, input_amounts = _units(inputs, layout.inputs, used)
    target_names, target_values, target_amounts = _units(targets, layout.targets, used)
    if not np.ptp(target_values, axis=0).any():
        rows = "row" if used.all() else "row without gaps"
        raise InputError(
            f"The target, {targets[0].label}, is the same in every {rows}, which leaves nothing to"
            " learn; choose another"
        )
    testing = _testing(marks, used, target_values, options)
    if testing.all():
        raise InputError("Every row is marked as a test, which leaves none to train on")
    measured = ~testing | (options.scale_by == "all")
    scaling = [
        _scale(input_values, -1, measured, input_amounts),
        _scale(target_values, 0, measured, target_amounts),
    ]
    labels = compress(row_names.cells, used.tolist()) if row_names else ()
    named = Names(
        inputs=input_names,
        targets=target_names,
        patterns=[label[:MAX_NAME_LENGTH] for label in labels],
    )
    patterns = Patterns(input_values, target_values, testing, named, np.vstack(scaling))
    return patterns, layout, columns[0].rows[used]


def class_numbers(variable: Variable, column: Column) -> Integers:
    """For each row, the place of its word among the classes, or -1."""

    def key(cell: str) -> str:
        word = plain(cell, variable.match_case)
        return TRUTHS.get(word.casefold(), word) if variable.kind == "truths" else word

    places = {key(name): place for place, name in enumerate(variable.classes)}
    known = {cell: places.get(key(cell), -1) if cell else -1 for cell in column.spellings}
    return np.fromiter(map(known.__getitem__, column.cells), np.int64, len(column.cells))


def class_units(variable: Variable, places: Integers) -> Flags:
    count = len(variable.classes)
    units: Flags = places[:, None] == np.arange(count - variable.units, count)
    return units


def _usable_rows(inputs: list[Column], targets: list[Column]) -> Flags:
    for column in inputs:
        if column.overflow:
            raise InputError(f"{column.overflow}; mend that row, or leave out {column.label}")
    if not inputs or not targets:
        raise InputError(
            "The table needs at least one input and one target, besides any names and columns"
            " that are mostly gaps; dates count as names"
        )
    used = ~rows_with_gaps(inputs + targets)
    if not used.any():
        worst = max(inputs + targets, key=lambda column: column.gaps.sum())
        raise InputError(f"Every row has a gap; leave out {worst.label}, which has the most")
    return used


def _layout(
    inputs: list[Column],
    targets: list[Column],
    row_names: Column | None,
    used: Flags,
    options: Options,
) -> Layout:
    given = [_input(column, used) for column in inputs]
    wanted = [_target(column, used, options.target_kind) for column in targets]
    room = min(MAX_INPUTS, MAX_CELLS // int(used.sum()))
    if (count := sum(variable.units for variable in given)) > room:
        raise InputError(
            f"A table of this many rows may have at most {room:,} inputs, and with one for each"
            f" class this has {count:,}; leave out some columns"
        )
    if sum(variable.units for variable in wanted) > MAX_TARGETS:
        raise InputError(f"A table may have at most {MAX_TARGETS} targets or classes")
    return Layout(
        header=inputs[0].title is not None,
        inputs=given,
        targets=wanted,
        row_names=_variable(row_names) if row_names else None,
    )


def _variable(column: Column, **coding: object) -> Variable:
    return Variable.parse({"name": column.name, "letter": column.letter, **coding})


def _input(column: Column, used: Flags) -> Variable:
    return _words(column, used, MAX_CATEGORIES) if column.numbers is None else _variable(column)


def _target(column: Column, used: Flags, kind: str) -> Variable:
    if kind == "quantity":
        return _variable(column)
    # Classes may be labelled 1, 2, 3a and 3b.
    if column.numbers is None or (kind == "classes" and np.isnan(column.numbers[used]).any()):
        return _words(column, used, MAX_TARGETS)
    distinct = np.unique(column.checked_numbers(used, all_alike=True))
    few = len(distinct) <= min(MAX_NUMBERED_CLASSES, used.sum() / 2) and (distinct % 1 == 0).all()
    if len(distinct) == 1 or not (kind == "classes" or few or len(distinct) == 2):
        return _variable(column)
    _check_classes(column, len(distinct), MAX_TARGETS)
    return _variable(column, kind="numbers", classes=[f"{number:.15g}" for number in distinct])


def _words(column: Column, used: Flags, most: int) -> Variable:
    """The classes are sorted, whatever the rows' order, and spelt as at first."""
    cells = list(dict.fromkeys(compress(column.cells, used.tolist())))[::-1]
    spelt = {plain(cell, column.match_case): cell for cell in cells}
    if not column.match_case and spelt.keys() <= TRUTHS.keys():
        answers = {"no": "no", "yes": "yes"} | {TRUTHS[plain(cell)]: cell for cell in cells}
        return _variable(column, kind="truths", classes=list(answers.values()))
    _check_classes(column, len(spelt), most)
    classes = [spelt[word] for word in sorted(spelt)]
    return _variable(column, kind="words", classes=classes, match_case=column.match_case)


def _check_classes(column: Column, count: int, most: int) -> None:
    if count > most:
        raise InputError(
            f"The limit for classes is {most}, and {column.label} has {count:,} different values;"
            " choose other columns"
        )


def _units(
    columns: list[Column], variables: list[Variable], used: Flags
) -> tuple[list[str], Floats, Flags]:
    """The units' names, their values as the table has them, and which of them are amounts."""
    names: list[str] = []
    blocks: list[NDArray[np.generic]] = []
    amounts: list[bool] = []
    for column, variable in zip(columns, variables, strict=True):
        kind, units = variable.kind, variable.units
        amounts += [kind == "amount"] * units
        if kind == "amount" or (kind == "numbers" and units == 1):
            blocks.append(column.checked_numbers(used, all_alike=True)[:, None])
            names.append(column.name)
            continue
        if kind == "numbers":
            places = np.unique(column.checked_numbers(used, True), return_inverse=True)[1]
        else:
            places = class_numbers(variable, column)[used]
        blocks.append(class_units(variable, places))
        prefix = f"{column.name}: " if column.role == "inputs" or kind == "numbers" else ""
        own = [prefix + name for name in variable.classes[-units:]]
        names += [column.name] if kind == "truths" else own
    values = np.hstack(blocks, dtype=np.float64)
    return [name[:MAX_NAME_LENGTH] for name in names], values, np.array(amounts)


def _scale(values: Floats, low: int, measured: Flags, amounts: Flags) -> Floats:
    """Make each unit run from `low` to 1, an amount over the `measured` rows alone.

    Returns the (offset, factor) that lead back.
    """
    counted = measured[:, None] | ~amounts
    least = values.min(axis=0, where=counted, initial=np.inf)
    span = values.max(axis=0, where=counted, initial=-np.inf) - least
    constant = span < 1 / LARGEST
    factor = np.where(constant, 1, span / (1 - low))
    offset = np.where(constant, least - np.clip(least, 0, 1), least - low * factor)
    values -= offset
    values /= factor
    np.clip(values, low, 1, out=values, where=counted)
    np.clip(values, -FURTHEST, FURTHEST, out=values)
    return np.column_stack([offset, factor])


def _testing(marks: list[Column], used: Flags, targets: Floats, options: Options) -> Flags:
    share, is_chosen = options.test_share, "test_share" in options.model_fields_set
    if marks and not (is_chosen and share):
        said = {cell: plain(cell) for cell in marks[0].spellings}
        yes = {c for c, w in said.items() if w in {*TESTING_WORDS, "1"} or TRUTHS.get(w) == "yes"}
        return np.array([cell in yes for cell in marks[0].cells])[used]
    if not is_chosen and len(targets) < ROWS_TO_SPARE_TESTS:
        share = 0
    # Evenly spaced among the rows in order of target, so that each class gives its share.
    testing = np.zeros(len(targets), np.bool_)
    testing[np.lexsort(targets.T)] = (
        np.diff(np.floor(np.arange(len(targets) + 1) * share + 0.5)) > 0
    )
    return testing
