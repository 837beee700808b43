"""What the page shows of a run."""

from typing import Literal

from ..page_view import Count, PageView, RunIndex
from .ground import Kind


class Choice(PageView):
    tab: Literal["ground", "breeding"]
    run: RunIndex  # The one that the controls and the colour chart are about.
    creature: Count | None
    tool: Literal["inspect", "paint", "catch"] | None  # None is Catch in a hunt, else Inspect.
    paint: Kind
    reveal: bool
    latest: bool  # Whether the colour chart keeps to the latest generations.


class CrypsisView(PageView):
    focus: Choice | None = None
