"""How placements are compared: by their energy for the same work, on eighths of Google's cell."""

from dataclasses import replace

import numpy as np

from schedlab.evidence.methods import Goal, Method
from schedlab.evidence.suite import Suite
from schedlab.green.subcells import on_machines
from schedlab.traces.trace import Trace

# With the most groups that are allowed, each model of machine has one of its own.
_GROUPS = {"job_groups": [1, 2, 5], "machine_groups": [3, 6, 64]}

RIVALS: dict[str, Method] = {
    **{name: {"placement": name} for name in ("first-fit", "best-fit", "round-robin")},
    **{name: {"placement": name, **_GROUPS} for name in ("clustered", "clustered-kmeans")},
}

_SUBCELLS, _FEWEST_MACHINES = 8, 5


def subcells(trace: Trace) -> list[Trace]:
    """The machines, dealt out in turn, each with the runs that the trace records on it."""
    machines = np.arange(len(trace.extras["machines"]))
    count = int(np.clip(len(machines) // _FEWEST_MACHINES, 1, _SUBCELLS))
    return [
        replace(on_machines(trace, machines[n::count]), name=f"{trace.name}/subcell {n + 1}")
        for n in range(count)
    ]


SUITE = Suite(
    traces=["google-2011"],
    goal=Goal("energy_kwh", "work_done", 0.995, maximize=("work_done",)),
    rivals=RIVALS,
    method_options=["placement", "batch_s", "job_groups", "machine_groups", "linkage"],
    unit="subcell",
    divide=subcells,
    caveat="The subcells share one day and its jobs, so the intervals speak of that day alone.",
)
SUITES = (SUITE,)
