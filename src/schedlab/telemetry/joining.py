"""Which job ran on a node when a reading was taken."""

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.telemetry.inputs import Source, jobs_of, metrics_of
from schedlab.traces.steps import period


def join(jobs: Source, metrics: Source) -> pd.DataFrame:
    """Each reading with the job that ran on its node: `time_s`, `node`, `metric`, `value`, `job`.

    A job holds its nodes from its start up to, but not including, its end. A reading appears once
    for each job on its node, or once with a missing `job` if there is none.

    Parameters
    ----------
    jobs
        A path, a trace, or a data frame of `job`, `node`, `start` and `end`.
    metrics
        A path, a trace, or a data frame of `time`, `node`, `metric` and `value`. Times are dates or
        seconds.

    Examples
    --------
    >>> power = pd.DataFrame({"time": [0, 1800], "node": "n1", "metric": "power", "value": 500})
    >>> jobs = pd.DataFrame({"job": ["a"], "node": "n1", "start": 0, "end": 1800})
    >>> join(jobs, power)["job"].tolist()
    ['a', nan]
    """
    placed, readings = jobs_of(jobs), metrics_of(metrics).table
    first, stop = _rows_held(placed, readings)
    counts = stop - first
    if not counts.any():
        raise nothing_shared(placed, readings)
    limits.check(counts.sum(), limits.ROWS, "pairs of a reading and a job", "the join")

    codes, names = pd.factorize(placed["job"], sort=True)
    held, job = ranges(first, counts), np.repeat(codes.astype(np.int32), counts)
    free = np.flatnonzero(np.bincount(held, minlength=len(readings)) == 0)
    rows = np.concatenate([held, free])
    job = np.concatenate([job, np.full(len(free), -1, np.int32)])
    order = np.argsort(rows, kind="stable")  # quick, as the rows are in long ascending runs
    if len(rows) > len(readings):
        readings = readings.take(rows[order]).reset_index(drop=True)
    return readings.assign(job=pd.Categorical.from_codes(job[order], names))


def ranges(first: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`counts[i]` consecutive integers from each `first[i]`, end to end."""
    return np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())


def rows_by_node(table: pd.DataFrame) -> dict[str, slice]:
    """Where each node's rows are, in a table that is sorted by node."""
    codes, nodes = pd.factorize(table["node"])
    edges = np.searchsorted(codes, np.arange(len(nodes) + 1))
    return dict(zip(nodes, map(slice, edges[:-1], edges[1:]), strict=True))


def _rows_held(placed: pd.DataFrame, readings: pd.DataFrame) -> np.ndarray:
    """For each job on each node, the first of its readings and the one after its last."""
    time_s, spans = readings["time_s"].to_numpy(), placed[["start_s", "end_s"]].to_numpy()
    measured = rows_by_node(readings)
    bounds = np.zeros(spans.shape, int)
    for node, jobs in rows_by_node(placed).items():
        if rows := measured.get(node):
            bounds[jobs] = rows.start + np.searchsorted(time_s[rows], spans[jobs])
    return bounds.T


def nothing_shared(placed: pd.DataFrame, readings: pd.DataFrame) -> InputError:
    """Why no reading belongs to any job."""
    ours, theirs = placed["node"].unique(), readings["node"].unique()
    if not set(ours) & set(theirs):
        return InputError(
            f"the jobs and the metrics share no node: jobs ran on {_some(ours)}, "
            f"and metrics are from {_some(theirs)}"
        )
    return InputError(
        "the jobs and the metrics share no time on any node: jobs ran "
        f"{period(placed['start_s'].min(), placed['end_s'].max())}, and metrics are "
        f"{period(readings['time_s'].min(), readings['time_s'].max())}"
    )


def _some(nodes: pd.Series) -> str:
    more = f" and {len(nodes) - 3:,} more" if len(nodes) > 3 else ""
    return ", ".join(map(repr, nodes[:3])) + more
