"""`exp` and `log` in plain arithmetic, accurate to a few units in the last place.

A loop that calls the C library's runs one value at a time. With these the compiler does several
at once, and forecasts are little else. With `math.exp` and `math.log`, a default run takes 1.7 to
2.8 times the CPU time under `cantelli`, and 1.3 to 2.6 times under `mean`.
"""

import math
from typing import Any

import numpy as np

from schedlab.core.kernels import cached

_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10  # multiples of the first are exact
_FRACTION_BITS, _BIAS = 52, 1023  # of a double
_MAX_POWER = 700.0
_SQRT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(np.int64))
_EXP_SERIES = tuple(1 / math.factorial(k) for k in range(14))
_ATANH_SERIES = tuple(1 / k for k in range(1, 29, 2))


def _fused(function: Any) -> Any:
    """`kernels.inline`, with a product and a sum done in one instruction where there is one."""
    flags = {"forceinline": True, "_nrt": False, "error_model": "numpy", "fastmath": {"contract"}}
    return cached(function, __name__, **flags)


@_fused
def _polynomial(terms: tuple[float, ...], x: float) -> float:
    """A polynomial of 14 terms, by Estrin's scheme, whose products do not wait for each other."""
    x2 = x * x
    x4 = x2 * x2
    first = (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * x2
    second = (terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * x2
    third = (terms[8] + terms[9] * x) + (terms[10] + terms[11] * x) * x2
    return (first + second * x4) + (third + (terms[12] + terms[13] * x) * x4) * (x4 * x4)


@_fused
def exp(power: float) -> float:
    """e**power. Powers beyond ±700 are taken as ±700."""
    power = min(max(power, -_MAX_POWER), _MAX_POWER)
    doublings = np.rint(power * (1 / math.log(2)))
    rest = power - doublings * _LN2_HIGH - doublings * _LN2_LOW
    scale = np.int64((np.int64(doublings) + _BIAS) << _FRACTION_BITS).view(np.float64)
    return _polynomial(_EXP_SERIES, rest) * scale


@_fused
def log(x: float) -> float:
    """The natural logarithm of a positive, finite number above 1e-300."""
    bits = np.float64(x).view(np.int64)
    doublings = (bits - _SQRT_HALF_BITS) >> _FRACTION_BITS
    near_one = np.int64(bits - (doublings << _FRACTION_BITS)).view(np.float64)
    ratio = (near_one - 1) / (near_one + 1)
    return doublings * math.log(2) + 2 * ratio * _polynomial(_ATANH_SERIES, ratio * ratio)
