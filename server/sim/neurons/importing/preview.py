"""How a table was read, for the user to check."""

from __future__ import annotations

from ..patterns import Patterns
from .columns import Column
from .sheet import Sheet

SHOWN_ROWS = 6
SHOWN_CHARACTERS = 40


def describe_sheet(sheet: Sheet) -> dict[str, object]:
    return {
        "separator": sheet.separator,
        "header": sheet.header is not None,
        "rows": [row.number for row in sheet.body[:SHOWN_ROWS]],
    }


def describe_columns(columns: list[Column]) -> dict[str, object]:
    return {"columns": [_describe(column) for column in columns]}


def summary(sheet: Sheet, columns: list[Column], patterns: Patterns) -> str:
    """Whatever was left out is named, so that nothing is lost in silence."""
    tests, names = int(patterns.testing.sum()), patterns.names
    unused = [column.name for column in columns if column.role in ("names", "ignore")]
    parts = {
        "Patterns": f"{len(patterns.inputs):,}" + (f", {tests:,} for testing" if tests else ""),
        "Inputs": f"{len(names.inputs):,}",
        "To predict": _listed(names.targets),
        "Not inputs": _listed(unused),
        "Rows skipped": _listed([str(row.number) for row in sheet.skipped]),
    }
    return " ".join(f"{label}: {text}." for label, text in parts.items() if text)


def _listed(names: list[str]) -> str:
    shown = ("".join(filter(str.isprintable, n[:SHOWN_CHARACTERS])) for n in names[:SHOWN_ROWS])
    more = f" and {len(names) - SHOWN_ROWS:,} more" if len(names) > SHOWN_ROWS else ""
    return ", ".join(shown) + more


def _describe(column: Column) -> dict[str, object]:
    """Numbers are shown as they were understood, so that a misread decimal mark stands out."""
    cells = [cell[:SHOWN_CHARACTERS] for cell in column.cells[:SHOWN_ROWS]]
    if column.numbers is not None:
        pairs = zip(column.numbers[:SHOWN_ROWS], cells, strict=True)
        cells = [f"{number:.12g}" if number == number else cell for number, cell in pairs]
    return {
        "letter": column.letter,
        "name": column.name[:SHOWN_CHARACTERS],
        "role": column.role,
        "numeric": column.numbers is not None,
        "cells": cells,
    }
