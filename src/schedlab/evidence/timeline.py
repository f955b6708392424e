"""The figure of one run over time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.core.errors import InputError
from schedlab.core.study import Result
from schedlab.evidence import style
from schedlab.traces.steps import Integral

_BINS = 300
_PLATFORMS = 6  # that get a line of their own
_RUN = "Simulated"


class _Timeline(NamedTuple):
    time_s: Any
    panels: Mapping[str, Mapping[str, Any]]  # axis label -> line's label -> values, or one level
    since: str = ""


def plot_timeline(result: Result) -> Figure:
    """Draw a run over time: what was in use, and what was short or waiting.

    Parameters
    ----------
    result
        Of any study. A consolidation run is drawn beside leaving the VMs in place, with the parts
        of its trace one after another. A batch log is drawn beside what it recorded.

    Examples
    --------
    >>> day = schedlab.load("planetlab/day01", "synthetic")
    >>> schedlab.plot_timeline(schedlab.simulate("consolidation", day)).savefig("day.png")
    """
    return draw_timeline(result)


def draw_timeline(result: Result, intensity: Integral | None = None) -> Figure:
    """`plot_timeline`, for a batch log also with the grid's carbon intensity on the run's clock."""
    time_s, panels, since = _timeline(result, intensity)
    unit, unit_s = style.time_unit(time_s.max())
    figure, grid = style.panels(
        len(panels), height=0.7 + 1.6 * len(panels), sharex=True, squeeze=False
    )
    for axes, (name, lines) in zip(grid.flat, panels.items(), strict=True):
        for number, (line, values) in enumerate(lines.items()):
            if np.ndim(values):
                axes.plot(time_s / unit_s, values, label=line, **line_looks(number))
            elif values and np.isfinite(values):
                axes.axhline(values, color=style.GREY, linestyle=":", label=line)
        axes.set(
            ylabel=name, ylim=(0, 1.1 * (axes.dataLim.ymax if axes.dataLim.ymax > 1e-6 else 1))
        )
        # Left to itself, matplotlib omits a line whose name begins with an underscore.
        drawn = list(axes.lines)
        names = [str(each.get_label()) for each in drawn]
        axes.legend(drawn, names, ncols=4, loc="lower left", bbox_to_anchor=(0, 1))
    axes.set(xlabel=f"Time ({unit}{since})")
    style.stamp(figure, result.trace, result.synthetic)
    return figure


def line_looks(number: int) -> dict[str, Any]:
    """The first line is thin and on top of wide pale ones, so that equal lines both show."""
    return {"linewidth": 3, "alpha": 0.5} if number else {"linewidth": 1, "zorder": 3}


def _timeline(result: Result, intensity: Integral | None) -> _Timeline:
    match result.tables:
        case {"intervals": table} if "hosts_on" in table:
            return _hosts(table, result.metrics.get("hosts_needed"))
        case {"intervals": table}:
            columns = {"Machines on": table["machines_on"], "Power (kW)": table["power_w"] / 1000}
            columns["Tasks waiting"] = table["waiting"]
            return _Timeline(table["time_s"], {name: {_RUN: c} for name, c in columns.items()})
        case {"jobs": table}:
            return _jobs(table, result.tables.get("power"), intensity)
        case {"load": table}:
            return _Timeline(
                table["time_s"], {"Cores in use (%)": {_RUN: 100 * table["utilization"]}}
            )
        case {"allocation": table, "applications": applications}:
            return _platforms(table, applications)
        case {"tasks": table}:
            return _tasks(table)
    raise InputError("plot_timeline needs a result with its tables, as `simulate` returns it")


def _hosts(table: pd.DataFrame, needed: float | None) -> _Timeline:
    def both(column: str, scale: float = 1) -> dict[str, Any]:
        names = {"This run": column, "VMs left in place": f"baseline_{column}"}
        return {name: table[key] / scale for name, key in names.items() if key in table}

    panels = {
        "Hosts on": {**both("hosts_on"), "Needed at the peak": needed},
        "Power (kW)": both("power_w", 1000),
        "Hosts short\nof CPU": both("hosts_short"),
        "Hosts short\nof memory": both("hosts_short_of_memory"),
    }
    return _Timeline((np.arange(len(table)) + 0.5) * table["time_s"].iloc[1], panels)


def _jobs(table: pd.DataFrame, power: pd.DataFrame | None, intensity: Integral | None) -> _Timeline:
    """A suspended job is drawn as if it had done all its waiting first."""
    submit_s, waits = table["submit_s"], {_RUN: table["wait_s"]}
    if "recorded_wait_s" in table and table.attrs.get("load", 1) == 1:
        waits["Recorded"] = table["recorded_wait_s"]
    bins = _Bins(submit_s.min(), max((submit_s + w + table["run_s"]).max() for w in waits.values()))

    def in_use(column: str, capacity: int | None) -> dict[str, Any]:
        lines = {
            name: bins.mean(submit_s + wait_s, submit_s + wait_s + table["run_s"], table[column])
            for name, wait_s in waits.items()
        }
        return {**lines, "Simulated machine": capacity}

    resource = "GPUs" if table.attrs.get("resource") == "gpus" else "Cores"
    panels = {f"{resource} in use": in_use("cores", table.attrs.get("capacity"))}
    if table.attrs.get("gpus") and "gpus" in table:
        panels.setdefault("GPUs in use", in_use("gpus", table.attrs["gpus"]))
    panels["Jobs waiting"] = {name: bins.mean(submit_s, submit_s + w) for name, w in waits.items()}
    if power is not None:
        time_s, power_kw = power["time_s"].to_numpy(), power["power_w"].to_numpy() / 1000
        energy = Integral.of(time_s[:-1], time_s[1:], power_kw[:-1])
        panels["Power (kW)"] = {_RUN: bins.mean_of(energy)}
    if intensity is not None:
        panels["Carbon intensity\n(g/kWh)"] = {"The grid": bins.mean_of(intensity)}
    if start_s := table.attrs.get("start_unix_s"):
        first = pd.Timestamp(start_s + submit_s.min(), unit="s")
        return _Timeline(bins.middles_s, panels, f" from {first:%Y-%m-%d %H:%M}")
    return _Timeline(bins.middles_s, panels)


def _tasks(table: pd.DataFrame) -> _Timeline:
    bins = _Bins(0, table["finish_s"].max())
    panels = {
        "Cores in use": {_RUN: bins.mean(table["start_s"], table["finish_s"], table["cores"])},
        "Tasks waiting": {_RUN: bins.mean(table["ready_s"], table["start_s"])},
    }
    return _Timeline(bins.middles_s, panels)


def _platforms(table: pd.DataFrame, applications: pd.DataFrame) -> _Timeline:
    bins = _Bins(0, applications["finish_s"].max())
    names = table["platform"].map(style.literal)
    names = names.where(names.isin(names.unique()[:_PLATFORMS]), "others")
    in_use = {
        str(name): bins.mean(rows["start_s"], rows["end_s"], rows["cores"])
        for name, rows in table.groupby(names, sort=False)
    }
    unfinished = bins.mean(applications["arrival_s"], applications["finish_s"])
    panels = (
        {"Cores given to\ntasks not yet started": in_use} if in_use else {}
    )  # not if every task started at once
    return _Timeline(bins.middles_s, {**panels, "Applications\nunfinished": {_RUN: unfinished}})


class _Bins:
    def __init__(self, first_s: float, last_s: float) -> None:
        self._edges_s = np.linspace(first_s, max(last_s, first_s + 1e-3), _BINS + 1)
        self.middles_s = (self._edges_s[1:] + self._edges_s[:-1]) / 2 - first_s

    def mean(self, from_s: pd.Series, until_s: pd.Series, amount: Any = 1) -> np.ndarray:
        """In each bin, the average over time of the amounts that are held."""
        held = pd.DataFrame({"from_s": from_s, "until_s": until_s, "amount": amount}).dropna()
        times_s = np.concatenate([self._edges_s[:1], held["from_s"], held["until_s"]])
        order = np.argsort(times_s, kind="stable")
        level = np.concatenate([[0], held["amount"], -held["amount"]])[order].cumsum()
        area = np.concatenate([[0], (level[:-1] * np.diff(times_s[order])).cumsum()])
        return np.diff(np.interp(self._edges_s, times_s[order], area)) / np.diff(self._edges_s)

    def mean_of(self, steps: Integral) -> np.ndarray:
        """In each bin, the average of a step function where it is known, and otherwise NaN."""
        edges_s = self._edges_s.clip(steps.edges[0], steps.edges[-1])
        known_s = np.diff(edges_s)
        return steps.between(edges_s[:-1], edges_s[1:]) / np.where(known_s > 0, known_s, np.nan)
