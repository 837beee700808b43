"""A user's attributes as plain arrays, and back. Nothing is pickled, so a file holds no code."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

from ..sim.errors import InputError
from ..sim.state import Arrays, checked, require

LAYOUT, CONTENTS = "own.layout", "own.contents"

_PLAIN = (bool, int, float, str, type(None))
_GENERATORS = {
    name: getattr(np.random, name) for name in ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
}


class NotStateError(InputError):
    pass


def export(values: Mapping[str, object], owner: str = "self.") -> Arrays:
    """The layout is JSON, in which each array stands for a stretch of the contents."""
    writer = _Writer()
    try:
        layout = {name: writer.write(values[name], owner + name) for name in sorted(values)}
    except RecursionError:
        raise NotStateError("The state is nested too deeply to be saved") from None
    writer.check_overlaps()
    return {
        LAYOUT: np.frombuffer(json.dumps(layout).encode(), np.uint8),
        CONTENTS: np.frombuffer(b"".join(writer.chunks), np.uint8),
    }


def restore(state: Arrays) -> dict[str, Any]:
    layout, contents = (checked(state, name, np.uint8, (None,)) for name in (LAYOUT, CONTENTS))
    reader = _Reader(contents)
    try:
        return {name: reader.read(each) for name, each in json.loads(layout.tobytes()).items()}
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        require(False, "its attributes cannot be read")
        raise


def zero_padded(array: NDArray[Any]) -> NDArray[Any]:
    """The gaps between a record's fields hold whatever was in memory, which would reach a hash."""
    if array.dtype.names is None:
        return array
    clean = np.zeros(array.shape, array.dtype)
    for name in array.dtype.names:
        clean[name] = array[name]
    return clean


class _Writer:
    def __init__(self) -> None:
        self.chunks: list[bytes] = []
        self._seen: dict[int, tuple[int, object]] = {}
        self._arrays: list[tuple[NDArray[Any], str]] = []

    def write(self, value: Any, name: str) -> object:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if isinstance(value, np.generic):
            return ["scalar", self._array(np.asarray(value), name)]
        if kind is tuple:
            return ["tuple", [self.write(each, f"{name}[{i}]") for i, each in enumerate(value)]]
        # Two names for one thing must still be so after a rewind.
        if id(value) in self._seen:
            return ["same", self._seen[id(value)][0]]
        self._seen[id(value)] = len(self._seen), value
        if kind is np.ndarray:
            self._arrays.append((value, name))
            return ["array", self._array(value, name)]
        if kind is list:
            return ["list", [self.write(each, f"{name}[{i}]") for i, each in enumerate(value)]]
        if kind is dict:
            items = [(key, each, f"{name}[{key!r}]") for key, each in value.items()]
            return ["dict", [[self.write(k, at), self.write(v, at)] for k, v, at in items]]
        if kind is np.random.Generator:
            return ["generator", json.dumps(value.bit_generator.state, default=np.ndarray.tolist)]
        raise NotStateError(
            f"{name} holds a {kind.__name__}, which cannot be saved or rewound. State is arrays,"
            " numbers, text and generators, alone or in lists, tuples and dicts; make whatever"
            " follows from the parameters alone a functools.cached_property"
        )

    def check_overlaps(self) -> None:
        """A view would come back as an array of its own, and no longer follow its base."""
        ordered = sorted(self._arrays, key=lambda named: byte_bounds(named[0]))
        for (first, name), (second, other) in pairwise(each for each in ordered if each[0].size):
            if np.shares_memory(first, second):
                names = " and ".join(sorted([name, other]))
                raise NotStateError(f"{names} share memory; give one a .copy()")

    def _array(self, array: NDArray[Any], name: str) -> object:
        if array.dtype.hasobject:
            raise NotStateError(f"{name} is an array of Python objects, which cannot be saved")
        # The order is kept, since sums round differently along another.
        order: Any = "F" if np.isfortran(array) else "C"
        self.chunks.append(zero_padded(array).tobytes(order))
        return [dtype_to_descr(array.dtype), array.shape, order]


class _Reader:
    def __init__(self, contents: NDArray[np.uint8]) -> None:
        self._contents, self._offset = contents, 0
        self._seen: list[Any] = []

    def read(self, stored: Any) -> Any:
        if not isinstance(stored, list):
            return stored
        kind, content = stored
        if kind == "scalar":
            return self._array(*content)[()]
        if kind == "tuple":
            return tuple(map(self.read, content))
        if kind == "same":
            return self._seen[content]
        if kind == "array":
            return self._keep(self._array(*content))
        if kind == "list":
            self._keep(items := list[object]()).extend(map(self.read, content))
            return items
        if kind == "dict":
            pairs = self._keep({})
            pairs.update((self.read(key), self.read(each)) for key, each in content)
            return pairs
        state = json.loads(content)
        bits = _GENERATORS[state["bit_generator"]]()
        bits.state = state
        return self._keep(np.random.Generator(bits))

    def _keep(self, value: Any) -> Any:
        self._seen.append(value)
        return value

    def _array(self, description: Any, shape: list[int], order: Any) -> NDArray[Any]:
        if isinstance(description, list):
            description = list(map(tuple, description))
        dtype = descr_to_dtype(description)
        array = np.frombuffer(self._contents, dtype, math.prod(shape), self._offset)
        self._offset += array.nbytes
        return array.reshape(shape, order=order).copy(order)
