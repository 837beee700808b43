"""Limits on how often something may be asked for."""

from __future__ import annotations

import threading
from time import monotonic

from cachetools import LRUCache

MAX_REMEMBERED = 10_000


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = burst, monotonic()

    def spend(self, cost: float = 1) -> bool:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        affordable = self._tokens >= cost
        self._tokens -= cost * affordable
        return affordable


class AddressAllowances:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._allowances = LRUCache[str, Allowance](MAX_REMEMBERED)
        self._lock = threading.Lock()

    def spend(self, address: str, cost: float) -> bool:
        with self._lock:
            fresh = Allowance(self._per_second, self._burst)
            return self._allowances.setdefault(address, fresh).spend(cost)
