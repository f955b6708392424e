"""What workflows are like: their sizes, shapes, critical paths, slack and burstiness."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from schedlab.core.errors import InputError
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.workflows.graph import Graph, graph_of

ROLES = ("standalone", "pipeline", "scatter", "gather", "shuffle")
_MIN_BINS, _MAX_BINS = 64, 20_000_000
_MIN_BLOCKS = 8


def characterise(trace: TraceOrFrame) -> pd.DataFrame:
    """A row for each workflow, in order of arrival.

    `parallelism` is the most tasks on one level, where a task's level is the longest chain of
    parents above it. The last five columns count the tasks in each role.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 10], "parents": [[], ["a"], ["a"]]}
    >>> fork = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "fork")
    >>> characterise(fork)["parallelism"].tolist()
    [2]
    """
    trace = as_trace(trace)
    graph = graph_of(trace)
    tasks, critical_path_s, role = graph.total(), graph.critical_path_s, _roles(graph)
    ends_path = graph.earliest_s + graph.runtime_s == critical_path_s[graph.workflow]
    # No workflow has more levels than tasks, so each gets that many slots.
    slot = (tasks.cumsum() - tasks)[graph.workflow] + graph.level
    return pd.DataFrame(
        {
            "workflow": trace.table["workflow"].array.take(graph.leaders()),
            "arrival_s": graph.arrival_s,
            "tasks": tasks,
            "mean_runtime_s": graph.total(graph.runtime_s) / tasks,
            "work_core_s": graph.total(graph.runtime_s * graph.cores),
            "widest_task_cores": graph.largest(graph.cores),
            "critical_path_s": critical_path_s,
            "critical_path_tasks": graph.largest(graph.path_tasks * ends_path),
            "parallelism": graph.largest(np.bincount(slot)[slot]),
            **{name: graph.total(role == code).astype(int) for code, name in enumerate(ROLES)},
        }
    )


def annotate(trace: TraceOrFrame) -> pd.DataFrame:
    """The trace's table, with each task's role, level, earliest start, upward rank and slack.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 1], "parents": [[], [], ["a", "b"]]}
    >>> join = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "join")
    >>> annotate(join)["slack_s"].tolist()
    [25.0, 0.0, 0.0]
    """
    trace = as_trace(trace)
    graph = graph_of(trace)
    longest_s = graph.critical_path_s[graph.workflow]
    return trace.table.assign(
        role=pd.Categorical.from_codes(_roles(graph), ROLES),
        level=graph.level,
        earliest_start_s=graph.earliest_s,
        rank_s=graph.rank_s,
        slack_s=graph.slack_s,
        critical=np.isclose(graph.earliest_s + graph.rank_s, longest_s, rtol=1e-10, atol=0),
    )


def _roles(graph: Graph) -> np.ndarray:
    gathers, scatters = graph.parents > 1, graph.fan_out > 1
    tests = {
        "shuffle": gathers & scatters,
        "gather": gathers,
        "scatter": scatters,
        "pipeline": graph.parents + graph.fan_out > 0,
    }
    return np.select(list(tests.values()), [ROLES.index(role) for role in tests], 0)


def hurst(times_s: ArrayLike, bin_s: float) -> float:
    """The Hurst exponent of arrivals counted in bins, by the method of aggregated variance.

    It is 0.5 for Poisson arrivals, and nears 1 as bursts persist over many bins. It is NaN for
    fewer than 64 bins, or counts that do not vary.

    Parameters
    ----------
    times_s
        The times of the arrivals.
    bin_s
        The length of the shortest bins.

    Examples
    --------
    >>> poisson = np.random.default_rng(0).exponential(size=100_000).cumsum()
    >>> round(hurst(poisson, bin_s=10), 1)
    0.5
    """
    times_s = np.asarray(times_s, float)
    if not (bin_s > 0 and len(times_s) and np.isfinite(times_s).all()):
        raise InputError("the Hurst exponent needs finite times and a positive bin_s")
    if np.ptp(times_s) / bin_s > _MAX_BINS:
        raise InputError(f"bin_s: {bin_s:g} gives more than the limit of {_MAX_BINS:,} bins")
    counts = np.bincount(((times_s - times_s.min()) // bin_s).astype(np.int64))[:-1]  # whole bins
    if len(counts) < _MIN_BINS:
        return math.nan
    sizes = 2 ** np.arange(int(math.log2(len(counts) / _MIN_BLOCKS)) + 1)
    blocks = (counts[: len(counts) // size * size].reshape(-1, size) for size in sizes)
    variances = np.array([block.mean(axis=1).var(ddof=1) for block in blocks])
    if not variances.all():
        return math.nan
    return float(1 + np.polyfit(np.log(sizes), np.log(variances), 1)[0] / 2)
