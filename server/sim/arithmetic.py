"""`exp` and `log` from plain IEEE operations. The system's own differ between machines."""

from __future__ import annotations

import math

from .compiling import subroutine

_LN2 = 0.6931471805599453
_SQRT_HALF = 0.7071067811865476


@subroutine
def exp(x: float) -> float:
    """e**x to a relative error under 1e-12, with x clamped to ±40. It has no branches."""
    small = min(max(x, -40.0), 40.0) * (1.0 / 256.0)
    series = 1.0
    for term in range(10, 0, -1):
        series = 1.0 + series * small * (1.0 / term)
    for _ in range(8):
        series *= series
    return series


@subroutine
def sigmoid(x: float) -> float:
    return 1.0 / (1.0 + exp(-x))


@subroutine
def log(x: float) -> float:
    """The natural logarithm of a positive number, to a relative error under 1e-12."""
    mantissa, exponent = math.frexp(x)
    if mantissa < _SQRT_HALF:
        mantissa, exponent = mantissa * 2.0, exponent - 1
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    series = 0.0
    for term in range(17, 0, -2):
        series = 1.0 / term + series * ratio * ratio
    return 2.0 * ratio * series + exponent * _LN2
