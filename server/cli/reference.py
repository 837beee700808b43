"""A model's parameters and metrics as tables, for `forethought describe` and the docs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rich.padding import Padding

from ..console import results
from ..runs.recipe import as_text
from ..runs.registry import find_model
from ..sim.model import Model, Table


def parameter_table(model_class: type[Model[Any]]) -> Table:
    rows = [
        [
            name,
            as_text(declared["default"]),
            _allowed(declared),
            "live" if declared["live"] else "restart",
            declared["source"],
            declared["description"],
        ]
        for name, declared in model_class.parameter_type.declarations().items()
    ]
    return Table(["parameter", "default", "values", "changes", "source", "meaning"], rows)


def metric_table(model_class: type[Model[Any]]) -> Table:
    return Table(["metric", "meaning"], list(model_class.metric_help.items()))


def print_reference(model: str) -> None:
    model_class = find_model(model)
    for name, default, allowed, changes, source, meaning in parameter_table(model_class).rows:
        results.print(f"{name}={default}", style="bold", end=" ")
        results.print(
            f"({allowed}; {changes}; {source})", Padding(str(meaning), (0, 4), expand=False)
        )
    results.print("\nMetrics")
    for name, meaning in metric_table(model_class).rows:
        results.print(name, style="bold")
        results.print(Padding(str(meaning), (0, 4), expand=False))


def _allowed(declared: Mapping[str, Any]) -> str:
    if "enum" in declared:
        return ", ".join(declared["enum"])
    if declared["type"] == "boolean":
        return "true, false"
    if declared["type"] == "string":
        return "text"
    return f"{declared['minimum']:g} to {declared['maximum']:g} {declared['unit']}".strip()
