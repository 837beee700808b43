"""The experiments that one server has open: who may find them, and when they go to disk."""

from __future__ import annotations

import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from ..formats.playback import Playback
from ..formats.save_file import Contents, contents_of
from ..runs.experiment import Experiment
from ..sim.errors import InputError
from .autosaves import Autosaves
from .keys import id_of, new_key
from .limits import Limits
from .memory import Holder, Memory
from .player import Player
from .recent_tables import RecentTables
from .replays import Replays
from .scheduler import Scheduler
from .warm_up import prepare
from .watch_links import WatchLinks

# So that memory follows the number of visitors, not how fast they come and go.
KEPT_IDLE_RUNS = 8
KEPT_IDLE_BYTES = 16 << 20
# Long enough for the visitor who asked for an experiment to have joined it.
GRACE_SECONDS = 2.0
FIRST_SAVE_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 600

_log = logging.getLogger(__name__)


def paused(experiment: Experiment) -> Playback:
    return Playback(playing=False, speed=experiment.model.default_speed)


@dataclass(eq=False)
class _OpenRun:
    player: Player
    saved_version: int = 0
    tried_at: float = field(default_factory=monotonic)
    failures: int = 0
    wanted_at: float = field(default_factory=monotonic)

    @property
    def is_saved(self) -> bool:
        return self.saved_version == self.player.version


class OpenRuns:
    """Its methods may compile or use the disk, so they are not for an event loop."""

    def __init__(self, folder: Path, limits: Limits, hosted: bool = False) -> None:
        self.limits = limits
        self.scheduler = Scheduler(os.cpu_count() or 1)
        self.memory = Memory(limits, hosted, self._free_idle)
        self.replays = Replays(limits, self.memory, self.scheduler)
        self.tables = RecentTables(self.memory)
        self._autosaves = Autosaves(folder, limits)
        self.watch_links = WatchLinks(self._autosaves)
        self._by_id: dict[str, _OpenRun] = {}
        self._lock = threading.RLock()
        self._writing = threading.Lock()
        self._saved = threading.Condition()
        self._wake_saver = threading.Event()
        self._closing = False
        self._saver = threading.Thread(target=self._maintain, name="autosave", daemon=True)
        self._saver.start()

    def host(self, experiment: Experiment, playback: Playback) -> tuple[str, Player]:
        """The owner's key, and the player."""
        key = new_key()
        return key, self._admit(id_of(key), experiment, playback).player

    def set_aside(self, player: Player, original: Experiment, playback: Playback) -> str:
        """In a player's turn, after a restart or a fork: returns its new key.

        The old key keeps what it had, so a page that never hears the reply has lost nothing.
        """
        key, old_id = new_key(), player.id
        with self._lock:
            player.id = id_of(key)
            self._by_id.pop(old_id, None)
            self._by_id[player.id] = _OpenRun(player)
            self._admit(old_id, original, playback).wanted_at -= GRACE_SECONDS
        return key

    def find(
        self, experiment_id: str, holder: Holder | None = None
    ) -> tuple[Player, str | None] | None:
        """The player, from memory or disk, and anything that its visitor should be told."""
        if player := self.in_memory(experiment_id):
            return player, None
        with self.memory.reserve_for_file(holder) as make_room:
            opened = self._autosaves.get(experiment_id, make_room)
            if opened is None:
                return None
            experiment, playback, notice = opened
            self.memory.keep(experiment, holder)
        prepare(experiment.model.name)
        playback = playback or paused(experiment)
        return self._admit(experiment_id, experiment, playback, is_saved=True).player, notice

    def in_memory(self, experiment_id: str) -> Player | None:
        with self._lock:
            if open_run := self._by_id.get(experiment_id):
                open_run.wanted_at = monotonic()
            return open_run.player if open_run else None

    def forget(self, experiment_id: str) -> None:
        with self._writing:
            with self._lock:
                open_run = self._by_id.pop(experiment_id, None)
            self._autosaves.delete(experiment_id)
        if open_run:
            for viewer in list(open_run.player.viewers):
                viewer.dismiss("forgotten")

    def close(self) -> None:
        """Stop every run where it is, and save it."""
        with self._saved:
            self._closing = True
            self._saved.notify_all()
        self._wake_saver.set()
        self.scheduler.close()

        def save(player: Player) -> None:
            try:
                contents = contents_of(player.experiment, player.playback)
            except InputError as error:
                _log.error("Could not autosave: %s", error)
            else:
                self._write(player.id, contents, is_last=True)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(save, [r.player for r in self._all() if not r.is_saved]))

    def _admit(
        self, experiment_id: str, experiment: Experiment, playback: Playback, is_saved: bool = False
    ) -> _OpenRun:
        try:
            experiment.model.view_type.parse(playback.view)
        except InputError:  # From a link or a file. The run matters more than how it was shown.
            playback = playback.changed(view={})
        player = Player(experiment_id, experiment, playback, self.scheduler, self.memory)
        with self._lock:
            open_run = _OpenRun(player, player.version if is_saved else 0)
            return self._by_id.setdefault(experiment_id, open_run)

    def _all(self) -> list[_OpenRun]:
        with self._lock:
            return list(self._by_id.values())

    def _idle_runs(self) -> list[_OpenRun]:
        """Those that nobody wants, the longest unwanted first."""
        since = monotonic() - GRACE_SECONDS
        idle_runs = [r for r in self._all() if not r.player.viewers and r.wanted_at <= since]
        return sorted(idle_runs, key=lambda open_run: open_run.wanted_at)

    def _free_idle(self) -> bool:
        """One that cannot be saved goes last, but it goes: its owner was offered the file."""
        if self.replays.drop_oldest():
            return True
        idle_runs = sorted(self._idle_runs(), key=lambda r: (not r.is_saved, r.failures > 0))
        if not idle_runs:
            return self.tables.drop_oldest()
        open_run = idle_runs[0]
        if not open_run.is_saved and not open_run.failures:
            if threading.current_thread() is self._saver:
                return False
            self._wake_saver.set()
            with self._saved:
                self._saved.wait_for(lambda: self._closing or self._may_go(open_run), 20)
            if not self._may_go(open_run):
                return False
        self._drop(open_run)
        return True

    def _may_go(self, open_run: _OpenRun) -> bool:
        """Or need no longer be waited for, as it was forgotten or its owner is back."""
        return open_run.is_saved or open_run.failures > 0 or open_run not in self._idle_runs()

    def _drop(self, open_run: _OpenRun) -> None:
        with self._lock:
            if open_run in self._idle_runs() and (open_run.is_saved or open_run.failures):
                del self._by_id[open_run.player.id]
                self.memory.release(open_run.player.experiment)

    def _maintain(self) -> None:
        limits, tidied_at = self.limits, -float("inf")
        while not self._closing:
            self._wake_saver.wait(min(0.5, limits.autosave_seconds))
            self._wake_saver.clear()
            with self._saved:
                self._saved.notify_all()
            try:
                self._autosave()
                self._send_idle_runs_to_disk()
                self.replays.tidy()
                self.tables.tidy()
                self.memory.tidy()
                if monotonic() - tidied_at >= limits.autosave_seconds:
                    tidied_at = monotonic()
                    self._autosaves.tidy(set(self._by_id))
            except Exception:
                _log.exception("Autosaving failed")

    def _send_idle_runs_to_disk(self) -> None:
        for place, open_run in enumerate(reversed(self._idle_runs())):
            is_large = self.memory.size_of(open_run.player.experiment) > KEPT_IDLE_BYTES
            is_old = monotonic() - open_run.wanted_at >= self.limits.sleep_seconds
            if open_run.is_saved and (place >= KEPT_IDLE_RUNS or is_large or is_old):
                self._drop(open_run)

    def _autosave(self) -> None:
        """This thread alone saves, so an older state never overwrites a newer one."""
        for open_run in self._all():
            if open_run.player.viewers:
                open_run.wanted_at = monotonic()
        until = monotonic() + 0.5
        while not self._closing and monotonic() < until:
            due = [open_run for open_run in self._all() if self._save_due(open_run) <= monotonic()]
            if not due:
                return
            # The player's turn may be waiting for this thread to make room.
            with suppress(TimeoutError):
                self._save(min(due, key=self._save_due))

    def _save_due(self, open_run: _OpenRun) -> float:
        interval, has_viewers = self.limits.autosave_seconds, bool(open_run.player.viewers)
        if open_run.is_saved:
            return float("inf")
        if open_run.failures and not has_viewers:
            interval = min(interval * 2 ** min(open_run.failures, 20), LONGEST_RETRY_SECONDS)
        elif not open_run.failures and not has_viewers:
            return open_run.wanted_at + GRACE_SECONDS / 4
        elif not open_run.failures and not open_run.saved_version:
            interval = min(interval, FIRST_SAVE_SECONDS)
        return open_run.tried_at + interval

    def _save(self, open_run: _OpenRun) -> None:
        player, open_run.tried_at = open_run.player, monotonic()
        capture = player.submit(
            lambda: (player.id, player.version, contents_of(player.experiment, player.playback))
        )
        if not player.viewers:
            # Every thread of the pool may be waiting for the room that this will make.
            self.scheduler.give_turn_here(player)
        try:
            experiment_id, version, contents = capture.result(2)
            problem = self._write(experiment_id, contents)
        except TimeoutError:
            raise
        except InputError as error:  # A user's model holds something that is not state.
            problem = str(error)
        except Exception:
            _log.exception("Could not autosave")
            problem = "the server hit a fault"
        with self._saved:
            open_run.failures = open_run.failures + 1 if problem else 0
            if not problem:
                open_run.saved_version = version
            self._saved.notify_all()
        if not self._closing:
            player.note_saving(problem)

    def _write(self, experiment_id: str, contents: Contents, is_last: bool = False) -> str | None:
        """Returns what went wrong."""
        content, playback = contents.to_bytes(), contents.manifest.playback
        try:
            with self._writing:
                if self._closing and not is_last:
                    return "the server is stopping"
                if experiment_id in self._by_id:
                    self._autosaves.put(experiment_id, content, bool(playback and playback.touched))
        except OSError as error:
            _log.error("Could not autosave: %s", error)
            return (error.strerror or "the disk failed").lower()
        return None
