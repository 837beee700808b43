"""Sparse copies of a run's past. Any other moment is a short replay from one of them."""

from __future__ import annotations

import copy
import zlib
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sim.model import Model
from ..sim.parameters import Parameters
from ..sim.state import Arrays, size_of

BUDGET_BYTES = 4 << 20
# What a server reckons with for each run. It allows more while it has room.
LEAST_BUDGET_BYTES = 512 << 10
MOST = 128
FEWEST = 4
NOWHERE = 1 << 62
# A new checkpoint is due after this share of the run so far, so long runs rarely pay for one.
SPACING = 1 / 96
# Nor is one due before the model has worked this long for each byte to compress: about 40 times
# what compressing costs.
WORK_SECONDS_PER_BYTE = 5e-7
LEAST_WORK_SECONDS = 0.02
SAMPLE_BYTES = 2048


@dataclass(frozen=True)
class Checkpoint:
    clock: int
    edits_applied: int
    parameters: Parameters
    compressed: dict[str, tuple[str, tuple[int, ...], bytes]]
    nbytes: int
    state_bytes: int
    model_bytes: int
    """The working memory of a model that is restored from it."""

    @classmethod
    def of(cls, model: Model[Any], edits_applied: int) -> Checkpoint:
        state = model.export_state()
        compressed = {
            name: (array.dtype.str, array.shape, _compressed(array))
            for name, array in state.items()
        }
        nbytes = sum(len(data) for _, _, data in compressed.values())
        sizes = nbytes, size_of(state), model.nbytes
        return cls(model.clock, edits_applied, model.parameters, compressed, *sizes)

    @property
    def state(self) -> Arrays:
        return {
            name: np.frombuffer(zlib.decompress(data), dtype).reshape(shape)
            for name, (dtype, shape, data) in self.compressed.items()
        }


def _compressed(array: NDArray[Any]) -> bytes:
    """Random digits take longest to compress and gain nothing, so a sample is tried first."""
    data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
    sample = data[len(data) // 2 : len(data) // 2 + SAMPLE_BYTES]
    is_noise = len(sample) == SAMPLE_BYTES and len(zlib.compress(sample, 1)) > 0.85 * SAMPLE_BYTES
    return zlib.compress(data, 0 if is_noise else 1)


class Checkpoints:
    """Evenly spread, and closer together around the moment that was last sought."""

    def __init__(self, first: Checkpoint) -> None:
        self._kept = [first]
        self.focus = NOWHERE
        self._budget = BUDGET_BYTES
        self._ticks_timed = 0.0
        self._seconds_timed = 0.0

    @property
    def first(self) -> Checkpoint:
        return self._kept[0]

    @property
    def last(self) -> Checkpoint:
        return self._kept[-1]

    @property
    def nbytes(self) -> int:
        return sum(checkpoint.nbytes for checkpoint in self._kept)

    def latest_by(self, clock: int, edits: int = NOWHERE) -> Checkpoint:
        return self._kept[max(self._count_by(clock, edits) - 1, 0)]

    def note_work(self, ticks: int, seconds: float) -> None:
        """Learn the model's pace, which can vary a millionfold with its settings."""
        fading = 1 / (1 + seconds)
        self._ticks_timed = fading * self._ticks_timed + ticks
        self._seconds_timed = fading * self._seconds_timed + seconds

    def next_stop(self, clock: int) -> int:
        """Halfway to the focus, so that a step back from there has little to replay."""
        return (clock + self.focus + 1) // 2 if clock < self.focus else NOWHERE

    def is_due(self, clock: int) -> bool:
        # Asked after every step, and nearly always at the newest end of the run.
        latest = self._kept[-1] if clock >= self._kept[-1].clock else self.latest_by(clock)
        ticks = clock - latest.clock
        work = max(LEAST_WORK_SECONDS, WORK_SECONDS_PER_BYTE * latest.state_bytes)
        worthwhile = ticks * self._seconds_timed >= work * self._ticks_timed
        return worthwhile and ticks >= self._wanted_gap(clock)

    def add(self, checkpoint: Checkpoint) -> None:
        self._kept.insert(self._count_by(checkpoint.clock), checkpoint)
        self.keep_within(self._budget)

    def keep_within(self, budget: int) -> None:
        """With no budget at all, only the first and the last stay."""
        kept, self._budget, fewest = self._kept, budget, FEWEST if budget else 2

        def loss(index: int) -> float:
            gap = kept[index + 1].clock - kept[index - 1].clock
            return gap / self._wanted_gap(kept[index].clock)

        while len(kept) > MOST or (len(kept) > fewest and self.nbytes > budget):
            del kept[min(range(1, len(kept) - 1), key=loss)]

    def forget_after(self, clock: int, edits: int) -> None:
        del self._kept[max(self._count_by(clock, edits), 1) :]

    def copy(self) -> Checkpoints:
        twin = copy.copy(self)
        twin._kept = list(self._kept)
        return twin

    def _wanted_gap(self, clock: int) -> float:
        return max(1, min(max(clock, self.last.clock) * SPACING, abs(self.focus - clock)))

    def _count_by(self, clock: int, edits: int = NOWHERE) -> int:
        return min(
            bisect_right(self._kept, clock, key=lambda checkpoint: checkpoint.clock),
            bisect_right(self._kept, edits, key=lambda checkpoint: checkpoint.edits_applied),
        )
