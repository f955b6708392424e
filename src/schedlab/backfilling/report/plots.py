"""The backfilling study's figures."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.backfilling.report.design import ACCURACY, MEASURES
from schedlab.evidence import style
from schedlab.evidence.forest import forest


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


def requests(habits: pd.DataFrame) -> Figure:
    """The share of its request that a job uses: each log's median and middle half."""
    quartiles = {"lower_quartile": "low", "median": "value", "upper_quartile": "high"}
    label = "Share of its request that a job uses (median and quartiles)"
    figure = forest(habits.rename(columns=quartiles).reset_index(), "log", label, ".0%")
    figure.axes[0].set_xlim(0, 1)
    return figure


def ratios(estimates: pd.DataFrame, rows: str, marked: Collection[str] = ()) -> Figure:
    """Ratios to Tsafrir's predictor, in a panel for each measure."""
    titles = {
        measure: f"{name}\n(better on the {'right' if measure == ACCURACY else 'left'})"
        for measure, name in MEASURES.items()
    }
    named = estimates.assign(measure=estimates["measure"].map(titles))
    label = "Trust over Tsafrir"
    return forest(named, rows, label, ".2f", panels="measure", none=1, marked=marked, log=True)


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
