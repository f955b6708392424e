"""Ratios of two methods on the same workloads, and facts about a log."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from schedlab.evidence import Estimate, bootstrap, paired_ratio
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

# Each of these takes `runs` with a `value` for each `measure`, `method`, `workload` and `unit`.
# A unit is a window of a log, or a log that a model generated.


def ratio_over_workloads(runs: pd.DataFrame, measure: str, method: str, rival: str) -> Estimate:
    """A method's mean over its rival's, with an interval that speaks of other workloads too."""
    means = _paired(runs, measure).groupby("workload").mean()
    return paired_ratio(means[method], means[rival])


def ratio_within(runs: pd.DataFrame, measure: str, method: str, rival: str, seed: int) -> Estimate:
    """The same ratio, with an interval that resamples the paired units of each workload."""
    pairs = _paired(runs, measure)
    workloads = pd.factorize(pairs.index.get_level_values("workload"))[0]

    def geometric_mean(ours: np.ndarray, theirs: np.ndarray, workload: np.ndarray) -> float:
        ratios = np.bincount(workload, ours) / np.bincount(workload, theirs)
        return ratios.prod() ** (1 / len(ratios))

    with np.errstate(divide="ignore", invalid="ignore"):  # a sample in which no job waits is NaN
        columns = pairs[method], pairs[rival], workloads
        return bootstrap(geometric_mean, *columns, strata=workloads, seed=seed)


def ratio(runs: pd.DataFrame, measure: str, method: str, rival: str, seed: int) -> Estimate:
    """Over the workloads if there are enough of them, and otherwise within each."""
    if runs["workload"].nunique() > 2:
        return ratio_over_workloads(runs, measure, method, rival)
    return ratio_within(runs, measure, method, rival, seed)


def on(runs: pd.DataFrame, workloads: Collection[str]) -> pd.DataFrame:
    return runs[runs["workload"].isin(workloads)]


def _paired(runs: pd.DataFrame, measure: str) -> pd.DataFrame:
    own = runs[runs["measure"] == measure]
    return own.pivot(index=["workload", "unit"], columns="method", values="value")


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
        "lower_quartile": float(used.quantile(0.25)),
        "median": float(used.median()),
        "upper_quartile": float(used.quantile(0.75)),
        "under_a_tenth": float((used < 0.1).mean()),
        "reach_the_limit": float((used == 1).mean()),
        "among_20_values": float(commonest.sum()),
    }
