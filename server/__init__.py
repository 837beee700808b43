"""Forethought: a laboratory where small minds learn, evolve and imagine."""

if __name__ != "forethought":
    # Numba's cache records module names, so a single import under another name poisons it.
    raise ImportError(f"Import this package as 'forethought', not '{__name__}': pip install -e .")

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Model, Outcome, Results, Simulation, action, check, load, parameter, run, study
    from .own.drawings import bars, grid, lines, points
    from .sim.errors import InputError

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Model",
    "Outcome",
    "Results",
    "Simulation",
    "action",
    "bars",
    "check",
    "grid",
    "lines",
    "load",
    "parameter",
    "points",
    "run",
    "study",
]


def __getattr__(name: str) -> Any:
    # On first use, so that `forethought --help` does not wait for NumPy.
    if name == "models":
        return import_module(".models", __name__)
    if name not in __all__:
        raise AttributeError(f"module 'forethought' has no attribute {name!r}")
    return getattr(import_module(".api", __name__), name)
