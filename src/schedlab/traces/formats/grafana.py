"""A Grafana panel of VMs' CPU use in percent, as its inspector saves it. A series is a VM.

Series that are joined by time have `Time` and then a column each. Series as rows have `Time`,
`Metric` and `Value`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.formats import job_csv
from schedlab.traces.parsing import vm_columns, vm_rows
from schedlab.traces.sheet import Sheet, header_of, read_in_pieces
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import WholeVMs
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
GENERIC = True
_TIME = {"time": ["timestamp"]}
_AS_ROWS = {**_TIME, "vm": ["metric", "series"], "cpu": ["value"]}
# Columns of other tables that begin with a time.
_NO_SERIES = {"vm", "node", "job", "metric", "value", "entity", "user", "end", "deployment"}
_NO_SAMPLE = ["", "undefined", "null"]


def matches(path: Path) -> bool:
    header = [name.lower() for name in header_of(path, _TIME)]
    if len(header) < 2 or _has_series_as_rows(header):
        return len(header) > 1
    series = not any(name in _NO_SERIES or vm_columns.is_measure(name) for name in header[1:])
    return header[0] in ("time", "timestamp") and series and not job_csv.matches(path)


def _has_series_as_rows(header: list[str]) -> bool:
    names = {name.lower() for name in header}
    return len(names) == 3 and all(names & {c, *others} for c, others in _AS_ROWS.items())


def read(path: Path) -> Trace:
    header = header_of(path, _TIME)
    if _has_series_as_rows(header):
        sheets = read_in_pieces(path, _AS_ROWS, {}, few=["time", "vm"])
        trace = vm_rows.read(path, "grafana", sheets)
    else:
        vms = [name for name in header if name.lower() not in ("time", "timestamp")]
        trace = vm_rows.read(path, "grafana", _sheet_for_each(path, vms))
        silent = Counter({WholeVMs("VM without samples"): len(vms) - trace.records})
        trace = replace(trace, skipped=trace.skipped | +silent)
    if measures := list(filter(vm_columns.is_measure, trace.table["vm"])):
        raise InputError(f"{path}: each series should be one VM's CPU use, and not {measures[0]}")
    return trace


def _sheet_for_each(path: Path, vms: list[str]) -> Iterator[Sheet]:
    for sheet in read_in_pieces(path, _TIME | dict.fromkeys(vms, ()), {}, few=["time"]):
        for vm in vms:
            # The table has a cell for every time, also those at which the VM did not exist.
            given = ~sheet[vm].isin(_NO_SAMPLE)
            cells = pd.DataFrame({"time": sheet["time"], "vm": vm, "cpu": sheet[vm]})
            yield replace(sheet, text=cells[given])
