"""What a worker does, on this machine or in a cluster."""

from __future__ import annotations

import math
from collections import deque
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from ..runs.schedule import Schedule, edits_of
from ..sim.model import Model
from ..sim.parameters import Value
from ..sim.state import Arrays
from .worker_code import Code

# Tiny runs travel in batches, but a batch reports after this long, so no result waits.
BATCH_SECONDS = 0.05


class Job(NamedTuple):
    number: int
    seed: int
    parameters: dict[str, Value]


class Batch(NamedTuple):
    code: Code
    steps: int
    every: int | None
    at: Schedule
    metrics: list[str]
    """Those that the store has room for. The model may have gained others since."""
    data: Arrays
    jobs: list[Job]


class Finished(NamedTuple):
    number: int
    seconds: float = 0.0
    error: str | None = None
    clock: int | None = None
    step: int | None = None
    stopped: str | None = None
    hash: str | None = None
    metrics: bytes | None = None
    """float64, in the batch's order."""
    history: bytes | None = None
    """Rows of the step and the metrics, likewise."""


def run_batch(batch: Batch) -> list[Finished]:
    """Results for the first jobs of the batch: at least one, and as many as there is time for."""
    model_class = batch.code.model_class()
    results: list[Finished] = []
    for job in batch.jobs:
        began = perf_counter()
        try:
            result = _run(model_class, batch, job)
        except Exception as error:
            result = Finished(job.number, error=f"{type(error).__name__}: {error}")
        results.append(result._replace(seconds=perf_counter() - began))
        if sum(each.seconds for each in results) > BATCH_SECONDS:
            break
    return results


def _run(model_class: type[Model[Any]], batch: Batch, job: Job) -> Finished:
    model = model_class(model_class.parameter_type.parse(job.parameters), job.seed, batch.data)

    def metrics() -> list[float]:
        return list(map(model.metrics().__getitem__, batch.metrics))

    def apply_due_edits() -> None:
        """As in a recipe, a stopped run meets its later edits at once, and one may revive it."""
        while edits and (edits[0].clock <= model.clock or model.stopped):
            edits.popleft().apply(model)

    per_step = model.ticks_per_step
    edits, end = deque(edits_of(batch.at, per_step)), batch.steps * per_step
    interval = (batch.every or batch.steps) * per_step
    samples = [[0, *metrics()]] if batch.every else []
    apply_due_edits()
    while model.clock < end and not model.stopped:
        sample = min((model.clock // interval + 1) * interval, end)
        model.advance(min(sample, edits[0].clock if edits else end) - model.clock)
        apply_due_edits()
        if batch.every and (model.clock == sample or model.stopped):
            # A run that stops within a step has these values from that step's end.
            samples.append([math.ceil(model.clock / per_step), *metrics()])
    return Finished(
        job.number,
        clock=model.clock,
        step=model.step,
        stopped=model.stopped,
        hash=model.hash(),
        metrics=np.array(metrics(), np.float64).tobytes(),
        history=np.array(samples, np.float64).tobytes() if batch.every else None,
    )
