"""How kernels are compiled and cached.

Kernels work on arrays that the caller allocated. That lets them go without Numba's reference
counting, which otherwise costs more than the arithmetic when arrays travel in named tuples.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from .kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it would let each CPU round differently.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It cannot allocate, and does not check bounds."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def subroutine(function: Function) -> Function:
    """Compile a function into the kernels that call it. Called from Python, it is plain Python."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))
