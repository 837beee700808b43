"""What a page may send. `docs/architecture.md` lists the events."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, JsonValue

from ..formats.playback import Receipt
from ..runs.recipe import MAX_CLOCK, MAX_RUNS, Seed
from ..sim.parameters import Value
from ..sim.schema import Schema

Step = Annotated[int, Field(ge=0, le=MAX_CLOCK)]
Count = Annotated[int, Field(ge=0)]
Name = Annotated[str, Field(max_length=64)]


class Empty(Schema):
    pass


class Open(Schema):
    model: str
    query: dict[str, str] = Field(default_factory=dict, max_length=200)
    key: str | None = None
    """The owner's key of an experiment to return to."""
    forked_from: str | None = Field(None, alias="forkedFrom")
    """The key to return to instead, if the server failed before it had saved the fork."""
    tab: Name = ""
    """The same after a reload or a reconnection. Any other tab with that key gets a copy."""
    browser: Name = ""
    watch_key: Name | None = Field(None, alias="watchKey")
    """The secret behind the tab's watch link, which follows it to this experiment."""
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
    ticks: Step = 0
    """Beyond the start of that step."""


class Restart(Schema):
    seed: Seed | None = None
    runs: list[dict[str, Value]] | None = Field(None, min_length=1, max_length=MAX_RUNS)
    table: str | None = None
    """The token of an uploaded table. Without one, the run keeps the data that it has."""


class Edit(Schema):
    run: Count | None = None
    receipt: Receipt | None = None


class Change(Edit):
    changes: dict[str, Value] = Field(min_length=1)


class Act(Edit):
    action: str
    arguments: dict[str, JsonValue] = Field(default_factory=dict)


class View(Schema):
    view: dict[str, JsonValue]
    by_hand: bool = Field(False, alias="byHand")


class Share(Schema):
    view: dict[str, JsonValue] | None = None
    """By default the owner's."""


class WatchLink(Schema):
    watch_key: Name = Field(alias="watchKey")


class Keys(Schema):
    keys: list[Name] = Field(max_length=1000)


class Ask(Schema):
    query: str
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    run: Count = 0
    step: Step | None = None
    """Ask the run as it was at this step."""


class KnownHistory(Schema):
    known: list[tuple[Count, Count]] = Field(default_factory=list, max_length=MAX_RUNS)
