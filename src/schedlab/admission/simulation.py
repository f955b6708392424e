"""The study's entry point: check the input, draw each run's arrivals, and pool the runs."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from schedlab.admission import arrivals, metrics, policies, replays
from schedlab.admission._kernel import engine, state
from schedlab.admission.options import MODEL_DAYS, Options, Priors
from schedlab.core import limits
from schedlab.core.compiling import compile_policy
from schedlab.core.errors import InputError
from schedlab.core.kernels import entry_for
from schedlab.core.policies import load_policy
from schedlab.core.study import Result, Study
from schedlab.traces import deployments
from schedlab.traces.trace import Trace

# These policies look at only so much, and never admit more readily for a greater forecast. The
# engine saves work by knowing it. Any other policy is shown every forecast.
_SHOWN: dict[Callable[..., bool], int] = {
    policies.threshold: state.PRESENT,
    policies.mean: state.MOMENTS,
    policies.cantelli: state.MOMENTS,
    policies.hoeffding: state.BOUNDS,
    policies.bernstein: state.BOUNDS,
    policies.clairvoyant: state.FUTURE,
}
_MAX_ARRIVALS = 10**9


class Simulator:
    """One policy on one cluster, ready to meet any number of workloads.

    A `replay` takes the place of the one that the trace and the options' priors would give.
    """

    def __init__(
        self, trace: Trace | None, options: Options, replay: arrivals.Replay | None = None
    ) -> None:
        policy = load_policy(options.policy, policies.POLICY)
        shown = _SHOWN.get(policy.function, state.BOUNDS)
        self._has_parameter = policy.parameter is not None
        if shown == state.FUTURE:  # the view's mean is then the true peak of the future load
            policy = load_policy((policies.mean, options.capacity), policies.POLICY)
        priors = Priors.read(options.priors) if isinstance(options.priors, Path) else options.priors
        if trace is None:
            if options.fill:
                raise InputError("fill: needs a trace. The model starts from an empty cluster")
            self.name, hours = "model", 24 * (options.days or MODEL_DAYS)
            self._draw = partial(arrivals.from_model, priors or Priors(), options, hours)
        else:
            uses_priors = shown in (state.MOMENTS, state.BOUNDS)
            replay = replay or replays.whole(trace, priors if priors or uses_priors else Priors())
            self.name = trace.name + (" (resampled)" if options.arrivals_per_hour else "")
            hours = 24 * options.days if options.days else replay.histories.span_hours
            if not hours:
                raise InputError(
                    f"{trace.name}: the trace spans no time. Give the days to simulate"
                )
            self._draw = partial(arrivals.from_trace, replay, options, hours)

        self.rules = state.Rules(
            capacity=float(options.capacity),
            hours=hours,
            parameter=policy.parameter or 0.0,
            shown=shown,
            staleness=options.staleness,
            monotone=policy.function in _SHOWN,
            bound_z=NormalDist().inv_cdf(options.quantile),
        )
        self.seconds = 0.0  # spent drawing and simulating, without compiling
        self._hours_ahead = state.times_ahead(hours)
        example = state.make_view(state.make_outlook(0, self._hours_ahead), 0.0)
        self._admits = compile_policy(policy, example)
        self._entry: Any = None

    def draw(self, *seeds: int) -> arrivals.Workload:
        """A run's arrivals. With the same seeds, all policies meet the same deployments."""
        start = time.perf_counter()
        workload = self._draw(np.random.default_rng(seeds))
        self.seconds += time.perf_counter() - start
        return workload

    def run(self, workload: arrivals.Workload, parameter: float | None = None) -> state.Cluster:
        """The cluster after a run, in which a `parameter` replaces the policy's own, if it has one.

        The workload is left as it was, to be used again.
        """
        rules = self.rules
        if parameter is not None and self._has_parameter:
            rules = rules._replace(parameter=parameter)
        start, slots = time.perf_counter(), len(workload.arrivals)
        own = workload._replace(beliefs=workload.beliefs.copy(), failed=workload.failed.copy())
        cluster, outlook = state.make_cluster(slots), state.make_outlook(slots, self._hours_ahead)
        view = state.make_view(outlook, self.rules.capacity)
        arguments = (cluster, outlook, own, rules, view, self._admits)
        self.seconds += time.perf_counter() - start
        self._entry = self._entry or entry_for(engine.run, *arguments)
        start = time.perf_counter()
        self._entry(*arguments)
        self.seconds += time.perf_counter() - start
        limits.check(cluster.tally[0]["events"], limits.ROWS, "events", "one run")
        return cluster

    def utilization(self, tallies: np.ndarray) -> np.ndarray:
        return tallies["core_hours"] / (self.rules.capacity * self.rules.hours)


def simulate(trace: Trace | None, options: Options | None = None, seed: int = 0) -> Result:
    """Admit a trace's deployments, or without a trace the model's, to a cluster.

    The result's tables are `runs` (a row for each) and `load` (the mean utilisation over time).

    Parameters
    ----------
    trace
        Deployments with their VMs, or None for the generative model.
    options
        By default `Options()`, whose fields say what each means.
    seed
        For the workloads, which all policies share under one seed.

    Returns
    -------
    Result
        `docs/studies/admission.md` explains its metrics and tables.

    Examples
    --------
    >>> result = simulate(None, Options(policy="clairvoyant", cores=500, days=10))
    >>> result.metrics["failure_rate"]
    0.0
    """
    options = options or Options()
    simulator, count = Simulator(trace, options), options.runs
    tallies, offered = state.Tally.empty(count), np.empty(count, int)
    load = np.zeros(state.SAMPLES)
    for run in range(count):
        workload = simulator.draw(seed, run)
        offered[run] = len(workload.arrivals)
        limits.check(offered[run] * count, _MAX_ARRIVALS, "arrivals", "all runs together")
        cluster = simulator.run(workload)
        tallies[run] = cluster.tally[0]
        load += cluster.load

    runs = pd.DataFrame(
        {
            "run": np.arange(count),
            "utilization": simulator.utilization(tallies),
            "arrivals": offered,
            **{name: tallies[name] for name in ("admitted", "scale_outs", "failures")},
        }
    )
    over_time = {
        "time_s": np.arange(state.SAMPLES) * simulator.rules.hours * 3600 / state.SAMPLES,
        "utilization": load / (count * options.capacity),
    }
    tables = {"runs": runs, "load": pd.DataFrame(over_time)}
    synthetic = trace is None or trace.synthetic
    return Result(simulator.name, synthetic, metrics.summarise(runs), simulator.seconds, tables)


STUDY = Study(
    name="admission",
    kind=deployments.KIND,
    options=Options,
    decisions=(policies.POLICY,),
    simulate=simulate,
    metrics={"utilization": "Utilisation", "failure_rate": "Share of scale-outs that fail"},
    example="alibaba-dlrm",
    trace_optional=True,
)
