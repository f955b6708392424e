"""Microsoft's Philly trace as one table: GPU jobs, without users or time limits."""

from pathlib import Path

import pandas as pd

from schedlab.traces.parsing import accounting, resources
from schedlab.traces.parsing.durations import durations
from schedlab.traces.sheet import has_header, read_sheet
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

KIND = jobs.KIND
_REQUIRED: dict[str, list[str]] = {"timestamp": [], "duration": [], "num_gpus": []}
_MORE = {
    "user": ["time_limit", "request_s", "wait_time", "start_time", "cpus", "cores", "partition"]
}


def matches(path: Path) -> bool:
    """A table with further columns is left to `job-csv`, which keeps them."""
    return all(has_header(path, {name: []}) for name in _REQUIRED) and not has_header(path, _MORE)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _REQUIRED, {"cluster": ["vc"], **resources.SIZE_COLUMNS})
    rows = pd.DataFrame({"submit_s": sheet.times("timestamp")})
    rows["run_s"], rows["cores"] = durations(sheet, "duration"), accounting.count(sheet, "num_gpus")
    if "cluster" in sheet:
        rows["partition"] = sheet["cluster"]
    rows = resources.with_resources(rows, sheet)
    ignored, details = accounting.marks(rows), {"resource": "gpus"}
    return jobs.clean_dated(str(path), "philly", rows, ignored=ignored, details=details)
