"""Reads a table of new cases, in the way that the training table was read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...errors import InputError, quoted
from ..layout import Layout, Variable, spans
from ..network import Floats, Integers
from ..patterns import MAX_CELLS
from .columns import Column, columns_of, read_numbers
from .encoding import class_numbers, class_units
from .options import Options
from .preview import listed
from .sheet import read_sheet
from .words import plain
from .workbook import open_workbook


class Cases(NamedTuple):
    rows: Integers
    names: list[str]
    """Empty if the rows have none."""
    inputs: Floats
    """In the table's own units."""
    obstacles: list[str]
    """For each row, why it has no answer, or nothing."""


def read_cases(
    content: bytes, corrections: Mapping[str, object], layout: Layout, preview: dict[str, object]
) -> Cases:
    """`preview` is told of a workbook's sheets, even if the one chosen is refused."""
    options = Options.parse(corrections)
    if layout.header and options.header == "auto":
        options = options.changed({"header": "yes"})
    workbook = open_workbook(content, options.sheet)
    if workbook:
        preview |= {"sheets": workbook.sheets, "sheet": workbook.sheet}
    sheet = read_sheet(workbook or content, options, least_columns=min(len(layout.inputs), 2))
    columns = columns_of(sheet, options)
    ignored = {name.strip(" []") for name in options.ignore.upper().split(",")}
    for column in columns:
        if column.overflow and column.letter not in ignored:
            raise InputError(f"{column.overflow}; mend that row")
    found = _matching(layout, columns)
    units = sum(variable.units for variable in layout.inputs)
    if units * len(sheet.body) > MAX_CELLS:
        raise InputError(f"This network answers at most {MAX_CELLS // units:,} rows at a time")
    amounts = [c for c, v in zip(found, layout.inputs, strict=True) if v.kind == "amount"]
    read_numbers([column for column in amounts if column.numbers is None], sheet, options)
    inputs, obstacles = np.zeros((len(sheet.body), units)), [""] * len(sheet.body)
    for column, (variable, span) in zip(found, spans(layout.inputs), strict=True):
        lacking = column.gaps
        if variable.kind == "amount":
            inputs[~lacking, span.start] = column.checked_numbers(~lacking, all_alike=False)
        else:
            places = class_numbers(variable, column)
            inputs[:, span], lacking = class_units(variable, places), places < 0
        for row in np.flatnonzero(lacking).tolist():
            what = "a gap" if column.gaps[row] else f"the new class {quoted(column.cells[row])}"
            obstacles[row] = obstacles[row] or f"{what} in {column.name}"
    naming = layout.row_names and plain(layout.row_names.name)
    names = [c.cells for c in columns if plain(c.name) == naming and all(c is not f for f in found)]
    return Cases(columns[0].rows, names[0] if names else [], inputs, obstacles)


def _matching(layout: Layout, columns: list[Column]) -> list[Column]:
    """By title. Without titles, the inputs stand alone and in order, or where they stood before."""
    by_title = layout.header and columns[0].title is not None
    if not by_title and len(columns) == len(layout.inputs):
        return columns

    def key(column: Column | Variable) -> str:
        return plain(column.name) if by_title else column.letter

    waiting: dict[str, list[Column]] = {}
    for column in columns:
        waiting.setdefault(key(column), []).append(column)
    found, missing = [], []
    for variable in layout.inputs:
        if alike := waiting.get(key(variable)):
            alike.sort(key=lambda column: column.name == variable.name, reverse=True)
            found.append(alike.pop(0))
        else:
            missing.append(variable.name)
    if missing:
        raise InputError(f"The table lacks columns that the network needs: {listed(missing)}")
    return found
