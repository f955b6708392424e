"""What a prediction becomes when its job has outlived it. It never exceeds the request."""

import numpy as np

from schedlab.core.kernels import inline

RULES = ("request", "incremental", "doubling")
_INCREMENTAL, _DOUBLING = 1, 2
# Tsafrir's steps, from a minute to a hundred hours. The last one repeats.
_INCREMENTS_S = 60.0 * np.array([1, 5, 15, 30, 60, 120, 300, 600, 1200, 3000, 6000])


@inline
def corrected_s(rule: int, prediction_s: float, earlier: int, request_s: float) -> float:
    """The next prediction, after so many `earlier` corrections."""
    if rule == _INCREMENTAL:
        return min(prediction_s + _INCREMENTS_S[min(earlier, len(_INCREMENTS_S) - 1)], request_s)
    return min(2 * prediction_s, request_s) if rule == _DOUBLING else request_s
