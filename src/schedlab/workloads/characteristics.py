"""What matters about a trace: the distributions and autocorrelations that a model has to keep."""

import numpy as np
import pandas as pd

from schedlab.core.units import HOUR_S
from schedlab.traces.tables import jobs, vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads.arrivals import WEEK_HOURS
from schedlab.workloads.classes import correlation

LABELS = {
    "use": "CPU use (share)",
    "vm_mean": "A VM's mean use (share)",
    "vm_spread": "A VM's deviation (share)",
    "step": "Change in 5 min (share)",
    "run_s": "Runtime (s)",
    "request_s": "Request (s)",
    "cores": "Width (cores)",
    "work": "Work (core-s)",
    "gap_s": "Arrival gap (s)",
}


def distributions(trace: Trace) -> dict[str, np.ndarray]:
    """Sorted samples of each characteristic."""
    if trace.kind == vm_cpu.KIND:
        use = vm_cpu.days(trace)
        found = {
            "use": use,
            "vm_mean": use.mean(axis=1),
            "vm_spread": use.std(axis=1),
            "step": np.abs(np.diff(use)),
        }
    else:
        table = trace.table
        found = {name: table[name].to_numpy(float) for name in ("run_s", "request_s", "cores")}
        found["work"] = found["run_s"] * found["cores"]
        found["gap_s"] = np.diff(table["submit_s"])
    return {name: np.sort(values.round(9), axis=None) for name, values in found.items()}


def autocorrelation(trace: Trace) -> pd.Series:
    """By lag in hours: of a VM's use about its own mean, or of the jobs that arrive in an hour.

    Counts enter as log(1 + count), or one large burst would decide the curve.
    """
    if trace.kind == vm_cpu.KIND:
        series, step_h, lags = vm_cpu.days(trace), vm_cpu.INTERVAL_S / HOUR_S, 72
    else:
        hours = ((trace.table["submit_s"] - trace.table["submit_s"].min()) // HOUR_S).astype(int)
        series, step_h, lags = np.log1p(np.bincount(hours))[None], 1, WEEK_HOURS + 24
    length = series.shape[1]
    spectrum = np.abs(np.fft.rfft(series - series.mean(axis=1, keepdims=True), 2 * length)) ** 2
    covariance = np.fft.irfft(spectrum.mean(axis=0))[:length] / np.arange(length, 0, -1)
    curve = covariance[1 : min(lags, length // 2) + 1] / max(covariance[0], 1e-20)
    return pd.Series(curve, step_h * np.arange(1, len(curve) + 1), name="autocorrelation")


def structure(trace: Trace) -> dict[str, float]:
    """Single figures for what independent draws would lose."""
    if trace.kind == vm_cpu.KIND:
        use = vm_cpu.days(trace)
        hourly = use.mean(axis=0).reshape(24, -1).mean(axis=1)
        return {
            "mean use": use.mean(),
            "share at zero": np.mean(use == 0),
            "VMs idle twice in a row": ((use[:, 1:] == 0) & (use[:, :-1] == 0)).any(axis=1).mean(),
            "spikes 0.3 above the VM's mean": np.mean(use > use.mean(axis=1, keepdims=True) + 0.3),
            "daily swing over the mean": np.ptp(hourly) / (use.mean() or 1),
        }
    table = trace.table.sort_values("user", kind="stable")
    user, cores, request_s = (table[name].to_numpy() for name in ("user", "cores", "request_s"))
    log_run, used = np.log(table["run_s"].to_numpy()), table["run_s"] / table["request_s"]
    later = np.flatnonzero(user[1:] == user[:-1]) + 1
    same = (cores[later] == cores[later - 1]) & (request_s[later] == request_s[later - 1])
    return {
        "offered load": jobs.offered_load(table, trace.details.get("cores") or cores.max()),
        "widths that are powers of two": np.mean(cores & (cores - 1) == 0),
        "correlation of log width and runtime": correlation(np.log(cores), log_run),
        "requests in quarters of an hour": np.mean(request_s % 900 == 0),
        "same shape as the user's last job": same.sum() / max(len(same), 1),
        "correlation with the user's last runtime": correlation(log_run[later], log_run[later - 1]),
        "share of the request used": used.mean(),
        "its deviation between users": used.groupby(user).transform("mean").std(),
    }
