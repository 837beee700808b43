"""Plays an experiment in real time, for whoever is looking."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeVar

from ..formats.packing import pack
from ..formats.payloads import Frame, Seeking, Status, frame_of, setup_of
from ..formats.playback import KEPT_RECEIPTS, Playback
from ..own.found_state import NotStateError
from ..own.mistakes import ModelError
from ..runs.experiment import Experiment
from ..runs.recipe import MAX_CLOCK
from ..sim.errors import InputError
from .memory import Memory, Scales
from .scheduler import TURN_SECONDS, Scheduler

FRAME_SECONDS = 1 / 30
# Flat out, frames are too far apart in the run to show movement, and each one costs it time.
FLAT_OUT_FRAME_SECONDS = 1 / 12
# A run that falls further behind its speed than this does not hurry to make it up.
MAX_LAG_SECONDS = 0.25
# Having watched a run for this long counts as having touched it.
ATTENTION_SECONDS = 30

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class PackedFrame(NamedTuple):
    """Packed once, for all viewers. Each part stays the same object while it stays true."""

    setup: bytes = b""
    status: bytes = b""
    frame: bytes = b""


class Viewer(Protocol):
    owner: bool

    def show(self, packed_frame: PackedFrame) -> None: ...

    def warn(self, message: str) -> None: ...

    def dismiss(self, reason: str) -> None: ...


class Player:
    """Other threads use `submit`, `join`, `leave` and `note_saving`. The rest is for its turns."""

    def __init__(
        self,
        experiment_id: str,
        experiment: Experiment,
        playback: Playback,
        scheduler: Scheduler,
        memory: Memory,
    ) -> None:
        self.id = experiment_id
        self.experiment = experiment
        self.playback = playback
        self.viewers: set[Viewer] = set()
        self.version = 1
        """Rises whenever there is something new to save."""
        self._frame_version = 1
        self._memory = memory
        self._saving_problem: str | None = None
        self._mistake: str | None = None
        self._status: object = None
        self._started_at = monotonic()
        self._scales = Scales(memory)
        self._scheduler = scheduler
        self._commands: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._departure = 0
        self._pause_at = MAX_CLOCK
        self._owed_ticks = 0.0
        self._last_turn = self._frame_due = monotonic()
        self._shown_version = self._packed_version = 0
        self._setup_key: object = None
        self._packed_frame = PackedFrame()

    def submit(self, command: Callable[[], Result]) -> Future[Result]:
        """Carry out a command between turns, in the order submitted."""
        future: Future[Result] = Future()
        self._commands.append((command, future))
        self._scheduler.wake(self)
        return future

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        self.submit(lambda: viewer.show(self._current_packed_frame()))

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._scheduler.wake(self)

    def note_saving(self, problem: str | None) -> None:
        if problem != self._saving_problem:
            self._saving_problem = problem
            self._scheduler.wake(self)

    def remember(self, **changes: object) -> None:
        """Change what is saved with the run, and affects no frame."""
        if (playback := self.playback.changed(**changes)) != self.playback:
            self.playback = playback
            self.version += 1

    def set_playback(self, **changes: object) -> None:
        self.playback = self.playback.changed(**changes)
        self._owed_ticks, self._last_turn = 0.0, monotonic()
        self._mistake = None if changes.get("playing") else self._mistake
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

    def seek(self, step: int, ticks: int = 0) -> None:
        self._go_to(step * self.experiment.model.ticks_per_step + ticks)

    def edit(
        self, content: dict[str, object], only: int | None, receipt: str | None = None
    ) -> Experiment | None:
        """Returns the experiment as it was, if the edit forks it."""
        original = experiment = self.experiment
        if not original.approach(original.heading, 0.25):
            raise InputError("The run is still on its way to another moment; edit when it is there")
        if original.clock < original.horizon:
            experiment = self._memory.copy(original, self._memory.holder_of(original), original)
        changed = experiment.edit(content, only, lambda: self._memory.weigh(experiment))
        if receipt is not None:
            self.remember(receipts=[*self.playback.receipts, receipt][-KEPT_RECEIPTS:])
        if not changed:
            self._warn("That changed nothing, so it is not kept as an edit.")
            return None
        self.experiment = experiment
        for run in experiment.runs:
            model, moment = run.model, f"{run.model.step_name} {run.model.step:,}"
            if model.clock < experiment.clock and not model.stopped:
                self._warn(f"This revives the run that stopped at {moment}. It goes on from there.")
            elif model.clock < experiment.clock and only is None and "action" in content:
                self._warn(f"The run that stopped at {moment} stays as it was; rewind to edit it.")
        self._set_out()
        return None if original is experiment else original

    def replace(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self._started_at = monotonic()
        self._setup_key = self._mistake = None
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
        now = monotonic()
        if not self.playback.touched and again and now - self._started_at > ATTENTION_SECONDS:
            self.remember(touched=True)
        if self._shown_version == self._frame_version and self._status == self._present_status():
            return again
        if again is not None and now < self._frame_due:
            return min(again, self._frame_due)
        gap = FLAT_OUT_FRAME_SECONDS if self.playback.speed is None else FRAME_SECONDS
        self._frame_due = max(self._frame_due + gap, now + gap / 2)
        packed_frame = self._current_packed_frame()
        self._shown_version = self._frame_version
        for viewer in list(self.viewers):
            viewer.show(packed_frame)
        return again

    def _advance(self) -> float | None:
        """Do this turn's stepping, and say when more is due."""
        experiment, now = self.experiment, monotonic()
        elapsed, self._last_turn = now - self._last_turn, now
        if experiment.destination is not None:
            self._scales.weigh(experiment)
            self._note_movement()
            if not experiment.approach(experiment.destination, TURN_SECONDS):
                return monotonic()
            self._frame_due = now
            elapsed = 0.0
        if not self.playback.playing or experiment.stopped:
            return None
        self._scales.weigh(experiment)
        before = experiment.clock
        if self.playback.speed is None:
            experiment.approach(self._pause_at, TURN_SECONDS)
            again = monotonic()
        else:
            again = self._keep_pace(self.playback.speed * experiment.model.ticks_per_step, elapsed)
        if experiment.clock != before:
            self._note_movement()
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

    def _note_movement(self) -> None:
        self.version += 1
        self._frame_version += 1

    def _go_to(self, clock: int) -> None:
        clock = min(max(clock, self.experiment.earliest), MAX_CLOCK)
        if (growth := sum(run.growth_by_jump(clock) for run in self.experiment.runs)) > 0:
            self._memory.weigh(self.experiment, growth)
        self.experiment.jump_towards(clock)
        self._set_out()

    def _set_out(self) -> None:
        self._mistake = None
        self._departure = self.experiment.slowest_clock(self.experiment.heading)
        self._changed()

    def _changed(self) -> None:
        self.version += 1
        self._frame_version += 1
        self._frame_due = monotonic()

    def _halt(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            _log.exception("A run failed")
        self.experiment.destination = None
        self.set_playback(playing=False)
        if isinstance(error, ModelError | NotStateError):
            self._mistake = (
                f"At {self.experiment.model.step_name} {self.experiment.step:,}: {error}"
            )
            self._leave_unsavable_state()
        else:
            self._warn(str(error) if isinstance(error, InputError) else "The run hit a fault.")

    def _leave_unsavable_state(self) -> None:
        """Back to the last checkpoint, since weighing, rewinding and saving all need the state."""
        experiment = self.experiment
        try:
            for run in experiment.runs:
                run.model.export_state()
        except NotStateError:
            known = (run.checkpoints.latest_by(run.model.clock).clock for run in experiment.runs)
            experiment.jump_towards(min(known))
            experiment.arrive()

    def _warn(self, message: str) -> None:
        for viewer in list(self.viewers):
            viewer.warn(message)

    def _current_packed_frame(self) -> PackedFrame:
        experiment, (setup, status, frame) = self.experiment, self._packed_frame
        key = [(run.edits_applied, len(run.edits), run.edits[-1:]) for run in experiment.runs]
        if key != self._setup_key:
            self._setup_key, setup = key, pack(setup_of(experiment))
        if self._status != (present := self._present_status()):
            self._status, status = present, pack(present)
            self._shown_version = 0
        if self._packed_version != self._frame_version:
            self._packed_version = self._frame_version
            frame = pack(self._present_frame())
        self._packed_frame = PackedFrame(setup, status, frame)
        return self._packed_frame

    def _present_status(self) -> Status:
        roles = [viewer.owner for viewer in list(self.viewers)]
        return {
            "watchers": roles.count(False),
            "ownerIsHere": True in roles,
            "view": self.playback.view,
            "touched": self.playback.touched,
            "savingProblem": self._saving_problem,
        }

    def _present_frame(self) -> Frame:
        frame = frame_of(self.experiment, self.playback, self._seek_progress())
        if frame["mistake"] and not self._mistake and not frame["seeking"]:
            self._halt(ModelError(frame["mistake"]))
            return self._present_frame()
        return {**frame, "mistake": self._mistake}

    def _seek_progress(self) -> Seeking | None:
        if (destination := self.experiment.destination) is None:
            return None
        done = self.experiment.slowest_clock(destination) - self._departure
        return {
            "step": destination // self.experiment.model.ticks_per_step,
            "share": done / max(destination - self._departure, 1),
        }
