"""How workflow policies are compared. Orders, autoscalers and planners each have their own goal."""

import math
from dataclasses import replace

from schedlab.evidence.methods import Dial, Goal
from schedlab.evidence.suite import Suite
from schedlab.traces.trace import Trace
from schedlab.workflows import Machines, select

_DRAWN = "Arrivals are drawn from the trace's workflows, anew for each seed."
_GROUPS = 20

ORDERS = Suite(
    traces=["wfinstances"],
    goal=Goal("mean_slowdown", geometric=True),
    rivals={order: {"order": order} for order in ("fcfs", "sjf", "ewf", "rank")},
    method_options=["order"],
    unit="seed",
    seeds=30,
    options={"arrivals": "drawn", "load": 0.7, "days": 2},
    caveat=_DRAWN,
)

AUTOSCALERS = Suite(
    traces=["wfinstances"],
    goal=Goal("core_hours", "mean_slowdown", 1.5),
    rivals={
        "react": {"autoscaler": Dial("react", 0, 128, limits=(0, math.inf))},
        "adapt": {"autoscaler": Dial("adapt", 0.001, 1, limits=(0.001, 1))},
        "hist": {"autoscaler": Dial("hist", 0, 100)},
        **{name: {"autoscaler": name} for name in ("reg", "conpaas", "plan", "token")},
    },
    method_options=["autoscaler", "order", "demand"],
    unit="seed",
    seeds=10,
    options={"arrivals": "drawn", "cores": 640, "load": 0.1, "days": 1},
    caveat=_DRAWN,
)


def groups(trace: Trace) -> list[Trace]:
    """The workflows, dealt out in turn."""
    names = trace.table["workflow"].unique()
    dealt = (select(trace, names[n::_GROUPS]) for n in range(min(_GROUPS, len(names))))
    return [replace(each, name=f"{trace.name}/group {n}") for n, each in enumerate(dealt, 1)]


_KINDS = [{"name": f"speed {speed}", "speed": speed, "count": 4} for speed in (1, 2, 4)]

PLANNERS = Suite(
    traces=["wfinstances"],
    goal=Goal("makespan_s", geometric=True),
    rivals={
        **{name: {"planner": name} for name in ("heft", "cpop", "min-min", "max-min")},
        "earliest-finish": {"placement": "earliest-finish", "order": ["fcfs", "rank"]},
    },
    method_options=["planner", "placement", "order"],
    unit="group of workflows",
    divide=groups,
    options={
        "arrivals": "together",
        "machines": Machines.model_validate({"machines": _KINDS, "bandwidth_mb_per_s": 100}),
    },
    caveat="The machines are our own example: four each of speeds 1, 2 and 4, at 100 MB/s.",
)

SUITES = (ORDERS, AUTOSCALERS, PLANNERS)
