"""A model's parameters and metrics as tables, for `forethought describe` and the docs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import rich.table

from ..runs.recipe import as_text
from ..sim.model import Model, Table
from ..sim.registry import model_type
from .output import results


def parameter_table(kind: type[Model[Any]]) -> Table:
    rows = [
        [
            name,
            as_text(declared["default"]),
            _allowed(declared),
            "live" if declared["live"] else "restart",
            declared["source"],
            declared["description"],
        ]
        for name, declared in kind.parameter_type.declarations().items()
    ]
    return Table(["parameter", "default", "values", "changes", "source", "meaning"], rows)


def metric_table(kind: type[Model[Any]]) -> Table:
    return Table(["metric", "meaning"], list(kind.metric_help.items()))


def print_reference(model: str) -> None:
    kind = model_type(model)
    for header, rows in (parameter_table(kind), metric_table(kind)):
        table = rich.table.Table(*header, box=None, pad_edge=False)
        table.columns[0].no_wrap = True
        for row in rows:
            table.add_row(*map(str, row))
        results.print(table, "")


def _allowed(declared: Mapping[str, Any]) -> str:
    if "enum" in declared:
        return ", ".join(declared["enum"])
    if declared["type"] == "boolean":
        return "true, false"
    return f"{declared['minimum']:g} to {declared['maximum']:g} {declared['unit']}".strip()
