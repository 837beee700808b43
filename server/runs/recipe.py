"""What determines an experiment: model, seed, parameters, and edits with their times."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, JsonValue, model_validator

from ..sim.errors import InputError
from ..sim.model import Model
from ..sim.parameters import Value, plain_name
from ..sim.schema import Schema, Settings

MAX_RUNS = 5
MAX_EDITS = 10_000
MAX_EDIT_CHARACTERS = 4 << 20
MAX_SEED = 2**32 - 1
MAX_CLOCK = 10**12
DEFAULT_SEED = 1

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Clock = Annotated[int, Field(ge=0, le=MAX_CLOCK)]


class Edit(Schema):
    """New values of live parameters, or else one of the model's actions."""

    clock: Clock
    changes: dict[str, Value] = Field(default_factory=dict)
    action: str | None = None
    arguments: dict[str, JsonValue] = Field(default_factory=dict)

    def apply(self, model: Model[Any]) -> None:
        if self.action is None:
            model.retune(model.parameters.changed_live(self.changes))
        else:
            model.act(self.action, self.arguments)

    @cached_property
    def characters(self) -> int:
        """In a save file."""
        return len(self.model_dump_json().encode())

    @property
    def label(self) -> str:
        changes = (f"{name} = {as_text(value)}" for name, value in self.changes.items())
        text = (self.action or ", ".join(changes)).replace("_", " ")
        return text if len(text) <= 60 else f"{text[:59]}…"


class RunRecipe(Schema):
    parameters: dict[str, Value]
    edits: list[Edit] = Field(default_factory=list, max_length=MAX_EDITS)

    @model_validator(mode="after")
    def _edits_in_order(self) -> Self:
        if any(later.clock < earlier.clock for earlier, later in pairwise(self.edits)):
            raise ValueError("the edits are not in order of time")
        return self


class Recipe(Schema):
    model: str
    revision: int = Field(ge=1)
    source: str | None = None
    """For a user's model, a digest of its code. The code itself is never stored."""
    seed: Seed
    clock: Clock = 0
    runs: list[RunRecipe] = Field(min_length=1, max_length=MAX_RUNS)


class _Seeded(Settings):
    field_noun: ClassVar[str] = "setting"
    seed: Seed


def parse_seed(value: object) -> int:
    return _Seeded.parse({"seed": value}).seed


def as_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def recipe_from_settings(model_class: type[Model[Any]], settings: Mapping[str, str]) -> Recipe:
    """Read a page's query. `mode=both,learning` asks for two runs, side by side."""
    texts = {plain_name(name): text for name, text in settings.items()}
    seed = parse_seed(texts.pop("seed", DEFAULT_SEED))
    columns: dict[str, list[Any]] = {name: text.split(",") for name, text in texts.items()}
    if all(len(values) == 1 for values in columns.values()):
        columns = {name: list(values) for name, values in model_class.default_comparison.items()}
        columns |= {name: [text] for name, text in texts.items()}
    count = max(map(len, columns.values()), default=1)
    for name, values in columns.items():
        if len(values) > MAX_RUNS:
            raise InputError(f"Parameter '{name}' lists more than {MAX_RUNS} values to compare")
        if len(values) not in (1, count):
            raise InputError(f"Parameter '{name}' needs one value, or one for each of {count} runs")
    chosen = [
        {name: values[index % len(values)] for name, values in columns.items()}
        for index in range(count)
    ]
    runs = [RunRecipe(parameters=model_class.parameter_type.parse(c).model_dump()) for c in chosen]
    return Recipe(model=model_class.name, revision=model_class.revision, seed=seed, runs=runs)


def usable_settings(
    model_class: type[Model[Any]], settings: Mapping[str, str]
) -> tuple[dict[str, str], list[str]]:
    """As much of a page's query as can be used, and what is wrong with the rest."""

    def problem_with(chosen: Mapping[str, str]) -> str | None:
        try:
            recipe_from_settings(model_class, chosen)
        except InputError as error:
            return str(error)
        return None

    if not problem_with(settings):
        return dict(settings), []
    usable: dict[str, str] = {}
    problems: dict[str, str | None] = {}
    # Twice, since a setting may be usable only with a later one.
    for name, text in [*settings.items()] * 2:
        problems[name] = problem_with({**usable, name: text})
        if not problems[name]:
            usable[name] = text
    return usable, [problem for problem in problems.values() if problem]
