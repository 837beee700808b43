"""A study's results as tidy rows."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..formats.csv_export import parameter_columns
from ..formats.data_frames import Columns
from .store import Store
from .worker import Finished

FAILED = "failed"


def result_rows(store: Store) -> Iterator[list[object]]:
    """The header, then a row for each run, by cell and then by seed."""
    study, blank = store.study, [math.nan] * len(store.metric_names)
    yield _header(store, before=["seed", "step", "stopped", "hash"], after=["error"])
    for cell, values in enumerate(study.cells):
        for run in store.runs(cell):
            metrics = np.frombuffer(run.metrics).tolist() if run.metrics else blank
            ending = [run.step, FAILED if run.error else run.stopped, run.hash]
            yield [*values.values(), study.locate(run.number)[1], *ending, *metrics, run.error]


def history_rows(store: Store) -> Iterator[list[object]]:
    study = store.study
    yield _header(store, before=["seed", "step"], after=[])
    for cell, values in enumerate(study.cells):
        for run in store.runs(cell, with_history=True):
            lead = [*values.values(), study.locate(run.number)[1]]
            yield from ([*lead, *sample] for sample in samples_of(store, run).tolist())


def history_columns(store: Store) -> Columns:
    """What `history_rows` gives, without a Python object for each number."""
    study, places = store.study, []
    blocks = [np.empty((0, 1 + len(store.metric_names)))]
    for cell in range(len(study.cells)):
        for run in store.runs(cell, with_history=True):
            blocks.append(samples_of(store, run))
            places.append(study.locate(run.number))
    lengths = [len(block) for block in blocks[1:]]
    cells, seeds = np.array(places, np.int64).reshape(-1, 2).repeat(lengths, axis=0).T
    varied = [np.array([each[name] for each in study.cells])[cells] for name in study.vary]
    steps, *metrics = np.concatenate(blocks).T
    header = map(str, _header(store, before=["seed", "step"], after=[]))
    return dict(zip(header, [*varied, seeds, steps.astype(np.int64), *metrics], strict=True))


def _header(store: Store, before: list[str], after: list[str]) -> list[object]:
    """A metric keeps its name, and any other column of that name makes way."""
    metrics = store.metric_names
    own = {name: f"run_{name}" if name in metrics else name for name in before + after}
    columns = [*(own[name] for name in before), *metrics, *(own[name] for name in after)]
    return [*parameter_columns(store.study.vary, columns), *columns]


def samples_of(store: Store, run: Finished) -> NDArray[np.float64]:
    return np.frombuffer(run.history or b"").reshape(-1, 1 + len(store.metric_names))
