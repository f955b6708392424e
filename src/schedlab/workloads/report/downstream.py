"""Whether schedulers give the same results on real and on generated workloads.

The comparisons read the tables of `schedlab.sweep`.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from schedlab.evidence.intervals import mean_interval
from schedlab.traces.trace import Trace
from schedlab.workloads.framework import generate
from schedlab.workloads.models import Model
from schedlab.workloads.report.claims import AIMS, MIN_TAU


def generated(model: Model, size: int, seed: int, name: str) -> Trace:
    """A synthetic trace, under a name by which its runs can be found in a sweep."""
    return replace(generate(model, size, seed=seed), name=name)


def agreement(
    real: pd.DataFrame, other: pd.DataFrame, policy: Sequence[str], metrics: Sequence[str]
) -> dict[str, float]:
    """For two sweeps of the same policies: each metric's mean ratio, and Kendall's tau.

    The ratio is geometric, of `other` over `real`. Several seeds of one policy are averaged first.
    """
    ours, theirs = (runs.groupby(list(policy))[list(metrics)].mean() for runs in (real, other))
    theirs = theirs.loc[ours.index]
    ratios = np.exp(np.log((theirs / ours).where(lambda ratio: ratio > 0)).mean(skipna=False))
    taus = {f"tau_{name}": scipy.stats.kendalltau(ours[name], theirs[name])[0] for name in metrics}
    return {**ratios, **taus}


def wait_ratios(runs: pd.DataFrame, real: str) -> pd.DataFrame:
    """For each log: EASY's mean wait on generated logs over that on its `real` workload.

    `runs` has a `workload` column, which is `model` for generated logs. The interval is over their
    seeds, and `single_logs` is the share of them that meet our aim each by itself.
    """
    rows = []
    for trace, some in runs[runs["predictor"] == "request"].groupby("trace", sort=False):
        waits = some.groupby("workload")["mean_wait_s"]
        ratios = waits.get_group("model") / waits.get_group(real).mean()
        estimate, (low, high) = mean_interval(ratios), AIMS["mean_wait_s"]
        rows.append(
            {
                "trace": trace,
                **estimate._asdict(),
                "met": low <= estimate.value <= high,
                "single_logs": ratios.between(low, high).mean(),
            }
        )
    return pd.DataFrame(rows)


def against_held_out(runs: pd.DataFrame) -> pd.DataFrame:
    """For each log and workload: ratios to the held-out half, and taus of the predictors' order."""
    rows = []
    for (trace, workload), own in runs.groupby(["trace", "workload"], sort=False):
        real = runs[(runs["trace"] == trace) & (runs["workload"] == "held out")]
        ours, theirs = (
            each.loc[each["predictor"] == "request", ["offered_load", "mean_wait_s"]].mean()
            for each in (own, real)
        )
        taus = agreement(real, own, ["predictor"], ["mean_wait_s", "accuracy"])
        taus = {key: tau for key, tau in taus.items() if key.startswith("tau")}
        rows.append({"trace": trace, "workload": workload, **ours / theirs, **taus})
    return pd.DataFrame(rows).query("workload != 'held out'").set_index(["trace", "workload"])


def aims_met(figures: pd.DataFrame) -> pd.DataFrame:
    """Which of our aims each row of ratios and taus meets."""
    met = {name: figures[name].between(*AIMS[name]) for name in AIMS if name in figures}
    return pd.DataFrame({**met, "order": figures["tau_mean_wait_s"] >= MIN_TAU})
