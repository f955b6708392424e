"""Each VM's use in the next interval: its mean, variance and third moment, from its history."""

import threading
from typing import NamedTuple

import numpy as np

from schedlab.core.kernels import greater, inline, loop

SAMPLES = 288  # of the history, that are looked at

# The weight of a new sample in averages with half-lives of 2, 16 and 96 samples.
_FAST, _SLOW, _SLOWEST = (1 - 0.5 ** (1 / half_life) for half_life in (2, 16, 96))
# Before a VM has shown otherwise, it is taken to err by a tenth of its size, upwards at times.
_PRIOR_VARIANCE, _PRIOR_THIRD = 0.01, 0.0005
_RECENT_SHARE = 0.15  # of the variance, that comes from the recent errors


class Forecast(NamedTuple):
    """In shares of each VM's MIPS, and powers of them."""

    mean: np.ndarray
    variance: np.ndarray
    third: np.ndarray  # of the errors upwards, which are those that overload a host


class _Averages(NamedTuple):
    """What is known of each VM from its samples so far."""

    seen: np.ndarray
    fast: np.ndarray
    slow: np.ndarray
    recent: np.ndarray  # this and the next two: of the errors
    variance: np.ndarray
    third: np.ndarray
    products: np.ndarray  # this and the next: sums for the least squares
    squares: np.ndarray


class _Forecaster:
    """The averages over some samples, which can be carried on to a history that extends them."""

    def __init__(self, vms: int) -> None:
        self._known = _Averages(*np.zeros((len(_Averages._fields), vms)))
        self._known.recent[:] = self._known.variance[:] = _PRIOR_VARIANCE
        self._known.third[:] = _PRIOR_THIRD
        self._by_time, self._taken, self._lean = np.empty((SAMPLES, vms)), 0, 0.0

    def leads_to(self, by_time: np.ndarray) -> bool:
        # As bits, so that NaN equals NaN. A window that has slid on fails at its first sample.
        ours, theirs = (each[: self._taken].view(np.int64) for each in (self._by_time, by_time))
        return np.array_equal(ours[:1], theirs[:1]) and np.array_equal(ours, theirs)

    def carry_on(self, by_time: np.ndarray) -> Forecast:
        known, new = self._known, self._by_time[self._taken : len(by_time)]
        new[:] = by_time[self._taken :]
        self._taken, self._lean = len(by_time), _learn(known, new, self._lean)
        return Forecast(
            mean=known.slow + self._lean * (known.fast - known.slow),
            variance=known.variance + _RECENT_SHARE * (known.recent - known.variance),
            third=known.third.copy(),
        )


# A planner's history mostly gains one sample from call to call. Carrying on from the last call
# gives the same answer as starting again.
_last = threading.local()


def forecast(history: np.ndarray) -> Forecast:
    """From a row of samples for each VM, oldest first, with NaN where it did not exist.

    The mean lies between a slow and a fast moving average, at the point that has forecast best for
    all VMs together. The other two moments are moving averages of that forecast's own errors.
    """
    by_time = np.asarray(history[:, -SAMPLES:], float).T
    forecaster = vars(_last).pop("forecaster", None)  # so that Ctrl-C leaves none half done
    if forecaster is None or not forecaster.leads_to(by_time):
        forecaster = _Forecaster(len(history))
    ahead = forecaster.carry_on(by_time)
    _last.forecaster = forecaster
    return ahead


@loop
def _learn(known: _Averages, by_time: np.ndarray, lean: float) -> float:
    """Take in the samples. `lean` is how far towards the fast average; returns its new value."""
    for time in range(len(by_time)):
        for vm in range(by_time.shape[1]):
            _take_in(known, vm, by_time[time, vm], lean)
        lean = min(max(_total(known.products) / (_total(known.squares) + 1e-12), 0.0), 1.0)
    return lean


@inline
def _take_in(known: _Averages, vm: int, sample: float, lean: float) -> None:
    """Weights of 0 stand in for branches, so that the processor does several VMs at a time."""
    seen, fast, slow = known.seen[vm], known.fast[vm], known.slow[vm]
    exists, sample = (0.0, 0.0) if np.isnan(sample) else (1.0, sample)
    scored = exists if seen else 0.0  # a first sample had no forecast
    even = 1 / (seen + 1)  # early on, an average weighs all of its samples alike
    lead, slowest = scored * (fast - slow), scored * greater(even, _SLOWEST)
    error = sample - slow - lean * lead
    known.seen[vm] = seen + exists
    known.fast[vm] = fast + exists * greater(even, _FAST) * (sample - fast)
    known.slow[vm] = slow + exists * greater(even, _SLOW) * (sample - slow)
    known.recent[vm] += scored * greater(even, _SLOW) * (error**2 - known.recent[vm])
    known.variance[vm] += slowest * (error**2 - known.variance[vm])
    known.third[vm] += slowest * (greater(error, 0.0) ** 3 - known.third[vm])
    known.products[vm] += (sample - slow) * lead
    known.squares[vm] += lead * lead


@inline
def _total(values: np.ndarray) -> float:
    """A sum in four parts, so that no addition waits for the one before."""
    whole, first, second, third, fourth = len(values) // 4, 0.0, 0.0, 0.0, 0.0
    for group in range(whole):
        first += values[4 * group]
        second += values[4 * group + 1]
        third += values[4 * group + 2]
        fourth += values[4 * group + 3]
    for position in range(4 * whole, len(values)):
        first += values[position]
    return first + second + third + fourth
