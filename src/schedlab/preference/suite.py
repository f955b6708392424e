"""How preferences and schedulers are compared: by the makespan of small groups of applications."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from schedlab.core.units import DAY_S
from schedlab.evidence.methods import Goal
from schedlab.evidence.suite import Suite
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

# With turns, a ranking that all share gives equal slices, so `cpu` is `none` there.
RIVALS = {
    "equal slices": {"scheduler": "turns", "preference": "none"},
    "throughput, by turns": {"scheduler": "turns", "preference": "throughput"},
    "affinity, by turns": {"scheduler": "turns", "preference": "affinity"},
    "CPU score, by arrival": {"scheduler": "arrival", "preference": "cpu"},
    "throughput, by arrival": {"scheduler": "arrival", "preference": "throughput"},
    "affinity, by arrival": {"scheduler": "arrival", "preference": "affinity"},
    "our linear programme": {"scheduler": "lp", "preference": "none"},
}


def programs_of(applications: Iterable[str]) -> pd.Index:
    """Each application's program: its name without the workflow or the batch size."""
    names = pd.Index(list(applications), dtype=str).str.lower()
    return names.str.replace(r"^.*/|merged_lib_| \(.*|_", "", regex=True)


def groups(trace: Trace) -> list[Trace]:
    """The applications, dealt into groups of about three programs. No two groups share one."""
    trace.expect(runtimes.KIND)
    program, names = programs_of(trace.table["application"]).factorize()
    # A small table is cut into pairs, since it takes one group to tune and two for an interval.
    count = max(len(names) // 3, min(len(names) // 2, 3), 1)
    tables = trace.table.groupby(program % count + 1)
    return [
        replace(trace, name=f"{trace.name}/group {number}", table=rows.reset_index(drop=True))
        for number, rows in tables
    ]


SUITE = Suite(
    traces=["lotaru", "gavel"],
    goal=Goal("makespan_s", geometric=True),
    rivals=RIVALS,
    method_options=["preference", "scheduler"],
    unit="group of two or more programs",
    divide=groups,
    # Unless the bags hold equal work, the longest decides the makespan.
    options={"alone_s": 30 * DAY_S, "mode": "aggregated"},
    caveat="Each machine is a platform of 100 cores without delays. Gavel has no CPU scores, and "
    "its jobs on several GPUs are left out.",
)
SUITES = (SUITE,)
