"""The runs of one cell of a study, as its statistics need them."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..sim.model import ANY_STOP, Outcome
from ..sim.parameters import Value
from .plan import label_of
from .rows import samples_of
from .statistics import (
    Curve,
    Durations,
    Estimate,
    Means,
    kaplan_meier,
    mean_curves,
    median_duration,
    share,
)
from .store import Store
from .worker import Finished

LEAST_FOR_INTERVAL = 6
"""Fewer runs cannot bound a median with 95% confidence."""


@dataclass
class Group:
    """The finished runs of one cell. It reads a column from the store when asked for it."""

    store: Store
    cell: int

    @property
    def values(self) -> dict[str, Value]:
        return self.store.study.cells[self.cell]

    @property
    def label(self) -> str:
        return label_of(self.values) or "all runs"

    @property
    def compared(self) -> str:
        """The first varied parameter's part of the label."""
        return label_of(dict(list(self.values.items())[:1]))

    @property
    def others(self) -> str:
        return label_of(dict(list(self.values.items())[1:]))

    @property
    def outcome(self) -> Outcome:
        return self.store.study.model_class.outcome

    def runs(self) -> Iterator[Finished]:
        return (run for run in self.store.runs(self.cell) if not run.error)

    def column(self, metric: str) -> NDArray[np.float64]:
        return self.columns([metric]).ravel()

    def columns(self, metrics: Sequence[str]) -> NDArray[np.float64]:
        positions = [self.store.metric_names.index(name) for name in metrics]
        numbers = array("d")
        for run in self.runs():
            numbers.frombytes(np.frombuffer(run.metrics or b"")[positions].tobytes())
        return np.frombuffer(numbers).reshape(-1, len(positions) or 1).T[: len(positions)]

    def ending(self, run: Finished) -> tuple[float, bool]:
        """The step of the event and True, or else the study's last step and False.

        A run that stopped without the event can never have it. Censored where it stopped, it would
        be credited with the later successes of the others.
        """
        if (timing := self.outcome.timing) is None:
            step = float(run.step or 0)
            happened = run.stopped is not None and self.outcome.event in (run.stopped, ANY_STOP)
        else:
            step = float(np.frombuffer(run.metrics or b"")[self.store.metric_names.index(timing)])
            happened = not np.isnan(step)
        return (step if happened else self.store.study.steps), happened

    @property
    def other_endings(self) -> Counter[str | None]:
        """Why the runs without the event stopped; None for those that the study's end cut off."""
        return Counter(run.stopped for run in self.runs() if not self.ending(run)[1])

    @cached_property
    def durations(self) -> Durations:
        endings = map(self.ending, self.runs())
        table = np.fromiter(endings, [("step", np.float64), ("happened", np.bool_)])
        return Durations(table["step"], table["happened"])

    @property
    def size(self) -> int:
        return len(self.durations.steps)

    @property
    def successes(self) -> int:
        return int((self.durations.happened == self.outcome.desired).sum())

    @property
    def success_rate(self) -> Estimate:
        return share(self.successes, self.size)

    @cached_property
    def survival(self) -> Curve:
        return kaplan_meier(self.durations)

    @property
    def median_time(self) -> Estimate:
        estimate = median_duration(self.survival)
        if self.size < LEAST_FOR_INTERVAL:
            return Estimate(estimate.value, np.nan, np.nan)
        return estimate

    def mean_histories(self, metrics: Sequence[str]) -> list[Means]:
        """A run counts with the last value that it had, so the mean is not of survivors."""
        study = self.store.study
        steps = np.append(np.arange(0.0, study.steps, study.every), study.steps)
        last = max((run.step or 0 for run in self.runs()), default=0)
        steps = steps[: np.searchsorted(steps, last, "right") + 1]
        columns = [1 + self.store.metric_names.index(name) for name in metrics]
        histories = (
            samples_of(self.store, r) for r in self.store.runs(self.cell, with_history=True)
        )
        held = (
            _filled_forward(rows[:, columns])[np.searchsorted(rows[:, 0], steps, "right") - 1]
            for rows in histories
            if len(rows)
        )
        return mean_curves(steps, held, len(columns))


def _filled_forward(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each NaN becomes the last number above it, if there is one."""
    known_at = np.where(np.isnan(rows), 0, np.arange(len(rows))[:, None])
    return np.take_along_axis(rows, np.maximum.accumulate(known_at), axis=0)


def group_of(store: Store, **values: Value) -> Group:
    return Group(store, store.study.cells.index(values))
