"""How a tab shows an experiment. It is saved with the experiment, and never affects its state."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, JsonValue

from ..sim.schema import Schema

KEPT_RECEIPTS = 200

Receipt = Annotated[str, Field(max_length=32)]


class Playback(Schema):
    playing: bool
    speed: float | None = Field(ge=0.001, le=1e6, description="Steps a second; None is flat out")
    view: dict[str, JsonValue] = Field(default_factory=dict)
    """What the owner's page shows, as the model's `view_type` declares it."""
    receipts: list[Receipt] = Field(default_factory=list, max_length=KEPT_RECEIPTS)
    """The page's names for the latest edits, by which it learns after a break which were made."""
    touched: bool = True
    """Whether somebody has put work or time into the run."""

    def changed(self, **changes: object) -> Playback:
        return self.parse({**dict(self), **changes})
