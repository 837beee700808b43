"""What one server allows. The defaults admit a class of 100 behind one address."""

from __future__ import annotations

from typing import ClassVar

from pydantic import Field

from ..sim.errors import InputError
from ..sim.schema import Settings


class TooLargeError(InputError):
    """This server has too little memory for it."""


class ServerFullError(TooLargeError):
    """It may fit later."""


class Limits(Settings):
    field_noun: ClassVar[str] = "limit"

    runs: int = Field(default=1000, ge=1, description="Runs in memory at once")
    memory_mb: int = Field(
        default=1024, ge=1, description="Memory for those runs and all work on them"
    )
    disk_mb: int = Field(default=1024, ge=0, description="Disk for autosaves; the oldest go first")
    keep_days: float = Field(
        default=30, gt=0, description="Days for which an unvisited autosave is kept"
    )
    connections: int = Field(default=400, ge=1, description="Open tabs")
    connections_per_address: int = Field(
        default=250, ge=1, description="Open tabs from one address"
    )
    message_kb: int = Field(default=64, ge=8, description="Size of one message from a page")
    messages_per_second: float = Field(
        default=50, gt=0, description="Messages from one tab, in bursts of up to twice that"
    )
    transfers_per_second: float = Field(
        default=5,
        gt=0,
        description="Downloads and uploads from one address, in bursts of 40 times that",
    )
    replay_seconds: float = Field(
        default=180,
        gt=0,
        description="Computing for one replay link; Share offers links up to a third",
    )
    autosave_seconds: float = Field(default=20, gt=0, description="Time between autosaves of a run")
    sleep_seconds: float = Field(
        default=60, ge=0, description="Time for which a run without viewers stays in memory"
    )
    study_runs: int = Field(default=500, ge=0, description="Runs in one study, on a hosted copy")
    study_steps: int = Field(default=1_000_000, ge=0, description="Steps in each of those runs")
    study_seconds: float = Field(
        default=300, gt=0, description="Time before such a study stops and makes way; it can resume"
    )
    study_workers: int = Field(default=1, ge=1, description="Processes for those studies")
    study_disk_mb: int = Field(
        default=256, ge=0, description="Disk for those studies; the oldest go first"
    )
