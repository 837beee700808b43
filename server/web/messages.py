"""What a page may send. `docs/architecture.md` lists the events."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, JsonValue

from ..runs.recipe import MAX_CLOCK, MAX_RUNS, Seed
from ..sim.parameters import Value
from ..sim.schema import Schema

Step = Annotated[int, Field(ge=0, le=MAX_CLOCK)]
Count = Annotated[int, Field(ge=0)]


class Empty(Schema):
    pass


class Open(Schema):
    model: str
    query: dict[str, str] = Field(default_factory=dict, max_length=200)
    key: str | None = None
    """The owner's key of an experiment to return to."""
    returning: bool = False
    """A reload or reconnection, as against a duplicated tab, which gets a copy."""
    playing: bool = True


class Play(Schema):
    until: Step | None = None
    """Pause at this step."""


class Speed(Schema):
    speed: float | None


class Steps(Schema):
    steps: int = Field(1, ge=-1_000_000, le=1_000_000)
    ticks: int = Field(0, ge=-1_000_000, le=1_000_000)
    """If given, the move is by so many of the model's ticks instead."""


class Seek(Schema):
    step: Step


class Restart(Schema):
    seed: Seed | None = None
    runs: list[dict[str, Value]] | None = Field(None, min_length=1, max_length=MAX_RUNS)
    table: str | None = None
    """The token of an uploaded table. Without one, the run keeps the data that it has."""


class Change(Schema):
    changes: dict[str, Value] = Field(min_length=1)
    run: Count | None = None


class Act(Schema):
    action: str
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    run: Count | None = None


class Ask(Schema):
    query: str
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    run: Count = 0
    step: Step | None = None
    """Ask the run as it was at this step."""


class KnownHistory(Schema):
    known: list[tuple[Count, Count]] = Field(default_factory=list, max_length=MAX_RUNS)
