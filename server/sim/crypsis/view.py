"""What the page shows of a run."""

from typing import Literal

from ..page_view import Count, PageView, RunIndex


class Focus(PageView):
    tab: Literal["ground", "breeding"]
    run: RunIndex
    creature: Count | None
    tool: Literal["inspect", "paint", "catch"] | None
    paint: Literal["slate", "moss", "heath", "clay", "sand"]
    reveal: bool
    latest: bool


class CrypsisView(PageView):
    focus: Focus | None = None
