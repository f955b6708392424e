"""A plain sheet of VMs: deployment, start, end and cores.

Times are dates or seconds, and the trace starts at the earliest of them. A blank start means that
the VM was already running, and a blank end that it still is.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.traces.sheet import Sheet, has_header, read_sheet
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

KIND = deployments.KIND
GENERIC = True
_OF_JOBS = {"job": ["job_id", "submit", "submit_s", "submit_time", "user", "node"]}
_COLUMNS = {
    "deployment": ["deployment id", "tenant", "tenant id"],
    "start": ["start_s", "start time"],
    "end": ["end_s", "end time"],
    "cores": ["cpus", "vcpus"],
}
_OF_OUR_TABLE: dict[str, list[str]] = {"tenant": [], "running": [], "censored": []}


def matches(path: Path) -> bool:
    """The header must name a deployment, since a table of times alone may be a log of jobs."""
    named = {"deployment": _COLUMNS["deployment"]}
    return has_header(path, _COLUMNS) and (
        has_header(path, named) or not has_header(path, _OF_JOBS)
    )


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _COLUMNS, _OF_OUR_TABLE)
    if all(column in sheet for column in _OF_OUR_TABLE):
        return _from_our_table(sheet)
    start, end = sheet.times("start"), sheet.times("end")
    sheet.refuse(np.isinf(start), "start", "is not a time")
    sheet.refuse(end == -np.inf, "end", "is not a time")
    # A spreadsheet's row of totals would pass for a VM that ran throughout.
    is_total = sheet["deployment"].str.fullmatch(r"(grand )?totals?:?|sum", case=False)
    is_total &= start.isna() & end.isna()
    sound = ~(end < start)  # a row that will be skipped must not move the trace's start
    origin = np.fmin(start[sound].min(), end[sound & np.isfinite(end)].min())
    vms = {
        "tenant": sheet["deployment"].mask(is_total, ""),
        "start_s": start - np.nan_to_num(origin),
        "end_s": end - np.nan_to_num(origin),
        "cores": deployments.cores_in(sheet, "cores"),
    }
    return deployments.build(path, "deployment-csv", pd.DataFrame(vms))


def _from_our_table(sheet: Sheet) -> Trace:
    """The canonical table marks the VMs that its start and its end cut through."""
    running, censored = (
        sheet[column].str.lower().isin(["true", "yes", "1"]) for column in ("running", "censored")
    )
    end = sheet.numbers("end")
    vms = {
        "tenant": sheet["tenant"],
        "start_s": sheet.numbers("start").mask(running),
        "end_s": end.mask(censored),
        "cores": deployments.cores_in(sheet, "cores"),
    }
    return deployments.build(sheet.path, "deployment-csv", pd.DataFrame(vms), float(end.max()))
