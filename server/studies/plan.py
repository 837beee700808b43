"""A study: a grid of parameter values, times seeds."""

from __future__ import annotations

import math
import os
import shlex
import sys
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.metadata import entry_points
from itertools import accumulate, product
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from ..formats.table_import import TableSource, load_table, settings_for
from ..runs.recipe import Recipe, RunRecipe, as_text
from ..runs.registry import find_model, find_stored
from ..runs.schedule import Schedule, checked_schedule, edits_of, schedule_texts
from ..sim.errors import InputError, quoted
from ..sim.model import Model
from ..sim.parameters import Value, plain_name
from ..sim.schema import Schema
from ..sim.state import state_hash
from .typed_lists import seed_spans, seed_text, values_of

MAX_CELLS = 10_000
MAX_SIZE = 10_000_000
MAX_STEPS = 10**10
MAX_SAMPLES = 10_000
MAX_SCHEDULED = 100_000
"""Combinations times the steps with a change, each of which is checked beforehand."""


class Study(Schema):
    """Runs are numbered seed by seed, so that a part of a study is already a fair comparison."""

    field_noun: ClassVar[str] = "setting"

    model: str
    revision: int
    source: str | None = None
    """For a user's model, a digest of its code."""
    file: str | None = None
    """How the command line names that model, unless it is installed."""
    class_name: str | None = None
    """How Python names it, if the command line cannot."""
    settings: dict[str, Value]
    """Every parameter that is not varied, defaults included."""
    vary: dict[str, list[Value]]
    seeds: list[tuple[int, int]]
    """Spans, each with its first and last seed."""
    steps: int = Field(ge=0, le=MAX_STEPS)
    every: int | None = Field(ge=1)
    at: Schedule = Field(default_factory=dict)
    table: str | None = None
    """The hash of the data from a user's table, if there is one."""
    table_options: list[str] = Field(default_factory=list)
    """How the command line names that table. It may move without becoming another."""
    data: Mapping[str, Any] = Field(default_factory=dict, exclude=True)

    @property
    def model_class(self) -> type[Model[Any]]:
        return find_stored(self.model, self.source)

    @cached_property
    def fixed(self) -> dict[str, Value]:
        """The settings, with those of any parameters that are newer than the study."""
        declared = self.model_class.parameter_type
        implied = {**declared().model_dump(), **getattr(declared, "former_values", {})}
        return {n: v for n, v in implied.items() if n not in self.vary} | self.settings

    def require_same_code(self) -> None:
        if (self.revision, self.source) != (self.model_class.revision, self.model_class.source):
            raise InputError("The model's code has changed since this study began; run it afresh")

    @cached_property
    def cells(self) -> list[dict[str, Value]]:
        """Each combination of the varied values."""
        return [dict(zip(self.vary, each, strict=True)) for each in product(*self.vary.values())]

    @cached_property
    def _seeds_before(self) -> list[int]:
        return list(accumulate((last - first + 1 for first, last in self.seeds), initial=0))

    @property
    def seed_count(self) -> int:
        return self._seeds_before[-1]

    @property
    def size(self) -> int:
        return len(self.cells) * self.seed_count

    def locate(self, index: int) -> tuple[int, int]:
        """The cell and the seed of a run."""
        position, cell = divmod(index, len(self.cells))
        if not 0 <= position < self.seed_count:
            raise InputError(f"This study has no run {index}")
        span = bisect_right(self._seeds_before, position) - 1
        return cell, self.seeds[span][0] + position - self._seeds_before[span]

    def number_of(self, cell: int, seed: int) -> int | None:
        span = bisect_right(self.seeds, seed, key=lambda each: each[0]) - 1
        if span < 0 or seed > self.seeds[span][1]:
            return None
        return (self._seeds_before[span] + seed - self.seeds[span][0]) * len(self.cells) + cell

    def describe(self, index: int) -> str:
        cell, seed = self.locate(index)
        return label_of({**self.cells[cell], "seed": seed})

    def parameters(self, cell: int) -> dict[str, Value]:
        return self.fixed | self.cells[cell]

    def recipe(self, index: int, clock: int) -> Recipe:
        cell, seed = self.locate(index)
        parameters = self.parameters(cell)
        # A run that stopped early met its remaining changes there.
        edits = [
            edit.model_copy(update={"clock": min(edit.clock, clock)})
            for edit in edits_of(self.at, self._ticks_per_step(parameters, seed))
        ]
        return Recipe(
            model=self.model_class.name,
            revision=self.revision,
            source=self.source,
            seed=seed,
            clock=clock,
            runs=[RunRecipe(parameters=parameters, edits=edits)],
        )

    def _ticks_per_step(self, parameters: dict[str, Value], seed: int) -> int:
        """It may depend on the parameters, so only a model can tell."""
        if not self.at:
            return 1
        parsed = self.model_class.parameter_type.parse(parameters)
        return self.model_class(parsed, seed, self.data).ticks_per_step

    @property
    def seed_text(self) -> str:
        return seed_text(self.seeds)

    @property
    def changed_settings(self) -> dict[str, Value]:
        defaults = self.model_class.parameter_type().model_dump()
        return {name: value for name, value in self.fixed.items() if value != defaults.get(name)}

    def command(self, folder: str = "study") -> str:
        if self.class_name:
            return self._python_call(folder)
        words = ["forethought", "study", self.file or self.model, *self.table_options]
        for name, values in self.vary.items():
            words += ["--vary", f"{name}={','.join(map(as_text, values))}"]
        for name, value in self.changed_settings.items():
            words += ["--set", f"{name}={as_text(value)}"]
        words += [word for change in schedule_texts(self.at) for word in ("--at", change)]
        words += ["--seeds", self.seed_text, "--steps", str(self.steps)]
        words += ["--every", str(self.every)] if self.every else []
        return shlex.join([*words, "--out", folder])

    def _python_call(self, folder: str) -> str:
        options = {"vary": self.vary, "at": self.at, "every": self.every, "seeds": self.seed_text}
        given = {name: value for name, value in options.items() if value}
        keywords = {**given, "steps": self.steps, **self.changed_settings, "out": folder}
        listed = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
        return f"forethought.study({self.class_name}, {listed})"


def label_of(values: Mapping[str, Value]) -> str:
    return ", ".join(f"{name}={as_text(value)}" for name, value in values.items())


def plan_study(
    model: str,
    *,
    seeds: str | Iterable[int],
    steps: int | None = None,
    vary: Mapping[str, str | Iterable[Value]] | None = None,
    settings: Mapping[str, object] | None = None,
    every: int | None = None,
    at: Mapping[Any, Any] | None = None,
    file: str | None = None,
    patterns: TableSource | None = None,
    reading: Mapping[str, object] | None = None,
) -> Study:
    """Check everything before any run starts. Lists may be given as the command line has them."""
    model_class = find_model(model)
    if not isinstance(vary, Mapping | None):
        raise InputError(f"'vary' should map parameters to their values (got {quoted(vary)})")
    given = {plain_name(name): value for name, value in (settings or {}).items()}
    lists = {
        plain_name(name): _values(model_class, name, each) for name, each in (vary or {}).items()
    }
    if twice := sorted(lists.keys() & given.keys()):
        raise InputError(f"Parameter {quoted(twice[0])} is both varied and set")
    if (cells := math.prod(map(len, lists.values()))) > MAX_CELLS:
        raise InputError(f"The grid has {cells:,} combinations; the limit is {MAX_CELLS:,}")
    data = load_table(model_class, patterns, reading).data
    given = settings_for(model_class, data, given)
    first = model_class.parameter_type.parse(
        given | {name: values[0] for name, values in lists.items()}
    )
    for name, values in lists.items():
        lists[name] = [getattr(first.changed({name: value}), name) for value in values]
        if len(set(lists[name])) < len(values):
            raise InputError(f"Parameter '{name}' lists a value twice")
    study = Study.parse(
        {
            "model": model_class.name,
            "revision": model_class.revision,
            "source": model_class.source,
            **({"file": file} if file else _origin(model_class)),
            "settings": first.model_dump(exclude=set(lists)),
            "vary": lists,
            "seeds": seed_spans(seeds),
            "steps": model_class.default_steps if steps is None else steps,
            "every": every,
            "table": state_hash(0, data) if data else None,
            "table_options": _table_options(patterns, reading or {}),
            "data": data,
        }
    )
    if study.size > MAX_SIZE:
        raise InputError(f"The study has {study.size:,} runs; the limit is {MAX_SIZE:,}")
    if study.every and study.steps > MAX_SAMPLES * study.every:
        least = math.ceil(study.steps / MAX_SAMPLES)
        raise InputError(f"A run keeps {MAX_SAMPLES:,} samples, so 'every' must be {least} or more")
    schedule = checked_schedule(at, first, study.steps)
    if cells * len(schedule) > MAX_SCHEDULED:
        raise InputError(f"Combinations times scheduled changes may be {MAX_SCHEDULED:,} at most")
    for cell in study.cells:
        checked_schedule(schedule, first.changed(cell), study.steps)
    return study.model_copy(update={"at": schedule})


def _origin(model_class: type[Model[Any]]) -> dict[str, str]:
    """Of a file only the name, since a server's visitors are not told its paths."""
    user_class = getattr(model_class, "user_class", None)
    if user_class is None or entry_points(group="forethought.models", name=model_class.name):
        return {}
    if user_class.__module__.startswith("_forethought_file_"):
        return {"file": Path(sys.modules[user_class.__module__].__file__ or "").name}
    return {"class_name": user_class.__name__}


def _table_options(patterns: TableSource | None, reading: Mapping[str, object]) -> list[str]:
    if patterns is None:
        return []
    options = ["--patterns", "TABLE" if isinstance(patterns, bytes) else os.fspath(patterns)]
    return options + [word for n, v in reading.items() for word in ("--reading", f"{n}={v}")]


def _values(model_class: type[Model[Any]], name: str, given: str | Iterable[Value]) -> list[Value]:
    declared = model_class.parameter_type.declarations().get(plain_name(name), {})
    whole, high = declared.get("type") == "integer", declared.get("maximum", math.inf)
    return values_of(name, given, whole=whole, high=high)
