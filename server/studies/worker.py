"""What a worker does, on this machine or in a cluster."""

from __future__ import annotations

import math
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..live.warm_up import prepare
from ..runs.registry import find_model
from ..sim.errors import InputError
from ..sim.parameters import Value
from ..sim.state import Arrays

# Tiny runs travel in batches, but a batch reports after this long, so no result waits.
BATCH_SECONDS = 0.05


class Job(NamedTuple):
    number: int
    seed: int
    parameters: dict[str, Value]


class Batch(NamedTuple):
    model: str
    revision: int
    steps: int
    every: int | None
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
    if (revision := find_model(batch.model).revision) != batch.revision:
        raise InputError(
            f"A worker has revision {revision} of '{batch.model}', and the study needs"
            f" {batch.revision}; install the same Forethought everywhere"
        )
    prepare(batch.model)
    results: list[Finished] = []
    for job in batch.jobs:
        began = perf_counter()
        try:
            result = _run(batch, job)
        except Exception as error:
            result = Finished(job.number, error=f"{type(error).__name__}: {error}")
        results.append(result._replace(seconds=perf_counter() - began))
        if sum(each.seconds for each in results) > BATCH_SECONDS:
            break
    return results


def _run(batch: Batch, job: Job) -> Finished:
    model_class = find_model(batch.model)
    model = model_class(model_class.parameter_type.parse(job.parameters), job.seed, batch.data)

    def metrics() -> list[float]:
        return list(map(model.metrics().__getitem__, batch.metrics))

    samples = [[0, *metrics()]] if batch.every else []
    while model.step < batch.steps and not model.stopped:
        steps = min(batch.every or batch.steps, batch.steps - model.step)
        model.advance(steps * model.ticks_per_step)
        if batch.every:
            # A run that stops within a step has these values from that step's end.
            samples.append([math.ceil(model.clock / model.ticks_per_step), *metrics()])
    return Finished(
        job.number,
        clock=model.clock,
        step=model.step,
        stopped=model.stopped,
        hash=model.hash(),
        metrics=np.array(metrics(), np.float64).tobytes(),
        history=np.array(samples, np.float64).tobytes() if batch.every else None,
    )
