"""The canonical table of deployments: one row for each VM, ordered by deployment and start.

| Column | Meaning |
|---|---|
| `deployment` | Numbered from 0, in order of arrival and then of tenant |
| `tenant` | The name that the file gives |
| `start_s`, `end_s` | From the trace's start |
| `cores` | |
| `running` | It started before the trace did: `start_s` is 0 |
| `censored` | It outlived the trace: `end_s` is the trace's span |

VMs of a deployment that start together are one request. The first request is its arrival, and the
later ones are scale-outs. A request from a tenant with no cores left starts a new deployment.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.sheet import Sheet
from schedlab.traces.trace import Trace

KIND = "deployments"
LEAST_CORES = 0.001
_MAX_CORES = 10**9


def cores_in(sheet: Sheet, column: str) -> pd.Series:
    cores = sheet.numbers(column)
    sheet.refuse((cores < 0) | (cores > _MAX_CORES), column, f"is outside 0 to {_MAX_CORES:,}")
    return cores


def build(source: str | Path, format: str, vms: pd.DataFrame, span_s: float | None = None) -> Trace:
    """Make a trace of `vms`: `tenant`, `start_s`, `end_s` and `cores`.

    A start that is NaN or negative lies before the trace. An end that is NaN or past `span_s` lies
    after it. The span is by default the latest time that is given.
    """
    vms, skipped = _usable(vms)
    if vms.empty:
        causes = "".join(f"; {count} skipped: {reason}" for reason, count in skipped.items())
        raise InputError(f"{source}: no usable VM{causes}")
    start, end = vms["start_s"].to_numpy(), vms["end_s"].fillna(np.inf).to_numpy()
    running = ~(start >= 0)
    start = np.where(running, 0.0, start)
    if span_s is None:
        span_s = float(max(start.max(), end[np.isfinite(end)].max(initial=0)))
    limits.check(span_s / 86_400, limits.SPAN_DAYS, "days", source)

    tenant, names = pd.factorize(vms["tenant"], sort=True)
    table = pd.DataFrame(
        {
            "deployment": _deployments(tenant, start, end),
            "tenant": pd.Categorical.from_codes(tenant, names),
            "start_s": start,
            "end_s": np.minimum(end, span_s),
            "cores": vms["cores"].to_numpy(dtype=float),
            "running": running,
            "censored": end > span_s,
        }
    ).sort_values(["deployment", "start_s"], ignore_index=True)
    return Trace(str(source), KIND, format, table, skipped, _details(table, span_s))


def select(trace: Trace, chosen: np.ndarray) -> Trace:
    """The deployments for which `chosen` is true, numbered anew."""
    table = trace.table[chosen[trace.table["deployment"]]].reset_index(drop=True)
    table["deployment"] = pd.factorize(table["deployment"])[0]
    details = _details(table, trace.details["span_s"])
    return Trace(trace.name, KIND, trace.format, table, {}, details, synthetic=trace.synthetic)


def _usable(vms: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    faults = {
        "no deployment named": vms["tenant"] == "",
        "no cores": ~(vms["cores"] >= LEAST_CORES),
        "end before its start": vms["end_s"] < vms["start_s"],
        "end at its start": vms["end_s"] == vms["start_s"],
        "ended before the trace": vms["end_s"] <= 0,
    }
    keep, skipped = np.ones(len(vms), dtype=bool), {}
    for reason, faulty in faults.items():
        if count := int((keep & faulty).sum()):
            skipped[reason] = count
            keep &= ~faulty.to_numpy()
    return vms[keep], skipped


def _deployments(tenant: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    order = np.lexsort((start, tenant))
    tenant, start = tenant[order], start[order]
    held_until = pd.Series(end[order]).groupby(tenant).cummax().to_numpy()
    arrives = np.r_[True, (tenant[1:] != tenant[:-1]) | (start[1:] >= held_until[:-1])]
    rank = np.argsort(np.argsort(start[arrives], kind="stable"))
    numbers = np.empty(len(order), dtype=np.int64)
    numbers[order] = rank[np.cumsum(arrives) - 1]
    return numbers


def _details(table: pd.DataFrame, span_s: float) -> dict[str, float]:
    count = table["deployment"].nunique()
    return {
        "deployments": count,
        "running_at_start": table.loc[table["running"], "deployment"].nunique(),
        "running_at_end": table.loc[table["censored"], "deployment"].nunique(),
        "scale_outs": int((~table.duplicated(["deployment", "start_s"])).sum()) - count,
        "span_s": span_s,
    }
