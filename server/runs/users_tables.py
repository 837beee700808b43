"""A user's own table, on its way to becoming a run's data."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..sim.errors import InputError
from ..sim.model import Model, Reading
from ..sim.state import Arrays, size_of

MAX_TABLE_BYTES = 48 << 20
TABLE_TOO_LARGE = f"A table may be at most {MAX_TABLE_BYTES >> 20} MB; this is larger"
KEPT_TABLES = 200
KEPT_BYTES = 48 << 20

TableSource = str | os.PathLike[str] | bytes


def read_table(kind: type[Model[Any]], content: bytes, options: Mapping[str, object]) -> Reading:
    if kind.table_reader is None:
        raise InputError(f"The model '{kind.name}' takes no table of patterns")
    if len(content) > MAX_TABLE_BYTES:
        raise InputError(TABLE_TOO_LARGE)
    return kind.table_reader(content, options)


def load_table(
    kind: type[Model[Any]], source: TableSource | None, options: Mapping[str, object] | None
) -> Reading:
    """From a path or a file's bytes. Without a source there is no data, and nothing to preview."""
    if source is None:
        if options:
            raise InputError("Options for reading a table need a table of patterns")
        return Reading({}, {}, None)
    if not isinstance(source, bytes):
        with Path(source).open("rb") as file:
            source = file.read(MAX_TABLE_BYTES + 1)
    reading = read_table(kind, source, options or {})
    if reading.problem:
        raise InputError(reading.problem)
    return reading


def settings_for(
    kind: type[Model[Any]], data: Arrays, settings: Mapping[str, object]
) -> dict[str, object]:
    """The settings, and those that put the data to use."""
    if not data:
        return dict(settings)
    merged = {**kind.table_settings, **settings}
    if not kind.uses_table(kind.parameter_type.parse(merged)):
        needed = ", ".join(f"{name}={value}" for name, value in kind.table_settings.items())
        raise InputError(f"A table of patterns needs {needed}, or it would be left unused")
    return merged


class RecentTables:
    """Holds what was uploaded until the tab's restart claims it, a moment later."""

    def __init__(self) -> None:
        self._readings: dict[str, Reading] = {}
        self._lock = threading.Lock()

    def read(
        self, kind: type[Model[Any]], content: bytes, options: Mapping[str, str]
    ) -> tuple[str, Reading]:
        digest = hashlib.sha256(repr((kind.name, sorted(options.items()))).encode())
        digest.update(content)
        token, kept = digest.hexdigest(), self._readings
        reading = kept.get(token) or read_table(kind, content, options)
        with self._lock:
            kept.pop(token, None)
            room = KEPT_BYTES - size_of(reading.data)
            while kept and (
                len(kept) >= KEPT_TABLES or sum(size_of(r.data) for r in kept.values()) > room
            ):
                del kept[next(iter(kept))]
            kept[token] = reading
        return token, reading

    def data(self, token: str) -> Arrays:
        reading = self._readings.get(token)
        if reading is None or reading.problem:
            raise InputError("That table is no longer on this server; send it again")
        return reading.data
