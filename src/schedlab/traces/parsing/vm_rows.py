"""From rows of text, each with a VM's use at one time, to a trace. Every export comes through here.

A sheet has `time`, `vm` and `cpu`, in percent of all the VM's cores. It may have `memory`, in
percent too, and `cores`, `core_mips`, `memory_mb` and `host`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.notes import warn
from schedlab.traces.parsing import parse_values
from schedlab.traces.parsing.vm_columns import ColumnWarning, Layout
from schedlab.traces.parsing.vm_readings import RESIZED, Readings, on_a_grid
from schedlab.traces.sheet import Sheet
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tables.jobs import DATED_FROM_S
from schedlab.traces.trace import Trace

_MAX_PERCENT = 110  # a monitor may overshoot a little
# vCenter's mark for a missing sample, as written and after conversion to percent.
_NO_SAMPLE = (-1, -0.01)
_LEAST_MB, _LIKE_GB = 64, 256


def read(path: Path, format: str, sheets: Iterable[Sheet], layout: Layout | None = None) -> Trace:
    """Join the sheets into one trace. Their `time`, `host` and sizes must be categoricals."""
    pieces: dict[str, list[Readings]] = defaultdict(list)
    skipped: Counter[str] = Counter()
    times, hosts = _Distinct(), _Distinct()
    # Each column's largest value that has no percent sign.
    largest: dict[str, float] = defaultdict(float)
    for sheet in sheets:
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
    trace = on_a_grid(path, format, vms, skipped)
    if "host" in trace.table:
        trace.table["host"] = hosts.cells().to_numpy()[trace.table["host"].astype(int)]
    if layout:
        _check_units(trace, layout)
    return trace


def _check_units(trace: Trace, layout: Layout) -> None:
    resized = RESIZED.format("cores") in trace.details["adjusted"]
    if resized and (name := layout.names["cores"]).lower() == "cpu":
        raise InputError(f"{trace.name}: {name} varies. If it counts the cores, name it cores")
    if "memory_mb" not in trace.table:
        return
    trace.table["memory_mb"] *= layout.mb_per_unit
    name, sizes_mb = layout.names["memory_mb"], trace.table["memory_mb"]
    advice = f"If {name} is in GB, name it memory_gb"
    if (usual := sizes_mb.median()) < _LEAST_MB:
        raise InputError(f"{trace.name}: no VM runs in {usual:g} MB. {advice}")
    if sizes_mb.max() <= _LIKE_GB:
        note = f"{trace.name}: no VM has more than {sizes_mb.max():g} MB. {advice}"
        warn(note, ColumnWarning)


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
        """Each distinct cell once, indexed by the line on which it first appears."""
        return pd.concat(self._cells)


def _shares(sheet: Sheet, column: str, largest: dict[str, float]) -> np.ndarray:
    text = sheet[column]
    if signed := text.str.endswith("%").any():
        text = text.str.removesuffix("%").str.rstrip()
    percent = parse_values.numbers(sheet.path, text, sheet.separator, percent=True)
    percent = percent.mask(percent.isin(_NO_SAMPLE))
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
    sizes = parse_values.numbers(sheet.path, first.astype(str), sheet.separator)
    sizes = sizes.mask(sizes.isin(_NO_SAMPLE))
    parse_values.refuse(sheet.path, first, (sizes <= 0) | np.isinf(sizes), "should be above 0")
    if column == "cores":
        parse_values.refuse(sheet.path, first, sizes % 1 > 0, "is not a whole number")
    by_code = np.zeros(len(first.cat.categories), np.float32)
    by_code[first.cat.codes] = sizes
    return by_code[sheet[column].cat.codes]


def _seconds(path: Path, text: pd.Series, separator: str) -> np.ndarray:
    seconds = parse_values.times(path, text, separator, or_ms=True)
    parse_values.refuse(path, text, ~np.isfinite(seconds), "is not a time")
    if seconds.median() > DATED_FROM_S:
        parse_values.refuse(path, text, seconds < DATED_FROM_S, "is decades before the other times")
    if (np.diff(np.unique(seconds)) == 1).all() and len(seconds) > 1 and seconds.min() in (0, 1):
        raise InputError(
            f"{path}: time counts {seconds.min():g}, {seconds.min() + 1:g} and so on, which looks "
            "like the number of the sample. Give seconds, or dates"
        )
    return seconds.to_numpy()
