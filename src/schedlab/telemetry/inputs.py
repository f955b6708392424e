"""From whatever a user has, a path, a data frame or a trace, to a canonical table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.traces import formats, frames
from schedlab.traces.formats import allocations_csv, carbon
from schedlab.traces.parsing import parse_values
from schedlab.traces.tables import allocations, node_metrics
from schedlab.traces.trace import Trace

Source: TypeAlias = str | Path | pd.DataFrame | Trace


def metrics_of(source: Source) -> Trace:
    if isinstance(source, pd.DataFrame):
        rows = _named(source, "metrics", node_metrics.COLUMNS, {})
        time, value = _numbers("metrics", rows["time"]), _numbers("metrics", rows["value"])
        return node_metrics.build("metrics", "data frame", rows.assign(time=time, value=value))
    if not isinstance(source, Trace):
        path = Path(source)
        source = formats.read(path, "clustercockpit" if path.is_dir() else "metrics-csv")
    source.expect(node_metrics.KIND)
    return source


def jobs_of(source: Source) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        rows = _named(source, "jobs", allocations.COLUMNS, allocations.OPTIONAL)
        numeric = {name: _numbers("jobs", rows[name]) for name in rows.columns[2:]}
        return allocations.build("jobs", "data frame", rows.assign(**numeric)).table
    if not isinstance(source, Trace):
        path = Path(source)
        source = metrics_of(path) if path.is_dir() else allocations_csv.read(path)
    if source.kind == node_metrics.KIND and "jobs" in source.extras:
        return source.extras["jobs"]
    source.expect(allocations.KIND)
    return source.table


def intensity_of(source: Source) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        source = frames.read(source, "carbon")
    trace = source if isinstance(source, Trace) else formats.read(Path(source), "carbon")
    trace.expect(carbon.KIND)
    return trace.table


def only(readings: pd.DataFrame, metric: str) -> pd.DataFrame:
    if metric not in readings["metric"].cat.categories:
        raise unknown("metric", metric, readings["metric"].cat.categories)
    return readings[readings["metric"] == metric]


def _named(
    frame: pd.DataFrame,
    what: str,
    required: Mapping[str, Sequence[str]],
    optional: Mapping[str, Sequence[str]],
) -> pd.DataFrame:
    """The wanted columns under our names, with rows numbered from 1."""
    frame = frames.plain(frame)
    given = {str(name).lower().replace("_", ""): name for name in frame.columns}
    found = {}
    for ours, others in {**required, **optional}.items():
        spellings = (name.replace("_", "") for name in (ours, *others))
        if (spelling := next(filter(given.__contains__, spellings), None)) is not None:
            found[ours] = frame[given[spelling]]
        elif ours in required:
            raise InputError(f"{what}: no column named {ours}")
    return pd.DataFrame(found, copy=False).set_axis(pd.RangeIndex(1, len(frame) + 1))


def _numbers(what: str, column: pd.Series) -> pd.Series:
    """Floats, with dates as seconds since 1970."""
    if pd.api.types.is_datetime64_any_dtype(column):
        return (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float)
    parse = parse_values.numbers if column.name in ("value", "cores") else parse_values.times
    return parse(what, column.astype(str).fillna("").str.strip())
