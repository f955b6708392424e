"""Characterising applications and machines, and comparing the policies of a sweep."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from schedlab.evidence import Estimate
from schedlab.preference.report import programs
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

_WAIT_QUANTILES = 200


def slowdowns(trace: Trace) -> pd.DataFrame:
    """Each application's mean runtime on each machine over that on its fastest; fast ones first."""
    means = runtimes.means(trace)
    relative = means.div(means.min(axis=1), axis=0)
    return relative[np.log(relative).mean().sort_values().index]


def spreads(matrix: pd.DataFrame) -> pd.Series:
    """Each row's largest runtime or throughput over its smallest, where it can run."""
    usable = matrix.where(matrix > 0)
    return usable.max(axis=1) / usable.min(axis=1)


def typical(spread: pd.Series) -> Estimate:
    """The geometric mean."""
    return programs.resampled(np.mean, spread.map(np.log)).map(np.exp)


def unevenness(spread: pd.Series) -> Estimate:
    """The 90th percentile over the 10th."""
    return programs.resampled(lambda values: np.divide(*np.quantile(values, [0.9, 0.1])), spread)


def speed_effects(trace: Trace) -> pd.DataFrame:
    """Log runtimes about each application's own mean: what the choice of machine does to it."""
    logs = np.log(slowdowns(trace))
    return logs.sub(logs.mean(axis=1), axis=0)


def usage(trace: Trace) -> pd.DataFrame:
    """Each application's median use of CPU, memory and I/O, on the fastest machine.

    One machine is taken because a rate such as bytes a second falls with the machine's speed.
    """
    rows = trace.table[trace.table["platform"] == slowdowns(trace).columns[0]]
    return rows.groupby("application", sort=False)[list(runtimes.USAGE)].median()


def explained(trace: Trace) -> pd.Series:
    """The share of the variance in `speed_effects` that each of four linear models predicts.

    Each application is predicted by a fit to the others, so a larger model has no head start.
    """
    effects = speed_effects(trace)
    logs = np.log(trace.extras["scores"].set_index("platform").loc[effects.columns])
    scores, machine = logs - logs.mean(), np.eye(effects.shape[1])
    intercept = np.ones((len(effects), 1))
    use = np.hstack([intercept, usage(trace).loc[effects.index].rank(pct=True)])
    designs = {
        "CPU score": np.kron(intercept, scores[["cpu_score"]]),
        "CPU and I/O scores": np.kron(intercept, scores),
        "best score per machine": np.kron(intercept, machine),
        "machine × resource use": np.kron(use, machine),
    }
    return pd.Series({name: _held_out_r2(x, effects.to_numpy()) for name, x in designs.items()})


def _held_out_r2(design: np.ndarray, effects: np.ndarray) -> float:
    target, row = effects.ravel(), np.arange(effects.size) // effects.shape[1]
    predicted = np.empty(len(target))
    for left_out in (row == application for application in range(len(effects))):
        weights = np.linalg.lstsq(design[~left_out], target[~left_out])[0]
        predicted[left_out] = design[left_out] @ weights
    return float(1 - ((target - predicted) ** 2).sum() / (target**2).sum())


def queue_waits(log: Trace) -> list[float]:
    """Evenly spaced quantiles of the waits that a log recorded for one-core jobs, if any."""
    waits = log.table.loc[log.table["cores"] == 1, "wait_s"].dropna()
    levels = (np.arange(_WAIT_QUANTILES) + 0.5) / _WAIT_QUANTILES
    return waits.quantile(levels).tolist() if len(waits) else []


def by_mix(runs: pd.DataFrame, metric: str = "makespan_s") -> pd.DataFrame:
    """A row for each mix, and a column for each scheduler and preference."""
    return runs.pivot(index="mix", columns=["scheduler", "preference"], values=metric)


def saving(values: pd.Series, baselines: pd.DataFrame, mixes: pd.Series) -> Estimate:
    """The relative reduction against whichever baseline (column) is lower over all mixes."""
    best = baselines[np.log(baselines).mean().idxmin()]
    return programs.mean_over_mixes((values / best).map(np.log), mixes).map(lambda m: 1 - np.exp(m))


def tidy(estimates: Mapping[tuple, Estimate], keys: list[str]) -> pd.DataFrame:
    rows = [(*key, *estimate) for key, estimate in estimates.items()]
    return pd.DataFrame(rows, columns=[*keys, *Estimate._fields])
