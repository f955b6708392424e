"""An OpenDC workload: a folder with `tasks.parquet` and `fragments.parquet`. A task is a VM.

A task's fragments follow one another from its submission, or from the end of its last parent. Times
are in milliseconds, CPU in MHz for all of a task's cores together, and memory in kB.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.parsing.structured import parquet_columns, parquet_names
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import NoWork, WholeVMs
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
GENERIC = True  # SURF's trace is one too, with its measured power beside it
_SIZES = ("cpu_count", "cpu_capacity", "mem_capacity")
_FILES = ("tasks.parquet", "fragments.parquet")
_OLDER_NAMES = {
    "submission_time": "submissionTime",
    "cpu_count": "maxCores",
    "mem_capacity": "requiredMemory",
    "cpu_usage": "cpuUsage",
}
_FINER_STEPS_S = (60, 30, 10, 5, 1)
_MAX_STRETCH = 1.01  # of a workload's length, by rounding each task of a chain up

Parents = dict[int, list[int]]  # by rows of the tasks, with parents before their children


def _folder(path: Path) -> Path:
    return path.parent if path.name in _FILES else path


def matches(path: Path) -> bool:
    return all((_folder(path) / name).is_file() for name in _FILES)


def read(path: Path) -> Trace:
    skipped: Counter[str] = Counter()
    adjusted: Counter[str] = Counter()
    listed, fragments = _tables(_folder(path), skipped)
    by_task = fragments.groupby("id")
    parents = _parents(_folder(path) / _FILES[0], listed.index, adjusted)
    # A task that is skipped still holds its children back.
    kept = listed["usable"].to_numpy()
    submit_s = (listed["submission_time"] - listed["submission_time"][kept].min()).to_numpy() / 1000
    run_s = by_task["duration"].sum().reindex(listed.index).fillna(listed["duration"])
    run_s = run_s.to_numpy() / 1000
    start_s = _after_parents(submit_s, run_s, parents)
    tasks, span_s = listed[kept], (start_s + run_s)[kept].max()

    def on_a_grid(step_s: float) -> tuple[np.ndarray, np.ndarray]:
        lengths = np.ceil(run_s / step_s - 1e-9).clip(kept)
        first = _after_parents(np.rint(submit_s / step_s), lengths, parents)
        return first[kept].astype(int), (first + lengths)[kept].astype(int)

    step_s = min(fragments["duration"].median() / 1000, vm_cpu.INTERVAL_S)
    if len(tasks) * span_s / step_s > limits.ROWS:
        step_s = vm_cpu.INTERVAL_S
    vm_cpu.check_size(path, len(tasks), span_s / step_s)
    first, end = on_a_grid(step_s)
    for finer_s in _FINER_STEPS_S if parents else ():
        stretched = end.max() * step_s > _MAX_STRETCH * span_s
        if stretched and finer_s < step_s and 2 * len(tasks) * span_s / finer_s < limits.ROWS:
            step_s, (first, end) = finer_s, on_a_grid(finer_s)
    vm_cpu.check_size(path, len(tasks), end.max())
    start_s, run_s = start_s[kept], run_s[kept]
    moved = (first * step_s != start_s) | ((end - first) * step_s != run_s)
    adjusted[WholeVMs("tasks rounded to whole intervals")] = int(moved.sum())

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
    """The tasks by their ids, and the fragments of those that are `usable`."""
    columns = {"id": str} | dict.fromkeys(("submission_time", *_SIZES), float)
    if {"duration", "parents"} <= set(parquet_names(folder / _FILES[0])):
        columns["duration"] = float
    tasks = _columns(folder / _FILES[0], columns)
    tasks["duration"] = tasks.get("duration", 0.0)
    fragments = _columns(folder / _FILES[1], {"id": str, "duration": float, "cpu_usage": float})
    if (again := tasks["id"][tasks["id"].duplicated()]).size:
        raise InputError(f"{folder / _FILES[0]}: task {again.iloc[0]!r} is listed twice")
    sized, timed = (tasks[list(_SIZES)] > 0).all(axis=1), fragments["duration"] > 0
    known = fragments["id"].isin(tasks["id"][sized])
    ran = tasks["id"].isin(fragments["id"][timed])
    skipped[WholeVMs("task without cores, CPU or memory")] = int((~sized).sum())
    skipped[WholeVMs("task without fragments")] = int((sized & ~ran).sum())
    skipped[NoWork("fragment of no duration")] = int((~timed).sum())
    skipped[NoWork("fragment of no usable task")] = int((timed & ~known).sum())
    if not (sized & ran).any():
        raise InputError(f"{folder}: no task has both a size and fragments")
    return tasks.assign(usable=sized & ran).set_index("id"), fragments[timed & known]


def _columns(file: Path, columns: Mapping[str, type]) -> pd.DataFrame:
    """Each by today's name, or else by the older one that OpenDC still reads."""
    given = set(parquet_names(file))
    older = {name: old for name, old in _OLDER_NAMES.items() if old in given and name not in given}
    stored = {older.get(name, name): kind for name, kind in columns.items()}
    return parquet_columns(file, stored, tick_s=0.001).set_axis(list(columns), axis=1)


def _parents(file: Path, ids: pd.Index, adjusted: Counter[str]) -> Parents:
    """A dependency may be listed at either end."""
    columns = [name for name in ("parents", "children") if name in parquet_names(file)]
    graph: Parents = defaultdict(list)
    for column in columns:
        others = pd.read_parquet(file, columns=[column])[column].reset_index(drop=True)
        others = others.explode().dropna()
        # Whole numbers come as floats from a column that has gaps.
        rows = ids.get_indexer(
            pd.Index(others.astype(str).str.replace(r"^(\d+)\.0$", r"\1", regex=True))
        )
        unlisted = WholeVMs("tasks named as parents or children, but not listed")
        adjusted[unlisted] += others[rows < 0].nunique()
        for row, other in zip(others.index[rows >= 0], rows[rows >= 0], strict=True):
            child, parent = (row, other) if column == "parents" else (other, row)
            graph[child].append(parent)
    try:
        return {row: graph[row] for row in TopologicalSorter(graph).static_order() if row in graph}
    except CycleError as error:
        raise InputError(f"{file}: task {ids[error.args[1][0]]!r} waits for itself") from None


def _after_parents(submitted: np.ndarray, lengths: np.ndarray, parents: Parents) -> np.ndarray:
    """When each task starts."""
    starts = submitted.copy()
    for row, own in parents.items():
        starts[row] = max(starts[row], (starts[own] + lengths[own]).max())
    return starts
