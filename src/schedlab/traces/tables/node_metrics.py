"""The canonical table of machine metrics: one row for each reading.

Its columns are `time_s` (since 1970), `node`, `metric` and `value`. Rows are sorted by node, time
and metric, and no two agree on all three. A trace that also knows its jobs has them as the extra
table `jobs`, laid out as in `allocations`.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, at_line
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = "node-metrics"
COLUMNS = {
    "time": ["timestamp", "time_s", "datetime"],
    "node": ["host", "hostname"],
    "metric": ["metric_name"],
    "value": [],
}
_LATEST_S = 1e11  # the year 5138. Milliseconds since 1970 are beyond it


def check_seconds(source: str | Path, seconds: pd.Series) -> None:
    _refuse(source, seconds[seconds.abs() > _LATEST_S], "must be a date, or in seconds")


def _refuse(source: str | Path, bad: pd.Series, cause: str) -> None:
    if len(bad):
        raise at_line(source, bad.index[0], f"{bad.name} {bad.iloc[0]:.15g} {cause}")


def build(source: str | Path, format: str, rows: pd.DataFrame) -> Trace:
    """Check and sort readings. `rows` has `COLUMNS`, and is indexed by line number."""
    check_seconds(source, rows["time"])
    _refuse(source, rows["value"][np.isinf(rows["value"])], "is not finite")
    measured = rows["value"].notna()
    for column in ("time", "node", "metric"):
        if (missing := measured & (rows[column].isna() | (rows[column] == ""))).any():
            raise at_line(source, rows.index[np.argmax(missing)], f"{column} is missing")
    if not measured.any():
        raise InputError(f"{source}: no reading has a value")

    rows = rows if measured.all() else rows[measured]
    time_s, value = rows["time"].to_numpy(float), rows["value"].to_numpy(float)
    node, metric = _names(source, rows["node"]), _names(source, rows["metric"])
    order, repeats = _in_order(node, time_s, metric)
    clash = repeats[value[order[repeats]] != value[order[repeats - 1]]]
    if len(clash):
        first, second = sorted(order[clash[0] - 1 : clash[0] + 1])
        what = f"{metric[first]!r} on {node[first]!r}"
        cause = f"{what} has another value for the same time on line {rows.index[first]}"
        raise at_line(source, rows.index[second], cause)

    order = np.delete(order, repeats)
    columns = {"time_s": time_s, "node": node, "metric": metric, "value": value}
    table = pd.DataFrame({name: column[order] for name, column in columns.items()}, copy=False)
    skipped = {
        "reading without a value": int((~measured).sum()),
        NoWork("repeated row"): len(repeats),
    }
    details = {
        "nodes": len(node.categories),
        "metrics": list(metric.categories),
        "span_s": float(np.ptp(time_s)),
    }
    return Trace(str(source), KIND, format, table, skipped, details)


def _names(source: str | Path, column: pd.Series) -> pd.Categorical:
    """Text, as codes in alphabetical order."""
    codes, names = pd.factorize(column)
    ranks, names = pd.factorize(names.astype(str), sort=True)
    if (repeated := names.str.lower().duplicated()).any():
        line = column.index[np.argmax(repeated[ranks][codes])]
        cause = f"{column.name} {column[line]!r:.60} is also written in another letter case"
        raise at_line(source, line, cause)
    return pd.Categorical.from_codes(ranks, names)[codes]


def _in_order(
    node: pd.Categorical, time_s: np.ndarray, metric: pd.Categorical
) -> tuple[np.ndarray, np.ndarray]:
    """The order of the rows, and the places in it where a row repeats the one before."""
    # One integer key sorts several times faster than three columns do.
    moment, moments = pd.factorize(time_s, sort=True)
    shape = (len(node.categories), len(moments), len(metric.categories))
    key = np.ravel_multi_index((node.codes, moment, metric.codes), shape)
    # Logs are mostly in time order, so sorting them by node first leaves little to do.
    order = np.argsort(node.codes, kind="stable")
    order = order[np.argsort(key[order], kind="stable")]
    key = key[order]
    return order, np.flatnonzero(key[1:] == key[:-1]) + 1
