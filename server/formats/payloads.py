"""What a page is told about an experiment."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast

import numpy as np
from numpy.typing import NDArray

from ..runs.experiment import Experiment
from ..runs.run import Run
from ..sim.errors import InputError
from ..sim.model import Model, Payload
from ..sim.parameters import Value
from .playback import Playback

MAX_MARKS = 500


class Declaration(TypedDict):
    type: Literal["boolean", "integer", "number", "string"]
    title: str
    description: str
    default: Value
    minimum: NotRequired[float]
    maximum: NotRequired[float]
    enum: NotRequired[list[str]]
    labels: dict[str, str]
    group: str
    unit: str
    live: bool
    source: Literal["literature", "ours", "user"]


class ModelDescription(TypedDict):
    name: str
    title: str
    question: str
    summary: str
    stepName: str
    defaultSteps: int
    parameters: dict[str, Declaration]
    metrics: list[str]
    comparison: dict[str, list[Value]]


class Mark(TypedDict):
    step: int
    label: str


class Setup(TypedDict):
    seed: int
    ticksPerStep: int
    earliest: int  # The first step that a rewind can reach.
    parameters: list[dict[str, Value]]
    firstParameters: list[dict[str, Value]]
    editsMade: int  # By this moment.
    edits: list[Mark]


class Status(TypedDict):
    watchers: int
    ownerIsHere: bool
    view: Mapping[str, object]  # The owner's.
    touched: bool
    savingProblem: str | None


class Welcome(TypedDict):
    key: str | None
    id: str
    model: str
    horizon: NotRequired[int]
    receipts: NotRequired[Sequence[str]]  # Of the latest edits that were made.
    isCopy: NotRequired[bool]


class Progress(TypedDict):
    task: Literal["preparing", "replaying"]
    share: float | None


class RunFrame(TypedDict):
    clock: int
    step: int
    stopped: str | None
    hash: str | None  # Only while paused.
    history: tuple[int, int]  # Its edition, and how many rows it has.
    metrics: NDArray[np.float64]
    frame: Payload


class Seeking(TypedDict):
    step: int
    share: float


class Frame(TypedDict):
    step: int
    horizon: int  # The furthest step reached; beyond `step` after a rewind.
    playing: bool
    speed: float | None  # Steps a second; None is flat out.
    seeking: Seeking | None
    mistake: str | None  # In a user's code. It pauses the run.
    runs: list[RunFrame]


class HistoryRows(TypedDict):
    edition: int
    start: int
    columns: NDArray[np.float32]


def describe_model(model_class: type[Model[Any]]) -> ModelDescription:
    return {
        "name": model_class.name,
        "title": model_class.title,
        "question": model_class.question,
        "summary": model_class.summary,
        "stepName": model_class.step_name,
        "defaultSteps": model_class.default_steps,
        "parameters": cast(dict[str, Declaration], model_class.parameter_type.declarations()),
        "metrics": list(model_class.metric_help),
        "comparison": {
            name: list(values) for name, values in model_class.default_comparison.items()
        },
    }


def setup_of(experiment: Experiment) -> Setup:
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


def frame_of(experiment: Experiment, playback: Playback, seeking: Seeking | None) -> Frame:
    playing = playback.playing and not experiment.stopped
    mistakes: list[str] = []
    runs = [_run_frame(run, not (playing or seeking), mistakes) for run in experiment.runs]
    per_step = experiment.model.ticks_per_step
    return {
        "step": experiment.step,
        "horizon": experiment.horizon // per_step,
        "playing": playing,
        "speed": playback.speed,
        "seeking": seeking,
        "mistake": mistakes[0] if mistakes else None,
        "runs": runs,
    }


def _run_frame(run: Run, with_hash: bool, mistakes: list[str]) -> RunFrame:
    """A mistake in a user's code spoils only its own part, so that the page stays in use."""
    model = run.model

    def looked(look: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
        try:
            return look()
        except InputError as error:
            mistakes.append(str(error))
            return otherwise()

    metrics = looked(model.metrics, lambda: dict.fromkeys(model.metric_help, np.nan))
    return {
        "clock": model.clock,
        "step": model.step,
        "stopped": model.stopped,
        "hash": looked(model.hash, lambda: None) if with_hash else None,
        "history": (run.history.edition, len(run.history.rows)),
        "metrics": np.fromiter(metrics.values(), np.float64),
        "frame": looked(model.frame, getattr(model, "frame_without_drawings", dict)),
    }


def history_of(experiment: Experiment, known: Sequence[tuple[int, int]]) -> list[HistoryRows]:
    """For each run, the rows that a page with these (edition, row count) pairs lacks."""
    updates: list[HistoryRows] = []
    for index, run in enumerate(experiment.runs):
        edition, count = known[index] if index < len(known) else (0, 0)
        start = count if edition == run.history.edition else 0
        columns = run.history.rows[start:].T.astype(np.float32)
        updates.append({"edition": run.history.edition, "start": start, "columns": columns})
    return updates
