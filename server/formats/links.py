"""A replay link: a whole recipe as text for a URL, so that it needs nothing from any disk."""

from __future__ import annotations

import base64
import math
import zlib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field, JsonValue, model_validator
from pydantic_core import from_json

from ..runs.experiment import Experiment
from ..runs.recipe import Recipe
from ..sim.errors import InputError
from ..sim.schema import Schema
from ..sim.state import Arrays, size_of

FORMAT_VERSION = 2
# Servers and proxies take a line of 8 KB.
MAX_CHARACTERS = 7500
MAX_UNPACKED_BYTES = 1 << 20
MAX_DATA_BYTES = 1 << 16
MAX_REPLAY_STEPS = 10_000_000


class _Array(Schema):
    kind: Literal["bool", "uint8", "int64", "float64"]
    shape: list[Annotated[int, Field(ge=0, le=MAX_DATA_BYTES)]] = Field(max_length=3)
    content: bytes

    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")

    @classmethod
    def of(cls, array: NDArray[Any]) -> _Array:
        return cls.parse(
            {"kind": array.dtype.name, "shape": array.shape, "content": array.data.hex()}
        )

    @model_validator(mode="after")
    def _fills_its_shape(self) -> Self:
        if len(self.content) != math.prod(self.shape) * np.dtype(self.kind).itemsize:
            raise ValueError("an array claims a size that it does not have")
        return self


class Replay(Recipe):
    version: int = 1
    data: dict[str, _Array] = Field(default_factory=dict)
    view: dict[str, JsonValue] = Field(default_factory=dict)

    @property
    def arrays(self) -> Arrays:
        return {n: np.frombuffer(a.content, a.kind).reshape(a.shape) for n, a in self.data.items()}

    def start(self) -> Experiment:
        return Experiment.start(self, self.arrays)


def replay_text(
    experiment: Experiment, max_seconds: float, view: Mapping[str, JsonValue] | None = None
) -> str:
    """The text for this moment, or an `InputError` that says why a link will not do."""
    if experiment.earliest > 0:
        raise InputError("This run began under older rules, so it cannot be replayed from its seed")
    in_use = any(run.model.uses_table(run.model.parameters) for run in experiment.runs)
    data = experiment.model.data if in_use else {}
    if size_of(data) > MAX_DATA_BYTES:
        raise InputError(_too_long("table"))
    recipe = experiment.recipe
    share_done = recipe.clock / max(experiment.horizon, 1)
    too_long = recipe.clock // experiment.model.ticks_per_step > MAX_REPLAY_STEPS
    if too_long or experiment.seconds * share_done > max_seconds:
        raise InputError(f"This run would take over {max_seconds:g} seconds to replay")
    runs = [
        run.model_copy(update={"edits": [e for e in run.edits if e.clock <= recipe.clock]})
        for run in recipe.runs
    ]
    if sum(edit.characters for run in runs for edit in run.edits) > MAX_UNPACKED_BYTES:
        raise InputError(_too_long("list of edits"))
    return encode_recipe(recipe.model_copy(update={"runs": runs}), data, view)


def encode_recipe(
    recipe: Recipe, data: Arrays | None = None, view: Mapping[str, JsonValue] | None = None
) -> str:
    arrays = {name: _Array.of(array) for name, array in (data or {}).items()}
    replay = Replay(**dict(recipe), version=FORMAT_VERSION, data=arrays, view=dict(view or {}))
    json = replay.model_dump_json(exclude_defaults=True)
    text = base64.urlsafe_b64encode(zlib.compress(json.encode(), 9)).decode().rstrip("=")
    if len(text) > MAX_CHARACTERS or len(json) > MAX_UNPACKED_BYTES:
        raise InputError(_too_long("table" if data else "list of edits"))
    return text


def _too_long(what: str) -> str:
    return f"This run's {what} does not fit in a link of {MAX_CHARACTERS:,} characters"


def recipe_from_replay(text: str) -> Replay:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A replay link holds at most {MAX_CHARACTERS:,} characters")
    try:
        inflater = zlib.decompressobj()
        json = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED_BYTES)
        if not inflater.eof:
            raise ValueError("cut short")
        content = from_json(json)
    except (ValueError, zlib.error):
        raise InputError("This replay link is damaged or was cut short") from None
    version = content.get("version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError("This replay link is from a newer Forethought; upgrade")
    return Replay.parse(content)
