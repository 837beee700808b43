"""Takes an experiment to a given clock in the background, once for all who want it there."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic, thread_time
from typing import Any, NamedTuple, TypeVar

from ..runs.experiment import Experiment
from ..sim.errors import InputError
from .limits import TooLargeError
from .memory import Memory, Scales
from .scheduler import TURN_SECONDS, Scheduler

PROGRESS_SECONDS = 0.1

Report = Callable[[float], None]
Result = TypeVar("Result")


class _Waiter(NamedTuple):
    take: Callable[[Experiment], Any]
    report: Report


class FastForward:
    """It works only while somebody waits, and keeps its place for whoever comes next."""

    def __init__(
        self,
        experiment: Experiment,
        clock: int,
        max_seconds: float,
        scheduler: Scheduler,
        memory: Memory,
    ) -> None:
        self.used_at = monotonic()
        self._scales = Scales(memory)
        self._experiment = experiment
        self._clock = clock
        self._max_seconds = max_seconds
        self._scheduler = scheduler
        self._seconds = 0.0
        self._report_due = 0.0
        self._failure: Exception | None = None
        self._waiting: dict[Future[Any], _Waiter] = {}
        self._impatient: set[Future[Any]] = set()
        self._lock = threading.Lock()

    @property
    def idle(self) -> bool:
        return not self._waiting

    @property
    def ran_out_of_memory(self) -> bool:
        return isinstance(self._failure, TooLargeError)

    def wait(
        self, take: Callable[[Experiment], Result], report: Report = lambda share: None
    ) -> Future[Result]:
        """What `take` makes of the experiment once it is there. Cancelling gives up on it."""
        future: Future[Result] = Future()
        with self._lock:
            self._waiting[future] = _Waiter(take, report)
        self._scheduler.wake(self)
        return future

    def settle_now(self, future: Future[Any]) -> None:
        """Give this waiter the moment reached so far."""
        with self._lock:
            if future in self._waiting:
                self._impatient.add(future)

    def take_turn(self) -> float | None:
        with self._lock:
            self._waiting = {f: waiter for f, waiter in self._waiting.items() if not f.cancelled()}
            self._impatient &= self._waiting.keys()
            waiting, impatient = dict(self._waiting), list(self._impatient)
        if not waiting:
            return None
        finished = self._failure is not None or self._work()
        # One copy a turn, so that a class arriving together does not hold up the playing runs.
        for future in (list(waiting) if finished else impatient)[:1]:
            self._deliver(future)
        if not finished and monotonic() >= self._report_due:
            self._report_due = monotonic() + PROGRESS_SECONDS
            for waiter in waiting.values():
                waiter.report(self._experiment.clock / self._clock)
        return monotonic()

    def _work(self) -> bool:
        began = thread_time()
        try:
            if self._experiment.approach(self._clock, TURN_SECONDS):
                return True
            self._scales.weigh(self._experiment)
            self._seconds += thread_time() - began
            if self._seconds > self._max_seconds:
                raise InputError(
                    f"Replaying this takes more than the {self._max_seconds:g} seconds of computing"
                    " that this server allows; ask for the run as a file"
                )
        except Exception as error:
            # A traceback ties this object into a cycle, which must not hold the memory.
            self._failure = error.with_traceback(None) if isinstance(error, InputError) else error
            del self._experiment
        return self._failure is not None

    def _deliver(self, future: Future[Any]) -> None:
        with self._lock:
            take = self._waiting[future].take
        if future.set_running_or_notify_cancel():
            try:
                if self._failure is not None:
                    raise self._failure
                future.set_result(take(self._experiment))
            except Exception as error:
                future.set_exception(error)
        with self._lock:
            del self._waiting[future]
            self.used_at = monotonic()
