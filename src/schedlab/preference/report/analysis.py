"""Characterising applications and machines, and comparing the policies of a sweep."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from schedlab.evidence import Estimate
from schedlab.preference.report import programs
from schedlab.preference.suite import programs_of
from schedlab.traces.tables import runtimes
from schedlab.traces.trace import Trace

_WAIT_QUANTILES = 200


def slowdowns(trace: Trace) -> pd.DataFrame:
    """Each application's mean runtime on each machine over that on its fastest; fast ones first."""
    means = runtimes.means(trace)
    relative = means.div(means.min(axis=1), axis=0)
    return relative[np.log(relative).mean().sort_values().index]


def contrasts(trace: Trace) -> pd.DataFrame:
    """Each application's log runtime on a slow machine less that on a fast one.

    The two are the slowest and the fastest for the other programs. `all` is from all its runs, and
    `first` and `second` from alternate ones, or NaN if it has only one.
    """
    effects, table = speed_effects(trace).dropna(), trace.table
    turn = table.groupby(["application", "platform"]).cumcount() % 2
    runs = {"all": table, "first": table[turn == 0], "second": table[turn == 1]}
    logs = {
        name: rows.groupby(["application", "platform"])["runtime_s"].mean().map(np.log)
        for name, rows in runs.items()
    }
    program, found = programs_of(effects.index), {}
    for application, own in zip(effects.index, program, strict=True):
        others = effects[program != own].mean()
        slow, fast = (application, others.idxmax()), (application, others.idxmin())
        found[application] = {n: s.get(slow, np.nan) - s.get(fast, np.nan) for n, s in logs.items()}
    return pd.DataFrame(found).T


def typical_contrast(found: pd.DataFrame) -> Estimate:
    return programs.resampled(np.mean, found["all"]).map(np.exp)


def unevenness(found: pd.DataFrame) -> Estimate:
    """The top third's contrast over the bottom third's. Half the runs choose, and half measure."""

    def between_thirds(halves: np.ndarray) -> float:
        measured, third = halves[halves[:, 0].argsort(), 1], max(len(halves) // 3, 1)
        return measured[-third:].mean() - measured[:third].mean()

    return programs.resampled(between_thirds, found[["first", "second"]].dropna()).map(np.exp)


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
