"""What a page is told about an experiment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runs.experiment import Experiment
from ..sim.model import Model, Payload

MAX_MARKS = 500


def describe_model(model_class: type[Model[Any]]) -> Payload:
    return {
        "name": model_class.name,
        "title": model_class.title,
        "question": model_class.question,
        "summary": model_class.summary,
        "stepName": model_class.step_name,
        "defaultSteps": model_class.default_steps,
        "parameters": model_class.parameter_type.declarations(),
        "metrics": list(model_class.metric_help),
        "comparison": {
            name: list(values) for name, values in model_class.default_comparison.items()
        },
    }


def setup_view(experiment: Experiment) -> Payload:
    """What changes only with an edit or a restart."""
    per_step = experiment.model.ticks_per_step
    marks = dict.fromkeys(
        (edit.clock // per_step, edit.label)
        for run in experiment.runs
        for edit in run.edits[-MAX_MARKS:]
    )
    return {
        "seed": experiment.model.seed,
        "ticksPerStep": per_step,
        "earliest": experiment.earliest // per_step,
        "parameters": [run.model.parameters.model_dump() for run in experiment.runs],
        "firstParameters": [run.first_parameters.model_dump() for run in experiment.runs],
        "editsMade": sum(run.edits_applied for run in experiment.runs),
        "edits": [{"step": step, "label": label} for step, label in sorted(marks)],
    }


def moment_view(experiment: Experiment, with_hashes: bool) -> Payload:
    per_step = experiment.model.ticks_per_step
    return {
        "step": experiment.step,
        "horizon": experiment.horizon // per_step,
        "runs": [
            {
                "clock": run.model.clock,
                "step": run.model.step,
                "stopped": run.model.stopped,
                "hash": run.model.hash() if with_hashes else None,
                "history": (run.history.edition, len(run.history.rows)),
                "metrics": np.fromiter(run.model.metrics().values(), np.float64),
                "frame": run.model.frame(),
            }
            for run in experiment.runs
        ],
    }


def history_view(experiment: Experiment, known: Sequence[tuple[int, int]]) -> list[Payload]:
    """For each run, the rows that a page with these (edition, row count) pairs lacks."""
    views: list[Payload] = []
    for index, run in enumerate(experiment.runs):
        edition, count = known[index] if index < len(known) else (0, 0)
        start = count if edition == run.history.edition else 0
        columns = run.history.rows[start:].T.astype(np.float32)
        views.append({"edition": run.history.edition, "start": start, "columns": columns})
    return views
