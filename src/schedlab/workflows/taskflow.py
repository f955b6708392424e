"""TaskFlow: spend a task's slack on a slower, thriftier core, and then on a lower frequency.

A trace's runtimes are taken to be those on the fast pool at full frequency.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.units import J_PER_KWH
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.workflows.graph import Graph, graph_of, retimed


class Pool(NamedTuple):
    core_w: float  # a machine's rated power over its cores
    stretch: float  # of a runtime: the fast clock over this one


class Step(NamedTuple):
    stretch: float
    energy: float  # as a share of that at full frequency


FAST, EFFICIENT = 0, 1
POOLS = (Pool(95 / 12, 1.0), Pool(280 / 128, 4.1 / 2.9))
FULL_SPEED = Step(1.0, 1.0)
DVFS = (Step(1.2286, 1 - 0.086), Step(1.5344, 1 - 0.126))


def with_transfers(graph: Graph, bandwidth_mb_per_s: float | None) -> Graph:
    if bandwidth_mb_per_s is None:
        return graph
    if not bandwidth_mb_per_s > 0:
        raise InputError(f"bandwidth_mb_per_s: should be above 0, not {bandwidth_mb_per_s}")
    return retimed(graph, graph.runtime_s, graph.size_mb / bandwidth_mb_per_s)


def spend_slack(graph: Graph, pools: bool, dvfs: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each task's runtime and joules at the thriftiest setting that its slack covers."""
    allowed_s = graph.runtime_s + graph.slack_s
    fits = pools & (graph.runtime_s * POOLS[EFFICIENT].stretch <= allowed_s)
    core_w, stretch = np.array(POOLS)[np.where(fits, EFFICIENT, FAST)].T
    runtime_s, steps = graph.runtime_s * stretch, np.tile(FULL_SPEED, (len(fits), 1))
    for step in DVFS if dvfs else ():
        steps[runtime_s * step.stretch <= allowed_s] = step
    return runtime_s * steps[:, 0], graph.cores * runtime_s * core_w * steps[:, 1]


def static_energy(trace: TraceOrFrame, bandwidth_mb_per_s: float | None = None) -> pd.DataFrame:
    """Each workflow's energy on unlimited cores, where spending slack delays nothing.

    `baseline_kwh` runs every task on the fast pool. `dvfs_kwh` spends slack on lower frequencies
    only, `pools_kwh` on the efficient pool only, and `taskflow_kwh` on both.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.
    bandwidth_mb_per_s
        If given, every task has a machine of its own, and slack is what transfers leave of it.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 1], "parents": [[], [], ["a", "b"]]}
    >>> join = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "join")
    >>> energy = static_energy(join).iloc[0]
    >>> bool(energy["taskflow_kwh"] < energy["baseline_kwh"])  # task a has slack to spend
    True
    """
    trace = as_trace(trace)
    graph = with_transfers(graph_of(trace), bandwidth_mb_per_s)

    def energy_kwh(pools: bool, dvfs: bool) -> np.ndarray:
        return graph.total(spend_slack(graph, pools, dvfs)[1]) / J_PER_KWH

    return pd.DataFrame(
        {
            "workflow": trace.table["workflow"].array.take(graph.leaders()),
            "baseline_kwh": energy_kwh(pools=False, dvfs=False),
            "dvfs_kwh": energy_kwh(pools=False, dvfs=True),
            "pools_kwh": energy_kwh(pools=True, dvfs=False),
            "taskflow_kwh": energy_kwh(pools=True, dvfs=True),
        }
    )
