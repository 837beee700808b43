"""Random numbers (SplitMix64) whose whole state is one array, saved with the rest of a model.

The draws are kernels so that a plain Python twin can make exactly the same ones.
"""

from __future__ import annotations

import hashlib
import math

import numpy as np
from numpy.typing import NDArray

from .arithmetic import log
from .compiling import kernel

Generator = NDArray[np.uint64]

NEVER = 1 << 60


def stream(seed: int, purpose: str) -> Generator:
    """An independent generator for each purpose, so that drawing for one never shifts another."""
    digest = hashlib.sha256(f"{seed} {purpose}".encode()).digest()
    return np.array([int.from_bytes(digest[:8], "little")], dtype=np.uint64)


@kernel
def bits(generator: Generator) -> np.uint64:
    generator[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed: np.uint64 = generator[0]
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


@kernel
def uniform(generator: Generator) -> float:
    """A number in [0, 1)."""
    return float(np.int64(bits(generator) >> np.uint64(11))) * 2.0**-53


@kernel
def below(generator: Generator, bound: int) -> int:
    """A whole number in [0, bound), for a bound under 2**31."""
    return int((np.int64(bits(generator) >> np.uint64(32)) * bound) >> 32)


@kernel
def normal(generator: Generator) -> float:
    """A standard normal number, by Marsaglia's polar method."""
    while True:
        x = 2.0 * uniform(generator) - 1.0
        y = 2.0 * uniform(generator) - 1.0
        radius_squared = x * x + y * y
        if 0.0 < radius_squared < 1.0:
            return x * math.sqrt(-2.0 * log(radius_squared) / radius_squared)


@kernel
def misses(generator: Generator, chance: float) -> int:
    """How many trials fail before the next success: one draw in place of one a trial."""
    if chance >= 1.0:
        return 0
    if 1.0 - chance >= 1.0:
        return NEVER
    return int(min(log(1.0 - uniform(generator)) / log(1.0 - chance), float(NEVER)))
