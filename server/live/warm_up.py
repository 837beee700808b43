"""Compiles a model's kernels, or loads them from the cache, before they are needed."""

from __future__ import annotations

import sys
import threading
from contextvars import ContextVar
from typing import Any

from ..runs.registry import MODELS, all_models, find_model
from .compiler import Compiler, warm_up
from .compiler import give_way as give_way

_locks: dict[str, threading.Lock] = {}
_ready: set[str] = set()
_compiler: Compiler | None = None
_only_loading = ContextVar("only_loading", default=False)


class _NotCachedError(Exception):
    pass


def is_prepared(name: str) -> bool:
    return name in _ready


def prepare(name: str) -> None:
    model_class = find_model(name)
    if model_class.source is not None:  # A user's model has only the kernels of its base.
        if base := next((c for c in model_class.__mro__[1:] if "name" in vars(c)), None):
            prepare(vars(base)["name"])
        _ready.add(model_class.name)
    name = model_class.name
    with _locks.setdefault(name, threading.Lock()):
        if _compiler and not _load(name):
            _compiler.compile(name)
        if name not in _ready:
            warm_up(name)
            _ready.add(name)


def compile_elsewhere() -> Compiler:
    """From now on, this process leaves all compiling to others."""
    global _compiler
    _compiler = Compiler()
    return _compiler


def load_cached() -> None:
    for name in (model.name for model in all_models()):
        if find_model(name).source is None:
            _load(name)


def compile_the_rest(compiler: Compiler) -> None:
    """Prepare the models that nobody has asked for yet, in time that nobody wants."""
    for name in (model.name for model in all_models()):
        while not is_prepared(name):
            if find_model(name).source or compiler.compile(name, background=True):
                prepare(name)


def _load(name: str) -> bool:
    """Whether the cache had every kernel. Only trying can tell: files get lost and damaged."""
    from ..sim.kernel_cache import KernelCache

    KernelCache.on_miss = _on_miss  # Not sooner, or the first page would wait for Numba to load.
    if name not in _ready:
        usual = _only_loading.set(True)
        try:
            warm_up(name)
        except _NotCachedError:
            return False
        finally:
            _only_loading.reset(usual)
        _ready.add(name)
    return True


def _on_miss(kernel: str, signature: tuple[Any, ...]) -> None:
    if _only_loading.get() or _compiler is None:
        raise _NotCachedError(kernel)
    # One that `warm_up` does not reach.
    _compiler.compile((kernel, signature))


if __name__ == "__main__":
    for model in sys.argv[1:] or MODELS:
        prepare(model)
