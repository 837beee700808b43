"""What a visitor may do or ask. Names are short where they are repeated in replay links."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from ..schema import Schema
from .ground import HEIGHT, WIDTH, Kind

MAX_POINTS = 100

Cell = tuple[Annotated[int, Field(ge=0, lt=WIDTH)], Annotated[int, Field(ge=0, lt=HEIGHT)]]


class Flood(Schema):
    kind: Kind


class Stroke(Flood):
    radius: int = Field(8, ge=1, le=HEIGHT)
    path: list[Cell] = Field(min_length=1, max_length=MAX_POINTS)


class Which(Schema):
    creature: int = Field(ge=0)


class Catch(Which):
    generation: int | None = Field(None, ge=0)
    """If given, a click that arrives too late cannot hit the creature's successor."""


class Span(Schema):
    latest: bool = False
