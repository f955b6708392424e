"""From the engine's meters to the figures that the literature reports."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from schedlab.consolidation._kernel.state import Meter, State
from schedlab.consolidation.datacenter import Datacenter
from schedlab.consolidation.scenario import Scenario, assumed_sizes
from schedlab.core.errors import RunWarning
from schedlab.core.notes import warn
from schedlab.core.study import LazyTables, Result
from schedlab.core.units import DAY_S, HOUR_S, J_PER_KWH
from schedlab.traces.left_out import accounted
from schedlab.traces.parsing.vm_readings import INTERPOLATED
from schedlab.traces.trace import Trace

_REMEDIES = {INTERPOLATED: "this hides peaks, so export a period that has all its samples"}
_OVERFULL = (
    "They were recorded there, found no room, or were swapping hosts. Check the hosts' number and "
    "memory_mb, or give the datacenter's memory_overcommit"
)


class MemoryWarning(RunWarning):
    """A host held VMs with more memory than it has."""


class Measured(NamedTuple):
    """One part of a trace."""

    totals: dict[str, float]
    peaks: dict[str, float]  # metrics of which several parts have the largest
    tables: dict[str, dict[str, np.ndarray]]  # each by its columns
    seconds: float
    notes: list[RunWarning]  # of each kind, a run gives one


def of_run(
    scenario: Scenario, demand_mips: np.ndarray, run: State, meter: Meter
) -> tuple[dict[str, float], dict[str, float]]:
    """The totals and the peaks."""
    metered = meter.intervals
    totals = {name: float(metered[name].sum()) for name in metered.dtype.names or ()}
    totals["vms"], totals["vms_at_end"] = len(run.vms), run.status.live_vms
    totals["simulated_s"] = len(metered) * scenario.interval_s
    totals["vm_s"] = totals["vms"] * totals["simulated_s"]
    work = float(demand_mips.sum()) * scenario.interval_s
    totals["lower_bound_kwh"] = least_energy_kwh(scenario.datacenter, work)
    # The first hour is for leaving the placement that the run was given.
    settled = metered[min(math.ceil(HOUR_S / scenario.interval_s), len(metered) - 1) :]
    return totals, {
        "peak_memory_ratio": float((meter.readings["peak_mb"] / run.hosts["memory_mb"]).max()),
        "peak_hosts_on": math.ceil(round(settled["on_s"].max() / scenario.interval_s, 6)),
    }


def result(trace: Trace, parts: Sequence[Measured], enforce_memory: bool | None) -> Result:
    totals: Counter[str] = Counter()
    for part in parts:
        totals.update(part.totals)
    metrics = summarise(totals) | {n: max(p.peaks[n] for p in parts) for n in parts[0].peaks}
    metrics["simulated_hours"] = totals["simulated_s"] / HOUR_S
    if "baseline_j" in totals:
        baseline_kwh = metrics["baseline_energy_kwh"] = totals["baseline_j"] / J_PER_KWH
        metrics["baseline_overload_hours"] = totals["baseline_short_s"] / HOUR_S
        metrics["baseline_memory_overload_hours"] = totals["baseline_memory_short_s"] / HOUR_S
        metrics["energy_saved_kwh"] = baseline_kwh - metrics["energy_kwh"]
    neediest_last = sorted(parts, key=lambda part: part.peaks.get("hosts_needed_with_spare", 0))
    for each in {type(note): note for part in neediest_last for note in part.notes}.values():
        warn(each)
    if metrics["peak_memory_ratio"] > 1 and enforce_memory is not None:
        advice = _OVERFULL if enforce_memory else "Set enforce_memory to keep them within it"
        note = (
            f"{trace.name}: at the peak, a host held VMs with {metrics['peak_memory_ratio']:.2f} "
            f"times its memory. Hosts were short of memory for "
            f"{metrics['memory_overload_hours']:,.2f} hours in all. {advice}"
        )
        warn(note, MemoryWarning)
    names = pd.CategoricalDtype(trace.parts)
    tables = LazyTables(
        {n: partial(_stacked, [part.tables[n] for part in parts], names) for n in parts[0].tables}
    )
    seconds = sum(part.seconds for part in parts)
    run = accounted(Result(trace.name, trace.synthetic, metrics, seconds, tables), trace, _REMEDIES)
    assumed = []
    if lacking := assumed_sizes(trace):
        assumed.append(f"VMs with assumed {' and '.join(lacking)}, from the datacenter's vm_types")
    if enforce_memory is None:
        assumed.append("VMs whose memory is not enforced, as in the published model of 2012")
    return replace(run, adjusted=run.adjusted | dict.fromkeys(assumed, int(totals["vms"])))


def _stacked(tables: list[dict[str, np.ndarray]], parts: pd.CategoricalDtype) -> pd.DataFrame:
    lengths = [len(next(iter(table.values()))) for table in tables]
    part = pd.Categorical.from_codes(np.repeat(np.arange(len(tables)), lengths), dtype=parts)
    columns = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    return pd.DataFrame({"part": part, **columns}, copy=False)


def least_energy_kwh(datacenter: Datacenter, mips_s: float) -> float:
    """A bound for any schedule that serves all demand: every MIPS at the best rate of any host."""
    watts_per_mips = min(
        watts / (host.cores * host.core_mips * point / (len(host.power_w) - 1))
        for host in datacenter.host_types
        for point, watts in enumerate(host.power_w)
        if point
    )
    return mips_s * watts_per_mips / J_PER_KWH


def summarise(totals: Mapping[str, float]) -> dict[str, float]:
    """The metrics of one or more parts, from their summed meters."""

    def share(part: str, whole: str) -> float:
        return totals[part] / totals[whole] if totals[whole] else 0.0

    energy_kwh = totals["energy_j"] / J_PER_KWH
    slatah, pdm = share("short_s", "on_s"), share("denied", "demanded")
    return {
        "energy_kwh": energy_kwh,
        "migrations": int(totals["migrations"]),
        "slatah": slatah,
        "pdm": pdm,
        "slav": slatah * pdm,
        "ept": energy_kwh * slatah * pdm,
        "unmet": share("unmet", "demanded"),
        "host_hours": totals["on_s"] / HOUR_S,
        "overload_hours": totals["short_s"] / HOUR_S,
        "overload_per_1000_vms": 1000 * share("short_s", "vm_s") * DAY_S / HOUR_S,
        "lower_bound_kwh": totals["lower_bound_kwh"],
        "vms": int(totals["vms"]),
        "vms_at_end": int(totals["vms_at_end"]),
        "wakeups": int(totals["wakeups"]),
        "memory_overload_hours": totals["memory_short_s"] / HOUR_S,
        "arrivals_without_room": int(totals["without_room"]),
    }
