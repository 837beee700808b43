"""The way that the weights have come since they were last set, for the error surface."""

from __future__ import annotations

import numpy as np

from ..state import Arrays, checked, require
from .network import Floats

# Gaps grow with the trail's age, since most of a descent happens early. Large networks keep less.
FINEST = 24
VALUES_PER_FINENESS = 2000


class Trail:
    def __init__(self, clock: int, weights: Floats) -> None:
        self._origin = self.next_mark = clock
        self._fineness = min(max(VALUES_PER_FINENESS // len(weights), 1), FINEST)
        self.points: list[Floats] = []
        self.mark(weights)

    def mark(self, weights: Floats) -> None:
        """Call this when the clock is at `next_mark`."""
        self.points.append(weights.copy())
        self.next_mark += 1 + (self.next_mark - self._origin) // self._fineness

    def export_state(self) -> Arrays:
        return {"trail": np.array(self.points), "trail_origin": np.array([self._origin], np.int64)}

    @classmethod
    def restored(cls, state: Arrays, clock: int, weight_count: int) -> Trail:
        points = checked(state, "trail", np.float64, (None, weight_count))
        (origin,) = checked(state, "trail_origin", np.int64, (1,), (0, clock)).tolist()
        require(len(points), "the trail is empty")
        trail = cls(origin, points[0])
        for point in points[1:]:
            require(trail.next_mark <= clock, "the trail is too long")
            trail.mark(point)
        require(trail.next_mark > clock, "the trail is too short")
        return trail
