"""The Standard Workload Format: `; Key: value` comments, then 18 numbers for each job.

Some sites add fields of their own after these, which are not read.
"""

import gzip
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from schedlab.core.errors import InputError, at_line
from schedlab.core.files import atomic
from schedlab.traces.parsing.text import peek, read_text
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_FIELDS = (
    *("job", "submit_s", "wait_s", "run_s", "allocated", "cpu_s", "memory", "cores", "request_s"),
    *("requested_memory", "status", "user", "group", "program", "queue", "partition"),
    *("preceding_job", "think_s"),
)
_GROUPS = ("partition", "queue")
_READ = (*jobs.COLUMNS, *_GROUPS, "allocated", "status", "requested_memory", "preceding_job")
_KEPT = [_FIELDS.index(name) for name in _READ]
_PART = (2, 3, 4)  # as a status: the line is one stretch of a job that was preempted
_BLOCK = 1 << 22  # characters parsed at a time, which bounds the memory


def matches(path: Path) -> bool:
    if path.is_file() and ".swf" in map(str.lower, path.suffixes[-2:]):
        return True
    lines = peek(path).splitlines()
    first = next((line for line in lines if _is_job(line)), "")
    headed = any(re.match(r"\s*;\s*Max(Procs|Nodes)\s*:", line, re.I) for line in lines[:200])
    return headed or bool(re.fullmatch(r"\s*(-?[\d.]+\s+){17}-?[\d.]+(\s.*)?", first))


def read(path: Path) -> Trace:
    header, rows = _parse(path)
    requested = rows["cores"]
    rows["cores"] = rows["allocated"].where(rows.pop("allocated") > 0, requested)
    if (requested != rows["cores"])[requested > 0].any():  # some simulators replay these
        rows["requested_cores"] = requested.where(requested > 0, rows["cores"])
    lines = len(rows)
    rows = _whole_jobs(rows)
    ignored = {
        jobs.MEMORY: rows.pop("requested_memory") > 0,
        jobs.HELD: rows.pop("preceding_job") > 0,
    }
    for name in ("job", "user", "program", *_GROUPS):
        known = rows[name].between(0, 2**53)
        rows[name] = rows[name].where(known).round().astype("Int64")
    for group in _GROUPS:
        codes, numbers = pd.factorize(rows.pop(group))
        if len(numbers):
            names = [header.get(f"{group} {n}", (0, ""))[1] or str(n) for n in numbers]
            rows[group] = pd.array([*names, ""], "str")[codes]
    cores = _whole(path, header, "maxprocs") or _whole(path, header, "maxnodes")
    start = _whole(path, header, "unixstarttime", most=2**53)
    details: dict[str, Any] = {"start_unix_s": start} if start else {}
    if start and (zone := header.get("timezonestring", (0, ""))[1]):
        details["time_zone"] = zone
    synthetic = header.get("synthetic", (0, ""))[1].lower().startswith("yes")
    skipped = {"part of a job that was preempted": lines - len(rows)}
    facts: dict[str, Any] = {"skipped": skipped, "ignored": ignored, "details": details}
    return jobs.clean(str(path), "swf", rows, cores, synthetic=synthetic, **facts)


def _whole_jobs(rows: pd.DataFrame) -> pd.DataFrame:
    """A line for each job: its summary if it has one, and otherwise its parts added up."""
    part = rows.pop("status").isin(_PART) & (rows["job"] >= 0)
    if not part.any():
        return rows
    alone = part & ~rows["job"].isin(rows["job"][~part])
    first = alone & ~rows["job"].duplicated()
    total_s = rows["run_s"][alone].clip(lower=0).groupby(rows["job"]).transform("sum")
    return rows.assign(run_s=rows["run_s"].mask(first, total_s))[~part | first]


def write(trace: Trace, path: str | Path) -> None:
    """Write a job trace, gzipped if `path` ends in `.gz`.

    SWF holds whole seconds and numbered names, so times are rounded and names that are not numbers
    are numbered. It has no place for a moldable job's speed-up.
    """
    trace.expect(KIND)
    table = trace.table
    run_s, request_s = jobs.as_recorded(table)
    known = {
        "job": np.arange(1, len(table) + 1),
        "submit_s": table["submit_s"].round(),
        "wait_s": table["wait_s"].round().fillna(-1),
        "run_s": run_s.round().clip(lower=1),
        "request_s": request_s.round().clip(lower=1),
        "allocated": table["cores"],
        "cores": table["cores"],
        "user": _numbered(table["user"]),
        "program": _numbered(table["program"]),
    }
    legend = ""
    for group in filter(table.__contains__, _GROUPS):
        known[group] = _numbered(table[group])
        pairs = sorted(dict(zip(known[group], table[group], strict=True)).items())
        legend += "".join(f"; {group.title()}: {n} {' '.join(s.split())}\n" for n, s in pairs if s)
    unknown = np.full(len(table), -1)
    fields = pa.table({name: np.asarray(known.get(name, unknown), np.int64) for name in _FIELDS})
    header = {
        "Version": "2.2",
        "Conversion": "schedlab",
        "Synthetic": "yes, generated from a model" if trace.synthetic else None,
        "MaxJobs": len(table),
        "MaxRecords": len(table),
        "UnixStartTime": int(trace.details.get("start_unix_s") or 0) or None,
        "MaxProcs": trace.details.get("cores"),
    }
    comments = "".join(f"; {key}: {value}\n" for key, value in header.items() if value is not None)
    with atomic(path) as scratch, scratch.open("wb") as file:
        zipped = scratch.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 1, file, mtime=0) if zipped else file as stream:
            stream.write((comments + legend).encode())
            layout = pyarrow.csv.WriteOptions(include_header=False, delimiter=" ")
            pyarrow.csv.write_csv(fields, stream, layout)


def _numbered(names: pd.Series) -> np.ndarray:
    codes, distinct = pd.factorize(names.mask(names == ""))
    numeric = all(re.fullmatch(r"0|[1-9]\d{0,14}", str(name), re.A) for name in distinct)
    numbers = [int(name) for name in distinct] if numeric else range(1, len(distinct) + 1)
    return np.array([*numbers, -1])[codes]


def _is_job(line: str) -> bool:
    return line.lstrip()[:1] not in ("", ";")


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, each with the number of its first."""
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        lines = text[start:end].split("\n")
        yield number, lines
        start, number = end + 1, number + len(lines)


def _parse(path: Path) -> tuple[dict[str, tuple[int, str]], pd.DataFrame]:
    """The header's values with their lines, and the kept fields of the jobs, indexed by line."""
    header: dict[str, tuple[int, str]] = {}
    numbers, values = [], []
    for first, lines in _blocks(read_text(path)):
        is_job = np.fromiter(map(_is_job, lines), bool, len(lines))
        for row in np.flatnonzero(~is_job).tolist():
            key, _, value = lines[row].lstrip("; \t").partition(":")
            key = key.strip().lower()
            if key in _GROUPS and (named := re.match(r"\s*(\d+)\s+(\S+)", value)):
                key, value = f"{key} {named[1]}", named[2]
            header.setdefault(key, (first + row, value.strip()))
        if is_job.any():
            numbers.append(first + np.flatnonzero(is_job))
            values.append(_numbers(path, first, lines)[:, _KEPT])
    if not values:
        raise InputError(f"{path}: no usable job (there are only comments)")
    columns = {
        _FIELDS[field]: np.concatenate([block[:, column] for block in values])
        for column, field in enumerate(_KEPT)
    }
    return header, pd.DataFrame(columns, index=np.concatenate(numbers), copy=False)


def _numbers(path: Path, first: int, lines: list[str]) -> np.ndarray:
    """The lines as a table of numbers.

    Extra numbers must be on every line. If only some lines have them, those are likely broken.
    """
    for text in (lines, map(_without_remarks, lines)):
        with suppress(ValueError):
            values = np.loadtxt(text, comments=";", ndmin=2)
            if values.shape[1] >= len(_FIELDS) and np.isfinite(values[:, : len(_FIELDS)]).all():
                return values
    faults = ((number, _fault(line)) for number, line in enumerate(lines, first) if _is_job(line))
    raise at_line(path, *next((each for each in faults if each[1]), (first, "not SWF")))


def _without_remarks(line: str) -> str:
    """A line's 18 fields, if what follows them is more than numbers."""
    fields = line.partition(";")[0].split(None, len(_FIELDS))
    remarked = len(fields) > len(_FIELDS) and re.search(r"[^\d\s.+-]", fields[-1])
    return " ".join(fields[:-1]) if remarked else line


def _fault(line: str) -> str:
    fields = _without_remarks(line).partition(";")[0].split()
    if len(fields) != len(_FIELDS):
        return f"{len(fields)} fields where SWF has {len(_FIELDS)}, separated by spaces"
    for position, field in enumerate(fields, 1):
        if not re.fullmatch(r"[+-]?(\d{1,99}\.?\d*|\.\d+)(e[+-]?\d\d?)?", field, re.I | re.A):
            return f"field {position}, {field!r:.60}, is not a number"
    return ""


def _whole(
    path: Path, header: dict[str, tuple[int, str]], key: str, most: int = jobs.MAX_CORES
) -> int | None:
    """A positive number from the header, which may be followed by a remark."""
    line, value = header.get(key, (0, ""))
    if not (digits := re.match(r"\d{1,3}([,.]\d{3})+|\d{1,30}", value)):
        return None
    if (number := int(re.sub("[,.]", "", digits[0]))) > most:
        raise at_line(path, line, f"{number:,} is more than the limit of {most:,}")
    return number or None
