"""Compiles a model's kernels, or loads them from the cache, before they are needed."""

from __future__ import annotations

import inspect
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from ..sim.registry import MODELS, model_type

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
            with suppress(OSError):
                _cached_mark(kind.name).touch()


def load_cached() -> None:
    for name in MODELS:
        if _cached_mark(name).exists():
            prepare(name)


def compile_elsewhere() -> None:
    """Have another process compile the models that nobody has asked for yet.

    Numba compiles one thing at a time, so in this process a visitor's model would wait its turn.
    """
    for name in MODELS:
        if name not in _locks:
            quiet = subprocess.DEVNULL
            subprocess.run([sys.executable, "-Pm", __name__, name], stdout=quiet, stderr=quiet)


def give_way() -> None:
    """Let this process have only the time that no other wants."""
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))


def _cached_mark(name: str) -> Path:
    from ..sim.compiling import cache_folder

    return cache_folder(Path(inspect.getfile(model_type(name))).parent) / "complete"


if __name__ == "__main__":
    give_way()
    prepare(sys.argv[1])
