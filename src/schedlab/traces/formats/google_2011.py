"""Google 2011: a folder with `task_events/` and `machine_events/`, each in numbered parts.

The first file of `task_usage/` is read too, if there is one. A file named `SYNTHETIC` in the
folder marks generated data.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.parsing import google_events, parse_values
from schedlab.traces.parsing.text import peek, visible
from schedlab.traces.sheet import Sheet, read_headerless
from schedlab.traces.tables import tasks
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = tasks.KIND
_TASK_FIELDS = (
    *("time", "missing info", "job", "task index", "machine", "event type", "user"),
    *("scheduling class", "priority", "CPU request", "memory request", "disk request", "apart"),
)
_MACHINE_FIELDS = ("time", "machine", "event type", "platform", "CPUs", "memory")
_USAGE_FIELDS = ("start", "end", "job", "task index", "machine", "CPU rate", "memory usage")
_LARGEST_ID, _LARGEST_AMOUNT = 9 * 10**12, 1000


def matches(path: Path) -> bool:
    return any((path / table).is_dir() for table in ("task_events", "machine_events"))


def read(path: Path) -> Trace:
    parts, machine_parts = _parts(path / "task_events"), _parts(path / "machine_events")
    usage = _files(path / "task_usage")[:1]
    trace = assemble(((str(part), read_part(part)) for part in parts), [*machine_parts, *usage])
    return replace(trace, name=str(path), synthetic=(path / "SYNTHETIC").exists())


def read_part(path: Path) -> pd.DataFrame:
    """One file of task events, checked and in order of time. It needs no other file."""
    unused = ("missing info", "user", "scheduling class", "disk request", "apart")
    sheet = _sheet(path, _TASK_FIELDS, [name for name in _TASK_FIELDS if name not in unused])
    events = {
        "time_s": _seconds(sheet, "time"),
        "task": _task(sheet),
        "event": _whole(sheet, "event type", 8).astype(np.int8),
        "machine": _whole(sheet, "machine", _LARGEST_ID, required=False),
        "priority": _whole(sheet, "priority", 127).astype(np.int8),
        "cpu": _amount(sheet, "CPU request").astype(np.float32),
        "memory": _amount(sheet, "memory request").astype(np.float32),
    }
    return pd.DataFrame(events).sort_values("time_s", kind="stable", ignore_index=True)


def assemble(parts: Iterable[tuple[str, pd.DataFrame]], others: Sequence[Path]) -> Trace:
    """Join named results of `read_part`, in order, with the files of machine events and usage."""
    skipped: Counter[str] = Counter()
    machine_files = [file for file in others if file.parent.name == "machine_events"]
    events = pd.concat(map(_machine_events, machine_files)).sort_values("time_s", kind="stable")
    sized = events.groupby("id")[["cpu", "memory"]].max().gt(0).all(axis=1)
    if not sized.any():
        raise InputError(f"{machine_files[0]}: no machine has both CPU and memory")
    skipped["machine without a size"] = int((~sized).sum())
    ids = sized.index[sized]
    table, start_s, end_s = google_events.attempts(parts, ids, skipped)
    events = events[events["id"].isin(ids)].reset_index(drop=True)
    machines, changes, resized = google_events.machines(events, ids, start_s, end_s)
    usage = _usage([file for file in others if file not in machine_files], table, skipped)
    details = {
        "jobs": table["job"].nunique(),
        "attempts": len(table),
        "runs": int(table["start_s"].count()),
        "running_at_start": int(table["began_before"].sum()),
        "running_at_end": int((table["outcome"] == "running").sum()),
        "machines": len(machines),
        "machines_resized": resized,
        "start_s": start_s,
        "end_s": end_s,
    }
    extras = {"machines": machines, "changes": changes, "usage": usage}
    return Trace("", KIND, "google-2011", table, dict(+skipped), details, extras, record_key="task")


def _files(folder: Path) -> list[Path]:
    entries = visible(folder) if folder.is_dir() else []
    return [file for file in entries if file.name.lower().endswith((".csv", ".csv.gz"))]


def _parts(folder: Path) -> list[Path]:
    """A table's files. They may begin at any number, but a gap would leave tasks running."""
    files = _files(folder)
    if not files:
        raise InputError(f"{folder}: no parts here, such as part-00000-of-00500.csv.gz")
    numbers = [re.search(r"\d+", file.name) for file in files]
    numbered = sorted((int(n[0]) if n else 0, file) for n, file in zip(numbers, files, strict=True))
    for (before, first), (after, second) in pairwise(numbered):
        if after == before:
            raise InputError(f"{folder}: {first.name} and {second.name} are both part {after}")
        if after > before + 1:
            raise InputError(f"{folder}: part {before + 1} is missing, after {first.name}")
    return [file for _, file in numbered]


def _sheet(path: Path, fields: Sequence[str], keep: Sequence[str] = ()) -> Sheet:
    sheet = read_headerless(path, fields, keep)
    # The trace has no header, but people add one, and a title. Neither holds a number.
    numeric = sheet.text.head(50).apply(lambda column: column.str.fullmatch(r"[\d.,]+")).any(axis=1)
    if not numeric.any():
        raise InputError(f"{path}: no rows of numbers")
    return replace(sheet, text=sheet.text.iloc[int(np.argmax(numeric)) :])


def _numbers(sheet: Sheet, column: str, required: bool) -> pd.Series:
    text = sheet[column]  # with its blanks masked, a clean column converts in one step
    values = parse_values.numbers(sheet.path, text.mask(text == ""), sheet.separator)
    sheet.refuse(required & values.isna(), column, "is missing")
    sheet.refuse(values < 0, column, "is negative")
    return values


def _whole(sheet: Sheet, column: str, most: int, required: bool = True) -> pd.Series:
    values = _numbers(sheet, column, required).fillna(-1)
    bad = (values > most) | (values != np.floor(values))
    sheet.refuse(bad, column, f"is not a whole number from 0 to {most:,}")
    return values.astype(np.int64)


def _amount(sheet: Sheet, column: str) -> pd.Series:
    values = _numbers(sheet, column, required=False)
    sheet.refuse(values > _LARGEST_AMOUNT, column, "is not scaled so that the largest machine is 1")
    return values


def _seconds(sheet: Sheet, column: str) -> pd.Series:
    seconds = _numbers(sheet, column, required=True) / 1e6
    beyond = seconds.between(limits.SPAN_DAYS * 86_400, google_events.AFTER_THE_END_S)
    sheet.refuse(beyond, column, f"is past the limit of {limits.SPAN_DAYS:,} days")
    return seconds


def _task(sheet: Sheet) -> pd.Series:
    index = _whole(sheet, "task index", tasks.TASKS_PER_JOB - 1)
    return _whole(sheet, "job", _LARGEST_ID) * tasks.TASKS_PER_JOB + index


def _machine_events(path: Path) -> pd.DataFrame:
    sheet = _sheet(path, _MACHINE_FIELDS)
    events = {
        "time_s": _seconds(sheet, "time"),
        "id": _whole(sheet, "machine", _LARGEST_ID),
        "event": _whole(sheet, "event type", 2),
        "platform": sheet["platform"],
        "cpu": _amount(sheet, "CPUs").replace(0, np.nan),
        "memory": _amount(sheet, "memory").replace(0, np.nan),
    }
    return pd.DataFrame(events)


def _usage(files: Sequence[Path], table: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Each measured task's mean use, beside the request of the run that was measured first."""
    if not files:
        return table[["task", "cpu", "memory"]].head(0).assign(cpu_used=0.0, memory_used=0.0)
    top = peek(files[0]).splitlines()[:50]
    width = 20 if any(line.count(mark) == 19 for line in top for mark in ",;\t|") else 19
    rest = [f"field {n + 1}" for n in range(len(_USAGE_FIELDS), width)]  # 19 in the first release
    sheet = _sheet(files[0], [*_USAGE_FIELDS, *rest], _USAGE_FIELDS)
    rows = pd.DataFrame({"task": _task(sheet), "time_s": _seconds(sheet, "start")})
    rows["cpu_used"] = _amount(sheet, "CPU rate")
    rows["memory_used"] = _amount(sheet, "memory usage")
    how = {"time_s": "min", "cpu_used": "mean", "memory_used": "mean"}
    used = rows.groupby("task", as_index=False).agg(how)
    runs = table.loc[
        table["task"].isin(used["task"]), ["task", "cpu", "memory", "start_s", "end_s"]
    ]
    both = runs.merge(used, on="task")
    # A sample's start is rounded down to the second.
    during = (both["start_s"] < both["time_s"] + 1) & (both["time_s"] < both["end_s"])
    both = both[during].drop_duplicates("task").dropna()
    skipped[NoWork("usage of a task that is not running")] += int(
        (~rows["task"].isin(both["task"])).sum()
    )
    return both[["task", "cpu", "memory", "cpu_used", "memory_used"]].reset_index(drop=True)
