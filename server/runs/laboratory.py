"""All the experiments of one server: who may find them, how many fit, and when they go to disk."""

from __future__ import annotations

import hashlib
import logging
import os
import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from ..sim.errors import InputError
from ..sim.registry import model_type
from .experiment import Experiment
from .fast_forward import FastForward
from .limits import Limits, ServerFullError
from .links import MAX_REPLAY_STEPS, Replay
from .player import Playback, Player
from .preparation import prepare
from .save_file import to_bytes
from .scheduler import Scheduler
from .shelf import Shelf
from .users_tables import RecentTables

KEPT_REPLAYS = 4
MAX_REPLAYS = 16
# So that memory follows the number of visitors, not how fast they come and go.
KEPT_SLEEPERS = 8
# Long enough for the visitor who asked for an experiment to have joined it.
GRACE_SECONDS = 2.0

_log = logging.getLogger(__name__)


def new_key() -> str:
    return secrets.token_urlsafe(18)


def id_of(key: str) -> str:
    """An experiment's public name, for watchers and files. It does not give away the key."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]


def paused(experiment: Experiment) -> Playback:
    return Playback(playing=False, speed=experiment.model.default_speed)


@dataclass
class _Resident:
    player: Player
    saved_version: int = 0
    saved_at: float = field(default_factory=monotonic)
    wanted_at: float = field(default_factory=monotonic)
    saving: threading.Lock = field(default_factory=threading.Lock)


class Laboratory:
    """Its methods may compile or use the disk, so they are not for an event loop."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.limits = limits
        self.scheduler = Scheduler(os.cpu_count() or 1)
        self.tables = RecentTables()
        self._shelf = Shelf(folder, limits)
        self._residents: dict[str, _Resident] = {}
        self._replays: dict[str, FastForward] = {}
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._keeper = threading.Thread(target=self._keep_house, name="autosave", daemon=True)
        self._keeper.start()

    def host(self, experiment: Experiment, playback: Playback) -> tuple[str, Player]:
        """The owner's key, and the player."""
        key = new_key()
        return key, self._admit(id_of(key), experiment, playback).player

    def shelve(self, experiment: Experiment) -> str:
        """Keep an experiment on disk alone, and return its owner's key."""
        key = new_key()
        self._shelf.put(id_of(key), to_bytes(experiment, paused(experiment)))
        return key

    def find(self, experiment_id: str) -> tuple[Player, str | None] | None:
        """The player, from memory or disk, and anything that its visitor should be told."""
        with self._lock:
            if resident := self._residents.get(experiment_id):
                resident.wanted_at = monotonic()
                return resident.player, None
        if (opened := self._shelf.get(experiment_id)) is None:
            return None
        experiment, playback, notice = opened
        prepare(experiment.model.name)
        return self._admit(experiment_id, experiment, playback or paused(experiment)).player, notice

    def replay(self, recipe: Replay) -> FastForward:
        """The one fast-forward for this recipe, new or under way or done."""
        key = recipe.model_dump_json()
        prepare(model_type(recipe.model).name)
        with self._lock:
            replay = self._replays.pop(key, None) or self._new_replay(recipe)
            idle = [other for other, kept in self._replays.items() if kept.idle]
            for other in idle[: max(len(idle) - KEPT_REPLAYS, 0)]:
                del self._replays[other]
            self._replays[key] = replay
        return replay

    def check_room(self, experiment: Experiment, instead_of: Player | None = None) -> None:
        """Refuse an experiment that would not fit even with the sleeping ones gone to disk."""
        players = [resident.player for resident in list(self._residents.values())]
        awake = [player for player in players if player.viewers and player is not instead_of]
        if not self._fits(experiment, awake):
            raise ServerFullError("The server is full: it has no room for another run just now")

    def close(self) -> None:
        """Stop every run where it is, and save it."""
        self._closing.set()
        self._keeper.join()
        self.scheduler.close()
        for experiment_id, resident in list(self._residents.items()):
            player = resident.player
            if resident.saved_version != player.version:
                self._write(experiment_id, player.experiment, player.playback)

    def _new_replay(self, recipe: Replay) -> FastForward:
        if sum(not replay.idle for replay in self._replays.values()) >= MAX_REPLAYS:
            raise ServerFullError("The server is full: it is replaying too many links just now")
        experiment = recipe.start()
        if recipe.clock // experiment.model.ticks_per_step > MAX_REPLAY_STEPS:
            raise InputError(f"A replay link reaches at most {MAX_REPLAY_STEPS:,} steps")
        self.check_room(experiment)
        return FastForward(experiment, recipe.clock, self.limits.replay_seconds, self.scheduler)

    def _fits(self, experiment: Experiment, players: list[Player]) -> bool:
        runs = len(experiment.runs) + sum(len(player.experiment.runs) for player in players)
        needed = experiment.footprint + sum(player.footprint for player in players)
        return runs <= self.limits.runs and needed <= self.limits.memory_mb << 20

    def _memory_is_short(self) -> bool:
        players = (resident.player for resident in list(self._residents.values()))
        return sum(p.footprint for p in players if p.viewers) > self.limits.memory_mb << 20

    def _admit(self, experiment_id: str, experiment: Experiment, playback: Playback) -> _Resident:
        self.check_room(experiment)
        for other_id, other in [*self._sleepers(GRACE_SECONDS), ("", None)]:
            with self._lock:
                if experiment_id in self._residents:
                    return self._residents[experiment_id]
                if self._fits(experiment, [each.player for each in self._residents.values()]):
                    player = Player(experiment, playback, self.scheduler, self._memory_is_short)
                    resident = self._residents[experiment_id] = _Resident(player)
                    return resident
            if other is not None:
                self._send_to_disk(other_id, other)
        raise ServerFullError("The server is full: it has no room for another run just now")

    def _sleepers(self, seconds: float) -> list[tuple[str, _Resident]]:
        """Those that nobody has wanted for so long, the longest first."""
        residents = sorted(self._residents.copy().items(), key=lambda item: item[1].wanted_at)
        since = monotonic() - seconds
        return [(i, r) for i, r in residents if not r.player.viewers and r.wanted_at <= since]

    def _keep_house(self) -> None:
        limits, tidied_at = self.limits, -float("inf")
        while not self._closing.wait(min(0.5, limits.autosave_seconds)):
            try:
                self._autosave()
                for sleeper in self._sleepers(GRACE_SECONDS)[:-KEPT_SLEEPERS]:
                    self._send_to_disk(*sleeper)
                for sleeper in self._sleepers(max(limits.sleep_seconds, GRACE_SECONDS)):
                    self._send_to_disk(*sleeper)
                if monotonic() - tidied_at >= limits.autosave_seconds:
                    tidied_at = monotonic()
                    self._shelf.tidy(set(self._residents))
            except Exception:
                _log.exception("Autosaving failed")

    def _autosave(self) -> None:
        for experiment_id, resident in self._residents.copy().items():
            if resident.player.viewers:
                resident.wanted_at = monotonic()
            interval = self.limits.autosave_seconds if resident.saved_version else 1
            if monotonic() - resident.saved_at >= interval:
                self._save(experiment_id, resident)

    def _send_to_disk(self, experiment_id: str, resident: _Resident) -> None:
        wanted_at, player = resident.wanted_at, resident.player
        self._save(experiment_id, resident)
        with self._lock:
            untouched = resident.wanted_at == wanted_at and not player.viewers
            if untouched and resident.saved_version == player.version:
                self._residents.pop(experiment_id, None)

    def _save(self, experiment_id: str, resident: _Resident) -> None:
        player = resident.player
        with resident.saving:
            if resident.saved_version == player.version:
                return
            resident.saved_at = monotonic()
            capture = player.submit(
                lambda: (player.version, player.experiment.copy(), player.playback)
            )
            version, experiment, playback = capture.result()
            if self._write(experiment_id, experiment, playback):
                resident.saved_version = version

    def _write(self, experiment_id: str, experiment: Experiment, playback: Playback) -> bool:
        try:
            self._shelf.put(experiment_id, to_bytes(experiment, playback))
        except OSError as error:
            _log.error("Could not autosave: %s", error)
            return False
        return True
