"""Anomalies in machine metrics, and what a longer sampling interval loses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.telemetry.inputs import Source, metrics_of

BLOCK_S = 6 * 3600
_HISTORY = 10  # bins
_ANOMALOUS = 5  # standard deviations, which Gaussian noise passes about once in 1,000 readings
_FLAT = 0.01  # of a series' mean size. A smaller spread is rounding, and makes no anomaly or peak


class _Series(NamedTuple):
    """Readings, sorted by series and time. A series is one metric of one node."""

    id: np.ndarray
    time_s: np.ndarray
    value: np.ndarray
    flat: np.ndarray  # the spread that counts as none


def anomalies(metrics: Source, interval_s: float = 300, top: int = 20) -> pd.DataFrame:
    """The means over `interval_s` that lie furthest from their series' previous ten, as z-scores.

    The columns are `time_s`, `node`, `metric`, `value` and `z`.

    Parameters
    ----------
    metrics
        A path, a trace, or a data frame of `time`, `node`, `metric` and `value`. Times are dates or
        seconds.
    interval_s
        The length of each mean.
    top
        How many to return.

    Examples
    --------
    >>> watts = [100, 101] * 10 + [400]
    >>> power = pd.DataFrame({"time": range(0, 1260, 60), "node": "n1", "value": watts})
    >>> anomalies(power.assign(metric="power"), interval_s=60, top=1)["value"].tolist()
    [400.0]
    """
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}")
    readings, series = _series(metrics_of(metrics).table)
    bins, first, _ = _coarsen(series, interval_s, snapshots=False)
    z = _z_scores(bins, interval_s)
    scored = np.flatnonzero(~np.isnan(z))
    worst = scored[np.argsort(-np.abs(z[scored]), kind="stable")[:top]]
    found = readings.iloc[first[worst]].reset_index(drop=True)
    return found.assign(time_s=bins.time_s[worst], value=bins.value[worst], z=z[worst])


def sampling_loss(
    metrics: Source, intervals_s: Sequence[float] = (120, 300, 600), *, snapshots: bool = False
) -> pd.DataFrame:
    """What is lost if each interval keeps its mean, or with `snapshots` its first reading.

    There is a row for each `interval_s`, `metric` and six-hour `block`, whose sums give shares:

    - `anomalies` among the readings, and those `hidden` because their interval is no anomaly;
    - `peaks`, one for each node that is not flat, and `peaks_lost`: the sum of the shares of their
      height above the mean that are gone.

    Parameters
    ----------
    metrics
        A path, a trace, or a data frame of `time`, `node`, `metric` and `value`. Times are dates or
        seconds.
    intervals_s
        The sampling intervals to try.
    snapshots
        Whether an interval keeps its first reading instead of its mean.

    Examples
    --------
    >>> watts = [100, 101] * 10 + [400]
    >>> power = pd.DataFrame({"time": range(0, 1260, 60), "node": "n1", "value": watts})
    >>> sampling_loss(power.assign(metric="power"), [120])["peaks"].tolist()
    [1]
    """
    if not len(intervals_s):
        raise InputError("intervals_s is empty")
    readings, fine = _series(metrics_of(metrics).table)
    steps = np.diff(fine.time_s)[np.diff(fine.id) == 0]
    if not len(steps):
        raise InputError("no node has two readings of a metric, so there is nothing to coarsen")
    odd = np.abs(_z_scores(fine, float(np.median(steps)))) >= _ANOMALOUS

    block = fine.time_s // BLOCK_S
    first = _starts(fine.id, block)
    peak = np.maximum.reduceat(fine.value, first)
    height = peak - _means(fine.value, first)
    peaked = height > fine.flat[first]
    labels = {"metric": readings["metric"].array[first], "block": block[first].astype(int)}

    tables = []
    for interval_s in intervals_s:
        coarse, _, bin_of = _coarsen(fine, interval_s, snapshots)
        z = np.abs(_z_scores(coarse, interval_s))[bin_of]
        lost = peak - np.maximum.reduceat(coarse.value[bin_of], first)
        counts = {
            # An anomaly counts only once the coarse series has a history to be compared with.
            "anomalies": np.add.reduceat(odd & ~np.isnan(z), first),
            "hidden": np.add.reduceat(odd & (z < _ANOMALOUS), first),
            "peaks": peaked,
            "peaks_lost": (lost / np.where(peaked, height, np.inf)).clip(0, 1),
        }
        tables.append(pd.DataFrame({"interval_s": interval_s, **labels, **counts}))
    return pd.concat(tables).groupby(["interval_s", "metric", "block"], as_index=False).sum()


def shares_lost(loss: pd.DataFrame, by: str | list[str]) -> pd.DataFrame:
    """From `sampling_loss`, the shares of anomalies and of the peaks' height that are hidden."""
    sums = loss.groupby(by)[["anomalies", "hidden", "peaks", "peaks_lost"]].sum()
    shares = {"anomalies": ("hidden", "anomalies"), "peaks": ("peaks_lost", "peaks")}
    return pd.DataFrame({name: sums[part] / sums[whole] for name, (part, whole) in shares.items()})


def _series(table: pd.DataFrame) -> tuple[pd.DataFrame, _Series]:
    readings = table.take(np.argsort(table["metric"].cat.codes.to_numpy(), kind="stable"))
    first = _starts(*(readings[name].cat.codes.to_numpy() for name in ("metric", "node")))
    ids, value = _group_of(first, len(readings)), readings["value"].to_numpy()
    flat = _FLAT * _means(np.abs(value), first)[ids]
    return readings, _Series(ids, readings["time_s"].to_numpy(), value, flat)


def _starts(*keys: np.ndarray) -> np.ndarray:
    """The first row of each run of rows that agree on all keys."""
    changes = np.logical_or.reduce([key[1:] != key[:-1] for key in keys])
    return np.flatnonzero(np.concatenate([[True], changes]))


def _group_of(first: np.ndarray, rows: int) -> np.ndarray:
    return np.repeat(np.arange(len(first)), np.diff(first, append=rows))


def _means(values: np.ndarray, first: np.ndarray) -> np.ndarray:
    return np.add.reduceat(values, first) / np.diff(first, append=len(values))


def _coarsen(
    fine: _Series, interval_s: float, snapshots: bool
) -> tuple[_Series, np.ndarray, np.ndarray]:
    """The coarse series, each bin's first reading, and each reading's bin."""
    if not 0 < interval_s < np.inf:
        raise InputError(f"an interval must be a positive number of seconds, not {interval_s}")
    time_s = np.floor(fine.time_s / interval_s) * interval_s
    first = _starts(fine.id, time_s)
    value = fine.value[first] if snapshots else _means(fine.value, first)
    coarse = _Series(fine.id[first], time_s[first], value, fine.flat[first])
    return coarse, first, _group_of(first, len(time_s))


def _z_scores(series: _Series, step_s: float) -> np.ndarray:
    """Against the previous ten values. NaN until there are ten, and again after a longer gap."""
    z = np.full(len(series.value), np.nan)
    if len(z) <= _HISTORY:
        return z
    past = [series.value[lag : lag - _HISTORY] for lag in range(_HISTORY)]
    mean = sum(past) / _HISTORY
    spread = np.sqrt(sum((each - mean) ** 2 for each in past) / (_HISTORY - 1))
    spread = np.maximum(spread, series.flat[_HISTORY:])
    fresh = (np.diff(series.id) != 0) | (np.diff(series.time_s) > _HISTORY * step_s)
    stretch = np.concatenate([[0], np.cumsum(fresh)])
    known = (stretch[_HISTORY:] == stretch[:-_HISTORY]) & (spread > 0)
    np.divide(series.value[_HISTORY:] - mean, spread, out=z[_HISTORY:], where=known)
    return z
