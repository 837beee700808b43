"""How a table was read, for the user to check."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..layout import Layout, Variable
from ..patterns import Patterns
from .columns import Column
from .encoding import rows_with_gaps
from .sheet import Sheet
from .words import GAPS, plain
from .workbook import Workbook

SHOWN_ROWS = 6
SHOWN_CHARACTERS = 40


def describe(columns: list[Column]) -> dict[str, object]:
    """The first rows, and the first of those that are left out."""
    left_out = rows_with_gaps(columns)
    first = np.arange(min(SHOWN_ROWS, len(left_out)))
    shown = np.union1d(first, np.flatnonzero(left_out)[:SHOWN_ROWS]).tolist()
    return {
        "rows": columns[0].rows[shown].tolist(),
        "leftOut": left_out[shown].tolist(),
        "columns": [_describe(column, shown) for column in columns],
    }


def summary(
    workbook: Workbook | None,
    sheet: Sheet,
    columns: list[Column],
    patterns: Patterns,
    layout: Layout,
) -> str:
    """Whatever was left out or merged is named, so that nothing is lost in silence."""
    tests, gaps = int(patterns.testing.sum()), columns[0].rows[rows_with_gaps(columns)].tolist()
    used = [column for column in columns if column.role in ("inputs", "target")]
    unused = [column for column in columns if column.role in ("names", "ignore")]
    several = workbook and len(workbook.sheets) > 1
    parts = {
        "Sheet": listed([workbook.sheet]) if workbook and several else "",
        "Patterns": f"{len(patterns.inputs):,}" + (f", {tests:,} for testing" if tests else ""),
        "Inputs": f"{len(patterns.names.inputs):,}",
        "To predict": "; ".join(map(_target, layout.targets)),
        "Not inputs": listed([c.name for c in unused if c.gaps.mean() <= 0.5]),
        "Mostly gaps, so left out": listed([c.name for c in unused if c.gaps.mean() > 0.5]),
        "Left out for gaps": gaps and f"{_counted(len(gaps), 'row')} ({_rows(gaps)})",
        "Skipped around the table": _rows([row.number for row in sheet.skipped]),
        "Read as a class, not a gap": listed(
            [f"{word} in {c.name}" for c in used if c.na_is_class for word in _gap_words(c)]
        ),
        "Read as one class": listed(
            [" = ".join(_merged(c)) for c in used if not c.match_case and _merged(c)]
        ),
    }
    return " ".join(f"{label}: {text}." for label, text in parts.items() if text)


def listed(names: Sequence[str]) -> str:
    shown = ("".join(filter(str.isprintable, n[:SHOWN_CHARACTERS])) for n in names[:SHOWN_ROWS])
    more = f" and {len(names) - SHOWN_ROWS:,} more" if len(names) > SHOWN_ROWS else ""
    return ", ".join(shown) + more


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def _rows(numbers: list[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}" if numbers else ""


def _target(variable: Variable) -> str:
    return f"{listed([variable.name])} ({listed(variable.classes) or 'an amount'})"


def _has_classes(column: Column) -> bool:
    return column.numbers is None and column.role != "names"


def _gap_words(column: Column) -> list[str]:
    """Such as NA, in a column where it could be a class."""
    return sorted(GAPS.intersection(column.spellings) - {""}) if _has_classes(column) else []


def _merged(column: Column) -> list[str]:
    """The first cells that differ in letter case alone."""
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for cell in column.spellings if _has_classes(column) else ():
        if cell not in GAPS:
            alike[plain(cell)][plain(cell, match_case=True)] = cell
    return next((list(cells.values()) for cells in alike.values() if len(cells) > 1), [])


def _describe(column: Column, shown: list[int]) -> dict[str, object]:
    """Numbers are shown as they were understood, so that a misread decimal mark stands out."""
    cells = [column.cells[index][:SHOWN_CHARACTERS] for index in shown]
    if column.numbers is not None:
        pairs = zip(column.numbers[shown], cells, strict=True)
        cells = [f"{number:.12g}" if number == number else cell for number, cell in pairs]
    questions = []
    if words := _gap_words(column):
        label = f"{' or '.join(words[:2])} is a class"
        answers = {"yes": "na_is_class", "no": "na_is_gap", "checked": column.na_is_class}
        questions.append({"label": label, **answers})
    if (merged := _merged(column)) and len(column.words) > 1:
        label = " is not ".join(cell[:SHOWN_CHARACTERS] for cell in merged[:2])
        questions.append({"label": label, "yes": "match_case", "checked": column.match_case})
    return {
        "letter": column.letter,
        "name": column.name[:SHOWN_CHARACTERS],
        "role": column.role,
        "cells": cells,
        "isGap": column.gaps[shown].tolist(),
        "gaps": int(column.gaps.sum()),
        "questions": questions,
    }
