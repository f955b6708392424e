"""The study's entry point: check the input, allocate, run the engine, and tidy what it measured."""

import math
import time

import numpy as np
import pandas as pd

from schedlab.core.kernels import entry_for, timed
from schedlab.core.policy.compiling import compile_policy
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.loading import Policy, load_policy
from schedlab.core.policy.running import PolicySet, Running
from schedlab.core.study import Result, Study
from schedlab.green import clustering, metrics, policies
from schedlab.green._kernel import engine, state, workload
from schedlab.green._kernel.state import MILLION, Cell
from schedlab.green.options import Options
from schedlab.green.views import Candidate
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import tasks
from schedlab.traces.trace import Trace

# The policies that have an index. Any other is asked for the cost of each machine.
_METHODS = {
    policies.recorded: state.RECORDED,
    policies.round_robin: state.ROUND_ROBIN,
    policies.first_fit: state.FIRST_FIT,
    policies.best_fit: state.BEST_FIT,
    policies.clustered: state.CLUSTERED,
    policies.clustered_kmeans: state.CLUSTERED,
}
_CANDIDATE = Candidate(0.0, 0.0, 0, 0, 0.0, 0.0, 0.0, 0.0, 0, False, False)
_INTERVAL_S, _MAX_INTERVALS = 300, 10_000


@again_if_miscompiled
def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Place every run that the trace scheduled, from its recorded start and for as long.

    The result's tables are `intervals` (a row for each five minutes) and `runs`.

    Parameters
    ----------
    trace
        Tasks and machines, in the layout of Google's 2011 trace.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For k-means, and for a policy that draws at random.

    Returns
    -------
    Result
        `help(schedlab.green)` explains its metrics and tables.

    Examples
    --------
    >>> cell = schedlab.load("google-2011", "synthetic")
    >>> result = simulate(cell, Options(placement="best-fit"))
    >>> result.metrics["lower_bound_kwh"] < result.metrics["energy_kwh"]
    True
    """
    trace = as_trace(trace, STUDY.kind)
    return replay(trace, options or Options(), seed)


def replay(
    trace: Trace, options: Options, seed: int, of_jobs: clustering.Groups | None = None
) -> Result:
    """`simulate`, with the groups of jobs given instead of learnt from the trace's start."""
    trace.expect(tasks.KIND)
    with PolicySet(options, [policies.PLACEMENT]).run(seed) as running:
        return _replay(trace, options, seed, of_jobs, running)


def _replay(
    trace: Trace, options: Options, seed: int, of_jobs: clustering.Groups | None, running: Running
) -> Result:
    policy = running.policies["placement"]
    method = _METHODS.get(policy.function, state.SCORED)
    # The engine calls no policy that has an index, so one compiled function stands for them all.
    called = policy if method == state.SCORED else load_policy("first-fit", policies.PLACEMENT)
    cost = compile_policy(called, _CANDIDATE)

    start = time.perf_counter()
    recorded = method == state.RECORDED
    machines, changes = workload.make_machines(trace, options), workload.make_changes(trace)
    work = workload.make_workload(trace, machines, options.batch_s, recorded)
    if method in (state.CLUSTERED, state.SCORED):
        kmeans = policy.function is policies.clustered_kmeans
        how = "kmeans" if kmeans else options.linkage
        of_jobs = of_jobs or clustering.job_groups(trace, options.job_groups, how, seed)
        of_machines = clustering.machine_groups(trace, options.machine_groups, how, seed)
        _match(trace, work.kinds, machines, of_jobs, of_machines)
    rules = _rules(trace, options, method, policy)
    policy.taken_as_fixed |= rules.remember
    task = trace.table["task"].to_numpy(np.int64)[work.rows[:0] if rules.remember else work.rows]
    cell = state.make_cell(work.runs, work.kinds, task, machines, rules)
    memo = state.make_memo(cell)
    seconds = time.perf_counter() - start
    # The trace's own evictions already follow the removal of a machine.
    arguments = cell, memo, changes[:0] if recorded else changes, cost
    run = entry_for(engine.replay, *arguments)
    with running:
        seconds += timed(run, *arguments)[1]

    tables = {"intervals": metrics.intervals(cell, options), "runs": _runs(trace, cell, work.rows)}
    tables["intervals"]["time_s"] += trace.details["start_s"]
    summary = _summarise(trace, cell, work, tables, options)
    return accounted(Result(trace.name, trace.synthetic, summary, seconds, tables), trace)


def _match(
    trace: Trace,
    kinds: np.ndarray,
    machines: np.ndarray,
    of_jobs: clustering.Groups,
    of_machines: clustering.Groups,
) -> None:
    """Give each machine its group, and each kind of run the group of machines that it prefers."""
    machines["group"] = of_machines.of(clustering.machine_shapes(trace))
    shapes = np.column_stack([kinds["cpu"], kinds["memory"]]) / MILLION
    kinds["group"] = clustering.match(of_jobs, of_machines)[of_jobs.of(shapes)]


def _rules(trace: Trace, options: Options, method: int, policy: Policy) -> state.Rules:
    span_s = trace.details["end_s"] - trace.details["start_s"]
    interval_s = _INTERVAL_S * max(1, math.ceil(span_s / _INTERVAL_S / _MAX_INTERVALS))
    return state.Rules(
        method=method,
        horizon=max(1, round(span_s * MILLION)),
        interval=interval_s * MILLION,
        sleep_after=round(options.sleep_after_s * MILLION),
        parameter=policy.parameter or 0.0,
        remember=policy.symmetric,
        start_s=float(trace.details["start_s"]),
    )


def _runs(trace: Trace, cell: Cell, rows: np.ndarray) -> pd.DataFrame:
    runs = cell.runs
    waiting = (runs["state"] == state.UNPLACED) | (runs["state"] == state.DISPLACED)
    return pd.DataFrame(
        {
            "row": rows,  # of the trace's table
            "task": trace.table["task"].to_numpy()[rows],
            "machine": np.where(runs["state"] == state.UNPLACED, -1, runs["machine"]),  # its last
            "wait_s": (runs["waited"] + waiting * (cell.rules.horizon - runs["since"])) / MILLION,
            "state": pd.Categorical.from_codes(runs["state"], pd.Index(state.RUN_STATES)),
        },
        copy=False,
    )


def _summarise(
    trace: Trace,
    cell: Cell,
    work: workload.TaskRuns,
    tables: dict[str, pd.DataFrame],
    options: Options,
) -> dict[str, float]:
    totals, wait_s = tables["intervals"].sum(), tables["runs"]["wait_s"]
    states = {name: int(count) for name, count in tables["runs"]["state"].value_counts().items()}
    left_out, offered = sum(work.left_out.values()), work.offered_cpu_h * options.use_ratio
    records, scheduled = (
        trace.records,
        trace.table["task"][trace.table["start_s"].notna()].nunique(),
    )
    return {
        "energy_kwh": float(totals["energy_kwh"]),
        "lower_bound_kwh": float(totals["lower_bound_kwh"]),
        "work_done": float(totals["used_cpu_h"] / offered) if offered else 1.0,
        "mean_wait_s": float(wait_s.mean()),
        "max_wait_s": float(wait_s.max()),
        "mean_machines_on": float(cell.meter[:, state.MACHINES_ON].sum() / cell.rules.horizon),
        "peak_load": metrics.peak_load(cell.machines),
        "tasks": records,
        "never_scheduled": records - scheduled,
        "runs": len(cell.runs) + left_out,
        **{name: states[name] for name in ("finished", "running", "displaced")},
        "unplaced": states["unplaced"] + left_out,
        **work.left_out,
        "evictions": int(cell.status.displaced),
        "wakes": int(cell.status.wakes),
        **{name: float(totals[name]) for name in ("on_cpu_h", "used_cpu_h", "woken_cpu")},
    }


STUDY = Study(
    name="green",
    kind=tasks.KIND,
    options=Options,
    decisions=(policies.PLACEMENT,),
    simulate=simulate,
    metrics={
        "energy_kwh": "Energy (kWh)",
        "work_done": "Share of the work done",
        "mean_wait_s": "Mean wait (s)",
        "mean_machines_on": "Machines on",
    },
    other_metrics=(
        "displaced",
        "evictions",
        "finished",
        "lower_bound_kwh",
        "max_wait_s",
        "never_scheduled",
        "on_cpu_h",
        "peak_load",
        "running",
        "runs",
        "tasks",
        "too_large",
        "unplaced",
        "used_cpu_h",
        "wakes",
        "without_machine",
        "without_request",
        "woken_cpu",
    ),
    example="google-2011",
)
