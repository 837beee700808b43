"""Messages for a page: JSON with NumPy arrays in it, as one compressed buffer.

The buffer is a 4-byte length, the JSON, and the arrays, each aligned to 8 bytes. In the JSON an
array stands as {"$array": [dtype, offset, length]}. `static/core/unpack.js` reads it.
"""

from __future__ import annotations

import zlib

import numpy as np
from pydantic_core import to_json

# JavaScript has no typed array of booleans, and its 64-bit integers are not numbers.
SENT_AS = {"b1": "u1", "i8": "f8", "u8": "f8"}


def pack(message: object) -> bytes:
    arrays = bytearray()

    def set_aside(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"Cannot send {type(value).__name__} to a page")
        dtype = value.dtype.str[1:]
        dtype = SENT_AS.get(dtype, dtype)
        arrays.extend(bytes(-len(arrays) % 8))
        offset = len(arrays)
        arrays.extend(value.astype(dtype, copy=False).tobytes())
        return {"$array": [dtype, offset, value.size]}

    text = to_json(message, fallback=set_aside, inf_nan_mode="null")
    text += b" " * (-(len(text) + 4) % 8)
    return zlib.compress(len(text).to_bytes(4, "little") + text + arrays, 1)
