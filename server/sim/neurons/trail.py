"""The way that the weights have come since they were last set, for the error surface."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..state import Arrays, checked, require
from .network import Floats

FOLLOWED = 128
"""Of a larger network only the last weights are followed: those nearest to the output."""
FINEST, VALUES_PER_FINENESS = 16, 512


class Trail:
    """Gaps between its points grow with its age, since most of a descent happens early."""

    def __init__(self, clock: int, weights: NDArray[np.floating]) -> None:
        self._origin = self.next_mark = clock
        self._fineness = min(VALUES_PER_FINENESS // len(weights[-FOLLOWED:]), FINEST)
        self._points: list[NDArray[np.float32]] = []
        self.mark(weights)

    def mark(self, weights: NDArray[np.floating]) -> None:
        """Call this when the clock is at `next_mark`."""
        self._points.append(weights[-FOLLOWED:].astype(np.float32))
        self.next_mark += 1 + (self.next_mark - self._origin) // self._fineness

    def path(self, weights: Floats, numbers: tuple[int, int]) -> Floats:
        """A row for each moment up to the present, or for that alone if either is not followed."""
        from_the_end = [number - len(weights) for number in numbers]
        points = self._points if min(from_the_end) >= -FOLLOWED else []
        return np.vstack([*(point[from_the_end] for point in points), weights[from_the_end]])

    def export_state(self) -> Arrays:
        return {"trail": np.array(self._points), "trail_origin": np.array([self._origin], np.int64)}

    @classmethod
    def restored(cls, state: Arrays, clock: int, weight_count: int) -> Trail:
        points = checked(state, "trail", np.float32, (None, min(weight_count, FOLLOWED)))
        (origin,) = checked(state, "trail_origin", np.int64, (1,), (0, clock)).tolist()
        require(len(points), "the trail is empty")
        trail = cls(origin, points[0])
        for point in points[1:]:
            require(trail.next_mark <= clock, "the trail is too long")
            trail.mark(point)
        require(trail.next_mark > clock, "the trail is too short")
        return trail
