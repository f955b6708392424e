"""What a job's metrics say together: correlation, imbalance between nodes, and phases."""

import numpy as np
import pandas as pd

from schedlab.core.errors import unknown
from schedlab.telemetry.inputs import Source, metrics_of

_METHODS = ("pearson", "spearman")


def correlations(metrics: Source, method: str = "pearson") -> pd.DataFrame:
    """Each metric against each other, over the readings that share a node and a time.

    Parameters
    ----------
    metrics
        A path, a trace, or a data frame of `time`, `node`, `metric` and `value`. Times are dates or
        seconds.
    method
        `pearson` or `spearman`.

    Examples
    --------
    >>> cpu = pd.DataFrame({"time": [0, 1, 2], "node": "n", "metric": "cpu", "value": [1, 2, 4]})
    >>> power = cpu.assign(metric="power", value=100 + 20 * cpu["value"])
    >>> float(correlations(pd.concat([cpu, power])).loc["cpu", "power"].round(9))
    1.0
    """
    if method not in _METHODS:
        raise unknown("method", method, _METHODS)
    return side_by_side(metrics_of(metrics).table).corr(method)


def side_by_side(readings: pd.DataFrame) -> pd.DataFrame:
    """A row for each node and time, and a column for each metric."""
    wide = readings.pivot(index=["node", "time_s"], columns="metric", values="value")
    return wide.set_axis(wide.columns.astype(str), axis=1)


def imbalance(joined: pd.DataFrame) -> pd.DataFrame:
    """For each job and metric, how far its highest and lowest node's means are from the mean."""
    nodes = joined.groupby(["job", "metric", "node"])["value"].mean()
    spread = nodes.groupby(["job", "metric"]).agg(["mean", "min", "max"])
    return spread[["mean"]].assign(
        lowest=spread["min"] / spread["mean"] - 1, highest=spread["max"] / spread["mean"] - 1
    )


def phases(course: pd.DataFrame, shortest: int = 10, gain: float = 0.02) -> pd.DataFrame:
    """Cut a job's course (times by metrics) into stretches of like behaviour, and give their means.

    This is binary segmentation, which a regression tree on time performs. Each phase has at least
    `shortest` rows, and each cut explains at least `gain` of the standardised metrics' variance.
    """
    from sklearn.tree import DecisionTreeRegressor  # slow to import

    course = course.dropna()
    scores = ((course - course.mean()) / course.std()).fillna(0)
    position = np.arange(len(course)).reshape(-1, 1)
    tree = DecisionTreeRegressor(
        min_samples_leaf=shortest, min_impurity_decrease=gain, random_state=0
    )
    leaf = tree.fit(position, scores).apply(position)
    phase = pd.Index(pd.factorize(leaf)[0] + 1, name="phase")
    times = pd.Series(course.index).groupby(phase).agg(first_s="min", last_s="max")
    return times.join(course.groupby(phase).mean())
