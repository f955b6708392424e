"""From readings of VMs, each with its own time, to the canonical table's even intervals."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.units import DAY_S, HOUR_S
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import NoWork, WholeVMs
from schedlab.traces.trace import Trace

MAX_GAP_S = HOUR_S  # a VM that is silent for longer is off, unless its samples were thinned
INTERPOLATED = "intervals interpolated"
RESIZED = "VMs whose {} changed, held at the largest"
# Gaps within this factor are of one resolution, though a sample may be missing.
_SAME_RESOLUTION = 2.5
_SURELY_ON_S = 6 * HOUR_S  # no VM is started this often, for only one sample each time
_MAX_CONFLICTS = 0.1  # of the rows. A clock that is put back repeats far fewer

# A VM's readings: `time_s`, `cpu` and perhaps `memory` as shares, the `SIZES` and `host`.
Readings = dict[str, np.ndarray]


def on_a_grid(path: Path, format: str, vms: dict[str, Readings], skipped: Counter[str]) -> Trace:
    """A trace with even intervals. `vms` is emptied, so that a long trace is not held twice."""
    names, adjusted = sorted(vms), Counter[str]()
    rows = sum(len(each["time_s"]) for each in vms.values())
    for name in names:
        vms[name] = _in_order(vms[name], skipped, adjusted)
    if adjusted[_CONFLICT] > _MAX_CONFLICTS * rows:
        raise InputError(
            f"{path}: {adjusted[_CONFLICT]:,} of {rows:,} rows have the VM and time of another, "
            "but not its CPU use. Give each VM a name of its own, and one row for each time"
        )
    step_s = _step_s(path, vms)
    start_s = min(each["time_s"][0] for each in vms.values())
    length = 1 + max(
        _intervals(each["time_s"][[0, -1]], start_s, step_s)[1] for each in vms.values()
    )
    vm_cpu.check_size(f"{path}, at one sample in {step_s:g} s", len(names), length)

    columns = set.union(*map(set, vms.values()))
    use: dict[str, Any] = {
        c: np.full((len(names), length), np.nan) for c in ("cpu", "memory") if c in columns
    }
    facts: dict[str, Any] = {c: [] for c in (*vm_cpu.SIZES, "host") if c in columns}
    finest = np.full(length, length)  # the shortest gap that any VM has there, in intervals
    for each in vms.values():
        known = _intervals(each["time_s"], start_s, step_s)
        covered, gaps = finest[known[0] : known[-1]], np.diff(known)
        np.minimum(covered, gaps.repeat(gaps), out=covered)
    for row, name in enumerate(names):
        readings = vms.pop(name)
        for column, values in facts.items():
            values.append(_fact(path, name, column, readings, adjusted))
        interval = _intervals(readings["time_s"], start_s, step_s)
        _fill(use, row, interval, readings, step_s, finest, adjusted)
    trace = vm_cpu.from_arrays(interval_s=step_s, vm=names, name=str(path), **use, **facts)
    details = trace.details | {"adjusted": dict(+adjusted)}
    return replace(trace, format=format, skipped=dict(+skipped), details=details)


_CONFLICT = "rows averaged with another of the same VM and time"


def _in_order(readings: Readings, skipped: Counter[str], adjusted: Counter[str]) -> Readings:
    """By time, and without rows that only repeat the one before."""
    if (np.diff(readings["time_s"]) > 0).all():
        return readings
    order = np.lexsort((readings["cpu"], readings["time_s"]))
    same_time = np.diff(readings["time_s"][order], prepend=np.nan) == 0
    repeated = same_time & (np.diff(readings["cpu"][order], prepend=np.nan) == 0)
    skipped[NoWork("repeated sample")] += int(repeated.sum())
    adjusted[_CONFLICT] += int((same_time & ~repeated).sum())
    return {column: values[order[~repeated]] for column, values in readings.items()}


def _step_s(path: Path, vms: dict[str, Readings]) -> float:
    """The usual time between a VM's readings. Of several resolutions, the finest that fits."""
    steps = np.concatenate([np.diff(each["time_s"]) for each in vms.values()])
    if not steps.any():
        raise InputError(f"{path}: no VM has samples at two different times")
    steps = steps[steps > 0]
    step_s = float(np.quantile(steps, 0.5, method="lower"))
    # Averaging the recent samples as coarsely as the old ones would hide their peaks.
    short = np.quantile(steps, 0.1, method="lower")
    fine = steps[(steps > short / 1.1) & (steps < short * 1.1)]
    span_s = np.ptp([each["time_s"][[0, -1]] for each in vms.values()])
    common = len(fine) >= max(len(steps) / 10, 3)
    if common and short <= step_s / 2 and len(vms) * span_s / short < limits.ROWS:
        step_s = float(np.quantile(fine, 0.5, method="lower"))
    return round(step_s) if step_s >= 10 else round(step_s, 3) or step_s


def _intervals(time_s: np.ndarray, start_s: float, step_s: float) -> np.ndarray:
    """Each reading's interval, counted from the VM's first, since each VM is polled apart."""
    first = np.rint((time_s[0] - start_s) / step_s)
    return (first + np.rint((time_s - time_s[0]) / step_s)).astype(np.int64)


def _fact(path: Path, vm: str, column: str, readings: Readings, adjusted: Counter[str]) -> object:
    """A VM's first host, or its largest size. Its use is then made a share of that size."""
    if (readings[column] == readings[column][0]).all():
        return readings[column][0]
    values = pd.Series(readings[column])
    if values.isna().all():
        raise InputError(
            f"{path}: VM {vm} has no {column} on any row. Fill it in, or drop the column"
        )
    values = values.ffill().bfill().to_numpy()
    if (values == values[0]).all():
        return values[0]
    if column == "host":
        adjusted[WholeVMs("VMs that changed host, whose first host is kept")] += 1
        return values[0]
    adjusted[WholeVMs(RESIZED.format(column))] += 1
    if (share := "memory" if column == "memory_mb" else "cpu") in readings:
        readings[share] = readings[share] * (values / values.max())
    return values.max()


def _starts(rising: np.ndarray) -> np.ndarray:
    """Where a new value begins. This is much quicker than `np.unique`."""
    return np.append(True, rising[1:] != rising[:-1])


def _thinned(gaps_s: np.ndarray, finest_s: np.ndarray) -> np.ndarray:
    """Which gaps come from a monitor that thinned out old data, and not from the VM being off.

    Such a gap is about as long as the one before or after it, or follows the VM's very first
    sample. If it is very long, no other VM may have been seen much more often meanwhile.
    """
    similar = np.abs(np.diff(np.log(gaps_s))) <= np.log(_SAME_RESOLUTION)
    thinned = np.zeros(len(gaps_s), bool)
    thinned[:1] = gaps_s[:1] <= DAY_S
    thinned[1:] |= similar
    thinned[:-1] |= similar
    return thinned & (gaps_s <= np.maximum(_SURELY_ON_S, _SAME_RESOLUTION * finest_s))


def _fill(
    use: dict[str, np.ndarray],
    row: int,
    interval: np.ndarray,
    readings: Readings,
    step_s: float,
    finest: np.ndarray,
    adjusted: Counter[str],
) -> None:
    """Average the readings of each interval, and bridge short gaps by a straight line."""
    known = interval[_starts(interval)]
    gaps = np.diff(known) - 1
    off = gaps > max(MAX_GAP_S / step_s, 1)
    off &= ~_thinned(np.diff(known) * step_s, finest[known[:-1] + gaps // 2] * step_s)
    times = int(_starts(readings["time_s"]).sum())
    adjusted[NoWork("rows averaged with another in the same interval")] += times - len(known)
    adjusted[INTERPOLATED] += int(gaps[~off].sum())
    adjusted[NoWork("gaps of over an hour, in which the VM is off")] += int(off.sum())
    on = np.append(np.repeat(~off, gaps + 1), True)
    on[known - known[0]] = True
    running = known[0] + np.flatnonzero(on)
    for column, cells in use.items():
        given = ~np.isnan(values := readings[column])
        adjusted[f"rows with {column} above 100%, cut to it"] += int((values > 1).sum())
        if given.any():
            first = _starts(interval[given])
            filled, position = interval[given][first], np.cumsum(first) - 1
            means = np.bincount(position, values[given].clip(max=1)) / np.bincount(position)
            cells[row, running] = np.interp(running, filled, means).clip(max=1)
        adjusted[f"rows without {column} use"] += int((~given).sum())
