"""The figures of the study of jobs and machines."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from schedlab.evidence import style

_MODEL_COLORS = {"topology file": style.GREEN, "job records": style.ORANGE, "both": style.BLUE}


def _legend_above(axis: Axes, columns: int) -> None:
    axis.legend(ncols=columns, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)


def toy_join(jobs: pd.DataFrame, readings: pd.DataFrame, step_s: float) -> Figure:
    """Each node's power, with a bar below it for each job that held the node."""
    figure, axes = style.panels(1, readings["node"].nunique(), 2.3, sharex=True, sharey=True)
    lanes = {job: lane for lane, job in enumerate(jobs["job"].unique())}
    height = readings["value"].max() / 5
    for axis, (node, rows) in zip(axes, readings.groupby("node"), strict=True):
        edges = np.append(rows["time_s"], rows["time_s"].max() + step_s) / 3600
        axis.stairs(rows["value"], edges, color=style.GREY, fill=True, alpha=0.5)
        for job in jobs[jobs["node"] == node].itertuples():
            hours, lane = (job.end_s - job.start_s) / 3600, lanes[job.job]
            bar = axis.barh(
                -height * (lane + 0.8), hours, height, job.start_s / 3600, color=style.COLORS[lane]
            )
            axis.bar_label(
                bar, [style.literal(job.job)], label_type="center", color="white", size=7
            )
        axis.set(title=style.literal(node), xlabel="Time (h)")
    axes[0].set(ylabel="Power (W)", yticks=[tick for tick in axes[0].get_yticks() if tick >= 0])
    return figure


def node_power(wide: Mapping[str, pd.DataFrame], phases: pd.DataFrame, metric: str) -> Figure:
    """Each job's power by node and time, with a line where a phase begins."""
    figure, axes = style.panels(1, len(wide), 2.6, sharey=True, squeeze=False)
    low, high = pd.concat(wide)[metric].quantile([0.01, 0.99])
    for axis, (job, readings) in zip(axes[0], wide.items(), strict=True):
        grid = readings[metric].unstack("time_s").ffill(axis=1)
        grid = grid.loc[grid.mean(axis=1).sort_values().index]
        first_s = grid.columns.min()
        extent = (0, (grid.columns.max() - first_s) / 3600, 0, len(grid))
        image = axis.imshow(
            grid, aspect="auto", origin="lower", extent=extent, vmin=low, vmax=high,
            interpolation="nearest",
        )  # fmt: skip
        for start_s in phases.loc[job, "first_s"].iloc[1:]:
            axis.axvline((start_s - first_s) / 3600, color=style.RED, linewidth=1)
        axis.set(title=f"Job {style.literal(job)}", xlabel="Time since its start (h)")
    axes[0, 0].set(ylabel="Nodes, by mean power")
    figure.colorbar(image, ax=axes, label="Power (W)", extend="both")
    return figure


def sampling(shares: pd.DataFrame, threshold: float) -> Figure:
    """`shares` is by `reading` and `interval_s`, with the columns `anomalies` and `peaks`."""
    figure, axes = style.panels(1, 2, 2.6, sharex=True, sharey=True)
    titles = {"anomalies": "Anomalies", "peaks": "Height of the peaks"}
    for axis, (column, title) in zip(axes, titles.items(), strict=True):
        for marker, (reading, rows) in zip(style.MARKERS, shares.groupby("reading"), strict=False):
            minutes = rows.index.get_level_values("interval_s") / 60
            axis.plot(minutes, rows[column], marker=marker, label=reading)
        axis.axhline(threshold, color=style.GREY, linestyle="--", label="the claim's threshold")
        axis.set(title=title, xlabel="Sampling interval (min)", ylim=(0, 1.03))
    axes[0].set(ylabel="Share hidden")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].legend(loc="lower right")
    return figure


def coarsened(
    readings: pd.DataFrame, interval_s: float, keep: str, metric: str, synthetic: bool
) -> Figure:
    """One series, and the `mean` or the `first` of its readings in each interval."""
    figure, axis = style.panels(height=2.4)
    hours = (readings["time_s"] - readings["time_s"].min()) / 3600
    kept = readings["value"].groupby(readings["time_s"] // interval_s).transform(keep)
    axis.plot(hours, readings["value"], color=style.SKY, linewidth=0.7, label="As read")
    axis.plot(hours, kept, color=style.BLACK, drawstyle="steps-post", label="As kept")
    axis.set(xlabel="Time (h)", ylabel=style.literal(metric))
    _legend_above(axis, 2)
    style.stamp(figure, "emmy", synthetic)
    return figure


def against_meter(load: pd.DataFrame, predicted: pd.DataFrame, errors: pd.DataFrame) -> Figure:
    """Ten-minute means of the meter and of three models, and every model's error on each day."""
    figure, (left, right) = style.panels(1, 2, 2.8, width_ratios=[3, 1])
    since_s = load["time_s"] - load["time_s"].min()
    kw = predicted.assign(meter=load["power_w"]).groupby(since_s // 600 / 144).mean() / 1000
    left.plot(kw["meter"], color=style.BLACK, linewidth=1.6, label="meter")
    for model, color in _MODEL_COLORS.items():
        left.plot(kw[model], color=color, linewidth=0.9, label=model)
    left.set(xlabel="Time (days)", ylabel="Power of the cluster (kW)")
    _legend_above(left, 4)
    for row, (model, days) in enumerate(errors.items()):
        color = _MODEL_COLORS.get(str(model), style.GREY)
        right.barh(row, days.mean(), color=color, alpha=0.6)
        right.plot(days, [row] * len(days), ".", color=style.BLACK, markersize=3)
    right.set_yticks(range(errors.shape[1]), errors.columns)
    right.set(xlabel="Mean error, by day")
    right.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    right.invert_yaxis()
    return figure


def delay_tradeoff(outcomes: pd.DataFrame) -> Figure:
    """What each bound on the delay saves and costs."""
    figure, (saving, cost) = style.panels(1, 2, 2.4)
    for marker, (forecast, rows) in zip(style.MARKERS, outcomes.groupby("forecast"), strict=False):
        saving.plot(rows["bound_h"], rows["saved_share"], marker=marker, label=forecast)
        cost.plot(rows["bound_h"], rows["mean_delay_s"] / 3600, marker=marker)
    saving.set(xlabel="Longest hold (h)", ylabel="Saving in the tasks' carbon", ylim=(0, None))
    saving.yaxis.set_major_formatter(PercentFormatter(1))
    saving.legend(loc="lower right")
    cost.set(xlabel="Longest hold (h)", ylabel="Mean delay (h)", ylim=(0, None))
    return figure
