"""What the page shows of a run."""

import math
from typing import Annotated, Literal

from pydantic import Field

from ..page_view import Count, PageView, RunIndex
from .patterns import MAX_INPUTS, MAX_PATTERNS

Pair = Annotated[list[Count], Field(min_length=2, max_length=2)]


class Unit(PageView):
    layer: Count  # 0 is the input.
    unit: Count


class Picked(PageView):
    """One of the patterns, or with row -1 a drawing of the visitor's own."""

    row: int = Field(ge=-1, lt=MAX_PATTERNS)
    drawing: list[Annotated[float, Field(ge=-1e6, le=1e6)]] = Field(max_length=MAX_INPUTS + 1)
    clock: Count


class Selection(PageView):
    unit: Unit
    picked: Picked | None


class Angles(PageView):
    yaw: float = Field(ge=-2 * math.pi, le=2 * math.pi)
    pitch: float = Field(ge=-math.pi / 2, le=math.pi / 2)


class Landscape(PageView):
    weights: Pair
    from_above: bool


class NeuronsView(PageView):
    run: RunIndex | None = None
    selection: Selection | None = None
    result: Literal["decision", "pad", "space", "answers", "error"] | None = None
    plane: Pair | None = None
    on_tests: bool | None = None
    landscape: Landscape | None = None
    space: Angles | None = None
    relief: Angles | None = None
