"""Trials that vary what a verdict must not depend on.

A trial learns its groups from its own quarter of the trace, and gives k-means its own seed. It is
judged on the windows of time outside that quarter. Neighbouring trials learn from nearly the same
hours, and count as one block. A block has one order of the machines, so a policy that learns
nothing is replayed once for each block.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.green import clustering, simulation
from schedlab.green.clustering import Groups
from schedlab.green.options import Options
from schedlab.green.subcells import on_machines
from schedlab.traces.trace import Trace

WINDOWS = 8  # of equal length, which cover the trace
BLOCKS = round(1 / clustering.LEARNING_SHARE)  # as many as it has separate quarters
_ROWS_AT_ONCE = 1000  # of a matrix of distances


class Trial(NamedTuple):
    first_share: float  # of the trace's span, at which its quarter starts
    seed: int
    order_seed: int  # of the machines


def design(count: int, seed: int) -> list[Trial]:
    """Trials whose quarters are spread evenly, from the trace's first to its last."""
    starts = np.linspace(0, 1 - clustering.LEARNING_SHARE, count)
    return [
        Trial(float(start), seed + number, seed + number * BLOCKS // count)
        for number, start in enumerate(starts)
    ]


def learn(trace: Trace, trial: Trial, method: str, logarithmic: bool, groups: int) -> Groups:
    shapes = clustering.job_shapes(trace, trial.first_share)
    return clustering.cluster(shapes, groups, method, logarithmic, trial.seed)


def _window_of(trace: Trace, time_s: pd.Series) -> pd.Series:
    edges = np.linspace(trace.details["start_s"], trace.details["end_s"], WINDOWS + 1)
    return pd.cut(time_s, edges, labels=False, include_lowest=True)


def held_out(by_window: pd.Series, trial: Trial) -> pd.Series:
    """A value for every window: NaN for those that overlap the trial's quarter."""
    starts = np.arange(WINDOWS) / WINDOWS
    before = starts + 1 / WINDOWS <= trial.first_share + 1e-9
    after = starts >= trial.first_share + clustering.LEARNING_SHARE - 1e-9
    return by_window.reindex(range(WINDOWS)).where(before | after)


def energy_per_work(
    trace: Trace,
    options: Mapping[str, Any],
    order_seed: int,
    seed: int = 0,
    of_jobs: Groups | None = None,
) -> pd.Series:
    """kWh for each CPU-hour used, by window. Leaving tasks waiting does not lower it."""
    order = np.random.default_rng(order_seed).permutation(len(trace.extras["machines"]))
    result = simulation.replay(on_machines(trace, order), Options(**options), seed, of_jobs)
    intervals = result.tables["intervals"]
    totals = intervals.groupby(_window_of(trace, intervals["time_s"])).sum()
    return totals["energy_kwh"] / totals["used_cpu_h"]


def silhouettes(groups: Groups, shapes: np.ndarray) -> np.ndarray:
    """Each shape's silhouette: near 1 inside a clear group, and 0 between groups.

    It equals scikit-learn's, but takes only the pairs of distinct shapes, so that none is left out.
    """
    from scipy.spatial.distance import cdist

    distinct, which, counts = np.unique(shapes, axis=0, return_inverse=True, return_counts=True)
    _, labels = np.unique(groups.of(distinct), return_inverse=True)
    if not labels.any():
        return np.zeros(len(shapes))
    points, members = groups.features(distinct), np.eye(labels.max() + 1)[labels] * counts[:, None]
    blocks = np.split(points, range(_ROWS_AT_ONCE, len(points), _ROWS_AT_ONCE))
    totals = np.vstack([cdist(block, points) @ members for block in blocks])
    sizes, own = members.sum(axis=0), members > 0
    inside = totals[own] / np.maximum(sizes[labels] - 1, 1)
    outside = np.where(own, np.inf, totals / sizes).min(axis=1)
    return np.where(sizes[labels] > 1, (outside - inside) / np.maximum(inside, outside), 0)[which]


def job_silhouettes(trace: Trace, trial: Trial, jobs: pd.DataFrame, groups: Groups) -> pd.Series:
    """The mean silhouette of the jobs that arrive in each window."""
    windows = jobs[["cpu", "memory"]].groupby(_window_of(trace, jobs["submit_s"]))
    means = {window: silhouettes(groups, rows.to_numpy(float)).mean() for window, rows in windows}
    return held_out(pd.Series(means), trial)


def distances(
    shapes: np.ndarray, method: str, logarithmic: bool, groups: Sequence[int], seed: int
) -> int:
    """The cost of clustering into each number of `groups`. One tree serves them all."""
    needed = groups if method == "kmeans" else groups[:1]
    return sum(clustering.cluster(shapes, k, method, logarithmic, seed).distances for k in needed)
