"""Samples of Azure's 2020 packing trace: a file, or a folder of files that may overlap.

Times are days, and 100 in `cores` is taken as one core. The trace stops at its last request: later
ends are known, but later scale-outs are not, so those ends count as censored.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.text import visible
from schedlab.traces.sheet import Columns, has_header, read_sheet
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

KIND = deployments.KIND
_COLUMNS: Columns = {"vmId": [], "tenantId": [], "cores": [], "starttime": [], "endtime": []}


def _files(path: Path) -> list[Path]:
    return [path] if path.is_file() else [f for f in visible(path) if ".csv" in f.name.lower()]


def matches(path: Path) -> bool:
    return any(
        has_header(file, _COLUMNS) and has_header(file, {"vmId": []}) for file in _files(path)[:1]
    )


def read(path: Path) -> Trace:
    if not (files := _files(path)):
        raise InputError(f"{path}: no CSV file in the folder")
    vms = pd.concat(map(_vms, files), ignore_index=True)
    repeated = vms["vm"].duplicated() & (vms["vm"] != "")
    last_request_s = float(vms["start_s"].max())
    span_s = last_request_s if last_request_s > 0 else None
    trace = deployments.build(path, "azure-packing", vms[~repeated], span_s)
    counted = {"VM listed again": int(repeated.sum())} if repeated.any() else {}
    return replace(trace, skipped=counted | trace.skipped)


def _vms(file: Path) -> pd.DataFrame:
    sheet = read_sheet(file, _COLUMNS)
    start = sheet.numbers("starttime", required=True)
    sheet.refuse(np.isinf(start), "starttime", "is not a time")
    vms = {
        "vm": sheet["vmId"],
        "tenant": sheet["tenantId"],
        "start_s": start * 86_400,
        "end_s": sheet.numbers("endtime") * 86_400,
        "cores": deployments.cores_in(sheet, "cores") / 100,
    }
    return pd.DataFrame(vms)
