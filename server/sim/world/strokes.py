"""The page's brush strokes, as short text, so that a link holds many. `path.js` writes them.

Each character is a number from -32 to 31. The first four give the column and the row at which the
stroke starts, each as 64 × one number + the next. Every further pair is a straight move, so many
cells east and south.
"""

from __future__ import annotations

import string
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ..schema import Schema

DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
MOST_MOVES = 40
MOST_RADIUS = 8


class Sweep(Schema):
    """Whatever lies beyond the wall is left out."""

    radius: int = Field(0, ge=0, le=MOST_RADIUS)
    path: str = Field(pattern=f"^([A-Za-z0-9_-]{{2}}){{2,{2 + MOST_MOVES}}}$")


def points_along(path: str) -> NDArray[Any]:
    """The column and the row of each cell on the way, in order."""
    pairs = np.array([DIGITS.index(digit) - 32 for digit in path]).reshape(-1, 2)
    parts = [(pairs[:2] @ (64, 1))[None]]
    for move in pairs[2:]:
        if length := np.abs(move).max():
            along = np.arange(1, length + 1)[:, None]
            parts.append(parts[-1][-1] + (2 * along * move + length) // (2 * length))
    return np.concatenate(parts)
