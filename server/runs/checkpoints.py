"""Sparse copies of a run's past. Any other moment is a short replay from one of them."""

from __future__ import annotations

import zlib
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..sim.model import Model
from ..sim.parameters import Parameters
from ..sim.state import Arrays, size_of

BUDGET_BYTES = 2 << 20
MOST = 48
FEWEST = 4
# A new checkpoint is due after this share of the run so far, so long runs rarely pay for one.
SPACING = 1 / 24


@dataclass(frozen=True)
class Checkpoint:
    clock: int
    edits_applied: int
    parameters: Parameters
    compressed: dict[str, tuple[str, tuple[int, ...], bytes]]
    nbytes: int
    state_bytes: int

    @classmethod
    def of(cls, model: Model[Any], edits_applied: int) -> Checkpoint:
        state = model.export_state()
        compressed = {
            name: (array.dtype.str, array.shape, zlib.compress(array.tobytes(), 1))
            for name, array in state.items()
        }
        nbytes = sum(len(data) for _, _, data in compressed.values())
        return cls(model.clock, edits_applied, model.parameters, compressed, nbytes, size_of(state))

    @property
    def state(self) -> Arrays:
        return {
            name: np.frombuffer(zlib.decompress(data), dtype).reshape(shape)
            for name, (dtype, shape, data) in self.compressed.items()
        }


class Checkpoints:
    def __init__(self, kept: list[Checkpoint], least_gap: int) -> None:
        self._kept = kept
        self._least_gap = least_gap

    @property
    def first(self) -> Checkpoint:
        return self._kept[0]

    @property
    def last(self) -> Checkpoint:
        return self._kept[-1]

    @property
    def nbytes(self) -> int:
        return sum(checkpoint.nbytes for checkpoint in self._kept)

    def latest_by(self, clock: int) -> Checkpoint:
        return self._kept[max(self._count_by(clock) - 1, 0)]

    def is_due(self, clock: int) -> bool:
        gap = max(self._least_gap, max(clock, self.last.clock) * SPACING)
        return clock - self.latest_by(clock).clock >= gap

    def add(self, checkpoint: Checkpoint) -> None:
        kept = self._kept
        kept.insert(self._count_by(checkpoint.clock), checkpoint)
        while len(kept) > MOST or (len(kept) > FEWEST and self.nbytes > BUDGET_BYTES):
            inner = range(1, len(kept) - 1)
            del kept[min(inner, key=lambda index: kept[index + 1].clock - kept[index - 1].clock)]

    def forget_after(self, clock: int) -> None:
        del self._kept[max(self._count_by(clock), 1) :]

    def copy(self) -> Checkpoints:
        return Checkpoints(list(self._kept), self._least_gap)

    def _count_by(self, clock: int) -> int:
        return bisect_right(self._kept, clock, key=lambda checkpoint: checkpoint.clock)
