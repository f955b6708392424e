"""The statistical profile of a trace of tasks: tidy tables, one question each."""

from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.units import HOUR_S
from schedlab.evidence.intervals import bootstrap
from schedlab.traces.trace import Trace

_BANDS = {"free (0-1)": 1, "middle (2-8)": 8, "production (9+)": np.inf}  # highest priorities
_RESOURCES = ["cpu", "memory"]
_ALIKE_WITHIN = 0.1


def bands(priority: pd.Series) -> pd.Series:
    return pd.cut(priority, [-1, *_BANDS.values()], labels=list(_BANDS)).rename("band")


def runs_of(trace: Trace) -> pd.DataFrame:
    return trace.table[trace.table["start_s"].notna()]


def machine_shapes(trace: Trace) -> pd.DataFrame:
    """How many machines have each shape, and how often they were removed."""
    machines, changes = trace.extras["machines"], trace.extras["changes"]
    removals = np.bincount(changes["machine"][~changes["up"]], minlength=len(machines))
    shapes = machines.assign(removals=removals).groupby(_RESOURCES)["removals"]
    counted = shapes.agg(machines="size", removals="sum")
    return counted.sort_values("machines", ascending=False, kind="stable")


def jobs(trace: Trace) -> pd.DataFrame:
    """Each job's median request, and how many of its tasks are within 10% of it in both."""
    first = trace.table[["task", "job", "submit_s", *_RESOURCES]].dropna().drop_duplicates("task")
    median = first.groupby("job")[_RESOURCES].transform("median")
    alike = ((first[_RESOURCES] - median).abs() <= _ALIKE_WITHIN * median).all(axis=1)
    return (
        first.assign(alike=alike)
        .groupby("job")
        .agg(
            submit_s=("submit_s", "min"),
            tasks=("task", "size"),
            alike=("alike", "sum"),
            cpu=("cpu", "median"),
            memory=("memory", "median"),
        )
    )


def facts(trace: Trace) -> dict[str, Any]:
    """The figures of the profile that the notebook and the paper quote."""
    every = jobs(trace)
    sizes, several = every["tasks"], every[every["tasks"] > 1]
    return {
        "hours": (trace.details["end_s"] - trace.details["start_s"]) / HOUR_S,
        "machines": len(trace.extras["machines"]),
        "jobs": len(every),
        "median_tasks": sizes.median(),
        "in_largest_jobs": sizes.nlargest(len(sizes) // 100).sum() / sizes.sum(),
        "alike": bootstrap(lambda a, n: a.sum() / n.sum(), several["alike"], several["tasks"]),
        "use_ratios": use_ratios(trace),
    }


def survival(duration_s: np.ndarray, censored: np.ndarray) -> pd.Series:
    """Kaplan and Meier's estimate of the share of runs that last longer than each duration."""
    from scipy import stats

    curve = stats.ecdf(stats.CensoredData.right_censored(duration_s, censored)).sf
    return pd.Series(curve.probabilities, pd.Index(curve.quantiles, name="duration_s"))


def durations(trace: Trace) -> dict[str, pd.Series]:
    """Survival by priority. Runs that began before the trace are of unknown age: left out."""
    runs = runs_of(trace).query("not began_before")
    return {
        str(band): survival(
            np.ceil(rows["end_s"] - rows["start_s"]).to_numpy(),
            (rows["outcome"] == "running").to_numpy(),
        )
        for band, rows in runs.groupby(bands(runs["priority"]), observed=True)
    }


def priorities(trace: Trace) -> pd.DataFrame:
    """For each band of priorities: its runs, its share of the CPU time, and how they end."""
    runs = runs_of(trace)
    band, cpu_s = bands(runs["priority"]), runs["cpu"] * (runs["end_s"] - runs["start_s"])
    ends = runs.groupby([band, "outcome"], observed=True).size().unstack(fill_value=0)
    table = ends.div(ends.sum(axis=1), axis=0).rename(columns=str)
    table.insert(0, "runs", ends.sum(axis=1))
    table.insert(1, "cpu_share", cpu_s.groupby(band, observed=True).sum() / cpu_s.sum())
    return table.rename_axis(columns=None)


def timeline(trace: Trace, steps: int = 120) -> pd.DataFrame:
    """Submissions in each step, and at its start the machines up and the share requested."""
    edges = np.linspace(trace.details["start_s"], trace.details["end_s"], steps + 1)

    def so_far(times: pd.Series, amounts: pd.Series | np.ndarray) -> np.ndarray:
        step = np.searchsorted(edges, times)
        return np.bincount(step, np.nan_to_num(amounts), steps + 1).cumsum()[:steps]

    runs, machines, changes = runs_of(trace), trace.extras["machines"], trace.extras["changes"]
    sign = np.where(changes["up"], 1, -1)
    table = pd.DataFrame({"time_s": edges[:-1]})
    table["machines_up"] = machines["up"].sum() + so_far(changes["time_s"], sign)
    for name in _RESOURCES:
        sizes = machines[name].to_numpy()
        changed = so_far(changes["time_s"], sign * sizes[changes["machine"]])
        requested = so_far(runs["start_s"], runs[name]) - so_far(runs["end_s"], runs[name])
        table[f"{name}_requested"] = requested / (sizes[machines["up"]].sum() + changed)
    again, later = trace.table["task"].duplicated(), trace.table["submit_s"] > edges[0]
    for name, which in (("new", later & ~again), ("resubmitted", later & again)):
        table[f"{name}_per_s"] = np.histogram(trace.table["submit_s"][which], edges)[0] / np.diff(
            edges
        )
    return table


def use_ratios(trace: Trace) -> dict[str, float]:
    """Use over request, summed over the measured tasks. NaN if there are none."""
    totals = trace.extras["usage"].sum()
    return {name: totals[f"{name}_used"] / (totals[name] or np.nan) for name in _RESOURCES}
