"""Utilisation at the SLA, from runs at a few settings around it.

Near the SLA, the logarithm of the failure rate rises about linearly with utilisation. We fit that
line by Poisson regression, and read off where it meets the SLA. Unlike `at_level`, this needs no
workload to be run at two settings, which for rare failures would cost twice and tell little more.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.evidence import Estimate, bootstrap

_COLUMNS = ["setting", "utilization", "scale_outs", "failures", "slope"]  # NaN, to fit it
_SLOPES = np.geomspace(0.1, 500, 200)


class Line(NamedTuple):
    utilization: float  # at the SLA
    slope: float = math.nan  # of the failure rate's logarithm, by utilisation


def fit(batches: np.ndarray, sla: float) -> Line:
    """From one method's batches, as rows of `_COLUMNS`. Rows of NaN are passed over.

    No failure, or one setting without a slope, gives no line. The method then has its highest
    utilisation if it keeps to the SLA, and otherwise none.
    """
    setting, *measures, given = batches[~np.isnan(batches[:, 0])].T
    counts = np.bincount(which := setting.astype(int))
    total, scale_outs, failures = (np.bincount(which, each)[counts > 0] for each in measures)
    filled = total / counts[counts > 0]
    if not failures.any() or (len(filled) < 2 and math.isnan(given[0])):
        keeps = len(filled) and failures.sum() <= sla * scale_outs.sum()
        return Line(float(filled.max()) if keeps else math.nan)
    if math.isnan(slope := float(given[0])):
        # The likeliest slope expects the failures at the mean utilisation at which they were seen.
        expected = scale_outs * np.exp(np.outer(_SLOPES, filled))
        seen = failures @ filled / failures.sum()
        slope = float(np.interp(seen, expected @ filled / expected.sum(axis=1), _SLOPES))
    crossing = math.log(sla * scale_outs @ np.exp(slope * filled) / failures.sum()) / slope
    return Line(min(max(crossing, 0), 1), slope)


def gain(runs: pd.DataFrame, sla: float, method: str, baseline: str) -> Estimate:
    """One method's utilisation at the SLA less another's. Seeds that both met are paired."""

    def gap(ours: np.ndarray, theirs: np.ndarray) -> float:
        return fit(ours, sla).utilization - fit(theirs, sla).utilization

    sides = [
        runs[runs["method"] == name].set_index("seed")[_COLUMNS] for name in (method, baseline)
    ]
    found = bootstrap(gap, *sides[0].align(sides[1]), resamples=1000)
    return found._replace(units=min(map(len, sides)))


def at_sla(runs: pd.DataFrame, sla: float) -> pd.DataFrame:
    """Each method's line with its interval, and whether that meets the SLA beyond its settings."""
    rows = []
    for method, own in runs.groupby("method", sort=False):
        batches, filled = own[_COLUMNS].to_numpy(float), points(own)["utilization"]
        line = fit(batches, sla)
        _, low, high, _ = bootstrap(lambda b: fit(b, sla).utilization, batches, resamples=1000)
        beyond = line.slope > 0 and not filled.min() < line.utilization < filled.max()
        rows.append((method, line.utilization, low, high, line.slope, own["runs"].sum(), beyond))
    columns = ["method", "utilization", "low", "high", "slope", "runs", "extrapolated"]
    return pd.DataFrame(rows, columns=columns)


def points(runs: pd.DataFrame) -> pd.DataFrame:
    """Each setting's pooled runs."""
    sums = dict.fromkeys(["runs", "runs_with_failures", "failures", "scale_outs"], "sum")
    settings = runs.groupby(["method", "setting"], sort=False)
    pooled = settings.agg({"policy": "first", "utilization": "mean", **sums})
    pooled["failure_rate"] = pooled.pop("failures") / pooled.pop("scale_outs").clip(lower=1)
    return pooled.droplevel("setting").reset_index()
