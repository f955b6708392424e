"""Holding data out, and measuring how far other workloads lie from it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.tables import jobs, vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads import characteristics
from schedlab.workloads.arrivals import WEEK_S
from schedlab.workloads.framework import check_kind

_PERIOD_S = 4 * WEEK_S
_FOLDS = 5
_LEVELS = (np.arange(1000) + 0.5) / 1000


class Split(NamedTuple):
    training: Trace
    held_out: Trace
    units: list[Trace]  # the held-out data again, in the pieces that are resampled


def hold_out(trace: TraceOrFrame) -> Split:
    """Split a trace into halves that alternate, since workloads change over the months.

    The pieces are days for VMs, and whole periods of four weeks for a log, which each half joins
    end to end. A log of under two periods is dealt at random into folds, half of them held out.

    Parameters
    ----------
    trace
        VM CPU use, a batch log or a sequencing trace.

    Returns
    -------
    Split
        The halves `training` and `held_out`, and the second again in pieces, as `units`.

    Examples
    --------
    >>> log = schedlab.load("kth-sp2", "synthetic")
    >>> halves = hold_out(log)
    >>> 0 < halves.training.records < log.records
    True
    """
    trace = as_trace(trace)
    check_kind(trace.kind, trace.name)
    table = trace.table
    if trace.kind == vm_cpu.KIND:
        piece = pd.factorize(table["date" if "date" in table else "part"], sort=True)[0]
        if piece.max() == 0:
            piece = _folds(len(table))
    elif np.ptp(table["submit_s"].to_numpy()) < 2 * _PERIOD_S:
        piece = _folds(len(table))
    else:
        period = ((table["submit_s"] - table["submit_s"].min()) // _PERIOD_S).astype(int)
        table = table.assign(submit_s=table["submit_s"] - (period - period // 2) * _PERIOD_S)
        table, piece = table[period < period.max()], period[period < period.max()].to_numpy()
    held = piece % 2 == 1
    if not held.any():
        raise InputError(f"{trace.name}: too few records to hold some out")

    def subset(rows: np.ndarray, name: str) -> Trace:
        kept = table[rows].reset_index(drop=True)
        return replace(trace, name=f"{trace.name}/{name}", table=kept, extras={})

    units = [subset(piece == each, f"piece-{each}") for each in np.unique(piece[held])]
    return Split(subset(~held, "training"), subset(held, "held-out"), units)


def _folds(records: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(records) % (2 * _FOLDS)


def naive(trace: Trace, seed: int = 0) -> Trace:
    """The baseline of independence: the trace's own values, each drawn apart from the others.

    Jobs arrive as a Poisson process, at the rate that gives the trace's load.
    """
    rng, table = np.random.default_rng(seed), trace.table
    name = f"{trace.name}/naive"
    if trace.kind == vm_cpu.KIND:
        use = rng.choice(vm_cpu.days(trace).ravel(), (len(table), vm_cpu.SAMPLES))
        table = vm_cpu.table(table["part"], table["vm"], use)
        return replace(trace, name=name, table=table, synthetic=True)
    columns = ("run_s", "request_s", "cores", "user")
    rows = pd.DataFrame({column: rng.permutation(table[column].to_numpy()) for column in columns})
    rows["request_s"] = np.maximum(rows["request_s"], rows["run_s"])
    more_work = (rows["run_s"] @ rows["cores"]) / (table["run_s"] @ table["cores"])
    span_s = more_work * np.ptp(table["submit_s"].to_numpy())
    rows["submit_s"] = np.sort(rng.random(len(rows))) * span_s
    return jobs.clean(name, "model", rows, trace.details.get("cores"), synthetic=True)


def assess(
    held_out: TraceOrFrame | Sequence[TraceOrFrame], candidates: Mapping[str, TraceOrFrame]
) -> pd.DataFrame:
    """How far each candidate lies from each held-out trace, in each characteristic.

    `ks` is the Kolmogorov-Smirnov distance, and `wasserstein` the earth mover's over the held-out
    mean. `autocorrelation_error` is the root mean square over the lags, for the pair as a whole.

    Parameters
    ----------
    held_out
        Traces that no model was fitted to.
    candidates
        Generated traces, or others to set beside them, by name.

    Examples
    --------
    >>> day = schedlab.load("planetlab/day01", "synthetic")
    >>> float(assess([day], {"itself": day})["ks"].max())
    0.0
    """
    units = list(map(as_trace, [held_out] if isinstance(held_out, TraceOrFrame) else held_out))
    others = {name: as_trace(trace) for name, trace in candidates.items()}
    for trace in (*units, *others.values()):
        check_kind(trace.kind, trace.name)
        trace.expect(units[0].kind)
    theirs = {name: _summary(trace) for name, trace in others.items()}
    rows = []
    repeats = Counter[str]()
    for unit in units:
        repeats[unit.name] += 1  # all data frames have one name
        label = unit.name + f" #{repeats[unit.name]}" * (repeats[unit.name] > 1)
        real, real_curve = _summary(unit)
        for candidate, (samples, curve) in theirs.items():
            error = float(np.sqrt(((curve - real_curve) ** 2).mean()))
            rows += [
                (label, candidate, name, *_distances(real[name], samples[name]), error)
                for name in real
                if len(real[name]) and len(samples[name])
            ]
    keys = ["unit", "candidate", "characteristic"]
    return pd.DataFrame(rows, columns=[*keys, "ks", "wasserstein", "autocorrelation_error"])


def _summary(trace: Trace) -> tuple[dict[str, np.ndarray], pd.Series]:
    return characteristics.distributions(trace), characteristics.autocorrelation(trace)


def _distances(real: np.ndarray, other: np.ndarray) -> tuple[float, float]:
    """For sorted samples. SciPy's would sort millions of them again for every pair."""
    steps = real[np.append(True, real[1:] != real[:-1])]
    ks = max(
        np.abs(
            np.searchsorted(real, steps, side) / len(real)
            - np.searchsorted(other, steps, side) / len(other)
        ).max()
        for side in ("left", "right")
    )
    ours, theirs = (each[(_LEVELS * len(each)).astype(int)] for each in (real, other))
    return float(ks), float(np.abs(ours - theirs).mean() / (ours.mean() or 1))


def excess_distance(distances: pd.DataFrame, candidate: str, baseline: str) -> pd.Series:
    """For each unit: by how much `candidate`'s KS distance exceeds `baseline`'s, at the worst."""
    ks = distances.pivot(index=["unit", "characteristic"], columns="candidate", values="ks")
    return (ks[candidate] - ks[baseline]).groupby("unit").max()
