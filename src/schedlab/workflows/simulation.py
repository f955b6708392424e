"""The study's entry point: check the input, build the model, run it, and tidy what it measured."""

import math
import time
from dataclasses import replace

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import warn
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.running import PolicySet, Running
from schedlab.core.study import Result, Study
from schedlab.core.units import DAY_S
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace
from schedlab.workflows import arrivals, hardware, metrics, planners, policies
from schedlab.workflows._kernel.flow import Flow, make_flow
from schedlab.workflows._kernel.tally import Tally, add_run
from schedlab.workflows.graph import Graph, graph_of
from schedlab.workflows.hardware import Machines
from schedlab.workflows.heterogeneous import Heterogeneous
from schedlab.workflows.homogeneous import Homogeneous
from schedlab.workflows.options import Options


class NoFileSizesWarning(RunWarning):
    """The machines have a bandwidth, but the trace has nothing to transfer."""


@again_if_miscompiled
def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Run a trace's workflows on a cluster.

    The result's tables are `tasks`, `workflows`, with an autoscaler `decisions`, and on
    heterogeneous machines `machines`.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For drawn arrivals, errors in runtimes, and policies that draw at random.

    Returns
    -------
    Result
        `help(schedlab.workflows)` explains its metrics and tables.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 10], "parents": [[], ["a"], ["a"]]}
    >>> fork = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "fork")
    >>> [simulate(fork, Options(cores=n)).metrics["makespan_s"] for n in (1, 2)]
    [45.0, 35.0]
    """
    trace = as_trace(trace, STUDY.kind)
    options = (options or Options())._resolve_files()
    with PolicySet(options, STUDY.decisions).run(seed) as running:
        return _run(trace, options, seed, running)


def _run(trace: Trace, options: Options, seed: int, running: Running) -> Result:
    graph = graph_of(trace)
    start = time.perf_counter()
    machines = _machines(trace, options) if options._heterogeneous else None
    model: Homogeneous | Heterogeneous
    tally = Tally.single()
    if machines:
        runtime_s = hardware.runtimes_s(trace, machines)
        capacity = sum(kind.count * kind.cores * kind.speed for kind in machines.machines)
        graph = graph._replace(runtime_s=hardware.work_s(runtime_s, machines))
        graph = _arriving(graph, options, capacity, seed)
        model = Heterogeneous(graph, runtime_s[graph.row], machines, options.idle_share)
    else:
        size = _machine_cores(trace, options)
        graph = _arriving(graph, options, options.cores, seed)
        model = Homogeneous(graph, options, size, tally)
    flow = make_flow(graph, _factors(len(graph.row), options.runtime_error, seed))
    # No schedule beats a workflow's critical path, or the work spread evenly over all cores.
    fastest, work_s = model.unhindered(flow.factor)
    critical_path_s = fastest.critical_path_s
    bound_s = max(float((graph.arrival_s + critical_path_s).max() - graph.arrival_s[0]), work_s)
    limits.check(bound_s / DAY_S, limits.SPAN_DAYS, "simulated days", trace.name)
    seconds = time.perf_counter() - start

    tally.until_s = _until_s(graph, options)
    run = model.prepare(flow, running)
    start = time.perf_counter()
    with running:
        run()
    if machines:  # the other engine counts as it goes
        from_s = graph.arrival_s[graph.workflow] if options.demand == "all" else flow.ready_s
        add_run(tally, from_s, flow.finish_s, graph.cores, model.cores)
    own, tables = model.measure(flow)
    tables = _tables(trace, graph, flow, critical_path_s) | tables
    measured = {**_service(tables), "lower_bound_s": bound_s}
    elasticity = _elasticity(tally, model.cores, tables)
    measured |= own | elasticity if machines else elasticity | own
    seconds += time.perf_counter() - start
    result = accounted(Result(trace.name, trace.synthetic, measured, seconds, tables), trace)
    return replace(result, adjusted=result.adjusted | _ignored(trace, machines))


def _machines(trace: Trace, options: Options) -> Machines:
    """Those of the file, or else the identical ones that the other options describe."""
    if isinstance(options.machines, Machines):
        return options.machines
    size = _machine_cores(trace, options)
    kind = {"name": "machine", "count": options.cores // size, "cores": size}
    try:
        return Machines.model_validate({"machines": [kind]})
    except ValueError:
        raise InputError(
            f"cores: a planner or a placement takes at most {hardware.MAX_MACHINES:,} machines "
            f"of {hardware.MAX_MACHINE_CORES:,} cores"
        ) from None


def _ignored(trace: Trace, machines: Machines | None) -> dict[str, int]:
    edges, timed = trace.extras["edges"], machines is not None and machines.bandwidth_mb_per_s
    if timed and len(edges) and "size_mb" not in edges:
        note = (
            f"{trace.name} has no file sizes, so the bandwidth changes nothing. "
            "Leave it out, or use a trace with sizes, as DAX and WfFormat have"
        )
        warn(note, NoFileSizesWarning)
    by_kind = [] if machines else [name for name in trace.table if name.startswith(task_graph.ON)]
    counts = {
        "transfers that take no time": 0 if timed else np.count_nonzero(edges.get("size_mb", 0)),
        "runtimes by kind of machine averaged": by_kind
        and trace.table[by_kind].notna().any(axis=1).sum(),
    }
    return {reason: int(count) for reason, count in counts.items() if count}


def _factors(tasks: int, error: float, seed: int) -> np.ndarray:
    """True runtimes over their estimates: lognormal with a mean of 1, on whichever machine."""
    if not error:
        return np.ones(tasks)
    return np.random.default_rng([seed, 2]).lognormal(-(error**2) / 2, error, tasks)


def _machine_cores(trace: Trace, options: Options) -> int:
    """The size of a machine or pool, which every task must fit."""
    cores, widest = options.cores, int(trace.table["cores"].max())
    rooms = {
        "the cluster": cores,
        "a pool": cores // 2 if options._pooled else cores,
        "a machine": options.machine_cores or cores,
    }
    for room, size in rooms.items():
        if widest > size:
            cause = f"needs {widest:,} cores, so it is wider than {room} of {size:,}"
            task_graph.refuse(trace.name, trace.table, trace.table["cores"] == widest, cause)
    if options.machine_cores or options.autoscaler is None:
        return min(rooms.values())
    small = [size for size in range(1, math.isqrt(cores) + 1) if cores % size == 0]
    return min(size for size in small + [cores // size for size in small] if size >= widest)


def _arriving(graph: Graph, options: Options, capacity: float, seed: int) -> Graph:
    if options.arrivals == "drawn":
        busy_cores = options.load * capacity
        return arrivals.draw(graph, busy_cores, options.days, np.random.default_rng(seed))
    if options.arrivals == "together":
        return graph._replace(arrival_s=np.zeros_like(graph.arrival_s))
    return graph


def _tables(
    trace: Trace, graph: Graph, flow: Flow, critical_path_s: np.ndarray
) -> dict[str, pd.DataFrame]:
    makespan_s = graph.largest(flow.finish_s) - graph.arrival_s
    # Categories, since a draw repeats each name up to millions of times.
    workflow, task = (pd.Categorical(trace.table[name]) for name in ("workflow", "task"))
    tasks = {
        "arrival": graph.workflow,  # tells drawn copies of one workflow apart
        "workflow": workflow.take(graph.row),
        "task": task.take(graph.row),
        "cores": graph.cores,
        **{name: getattr(flow, name) for name in ("ready_s", "start_s", "finish_s", "machine")},
    }
    workflows = {
        "arrival": np.arange(len(makespan_s)),
        "workflow": workflow.take(graph.leaders()),
        "arrival_s": graph.arrival_s,
        "makespan_s": makespan_s,
        "critical_path_s": critical_path_s,
        "slowdown": metrics.slowdown(makespan_s, critical_path_s),
    }
    return {
        "tasks": pd.DataFrame(tasks, copy=False),
        "workflows": pd.DataFrame(workflows, copy=False),
    }


def _service(tables: dict[str, pd.DataFrame]) -> dict[str, float]:
    tasks, workflows = tables["tasks"], tables["workflows"]
    return {
        "tasks": len(tasks),
        "workflows": len(workflows),
        "makespan_s": float(tasks["finish_s"].max() - workflows["arrival_s"].min()),
        "critical_path_s": float(workflows["critical_path_s"].max()),
        "mean_wait_s": float(np.mean(tasks["start_s"].to_numpy() - tasks["ready_s"].to_numpy())),
        "mean_makespan_s": float(workflows["makespan_s"].mean()),
        "mean_slowdown": float(workflows["slowdown"].mean()),
    }


def _until_s(graph: Graph, options: Options) -> float:
    until_s = graph.arrival_s[-1] if options.measure_until == "last-arrival" else np.inf
    if until_s == 0:
        raise InputError(
            "measure_until: all workflows arrive at once, so there is nothing to measure"
        )
    return until_s


def _elasticity(tally: Tally, cores: int, tables: dict[str, pd.DataFrame]) -> dict[str, float]:
    """From time 0. Without an autoscaler, every core is on throughout."""
    measured = metrics.elasticity(tally, cores)
    if (decisions := tables.get("decisions")) is None:
        return measured | {"instability": 0.0}
    decisions = decisions[decisions["time_s"] <= tally.until_s]
    return measured | {"instability": metrics.instability(decisions["demand"], decisions["supply"])}


STUDY = Study(
    name="workflows",
    kind=task_graph.KIND,
    options=Options,
    decisions=(policies.ORDER, policies.PLACEMENT, policies.AUTOSCALER, planners.PLANNER),
    simulate=simulate,
    metrics={
        "mean_slowdown": "Mean makespan over critical path",
        "mean_wait_s": "Mean wait of a ready task (s)",
        "makespan_s": "Makespan (s)",
        "core_hours": "Supply (core-hours)",
    },
    other_metrics=(
        "cost",
        "critical_path_s",
        "data_moved_mb",
        "energy_kwh",
        "energy_with_idle_kwh",
        "instability",
        "lower_bound_s",
        "mean_makespan_s",
        "mean_supply_cores",
        "planned_makespan_s",
        "power_assumed",
        "rental_cost",
        "shortfall",
        "shortfall_normalised",
        "surplus",
        "surplus_normalised",
        "tasks",
        "time_short",
        "time_surplus",
        "workflows",
    ),
    example="wfinstances",
)
