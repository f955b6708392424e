"""The one frontier: the best of one metric that a method reaches at no worse a value of another.

Two settings can be mixed, by using each for a share of the time. So a frontier is made of the
settings that no other, and no mix of two, beats on both metrics, joined by straight lines.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.evidence.comparison import each_once, options_in
from schedlab.evidence.methods import Goal


def frontier(points: pd.DataFrame, goal: Goal) -> pd.DataFrame:
    """The rows that no other row, and no mix of two, beats on both of a goal's metrics.

    Parameters
    ----------
    points
        A row for each setting.
    goal
        It names the two metrics. Its level plays no part.

    Returns
    -------
    DataFrame
        Those rows, from the best service to the best objective. Without a service there is one.

    Examples
    --------
    >>> points = pd.DataFrame({"overload": [1, 2, 3, 4], "energy": [9, 8, 5, 6]})
    >>> frontier(points, schedlab.Goal("energy", "overload"))["overload"].tolist()
    [1, 3]
    """
    x, y = excess(points, goal, 0), goal.sign(goal.objective) * points[goal.objective].to_numpy()
    hull: list[int] = []
    for new in np.lexsort((y, x)):
        if np.isnan(x[new] + y[new]) or (hull and y[new] >= y[hull[-1]]):
            continue
        while len(hull) > 1:
            first, middle = hull[-2:]
            rise = (y[middle] - y[first]) * (x[new] - x[first])
            if rise < (y[new] - y[first]) * (x[middle] - x[first]):
                break
            hull.pop()
        hull.append(new)
    return points.iloc[hull]


def excess(points: pd.DataFrame, goal: Goal, level: float | None = None) -> np.ndarray:
    """By how much each row's service misses the level. It is 0 or less where that is kept."""
    if goal.service is None:
        return np.zeros(len(points))
    level = goal.level if level is None else level
    return goal.sign(goal.service) * (points[goal.service].to_numpy(float) - level)


def mix(points: pd.DataFrame, goal: Goal) -> pd.Series:
    """The shares of the one or two rows that do best for a goal, if any keeps to its level."""
    curve = frontier(points, goal)
    over = excess(curve, goal)
    within = int((over <= 0).sum())
    if within in (0, len(curve)) or over[within - 1] == 0:
        return pd.Series(1.0, curve.index[:within][-1:])
    share = over[within] / (over[within] - over[within - 1])
    return pd.Series([share, 1 - share], curve.index[within - 1 : within + 1])


def mean_of_each(runs: pd.DataFrame, keys: Sequence[str], goal: Goal) -> pd.DataFrame:
    """A goal's metrics for each setting, which the `keys` tell apart and index."""
    settings = runs.groupby(list(keys), sort=False, dropna=False)
    means = settings[[name for name in (goal.service, goal.objective) if name]].mean(skipna=False)
    if goal.geometric:
        with np.errstate(divide="ignore"):
            logs = runs[goal.objective].transform(np.log).groupby(settings.ngroup())
        means[goal.objective] = np.exp(logs.mean(skipna=False).to_numpy())
    return means


def at_level(runs: pd.DataFrame, goal: Goal, by: str = "method") -> pd.DataFrame:
    """Each method's metrics on each unit, where its frontier meets a level of service.

    The frontier is that of the means over the units: the traces, or with one trace the seeds. A
    unit's objective is then corrected, by the frontier's slope, for how far its own service lies
    from the level. That leaves the mean logarithm as it was, and makes an interval over the units
    cover the uncertainty of both metrics.

    Parameters
    ----------
    runs
        A table from `sweep` or a `Tuner`, with several settings of each method.
    goal
        The two metrics, and the level.
    by
        The column that names the method.

    Returns
    -------
    DataFrame
        A row for each method and unit, for `compare`. The metrics of a method that cannot keep to
        the level are missing. One whose best setting does better than the level shows that service.

    Examples
    --------
    >>> runs = pd.DataFrame({"trace": "may", "method": "mine", "dial": [1, 2], "seed": 0})
    >>> runs = runs.assign(overload=[2, 10], energy=[90, 50])
    >>> at_level(runs, schedlab.Goal("energy", "overload", 6))["energy"].tolist()
    [70.0]
    """
    for column in (by, "trace", "seed", goal.objective, goal.service or by):
        if column not in runs:
            raise unknown("column", column, runs.columns)
    unit = "trace" if runs["trace"].nunique() > 1 else "seed"
    measured = runs.iloc[:, runs.columns.get_loc("seed") + 1 :]
    metrics = [name for name in measured.select_dtypes("number") if name != by]
    options = list(dict.fromkeys([by, *options_in(runs, ["trace"])]))
    runs = each_once(runs, [*options, "trace", "seed"], [goal.objective])
    runs = runs.assign(_setting=runs.groupby(options, sort=False, dropna=False).ngroup())
    if len({frozenset(each) for _, each in runs.groupby("_setting")[unit]}) > 1:
        raise InputError(f"the settings were not all run on the same {unit}s")
    labels = [name for name in ("trace", "synthetic", "seed") if name in runs]
    tables = []
    for method, own in runs.groupby(by, sort=False, dropna=False):
        cells = own.groupby(["_setting", unit], sort=False)[metrics].mean(skipna=False)
        found = own.groupby(unit, sort=False)[labels].first()
        found.insert(len(labels) - 1, by, method)
        tables.append(found.join(_mixed(cells, goal).reindex(columns=metrics)))
    return pd.concat(tables, ignore_index=True)


def _mixed(cells: pd.DataFrame, goal: Goal) -> pd.DataFrame:
    """One method's metrics on each unit at the goal's level, from those by setting and unit."""
    points = mean_of_each(cells, ["_setting"], goal)
    shares = mix(points, goal)
    if shares.empty:
        return pd.DataFrame()
    mixed = pd.DataFrame(sum(share * cells.loc[each] for each, share in shares.items()))
    if len(shares) == 2:
        ends = points.loc[shares.index]
        run, rise = ends.iloc[1] - ends.iloc[0]
        slope = rise / run / (shares @ ends[goal.objective])
        mixed[goal.objective] *= np.exp(slope * (goal.level - mixed[goal.service]))
    return mixed
