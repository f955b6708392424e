"""Alibaba's 2025 trace of recommendation services. A service is a deployment.

Times are seconds. A blank one lies outside the trace.
"""

from pathlib import Path

import pandas as pd

from schedlab.traces.sheet import Columns, has_header, read_sheet
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

KIND = deployments.KIND
_COLUMNS: Columns = {"app_name": [], "cpu_request": [], "creation_time": [], "deletion_time": []}


def matches(path: Path) -> bool:
    return has_header(path, _COLUMNS)


def read(path: Path) -> Trace:
    sheet = read_sheet(path, _COLUMNS)
    vms = {
        "tenant": sheet["app_name"],
        "start_s": sheet.numbers("creation_time"),
        "end_s": sheet.numbers("deletion_time"),
        "cores": deployments.cores_in(sheet, "cpu_request"),
    }
    return deployments.build(path, "alibaba-dlrm", pd.DataFrame(vms))
