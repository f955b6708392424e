"""The canonical table of VM CPU use: one row for each VM, and one column for each interval.

Its columns are `part` (the VMs of one part share a datacenter), `vm`, and `0`, `1` and so on: the
VM's use in each interval as a share of its own capacity, or NaN while it does not exist. It may
have the `SIZES`, and the `host` that a VM was recorded on. An interval is five minutes, unless
`details["interval_s"]` says otherwise. `extras["memory"]` may give the use of memory in the same
layout, as shares of each VM's own.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.own_tables import remembered
from schedlab.traces.trace import Trace

KIND = "vm-cpu"
INTERVAL_S = 300
SAMPLES = 288  # in a day
SIZES = ("cores", "core_mips", "memory_mb")


def table(
    part: str | Sequence[str], vms: Sequence[str], use: np.ndarray, **columns: Any
) -> pd.DataFrame:
    names = pd.DataFrame({"part": part, "vm": vms, **columns})
    labels = [str(sample) for sample in range(np.shape(use)[1])]
    return pd.concat([names, pd.DataFrame(use, columns=labels, dtype=float)], axis=1)


def samples(trace: Trace) -> np.ndarray:
    """The use of each VM (rows) in each interval (columns)."""
    trace.expect(KIND)
    return _samples(trace.name, trace.table)


def _samples(name: str, rows: pd.DataFrame) -> np.ndarray:
    labels = map(str, rows.columns.tolist())
    numbered = {int(text): position for position, text in enumerate(labels) if text.isdecimal()}
    if missing := set(range(len(numbered) or 1)) - set(numbered):
        raise InputError(f"{name}: the table has no column for sample {min(missing)}")
    # By position: looking up hundreds of labels would take as long as a small day's simulation.
    in_order = np.array([numbered[n] for n in range(len(numbered))])
    return np.array(rows.iloc[:, in_order].to_numpy(float), order="C")


def memory(trace: Trace) -> np.ndarray | None:
    """The use of memory, laid out like `samples`, and NaN where it is not known."""
    if (rows := trace.extras.get("memory")) is None:
        return None
    # By name, so that a trace's table can be cut down without its extras.
    listed, wanted = (
        zip(t["part"].tolist(), t["vm"].tolist(), strict=True) for t in (rows, trace.table)
    )
    row_of = {key: row for row, key in enumerate(listed)}
    found = np.array([row_of.get(key, -1) for key in wanted], int)
    return np.where(found[:, None] < 0, np.nan, _samples(trace.name, rows.iloc[found]))


def interval_s(trace: Trace) -> float:
    return trace.details.get("interval_s", INTERVAL_S)


def days(trace: Trace) -> np.ndarray:
    """`samples`, for what needs a whole day of five-minute samples in each row."""
    use = samples(trace)
    if use.shape[1] != SAMPLES or interval_s(trace) != INTERVAL_S or np.isnan(use).any():
        raise InputError(
            f"{trace.name}: this needs {SAMPLES} samples of every VM, {INTERVAL_S} s apart. The "
            f"trace has up to {use.shape[1]:,}, {interval_s(trace):g} s apart"
        )
    return use


def check_size(name: object, vms: int, intervals: float) -> None:
    limits.check(vms * intervals, limits.ROWS, "samples (VMs × intervals)", name)


def from_arrays(
    cpu: ArrayLike,
    interval_s: float = INTERVAL_S,
    *,
    memory: ArrayLike | None = None,
    cores: ArrayLike | None = None,
    core_mips: ArrayLike | None = None,
    memory_mb: ArrayLike | None = None,
    host: ArrayLike | None = None,
    vm: Sequence[str] | None = None,
    name: str = "arrays",
    synthetic: bool = False,
) -> Trace:
    """A trace of VMs, of any length.

    Parameters
    ----------
    cpu
        A row for each VM and a column for each interval: its use, from 0 to 1, of all its cores.
        NaN means that the VM does not exist then.
    interval_s
        The time from one sample to the next.
    memory
        Likewise its use of its own memory. Without it a VM uses all that it has.
    cores, core_mips, memory_mb
        Its size: one value for all VMs, or one for each. What is not given comes from the
        datacenter.
    host
        The name or number of the host that it starts on.
    vm, name
        The names of the VMs, and of the trace.
    synthetic
        Whether the data is made up, which every result then says.

    Examples
    --------
    >>> week = schedlab.consolidation.from_arrays(np.full((20, 168), 0.3), 3600, memory_mb=512)
    >>> week.records, week.details["duration_s"]
    (20, 604800)
    """
    use = _shares(name, "cpu", cpu)
    if not 0 < interval_s < np.inf:
        raise InputError(f"{name}: interval_s should be a time above 0, not {interval_s!r}")
    names = _for_each(name, "vm", range(len(use)) if vm is None else vm, len(use)).astype(str)
    if len(set(names)) < len(names):
        raise InputError(f"{name}: two VMs have the same name")
    given = {"cores": cores, "core_mips": core_mips, "memory_mb": memory_mb, "host": host}
    columns = {k: _for_each(name, k, v, len(use)) for k, v in given.items() if v is not None}
    extras = {}
    if memory is not None:
        used = _shares(name, "memory", memory)
        if used.shape != use.shape:
            raise InputError(f"{name}: memory has the shape {used.shape}, and cpu {use.shape}")
        extras["memory"] = table("all", names.tolist(), used)
    step = int(interval_s) if float(interval_s).is_integer() else float(interval_s)
    details = {"interval_s": step, "duration_s": step * use.shape[1]}
    rows = table("all", names.tolist(), use, **columns)
    return remembered(Trace(name, KIND, "arrays", rows, {}, details, extras, synthetic))


def _shares(name: str, what: str, given: ArrayLike) -> np.ndarray:
    try:
        values = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        values = np.zeros(0)
    if values.ndim != 2 or not values.size:
        raise InputError(f"{name}: {what} should have a row of numbers for each VM")
    check_size(name, *values.shape)
    if (values < 0).any() or (values > 1).any():
        raise InputError(f"{name}: {what} should lie between 0 and 1. Divide percentages by 100")
    return values


def _for_each(name: str, what: str, given: Any, vms: int) -> np.ndarray:
    if np.shape(given) not in ((), (vms,)):
        raise InputError(f"{name}: {what} should be one value, or one for each of the {vms:,} VMs")
    return np.broadcast_to(given, vms).copy()


def end_to_end(trace: Trace, identity: Callable[[str], str] = str) -> Trace:
    """The parts one after another. Rows whose names have one `identity` are the same VM."""
    use, used = samples(trace), memory(trace)
    if len(trace.parts) == 1:
        return trace
    part, _ = pd.factorize(trace.table["part"])
    vm, names = pd.factorize(trace.table["vm"].map(identity), sort=True)
    if pd.MultiIndex.from_arrays([part, vm]).has_duplicates:
        raise InputError(f"{trace.name}: two VMs of one day have the same name")
    check_size(trace.name, len(names), len(trace.parts) * use.shape[1])

    def joined(values: np.ndarray) -> np.ndarray:
        cells = np.full((len(names), len(trace.parts), use.shape[1]), np.nan)
        cells[vm, part] = values
        return cells.reshape(len(names), -1)

    memory_use = None if used is None else joined(used)
    made = from_arrays(joined(use), interval_s(trace), memory=memory_use, vm=list(names))
    details = trace.details | made.details
    return replace(trace, table=made.table, extras=made.extras, details=details)
