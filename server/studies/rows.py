"""A study's results as tidy rows."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .store import Store
from .worker import Finished

FAILED = "failed"


def result_rows(store: Store) -> Iterator[list[object]]:
    """The header, then a row for each run, by cell and then by seed."""
    study, blank = store.study, [math.nan] * len(store.metric_names)
    yield [*_varied_columns(store), "seed", "step", "stopped", "hash", *store.metric_names, "error"]
    for cell, values in enumerate(study.cells):
        for run in store.runs(cell):
            metrics = np.frombuffer(run.metrics).tolist() if run.metrics else blank
            ending = [run.step, FAILED if run.error else run.stopped, run.hash]
            yield [*values.values(), study.locate(run.number)[1], *ending, *metrics, run.error]


def history_rows(store: Store) -> Iterator[list[object]]:
    study = store.study
    yield [*_varied_columns(store), "seed", "step", *store.metric_names]
    for cell, values in enumerate(study.cells):
        for run in store.runs(cell, with_history=True):
            lead = [*values.values(), study.locate(run.number)[1]]
            yield from ([*lead, *sample] for sample in samples_of(store, run).tolist())


def _varied_columns(store: Store) -> list[str]:
    """A parameter may share its name with a metric, such as the predators at first and at last."""
    return [f"set_{name}" if name in store.metric_names else name for name in store.study.vary]


def samples_of(store: Store, run: Finished) -> NDArray[np.float64]:
    return np.frombuffer(run.history or b"").reshape(-1, 1 + len(store.metric_names))
