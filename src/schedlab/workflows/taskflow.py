"""TaskFlow: spend a task's slack on a slower, thriftier core, and then on a lower frequency.

A trace's runtimes are taken to be those on the fast pool at full frequency.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.units import J_PER_KWH
from schedlab.traces.trace import Trace
from schedlab.workflows.graph import Graph, graph_of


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


class Pools:
    """Two pools with half of the cores each. A task overflows to the one that it likes less."""

    def __init__(self, graph: Graph, cores: int, placement: str) -> None:
        self._size, self._placement = cores // 2, placement
        self._free = [self._size, self._size]
        self._cores, self._runtime_s = graph.cores.tolist(), graph.runtime_s.tolist()
        # A child could start by then at the earliest, so any delay so far has used up slack.
        due_s = graph.arrival_s[graph.workflow] + graph.earliest_s + graph.runtime_s + graph.slack_s
        self._due_s = due_s.tolist()
        self._busy_core_s = [0.0, 0.0]
        self._energy_j = 0.0

    def take(self, task: int, now_s: float) -> tuple[int, float] | None:
        """The pool in which a task starts and how long it runs, or None if it fits in neither."""
        cores, runtime_s = self._cores[task], self._runtime_s[task]
        allowed_s = self._due_s[task] - now_s if self._placement == "taskflow" else 0.0
        thrifty = runtime_s * POOLS[EFFICIENT].stretch <= allowed_s
        pool = EFFICIENT if thrifty or self._placement == "efficient-first" else FAST
        if self._free[pool] < cores:
            pool = FAST if pool == EFFICIENT else EFFICIENT
            if self._free[pool] < cores:
                return None
        runtime_s *= POOLS[pool].stretch
        step = FULL_SPEED
        for deeper in DVFS:
            if runtime_s * deeper.stretch <= allowed_s:
                step = deeper
        self._free[pool] -= cores
        self._busy_core_s[pool] += cores * runtime_s * step.stretch
        self._energy_j += cores * runtime_s * POOLS[pool].core_w * step.energy
        return pool, runtime_s * step.stretch

    def release(self, task: int, pool: int) -> None:
        self._free[pool] += self._cores[task]

    def energy(self, horizon_s: float, idle_share: float) -> dict[str, float]:
        idle_j = sum(
            (self._size * horizon_s - busy_core_s) * pool.core_w * idle_share
            for pool, busy_core_s in zip(POOLS, self._busy_core_s, strict=True)
        )
        return {
            "energy_kwh": self._energy_j / J_PER_KWH,
            "energy_with_idle_kwh": (self._energy_j + idle_j) / J_PER_KWH,
        }


def static_energy(trace: Trace) -> pd.DataFrame:
    """Each workflow's energy on unlimited cores, where spending slack delays nothing.

    `baseline_kwh` runs every task on the fast pool. `dvfs_kwh` spends slack on lower frequencies
    only, `pools_kwh` on the efficient pool only, and `taskflow_kwh` on both.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 1], "parents": [[], [], ["a", "b"]]}
    >>> join = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "join")
    >>> energy = static_energy(join).iloc[0]
    >>> bool(energy["taskflow_kwh"] < energy["baseline_kwh"])  # task a has slack to spend
    True
    """
    graph = graph_of(trace)
    allowed_s = graph.runtime_s + graph.slack_s
    fits = graph.runtime_s * POOLS[EFFICIENT].stretch <= allowed_s

    def energy_kwh(pools: bool, dvfs: bool) -> np.ndarray:
        core_w, stretch = np.array(POOLS)[np.where(fits & pools, EFFICIENT, FAST)].T
        runtime_s, share = graph.runtime_s * stretch, np.ones(len(fits))
        for step in DVFS if dvfs else ():
            share[runtime_s * step.stretch <= allowed_s] = step.energy
        return graph.total(graph.cores * runtime_s * core_w * share) / J_PER_KWH

    return pd.DataFrame(
        {
            "workflow": trace.table["workflow"].array.take(graph.leaders()),
            "baseline_kwh": energy_kwh(pools=False, dvfs=False),
            "dvfs_kwh": energy_kwh(pools=False, dvfs=True),
            "pools_kwh": energy_kwh(pools=True, dvfs=False),
            "taskflow_kwh": energy_kwh(pools=True, dvfs=True),
        }
    )
