"""Nextflow's trace file, in raw or readable units. Each task is a job, and its process the user.

The file names no machine, so the machine's size is the most cores that were in use at once.
"""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import at_line
from schedlab.traces.parsing import accounting, parse_values
from schedlab.traces.parsing.durations import durations
from schedlab.traces.parsing.repair_rows import Mender
from schedlab.traces.parsing.text import read_utf8
from schedlab.traces.sheet import Sheet, has_header, sheets_of
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_REQUIRED = {"process": ["name"], "submit": [], "realtime": []}
_OPTIONAL = ("task_id", "status", "cpus", "time", "start", "duration", "%cpu", "memory", "queue")
_HEADER = re.compile(r"^(?=.*\b(script|env)\b).*?([\t,;|])?\brealtime\b([\t,;|])?.*$", re.M)
_SHAPES = {
    "task_id": r"\d+",
    "hash": r"\w\w/\w+",
    "status": r"[A-Z]+",
    **dict.fromkeys(("submit", "start", "complete"), r"-|\d{9,}|\d{4}-.*"),
    **dict.fromkeys(("realtime", "duration", "%cpu", "cpus"), r"-|-?\d[\d.%dhms ]*"),
}
_EXCESS = 0.05  # a task's helper threads use a little more than its cores
_MS = 0.001


def matches(path: Path) -> bool:
    timed = all(has_header(path, {column: []}) for column in ("realtime", "submit"))
    return timed or has_header(path, {"task_id": [], "hash": [], "native_id": []})


def read(path: Path) -> Trace:
    sheet, skipped = _sheet(path)
    process = sheet["process"].str.replace(r" \(.*\)$", "", regex=True)  # a name adds a tag to it
    rows = pd.DataFrame({"user": process, "program": process})
    rows["submit_s"] = _instants(sheet, "submit")
    rows["run_s"] = durations(sheet, "realtime", _MS)
    rows["%cpu"] = np.nan
    if "%cpu" in sheet:
        rows["%cpu"] = parse_values.numbers(path, sheet["%cpu"].str.rstrip("% "), sheet.separator)
    busy = (rows["%cpu"] / 100).fillna(1).clip(lower=1)
    used = busy.round().where(busy <= busy.round() * (1 + _EXCESS), np.ceil(busy))
    asked = sheet.numbers("cpus") if "cpus" in sheet else pd.Series(np.nan, rows.index)
    rows["cores"] = asked.fillna(used)
    if "queue" in sheet:
        rows["partition"] = sheet["queue"].replace("-", "")
    if "task_id" in sheet:
        rows["job"] = sheet["task_id"]
    if "time" in sheet:
        rows["request_s"] = durations(sheet, "time", _MS)
    if "start" in sheet:
        rows["wait_s"] = (_instants(sheet, "start") - rows["submit_s"]).clip(lower=0).round(3)
    elif "duration" in sheet:
        rows["wait_s"] = (durations(sheet, "duration", _MS) - rows["run_s"]).clip(lower=0)

    status = sheet["status"] if "status" in sheet else pd.Series("", rows.index)
    cached = status.str.upper() == "CACHED"
    skipped["cached from an earlier run"] = int(cached.sum())
    rows["memory"] = "memory" in sheet and accounting.is_given(sheet["memory"])
    rows = rows[~cached]
    ignored = {"widths taken from %cpu": asked[~cached].isna(), **accounting.marks(rows)}
    details = {"cores_are": "the most in use at once"}
    trace = jobs.clean_dated(
        str(path), "nextflow", rows, skipped=skipped, ignored=ignored, details=details
    )
    return replace(trace, details={**trace.details, "cores": _peak_cores(trace.table)})


def _sheet(path: Path) -> tuple[Sheet, dict[str, int]]:
    """Nextflow writes a task's script and environment as they are, over many lines."""
    optional, data = dict.fromkeys(_OPTIONAL, ()), read_utf8(path)
    header = _HEADER.search(start := data[: 1 << 13].decode(errors="ignore"))
    # A spreadsheet that saves the file again puts quotes around such text.
    if not header or not (separator := header[2] or header[3]) or _is_quoted(start, separator):
        return next(sheets_of(path, [(0, data)], _REQUIRED, optional)), {}
    mender = Mender(path, separator, header[0].split(separator), _SHAPES, "script|env|name|tag")
    pieces = list(mender.pieces([(0, data)], start.count("\n", 0, header.start()) + 1))
    if mender.unclear:
        raise at_line(path, mender.unclear[0], "the fields are unclear. Trace without the script")
    return next(sheets_of(path, pieces, _REQUIRED, optional)), mender.skipped


def _is_quoted(start: str, separator: str) -> bool:
    return bool(re.search(rf'(?<!\s){re.escape(separator)}"\n', start))


def _instants(sheet: Sheet, column: str) -> pd.Series:
    """Raw instants are milliseconds since 1970; readable ones are dates."""
    seconds = sheet.times(column, or_ms=True)
    return seconds if seconds.max() > jobs.DATED_FROM_S else seconds * _MS


def _peak_cores(table: pd.DataFrame) -> int:
    start_s = table["submit_s"] + table["wait_s"].fillna(0)
    times = np.concatenate([start_s + table["run_s"], start_s])
    changes = np.concatenate([-table["cores"], table["cores"]])
    return int(changes[np.argsort(times, kind="stable")].cumsum().max())
