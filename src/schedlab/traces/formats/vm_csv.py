"""One long table of VMs' use, with a row for each VM and time, as monitoring exports are reshaped.

It needs `time`, `vm` and `cpu`, in percent of all the VM's cores. It may have `memory`, in percent
too, and `cores`, `core_mips`, `memory_mb` and `host`.
"""

import warnings
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces import cells, vm_cpu
from schedlab.traces.jobs import DATED_FROM_S
from schedlab.traces.sheet import Sheet, has_header, read_in_pieces
from schedlab.traces.trace import Trace
from schedlab.traces.vm_readings import Readings, on_a_grid

KIND = vm_cpu.KIND
_VM = {"vm": ["vm name", "vm id"]}
_REQUIRED = {"time": ["timestamp", "time_s"], **_VM, "cpu": ["cpu %", "cpu (%)", "cpu percent"]}
_OPTIONAL = {
    "memory": ["memory %", "memory (%)", "memory percent", "mem"],
    "cores": ["vcpus"],
    "core_mips": ["core_mhz"],
    "memory_mb": ["memory (mb)", "mem_mb"],
    "host": ["host name"],
}
_MAX_PERCENT = 110  # a monitor may overshoot a little
_LIKE_GB = 256


class ColumnWarning(UserWarning):
    """A column may have another name or another unit than was meant."""


def matches(path: Path) -> bool:
    return has_header(path, _VM) and has_header(path, _REQUIRED)


def read(path: Path) -> Trace:
    pieces: dict[str, list[Readings]] = defaultdict(list)
    skipped: Counter[str] = Counter()
    times, hosts = _Distinct(), _Distinct()
    largest: dict[str, float] = defaultdict(float)  # percentage without a sign, in each column
    few = ["time", "vm", "host", *vm_cpu.SIZES]
    for sheet in read_in_pieces(path, _REQUIRED, _OPTIONAL, few=few):
        sheet.refuse(sheet["vm"] == "", "vm", "is missing")
        sheet.refuse(sheet["time"] == "", "time", "is missing")
        rows = {"time_s": times.codes(sheet["time"]), "cpu": _shares(sheet, "cpu", largest)}
        if "memory" in sheet:
            rows["memory"] = _shares(sheet, "memory", largest).astype(np.float32)
        if "host" in sheet:
            rows["host"] = np.where(sheet["host"] == "", np.nan, hosts.codes(sheet["host"]))
            rows["host"] = rows["host"].astype(np.float32)
        rows |= {column: _sizes(sheet, column) for column in vm_cpu.SIZES if column in sheet}
        given = ~np.isnan(rows["cpu"])
        skipped["row without CPU use"] += int((~given).sum())
        rows, names = {c: values[given] for c, values in rows.items()}, sheet["vm"][given]
        for vm, positions in names.groupby(names, observed=True).indices.items():
            pieces[str(vm)].append({c: values[positions] for c, values in rows.items()})
    if not pieces:
        raise InputError(f"{path}: no row has a VM's CPU use")
    _refuse_fractions(path, largest)
    seconds, vms = _seconds(path, times.cells(), sheet.separator), {}
    for vm in list(pieces):
        own = pieces.pop(vm)
        vms[vm] = {column: np.concatenate([each[column] for each in own]) for column in own[0]}
        vms[vm]["time_s"] = seconds[vms[vm]["time_s"]]
    trace = on_a_grid(path, "vm-csv", vms, skipped)
    if "host" in trace.table:
        trace.table["host"] = hosts.cells().to_numpy()[trace.table["host"].astype(int)]
    _warn_of_slips(trace, sheet)
    return trace


def _warn_of_slips(trace: Trace, sheet: Sheet) -> None:
    notes = []
    absent = [column for column in _OPTIONAL if column not in sheet and column != "core_mips"]
    if absent and sheet.unread:
        notes.append(
            f"the columns {', '.join(sheet.unread):.200} are not read. "
            f"If one is {' or '.join(absent)}, give it that name"
        )
    if "memory_mb" in sheet and (largest := trace.table["memory_mb"].max()) <= _LIKE_GB:
        notes.append(f"memory_mb is never above {largest:g}. If it is in GB, multiply it by 1,024")
    for note in notes:
        warnings.warn(f"{trace.name}: {note}", ColumnWarning, stacklevel=2)


class _Distinct:
    """Numbers the distinct cells of a column, across the pieces of a file."""

    def __init__(self) -> None:
        self._cells: list[pd.Series] = []
        self._known = pd.Index([], dtype=str)

    def codes(self, column: pd.Series) -> np.ndarray:
        first = column.drop_duplicates().astype(str)
        self._cells.append(first[self._known.get_indexer(pd.Index(first)) < 0])
        self._known = self._known.append(pd.Index(self._cells[-1]))
        return self._known.get_indexer(column.cat.categories).astype(np.int32)[column.cat.codes]

    def cells(self) -> pd.Series:
        """Each once, indexed by the line on which it first stands."""
        return pd.concat(self._cells)


def _shares(sheet: Sheet, column: str, largest: dict[str, float]) -> np.ndarray:
    text = sheet[column]
    if signed := text.str.endswith("%").any():
        text = text.str.removesuffix("%").str.rstrip()
    percent = cells.numbers(sheet.path, text, sheet.separator, percent=True)
    cause = "is outside 0 to 100. It should be in percent of all that the VM has"
    sheet.refuse((percent < 0) | (percent > _MAX_PERCENT), column, cause)
    largest[column] = np.fmax(largest[column], np.inf if signed else percent.max())
    return percent.to_numpy() / 100


def _refuse_fractions(path: Path, largest: dict[str, float]) -> None:
    for column, percent in largest.items():
        if 0 < percent <= _MAX_PERCENT / 100:
            raise InputError(
                f"{path}: {column} is never above {percent:g}, so it looks like a fraction. "
                "Multiply it by 100, or if it is in percent already, write % after the values"
            )


def _sizes(sheet: Sheet, column: str) -> np.ndarray:
    first = sheet[column].drop_duplicates()
    sizes = cells.numbers(sheet.path, first.astype(str), sheet.separator)
    cells.refuse(sheet.path, first, (sizes <= 0) | np.isinf(sizes), "should be above 0")
    if column == "cores":
        cells.refuse(sheet.path, first, sizes % 1 > 0, "is not a whole number")
    by_code = np.zeros(len(first.cat.categories), np.float32)
    by_code[first.cat.codes] = sizes
    return by_code[sheet[column].cat.codes]


def _seconds(path: Path, text: pd.Series, separator: str) -> np.ndarray:
    seconds = cells.times(path, text, separator, or_ms=True)
    cells.refuse(path, text, ~np.isfinite(seconds), "is not a time")
    if seconds.median() > DATED_FROM_S:
        cells.refuse(path, text, seconds < DATED_FROM_S, "is decades before the other times")
    if (np.diff(np.unique(seconds)) == 1).all() and len(seconds) > 1 and seconds.min() in (0, 1):
        raise InputError(
            f"{path}: time counts {seconds.min():g}, {seconds.min() + 1:g} and so on, which looks "
            "like the number of the sample. Give seconds, or dates"
        )
    return seconds.to_numpy()
