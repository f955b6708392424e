"""Dividing the energy that nodes were measured to use among the jobs that ran on them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.tables import facts_html
from schedlab.core.units import J_PER_KWH
from schedlab.telemetry.inputs import Source, intensity_of, jobs_of, metrics_of, only
from schedlab.telemetry.joining import nothing_shared, rows_by_node
from schedlab.traces.steps import Integral, intensity_over, period
from schedlab.traces.trace import Trace

_LONGEST_HOLD = 5  # a reading holds for at most this many of its node's usual steps


@dataclass(frozen=True, repr=False, eq=False)
class Energy:
    """Where the measured energy went. The last three parts add up to the first."""

    measured_kwh: float
    attributed_kwh: float  # to jobs
    idle_kwh: float  # by the job table's nodes, within its period, while they ran no job
    unattributed_kwh: float  # by other nodes, or at other times
    jobs: pd.DataFrame  # by job: nodes, node_hours, coverage, energy_kwh and perhaps carbon_kg

    def describe(self) -> dict[str, Any]:
        """The totals, and the number of jobs."""
        return {**vars(self), "jobs": len(self.jobs)}

    def __repr__(self) -> str:
        return f"Energy({self.describe()})"

    def _repr_html_(self) -> str:
        return facts_html(self.describe()) + self.jobs.to_html(max_rows=10)


def attribute_energy(
    jobs: Source,
    metrics: Source,
    metric: str = "power",
    *,
    carbon: Source | None = None,
) -> Energy:
    """Integrate `metric`, each node's power in watts, over the time that each job held the node.

    Jobs that share a node divide its power by their cores, unless it was measured for the parts
    that each held, such as its GPUs. A reading holds until the node's next, but for no more than
    five of its usual steps; a job's `coverage` is the share of its time on nodes that has a
    reading.

    Parameters
    ----------
    jobs
        A path, a trace, or a data frame of `job`, `node`, `start` and `end`.
    metrics
        A path, a trace, or a data frame of `time`, `node`, `metric` and `value`. Times are dates or
        seconds.
    metric
        The one that is power, in watts.
    carbon
        A grid's carbon intensity over time, for each job's emissions.

    Returns
    -------
    Energy
        The totals in kWh, and in `jobs` a row for each job.

    Examples
    --------
    >>> power = pd.DataFrame({"time": [0, 1800], "node": "n1", "metric": "power", "value": 500})
    >>> jobs = pd.DataFrame({"job": ["a"], "node": "n1", "start": 0, "end": 1800})
    >>> attribute_energy(jobs, power).attributed_kwh  # 500 W for half an hour
    0.25
    """
    on_nodes, trace = jobs_of(jobs), metrics_of(metrics)
    placed, power = _by_part(trace, metric, on_nodes) or (on_nodes, _power(trace, metric))
    starts, watts = power["time_s"].to_numpy(), power["value"].to_numpy()
    measured = rows_by_node(power)
    ends = _held_until(starts, measured, metric)
    # A job that still runs is followed for as long as there are readings.
    end_s = placed["end_s"].replace(np.inf, ends.max()).clip(lower=placed["start_s"])
    spans = np.stack([placed["start_s"], end_s], 1)
    first_s, last_s, cores = spans.min(), spans.max(), placed["cores"].to_numpy()

    rates = {"energy_kwh": watts / J_PER_KWH}  # per second
    if carbon is not None:
        needed = max(first_s, starts.min()), min(last_s, ends.max())
        grid = intensity_over(intensity_of(carbon), *needed)
        rates["carbon_kg"] = rates["energy_kwh"] * _mean_kg_per_kwh(grid, starts, ends)

    shares = {name: np.zeros(len(placed)) for name in ("covered_s", *rates)}
    known_kwh = 0.0
    for node, here in rows_by_node(placed).items():
        if rows := measured.get(node):
            steps = starts[rows], ends[rows]
            shares["covered_s"][here] = Integral.of(*steps, 1.0).between(*spans[here].T)
            used = {name: Integral.of(*steps, rate[rows]) for name, rate in rates.items()}
            for name, integral in used.items():
                shares[name][here] = _divide(integral, spans[here], cores[here])
            known_kwh += float(used["energy_kwh"].between(first_s, last_s))
    if not shares["covered_s"].any():
        raise nothing_shared(placed, power)

    measured_kwh = float(np.sum(rates["energy_kwh"] * (ends - starts)))
    attributed_kwh = float(shares["energy_kwh"].sum())
    return Energy(
        measured_kwh,
        attributed_kwh,
        idle_kwh=_beyond(known_kwh, attributed_kwh),
        unattributed_kwh=_beyond(measured_kwh, known_kwh),
        jobs=_by_job(placed.assign(held_s=end_s - placed["start_s"], **shares), list(rates)),
    )


def _by_part(
    trace: Trace, metric: str, jobs: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """Where power was measured for parts of shared nodes, each part stands in for a node."""
    if "parts" not in trace.extras or not (trace.extras["parts"]["metric"] == metric).any():
        return None
    held = trace.extras["part_jobs"]
    held = held[(held["metric"] == metric) & held["job"].isin(jobs["job"])]
    if held.empty:
        raise InputError(
            f"{trace.name}: {metric!r} was measured for each job, and for none of these"
        )
    return held.reset_index(drop=True), _power(replace(trace, table=trace.extras["parts"]), metric)


def _power(trace: Trace, metric: str) -> pd.DataFrame:
    power = only(trace.table, metric)
    if (unit := trace.details.get("units", {}).get(metric)) and unit != "W":
        raise InputError(f"{trace.name}: {metric!r} is in {unit!r}, not in watts")
    if (power["value"] < 0).any():
        node, time_s = power.loc[power["value"].idxmin(), ["node", "time_s"]]
        raise InputError(
            f"{trace.name}: {metric!r} on {node!r} is negative {period(time_s, np.inf)}"
        )
    return power


def _held_until(starts: np.ndarray, nodes: dict[str, slice], metric: str) -> np.ndarray:
    """When each reading stops counting. A node's last one holds for one usual step."""
    steps = {node: np.diff(starts[rows]) for node, rows in nodes.items()}
    usual = {node: np.median(each) for node, each in steps.items() if len(each)}
    if not usual:
        raise InputError(f"no node has two readings of {metric!r}, so they span no time")
    typical = np.median(list(usual.values()))
    ends = np.empty_like(starts)
    for node, rows in nodes.items():
        step, times = usual.get(node, typical), starts[rows]
        ends[rows] = np.minimum(
            np.append(times[1:], times[-1] + step), times + _LONGEST_HOLD * step
        )
    return ends


def _mean_kg_per_kwh(grid: Integral, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Over each reading, or the part of it for which the intensity is known."""
    known_s = np.diff(np.clip([starts, ends], grid.edges[0], grid.edges[-1]), axis=0)[0]
    return grid.between(starts, ends) / np.where(known_s > 0, known_s, 1) / 1000


def _divide(used: Integral, spans: np.ndarray, cores: np.ndarray) -> np.ndarray:
    """Each job's part of what one node used: at every moment, in proportion to its cores."""
    edges, where = np.unique(spans, return_inverse=True)
    start, end = where.reshape(spans.shape).T

    def running(weights: np.ndarray | None) -> np.ndarray:
        change = np.bincount(start, weights, len(edges)) - np.bincount(end, weights, len(edges))
        return change.cumsum()[:-1]

    # Jobs are counted too, since fractions of cores do not cancel to exactly zero.
    busy_cores = np.where(running(None) > 0, running(cores), np.inf)
    per_core = np.concatenate([[0], np.cumsum(used.between(edges[:-1], edges[1:]) / busy_cores)])
    return cores * (per_core[end] - per_core[start])


def _beyond(whole: float, part: float) -> float:
    """The difference, or 0 if it is only rounding."""
    return whole - part if whole - part > 1e-10 * whole else 0.0


def _by_job(rows: pd.DataFrame, amounts: list[str]) -> pd.DataFrame:
    sums = rows.groupby("job")[["held_s", "covered_s", *amounts]].sum()
    nodes = rows.assign(node=rows.get("host", rows["node"]))
    by_job = nodes.drop_duplicates(["job", "node", "start_s"]).groupby("job")
    facts = {
        "nodes": by_job["node"].nunique(),
        "node_hours": by_job["held_s"].sum() / 3600,
        "coverage": (sums["covered_s"] / sums["held_s"]).clip(upper=1),
    }
    return pd.DataFrame(facts).join(sums[amounts])
