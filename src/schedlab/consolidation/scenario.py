"""A trace set in a datacenter: each VM's size, use and first host, checked before a run."""

import math
import re
import zlib
from contextlib import nullcontext, suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from schedlab.consolidation.datacenter import Datacenter
from schedlab.consolidation.options import Options
from schedlab.core.errors import InputError, RunWarning, unknown
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace

NOWHERE = -1
_TOO_FAST = (
    "has VMs that ask more of a core than any host's core gives, so they count as overload under "
    "every policy. Check `core_mips` in the trace and in the datacenter"
)
# The formats whose VMs have no order but that of their names, which must not change a result.
# The others have the order of the published experiments, or the caller's.
_UNORDERED = ("vm-csv", "grafana", "vcenter", "bitbrains", "opendc")
_UNNAMED = (
    "names its hosts, and the datacenter does not, so each is taken to be the smallest that holds "
    "its VMs. List each type's `hosts` in the datacenter"
)

Sizes = dict[str, np.ndarray]  # of each VM


class CoreSpeedWarning(RunWarning):
    """A VM asks more of one core than any host's core can give."""


class HostNameWarning(RunWarning):
    """The datacenter does not say which of its types a recorded host has."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """Its arrays are in the order of the trace's rows, or of the hosts' numbers."""

    trace: Trace
    datacenter: Datacenter
    interval_s: float
    use: np.ndarray  # [vm, interval] as a share of the VM's MIPS; NaN while it does not exist
    memory_use: np.ndarray | None  # likewise of its memory, if the trace has that
    cores: np.ndarray
    mips: np.ndarray
    memory_mb: np.ndarray
    recorded_host: np.ndarray  # or NOWHERE
    order: np.ndarray  # of the rows, in which the VMs take their types and are placed
    host_kinds: np.ndarray  # positions in the datacenter's `host_types`
    host_names: np.ndarray
    draws: np.ndarray  # for the selection policy
    notes: tuple[RunWarning, ...] = ()

    def of_hosts(self, field: str) -> np.ndarray:
        """A field of its type, for each host."""
        types = self.datacenter.host_types
        return np.array([getattr(each, field) for each in types])[self.host_kinds]


def set_up(trace: Trace, options: Options, seed: int) -> Scenario:
    datacenter, use, rng = options._hardware(), vm_cpu.samples(trace), np.random.default_rng(seed)
    memory_use = vm_cpu.memory(trace)
    _check_use(trace.name, use, memory_use, options)
    own = _own_sizes(trace)
    order = _order(trace, use, own, len(datacenter.vm_types))
    order = order[rng.permutation(len(use))] if options.shuffle else order
    sizes = _typed_sizes(trace, datacenter, order) | own
    cores, memory_mb, kinds = sizes["cores"], sizes["memory_mb"], datacenter._kinds(options.hosts)
    names, recorded = _host_names(datacenter, kinds), np.full(len(use), NOWHERE)
    source = recorded
    notes: list[RunWarning] = []
    if "host" in trace.table:
        # A VM's use is a share of its recorded host's cores, wherever it starts. If the VMs are
        # placed afresh, those need not be this datacenter's hosts.
        with nullcontext() if options.recorded_hosts else suppress(InputError):
            matched, source = _recorded_hosts(trace, datacenter, kinds, use, sizes)
        if options.recorded_hosts:
            if any(matched != names) and len(datacenter.host_types) > 1:
                notes.append(HostNameWarning(f"{trace.name} {_UNNAMED}"))
            names, recorded = matched, source
    speeds = np.array([each.core_mips for each in datacenter.host_types])
    if "core_mips" in own:
        mips = cores * own["core_mips"]
        if (use * own["core_mips"][:, None] > speeds.max()).any():
            notes.append(CoreSpeedWarning(f"{trace.name} {_TOO_FAST}"))
    elif "cores" in own:  # as fast as its recorded host's, or else as the slowest
        mips = cores * np.append(speeds[kinds], speeds.min())[source]
    else:
        mips = sizes["mips"]
    scenario = Scenario(
        trace=trace,
        datacenter=datacenter,
        interval_s=vm_cpu.interval_s(trace),
        use=use,
        memory_use=memory_use,
        cores=cores,
        mips=mips,
        memory_mb=memory_mb,
        recorded_host=recorded,
        order=order,
        host_kinds=kinds,
        host_names=names,
        draws=rng.random(1 << 16),
        notes=tuple(notes),
    )
    _check_sizes(scenario, options)
    return scenario


def _check_use(name: str, use: np.ndarray, memory_use: np.ndarray | None, options: Options) -> None:
    for what, shares in (("CPU", use), ("memory", memory_use)):
        if shares is not None and ((shares < 0).any() or (shares > 1).any()):
            raise InputError(f"{name}: {what} use must lie between 0 and 1")
    if memory_use is not None and memory_use.shape != use.shape:
        raise InputError(f"{name}: its CPU use and its memory use are of different lengths")
    if not len(use) or use.shape[1] < 2:
        raise InputError(f"{name}: a simulation needs a VM, and at least two intervals")
    if options.framework == "static" and options.pack_round >= use.shape[1]:
        raise InputError(f"pack_round: {name} has only {use.shape[1] - 1:,} rounds")


def _order(trace: Trace, use: np.ndarray, own: Sizes, types: int) -> np.ndarray:
    """Of the rows. Where the trace has none, the largest and then the busiest VM comes first."""
    if trace.format not in _UNORDERED:
        return np.arange(len(use))
    # The checksum settles ties, by the samples alone.
    keys = [np.array([zlib.crc32(row.tobytes()) for row in use]), -np.nansum(use, axis=1)]
    order = np.lexsort([*keys, *(-values for values in own.values())])
    if assumed_sizes(trace) and types:  # so that each type's block has both busy and idle VMs
        return np.concatenate([order[first::types] for first in range(types)])
    return order


def _host_names(datacenter: Datacenter, kinds: np.ndarray) -> np.ndarray:
    names = [name for t in datacenter.host_types for name in t.hosts or [""] * t._count]
    return np.array(names or [""] * len(kinds), object)


def _recorded_hosts(
    trace: Trace, datacenter: Datacenter, kinds: np.ndarray, use: np.ndarray, sizes: Sizes
) -> tuple[np.ndarray, np.ndarray]:
    """Each host's name, and the number of each VM's recorded host."""
    names, given = _host_names(datacenter, kinds), trace.table["host"]
    if given.isna().any():
        raise InputError(f"{trace.name}: VM {trace.table['vm'][given.isna()].iloc[0]} has no host")
    given = given.astype(str)
    distinct = sorted(set(given), key=_as_people_sort)
    if any(names):
        if foreign := set(distinct) - set(names):
            raise unknown(f"host in {trace.name}:", min(foreign), filter(None, names))
    elif pd.api.types.is_integer_dtype(trace.table["host"]):
        numbers = trace.table["host"].to_numpy()
        if numbers.min() < 0 or numbers.max() >= len(names):
            raise InputError(f"{trace.name}: its hosts should be from 0 to {len(names) - 1}")
        return names, numbers
    elif len(distinct) > len(names):
        raise InputError(f"hosts: {trace.name} names {len(distinct):,}, not {len(names):,}")
    elif len(datacenter.host_types) == 1:
        names[: len(distinct)] = distinct
    else:
        rows_on = given.groupby(given.to_numpy()).indices
        needs = {name: _needs(use, sizes, rows_on[name]) for name in distinct}
        room = np.array([(t.memory_mb, t.cores) for t in datacenter.host_types])[kinds]
        free = np.lexsort(room.T[::-1])  # smallest first
        room[:, 0] *= datacenter.memory_overcommit
        for name in sorted(distinct, key=needs.__getitem__, reverse=True):
            holds = (room[free] >= needs[name][:2]).all(axis=1)
            chosen = holds.argmax() if holds.any() else -1
            names[free[chosen]], free = name, np.delete(free, chosen)
    return names, given.map({name: number for number, name in enumerate(names)}).to_numpy()


def _needs(use: np.ndarray, sizes: Sizes, rows: np.ndarray) -> tuple[float, float, float]:
    """The most memory and cores that these VMs need of one host, and their work."""
    cores, shares = sizes["cores"][rows], use[rows]
    busy = cores @ np.nan_to_num(shares)
    held_mb = sizes["memory_mb"][rows] @ ~np.isnan(shares)
    return held_mb.max(), max(cores.max(), busy.max()), busy.sum()


def _as_people_sort(name: str) -> list[tuple[int, str]]:
    """So that esx2 comes before esx10."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", name)]


def assumed_sizes(trace: Trace) -> list[str]:
    """Those that the VMs take from the datacenter's types."""
    return [size for size in ("cores", "memory_mb") if size not in trace.table]


def _own_sizes(trace: Trace) -> Sizes:
    own = {}
    for column in (column for column in vm_cpu.SIZES if column in trace.table):
        own[column] = values = pd.to_numeric(trace.table[column], errors="coerce").to_numpy(float)
        whole = column != "cores" or values == values.round()
        if (bad := ~((values > 0) & np.isfinite(values) & whole)).any():
            vm = trace.table["vm"][bad].iloc[0]
            kind = "a whole number" if column == "cores" else "a number"
            raise InputError(f"{trace.name}: {column} of VM {vm} should be {kind} above 0")
    return own


def _typed_sizes(trace: Trace, datacenter: Datacenter, order: np.ndarray) -> Sizes:
    """The VMs take the datacenter's types in equal blocks."""
    if not (lacking := assumed_sizes(trace)):
        return {}
    if not (types := datacenter.vm_types):
        gives = f"gives no {' or '.join(lacking)}"
        raise InputError(f"{trace.name} {gives}, so the datacenter needs vm_types")
    block = np.argsort(order) // math.ceil(len(order) / len(types))
    return {
        field: np.array([getattr(each, field) for each in types], float)[block]
        for field in ("cores", "mips", "memory_mb")
    }


def _check_sizes(scenario: Scenario, options: Options) -> None:
    cores, memory_mb, datacenter = scenario.cores, scenario.memory_mb, scenario.datacenter
    types = datacenter.host_types
    held = [
        (cores <= t.cores) & (memory_mb <= t.memory_mb * datacenter.memory_overcommit)
        for t in types
    ]
    if (too_large := ~np.any(held, axis=0)).any():
        row = too_large.argmax()
        largest = max(types, key=lambda each: each.memory_mb)
        raise InputError(
            f"{scenario.trace.name}: VM {scenario.trace.table['vm'].iloc[row]} has "
            f"{cores[row]:g} cores and {memory_mb[row]:,.0f} MB, and is too large for any host. "
            f"The largest has {largest.cores} and {largest.memory_mb:,.0f} MB. "
            "--datacenter describes your own hosts"
        )
    core_mips = scenario.mips / cores
    fast = [
        ok & (core_mips / options.overcommit <= t.core_mips)
        for ok, t in zip(held, types, strict=True)
    ]
    if (too_fast := ~np.any(fast, axis=0) & (scenario.recorded_host == NOWHERE)).any():
        row = too_fast.argmax()
        raise InputError(
            f"{scenario.trace.name}: VM {scenario.trace.table['vm'].iloc[row]} has cores of "
            f"{core_mips[row]:,.0f} MIPS, and every host that could hold it is too small for "
            "that. With --overcommit above 1 it is placed all the same"
        )
