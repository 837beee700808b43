"""The colours of past generations and of their ground, in bounded space."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .creatures import Reals
from .ground import KINDS
from .payloads import Colours

BINS = 40
ROWS = 128  # A power of two.


class Chronicle(NamedTuple):
    """A row counts the creatures in each bin of colour, and then the cells of each kind."""

    whole: NDArray[np.uint16]
    """Every generation at first, then every second, every fourth..."""
    latest: NDArray[np.uint16]
    """A ring of the last `ROWS` generations."""

    @classmethod
    def empty(cls) -> Chronicle:
        return cls(*np.zeros((2, ROWS, BINS + len(KINDS)), np.uint16))

    def make_room(self, generation: int) -> None:
        """Call it once for each generation, before `record`."""
        if generation >= ROWS and generation.bit_count() == 1:
            self.whole[: ROWS // 2] = self.whole[::2]

    def record(self, generation: int, colour: Reals, cover: NDArray[np.int64]) -> None:
        row = self.latest[generation % ROWS]
        row[:BINS] = np.bincount(np.minimum(colour * BINS, BINS - 1).astype(int), minlength=BINS)
        row[BINS:] = cover
        stride = _stride(generation)
        if generation % stride == 0:
            self.whole[generation // stride] = row

    def read(self, generation: int, latest: bool) -> Colours:
        if latest:
            generations = np.arange(max(generation + 1 - ROWS, 0), generation + 1)
            rows = self.latest[generations % ROWS]
        else:
            generations = np.arange(0, generation + 1, _stride(generation))
            rows = self.whole[: len(generations)]
        creatures, cells = rows[:, :BINS].copy(), rows[:, BINS:].copy()
        return {"generations": generations, "creatures": creatures, "cells": cells}


def _stride(generation: int) -> int:
    return 1 << (generation // ROWS).bit_length()
