"""Compiles a model's kernels, or loads them from the cache, before they are needed."""

from __future__ import annotations

import threading

from ..sim.registry import model_type

_locks: dict[str, threading.Lock] = {}
_ready: set[str] = set()


def is_prepared(name: str) -> bool:
    return name in _ready


def prepare(name: str) -> None:
    kind = model_type(name)
    with _locks.setdefault(kind.name, threading.Lock()):
        if kind.name not in _ready:
            kind(kind.parameter_type(), 0, {}).warm_up()
            _ready.add(kind.name)
