"""How kernels are compiled and cached.

Kernels work on arrays that the caller allocated. That lets them go without Numba's reference
counting, which otherwise costs more than the arithmetic when arrays travel in named tuples.
"""

from __future__ import annotations

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it would let each CPU round differently.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SHARED_FOLDER = Path(__file__).parent


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It cannot allocate, and does not check bounds."""
    folder = cache_folder(Path(inspect.getfile(function)).parent)
    # Numba reads this setting while it decorates; the user's own kernels keep theirs.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        writable = os.access(folder, os.W_OK)
        return cast(Function, numba.njit(nogil=True, cache=writable, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual


def subroutine(function: Function) -> Function:
    """Compile a function into the kernels that call it. Called from Python, it is plain Python."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


@cache
def cache_folder(source_folder: Path) -> Path:
    """A folder named after every source that the kernels could call.

    Numba itself only watches a kernel's own file, and would run stale code after a change to a
    callee elsewhere.
    """
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sorted(_sources_within_reach(source_folder)):
        digest.update(source.read_bytes())
    root = Path(numba.config.CACHE_DIR or user_cache_path("forethought") / "kernels")
    folder = root / digest.hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _sources_within_reach(folder: Path) -> set[Path]:
    """The shared sources, and all those of the model to which this folder belongs."""
    shared = set(_SHARED_FOLDER.glob("*.py"))
    for model in (folder, *folder.parents):
        if model.parent == _SHARED_FOLDER:
            return shared.union(model.rglob("*.py"))
    return shared.union(folder.glob("*.py"))
