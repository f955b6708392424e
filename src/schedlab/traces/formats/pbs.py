"""The accounting of Torque, PBS Pro and OpenPBS: lines of `date;type;job;key=value ...`.

The server writes a file a day. One file, a folder of them or a tar archive is read.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, at_line
from schedlab.core.settings import decode
from schedlab.traces.parsing import accounting, resources
from schedlab.traces.parsing.archives import is_archive, members
from schedlab.traces.parsing.durations import durations
from schedlab.traces.parsing.text import is_hidden, peek, read_text, visible
from schedlab.traces.sheet import Sheet
from schedlab.traces.tables import jobs
from schedlab.traces.tally import NoWork
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_RECORD = re.compile(r"(?:^|(?<=\r)) *(\d\d/\d\d/\d{4} \d\d:\d\d:\d\d);(\w);([^;\n]*);(.*)", re.M)
_PAIR = re.compile(r"""([\w.]+)=("[^"]*"|'[^']*'|\S*)""")
_ASKED = "Resource_List."
_NAMES = {"user": "user", "program": "jobname", "queue": "queue"}
_MEMORY = {"mem": "", "vmem": "", "pmem": "c"}  # in all, or for each core
_SIZES = ["unique_node_count", "exec_host", *(_ASKED + k for k in ("nodect", "nodes", *_MEMORY))]
_KEYS = (
    *("stamp", "job", "ctime", "qtime", "etime", "start", "end", *_NAMES.values()),
    *("total_execution_slots", "resources_used.walltime", "resvID"),
    *_SIZES,
    *(_ASKED + key for key in ("walltime", "ncpus", "procs", "ngpus")),
)
_FILES_TRIED = 5
_ZONE_STEP_S = 900


def matches(path: Path) -> bool:
    if path.is_dir():
        return any(map(matches, filter(Path.is_file, visible(path)[:_FILES_TRIED])))
    if not is_archive(path):
        return bool(_RECORD.search(peek(path)))
    try:
        contents = [content[:4096] for _, content in islice(members(path), _FILES_TRIED)]
    except InputError:  # PlanetLab's reader takes any archive, and says what is wrong
        return False
    return any(_RECORD.search(content.decode(errors="replace")) for content in contents)


def read(path: Path) -> Trace:
    skipped: Counter[str] = Counter()
    seen: dict[str, set[str]] = {kind: set() for kind in "QSE"}  # queued, started, ended
    tables = [_rows(_runs(name, text, seen, skipped)) for name, text in _files(path)]
    if not (tables := [table for table in tables if len(table)]):
        raise InputError(f"{path}: no usable job (no record of type E says that one ended)")
    rows = _with_sizes(path, pd.concat(tables).reset_index(drop=True))
    rows = accounting.without_repeats(rows, skipped)
    skipped[NoWork("job that never started")] = len(seen["Q"] - seen["S"] - seen["E"])
    running = sorted(seen["S"] - seen["E"])
    rows = pd.concat([rows, pd.DataFrame({"job": running}, dtype=str)], ignore_index=True)
    return jobs.clean_dated(
        str(path),
        "pbs",
        rows,
        skipped=skipped,
        faults={accounting.UNFINISHED: rows.index >= len(rows) - len(running)},
        ignored={why: marked.eq(True) for why, marked in accounting.marks(rows).items()},
        of_a_period=True,
    )


def _files(path: Path) -> Iterator[tuple[Path, str]]:
    if path.is_dir():
        for file in filter(Path.is_file, visible(path)):
            yield from _files(file)
    elif is_archive(path):
        for name, content in members(path):
            if not is_hidden(Path(name).name):
                yield path / name, decode(content, path / name, 0)
    else:
        yield path, read_text(path)


def _runs(path: Path, text: str, seen: dict[str, set[str]], skipped: Counter[str]) -> Sheet:
    """The records of runs: those that ended (E), and those that were queued again (R)."""
    runs = {}
    if not _RECORD.search(text):
        skipped[NoWork("file of notes")] += bool(text.strip())
        text = ""
    begun = False  # a title may stand above the records
    for number, line in enumerate(text.splitlines(), 1):
        if not (record := _RECORD.match(line)):
            if line.strip(" \t;") and (begun or "=" in line):
                raise at_line(path, number, "expected MM/DD/YYYY HH:MM:SS;type;job;key=value ...")
            continue
        begun, (stamp, kind, job, pairs) = True, record.groups()
        if "[]" in job:  # an array, whose tasks have their own records
            skipped[NoWork("summary of an array")] += kind == "E"
            continue
        if kind in seen:
            seen[kind].add(job)
        if kind == "E" or (kind == "R" and " end=" in pairs):
            values = dict(_PAIR.findall(pairs.rstrip("; ")), stamp=stamp, job=job)
            runs[number] = [values.get(key, "").strip("\"'") for key in _KEYS]
    return Sheet(path, pd.DataFrame(list(runs.values()), list(runs), _KEYS, dtype=str), ",")


def _rows(sheet: Sheet) -> pd.DataFrame:
    if sheet.text.empty:
        return pd.DataFrame()
    created_s, queued_s, eligible_s, start_s, end_s = (
        sheet.numbers(key).where(lambda seconds: seconds > 0)
        for key in ("ctime", "qtime", "etime", "start", "end")
    )
    rows = pd.DataFrame({ours: sheet[key] for ours, key in {"job": "job", **_NAMES}.items()})
    # A job that is queued again may get a `qtime` after the start of its earlier run.
    rows["submit_s"] = queued_s.mask(queued_s > start_s).fillna(created_s)
    rows["eligible_s"], rows["wait_s"] = eligible_s, start_s - rows["submit_s"]
    used_s = durations(sheet, "resources_used.walltime", slurm=True)
    rows["run_s"] = (end_s - start_s).fillna(used_s).mask(start_s.isna() & used_s.isna(), 0)
    rows["request_s"] = durations(sheet, _ASKED + "walltime", slurm=True)
    rows["cores"] = _cores(sheet)
    rows["gpus"] = sheet.numbers(_ASKED + "ngpus").fillna(_in_nodes(sheet, "gpus", 0))
    rows["reserved"] = sheet["resvID"] != ""
    # A line is stamped by the server's clock, and its values count from 1970.
    stamp = pd.to_datetime(sheet["stamp"], format="%m/%d/%Y %H:%M:%S", errors="coerce")
    ahead_s = (stamp - pd.Timestamp(0)).dt.total_seconds() - end_s
    rows["utc_offset_s"] = (ahead_s / _ZONE_STEP_S).round() * _ZONE_STEP_S
    return rows.join(sheet.text[_SIZES])


def _cores(sheet: Sheet) -> pd.Series:
    """What a job held, or else what it asked for. Each version of PBS says so in its own way."""
    candidates = (
        accounting.count(sheet, "total_execution_slots"),
        # Torque fills in an `ncpus` of 1, and old versions of PBS list only one slot of a host.
        np.fmax(sheet["exec_host"].map(_slots), accounting.count(sheet, _ASKED + "ncpus")),
        accounting.count(sheet, _ASKED + "procs"),
        _in_nodes(sheet, "ppn", 1),
    )
    counts = pd.concat(candidates, axis=1).astype(float)
    return counts.where(counts > 0).bfill(axis=1).iloc[:, 0]


def _with_sizes(path: Path, rows: pd.DataFrame) -> pd.DataFrame:
    """Turn the text of `_SIZES` into nodes and memory. Day by day, that would take far longer."""
    sheet = Sheet(path, rows[_SIZES], ",")
    # Several nodes of a request may be one host.
    hosts = sheet["exec_host"].map(lambda text: str(len(set(re.findall(r"([^+/]+)/", text)))))
    asked = _in_nodes(sheet, "node", 1).astype(str)
    counts = [sheet["unique_node_count"], hosts, sheet[_ASKED + "nodect"], asked]
    rows = resources.with_nodes(rows.drop(columns=_SIZES), sheet, counts)
    amounts = [(sheet[_ASKED + key], "b", each) for key, each in _MEMORY.items()]
    return resources.with_memory(rows, sheet, amounts)


def _slots(hosts: str) -> int:
    """Of `a/0+a/1`, `a/0-3,8` or `a/0*4`."""
    spans = re.findall(r"[/,](\d+)(?:-(\d+))?(?:\*(\d+))?", hosts)
    return sum((int(last or first) - int(first) + 1) * int(n or 1) for first, last, n in spans)


def _in_nodes(sheet: Sheet, key: str, default: int) -> pd.Series:
    """The total of `key` in a request like `2:ppn=8:gpus=1+big:ppn=4`, or `default` a node."""

    def total(request: str) -> int:
        amount = 0
        for group in filter(None, request.split("+")):
            nodes, each = group.partition(":")[0], re.search(rf":{key}=(\d+)", group)
            amount += (int(nodes) if nodes.isdecimal() else 1) * (int(each[1]) if each else default)
        return amount

    return sheet[_ASKED + "nodes"].map(total).astype(float)
