"""The models from Python. The command line is built on this too."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formats import csv_export, save_file
from .formats.data_frames import Columns, columns_of, pandas_frame, polars_frame
from .formats.table_import import (
    Frame,
    TableSource,
    as_csv,
    as_file,
    content_of,
    load_table,
    settings_for,
)
from .formats.writing import check_writable, write_atomically
from .own.drawings import bars, grid, lines, points
from .own.laws import differences, verdicts
from .own.user_model import UserModel as Model
from .own.user_model import action, parameter
from .runs.experiment import Experiment
from .runs.full_history import full_history
from .runs.recipe import DEFAULT_SEED, MAX_CLOCK, parse_seed
from .runs.registry import adapted, admit, class_and_name, find_model
from .runs.run import Run
from .runs.schedule import checked_schedule, date_at_stop, edits_of
from .sim import model as protocol
from .sim.errors import InputError, quoted, unknown
from .sim.model import Outcome, Payload, Table
from .sim.parameters import Value
from .sim.state import Arrays
from .studies.folders import plan_for_folder
from .studies.running import Results, run_study

__all__ = [
    "InputError",
    "Model",
    "Outcome",
    "Results",
    "Simulation",
    "action",
    "bars",
    "check",
    "grid",
    "lines",
    "load",
    "parameter",
    "points",
    "run",
    "study",
]

ModelSource = str | os.PathLike[str] | type[Model]


class Simulation:
    """One run of a model. Methods that change it return it, so that calls can be chained."""

    def __init__(self, experiment: Experiment, index: int = 0) -> None:
        self.experiment = experiment
        self._index = index
        self._run = experiment.run_at(index)
        self.table_summary = ""
        """How `run` read its table, and what it left out."""
        self._as_left: dict[str, str] | None = None
        self._meddled_with = ""

    @property
    def model(self) -> Any:
        """The model itself, or your own object. It is for looking: a change would not replay."""
        self._as_left = self._as_left or self._fingerprints()
        return getattr(self._model, "user", self._model)

    @property
    def _model(self) -> protocol.Model[Any]:
        return self._run.model

    @property
    def step(self) -> int:
        return self._model.step

    @property
    def stopped(self) -> str | None:
        return self._model.stopped

    @property
    def hash(self) -> str:
        return self._model.hash()

    @property
    def parameters(self) -> dict[str, Value]:
        values: dict[str, Value] = self._model.parameters.model_dump()
        return values

    @property
    def metrics(self) -> dict[str, float]:
        return self._model.metrics()

    @property
    def history(self) -> dict[str, NDArray[np.float64]]:
        """`step` and each metric, at up to 2,048 evenly spaced steps and at this one."""
        header, rows = csv_export.history_table(self._run)
        return dict(zip(header, np.array(rows, dtype=np.float64).T, strict=True))

    @property
    def weights(self) -> list[dict[str, object]]:
        """The rows of the "Genomes and weights" table."""
        header, rows = self._model.population()
        return [dict(zip(header, row, strict=True)) for row in rows]

    @property
    def scores(self) -> list[dict[str, object]]:
        """For each target of a user's table: `test`, `training`, `baseline` and `text`."""
        return self._model.table_scores()

    def to_pandas(self, table: str = "history", *, every: int | None = None) -> Any:
        """The `history` or the `weights`. `every=1` gives all steps, by a replay if need be."""
        return pandas_frame(self._columns(table, every))

    def to_polars(self, table: str = "history", *, every: int | None = None) -> Any:
        """As `to_pandas`."""
        return polars_frame(self._columns(table, every))

    def predict(
        self, table: TableSource | Frame | None = None, reading: Mapping[str, object] | None = None
    ) -> dict[str, list[object]]:
        """Columns of answers to a new table, or else to the patterns that the run has."""
        header, rows = self._answers(table, reading)
        return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))

    def save_predictions(
        self,
        path: str | os.PathLike[str],
        table: TableSource | Frame | None = None,
        reading: Mapping[str, object] | None = None,
    ) -> None:
        """What `predict` gives, as CSV."""
        check_writable(Path(path))
        write_atomically(Path(path), as_csv(self._answers(table, reading)).encode())

    def advance(self, steps: int) -> Simulation:
        """Go on for so many steps, or until the model's own rule stops it."""
        with self._moving():
            self.experiment.reach(self.experiment.clock + self._ticks(steps))
        return self

    def seek(self, step: int) -> Simulation:
        """Go back, or forward, to a step."""
        clock = self._ticks(step)
        if clock < self.experiment.earliest:
            raise InputError(f"This run began under older rules; it holds no step {step}")
        self._require_replayable()
        with self._moving():
            self.experiment.jump_towards(clock)
            self.experiment.arrive()
        return self

    def change(self, **parameters: Value) -> Simulation:
        """Set live parameters from now on."""
        return self._edit({"changes": _plain(parameters)})

    def act(self, action: str, /, **arguments: object) -> Simulation:
        return self._edit({"action": action, "arguments": _plain(arguments)})

    def ask(self, query: str, /, **arguments: object) -> Payload:
        return self._model.ask(query, _plain(arguments))

    def save(self, path: str | os.PathLike[str]) -> None:
        self._require_replayable()
        check_writable(Path(path))
        write_atomically(Path(path), save_file.to_bytes(self.experiment))

    def __repr__(self) -> str:
        model = self._model
        ending = f", stopped: {self.stopped}" if self.stopped else ""
        return f"<{model.name}, seed {model.seed}, {model.step_name} {self.step:,}{ending}>"

    def _columns(self, table: str, every: int | None) -> Columns:
        if table == "weights":
            return columns_of(*self._model.population())
        if table != "history":
            raise unknown("table", table, ["history", "weights"])
        if every is None:
            columns = self.history
        elif isinstance(every, int | np.integer) and every > 0:
            self._require_replayable()
            rows = full_history(self._run, int(every))
            columns = dict(zip(["step", *self._run.history.names], rows.T, strict=True))
        else:
            raise InputError(f"'every' should be a whole number, 1 or more (got {quoted(every)})")
        return {**columns, "step": columns["step"].astype(np.int64)}

    def _answers(
        self, table: TableSource | Frame | None, reading: Mapping[str, object] | None
    ) -> Table:
        source, options = as_file(table, reading)
        content = None if source is None else content_of(source)
        return self._model.table_answers(content, options or {}, {})

    def _edit(self, content: Mapping[str, object]) -> Simulation:
        with self._moving():
            self.experiment.edit(content, self._index)
            self.experiment.arrive()
        return self

    @contextmanager
    def _moving(self) -> Iterator[None]:
        self._look_for_meddling()
        try:
            yield
        finally:
            date_at_stop(self.experiment)
            self._as_left = self._as_left and self._fingerprints()

    def _look_for_meddling(self) -> None:
        """It costs a hash, so only once the model has been handed out."""
        if self._as_left and not self._meddled_with:
            names = differences(self._as_left, self._fingerprints())
            self._meddled_with = names and f"{names} at {self._model.step_name} {self.step:,}"

    def _fingerprints(self) -> dict[str, str]:
        return {**self._model.fingerprints(), "the parameters": repr(self._model.parameters)}

    def _require_replayable(self) -> None:
        self._look_for_meddling()
        if changed := self._meddled_with or ", ".join(self._model.changed_code()):
            raise InputError(
                f"Something outside the run changed {changed}, so it can no longer be saved or"
                " rewound. Start a new run, and make such changes by change(), act() or a hook"
            )

    def _ticks(self, steps: int) -> int:
        return _checked_steps(steps) * self._model.ticks_per_step


def start(
    model: str,
    seed: int,
    parameters: Mapping[str, object],
    data: Arrays,
    at: Mapping[int, Mapping[str, Value]] | None = None,
    steps: int | None = None,
) -> Simulation:
    """At step 0. The changes in `at` must fall within the `steps` that it is going to make."""
    model_class = find_model(model)
    first = model_class.parameter_type.parse(settings_for(model_class, data, _plain(parameters)))
    built = model_class(first, parse_seed(seed), data)
    schedule = checked_schedule(
        at, first, _checked_steps(model_class.default_steps if steps is None else steps)
    )
    return Simulation(Experiment([Run(built, edits_of(schedule, built.ticks_per_step))]))


def _checked_steps(steps: int) -> int:
    if not isinstance(steps, int | np.integer) or not 0 <= steps <= MAX_CLOCK:
        raise InputError(f"Steps should be a whole number, 0 or more (got {quoted(steps)})")
    return int(steps)


def run(
    model: ModelSource,
    /,
    *,
    seed: int = DEFAULT_SEED,
    steps: int | None = None,
    at: Mapping[int, Mapping[str, Value]] | None = None,
    patterns: TableSource | Frame | None = None,
    reading: Mapping[str, object] | None = None,
    **parameters: Value,
) -> Simulation:
    """Start a model and advance it, by default for as long as `forethought run` does.

    `patterns` is a table to learn from: a path, a file's bytes or a DataFrame. `reading` corrects
    how it is read. `at` schedules changes of live parameters: `{step: {name: value}}`.
    """
    model = admit(model).name
    table = load_table(find_model(model), *as_file(patterns, reading))
    simulation = start(model, seed, parameters, table.labelled_data, at, steps)
    simulation.table_summary = table.preview.get("summary", "")
    return simulation.advance(find_model(model).default_steps if steps is None else steps)


def load(
    path: str | os.PathLike[str], run: int = 0, model: ModelSource | None = None
) -> Simulation:
    """Open a save file. Of runs side by side, `run` picks the one to show; all advance together.

    A file holds no code, so a run of your own model needs that `model`.
    """
    if model is not None:
        admit(model)
    experiment, _, notice = save_file.read_file(Path(path))
    if notice:
        warnings.warn(notice, stacklevel=2)
    experiment.arrive()
    return Simulation(experiment, run)


def check(model: ModelSource, /, *, steps: int = 50, seed: int = DEFAULT_SEED) -> list[str]:
    """Try the laws of replay on a model. Returns them, or raises `InputError` with the cause."""
    kept = []
    for law, problem in verdicts(untried(model), steps, seed):
        if problem:
            raise InputError(problem)
        kept.append(law)
    return kept


def untried(model: ModelSource) -> type[protocol.Model[Any]]:
    is_name = isinstance(model, str) and not model.lower().endswith(".py")
    return admit(model) if is_name else adapted(*class_and_name(model))


def study(
    model: ModelSource,
    /,
    *,
    out: str | os.PathLike[str],
    vary: Mapping[str, str | Iterable[Value]] | None = None,
    seeds: str | Iterable[int] = "1-20",
    steps: int | None = None,
    every: int | None = None,
    at: Mapping[int, Mapping[str, Value]] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    patterns: TableSource | Frame | None = None,
    reading: Mapping[str, object] | None = None,
    **parameters: Value,
) -> Results:
    """Run a grid of parameters over many seeds, as `forethought study` does.

    Only the runs that `out` lacks are made, so a study resumes, and grows by seeds or values.
    """
    from .studies.engines import choose_engine

    settings = _plain(parameters)
    patterns, reading = as_file(patterns, reading)
    plan = plan_for_folder(
        Path(out),
        model,
        vary=vary,
        settings=settings,
        seeds=seeds,
        steps=steps,
        every=every,
        at=at,
        patterns=patterns,
        reading=reading,
    )
    with closing(choose_engine(workers, scheduler)) as engine:
        return run_study(plan, Path(out), engine)


def _plain(values: Mapping[str, object]) -> dict[str, object]:
    return {name: _plain_value(value) for name, value in values.items()}


def _plain_value(value: object) -> object:
    """Tuples and NumPy's types as JSON has them."""
    if isinstance(value, list | tuple):
        return list(map(_plain_value, value))
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
