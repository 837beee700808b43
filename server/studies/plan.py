"""A study: a grid of parameter values, times seeds."""

from __future__ import annotations

import math
import os
import shlex
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate, product
from typing import Any, ClassVar

from pydantic import Field

from ..formats.table_import import TableSource, load_table, settings_for
from ..runs.recipe import Recipe, RunRecipe, as_text
from ..runs.registry import find_model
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


class Study(Schema):
    """Runs are numbered seed by seed, so that a part of a study is already a fair comparison."""

    field_noun: ClassVar[str] = "setting"

    model: str
    revision: int
    settings: dict[str, Value]
    """Every parameter that is not varied, defaults included."""
    vary: dict[str, list[Value]]
    seeds: list[tuple[int, int]]
    """Spans, each with its first and last seed."""
    steps: int = Field(ge=0, le=MAX_STEPS)
    every: int | None = Field(ge=1)
    table: str | None = None
    """The hash of the data from a user's table, if there is one."""
    table_options: list[str] = Field(default_factory=list)
    """How the command line names that table. It may move without becoming another."""
    data: Mapping[str, Any] = Field(default_factory=dict, exclude=True)

    @property
    def model_class(self) -> type[Model[Any]]:
        return find_model(self.model)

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

    def describe(self, index: int) -> str:
        cell, seed = self.locate(index)
        return label_of({**self.cells[cell], "seed": seed})

    def parameters(self, cell: int) -> dict[str, Value]:
        return self.settings | self.cells[cell]

    def recipe(self, index: int, clock: int) -> Recipe:
        cell, seed = self.locate(index)
        runs = [RunRecipe(parameters=self.parameters(cell))]
        return Recipe(model=self.model, revision=self.revision, seed=seed, clock=clock, runs=runs)

    @property
    def seed_text(self) -> str:
        return seed_text(self.seeds)

    @property
    def changed_settings(self) -> dict[str, Value]:
        defaults = self.model_class.parameter_type().model_dump()
        return {name: value for name, value in self.settings.items() if value != defaults.get(name)}

    def command(self, folder: str = "study") -> str:
        words = ["forethought", "study", self.model, *self.table_options]
        for name, values in self.vary.items():
            words += ["--vary", f"{name}={','.join(map(as_text, values))}"]
        for name, value in self.changed_settings.items():
            words += ["--set", f"{name}={as_text(value)}"]
        words += ["--seeds", self.seed_text, "--steps", str(self.steps)]
        words += ["--every", str(self.every)] if self.every else []
        return shlex.join([*words, "--out", folder])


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
    for cell in range(len(study.cells)):
        model_class.parameter_type.parse(study.parameters(cell))
    return study


def _table_options(patterns: TableSource | None, reading: Mapping[str, object]) -> list[str]:
    if patterns is None:
        return []
    options = ["--patterns", "TABLE" if isinstance(patterns, bytes) else os.fspath(patterns)]
    return options + [word for n, v in reading.items() for word in ("--reading", f"{n}={v}")]


def _values(model_class: type[Model[Any]], name: str, given: str | Iterable[Value]) -> list[Value]:
    declared = model_class.parameter_type.declarations().get(plain_name(name), {})
    whole, high = declared.get("type") == "integer", declared.get("maximum", math.inf)
    return values_of(name, given, whole=whole, high=high)
