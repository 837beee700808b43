"""What the page shows of a run."""

from typing import Annotated, Literal

from pydantic import Field

from ..page_view import Count, PageView, RunIndex
from .genome import MAX_UNITS
from .mazes import MAZES, Kind


class Subject(PageView):
    run: RunIndex | None  # None is the shipped champion.
    generation: Count | None  # None follows the population as it evolves.
    maze: int = Field(ge=1, le=len(MAZES))
    start: Kind
    roaming: bool  # Whether each trial is followed by one in another maze.
    cut: bool
    weakened: float = Field(0, ge=0, lt=1)  # The share that links which are not cut have lost.
    silenced: list[Annotated[int, Field(ge=1, le=MAX_UNITS)]] = Field(max_length=MAX_UNITS)


class Pacing(PageView):
    held: Count | None
    pace: float = Field(ge=0.5, le=4)


class RoomsView(PageView):
    tab: Literal["evolution", "strategy", "memory", "retest"] | None = None
    reading: Subject | None = None
    thought: Pacing | None = None
