"""A pandas data frame as a trace. It is read as the CSV of it would be, by the same readers."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path, PosixPath
from typing import TypeAlias

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces import formats
from schedlab.traces.own_tables import remembered, trace_of
from schedlab.traces.tables import task_graph, tasks, vm_cpu
from schedlab.traces.tables.task_rows import from_tasks
from schedlab.traces.trace import Trace

TraceOrFrame: TypeAlias = Trace | pd.DataFrame

NAME = "data frame"
_SUBMISSION = re.compile("submi|arriv|queued", re.IGNORECASE)
_INSTANT = re.compile("submi|arriv|queued|eligible|start|^end|stamp", re.IGNORECASE)
# The canonical tables that mean nothing without their trace, and the columns that tell them.
_INCOMPLETE = {
    vm_cpu.KIND: {"part", "vm", "0"},
    task_graph.KIND: {"workflow", "task", "runtime_s"},
    tasks.KIND: {"task", "outcome", "machine"},
}


class _Scratch(PosixPath):
    """The scratch file of a frame. Error messages show a name that the user knows, not its path."""

    def __fspath__(self) -> str:
        return str(Path(*self.parts))

    def __str__(self) -> str:
        return NAME


def as_trace(given: TraceOrFrame, kind: str | None = None) -> Trace:
    """A trace as it is, or that of a frame. `kind` narrows the guess at its columns."""
    if isinstance(given, pd.DataFrame):
        return read(given, kind=kind)
    if not isinstance(given, Trace):
        raise InputError(
            f"a trace or a data frame is needed, not {given!r:.60}. schedlab.load reads files"
        )
    return given


def read(
    frame: pd.DataFrame,
    format: str | None = None,
    kind: str | None = None,
    continuous: bool = False,
) -> Trace:
    if frame.empty:
        raise InputError(f"{NAME}: it is empty")
    origin = trace_of(frame)
    trace = None if format else _without_file(frame, origin)
    if trace is None:
        with tempfile.TemporaryDirectory() as folder:
            _write(frame, file := Path(folder, "frame.csv"))
            trace = formats.read(_Scratch(file), format, kind, continuous)
    elif continuous:
        trace = vm_cpu.end_to_end(trace)
    return remembered(replace(trace, synthetic=True) if origin and origin.synthetic else trace)


def _without_file(frame: pd.DataFrame, origin: Trace | None) -> Trace | None:
    """For what no CSV could hold: a trace's own table, or tasks with lists of parents."""
    if origin and frame.equals(origin.table):
        return origin
    rows = plain(frame)
    if "task" in rows and ("parents" in rows or "input_mb" in rows):
        return from_tasks(rows, NAME)
    if origin and origin.kind in _INCOMPLETE and set(rows) == set(origin.table):
        ours, theirs = (_row_hashes(each[origin.table.columns]) for each in (origin.table, rows))
        if theirs.isin(ours).all() and theirs.is_unique:
            return replace(origin, table=origin.table[ours.isin(theirs)])
    for kind, columns in _INCOMPLETE.items():
        if columns <= set(rows):
            advice = "For an edited trace, use dataclasses.replace(trace, table=frame)"
            if kind == task_graph.KIND:
                advice += ". For new tasks, add a column `parents`, with a list for each"
            raise InputError(f"{NAME}: this is only part of a {kind} trace. {advice}")
    return None


def _row_hashes(table: pd.DataFrame) -> pd.Series:
    return pd.util.hash_pandas_object(table, index=False)


def plain(frame: pd.DataFrame) -> pd.DataFrame:
    """With a named index, or one of dates, among the columns, and lengths of time in seconds."""
    frame = frame.infer_objects()
    unnamed_dates = isinstance(frame.index, pd.DatetimeIndex) and frame.index.name is None
    if unnamed_dates and not any(dtype.kind == "M" for dtype in frame.dtypes):
        frame = frame.rename_axis("time")
    named = [name for name in frame.index.names if name is not None and name not in frame]
    frame = (frame.reset_index(named) if named else frame).reset_index(drop=True)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind == "m":
            frame.isetitem(position, frame.iloc[:, position].dt.total_seconds().to_numpy(float))
    return frame


def _write(frame: pd.DataFrame, file: Path) -> None:
    rows, timed = plain(frame), frame.infer_objects().select_dtypes("timedelta")
    of_jobs = any(_SUBMISSION.search(str(name)) for name in rows)
    lengths = [name for name in timed if of_jobs and not _INSTANT.search(str(name))]
    for position, dtype in enumerate(rows.dtypes):
        column = rows.iloc[:, position]
        if rows.columns[position] in lengths:  # a plain number might be taken for minutes
            rows.isetitem(position, column.map("{:.6f}s".format, na_action="ignore").array)
        elif (
            dtype.kind == "f" and column.dropna().mod(1).eq(0).all() and column.abs().max() < 2**53
        ):
            rows.isetitem(position, column.astype("Int64").array)  # a gap makes floats of ids
        elif dtype.kind == "f" and column.abs().lt(1000).any():
            # In a file 1.125 may mean 1,125. A frame's numbers are in no doubt.
            text = column.astype("str").str.replace(r"(\.\d{3})$", r"\g<1>0", regex=True)
            rows.isetitem(position, text.array)
    # Numbered columns are those of a file that had no header.
    rows.to_csv(file, index=False, header=not isinstance(frame.columns, pd.RangeIndex))
