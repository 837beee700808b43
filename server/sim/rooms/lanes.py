"""A row of 64 16-bit numbers as one value, for kernels.

Numba would add rows through memory, after checking for overlap each time. As an LLVM vector a
running sum stays in registers, on any CPU.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 64
BLOCK = 8
_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.IntType(16), LANES)
_ZEROS = ir.Constant(_VECTOR, None)


class _RowType(types.Type):  # type: ignore[misc]
    pass


_ROW = _RowType("Row")
register_model(_RowType)(lambda manager, row: models.PrimitiveModel(manager, row, _VECTOR))


def empty_rows(count: int) -> NDArray[np.int16]:
    """A matrix of zeros that starts on a cache line, so that no load straddles two."""
    spare = np.zeros((count + 1) * LANES, np.int16)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + count * LANES].reshape(count, LANES)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(matrix.data, _VECTOR.as_pointer()), [arguments[1]])


def _zeros(_: Any) -> Any:
    return _ROW(), lambda *_: _ZEROS


def _load(_: Any, matrix: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=2)

    return _ROW(types.int16[:, ::1], types.int64), generate


def _store(_: Any, matrix: Any, row: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=2)

    return types.void(types.int16[:, ::1], types.int64, _ROW), generate


def _transpose(_: Any, source: Any, row: Any, column: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, row, column, target = arguments

        def strips(matrix: Any, top: Any, left: Any) -> list[Any]:
            array = context.make_array(signature.args[0])(context, builder, matrix)
            width = builder.extract_value(array.shape, 1)
            rows = (builder.add(top, top.type(offset)) for offset in range(BLOCK))
            starts = (builder.add(builder.mul(each, width), left) for each in rows)
            strip = ir.VectorType(_VECTOR.element, BLOCK).as_pointer()
            return [builder.bitcast(builder.gep(array.data, [start]), strip) for start in starts]

        half = BLOCK // 2
        zipped = [lane for first in range(BLOCK) for lane in (first, first + BLOCK)]
        picks = ir.VectorType(ir.IntType(32), BLOCK)
        block = [builder.load(strip, align=2) for strip in strips(source, row, column)]
        # Zipping the upper rows with the lower ones three times turns eight rows into columns.
        for _ in range(3):
            block = [
                builder.shuffle_vector(upper, lower, picks(part))
                for upper, lower in zip(block[:half], block[half:], strict=True)
                for part in (zipped[:BLOCK], zipped[BLOCK:])
            ]
        for values, strip in zip(block, strips(target, column, row), strict=True):
            builder.store(values, strip, align=2)

    matrix = types.int16[:, ::1]
    return types.void(matrix, types.int64, types.int64, matrix), generate


def _add(_: Any, left: Any, right: Any) -> Any:
    return _ROW(_ROW, _ROW), lambda context, builder, signature, arguments: builder.add(*arguments)


def _positive(_: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(builder.icmp_signed(">", arguments[0], _ZEROS), ir.IntType(LANES))

    return types.int64(_ROW), generate


def _count(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, arguments: builder.ctpop(
        *arguments
    )


zeros = intrinsic(_zeros)
load = intrinsic(_load)
"""`load(matrix, row)`, from a matrix of exactly `LANES` columns."""
store = intrinsic(_store)
transpose = intrinsic(_transpose)
"""`transpose(source, row, column, target)` copies a square of side `BLOCK` to (column, row)."""
add = intrinsic(_add)
positive = intrinsic(_positive)
"""A bit for each lane above zero."""
count = intrinsic(_count)
"""How many bits of a number are set."""
