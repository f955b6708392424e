"""The table of jobs that Batsim writes. Its recorded waits are those of Batsim's scheduler."""

import re
from pathlib import Path

import pandas as pd

from schedlab.traces.parsing import accounting
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_CORES = {"requested_number_of_resources": ["requested_number_of_processors"]}
_REQUIRED = {"submission_time": [], "execution_time": [], **_CORES}
_OPTIONAL = {
    "allocated_resources": ["allocated_processors"],
    **{name: [] for name in ("job_id", "requested_time", "waiting_time", "final_state")},
}
_SECONDS = {
    "submit_s": "submission_time",
    "run_s": "execution_time",
    "request_s": "requested_time",
    "wait_s": "waiting_time",
}


def matches(path: Path) -> bool:
    return has_header(path, _CORES)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _REQUIRED, _OPTIONAL)
    rows = pd.DataFrame({ours: sheet.numbers(c) for ours, c in _SECONDS.items() if c in sheet})
    rows["cores"] = accounting.count(sheet, "requested_number_of_resources")
    if "allocated_resources" in sheet:
        hosts = sheet["allocated_resources"]
        well_formed = hosts.str.fullmatch(r"(\d{1,9}(-\d{1,9})?( +|,|$))*")
        sheet.refuse(~well_formed, "allocated_resources", "is not like 0-3 7")
        rows["cores"] = rows["cores"].mask(hosts != "", hosts.map(_size))
    if "job_id" in sheet:
        rows["job"] = sheet["job_id"]
    state = sheet["final_state"] if "final_state" in sheet else pd.Series("", rows.index)
    faults = {"rejected by Batsim's scheduler": state.str.upper() == "REJECTED"}
    return jobs.clean(str(path), "batsim-jobs", rows, faults=faults)


def _size(hosts: str) -> int:
    spans = re.findall(r"(\d+)(?:-(\d+))?", hosts)
    return sum(int(last or first) - int(first) + 1 for first, last in spans)
