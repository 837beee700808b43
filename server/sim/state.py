"""A model's state is a set of named arrays."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .errors import InputError

Arrays = Mapping[str, NDArray[Any]]


def state_hash(clock: int, state: Arrays) -> str:
    digest = hashlib.sha256(str(clock).encode())
    for name, array in sorted(state.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()[:16]


def equal(first: Arrays, second: Arrays) -> bool:
    return first.keys() == second.keys() and all(np.array_equal(first[n], second[n]) for n in first)


def size_of(arrays: Arrays) -> int:
    return sum(array.nbytes for array in arrays.values())


def require(condition: object, problem: str) -> None:
    """Refuse a state that no run could have reached. Kernels do not check bounds."""
    if not condition:
        raise InputError(f"The saved state is inconsistent: {problem}")


def checked(
    state: Arrays,
    name: str,
    dtype: DTypeLike,
    shape: tuple[int | None, ...],
    between: tuple[float, float] | None = None,
) -> NDArray[Any]:
    """A writable copy of one array, if it has this type, shape (None: any length) and range."""
    require(name in state, f"'{name}' is missing")
    array = state[name]
    require(array.dtype == dtype, f"'{name}' holds {array.dtype}, not {np.dtype(dtype)}")
    fits = array.ndim == len(shape) and all(
        wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    )
    require(fits, f"'{name}' has shape {array.shape}, not {shape}")
    if array.dtype.kind == "f":
        require(np.isfinite(array).all(), f"'{name}' holds a number that is not finite")
    if between and array.size:
        low, high = between
        require(low <= array.min() and array.max() <= high, f"'{name}' is outside {low} to {high}")
    return array.copy()
