"""Utilisation and failure rate over runs.

Failures come in bursts, in the few runs whose cluster fills up. So the unit of every interval is
the run, never the request.
"""

import math

import numpy as np
import pandas as pd

from schedlab.evidence.intervals import Estimate, bootstrap, mean_interval


def pooled_rate(failures: np.ndarray, scale_outs: np.ndarray) -> float:
    return float(failures.sum() / max(scale_outs.sum(), 1))


def failure_rate(runs: pd.DataFrame) -> Estimate:
    """The share of all scale-outs that failed. Runs without any failure give it no upper end."""
    if not runs["failures"].any():
        return Estimate(0.0, 0.0, math.nan, len(runs))
    return bootstrap(pooled_rate, runs["failures"], runs["scale_outs"], resamples=1000)


def summarise(runs: pd.DataFrame) -> dict[str, float]:
    estimates = {
        "utilization": mean_interval(runs["utilization"]),
        "failure_rate": failure_rate(runs),
    }
    metrics = {}
    for name, estimate in estimates.items():
        metrics[name] = estimate.value
        if len(runs) > 1:
            metrics |= {f"{name}_low": estimate.low, f"{name}_high": estimate.high}
    counts = ("arrivals", "admitted", "scale_outs", "failures")
    metrics |= {name: int(runs[name].sum()) for name in counts}
    return metrics | {"runs_with_failures": int((runs["failures"] > 0).sum())}
