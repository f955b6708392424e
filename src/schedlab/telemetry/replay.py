"""Replaying a metered cluster's tasks on its nodes, to get its load beside its meter."""

import heapq

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.steps import Integral
from schedlab.traces.tables import metered, node_metrics
from schedlab.traces.trace import Trace


def replay(trace: Trace) -> pd.DataFrame:
    """The tasks with their `start_s`: first come, first served, each on whole nodes of its own."""
    trace.expect(metered.KIND)
    tasks, free = trace.table, trace.details["nodes"]
    if (wide := tasks["nodes"] > free).any():
        task, nodes = tasks.loc[wide.idxmax(), ["task", "nodes"]]
        raise InputError(f"{trace.name}: task {task!r} needs {nodes} nodes, of a cluster of {free}")
    running: list[tuple[float, int]] = []  # end, nodes
    now, starts = -np.inf, []
    for submit_s, run_s, nodes in tasks[["submit_s", "run_s", "nodes"]].itertuples(index=False):
        now = max(now, submit_s)
        while free < nodes:
            end_s, released = heapq.heappop(running)
            now, free = max(now, end_s), free + released
        free -= nodes
        heapq.heappush(running, (now + run_s, nodes))
        starts.append(now)
    return tasks.assign(start_s=starts)


def load_steps(trace: Trace, tasks: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each measure of load, as steps: a task's `row` adds `height` from `start_s` to `end_s`.

    Job records give `busy_nodes` and `cores`. Machine metrics give `cpu`, in nodes at full use,
    and `root_cpu`, which sums the square root of each node's use so that power may level off.
    """
    start_s, use = tasks["start_s"], trace.extras["use"]
    runs = pd.DataFrame({"row": tasks.index, "start_s": start_s, "end_s": start_s + tasks["run_s"]})
    read_s = start_s.to_numpy()[use["row"]] + use["offset_s"]
    readings = pd.DataFrame(
        {"row": use["row"], "start_s": read_s, "end_s": read_s + use["length_s"]}
    )
    nodes = tasks["nodes"].to_numpy()[use["row"]]
    return {
        "busy_nodes": runs.assign(height=tasks["nodes"]),
        "cores": runs.assign(height=tasks["cores"]),
        "cpu": readings.assign(height=nodes * use["use"]),
        "root_cpu": readings.assign(height=nodes * np.sqrt(use["use"])),
    }


def beside_meter(trace: Trace, tasks: pd.DataFrame) -> pd.DataFrame:
    """The meter's readings, each with its `day` and the replay's mean load during it."""
    meter = trace.extras["meter"]
    time_s = meter["time_s"].to_numpy()
    step_s = time_s[1] - time_s[0]
    load = {
        name: Integral.of_sum(*steps[["start_s", "end_s", "height"]].to_numpy().T)
        for name, steps in load_steps(trace, tasks).items()
    }
    means = {name: each.between(time_s, time_s + step_s) / step_s for name, each in load.items()}
    return meter.assign(day=(time_s - time_s[0]).astype(int) // 86400 + 1, **means)


def use_as_metrics(trace: Trace, tasks: pd.DataFrame) -> Trace:
    """The CPU readings as machine metrics, with each task as a node of its own."""
    steps = load_steps(trace, tasks)["cpu"]
    metric = pd.Categorical(["cpu_use"]).repeat(len(steps))
    rows = {
        "time": steps["start_s"],
        "node": steps["row"],
        "metric": metric,
        "value": steps["height"],
    }
    return node_metrics.build(trace.name, trace.format, pd.DataFrame(rows))
