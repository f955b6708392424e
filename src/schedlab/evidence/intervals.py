"""Estimates with 95% intervals. Each value passed in is one unit: a day, a window, a seed."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from schedlab.core.errors import InputError


class Estimate(NamedTuple):
    """A value with its 95% interval, and the number of units, such as days, behind it."""

    value: float
    low: float
    high: float
    units: int

    def map(self, monotone: Callable[[float], float]) -> "Estimate":
        """The same estimate on another scale, such as a saving instead of a ratio."""
        ends = sorted((float(monotone(self.low)), float(monotone(self.high))))
        return Estimate(float(monotone(self.value)), ends[0], ends[1], self.units)

    def __repr__(self) -> str:
        return f"{self.value:.4g} [{self.low:.4g}, {self.high:.4g}] (n = {self.units})"


def mean_interval(values: ArrayLike) -> Estimate:
    """The mean with Student's interval, which is safer than a bootstrap for a few units.

    Parameters
    ----------
    values
        One for each independent unit.

    Returns
    -------
    Estimate
        Its `value`, the `low` and `high` ends of its 95% interval, and the number of `units`.

    Examples
    --------
    >>> mean_interval([9, 10, 11])
    10 [7.516, 12.48] (n = 3)
    """
    sample = np.asarray(values, dtype=float)
    n = len(sample)
    if n < 2 or not np.isfinite(sample).all():
        return Estimate(float(sample[0]) if n == 1 else math.nan, math.nan, math.nan, n)
    mean = float(sample.mean())
    margin = float(special.stdtrit(n - 1, 0.975) * sample.std(ddof=1) / math.sqrt(n))
    return Estimate(mean, mean - margin, mean + margin, n)


def _pairs(first: Any, second: Any) -> tuple[np.ndarray, np.ndarray]:
    if len(first) != len(second):
        raise InputError(f"cannot pair {len(first)} values with {len(second)}")
    labelled = isinstance(first, pd.Series) and isinstance(second, pd.Series)
    if labelled and not first.index.equals(second.index):
        if first.index.has_duplicates or not first.index.isin(second.index).all():
            raise InputError("cannot pair two series whose indices name different units")
        second = second.reindex(first.index)
    return np.asarray(first, dtype=float), np.asarray(second, dtype=float)


def paired_difference(values: ArrayLike, baseline: ArrayLike) -> Estimate:
    """The mean of `values - baseline`.

    Parameters
    ----------
    values, baseline
        One of each for each unit. Series are matched by their index, anything else by position.

    Returns
    -------
    Estimate
        Its `value`, the `low` and `high` ends of its 95% interval, and the number of `units`.

    Examples
    --------
    >>> paired_difference([19, 30, 41], [10, 20, 30])
    10 [7.516, 12.48] (n = 3)
    """
    return mean_interval(np.subtract(*_pairs(values, baseline)))


def paired_ratio(values: ArrayLike, baseline: ArrayLike) -> Estimate:
    """The geometric mean of `values / baseline`. It is NaN if any of them is 0.

    Parameters
    ----------
    values, baseline
        One of each for each unit. Series are matched by their index, anything else by position.

    Returns
    -------
    Estimate
        Its `value`, the `low` and `high` ends of its 95% interval, and the number of `units`.

    Examples
    --------
    >>> round(paired_ratio([2, 8], [1, 1]).value, 9)
    4.0
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        return mean_interval(np.log(np.divide(*_pairs(values, baseline)))).map(math.exp)


def _samples(strata: np.ndarray, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """The rows of each sample, in which every row gives way to one of its own stratum."""
    rng, codes = np.random.default_rng(seed), pd.factorize(strata, use_na_sentinel=False)[0]
    order, sizes = np.argsort(codes, kind="stable"), np.bincount(codes)
    first = (sizes.cumsum() - sizes)[codes]
    return (order[first + rng.integers(sizes[codes])] for _ in range(resamples))


def bootstrap(
    statistic: Callable[..., float],
    *columns: ArrayLike,
    strata: ArrayLike | None = None,
    resamples: int = 2000,
    seed: int = 0,
) -> Estimate:
    """A percentile interval for `statistic(*columns)`. All columns' rows are resampled together.

    Parameters
    ----------
    statistic
        A function of the columns.
    *columns
        Arrays with a row for each unit.
    strata
        A label for each row, such as the log that a window is of. Rows are then resampled among
        those of the same label, so the interval speaks of these strata and of no others.
    resamples, seed
        How many samples are drawn, and from what seed.

    Returns
    -------
    Estimate
        Its `value`, the `low` and `high` ends of its 95% interval, and the number of `units`.

    Examples
    --------
    >>> bootstrap(np.median, [1, 2, 3, 4, 100])
    3 [1, 100] (n = 5)
    """
    arrays = [np.asarray(column) for column in columns]
    n = len(arrays[0])
    if strata is not None and np.shape(strata) != (n,):
        raise InputError(f"strata: should have one label for each of the {n} rows")
    value = float(statistic(*arrays))
    if n < 2:
        return Estimate(value, math.nan, math.nan, n)
    draws = _samples(np.zeros(n) if strata is None else np.asarray(strata), resamples, seed)
    replicates = [statistic(*(array[rows] for array in arrays)) for rows in draws]
    low, high = np.quantile(replicates, [0.025, 0.975])
    return Estimate(value, float(low), float(high), n)
