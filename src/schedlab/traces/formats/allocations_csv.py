"""A CSV of where jobs ran, with the columns job, node, start, end and, if known, cores."""

from pathlib import Path

from schedlab.core.units import DAY_S
from schedlab.traces.parsing import accounting
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import allocations
from schedlab.traces.tables.jobs import DATED_FROM_S
from schedlab.traces.trace import Trace

KIND = allocations.KIND
GENERIC = True
_SUBMITTED = {"submit": ["submit_s", "submit_time", "submitted"]}


def matches(path: Path) -> bool:
    """A table that also says when jobs were submitted is a batch log first."""
    complete = all(has_header(path, {name: also}) for name, also in allocations.COLUMNS.items())
    return complete and not has_header(path, _SUBMITTED)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, allocations.COLUMNS, allocations.OPTIONAL)
    rows = sheet.text.assign(start=sheet.times("start"), end=sheet.times("end"))
    if rows[["start", "end"]].max(axis=None) > DATED_FROM_S:  # then 0 and -1 mean unknown
        rows[["start", "end"]] = rows[["start", "end"]].where(lambda time_s: time_s >= DAY_S)
    if "cores" in sheet:
        rows["cores"] = accounting.count(sheet, "cores", whole=False)
    return allocations.build(path, "allocations-csv", rows)
