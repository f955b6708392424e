"""The backfilling study's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from schedlab.backfilling.report.design import ACCURACY, MEASURES
from schedlab.evidence import style
from schedlab.traces.trace import Trace


def gantt(schedules: Mapping[str, pd.DataFrame], cores: int) -> Figure:
    """A panel for each small schedule, in which each job takes the lowest cores that are free."""
    figure, axes = style.panels(1, len(schedules), 2.2, sharex=True, sharey=True, squeeze=False)
    for axis, (title, jobs) in zip(axes[0], schedules.items(), strict=True):
        free_at = np.zeros(cores)
        for row, job in jobs.sort_values("start_s", kind="stable").iterrows():
            taken = np.flatnonzero(free_at <= job["start_s"])[: job["cores"]]
            free_at[taken] = job["end_s"]
            color = style.COLORS[row % 6]
            for block in np.split(taken, np.flatnonzero(np.diff(taken) > 1) + 1):
                start, length, middle = job["start_s"] / 60, job["run_s"] / 60, block.mean() + 0.5
                axis.barh(middle, length, len(block), start, color=color, alpha=0.6, edgecolor="w")
                name = style.literal(job["job"])
                axis.text(start + length / 2, middle, name, ha="center", va="center")
        axis.set(title=title, xlabel="Time (min)", ylim=(0, cores), yticks=range(cores + 1))
    axes[0, 0].set_ylabel("Cores")
    return figure


def requests(traces: Sequence[Trace]) -> Figure:
    """The distribution of the share of its request that a job uses."""
    figure, axis = style.panels(height=2.8)
    levels = np.linspace(0, 1, 201)
    for index, trace in enumerate(traces):
        used = np.quantile(trace.table["run_s"] / trace.table["request_s"], levels)
        look = {"marker": style.MARKERS[index], "markevery": 25, "markersize": 4}
        axis.plot(used, levels, label=style.literal(trace.name), **look)
    axis.set(xlabel="Runtime / request", ylabel="Share of jobs at or below", xlim=(0, 1.01))
    figure.legend(loc="outside right center")
    return figure


def _forest(axis: Any, estimates: pd.DataFrame, rows: str, series: str) -> None:
    """Ratios with their intervals: a row for each value of `rows`, a colour for each `series`."""
    names, groups = list(estimates[rows].unique()), estimates.groupby(series, sort=False)
    for index, (label, group) in enumerate(groups):
        y = group[rows].map(names.index) + 0.7 * ((index + 0.5) / len(groups) - 0.5)
        color = style.COLORS[index]
        axis.hlines(y, group["low"], group["high"], color=color, linewidth=1)
        axis.plot(group["value"], y, style.MARKERS[index], color=color, markersize=3.5, label=label)
    axis.axvline(1, color=style.GREY, linewidth=0.8, zorder=0)
    axis.set(yticks=range(len(names)), ylim=(len(names) - 0.5, -0.5))
    axis.set_yticklabels(map(style.literal, names))
    _plain_logarithms(axis)


def _plain_logarithms(axis: Any) -> None:
    axis.set_xscale("log")
    low, high = axis.get_xlim()
    steps = (1, 1.25, 1.5, 2, 3, 4, 5, 6, 8) if high / low < 4 else (1, 2, 5)
    ticks = LogLocator(subs=steps if high / low < 100 else (1,))
    axis.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]) if high / low < 2.5 else ticks)
    axis.xaxis.set_major_formatter("{x:g}")
    axis.xaxis.set_minor_locator(NullLocator())


def ratios(estimates: pd.DataFrame, rows: str, series: str | None = None) -> Figure:
    """Ratios to Tsafrir's predictor, in a panel for each measure."""
    figure, axes = style.panels(1, len(MEASURES), height=3.3, sharey=True)
    for axis, (measure, name) in zip(axes, MEASURES.items(), strict=True):
        _forest(axis, estimates[estimates["measure"] == measure], rows, series or "measure")
        side = "right" if measure == ACCURACY else "left"
        axis.set(title=f"{name}\n(better on the {side})", xlabel="Over Tsafrir's")
    if series:
        handles = axes[0].get_legend_handles_labels()
        figure.legend(*handles, title=series.capitalize(), loc="outside right center")
    return figure


def queueing(ideal: pd.DataFrame, logs: pd.DataFrame) -> Figure:
    """Theory beside simulation: on the queue that it assumes, and on the logs."""
    figure, (left, right) = style.panels(1, 2, height=3.0)
    for index, (scv, group) in enumerate(ideal.groupby("run_scv")):
        color, load = style.COLORS[index], group["utilization"]
        left.plot(load, group["theory_s"], color=color)
        left.vlines(load, group["low"], group["high"], color=color)
        left.plot(load, group["value"], style.MARKERS[index], color=color, label=f"{scv:g}")
    left.set(xlabel="Utilisation", ylabel="Mean wait (s)", yscale="log")
    left.set_title("Generated one-core jobs (lines: theory)")
    left.legend(title="Variance / mean²\nof runtimes", loc="upper left")
    for index, name in enumerate(logs):
        right.plot(logs[name] / 60, logs.index, style.MARKERS[index], label=name)
    right.set(xlabel="Mean wait (min)", title="The logs")
    right.invert_yaxis()
    right.legend(loc="lower right", fontsize="small")
    return figure
