"""What the page shows of a run."""

from typing import Annotated, Literal

from pydantic import Field

from ..page_view import Count, PageView, RunIndex
from .genome import MAX_UNITS
from .mazes import MAZES


class Reading(PageView):
    run: RunIndex | None
    generation: Count | None
    maze: int = Field(ge=1, le=len(MAZES))
    start: Literal["intro", "reward", "punishment"]
    roaming: bool
    cut: bool
    silenced: list[Annotated[int, Field(ge=1, le=MAX_UNITS)]] = Field(max_length=MAX_UNITS)


class Thought(PageView):
    held: Count | None
    pace: float = Field(ge=0.5, le=4)


class RoomsView(PageView):
    tab: Literal["evolution", "strategy", "retest"] | None = None
    reading: Reading | None = None
    thought: Thought | None = None
