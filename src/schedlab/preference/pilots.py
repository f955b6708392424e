"""What one core of a platform yields on average, as pilots queue, boot, run and expire."""

from functools import lru_cache

import numpy as np

from schedlab.preference.options import Platform

FOREVER_S = 1e40
_ATTEMPTS = 4096  # drawn to find what a pilot loses at its wall time
_CORES, _PILOTS, _KNOTS = 1024, 32, 129  # drawn and kept to find when cores are up


def allowance_s(platform: Platform) -> float:
    """The wall time, with enough slack that tasks which fit exactly are not killed by rounding."""
    return (platform.wall_time_s or np.inf) * (1 + 1e-9)


@lru_cache(maxsize=256)
def up_share(platform: Platform) -> float:
    """The long-run share of time for which a core can run tasks."""
    if platform.wall_time_s is None:
        return 1.0
    down_s = float(np.mean(platform.wait_s)) + platform.boot_s
    return platform.wall_time_s / (platform.wall_time_s + down_s)


def tasks_per_up_second(samples: np.ndarray, platform: Platform) -> float:
    """The rate at which a running core finishes tasks.

    A failed attempt wastes half a task on average, and each pilot loses its last attempt.
    """
    rate = (1 - platform.failure_rate) / (samples.mean() * (1 - platform.failure_rate / 2))
    if platform.wall_time_s is None:
        return rate
    lost_s = _killed_s(samples.tobytes(), platform.failure_rate, allowance_s(platform))
    return rate * (1 - lost_s / allowance_s(platform))


@lru_cache(maxsize=1024)
def _killed_s(samples: bytes, failure_rate: float, wall_time_s: float) -> float:
    """How long an attempt has run, on average, when its pilot expires.

    Attempts are laid end to end in a ring. The one that a pilot loses opens the next pilot.
    """
    rng, runtimes = np.random.default_rng(0), np.frombuffer(samples)
    attempts = rng.permutation(runtimes[np.arange(_ATTEMPTS) * len(runtimes) // _ATTEMPTS])
    attempts *= np.where(rng.random(_ATTEMPTS) < failure_rate, rng.random(_ATTEMPTS), 1)
    starts = np.r_[0, attempts.cumsum()]
    expiry = (starts[:-1] + wall_time_s) % starts[-1]
    killed = starts.searchsorted(expiry, "right") - 1
    return float((expiry - starts[killed])[killed].mean())


@lru_cache(maxsize=256)
def up_time(platform: Platform) -> tuple[np.ndarray, np.ndarray]:
    """Knots of the mean time that a core has been up, by the time since its first pilot queued.

    The first pilots are drawn, since all cores start in step. After them the long-run share holds.
    """
    pilots = _PILOTS if platform.wall_time_s else 1
    waits = np.sort(platform.wait_s)[np.arange(_CORES) * len(platform.wait_s) // _CORES]
    down = np.random.default_rng(0).permuted(np.tile(waits, (pilots, 1)), axis=1) + platform.boot_s
    wall_time_s = platform.wall_time_s or FOREVER_S
    ends = (down + wall_time_s).cumsum(axis=0)
    starts = np.vstack([np.zeros(_CORES), ends[:-1]]) + down
    events = np.sort(np.r_[starts.ravel(), ends.ravel()])
    horizon = ends[-1].min() if platform.wall_time_s else starts.max()
    events = events[events <= horizon]
    knots = np.unique(np.r_[0, events[np.linspace(0, len(events) - 1, _KNOTS).astype(int)]])
    up = (time_since(starts, knots) - time_since(ends, knots)) / _CORES
    return np.r_[knots, FOREVER_S], np.r_[up, FOREVER_S * up_share(platform)]


def time_since(events: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """At each moment, the summed age of the events that are past."""
    ordered = np.sort(events, axis=None)
    past = ordered.searchsorted(moments)
    return past * moments - np.r_[0, ordered.cumsum()][past]
