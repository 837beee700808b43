"""A study: a grid of parameter values, times seeds."""

from __future__ import annotations

import math
import os
import re
import shlex
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, pairwise, product
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from ..runs.recipe import Recipe, RunRecipe, as_text, parse_seed
from ..runs.users_tables import TableSource, load_table, settings_for
from ..sim.errors import InputError, quoted
from ..sim.model import Model
from ..sim.parameters import Value, plain_name
from ..sim.registry import model_type
from ..sim.schema import Schema
from ..sim.state import state_hash

MAX_CELLS = 10_000
MAX_SIZE = 10_000_000
MAX_STEPS = 10**10
MAX_SAMPLES = 10_000

_NUMBER = r"\s*(-?\d{0,12}\.?\d{1,12})\s*"
_SWEEP = re.compile(":".join([_NUMBER] * 3))
_SEED_SPAN = re.compile(r"(\d{1,12})(?:-(\d{1,12}))?")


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
    def kind(self) -> type[Model[Any]]:
        return model_type(self.model)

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
        return ",".join(f"{a}" if a == b else f"{a}-{b}" for a, b in self.seeds)

    @property
    def changed_settings(self) -> dict[str, Value]:
        defaults = self.kind.parameter_type().model_dump()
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
    kind = model_type(model)
    if not isinstance(vary, Mapping | None):
        raise InputError(f"'vary' should map parameters to their values (got {quoted(vary)})")
    given = {plain_name(name): value for name, value in (settings or {}).items()}
    lists = {plain_name(name): _values(name, values) for name, values in (vary or {}).items()}
    if twice := sorted(lists.keys() & given.keys()):
        raise InputError(f"Parameter {quoted(twice[0])} is both varied and set")
    if (cells := math.prod(map(len, lists.values()))) > MAX_CELLS:
        raise InputError(f"The grid has {cells:,} combinations; the limit is {MAX_CELLS:,}")
    data = load_table(kind, patterns, reading).data
    given = settings_for(kind, data, given)
    first = kind.parameter_type.parse(given | {name: values[0] for name, values in lists.items()})
    for name, values in lists.items():
        lists[name] = [getattr(first.changed({name: value}), name) for value in values]
        if len(set(lists[name])) < len(values):
            raise InputError(f"Parameter '{name}' lists a value twice")
    study = Study.parse(
        {
            "model": kind.name,
            "revision": kind.revision,
            "settings": first.model_dump(exclude=set(lists)),
            "vary": lists,
            "seeds": _seed_spans(seeds),
            "steps": kind.default_steps if steps is None else steps,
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
        kind.parameter_type.parse(study.parameters(cell))
    return study


def _table_options(patterns: TableSource | None, reading: Mapping[str, object]) -> list[str]:
    if patterns is None:
        return []
    options = ["--patterns", "TABLE" if isinstance(patterns, bytes) else os.fspath(patterns)]
    return options + [word for n, v in reading.items() for word in ("--reading", f"{n}={v}")]


def _values(name: str, given: str | Iterable[Value]) -> list[Value]:
    values: list[Value]
    if not isinstance(given, str):
        listed = given if isinstance(given, Iterable) else [given]
        values = [value.item() if isinstance(value, np.generic) else value for value in listed]
    elif sweep := _SWEEP.fullmatch(given):
        low, high, stride = map(Decimal, sweep.groups())
        if stride <= 0 or not 0 <= (high - low) / stride < MAX_CELLS:
            raise InputError(
                f"{quoted(name)} should go LOW:HIGH:STRIDE in under {MAX_CELLS:,} steps"
            )
        values = [f"{low + n * stride:f}" for n in range(int((high - low) / stride) + 1)]
    else:
        values = list(_listed(given, f"The values of {quoted(name)}"))
    if not values:
        raise InputError(f"Parameter {quoted(name)} is varied but has no values")
    return values


def _listed(text: str, subject: str, *, whole_numbers: bool = False) -> list[str]:
    """Commas separate, unless semicolons do. Where they may be part of a number, nobody guesses."""
    comma_in_number = r"\d,\d{3}\b" if whole_numbers else r"\d,\d"
    if ";" in text and not re.search(r",\d{3}|,\d+,|\.", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    elif re.search(comma_in_number, text) and re.search(r"\d,0\d|[;,] +\S|;|\d +\d", text):
        raise InputError(
            f"{subject} are unclear in {quoted(text)}: a comma may separate two, or be part of"
            " one; write numbers like 1000 and 0.5"
        )
    return re.findall(r"[^,;\s]+", text)


def _seed_spans(seeds: str | Iterable[int]) -> list[tuple[int, int]]:
    if isinstance(seeds, str):
        dashed = re.sub(r"\s*(-|–|\.\.)\s*", "-", seeds)
        spans = list(map(_seed_span, _listed(dashed, "Seeds", whole_numbers=True)))
    elif isinstance(seeds, range) and seeds.step == 1 and seeds:
        spans = [(seeds[0], seeds[-1])]
    elif isinstance(seeds, Iterable):
        spans = [(seed, seed) for seed in seeds]
    else:
        raise InputError(f"Seeds should be a list or range, such as 1-100 (got {quoted(seeds)})")
    spans = sorted((parse_seed(first), parse_seed(last)) for first, last in spans)
    if not spans:
        raise InputError("A study needs at least one seed")
    merged = spans[:1]
    for (_, end), (first, last) in pairwise(spans):
        if first <= end:
            raise InputError(f"Seed {first} is listed twice")
        merged.append((merged.pop()[0] if first == end + 1 else first, last))
    return merged


def _seed_span(text: str) -> tuple[int, int]:
    match = _SEED_SPAN.fullmatch(text)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise InputError(f"Seeds should look like 1-100 or 1,5,9 (got {quoted(text)})")
    return int(match[1]), int(match[2] or match[1])
