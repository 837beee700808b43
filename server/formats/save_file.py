"""An experiment as one versioned file. `docs/files.md` describes the format."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import Field

from ..runs.checkpoints import Checkpoint
from ..runs.experiment import Experiment, bytes_needed
from ..runs.history import CAPACITY, History
from ..runs.recipe import MAX_RUNS, Clock, Recipe, RunRecipe
from ..runs.registry import find_stored
from ..runs.run import Run
from ..sim.errors import InputError
from ..sim.model import Model, restored
from ..sim.parameters import Parameters
from ..sim.schema import Schema
from ..sim.state import Arrays, require, size_of, state_hash
from .archive import MAX_FILE_BYTES, NOT_OURS, read_archive, too_large, write_archive
from .playback import Playback

FORMAT_VERSION = 2
SUFFIX = ".forethought"


class _Moment(Schema):
    clock: Clock
    edits_applied: int = Field(ge=0)
    hash: str


class _SavedRun(Schema):
    state: _Moment
    origin: _Moment | None
    """Where rewind starts, if the run cannot be rebuilt from its seed."""


class _Manifest(Schema):
    format: Literal["forethought"]
    version: int = Field(ge=1)
    recipe: Recipe
    digest: str
    runs: list[_SavedRun] = Field(max_length=MAX_RUNS)
    metrics: list[str] = Field(max_length=1000)
    horizon: Clock
    seconds: float = Field(ge=0)
    playback: Playback | None


class Opened(NamedTuple):
    experiment: Experiment
    playback: Playback | None
    notice: str | None


class Contents(NamedTuple):
    """Copied from an experiment, which may go on while they are compressed."""

    manifest: _Manifest
    arrays: Arrays

    def to_bytes(self) -> bytes:
        return write_archive(self.manifest.model_dump_json(), self.arrays)


class MakeRoom(Protocol):
    """Hears what is about to be built, and may refuse it."""

    def __call__(self, nbytes: int, runs: int = 0) -> None: ...


def to_bytes(experiment: Experiment, playback: Playback | None = None) -> bytes:
    return contents_of(experiment, playback).to_bytes()


def contents_of(experiment: Experiment, playback: Playback | None) -> Contents:
    arrays = {f"data/{name}": array for name, array in experiment.model.data.items()}

    def store(folder: str, clock: int, applied: int, state: Arrays) -> _Moment:
        arrays.update({f"{folder}/{name}": array for name, array in state.items()})
        return _Moment(clock=clock, edits_applied=applied, hash=state_hash(clock, state))

    recipe, runs = experiment.recipe, []
    for index, run in enumerate(experiment.runs):
        arrays[f"{index}/history"] = run.history.rows.copy()
        state = store(
            f"{index}/state", run.model.clock, run.edits_applied, run.model.export_state()
        )
        first, origin = run.checkpoints.first, None
        if first.clock > 0:
            origin = store(f"{index}/origin", first.clock, first.edits_applied, first.state)
        runs.append(_SavedRun(state=state, origin=origin))
    manifest = _Manifest(
        format="forethought",
        version=FORMAT_VERSION,
        recipe=recipe,
        digest=_digest(recipe, experiment.model.data),
        runs=runs,
        metrics=list(experiment.model.metric_help),
        horizon=experiment.horizon,
        seconds=experiment.seconds,
        playback=playback,
    )
    return Contents(manifest, arrays)


def from_bytes(content: bytes, make_room: MakeRoom = lambda nbytes, runs=0: None) -> Opened:
    header, arrays = read_archive(content, make_room)
    if not isinstance(header, dict) or header.get("format") != "forethought":
        raise InputError(NOT_OURS)
    if isinstance(version := header.get("version"), int) and version > FORMAT_VERSION:
        raise InputError(f"This file is in format {version}, from a newer Forethought; upgrade")
    manifest = _Manifest.parse(header)
    recipe, model_class = (
        manifest.recipe,
        find_stored(manifest.recipe.model, manifest.recipe.source),
    )
    if recipe.revision > model_class.revision:
        raise InputError(
            f"This file needs a newer revision of '{model_class.name}'; upgrade Forethought"
        )
    require(len(manifest.runs) == len(recipe.runs), "the number of runs is unclear")
    reader = _Reader(model_class, manifest, arrays)
    make_room(max(bytes_needed(recipe, reader.folder("data")), size_of(arrays)), len(recipe.runs))
    experiment = Experiment([reader.run(index) for index in range(len(recipe.runs))])
    in_order = experiment.clock <= recipe.clock <= manifest.horizon
    require(in_order, "the state lies beyond the end of the run")
    unchanged = _digest(recipe, experiment.model.data) == manifest.digest
    require(unchanged, "its seed, parameters, edits or data were changed after it was saved")
    experiment.seconds = manifest.seconds
    if not reader.has_other_rules:
        experiment.horizon = manifest.horizon
        if not experiment.approach(recipe.clock, 0):
            experiment.destination = recipe.clock
        return Opened(experiment, manifest.playback, None)
    notice = "The model's rules have changed since this was saved. Rewind starts from here."
    return Opened(experiment, manifest.playback, notice)


def read_file(path: Path, make_room: MakeRoom = lambda nbytes, runs=0: None) -> Opened:
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise InputError(too_large(MAX_FILE_BYTES))
    make_room(size)
    return from_bytes(path.read_bytes(), make_room)


def _digest(recipe: Recipe, data: Arrays) -> str:
    """Of what led to the state. Were that altered, a rewind would land in another run."""
    runs = [
        [run.parameters, [[e.clock, e.changes, e.action, e.arguments] for e in run.edits]]
        for run in recipe.runs
    ]
    causes = json.dumps([recipe.seed, runs, state_hash(0, data)], sort_keys=True)
    return hashlib.sha256(causes.encode()).hexdigest()[:16]


class _Reader(NamedTuple):
    model_class: type[Model[Any]]
    manifest: _Manifest
    arrays: Arrays

    @property
    def has_other_rules(self) -> bool:
        recipe, model = self.manifest.recipe, self.model_class
        return (recipe.revision, recipe.source) != (model.revision, model.source)

    def run(self, index: int) -> Run:
        recipe, saved = self.manifest.recipe.runs[index], self.manifest.runs[index]
        first_parameters = self.model_class.parameter_type.parse(recipe.parameters)
        now = self._model(recipe, saved.state, f"{index}/state")
        if self.has_other_rules:
            run = Run(now, recipe.edits, saved.state.edits_applied)
        elif saved.origin is not None:
            require(saved.origin.clock <= now.clock, "the state lies before the start of the run")
            origin = self._model(recipe, saved.origin, f"{index}/origin")
            run = Run(origin, recipe.edits, saved.origin.edits_applied)
        else:
            run = Run(self.model_class(first_parameters, now.seed, now.data), recipe.edits)
        run.first_parameters = first_parameters
        run.model, run.edits_applied = now, saved.state.edits_applied
        run.checkpoints.add(Checkpoint.of(now, run.edits_applied))
        run.history = self._history(f"{index}/history")
        if self.has_other_rules:
            run.forget_future()
        return run

    def _model(self, recipe: RunRecipe, moment: _Moment, folder: str) -> Model[Any]:
        past, future = recipe.edits[: moment.edits_applied], recipe.edits[moment.edits_applied :]
        in_step = all(edit.clock <= self.manifest.recipe.clock for edit in past) and all(
            edit.clock > moment.clock for edit in future
        )
        require(in_step and len(past) == moment.edits_applied, "its edits do not match its clock")
        parameters: Parameters = self.model_class.parameter_type.parse(recipe.parameters)
        for edit in past:
            parameters = parameters.changed_live(edit.changes)
        seed, state = self.manifest.recipe.seed, self.folder(folder)
        model = restored(
            self.model_class, parameters, seed, self.folder("data"), moment.clock, state
        )
        require(state_hash(moment.clock, state) == moment.hash, "it does not match its hash")
        return model

    def _history(self, name: str) -> History:
        rows, saved_names = self.arrays.get(name, np.empty(0)), self.manifest.metrics
        fits = rows.shape[1:] == (1 + len(saved_names),) and 0 < len(rows) <= CAPACITY + 1
        require(fits and rows.dtype == np.float64, "the history is missing or has the wrong shape")
        steps = rows[:, 0]
        in_order = (np.diff(steps) > 0).all() and (steps == np.floor(steps)).all()
        within = steps[0] >= 0 and steps[-1] <= self.manifest.horizon
        require(in_order and within, "the history's steps are out of order")
        columns = dict(zip(saved_names, rows.T[1:], strict=True))
        absent = np.full(len(rows), np.nan)
        names = list(self.model_class.metric_help)
        return History(names, np.column_stack([steps, *[columns.get(n, absent) for n in names]]))

    def folder(self, folder: str) -> Arrays:
        prefix = f"{folder}/"
        return {n.removeprefix(prefix): a for n, a in self.arrays.items() if n.startswith(prefix)}
