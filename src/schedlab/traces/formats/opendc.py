"""An OpenDC workload: a folder with `tasks.parquet` and `fragments.parquet`. A task is a VM.

A task's fragments follow one another from its submission. Times are in milliseconds, CPU in MHz
for all of a task's cores together, and memory in kB.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces import vm_cpu
from schedlab.traces.structured import parquet_columns
from schedlab.traces.tally import NoWork, WholeVMs
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
GENERIC = True  # SURF's trace is one too, with its measured power beside it
_SIZES = ("cpu_count", "cpu_capacity", "mem_capacity")
_FILES = ("tasks.parquet", "fragments.parquet")


def _folder(path: Path) -> Path:
    return path.parent if path.name in _FILES else path


def matches(path: Path) -> bool:
    return all((_folder(path) / name).is_file() for name in _FILES)


def read(path: Path) -> Trace:
    skipped: Counter[str] = Counter()
    adjusted: Counter[str] = Counter()
    tasks, fragments = _tables(_folder(path), skipped)
    by_task = fragments.groupby("id")
    start_s = (tasks["submission_time"] - tasks["submission_time"].min()).to_numpy() / 1000
    run_s = by_task["duration"].sum()[tasks.index].to_numpy() / 1000
    step_s = min(fragments["duration"].median() / 1000, vm_cpu.INTERVAL_S)
    if len(tasks) * (start_s + run_s).max() / step_s > limits.ROWS:
        step_s = vm_cpu.INTERVAL_S
    vm_cpu.check_size(path, len(tasks), (start_s + run_s).max() / step_s)
    first = np.rint(start_s / step_s).astype(int)
    end = first + np.ceil(run_s / step_s - 1e-9).astype(int).clip(1)
    moved = (first * step_s != start_s) | ((end - first) * step_s != run_s)
    adjusted["tasks rounded to whole intervals"] = int(moved.sum())

    use = np.full((len(tasks), end.max()), np.nan)
    length_s, mhz = fragments["duration"].to_numpy() / 1000, fragments["cpu_usage"].to_numpy()
    for row, (task, capacity) in enumerate(tasks["cpu_capacity"].items()):
        own = by_task.indices[task]
        adjusted["fragments above their task's capacity, cut to it"] += int(
            (mhz[own] > capacity).sum()
        )
        # Differences of the work done so far, so that none is lost between intervals.
        done = np.append(0, np.cumsum(length_s[own] * np.minimum(mhz[own] / capacity, 1)))
        edges_s = step_s * np.arange(end[row] - first[row] + 1)
        at_edges = np.interp(edges_s, np.append(0, np.cumsum(length_s[own])), done)
        use[row, first[row] : end[row]] = (np.diff(at_edges) / step_s).clip(0, 1)
    trace = vm_cpu.from_arrays(
        use,
        step_s,
        cores=tasks["cpu_count"],
        core_mips=tasks["cpu_capacity"] / tasks["cpu_count"],
        memory_mb=tasks["mem_capacity"] / 1000,
        vm=list(tasks.index),
        name=str(path),
    )
    details = trace.details | {"cores": int(tasks["cpu_count"].sum()), "adjusted": dict(+adjusted)}
    return replace(trace, format="opendc", skipped=dict(+skipped), details=details)


def _tables(folder: Path, skipped: Counter[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tasks that have fragments, by their ids, and those fragments."""
    columns = {"id": str} | dict.fromkeys(("submission_time", *_SIZES), float)
    tasks = parquet_columns(folder / _FILES[0], columns, tick_s=0.001)
    columns = {"id": str, "duration": float, "cpu_usage": float}
    fragments = parquet_columns(folder / _FILES[1], columns)
    for task in tasks["id"][tasks["id"].duplicated()][:1]:
        raise InputError(f"{folder / _FILES[0]}: task {task!r} is listed twice")
    sized, timed = (tasks[list(_SIZES)] > 0).all(axis=1), fragments["duration"] > 0
    known = fragments["id"].isin(tasks["id"][sized])
    ran = tasks["id"].isin(fragments["id"][timed])
    skipped[WholeVMs("task without cores, CPU or memory")] = int((~sized).sum())
    skipped[WholeVMs("task without fragments")] = int((sized & ~ran).sum())
    skipped[NoWork("fragment of no duration")] = int((~timed).sum())
    skipped[NoWork("fragment of no usable task")] = int((timed & ~known).sum())
    if not (sized & ran).any():
        raise InputError(f"{folder}: no task has both a size and fragments")
    return tasks[sized & ran].set_index("id"), fragments[timed & known]
