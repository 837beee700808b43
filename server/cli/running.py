"""`forethought run`, `resume` and `predict`."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TextIO

from pydantic_core import to_json
from rich.table import Table

from ..console import messages, progress_bar, results
from ..formats import csv_export, save_file
from ..formats.table_import import predictions
from ..formats.writing import check_writable, write_atomically
from ..live.warm_up import prepare
from ..runs.experiment import Experiment
from ..runs.run import Run
from ..runs.schedule import date_at_stop
from ..sim.errors import InputError
from ..wording import figure

SLICE_SECONDS = 0.1


@dataclass(frozen=True)
class Outputs:
    save: Path | None
    csv: Path | None
    weights: Path | None
    predictions: Path | None
    every: int
    json: bool


def carry_out(experiment: Experiment, steps: int | None, outputs: Outputs) -> bool:
    """Advance, then store and print the result, also after Ctrl-C. False if it was cut short."""
    _check_paths(outputs)
    model = experiment.model
    if outputs.predictions and type(model).table_reader is None:
        raise InputError(f"The model '{model.name}' makes no predictions")
    steps = model.default_steps if steps is None else steps
    with progress_bar() as bar:
        task = bar.add_task("Preparing", total=None)
        prepare(model.name)
        bar.update(task, description=f"{model.step_name.capitalize()}s", total=steps)
        start, seconds = experiment.clock, 0.0
        target = start + steps * model.ticks_per_step
        with _interruptions() as interrupted, _HistoryWriter(experiment, outputs) as history:
            while experiment.slowest_clock(target) < target and not interrupted:
                began = perf_counter()
                experiment.approach(history.next_stop(target), SLICE_SECONDS)
                seconds += perf_counter() - began
                history.note()
                bar.update(task, completed=(experiment.clock - start) // model.ticks_per_step)
            if not interrupted:
                experiment.reach(target)  # A run that stopped early still meets its edits.
    date_at_stop(experiment)
    if outputs.save:
        write_atomically(outputs.save, save_file.to_bytes(experiment))
    exports = {outputs.weights: csv_export.population_table, outputs.predictions: predictions}
    for path, table_of in exports.items():
        if path:
            write_atomically(path, csv_export.experiment_csv(experiment, table_of).encode())
    if interrupted:
        messages.print("Interrupted; this is the result so far.")
    (_print_json if outputs.json else _print_table)(experiment, seconds)
    return not interrupted


def _check_paths(outputs: Outputs) -> None:
    """Before the run, so that a slip in a path does not cost its result."""
    paths = {"--save": outputs.save, "--csv": outputs.csv, "--weights": outputs.weights}
    paths["--predictions"] = outputs.predictions
    options: dict[Path, str] = {}
    for option, path in paths.items():
        if path:
            if (first := options.setdefault(path.resolve(), option)) != option:
                raise InputError(f"{first} and {option} both name {path}")
            check_writable(path)


@contextmanager
def _interruptions() -> Iterator[list[int]]:
    received: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    usual = [signal.signal(number, lambda n, _: received.append(n)) for number in numbers]
    try:
        yield received
    finally:
        for number, handler in zip(numbers, usual, strict=True):
            signal.signal(number, handler)


class _HistoryWriter:
    """Streams the CSV: the rows that the runs already hold, then one every so many steps."""

    def __init__(self, experiment: Experiment, outputs: Outputs) -> None:
        self._experiment = experiment
        self._path = outputs.csv
        self._every = outputs.every
        self._interval = outputs.every * experiment.model.ticks_per_step
        self._labels = csv_export.run_labels(experiment)
        self._written = [run.model.step for run in experiment.runs]
        self._file: TextIO | None = None

    def __enter__(self) -> _HistoryWriter:
        if self._path:
            self._file = self._path.open("w", encoding="utf-8", newline="")
            earlier = partial(csv_export.history_table, every=self._every)
            self._file.write(csv_export.experiment_csv(self._experiment, earlier))
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            with self._file:
                self._write(self._file)

    def next_stop(self, target: int) -> int:
        if not self._file:
            return target
        return min(
            target, (self._experiment.slowest_clock(0) // self._interval + 1) * self._interval
        )

    def note(self) -> None:
        if self._file and self._experiment.slowest_clock(0) % self._interval == 0:
            self._write(self._file)

    def _write(self, file: TextIO) -> None:
        for index, run in enumerate(self._experiment.runs):
            if (step := run.model.step) > self._written[index]:
                self._written[index] = step
                row = [*self._labels[index].values(), step, *run.model.metrics().values()]
                csv_export.write_rows(file, [row])


def _summary(run: Run, seconds: float) -> dict[str, object]:
    model = run.model
    scores = model.table_scores()
    return {
        "model": model.name,
        "seed": model.seed,
        "step": model.step,
        "stopped": model.stopped,
        "hash": model.hash(),
        "seconds": round(seconds, 6),
        "metrics": model.metrics(),
        **({"scores": scores} if scores else {}),
        "parameters": model.parameters.model_dump(),
    }


def _print_json(experiment: Experiment, seconds: float) -> None:
    summaries = [_summary(run, seconds) for run in experiment.runs]
    others = {"runs": summaries} if len(summaries) > 1 else {}
    print(to_json({**summaries[0], **others}, inf_nan_mode="null").decode())


def _print_table(experiment: Experiment, seconds: float) -> None:
    models = [run.model for run in experiment.runs]
    first = models[0]
    results.print(f"{first.title}, seed {first.seed}: {seconds:.2f} s")
    for number, model in enumerate(models):
        for score in model.table_scores():
            subject = f"Run {number}, " * (len(models) > 1) + str(score["target"])
            results.print(f"{subject}. {score['text']}", markup=False, soft_wrap=True)
    table = Table("", box=None, pad_edge=False, show_header=len(models) > 1)
    for label in csv_export.run_labels(experiment):
        table.add_column(" ".join(f"{n}={v}" for n, v in label.items()), justify="right")
    table.add_row(first.step_name, *[f"{model.step:,}" for model in models])
    table.add_row("stopped", *[model.stopped or "no" for model in models])
    table.add_row("hash", *[model.hash() for model in models], end_section=True)
    metrics = [model.metrics() for model in models]
    for name in first.metric_help:
        table.add_row(name, *[figure(each[name]) for each in metrics])
    results.print(table)
