"""What the page shows of a run."""

from typing import Literal

from pydantic import Field

from ..page_view import MOST_RUNS, Count, PageView, RunIndex
from .parameters import LARGEST_SIZE


class Pace(PageView):
    speed: float | None = Field(gt=0, le=1e6)


class Followed(PageView):
    run: RunIndex
    id: Count | None
    keeps_in_view: bool
    slowed_from: Pace | None


class Viewpoint(PageView):
    """In cells. `span` is across the canvas's shorter side; None leaves it to the screen."""

    x: float = Field(ge=-LARGEST_SIZE, le=2 * LARGEST_SIZE)
    y: float = Field(ge=-LARGEST_SIZE, le=2 * LARGEST_SIZE)
    span: float | None = Field(gt=0, le=2 * LARGEST_SIZE)


class WorldView(PageView):
    tab: Literal["compare", "learn", "inspect", "genes", "disturb"] | None = None
    agent: Followed | None = None
    cameras: list[Viewpoint] | None = Field(None, max_length=MOST_RUNS)
    details: RunIndex | None = None
