"""Small statistics for the policies, written for histories of at most 30 samples."""

import numpy as np

from schedlab.core.kernels import kernel, lesser, loop

FIT_SAMPLES = 10
# Arrays are padded to this length, or to a multiple of the lanes, so that loops are vectorised.
_WIDTH, _LANES = 32, 4


@loop
def _rank(padded: np.ndarray, ranks: np.ndarray) -> None:
    for each in range(len(ranks)):
        below = 0
        for other in range(_WIDTH):
            below += padded[other] < padded[each]
        ranks[each] = below


@kernel
def _by_insertion(values: np.ndarray) -> np.ndarray:
    """Sort in place. numba's own sort would add seconds to the first run."""
    for end in range(1, len(values)):
        while end and values[end - 1] > values[end]:
            values[end - 1], values[end] = values[end], values[end - 1]
            end -= 1
    return values


@kernel
def ascending(values: np.ndarray) -> np.ndarray:
    """A sorted copy. At this size it is quickest to count the values that lie below each."""
    if len(values) > _WIDTH:  # never in a simulation
        return _by_insertion(values.copy())
    ordered, ranks = np.full(_WIDTH, np.inf), np.empty(_WIDTH, np.uint64)
    for each in range(len(values)):
        ordered[each] = values[each]
    _rank(ordered, ranks)
    ordered[:] = -np.inf
    for each in range(len(values)):
        ordered[ranks[each]] = values[each]
    for each in range(1, len(values)):  # equal values share a rank, and leave gaps after it
        if ordered[each] == -np.inf:
            ordered[each] = ordered[each - 1]
    return ordered[: len(values)]


@loop
def median_of_sorted(ordered: np.ndarray) -> float:
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2


@loop
def _radius(ordered: np.ndarray, centre: float, count: int) -> float:
    """The least distance from `centre` within which `count` values lie. They are neighbours."""
    least = np.inf
    for first in range(len(ordered) - count + 1):
        below, above = centre - ordered[first], ordered[np.uint64(first + count - 1)] - centre
        radius = below if below > above else above
        least = lesser(radius, least)
    return least


@loop
def median_deviation(ordered: np.ndarray) -> float:
    """The median distance from the median."""
    centre, size = median_of_sorted(ordered), len(ordered)
    return (_radius(ordered, centre, (size + 1) // 2) + _radius(ordered, centre, size // 2 + 1)) / 2


# For the last ten samples, oldest first.
_AGE = np.arange(FIT_SAMPLES - 1, -1, -1.0)
TRICUBE = (1 - (_AGE / _AGE[0]) ** 3) ** 3


def _forecaster(weights: np.ndarray) -> np.ndarray:
    """A weighted line's forecast is a fixed combination of the samples. These are its factors."""
    design = np.column_stack([np.ones(FIT_SAMPLES), -_AGE])
    weighted = design.T * weights
    return np.ones(2) @ np.linalg.solve(weighted @ design, weighted)


PLAIN_FORECAST = _forecaster(np.ones(FIT_SAMPLES))
TRICUBE_FORECAST = _forecaster(TRICUBE)


@loop
def forecast(history: np.ndarray, factors: np.ndarray) -> float:
    total = 0.0
    for index in range(FIT_SAMPLES):
        total += factors[index] * history[len(history) - FIT_SAMPLES + index]
    return total


@loop
def _line(samples: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """Weighted least squares: the level at the latest sample, and the rise in one step."""
    w = wx = wy = wxx = wxy = 0.0
    for index in range(FIT_SAMPLES):
        weight, x, y = weights[index], -_AGE[index], samples[index]
        w, wx, wy = w + weight, wx + weight * x, wy + weight * y
        wxx, wxy = wxx + weight * x * x, wxy + weight * x * y
    slope = (w * wxy - wx * wy) / (w * wxx - wx * wx)
    return (wy - slope * wx) / w, slope


@kernel
def robust_forecast(history: np.ndarray) -> float:
    """Fit, weigh outliers down by the bisquare of their residuals, and fit once more."""
    samples = history[-FIT_SAMPLES:]
    level, slope = _line(samples, TRICUBE)
    residuals = np.abs(samples - (level - slope * _AGE))
    scale = 6 * median_of_sorted(ascending(residuals))
    if scale > 1e-12:
        bisquare = np.maximum(1 - (residuals / scale) ** 2, 0.0) ** 2
        level, slope = _line(samples, TRICUBE * bisquare)
    return level + slope


@loop
def _scatter(history: np.ndarray, matrix: np.ndarray) -> None:
    """Fill the upper triangle with the sums of products of the rows' deviations from their mean."""
    for vm in range(len(history)):
        for other in range(vm, len(history)):
            mean, other_mean = history[vm].mean(), history[other].mean()
            for sample in range(history.shape[1]):
                own = history[vm, sample] - mean
                matrix[vm, other] += own * (history[other, sample] - other_mean)


@loop
def _scatter_short(history: np.ndarray, deviations: np.ndarray, matrix: np.ndarray) -> None:
    """The same for at most `_WIDTH` samples, of which each has `_WIDTH` entries in `deviations`."""
    vms, samples = history.shape
    for vm in range(vms):
        mean = history[vm].mean()
        for sample in range(samples):
            deviations[sample * _WIDTH + vm] = history[vm, sample] - mean
    for vm in range(vms):
        for other in range(np.uint64(vm - vm % _LANES), np.uint64(matrix.shape[1])):
            total = 0.0
            for start in range(0, _WIDTH * _WIDTH, _WIDTH):
                total += deviations[start + vm] * deviations[np.uint64(start) + other]
            matrix[vm, other] = total


@loop
def _invert(matrix: np.ndarray, own: np.ndarray, scaled: np.ndarray, diagonal: np.ndarray) -> bool:
    """Find the diagonal of a scatter matrix's inverse, or return False if it has none.

    Gaussian elimination factors it as L D L', and leaves the inverse of L in the lower triangle.
    """
    for pivot in range(len(matrix)):
        left = matrix[pivot, pivot]
        if left <= 1e-10 * own[pivot] or own[pivot] < 1e-24:
            return False
        matrix[pivot, pivot], scale = 1.0, 1 / left
        for column in range(len(scaled)):
            scaled[column] = matrix[pivot, column] * scale
        for column in range(pivot + 1):
            diagonal[column] += scaled[column] * matrix[pivot, column]
        for row in range(pivot + 1, len(matrix)):
            factor, entries = matrix[pivot, row], matrix[row]
            for column in range(len(scaled)):
                entries[column] -= factor * scaled[column]
            entries[pivot] = -factor * scale
    return True


@kernel
def r_squared(history: np.ndarray) -> np.ndarray:
    """How well each row is explained by the others and an intercept. Empty if unsolvable.

    One inverse gives all the regressions: R² = 1 - 1 / (S[i, i] x inverse(S)[i, i]).
    """
    vms, samples = history.shape
    if vms < 2 or samples <= vms:
        return np.empty(0)
    columns = vms + -vms % _LANES
    matrix, diagonal = np.zeros((vms, columns)), np.zeros(vms)
    if samples <= _WIDTH:  # always, in a simulation
        _scatter_short(history, np.zeros(_WIDTH * _WIDTH), matrix)
    else:
        _scatter(history, matrix)
    own = np.diag(matrix)
    if not _invert(matrix, own, np.empty(columns), diagonal):
        return np.empty(0)
    return 1 - 1 / (own * diagonal)


@loop
def correlation_with_rest(own: np.ndarray, total: np.ndarray) -> float:
    """Pearson's r between a VM's history and that of the rest of its host; 0 if either is flat."""
    own_mean = own.mean()
    rest_mean = total.mean() - own_mean
    xx = yy = xy = 0.0
    for sample in range(len(own)):
        x, y = own[sample] - own_mean, total[sample] - own[sample] - rest_mean
        xx, yy, xy = xx + x * x, yy + y * y, xy + x * y
    return xy / np.sqrt(xx * yy) if min(xx, yy) > 1e-24 else 0.0
