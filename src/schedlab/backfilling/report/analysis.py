"""Comparing two schedulers on the same logs, window by window."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from schedlab.backfilling.report.replays import Digest
from schedlab.evidence import Estimate, paired_ratio
from schedlab.evidence.intervals import bootstrap_rows
from schedlab.traces import jobs
from schedlab.traces.trace import Trace

_RESAMPLES = 2000


def ratio(runs: Sequence[Digest], baselines: Sequence[Digest], measure: str, seed: int) -> Estimate:
    """A measure's mean in `runs` over that in `baselines`: the geometric mean over their logs.

    The interval is a percentile bootstrap's, of paired windows within each log.
    """
    rng = np.random.default_rng(seed)
    logs, units = np.zeros(1 + _RESAMPLES), 0
    with np.errstate(divide="ignore", invalid="ignore"):  # a sample in which no job waits is NaN
        for run, baseline in zip(runs, baselines, strict=True):
            ours, theirs = run.totals[measure].to_numpy(), baseline.totals[measure].to_numpy()
            drawn = bootstrap_rows(len(ours), _RESAMPLES, rng)
            samples = np.vstack([np.arange(len(ours)), *drawn])  # the first is the log itself
            logs += np.log(ours[samples].sum(axis=1) / theirs[samples].sum(axis=1))
            units += len(ours)
        ratios = np.exp(logs / len(runs))
        low, high = np.quantile(ratios[1:], [0.025, 0.975])
    return Estimate(float(ratios[0]), float(low), float(high), units)


def ratio_over_logs(runs: Sequence[Digest], baselines: Sequence[Digest], measure: str) -> Estimate:
    """The same ratio with the log as the unit, so that the interval speaks of other logs too."""
    ours, theirs = ([run.totals[measure].sum() for run in each] for each in (runs, baselines))
    return paired_ratio(ours, theirs)


def first_jobs(trace: Trace, count: int | None) -> Trace:
    return replace(trace, table=trace.table.iloc[:count])


def sized_for(trace: Trace, load: float) -> Trace:
    """The same jobs on a machine to which they offer `load`, if it then holds the widest."""
    cores = max(round(jobs.offered_load(trace.table, 1) / load), int(trace.table["cores"].max()))
    return replace(trace, details={**trace.details, "cores": cores})


def request_habits(trace: Trace) -> dict[str, float]:
    """How far a log's requests are from its runtimes."""
    table = trace.table
    used = table["run_s"] / table["request_s"]
    commonest = table["request_s"].value_counts(normalize=True).head(20)
    return {
        "mean_share_used": float(used.mean()),
        "under_a_tenth": float((used < 0.1).mean()),
        "reach_the_limit": float((used == 1).mean()),
        "among_20_values": float(commonest.sum()),
    }
