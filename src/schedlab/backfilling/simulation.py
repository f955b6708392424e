"""The study's entry point: check the input, allocate, run the engine, and tidy what it measured."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling import metrics, names, policies, site, waits, workload
from schedlab.backfilling._kernel import availability, conservative, engine, partitions, state
from schedlab.backfilling.cluster import Cluster
from schedlab.backfilling.options import Options
from schedlab.backfilling.views import Candidate, Submission
from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for, timed
from schedlab.core.policy.compiling import compile_policy, read_only
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.loading import Policy, load_policy
from schedlab.core.policy.running import PolicySet, Running
from schedlab.core.study import LazyTables, Result, Study
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

_PAST = read_only(state.Past.zeros(2))
_PASTS: Any = (_PAST[name] for name in ("run_s", "request_s", "cores", "program", "submit_s"))
_SUBMISSION = Submission(0.0, 0.0, 0, 0, 0, *_PASTS)
_CANDIDATE = Candidate(0.0, 0.0, 0.0, 0.0, 0, 0)
_KNOWN_BEFOREHAND: dict[Any, str] = {policies.request: "request_s", policies.perfect: "run_s"}


@again_if_miscompiled
def simulate(trace: TraceOrFrame, options: Options | None = None, seed: int = 0) -> Result:
    """Replay a job trace.

    The result's table `jobs` has a row for each job, in order of submission. `users`,
    `partitions` and `queues` have the waits of each, beside those that the log recorded.

    Parameters
    ----------
    trace
        A log of jobs.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For a policy that draws at random. Nothing else is random.

    Returns
    -------
    Result
        `docs/studies/backfilling.md` explains its metrics and tables.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> result = simulate(log, Options(predictor="perfect"))
    >>> result.metrics["accuracy"]
    1.0
    """
    trace = as_trace(trace, STUDY.kind)
    return replayed(trace, options or Options(), seed).result()


def replayed(trace: Trace, options: Options, seed: int = 0) -> "Replay":
    with PolicySet(options, STUDY.decisions).run(seed) as running:
        replay = Replay(trace, options, running)
        replay.resume()
    return replay


class Replay:
    """A run in the compiled engine. A `stepped` one stops whenever a head is to be chosen."""

    def __init__(
        self, trace: Trace, options: Options, running: Running, stepped: bool = False
    ) -> None:
        trace.expect(jobs.KIND)
        predictor, order = running.policies["predictor"], running.policies["order"]
        sorts_queue = _sorts_queue(options, order)
        cluster = _cluster(options, order)
        work = workload.select(trace, options, cluster)
        self._trace, self._options, self._running = work.trace, options, running
        self._table, self.cores = work.trace.table, int(work.sizes.sum())
        self._machine: Any = {
            "resource": work.resource,
            "capacity": self.cores,
            "load": options.load,
        }
        self._machine["start_unix_s"] = trace.details.get("start_unix_s")
        conserving = options.backfill == "conservative"
        rules = state.Rules(
            backfill=options.backfill != "none",
            preempt=options.preempt,
            moldable=options.moldable,
            learn=predictor.function not in _KNOWN_BEFOREHAND,
            by_arrival=order.function is policies.fcfs,
            ranked_head=sorts_queue or stepped or conserving,
            predictor=predictor.parameter or 0.0,
            order=order.parameter or 0.0,
            stepped=stepped,
        )
        for policy in (predictor, order):
            names.provide(policy, self._table)
        asked = predictor if rules.learn else load_policy("request", policies.PREDICTOR)
        compiled = compile_policy(asked, _SUBMISSION), compile_policy(order, _CANDIDATE)

        start = time.perf_counter()
        records = _records(trace.name, self._table, options.load, predictor, order)
        shapes = _shapes(trace.name, self._table) if options.moldable else state.Shape.zeros(0)
        self.state = state.make_state(records, shapes, self.cores)
        history = state.make_history(records["user"] if rules.learn else np.zeros(0, int))
        self._seconds = time.perf_counter() - start
        self._arguments: tuple[Any, ...] = (self.state, history, rules, *compiled)
        kernel: Any = engine.run
        if options.cluster is not None or (conserving and sorts_queue):
            reservations = {"none": 0, "easy": 1}.get(options.backfill, len(records) + 1)
            rest = site.make_site(cluster, work, options.load, reservations)
            kernel = partitions.run
            self._arguments += (availability.make_profile(len(records) + len(rest.outages)), rest)
        elif conserving:
            kernel = conservative.run
            self._arguments += (availability.make_profile(len(records)),)
        self._run = entry_for(kernel, *self._arguments)
        self._ordering = (self.state, rules, compiled[1])
        self._rank = entry_for(engine.rank, *self._ordering) if stepped and sorts_queue else None

    def in_line(self) -> np.ndarray:
        """The queue's slots that hold a job, from the first in line to the last."""
        status, queue = self.state.status, self.state.queue
        slots = status.first + np.flatnonzero(
            queue["cores"][status.first : status.tail] != state.LEFT
        )
        if self._rank is None:
            return slots
        with self._running:
            timed(self._rank, *self._ordering)
        return slots[np.argsort(self.state.ranked["key"][: len(slots)], kind="stable")]

    def resume(self) -> None:
        with self._running:
            self._seconds += timed(self._run, *self._arguments)[1]
        _raise_fault(self._trace.name, self.state, self._running.policies["predictor"])

    def measured(self) -> tuple[dict[str, float], pd.DataFrame]:
        """The metrics and the table of jobs, which is all that a study of many runs needs."""
        schedule = metrics.per_job(self._table, self.state.jobs)
        table, load = self._table, self._options.load
        first_s = table["submit_s"].iloc[0]
        submitted_s = (table["submit_s"] - table.get("held_s", 0)).min()
        # Few of the jobs that ran before a log's period are in it, so the load then is not known.
        from_s = self._trace.details.get("complete_from_s", submitted_s)
        if not submitted_s < from_s < table["submit_s"].iloc[-1]:
            from_s = submitted_s
        offered = table.iloc[table["submit_s"].searchsorted(from_s) :]
        since_s = (first_s + (time_s - first_s) / load for time_s in (submitted_s, from_s))
        return {
            "jobs": len(self._table),
            "too_wide": self._trace.skipped[jobs.TOO_WIDE],
            **waits.summarise(schedule),
            **metrics.summarise(schedule, self.cores, *since_s),
            "offered_load": jobs.offered_load(offered, self.cores) * load,
        }, schedule

    def result(self) -> Result:
        (measured, schedule), trace = self.measured(), self._trace
        tables = LazyTables(
            {"jobs": partial(_with_facts, schedule, self._machine), **waits.by_group(schedule)}
        )
        result = Result(trace.name, trace.synthetic, measured, self._seconds, tables)
        result = accounted(result, trace, workload.REMEDIES)
        # Another policy or load is meant to give other waits than the site's.
        chosen = {policy.function for policy in self._running.policies.values()}
        if self._options.load == 1 and chosen == {policies.request, policies.fcfs}:
            waits.warn_if_far_apart(trace.name, schedule)
        return result


def _with_facts(schedule: pd.DataFrame, machine: Any) -> pd.DataFrame:
    table = schedule.copy(deep=False)  # a reader may edit it before the other tables are made
    table.attrs = machine
    return table


def _sorts_queue(options: Options, order: Policy) -> bool:
    """Whether the order also says who is first in line. As published, sjbf does not."""
    if options.head is None:
        return order.function not in (policies.fcfs, policies.sjbf)
    return options.head == "order"


def _cluster(options: Options, order: Policy) -> Cluster:
    cluster = (
        Cluster.read(options.cluster) if isinstance(options.cluster, Path) else options.cluster
    )
    ordered = options.backfill != "easy" and order.function is not policies.fcfs
    if cluster and cluster.priority and (ordered or _sorts_queue(options, order)):
        raise InputError(
            "order: the cluster's priority says which job is first in line. "
            "An order can then only choose which jobs EASY backfills, with --head arrival"
        )
    return cluster or Cluster()


def _records(
    name: str, table: pd.DataFrame, load: float, predictor: Policy, order: Policy
) -> np.ndarray:
    submit_s, run_s, request_s, cores = (
        table[column].to_numpy() for column in ("submit_s", "run_s", "request_s", "cores")
    )
    # Readers see to this, but a table may have been edited since.
    if not np.all((submit_s >= 0) & (run_s > 0) & (run_s <= request_s) & (cores >= 1)):
        raise InputError(
            f"{name}: every job needs submit_s >= 0, 0 < run_s <= request_s and cores >= 1"
        )
    records = state.Job.zeros(len(table))
    first_s = submit_s[0]
    records["submit_s"] = submit_s if load == 1 else first_s + (submit_s - first_s) / load
    records["run_s"], records["request_s"], records["stretch"] = run_s, request_s, 1
    records["cores"] = records["asked_cores"] = cores
    learn = predictor.function not in _KNOWN_BEFOREHAND
    for column in ("user", "program") if learn or not order.builtin else ():
        records[column] = names.numbered(table, column)[0]
    if not learn:
        records["prediction_s"] = records[_KNOWN_BEFOREHAND[predictor.function]]
    return records


def _shapes(name: str, table: pd.DataFrame) -> np.ndarray:
    if not {"parallel_fraction", "max_cores"} <= set(table):
        raise InputError(f"{name}: moldable needs the columns parallel_fraction and max_cores")
    parallel, widest = (table[c].to_numpy(float) for c in ("parallel_fraction", "max_cores"))
    if np.any((parallel < 0) | (parallel > 1) | ((parallel > 0) & ~(widest >= 1))):
        raise InputError(
            f"{name}: a moldable job needs a parallel_fraction from 0 to 1, and max_cores >= 1"
        )
    shapes = state.Shape.zeros(len(table))
    shapes["parallel_fraction"] = parallel
    shapes["max_cores"] = np.where(parallel > 0, np.minimum(widest, jobs.MAX_CORES), 0)
    return shapes


def _raise_fault(name: str, run: state.State, predictor: Policy) -> None:
    status = run.status
    if status.fault == state.BAD_PREDICTION:
        answer = run.jobs["prediction_s"][status.arrived]
        raise predictor.fault(f"returned {answer:g}, not a positive number of seconds")
    if status.fault == state.TOO_LATE:
        raise InputError(f"{name}: more than the limit of {limits.SPAN_DAYS:,} simulated days")
    if status.fault == state.TOO_MUCH_EFFORT:
        raise InputError(
            f"{name}: more than the limit of {state.MAX_EFFORT:,} scheduling steps, with "
            f"{status.waiting:,} jobs waiting. Use more cores, a lower load or a shorter log"
        )


STUDY = Study(
    name="backfilling",
    kind=jobs.KIND,
    options=Options,
    decisions=(policies.PREDICTOR, policies.ORDER),
    simulate=simulate,
    metrics={
        "mean_bounded_slowdown": "Mean bounded slowdown",
        "mean_wait_s": "Mean wait (s)",
        "accuracy": "Accuracy of predictions",
        "max_wait_s": "Longest wait (s)",
    },
    other_metrics=(
        "corrected_share",
        "jobs",
        "makespan_s",
        "mean_response_s",
        "median_wait_s",
        "offered_load",
        "p95_wait_s",
        "p99_wait_s",
        "recorded_jobs",
        "recorded_mean_wait_s",
        "recorded_median_wait_s",
        "recorded_p95_wait_s",
        "suspensions",
        "too_wide",
        "utilization",
    ),
    example="kth-sp2",
)
