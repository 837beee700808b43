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

from ..runs.limits import Limits, ServerFullError
from ..sim.errors import InputError
from .conducting import conduct
from .engines import LocalEngine
from .plan import Study
from .store import DATABASE, Store

MAX_WAITING = 20
MAX_WAITING_PER_ADDRESS = 8
MAX_HOSTED_SAMPLES = 100_000
REMEMBERED_ENDINGS = 100

_PLAIN_ID = re.compile(r"[0-9a-f]{20}")
_log = logging.getLogger(__name__)


@dataclass
class _Order:
    address: str
    patrons: set[str]
    """Who wants it. Identical studies are one, which goes on until the last of them cancels."""
    began: tuple[float, int] | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)


class StudyHall:
    def __init__(self, folder: Path, limits: Limits, *, hosted: bool) -> None:
        self._folder, self._limits, self._hosted = folder, limits, hosted
        self._orders: dict[str, _Order] = {}
        self._endings: dict[str, str] = {}
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def order(self, study: Study, patron: str, address: str) -> str:
        """Start or resume a study, and return its name."""
        self._check_size(study)
        identity = study.model_dump_json() + repr(list(study.kind.metric_help))
        study_id = hashlib.sha256(identity.encode()).hexdigest()[:20]
        with self._lock:
            if (order := self._orders.get(study_id)) and not order.cancelled.is_set():
                order.patrons.add(patron)
                return study_id
            waiting = [order.address for order in self._orders.values()]
            if len(waiting) >= MAX_WAITING or waiting.count(address) >= MAX_WAITING_PER_ADDRESS:
                raise ServerFullError("The server is full: too many studies are waiting just now")
            self._make_room()
            with Store(self._folder / study_id, study) as store:
                if store.count() == study.size:
                    return study_id
            self._endings.pop(study_id, None)
            self._orders[study_id] = _Order(address, {patron})
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="studies", daemon=True)
                self._thread.start()
        return study_id

    def cancel(self, study_id: str, patron: str) -> None:
        with self._lock:
            if order := self._orders.get(study_id):
                order.patrons.discard(patron)
                if not order.patrons:
                    order.cancelled.set()
                    del self._orders[study_id]

    def open(self, study_id: str) -> Store:
        if not (_PLAIN_ID.fullmatch(study_id) and (self._folder / study_id / DATABASE).exists()):
            raise InputError("That study is no longer on this server")
        return Store(self._folder / study_id)

    def status(self, store: Store, patron: str) -> dict[str, object]:
        study_id, done, size = store.folder.name, store.count(), store.study.size
        with self._lock:
            order = self._orders.get(study_id) if done < size else None
            ahead = list(self._orders).index(study_id) if order else 0
        seconds_left = None
        if order and order.began and done > order.began[1]:
            seconds_left = (monotonic() - order.began[0]) * (size - done) / (done - order.began[1])
        state = "finished" if done == size else "stopped"
        return {
            "state": state if order is None else "waiting" if ahead else "running",
            "done": done,
            "size": size,
            "ahead": ahead,
            "secondsLeft": seconds_left,
            "mine": order is not None and patron in order.patrons,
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
        if not self._hosted or not self._folder.exists():
            return
        room = self._limits.study_disk_mb << 20
        folders = [path for path in self._folder.iterdir() if _PLAIN_ID.fullmatch(path.name)]
        for folder in sorted(folders, key=lambda path: -path.stat().st_mtime):
            with suppress(FileNotFoundError):  # SQLite's side files come and go.
                room -= sum(file.stat().st_size for file in folder.iterdir())
            if room < 0 and folder.name not in self._orders:
                shutil.rmtree(folder, ignore_errors=True)

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._orders:
                    self._thread = None
                    return
                study_id, order = next(iter(self._orders.items()))
            try:
                self._carry_out(study_id, order)
            except Exception as error:
                known = isinstance(error, InputError)
                _log.log(logging.INFO if known else logging.ERROR, "A study ended", exc_info=True)
                self._endings[study_id] = str(error) if known else "The server hit a fault"
                self._endings = dict(list(self._endings.items())[-REMEMBERED_ENDINGS:])
            with self._lock:
                if self._orders.get(study_id) is order:
                    del self._orders[study_id]

    def _carry_out(self, study_id: str, order: _Order) -> None:
        workers = min(self._limits.study_workers, os.cpu_count() or 1) if self._hosted else None
        with (
            self.open(study_id) as store,
            closing(LocalEngine(workers, in_background=True)) as pool,
        ):
            order.began = (monotonic(), store.count())
            for _ in conduct(store, pool):
                if order.cancelled.is_set():
                    return
                if self._hosted and monotonic() - order.began[0] > self._limits.study_seconds:
                    raise InputError(f"It used its turn of {self._limits.study_seconds:g} seconds")
