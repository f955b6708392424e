"""The study's entry point: check the input, draw each run's arrivals, and pool the runs."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.admission import arrivals, metrics, policies, replays
from schedlab.admission._kernel import engine, state
from schedlab.admission.options import MODEL_DAYS, Options, Priors
from schedlab.admission.views import Arrival
from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for, timed
from schedlab.core.policy.compiling import compile_policy
from schedlab.core.policy.cross_check import again_if_miscompiled
from schedlab.core.policy.loading import load_policy
from schedlab.core.policy.running import PolicySet, Running
from schedlab.core.study import Result, Study
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.left_out import accounted
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

# These policies look at only so much, and never admit more readily for a greater forecast. The
# engine saves work by knowing it. Any other policy is shown every forecast.
_SHOWN: dict[Callable[..., bool], int] = {
    policies.threshold: state.PRESENT,
    policies.mean: state.MOMENTS,
    policies.cantelli: state.MOMENTS,
    policies.hoeffding: state.BOUNDS,
    policies.bernstein: state.BOUNDS,
    policies.hoeffding_bernstein: state.BOUNDS,
    policies.clairvoyant: state.FUTURE,
}
_MAX_ARRIVALS = 10**9


class Run(NamedTuple):
    """The engine's arguments."""

    cluster: state.Cluster
    load_forecast: state.LoadForecast
    workload: arrivals.Deployments
    rules: state.Rules
    view: Arrival


class Simulator:
    """One policy on one cluster, ready to meet any number of workloads."""

    def __init__(self, trace: Trace | None, options: Options) -> None:
        self._policy_set = PolicySet(options, [policies.POLICY])
        policy = self._policy_set.policies["policy"]
        shown = _SHOWN.get(policy.function, state.BOUNDS)
        if shown == state.FUTURE:  # the view's mean is then the true peak of the future load
            policy = load_policy((policies.mean, options.cores), policies.POLICY)
            self._policy_set.policies["policy"] = policy
        priors = Priors.read(options.priors) if isinstance(options.priors, Path) else options.priors
        if trace is None:
            if options.fill:
                raise InputError("fill: needs a trace. The model starts from an empty cluster")
            self.name, hours = "model", 24 * (options.days or MODEL_DAYS)
            self._draw = partial(arrivals.from_model, priors or Priors(), options, hours)
        else:
            uses_priors = shown in (state.MOMENTS, state.BOUNDS)
            replay = replays.whole(trace, priors if priors or uses_priors else Priors())
            self.name = trace.name + (" (resampled)" if options.arrivals_per_hour else "")
            hours = 24 * options.days if options.days else replay.histories.span_hours
            if not hours:
                raise InputError(
                    f"{trace.name}: the trace spans no time. Give the days to simulate"
                )
            self._draw = partial(arrivals.from_trace, replay, options, hours)

        self.rules = state.Rules(
            capacity=float(options.cores),
            hours=hours,
            parameter=policy.parameter or 0.0,
            shown=shown,
            staleness=options.staleness,
            monotone=policy.function in _SHOWN,
            bound_z=NormalDist().inv_cdf(options.quantile),
        )
        self._trace = trace
        self._synthetic = trace is None or trace.synthetic
        self.seconds = 0.0  # spent drawing and simulating, without compiling
        self._hours_ahead = state.times_ahead(hours)
        self._example = state.make_view(state.make_load_forecast(0, self._hours_ahead), 0.0)
        self._builtin = compile_policy(policy, self._example) if policy.builtin else None
        self._entry: Any = None

    def draw(self, *seeds: int) -> arrivals.Deployments:
        """A run's arrivals. With the same seeds, all policies meet the same deployments."""
        start = time.perf_counter()
        workload = self._draw(np.random.default_rng(seeds))
        self.seconds += time.perf_counter() - start
        return workload

    def run(self, workload: arrivals.Deployments, seeds: Sequence[int]) -> state.Cluster:
        """The cluster after a run, which changes the workload. `seeds` are for the policy."""
        start = time.perf_counter()
        run = self.prepare(workload, self.rules)
        self.seconds += time.perf_counter() - start
        if self._builtin:
            self.resume(run)
        else:
            with self._policy_set.run(*seeds) as running:
                self.resume(run, running)
        return run.cluster

    def prepare(self, workload: arrivals.Deployments, rules: state.Rules) -> Run:
        slots = len(workload.arrivals)
        cluster, load_forecast = (
            state.make_cluster(slots),
            state.make_load_forecast(slots, self._hours_ahead),
        )
        return Run(
            cluster, load_forecast, workload, rules, state.make_view(load_forecast, rules.capacity)
        )

    def resume(self, run: Run, running: Running | None = None) -> bool:
        """Returns whether the run is over, which only a stepped one may not be."""
        own = running and compile_policy(running.policies["policy"], self._example)
        arguments = (*run, own or self._builtin)
        self._entry = self._entry or entry_for(engine.run, *arguments)
        with running or nullcontext():
            over, seconds = timed(self._entry, *arguments)
        self.seconds += seconds
        limits.check(run.cluster.tally[0]["events"], limits.ROWS, "events", "one run")
        return over

    def utilization(self, tallies: np.ndarray) -> np.ndarray:
        return tallies["core_hours"] / (self.rules.capacity * self.rules.hours)

    def result(self, tallies: np.ndarray, offered: np.ndarray, load: np.ndarray) -> Result:
        """From each run's tally and number of arrivals, and the sum of their loads over time."""
        runs = pd.DataFrame(
            {
                "run": np.arange(len(tallies)),
                "utilization": self.utilization(tallies),
                "arrivals": offered,
                **{name: tallies[name] for name in ("admitted", "scale_outs", "failures")},
            }
        )
        over_time = {
            "time_s": np.arange(state.SAMPLES) * self.rules.hours * 3600 / state.SAMPLES,
            "utilization": load / (len(tallies) * self.rules.capacity),
        }
        tables = {"runs": runs, "load": pd.DataFrame(over_time)}
        result = Result(self.name, self._synthetic, metrics.summarise(runs), self.seconds, tables)
        return accounted(result, self._trace)


@again_if_miscompiled
def simulate(trace: TraceOrFrame | None, options: Options | None = None, seed: int = 0) -> Result:
    """Admit a trace's deployments, or without a trace the model's, to a cluster.

    The result's tables are `runs` (a row for each) and `load` (the mean utilisation over time).

    Parameters
    ----------
    trace
        Deployments with their VMs, or None for the generative model.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For the workloads, which all policies share under one seed, and a policy's own draws.

    Returns
    -------
    Result
        `help(schedlab.admission)` explains its metrics and tables.

    Examples
    --------
    >>> result = simulate(None, Options(policy="clairvoyant", cores=500, days=10))
    >>> result.metrics["failure_rate"]
    0.0
    """
    trace = None if trace is None else as_trace(trace, STUDY.kind)
    options = options or Options()
    simulator, count = Simulator(trace, options), options.runs
    tallies, offered = state.Tally.empty(count), np.empty(count, int)
    load = np.zeros(state.SAMPLES)
    for run in range(count):
        workload = simulator.draw(seed, run)
        offered[run] = len(workload.arrivals)
        limits.check(offered[run] * count, _MAX_ARRIVALS, "arrivals", "all runs together")
        cluster = simulator.run(workload, (seed, run))
        tallies[run] = cluster.tally[0]
        load += cluster.load
    return simulator.result(tallies, offered, load)


STUDY = Study(
    name="admission",
    kind=deployments.KIND,
    options=Options,
    decisions=(policies.POLICY,),
    simulate=simulate,
    metrics={"utilization": "Utilisation", "failure_rate": "Share of scale-outs that fail"},
    other_metrics=(
        "admitted",
        "arrivals",
        "failure_rate_high",
        "failure_rate_low",
        "failures",
        "runs_with_failures",
        "scale_outs",
        "utilization_high",
        "utilization_low",
    ),
    example="alibaba-dlrm",
    trace_optional=True,
)
