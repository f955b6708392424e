"""One long table of VMs' use, with a row for each VM and time, as monitoring exports are reshaped.

It needs `time`, `vm` and `cpu`, in percent of all the VM's cores. It may have `memory`, in percent
too, and `cores`, `core_mips`, `memory_mb` and `host`.
"""

from dataclasses import replace
from pathlib import Path

from schedlab.traces.parsing import vm_columns, vm_rows
from schedlab.traces.sheet import has_header, header_of, read_in_pieces
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
_VM = {"vm": ["vm name", "vm id"]}
_KEYS = {"time": ["timestamp", "time_s"], **_VM}
_REQUIRED = {**_KEYS, "cpu": ["cpu %", "cpu (%)", "cpu percent"]}


def matches(path: Path) -> bool:
    return has_header(path, _VM) and has_header(path, _REQUIRED)


def read(path: Path) -> Trace:
    layout = vm_columns.layout(path, header_of(path, _REQUIRED))
    if "cpu" not in layout.names:
        next(read_in_pieces(path, _REQUIRED, {}))  # raises an error that names the missing column
    # By the file's own names, since a column that is called `cpu` may hold the cores.
    ours = {name: column for column, name in layout.names.items()}
    few = [*_KEYS, *(name for name, column in ours.items() if column not in ("cpu", "memory"))]
    sheets = read_in_pieces(path, _KEYS | dict.fromkeys(ours, ()), {}, few=few)
    renamed = (replace(each, text=each.text.rename(columns=ours)) for each in sheets)
    return vm_rows.read(path, "vm-csv", renamed, layout)
