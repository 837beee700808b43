"""The guided tours in `static/MODEL/tours/`, checked and in order."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import Field
from pydantic_core import from_json

from ..sim.parameters import Value
from ..sim.schema import Schema


class _Move(Schema):
    click: str | None = None
    set: str | None = None
    to: Value | None = None
    speed: float | None = None
    run_to: int | None = Field(None, alias="runTo")
    wait_for: str | None = Field(None, alias="waitFor")


class _Condition(Schema):
    value: str
    above: float | None = None
    below: float | None = None
    equals: Value | None = Field(None, alias="is")


class _Stop(Schema):
    heading: str
    text: str
    point: str | None = None
    choices: list[str] | None = None
    moves: list[_Move] | None = Field(None, min_length=1)
    button: str | None = None
    holds: list[_Condition] | None = None


class _Tour(Schema):
    order: int
    title: str
    model: str
    query: str
    paused: bool = False
    stops: list[_Stop] = Field(min_length=1)


def read_tours() -> list[dict[str, Any]]:
    tours = []
    for file in Path(str(files("forethought.static"))).glob("*/tours/*.json"):
        name, tour = file.name.removesuffix(".json"), _Tour.parse(from_json(file.read_bytes()))
        content = tour.model_dump(by_alias=True, exclude_unset=True)
        address = f"/{tour.model}?{tour.query}#tour={name}"
        tours.append(content | {"name": name, "address": address})
    return sorted(tours, key=lambda tour: tour["order"])
