"""The built-in models, to subclass: `from forethought.models import NAME`, capitalised."""

from typing import Any

from .runs.registry import MODELS, companion_module


def __getattr__(name: str) -> Any:
    module = companion_module(name, "variant") if name.lower() in MODELS else None
    if not hasattr(module, name):
        raise AttributeError(f"There is no built-in model called {name!r}")
    return getattr(module, name)
