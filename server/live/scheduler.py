"""One pool of threads that shares short turns among everything that is computing."""

from __future__ import annotations

import logging
import threading
from time import monotonic
from typing import Protocol

TURN_SECONDS = 0.008
# For commands alone, so that long turns of large runs on every core do not hold up a Pause.
SPARE_THREADS = 4

_log = logging.getLogger(__name__)


class Task(Protocol):
    def take_turn(self) -> float | None:
        """Work for about `TURN_SECONDS`; return when to go on (monotonic time), or None."""


class Scheduler:
    """The task that has been due longest goes first, and never runs on two threads at once."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._due: dict[Task, float] = {}
        self._running: set[Task] = set()
        self._changed = threading.Condition()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._work, name=f"turns-{number}", daemon=True)
            for number in range(cores + SPARE_THREADS)
        ]
        for thread in self._threads:
            thread.start()

    def wake(self, task: Task) -> None:
        """Give the task a turn ahead of those that are merely playing."""
        with self._changed:
            self._due[task] = 0.0
            self._changed.notify()

    def give_turn_here(self, task: Task) -> None:
        """On the caller's thread, unless it is having one. For when the pool may be waiting."""
        with self._changed:
            if self._closed or task in self._running:
                return
            self._due.pop(task, None)
            self._running.add(task)
        self._give_turn(task)
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def _work(self) -> None:
        while task := self._next_task():
            self._give_turn(task)
            del task

    def _give_turn(self, task: Task) -> None:
        again = None
        try:
            again = task.take_turn()
        except Exception:
            _log.exception("A task failed")
        with self._changed:
            self._running.remove(task)
            if again is not None:
                self._due.setdefault(task, again)
                self._changed.notify()

    def _next_task(self) -> Task | None:
        with self._changed:
            while not self._closed:
                ready = self._due.keys() - self._running
                task = min(ready, key=self._due.__getitem__, default=None)
                wait = None if task is None else self._due[task] - monotonic()
                if task is not None and self._due[task] and len(self._running) >= self._cores:
                    wait = None
                if task is not None and wait is not None and wait <= 0:
                    del self._due[task]
                    self._running.add(task)
                    if len(ready) > 1 and len(self._running) < self._cores:
                        self._changed.notify()
                    return task
                del ready, task
                self._changed.wait(wait)
        return None
