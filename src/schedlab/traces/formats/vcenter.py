"""vCenter's statistics, as PowerCLI saves them with `Get-Stat | Export-Csv`. An entity is a VM.

A row has one value of one metric. Those of CPU and memory use in percent are read. Columns such as
`NumCpu`, `MemoryGB` and `VMHost` may have been added, for the VM's size and host.
"""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing import vm_columns, vm_rows
from schedlab.traces.sheet import has_header, header_of, read_sheet
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
_METRIC = {"MetricId": ()}
_COLUMNS = {"time": ["timestamp"], "vm": ["entity"], "value": (), **_METRIC}
_CPU, _MEMORY = "cpu.usage.average", "mem.usage.average"


def matches(path: Path) -> bool:
    return has_header(path, _METRIC) and has_header(path, _COLUMNS)


def read(path: Path) -> Trace:
    layout = vm_columns.layout(path, header_of(path, _COLUMNS))
    facts = {c: [name] for c, name in layout.names.items() if c in (*vm_cpu.SIZES, "host")}
    few = ["time", "vm", "MetricId", "instance", *facts]
    sheet = read_sheet(path, _COLUMNS | facts, {"instance": ()}, few=few)
    metric = sheet["MetricId"].astype(str).str.lower()
    if "instance" in sheet:  # a row for the whole VM has a blank instance
        metric = metric.mask(sheet["instance"] != "", metric + " of one core or device")
    if not (metric == _CPU).any():
        raise InputError(f"{path}: no row has {_CPU}. Export it with Get-Stat -Stat {_CPU}")
    cells = sheet.text[metric == _CPU].rename(columns={"value": "cpu"})
    unread = metric != _CPU
    if (of_memory := metric == _MEMORY).any():
        keys = pd.MultiIndex.from_frame(sheet.text[["vm", "time"]])
        memory = sheet["value"][of_memory].set_axis(keys[of_memory])
        memory = memory[~memory.index.duplicated()].reindex(keys[~unread], fill_value="")
        cells["memory"] = memory.set_axis(cells.index)
        unread &= ~(of_memory & keys.isin(memory.index))
    for column in cells.columns.intersection(["cpu", "memory"]):
        # So that 0.6 is read as 0.6%, not as a fraction.
        cells[column] = cells[column].str.removesuffix("%") + "%"
    trace = vm_rows.read(path, "vcenter", [replace(sheet, text=cells)], layout)
    others = {"rows_not_read": metric[unread].value_counts().to_dict()} if unread.any() else {}
    return replace(trace, details=trace.details | others)
