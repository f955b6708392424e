"""Slurm's accounting, as `sacct --parsable2` prints it or a spreadsheet saves it.

Output without a header must be in Open XDMoD's order of fields. A long file is read in pieces.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from schedlab.core.errors import at_line
from schedlab.traces.parsing import accounting, resources
from schedlab.traces.parsing.durations import durations
from schedlab.traces.parsing.repair_rows import Mender
from schedlab.traces.parsing.text import peek, utf8_pieces
from schedlab.traces.sheet import Sheet, has_header, sheets_of
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_JOB, _CORES = {"JobID": ["JobIDRaw"]}, {"AllocCPUS": ["NCPUS", "ReqCPUS"]}
_REQUIRED = {**_JOB, "Submit": [], **_CORES}
_NAMES = {"user": "User", "program": "JobName", "partition": "Partition", "queue": "QOS"}
_OPTIONAL = {
    "Elapsed": ["ElapsedRaw"],
    "Timelimit": ["TimelimitRaw"],
    "User": ["UID"],
    **resources.COLUMNS,
    **{name: [] for name in ("ReqCPUS", "Start", "End", "State", "JobName", "Partition", "QOS")},
    **{name: [] for name in ("Eligible", "Reservation", "Cluster")},
}

_HEADER = re.compile(r"^(?=.*\|)(.*\|)?jobid(raw)?(\|.*)?$", re.I | re.M)
_ALIGNED = re.compile(r"^.*\bJobID\b.*\n-{3,} -{3,}", re.M)  # sacct's output for people
_CLOCK = re.compile(r'(^|[,;\t|])[" ]*(\d+-)?\d+:\d\d(:\d\d)?[" ]*([,;\t|]|$)', re.M)
_XDMOD_ROW = re.compile(r"\s*\d\S*\|\d\S*\|([^|\n]*\|){8}\d{4}-\d\d-\d\dT([^|\n]*\|){15}")
_XDMOD_HEADER = (
    "jobid|jobidraw|cluster|partition|qos|account|group|gid|user|uid|submit|eligible|start|end|"
    "elapsed|exitcode|state|nnodes|ncpus|reqcpus|reqmem|reqtres|alloctres|timelimit|nodelist|jobname"
)
_FREE_TEXT = r"jobname|.*comment|constraints|workdir|submitline|extra|std(in|out|err)"
_SHAPES = {
    **dict.fromkeys(("jobid", "jobidraw"), r"\d\S*"),
    **dict.fromkeys(("submit", "start", "end"), r"\d{4}-\d\d-\d\dT.*|\d{9,}|None|Unknown"),
    **dict.fromkeys(("elapsed", "cputime"), r"[\d-]+:[\d:]+"),
    **dict.fromkeys(("ncpus", "alloccpus", "reqcpus", "elapsedraw"), r"[\d.]+K?"),
}


def matches(path: Path) -> bool:
    """The columns have common names, so look for sacct's spelling of `JobID` and of durations."""
    start = _start(path)
    if _XDMOD_ROW.match(start) or _ALIGNED.search(start):
        return True
    if has_header(path, {"NodeList": []}) and not has_header(path, {"Submit": []}):
        return False  # this is a table of allocations
    raw, spelled = (
        any(has_header(path, {name + ending: []}) for name in ("Elapsed", "Timelimit"))
        for ending in ("Raw", "")
    )
    if spelled and not raw and not _CLOCK.search(start) and re.search(r"\n.*\d", start):
        return False
    if header := _HEADER.search(start):
        return "JobID" in header[0] or has_header(path, _CORES)
    named = has_header(path, _JOB) and has_header(path, _CORES)
    return named and (raw or (spelled and "jobid" in start.lower()))


def _start(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", peek(path))


def read(path: Path) -> Trace:
    skipped: Counter[str] = Counter()
    unclear: list[int] = []
    rows = pd.concat([_rows(sheet, skipped) for sheet in _sheets(path, skipped, unclear)])
    rows = accounting.without_repeats(rows, skipped)
    if unclear:
        flags = dict.fromkeys(rows.select_dtypes(bool), False)
        rows = pd.concat([rows, pd.DataFrame(flags, index=unclear)])
    faults = {
        "fields unclear, because of a | in free text": rows.index.isin(unclear),
        accounting.UNFINISHED: rows.pop("unfinished"),
    }
    ignored = accounting.marks(rows)
    return jobs.clean_dated(
        str(path), "sacct", rows, skipped=skipped, faults=faults, ignored=ignored, of_a_period=True
    )


def _rows(sheet: Sheet, skipped: Counter[str]) -> pd.DataFrame:
    if (step := sheet["JobID"].str.contains(r"^\d.*\.")).any():
        skipped[accounting.STEP] += int(step.sum())
        sheet = replace(sheet, text=sheet.text[~step])
    rows = accounting.submissions(sheet, "Submit").assign(job=sheet["JobID"])
    rows["cores"] = accounting.held_cores(sheet, ("AllocCPUS", "ReqCPUS"))
    if "Start" in sheet:
        start_s = jobs.known(sheet.times("Start"))
        rows["wait_s"] = accounting.between(rows["submit_s"], start_s)
    if "Elapsed" in sheet:
        rows["run_s"] = durations(sheet, "Elapsed", slurm=True)
        if "End" in sheet and "Start" not in sheet:
            rows["wait_s"] = sheet.times("End") - rows["run_s"] - rows["submit_s"]
    elif "Start" in sheet and "End" in sheet:
        rows["run_s"] = accounting.between(start_s, sheet.times("End")).mask(start_s.isna(), 0)
    else:
        raise at_line(sheet.path, 1, "no column named Elapsed, nor both Start and End")
    if "Timelimit" in sheet:
        rows["request_s"] = durations(sheet, "Timelimit", unit_s=60, slurm=True)
    rows = rows.assign(**{ours: sheet[name] for ours, name in _NAMES.items() if name in sheet})
    rows["unfinished"] = "State" in sheet and accounting.is_unfinished(sheet["State"])
    if "End" in sheet and "State" not in sheet:
        rows["unfinished"] = sheet["End"].str.lower() == "unknown"
    rows = resources.with_resources(rows, sheet)
    rows["component_of"] = accounting.components(rows["job"])
    if "Eligible" in sheet:
        rows["eligible_s"] = sheet.times("Eligible")
    if "Cluster" in sheet:
        rows["part"] = sheet["Cluster"]
    if "Reservation" in sheet:
        rows["reserved"] = sheet["Reservation"] != ""
    return rows


def _sheets(path: Path, skipped: Counter[str], unclear: list[int]) -> Iterator[Sheet]:
    start = _start(path)
    if aligned := _ALIGNED.search(start):
        line = start.count("\n", 0, aligned.start()) + 1
        raise at_line(path, line, "sacct cuts aligned columns short. Run it with --parsable2")
    added = int(bool(_XDMOD_ROW.match(start)))
    if not (header := _HEADER.search(_XDMOD_HEADER if added else start)):
        yield from sheets_of(path, utf8_pieces(path), _REQUIRED, _OPTIONAL)
        return
    mender = Mender(path, "|", header[0].lower().split("|"), _SHAPES, _FREE_TEXT)
    pieces = utf8_pieces(path, quoted=False)
    header_line = header.string.count("\n", 0, header.start()) + 1
    mended = mender.pieces(_headed(pieces) if added else pieces, header_line, added)
    for sheet in sheets_of(path, mended, _REQUIRED, _OPTIONAL):
        yield replace(sheet, text=sheet.text.set_axis(sheet.text.index - added))
    skipped.update(mender.skipped)
    unclear += mender.unclear


def _headed(pieces: Iterable[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    for before, data in pieces:
        yield (before + 1, data) if before else (0, f"{_XDMOD_HEADER}\n".encode() + data)
