"""The tables that a server has been sent."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any

from cachetools import TTLCache

from ..formats.table_import import read_table
from ..sim.errors import InputError
from ..sim.model import Model, Reading
from ..sim.state import Arrays, size_of
from .memory import Claim, Holder, Memory

KEPT_TABLES = 200
KEPT_SECONDS = 60
PREVIEW_BYTES = 256 << 10


@dataclass(eq=False)
class _Kept:
    reading: Reading


class RecentTables:
    """Holds what was uploaded until the tab's restart claims it, a moment later."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._kept: TTLCache[str, _Kept] = TTLCache(KEPT_TABLES, KEPT_SECONDS, monotonic)
        self._lock = threading.Lock()

    def read(
        self,
        model_class: type[Model[Any]],
        content: bytes,
        options: Mapping[str, str],
        holder: Holder | None = None,
    ) -> tuple[str, Reading]:
        digest = hashlib.sha256(repr((model_class.name, sorted(options.items()))).encode())
        digest.update(content)
        token = digest.hexdigest()
        if (kept := self._find(token)) is None:
            with self._memory.reserve(holder, model_class.bytes_to_read(content)):
                kept = _Kept(read_table(model_class, content, options))
                nbytes = PREVIEW_BYTES + size_of(kept.reading.labelled_data)
                self._memory.count(kept, Claim(holder, nbytes))
        with self._lock:
            self._kept[token] = kept
        return token, kept.reading

    def data(self, token: str) -> Arrays:
        kept = self._find(token)
        if kept is None or kept.reading.problem:
            raise InputError("That table is no longer on this server; send it again")
        return kept.reading.labelled_data

    def drop_oldest(self) -> bool:
        with self._lock:
            return bool(self._kept and self._kept.popitem())

    def tidy(self) -> None:
        with self._lock:
            self._kept.expire()

    def _find(self, token: str) -> _Kept | None:
        with self._lock:
            return self._kept.get(token)
