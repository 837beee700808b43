"""The replay links that a server is working on, or has just worked out."""

from __future__ import annotations

import threading
from concurrent.futures import Future
from time import monotonic

from ..formats.links import MAX_REPLAY_STEPS, Replay
from ..runs.experiment import Experiment
from ..runs.registry import find_stored
from ..sim.errors import InputError
from .fast_forward import FastForward, Report
from .limits import Limits, ServerFullError
from .memory import Holder, Memory
from .scheduler import Scheduler
from .warm_up import prepare

KEPT_REPLAYS = 4
MAX_REPLAYS = 16


class Replays:
    def __init__(self, limits: Limits, memory: Memory, scheduler: Scheduler) -> None:
        self._limits = limits
        self._memory = memory
        self._scheduler = scheduler
        self._kept: dict[str, FastForward] = {}
        self._starting = threading.Lock()

    def wait(
        self, recipe: Replay, holder: Holder | None, report: Report = lambda share: None
    ) -> tuple[FastForward, Future[Experiment]]:
        """The one fast-forward for this recipe, and a private copy of what it arrives at."""
        key = recipe.model_dump_json(exclude={"view"})
        prepare(find_stored(recipe.model, recipe.source).name)
        with self._starting:
            replay = self._kept.pop(key, None)
            if replay is None or replay.ran_out_of_memory:
                replay = self._start(recipe, holder)
            # The original is let go if the two do not fit.
            arrival = replay.wait(lambda there: self._memory.copy(there, holder, there), report)
            self._kept[key] = replay
        return replay, arrival

    def drop_oldest(self) -> bool:
        idle = self._idle()
        return bool(idle and self._kept.pop(idle[0][0], None))

    def tidy(self) -> None:
        for place, (key, replay) in enumerate(reversed(self._idle())):
            if place >= KEPT_REPLAYS or monotonic() - replay.used_at > self._limits.sleep_seconds:
                self._kept.pop(key, None)

    def _idle(self) -> list[tuple[str, FastForward]]:
        return [(key, replay) for key, replay in self._kept.copy().items() if replay.idle]

    def _start(self, recipe: Replay, holder: Holder | None) -> FastForward:
        if len(self._kept) - len(self._idle()) >= MAX_REPLAYS:
            raise ServerFullError("The server is full: it is replaying too many links just now")
        experiment = self._memory.start(recipe, recipe.arrays, holder)
        if recipe.clock // experiment.model.ticks_per_step > MAX_REPLAY_STEPS:
            raise InputError(f"A replay link reaches at most {MAX_REPLAY_STEPS:,} steps")
        seconds = self._limits.replay_seconds
        return FastForward(experiment, recipe.clock, seconds, self._scheduler, self._memory)
