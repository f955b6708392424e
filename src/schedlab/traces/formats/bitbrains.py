"""Bitbrains (GWA-T-12) and Materna (GWA-T-13): a file for each VM, with a row every five minutes.

Each VM is cut into UTC days, and all these VM-days are pooled as the VMs of one day. Rows in the
same five minutes are averaged, and a short gap is bridged by a straight line. A continuous trace
keeps each VM whole, with its use of memory. In both a VM has its own size, if its file gives one.
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.parsing.text import is_hidden
from schedlab.traces.parsing.vm_readings import on_a_grid
from schedlab.traces.sheet import Sheet, has_header, read_sheet
from schedlab.traces.tables import vm_cpu
from schedlab.traces.tally import WholeVMs
from schedlab.traces.trace import Trace

KIND = vm_cpu.KIND
_COLUMNS = {"Timestamp [ms]": ["Timestamp"], "CPU usage [%]": []}  # the "ms" are seconds
_CORES, _MHZ = "CPU cores", "CPU capacity provisioned [MHZ]"
_KB, _USED_KB = "Memory capacity provisioned [KB]", "Memory usage [KB]"
_USED_MHZ = "CPU usage [MHZ]"
_SIZES = dict.fromkeys([_CORES, _MHZ, _KB], ())
_LEAST_COVERAGE = 0.9  # of a day's intervals


def _files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    # A download has a folder for each month.
    found = (file for depth in ("*", "*/*") for file in path.glob(depth))
    named = (file for file in found if ".csv" in file.name.lower() and not is_hidden(file.name))
    return sorted(named)


def matches(path: Path) -> bool:
    return any(has_header(file, _COLUMNS) for file in _files(path)[:3])


def read(path: Path) -> Trace:
    vms, dates, days, sizes = [], [], [], []
    skipped: Counter[str] = Counter()
    adjusted: Counter[str] = Counter()
    for file in _files(path):
        sheet = read_sheet(file, _COLUMNS, _SIZES | {_USED_MHZ: ()})
        largest = _sizes(sheet).max().to_dict() if all(c in sheet for c in _SIZES) else {}
        for date, use in _whole_days(sheet, skipped, adjusted).items():
            vms.append(file.stem)
            dates.append(date)
            days.append(use)
            sizes.append(largest)
    if not days:
        raise InputError(
            f"{path}: no VM has samples for {_LEAST_COVERAGE:.0%} of any day. "
            "--continuous reads VMs of any length"
        )
    known = pd.DataFrame(sizes).dropna(axis=1, how="all")
    adjusted[WholeVMs("VM-days without a size, given the usual one")] += int(
        known.isna().any(axis=1).sum()
    )
    usual = {size: known[size].quantile(0.5, interpolation="lower") for size in known}
    columns = {str(size): values for size, values in known.fillna(usual).items()}
    table = vm_cpu.table("pooled", vms, np.array(days), date=dates, **columns)
    details = {"vm_days": len(table), "adjusted": dict(+adjusted)}
    return Trace(str(path), KIND, "bitbrains", table, dict(+skipped), details, record_key="vm")


def read_continuous(path: Path) -> Trace:
    pieces: dict[str, list[pd.DataFrame]] = defaultdict(list)  # a VM has a file for each month
    skipped: Counter[str] = Counter()
    for file in _files(path):
        sheet = read_sheet(file, _COLUMNS | _SIZES | {_USED_KB: ()}, {_USED_MHZ: ()})
        rows, sizes = _cpu_use(sheet, skipped), _sizes(sheet)
        on = sizes["cores"].notna()[rows.index]
        skipped["row of a VM that has no cores or no memory"] += int((~on).sum())
        memory = sheet.numbers(_USED_KB) / 1024 / sizes["memory_mb"]
        rows = rows.assign(cpu=rows["cpu"] / 100, memory=memory.where(memory >= 0)).join(sizes)
        pieces[file.name.partition(".")[0]] += [rows[on]] if on.any() else []
    tables = {vm: pd.concat(own) for vm, own in pieces.items() if own}
    if not tables:
        raise InputError(f"{path}: no row has a VM's size and use")
    # A VM that was always idle shows no speed, and needs none. It gets that of the others.
    usual = pd.Series([rows["core_mips"].max() for rows in tables.values()]).median()
    for rows in tables.values():
        if np.isnan(usual):
            del rows["core_mips"]
        elif rows["core_mips"].isna().all():
            rows["core_mips"] = usual
    vms = {vm: {str(c): rows[c].to_numpy() for c in rows} for vm, rows in tables.items()}
    return on_a_grid(path, "bitbrains", vms, skipped)


def _sizes(sheet: Sheet) -> pd.DataFrame:
    """On each row, or NaN while the VM is off."""
    cores, mhz, kb = (sheet.numbers(column) for column in _SIZES)
    on = (cores > 0) & (kb > 0)
    if (mhz > 0).any():
        core_mhz, on = mhz / cores, on & (mhz > 0)
    else:  # Materna's files give 0, but their use is in both MHz and percent
        share = sheet.numbers("CPU usage [%]") / 100
        used_mhz = sheet.numbers(_USED_MHZ) if _USED_MHZ in sheet else np.nan * share
        busy = on & (share > 0) & (used_mhz > 0)
        speed = used_mhz[busy].sum() / (share * cores)[busy].sum() if busy.any() else np.nan
        core_mhz = pd.Series(speed, cores.index)
    sizes = {"cores": cores, "core_mips": core_mhz.round(), "memory_mb": kb / 1024}
    return pd.DataFrame(sizes).where(on, axis=0)


def _cpu_use(sheet: Sheet, skipped: Counter[str]) -> pd.DataFrame:
    """`time_s`, and `cpu` in percent."""
    seconds, percent = sheet.times("Timestamp [ms]", or_ms=True), sheet.numbers("CPU usage [%]")
    sheet.refuse((percent < 0) | np.isinf(percent), "CPU usage [%]", "is outside 0 to 100")
    usable = seconds.notna() & percent.notna()
    skipped["row without a time or a value"] += int((~usable).sum())
    return pd.DataFrame({"time_s": seconds, "cpu": percent})[usable]


def _whole_days(
    sheet: Sheet, skipped: Counter[str], adjusted: Counter[str]
) -> dict[str, np.ndarray]:
    readings = _cpu_use(sheet, skipped)
    interval = (readings["time_s"] // vm_cpu.INTERVAL_S).astype(int)

    days = {}
    for day, rows in readings["cpu"].groupby(interval // vm_cpu.SAMPLES):
        means = rows.clip(upper=100).groupby(interval % vm_cpu.SAMPLES).mean()
        if len(means) < _LEAST_COVERAGE * vm_cpu.SAMPLES:
            skipped["row of an incomplete day"] += len(rows)
            continue
        adjusted["rows above 100% cut to it"] += int((rows > 100).sum())
        adjusted["intervals interpolated"] += vm_cpu.SAMPLES - len(means)
        use = np.interp(np.arange(vm_cpu.SAMPLES), means.index, means) / 100
        days[str(np.datetime64(int(day), "D"))] = use
    return days
