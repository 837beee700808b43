"""History and populations as CSV."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import TextIO

import numpy as np

from ..runs.experiment import Experiment
from ..runs.run import Run
from ..sim.model import Table

_NUMBER = r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?"
_ONLY_NUMBERS = re.compile(rf"{_NUMBER}(;? {_NUMBER})*")
"""One, such as a class called -1, or a list, such as a genome. Neither can call anything."""


def history_table(run: Run, every: int = 1) -> Table:
    """The sampled steps up to this moment, and this moment."""
    rows = run.history.rows
    earlier = rows[(rows[:, 0] < run.model.step) & (rows[:, 0] % every == 0)].tolist()
    now = [run.model.step, *run.model.metrics().values()]
    return Table(["step", *run.history.names], [*earlier, now])


def population_table(run: Run) -> Table:
    return run.model.population()


def run_labels(experiment: Experiment) -> list[dict[str, object]]:
    """For each of several runs, its number and the first parameters that tell it from the rest."""
    values = [run.first_parameters.model_dump() for run in experiment.runs]
    if len(values) == 1:
        return [{}]
    names = [name for name in values[0] if len({each[name] for each in values}) > 1]
    return [{"run": n, **{name: each[name] for name in names}} for n, each in enumerate(values)]


def parameter_columns(names: Iterable[str], other_columns: Container[str]) -> list[str]:
    """A parameter may share its name with a metric, such as the predators at first and at last."""
    return [f"set_{name}" if name in other_columns else name for name in names]


def experiment_csv(experiment: Experiment, table_of: Callable[[Run], Table]) -> str:
    text = io.StringIO()
    write_experiment(text, experiment, table_of)
    return text.getvalue()


def write_experiment(
    file: TextIO,
    experiment: Experiment,
    table_of: Callable[[Run], Table],
    header: Sequence[str] = (),
) -> None:
    """All the runs' rows under one header, led by the parameters in which the runs differ.

    One run's table is held at a time, so the file starts again if a later run has more columns.
    """
    labelled = zip(run_labels(experiment), experiment.runs, strict=True)
    for number, (label, run) in enumerate(labelled):
        table = table_of(run)
        columns = list(dict.fromkeys([*header, *table.header]))
        if number == 0:
            header = columns
            write_rows(file, [[*parameter_columns(label, header), *header]])
        elif columns != header:
            file.seek(0)
            file.truncate()
            write_experiment(file, experiment, table_of, columns)
            return
        records = map(dict, map(partial(zip, table.header, strict=True), table.rows))
        write_rows(file, ([*label.values(), *map(record.get, header)] for record in records))
        del table, records


def write_rows(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else int(value) if value.is_integer() else value
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        # A spreadsheet would run it as a formula.
        return value if _ONLY_NUMBERS.fullmatch(value) else f"'{value}"
    return value
