"""One run: start its engine, step it, and tidy what it measured."""

import time
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling import inputs, metrics, names, policies, power, site, waits, workload
from schedlab.backfilling._kernel import availability, cluster, conservative, engine, state
from schedlab.backfilling._kernel.cluster_state import LONGEST_HOLD_S
from schedlab.backfilling.observing import Observer, announcing_ends
from schedlab.backfilling.options import Options
from schedlab.backfilling.views import Candidate, Offer, State, Submission
from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for, timed
from schedlab.core.policy.compiling import compile_policy, read_only
from schedlab.core.policy.loading import load_policy
from schedlab.core.policy.running import Running
from schedlab.core.study import LazyTables, Result
from schedlab.core.units import DAY_S, HOUR_S
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

_PAST = read_only(state.Past.zeros(2))
_PASTS: Any = (_PAST[name] for name in ("run_s", "request_s", "cores", "program", "submit_s"))
_SUBMISSION = Submission(0.0, 0.0, 0, 0, 0, *_PASTS)
_CANDIDATE = Candidate(0.0, 0.0, 0.0, 0.0, 0, 0)
_OFFER = Offer(0, 0, 0, 0, 0, 0, 0, 0.0, 0.0, 0, 0, 0, 0, 0.0, 0.0)


class JobHeldError(InputError):
    """An order held a job on the quick engine for a pool, so the run must be made again."""


class Replay:
    """It runs as soon as it is made: to its end, or if `stepped` until jobs wait.

    With a `window` it stops only where there is a choice, and shows only so many waiting jobs.
    `holding` says that the order is known to hold jobs.
    """

    def __init__(
        self,
        trace: Trace,
        options: Options,
        running: Running,
        seed: int,
        stepped: bool = False,
        window: int | None = None,
        holding: bool = False,
    ) -> None:
        trace.expect(jobs.KIND)
        self._options, self._running, self._policies = options, running, running.policies
        predictor, order = self._policies["predictor"], self._policies["order"]
        self._rules = rules = inputs.rules_of(options, self._policies, stepped)
        described = inputs.cluster_of(options, order)
        holds_or_couples = holding or "component_of" in trace.table
        on_nodes = inputs.needs_cluster_engine(options, rules, order, holds_or_couples)
        self._work = work = workload.select(trace, options, described, on_nodes)
        self._trace, self._table, self.cores = work.trace, work.trace.table, int(work.sizes.sum())
        self._carbon = inputs.carbon_of(options, work)

        start = time.perf_counter()
        seen = stepped or not order.builtin  # whether a user's code reads the waiting jobs
        records = inputs.records(
            trace.name, self._table, options.load, predictor, seen or rules.learn
        )
        shapes = (
            inputs.shapes(trace.name, self._table) if options.moldable else state.Shape.zeros(0)
        )
        self._site: Any = site.make_site(described, work, options) if on_nodes else None
        requests = inputs.requests(work, self._site) if seen else state.Request.zeros(0)
        self._state = self._with_carbon(
            state.make_state(records, shapes, requests, self.cores, seed)
        )
        history = state.make_history(records["user"] if rules.learn else np.zeros(0, int))
        self._seconds = time.perf_counter() - start

        self._announce_ends = announcing_ends(predictor, self._state)
        for policy in (predictor, order):
            names.provide(policy, self._table, self._announce_ends)
        self._arrays = self._state, history, rules
        self._halted, self._ended_before = False, 0
        self._view: State | None = None
        if stepped and self._site:
            self._site.orders.choices_only = window is not None
            self._site.orders.most_shown = window or len(records)
        self._compile()
        self._resume()

    @property
    def done(self) -> bool:
        return not (self._site and self._site.orders["asking"])

    @property
    def costs(self) -> tuple[float, float]:
        """The time that all jobs have waited so far, and the slowdowns of those that have ended."""
        scheduler = self._site.scheduler
        return float(scheduler["waited_s"]), float(scheduler["slowdown"])

    @property
    def jobs(self) -> int:
        return len(self._table)

    @property
    def view(self) -> State:
        self._view = self._view or self._observer.view(self.cores, self._ended_before)
        return self._view

    def line(self) -> tuple[np.ndarray, int]:
        """Only the `view`'s waiting jobs and free cores, which is far quicker."""
        status = self._state.status
        return self._observer.waiting(self._site.orders["shown"], status["now"]), status["free"]

    def put_first(self, job: int) -> None:
        """`step` for a job from `line`, which needs no checks."""
        self._observer.put_first(job)
        self._resume()

    def step(self, answer: Any) -> None:
        """Carry out a scheduler's answer. With None, the configured scheduler is asked for one."""
        if self._halted:
            raise InputError("the simulation was stopped in the middle of a step: start a new one")
        if self._running.notice_changes():
            self._compile()
        scheduler = self._policies.get("scheduler") if answer is None else None
        if scheduler:
            start, view = time.perf_counter(), self.view
            with self._running:
                answer = scheduler(view)
            self._seconds += time.perf_counter() - start
        ended, now = self._state.status["finished"], self._state.status["now"]
        try:
            self._observer.tell(answer)
            self._resume()
            self._observer.raise_refusal()
        except InputError as error:
            if scheduler and not self._halted:
                raise scheduler.fault(f"at {now:g} s of {self._trace.name}: {error}") from None
            raise
        self._ended_before = ended

    def result(self) -> Result:
        correction, trace = self._rules.correction, self._trace
        schedule = metrics.per_job(self._table, self._state.jobs, correction)
        facts = {
            "resource": self._work.resource,
            "capacity": self.cores,
            "gpus": int(self._site.nodes["gpus"].sum()) if self._site else 0,
            "carbon_offset_s": float(self._carbon.offset_s) if self._carbon else None,
            "load": self._options.load,
            "start_unix_s": trace.details.get("start_unix_s"),
        }
        tables = LazyTables(
            {"jobs": partial(_with_facts, schedule, facts), **waits.by_group(schedule)}
        )
        measured = self._service(schedule)
        measured |= self._of_the_cluster(tables, measured["makespan_s"]) if self._site else {}
        synthetic = trace.synthetic or bool(self._carbon and self._carbon.grid.synthetic)
        result = Result(trace.name, synthetic, measured, self._seconds, tables)
        result = accounted(result, trace, workload.REMEDIES)
        # Another policy or load is meant to give other waits than the site's.
        in_use = [self._policies[name].function for name in ("predictor", "order")]
        as_logged = self._options.load == 1 and not self._rules.stepped
        if as_logged and in_use == [policies.request, policies.fcfs]:
            waits.warn_if_far_apart(trace.name, schedule)
        return result

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self._state, self._site)

    def _with_carbon(self, run: state.State) -> state.State:
        if not self._carbon:
            return run
        first_s, last_s = run.jobs["submit_s"][[0, -1]]
        ticks = self._carbon.ticks(first_s, last_s, oracle=self._options.forecast == "oracle")
        run.status.tick_zero_s, run.status.horizon = ticks.zero_s, ticks.horizon
        return run._replace(carbon=ticks.intensity, forecast=ticks.forecast)

    def _compile(self) -> None:
        predictor = self._policies["predictor"]
        asked = predictor if self._rules.learn else load_policy("request", policies.PREDICTOR)
        order = compile_policy(self._policies["order"], _CANDIDATE)
        arguments: Any = (*self._arrays, compile_policy(asked, _SUBMISSION), order)
        kernel: Any = engine.run
        if self._site:
            kernel = cluster.run
            arguments += (compile_policy(self._policies["placement"], _OFFER), self._site)
        elif self._options.backfill == "conservative":
            kernel = conservative.run
            arguments += (availability.make_profile(self.jobs),)
        self._run = partial(timed, entry_for(kernel, *arguments), *arguments)

    def _resume(self) -> None:
        self._halted, self._view = True, None
        with self._running:
            self._seconds += self._run()[1]
            if self._announce_ends:
                self._announce_ends()
        if self._state.status["fault"]:
            raise self._fault()
        self._halted = False

    def _fault(self) -> InputError:
        status, name, order = self._state.status, self._trace.name, self._policies["order"]
        if status.fault == state.BAD_PREDICTION:
            answer = self._state.jobs["prediction_s"][status.arrived]
            cause = f"returned {answer:g}, not a positive number of seconds"
            return self._policies["predictor"].fault(cause)
        if status.fault == state.CANNOT_HOLD:
            if inputs.needs_cluster_engine(self._options, self._rules, order, True):
                return JobHeldError(f"{name}: a job is held")
            return order.fault(
                "returned infinity, but no job can be held with preempt or moldable, nor under "
                "conservative with head arrival"
            )
        if status.fault == state.CARBON_ENDED and self._carbon:
            self._carbon.integral(self._state.jobs["submit_s"][0], status.now)
        oldest = self._table["job"].iloc[int(self._state.jobs["end_s"].argmin())]
        if status.fault == state.HELD_FOR_EVER:
            cause = f"for ever: the machine has stood empty for {LONGEST_HOLD_S / DAY_S:g} days"
            if self._rules.stepped:
                return InputError(f"{name}: job {oldest} is left waiting {cause}")
            return order.fault(f"holds job {oldest} of {name} {cause}")
        if status.fault == state.TOO_MUCH_EFFORT:
            return InputError(
                f"{name}: more than the limit of {state.MAX_EFFORT:,} scheduling steps, with "
                f"{status.waiting:,} jobs waiting. Use more cores, a lower load or a shorter log"
            )
        if status.now == np.inf:
            return InputError(f"{name}: no nodes were found for all components of job {oldest}")
        return InputError(f"{name}: more than the limit of {limits.SPAN_DAYS:,} simulated days")

    def _service(self, schedule: pd.DataFrame) -> dict[str, float]:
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
        }

    def _of_the_cluster(self, tables: LazyTables, makespan_s: float) -> dict[str, float]:
        """The metrics that only nodes, GPUs or watts give. Their tables are added to `tables`."""
        records, nodes, scheduler = self._state.jobs, self._site.nodes, self._site.scheduler
        held, measured = partial(power.allocations, self._site, records), {}
        if gpus := nodes["gpus"].sum():
            busy_s = self._site.demands["gpus"][self._site.tickets["demand"]] * records["run_s"]
            measured["gpu_utilization"] = float(busy_s.sum() / gpus / makespan_s)
        if any(each.nodes for each in self._work.partitions):
            tables["allocations"] = held
            for name in (name for name in ("core", "gpu") if nodes[f"{name}s"].any()):
                idle_s = scheduler[f"fragmented_{name}_s"]
                measured[f"fragmented_{name}_hours"] = float(idle_s / HOUR_S)
        if power.has_watts(self._work.partitions):
            tables["power"] = power.over_time(nodes, held(), records["submit_s"][0])
            measured |= power.summarise(tables["power"], nodes["idle_w"].sum(), self._carbon)
        return measured


def _with_facts(schedule: pd.DataFrame, facts: Any) -> pd.DataFrame:
    table = schedule.copy(deep=False)  # a reader may edit it before the other tables are made
    table.attrs = facts
    return table
