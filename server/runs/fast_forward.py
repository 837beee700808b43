"""Takes an experiment to a given clock in the background, once for all who want it there."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic, thread_time

from ..sim.errors import InputError
from .experiment import Experiment
from .scheduler import TURN_SECONDS, Scheduler

PROGRESS_SECONDS = 0.1

Report = Callable[[float], None]


class FastForward:
    """It works only while somebody waits, and keeps its place for whoever comes next."""

    def __init__(
        self, experiment: Experiment, clock: int, max_seconds: float, scheduler: Scheduler
    ) -> None:
        self.footprint = experiment.footprint
        self._experiment = experiment
        self._clock = clock
        self._max_seconds = max_seconds
        self._scheduler = scheduler
        self._seconds = 0.0
        self._report_due = 0.0
        self._failure: Exception | None = None
        self._waiting: dict[Future[Experiment], Report] = {}
        self._impatient: set[Future[Experiment]] = set()
        self._lock = threading.Lock()

    @property
    def idle(self) -> bool:
        return not self._waiting

    def wait(self, report: Report = lambda share: None) -> Future[Experiment]:
        """A private copy, to come. Cancelling the future gives up on it."""
        future: Future[Experiment] = Future()
        with self._lock:
            self._waiting[future] = report
        self._scheduler.wake(self)
        return future

    def settle_now(self, future: Future[Experiment]) -> None:
        """Give this waiter a copy of the moment reached so far."""
        with self._lock:
            if future in self._waiting:
                self._impatient.add(future)

    def take_turn(self) -> float | None:
        with self._lock:
            self._waiting = {f: report for f, report in self._waiting.items() if not f.cancelled()}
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
            for report in waiting.values():
                report(self._experiment.clock / self._clock)
        return monotonic()

    def _work(self) -> bool:
        began = thread_time()
        try:
            if self._experiment.approach(self._clock, TURN_SECONDS):
                return True
            self._seconds += thread_time() - began
            if self._seconds > self._max_seconds:
                raise InputError(
                    f"Replaying this takes more than the {self._max_seconds:g} seconds of computing"
                    " that this server allows; ask for the run as a file"
                )
        except Exception as error:
            self._failure = error
        return self._failure is not None

    def _deliver(self, future: Future[Experiment]) -> None:
        with self._lock:
            del self._waiting[future]
        if not future.set_running_or_notify_cancel():
            return
        if self._failure is None:
            future.set_result(self._experiment.copy())
        else:
            future.set_exception(self._failure)
