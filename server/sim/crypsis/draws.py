"""Random numbers by the array."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel
from ..randomness import Generator, uniform


def uniforms(generator: Generator, *shape: int) -> NDArray[np.float64]:
    numbers = np.empty(shape)
    _fill(generator, numbers.reshape(-1))
    return numbers


@kernel
def _fill(generator: Generator, numbers: NDArray[np.float64]) -> None:
    for index in range(len(numbers)):
        numbers[index] = uniform(generator)
