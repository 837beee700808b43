"""Forethought: a laboratory where small minds learn, evolve and imagine."""

if __name__ != "forethought":
    # Numba's cache records module names, so a single import under another name poisons it.
    raise ImportError(f"Import this package as 'forethought', not '{__name__}': pip install -e .")

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Results, Simulation, load, run, study
    from .sim.errors import InputError

__all__ = ["InputError", "Results", "Simulation", "load", "run", "study"]


def __getattr__(name: str) -> Any:
    # On first use, so that `forethought --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'forethought' has no attribute {name!r}")
    from . import api

    return getattr(api, name)
