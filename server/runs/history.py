"""A run's metrics over time, in bounded memory."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

CAPACITY = 2048
# Between two looks at edits and checkpoints, which would weigh on a quick step.
SAMPLES_AT_ONCE = 8

_editions = count(1)


def sampling_interval(step: int) -> int:
    """Every step at first, then every second, every fourth..., to stay within `CAPACITY` rows."""
    return 1 << (step // CAPACITY).bit_length()


class History:
    """Rows of a step and its metrics."""

    def __init__(self, names: Iterable[str], rows: NDArray[np.float64] | None = None) -> None:
        self.names = tuple(names)
        self._table = np.empty((CAPACITY + 1, 1 + len(self.names)))
        self._replace(self._table[:0] if rows is None else rows)

    @property
    def rows(self) -> NDArray[np.float64]:
        return self._table[: self._length]

    @property
    def last_step(self) -> int:
        return int(self._table[self._length - 1, 0]) if self._length else -1

    @property
    def nbytes(self) -> int:
        return self._table.nbytes

    def next_samples(self, step: int) -> range:
        """The next few steps after `step` that should be recorded, evenly spaced."""
        after = max(step, self.last_step)
        interval = sampling_interval(after)
        first = (after // interval + 1) * interval
        return range(
            first, min(first + SAMPLES_AT_ONCE * interval, CAPACITY * interval + 1), interval
        )

    def row_after(self, step: int) -> NDArray[np.float64] | None:
        """The first that is already recorded."""
        if step >= self.last_step:
            return None
        row: NDArray[np.float64] = self.rows[np.searchsorted(self.rows[:, 0], step, "right")]
        return row

    def record(self, step: int, metrics: Mapping[str, float]) -> None:
        if self._length >= CAPACITY:
            self._replace(self.rows[self.rows[:, 0] % sampling_interval(step) == 0])
        self._table[self._length] = (step, *map(metrics.__getitem__, self.names))
        self._length += 1

    def forget_after(self, step: int) -> None:
        if self.last_step > step:
            self._replace(self.rows[self.rows[:, 0] <= step])

    def copy(self) -> History:
        return History(self.names, self.rows)

    def _replace(self, rows: NDArray[np.float64]) -> None:
        self._length = len(rows)
        self._table[: len(rows)] = rows
        # Within one edition rows are only appended, so a page need fetch only the new ones.
        self.edition = next(_editions)
