"""The studies that visitors ask a server for: one at a time, at the lowest priority."""

from __future__ import annotations

import hashlib
import logging
import os
import re
import shutil
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from ..live.limits import Limits, ServerFullError
from ..sim.errors import InputError
from .dispatch import dispatch
from .engines import LocalEngine
from .plan import Study
from .store import DATABASE, StorageError, Store

MAX_WAITING = 300
MAX_WAITING_PER_ADDRESS = 100
MAX_WAITING_PER_PATRON = 4
MAX_HOSTED_SAMPLES = 100_000
REMEMBERED_ENDINGS = 100
STUDIES_SEARCHED_FOR_RUNS = 50

_PLAIN_ID = re.compile(r"[0-9a-f]{20}")
_log = logging.getLogger(__name__)


@dataclass
class _Order:
    address: str
    requesters: set[str]
    """Who wants it. Identical studies are one, which goes on until the last of them cancels."""
    turn: int
    """The lowest goes first. An address gets one study into each turn."""
    first_result: tuple[float, int] | None = None
    """The time and the count of runs. The pace is measured from then, without the start-up."""
    cancelled: threading.Event = field(default_factory=threading.Event)


def explain(error: Exception) -> str:
    """For a visitor, who is not told the server's paths."""
    if isinstance(error, StorageError):
        return (
            f"The server cannot store studies: its data folder is full or read-only ({error.cause})"
        )
    return str(error)


class StudyQueue:
    def __init__(self, folder: Path, limits: Limits, *, hosted: bool) -> None:
        self._folder, self._limits, self._hosted = folder, limits, hosted
        self._orders: dict[str, _Order] = {}
        """In the order in which they will run."""
        self._under_way: str | None = None
        """A cancelled study stays here until it has stored its last run."""
        self._endings: dict[str, str] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def order(self, study: Study, requester: str, address: str) -> str:
        """Start or resume a study, and return its name."""
        identity = study.model_dump_json() + repr(list(study.model_class.metric_help))
        study_id = hashlib.sha256(identity.encode()).hexdigest()[:20]
        self._enqueue(study_id, study, requester, address)
        return study_id

    def resume(self, study_id: str, requester: str, address: str) -> None:
        """By the stored plan, whose defaults and metrics may be an earlier release's."""
        with self.open(study_id) as store:
            study = store.study
        study.require_same_code()
        self._enqueue(study_id, study, requester, address)

    def cancel(self, study_id: str, requester: str) -> None:
        with self._lock:
            if order := self._orders.get(study_id):
                order.requesters.discard(requester)
                if not order.requesters:
                    order.cancelled.set()
                    del self._orders[study_id]

    def open(self, study_id: str) -> Store:
        if not (_PLAIN_ID.fullmatch(study_id) and (self._folder / study_id / DATABASE).exists()):
            raise InputError("That study is no longer on this server")
        return Store(self._folder / study_id)

    def status(self, store: Store, requester: str) -> dict[str, object]:
        study_id, size = store.folder.name, store.study.size
        with self._lock:
            order, is_under_way = self._orders.get(study_id), study_id == self._under_way
            ahead = list(self._orders).index(study_id) if order else 0
        done = store.count()  # After that, so that a stopped study's count is its last.
        seconds_left = None
        if order and (first := order.first_result) and done > first[1]:
            seconds_left = (monotonic() - first[0]) * (size - done) / (done - first[1])
        if done == size:
            state, order = "finished", None
        elif order:
            state = "waiting" if ahead else "running"
        else:
            state = "stopping" if is_under_way else "stopped"
        return {
            "state": state,
            "done": done,
            "size": size,
            "ahead": ahead,
            "secondsLeft": seconds_left,
            "mine": order is not None and requester in order.requesters,
            "reason": self._endings.get(study_id),
        }

    def close(self) -> None:
        with self._lock:
            thread = self._thread
            for order in self._orders.values():
                order.cancelled.set()
            self._orders.clear()
        if thread:
            thread.join(5)

    def _enqueue(self, study_id: str, study: Study, requester: str, address: str) -> None:
        self._check_size(study)
        with self._lock:
            if order := self._orders.get(study_id):
                order.requesters.add(requester)
                return
            if (self._folder / study_id / DATABASE).exists():
                with Store(self._folder / study_id, study) as store:
                    if store.count() == study.size:
                        return
            self._check_queue(requester, address)
            self._make_room()
            with Store(self._folder / study_id, study):
                self._endings.pop(study_id, None)
            self._orders[study_id] = _Order(address, {requester}, self._next_turn(address))
            self._orders = dict(sorted(self._orders.items(), key=lambda item: item[1].turn))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="studies", daemon=True)
                self._thread.start()

    def _next_turn(self, address: str) -> int:
        orders = self._orders.values()
        now = min((order.turn for order in orders), default=0)
        return max(
            (order.turn + 1 for order in orders if order.address == address), default=now + 1
        )

    def _check_queue(self, requester: str, address: str) -> None:
        orders = self._orders.values()
        own = sum(order.requesters == {requester} for order in orders)
        if self._hosted and own >= MAX_WAITING_PER_PATRON:
            raise ServerFullError(
                f"You have {own} studies in the queue. Wait for one, or go back and cancel one"
            )
        nearby = sum(order.address == address for order in orders)
        if len(orders) >= MAX_WAITING or nearby >= MAX_WAITING_PER_ADDRESS:
            raise ServerFullError("The server is full: too many studies are waiting just now")

    def _check_size(self, study: Study) -> None:
        if not self._hosted:
            return
        limits = self._limits
        samples = study.size * (study.steps // study.every + 1) if study.every else 0
        for amount, most, what in [
            (study.size, limits.study_runs, "runs"),
            (study.steps, limits.study_steps, "steps in a run"),
            (samples, MAX_HOSTED_SAMPLES, "samples of history"),
        ]:
            if amount > most:
                raise InputError(
                    f"This server allows a study {most:,} {what}, and this one has {amount:,}."
                    " Run it on your own computer"
                )

    def _make_room(self) -> None:
        """Only a hosted copy deletes studies. On one's own computer they are results to keep."""
        if not self._hosted:
            return
        room = self._limits.study_disk_mb << 20
        for folder in self._newest_first():
            with suppress(FileNotFoundError):  # SQLite's side files come and go.
                room -= sum(file.stat().st_size for file in folder.iterdir())
            if room < 0 and folder.name not in self._orders:
                shutil.rmtree(folder, ignore_errors=True)

    def _newest_first(self) -> list[Path]:
        folders = [path for path in self._folder.glob("*") if _PLAIN_ID.fullmatch(path.name)]
        return sorted(folders, key=lambda path: -path.stat().st_mtime)

    def _reuse_runs(self, store: Store) -> None:
        with self._lock:
            recent = self._newest_first()[:STUDIES_SEARCHED_FOR_RUNS]
        for folder in reversed(recent):  # Opening one makes it the newest.
            if folder != store.folder:
                with suppress(InputError), Store(folder) as other:
                    store.copy_from(other)

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._orders:
                    self._thread = None
                    return
                study_id, order = next(iter(self._orders.items()))
                self._under_way = study_id
            try:
                self._carry_out(study_id, order)
            except Exception as error:
                known = isinstance(error, InputError)
                _log.log(logging.INFO if known else logging.ERROR, "A study ended", exc_info=True)
                self._endings[study_id] = explain(error) if known else "The server hit a fault"
                self._endings = dict(list(self._endings.items())[-REMEMBERED_ENDINGS:])
            with self._lock:
                self._under_way = None
                if self._orders.get(study_id) is order:
                    del self._orders[study_id]

    def _carry_out(self, study_id: str, order: _Order) -> None:
        workers = min(self._limits.study_workers, os.cpu_count() or 1) if self._hosted else None
        with (
            self.open(study_id) as store,
            closing(LocalEngine(workers, in_background=True)) as pool,
        ):
            self._reuse_runs(store)
            began, already = monotonic(), store.count()
            for done in dispatch(store, pool):
                if done > already and order.first_result is None:
                    order.first_result = (monotonic(), done)
                if order.cancelled.is_set():
                    return
                if self._hosted and monotonic() - began > self._limits.study_seconds:
                    raise InputError(f"It used its turn of {self._limits.study_seconds:g} seconds")
