"""A watch link names a tab, and leads to whichever experiment that tab has open."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import Literal

from cachetools import LRUCache

from ..sim.schema import Schema
from .autosaves import Autosaves

MOST_IN_MEMORY = 10_000


class _Stored(Schema):
    version: Literal[1]
    experiment: str


class WatchLinks:
    """Also on disk, so that a link outlives a restart of the server while its owner is away."""

    def __init__(self, autosaves: Autosaves) -> None:
        self._autosaves = autosaves
        self._experiments = LRUCache[str, str](MOST_IN_MEMORY)
        self._lock = threading.Lock()

    def point(self, link: str, experiment_id: str) -> None:
        with self._lock:
            self._experiments[link] = experiment_id
        with suppress(OSError):  # The owner hears of it from the run's own autosave.
            stored = _Stored(version=1, experiment=experiment_id)
            self._autosaves.put_link(link, stored.model_dump_json().encode())

    def end(self, link: str) -> None:
        with self._lock:
            self._experiments.pop(link, None)
        self._autosaves.delete_link(link)

    def resolve(self, name: str) -> str:
        """The id of an experiment. That id stands for itself, as in the owner's downloads."""
        with self._lock:
            if name in self._experiments:
                return self._experiments[name]
        try:
            return _Stored.model_validate_json(self._autosaves.get_link(name)).experiment
        except ValueError:
            return name
