"""Plays an experiment in real time, for whoever is looking."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import Field

from ..sim.errors import InputError
from ..sim.schema import Schema
from .experiment import Experiment
from .packing import pack
from .recipe import MAX_CLOCK
from .scheduler import TURN_SECONDS, Scheduler
from .views import moment_view, setup_view

FRAME_SECONDS = 1 / 30
# Flat out, frames are too far apart in the run to show movement, and each one costs it time.
FLAT_OUT_FRAME_SECONDS = 1 / 12
# A run that falls further behind its speed than this does not hurry to make it up.
MAX_LAG_SECONDS = 0.25
WEIGHING_SECONDS = 0.2

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Playback(Schema):
    playing: bool
    speed: float | None = Field(ge=0.001, le=1e6, description="Steps a second; None is flat out")


class Picture(NamedTuple):
    """Packed once, for all viewers. `setup` stays the same object while it stays true."""

    setup: bytes
    frame: bytes


class Viewer(Protocol):
    def show(self, picture: Picture) -> None: ...

    def warn(self, message: str) -> None: ...


class Player:
    """Other threads use `submit`, `join` and `leave`; all else happens in the player's turns."""

    def __init__(
        self,
        experiment: Experiment,
        playback: Playback,
        scheduler: Scheduler,
        memory_is_short: Callable[[], bool],
    ) -> None:
        self.experiment = experiment
        self.playback = playback
        self.viewers: set[Viewer] = set()
        self.version = 1
        """Rises whenever there is something new to show or to save."""
        self.footprint = self._first_footprint = experiment.footprint
        self._memory_is_short = memory_is_short
        self._weighing_due = 0.0
        self._scheduler = scheduler
        self._commands: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._departure = 0
        self._pause_at = MAX_CLOCK
        self._owed_ticks = 0.0
        self._last_turn = self._frame_due = monotonic()
        self._shown_version = 0
        self._setup_key: object = None
        self._picture = Picture(b"", b"")

    def submit(self, command: Callable[[], Result]) -> Future[Result]:
        """Carry out a command between turns, in the order submitted."""
        future: Future[Result] = Future()
        self._commands.append((command, future))
        self._scheduler.wake(self)
        return future

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        self.submit(lambda: viewer.show(self._current_picture()))

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)

    def set_playback(self, **changes: object) -> None:
        self.playback = Playback.parse({**self.playback.model_dump(), **changes})
        self._owed_ticks, self._last_turn = 0.0, monotonic()
        self._changed()

    def play(self, until: int | None = None) -> None:
        """If that step lies in the past, it is a rewind."""
        per_step = self.experiment.model.ticks_per_step
        self._pause_at = MAX_CLOCK if until is None else min(until * per_step, MAX_CLOCK)
        self.set_playback(playing=self._pause_at > self.experiment.heading)
        if not self.playback.playing:
            self._go_to(self._pause_at)

    def pause(self) -> None:
        """Also cuts a seek short, at the nearest moment that all the runs can share."""
        if (destination := self.experiment.destination) is not None:
            self.experiment.destination = min(destination, self.experiment.clock)
        self.set_playback(playing=False)

    def step(self, steps: int) -> None:
        """To the start of a step. From within one, the first move back is to its own start."""
        step, within = divmod(self.experiment.heading, self.experiment.model.ticks_per_step)
        self.set_playback(playing=False)
        self.seek(step + steps + (within > 0 and steps < 0))

    def tick(self, ticks: int) -> None:
        self.set_playback(playing=False)
        self._go_to(self.experiment.heading + ticks)

    def seek(self, step: int) -> None:
        self._go_to(step * self.experiment.model.ticks_per_step)

    def edit(self, content: dict[str, object], only: int | None) -> Experiment | None:
        """Returns the experiment as it was, if the edit forks it."""
        experiment = self.experiment
        if not experiment.approach(experiment.heading, 0.25):
            raise InputError("The run is still on its way to another moment; edit when it is there")
        original = experiment.copy() if experiment.clock < experiment.horizon else None
        if not experiment.edit(content, only):
            self._warn("That changed nothing, so it is not kept as an edit.")
            return None
        for run in experiment.runs:
            model, moment = run.model, f"{run.model.step_name} {run.model.step:,}"
            if model.clock < experiment.clock and not model.stopped:
                self._warn(f"This revives the run that stopped at {moment}. It goes on from there.")
            elif model.clock < experiment.clock and only is None and "action" in content:
                self._warn(f"The run that stopped at {moment} stays as it was; rewind to edit it.")
        self._set_out()
        return original

    def replace(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._first_footprint = experiment.footprint
        self._setup_key = None
        self._pause_at = MAX_CLOCK
        self.set_playback()

    def take_turn(self) -> float | None:
        for _ in range(len(self._commands)):
            command, future = self._commands.popleft()
            try:
                future.set_result(command())
            except Exception as error:
                future.set_exception(error)
        if not self.viewers:
            return None
        try:
            again = self._advance()
        except Exception as error:
            self._halt(error)
            again = None
        if self._shown_version == self.version:
            return again
        now = monotonic()
        if again is not None and now < self._frame_due:
            return min(again, self._frame_due)
        gap = FLAT_OUT_FRAME_SECONDS if self.playback.speed is None else FRAME_SECONDS
        self._frame_due = max(self._frame_due + gap, now + gap / 2)
        self._shown_version = self.version
        picture = self._current_picture()
        for viewer in list(self.viewers):
            viewer.show(picture)
        return again

    def _advance(self) -> float | None:
        """Do this turn's stepping, and say when more is due."""
        experiment, now = self.experiment, monotonic()
        elapsed, self._last_turn = now - self._last_turn, now
        if now >= self._weighing_due:
            self._weigh()
        if experiment.destination is not None:
            self.version += 1
            if not experiment.approach(experiment.destination, TURN_SECONDS):
                return monotonic()
            self._frame_due = now
            elapsed = 0.0
        if not self.playback.playing or experiment.stopped:
            return None
        before = experiment.clock
        if self.playback.speed is None:
            experiment.approach(self._pause_at, TURN_SECONDS)
            again = monotonic()
        else:
            again = self._keep_pace(self.playback.speed * experiment.model.ticks_per_step, elapsed)
        self.version += experiment.clock != before
        if experiment.slowest_clock(0) >= self._pause_at:
            self.set_playback(playing=False)
        return again if self.playback.playing and not experiment.stopped else None

    def _keep_pace(self, ticks_per_second: float, elapsed: float) -> float:
        before, most = self.experiment.clock, 1 + ticks_per_second * MAX_LAG_SECONDS
        self._owed_ticks = min(self._owed_ticks + elapsed * ticks_per_second, most)
        goal = min(before + int(self._owed_ticks), self._pause_at)
        caught_up = self.experiment.approach(goal, TURN_SECONDS)
        self._owed_ticks -= self.experiment.clock - before
        if not caught_up:
            return monotonic()
        next_tick = self._last_turn + (1 - self._owed_ticks) / ticks_per_second
        shows_now = self._frame_due <= self._last_turn and self.experiment.clock > before
        return max(next_tick, self._frame_due + shows_now * FRAME_SECONDS)

    def _weigh(self) -> None:
        """A population can grow a hundredfold within a second."""
        self.footprint = self.experiment.footprint
        if self.footprint > 2 * self._first_footprint and self._memory_is_short():
            self._weighing_due = 0.0
            raise InputError("This run has outgrown the memory that the server has for it just now")
        self._weighing_due = monotonic() + WEIGHING_SECONDS

    def _go_to(self, clock: int) -> None:
        clock = min(max(clock, self.experiment.earliest), MAX_CLOCK)
        self.experiment.jump_towards(clock)
        self._set_out()

    def _set_out(self) -> None:
        self._departure = self.experiment.slowest_clock(self.experiment.heading)
        self._changed()

    def _changed(self) -> None:
        self.version += 1
        self._frame_due = monotonic()

    def _halt(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            _log.exception("A run failed")
        self.experiment.destination = None
        self.set_playback(playing=False)
        self._warn(str(error) if isinstance(error, InputError) else "The run hit a fault.")

    def _warn(self, message: str) -> None:
        for viewer in list(self.viewers):
            viewer.warn(message)

    def _current_picture(self) -> Picture:
        experiment, setup = self.experiment, self._picture.setup
        key = [(run.edits_applied, len(run.edits), run.edits[-1:]) for run in experiment.runs]
        if key != self._setup_key:
            self._setup_key, setup = key, pack(setup_view(experiment))
        playing = self.playback.playing and not experiment.stopped
        frame = {
            **moment_view(experiment, with_hashes=not playing and experiment.destination is None),
            "playing": playing,
            "speed": self.playback.speed,
            "seeking": self._seek_progress(),
        }
        self._picture = Picture(setup, pack(frame))
        return self._picture

    def _seek_progress(self) -> dict[str, float] | None:
        if (destination := self.experiment.destination) is None:
            return None
        done = self.experiment.slowest_clock(destination) - self._departure
        return {
            "step": destination // self.experiment.model.ticks_per_step,
            "share": done / max(destination - self._departure, 1),
        }
