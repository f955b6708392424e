"""The figures of the green study."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.cluster import hierarchy

from schedlab.evidence import style
from schedlab.green.clustering import Groups

_LEVELS = np.linspace(0, 1, 201)
_RESOURCES = {"cpu": "CPU", "memory": "Memory"}
_SIZE = "(largest machine = 1)"


def _cdf(axis: Any, values: pd.Series, **look: Any) -> None:
    if values.notna().any():
        axis.plot(values.quantile(_LEVELS), _LEVELS, **look)


def tasks(
    jobs: pd.DataFrame, runs: pd.DataFrame, usage: pd.DataFrame, survival: Mapping[str, pd.Series]
) -> Figure:
    figure, ((sizes, requests), (used, lasting)) = style.panels(2, 2, height=5)
    counts = jobs.groupby("tasks").size()
    for label, weights in (("of jobs", counts), ("of tasks", counts * counts.index)):
        sizes.step(counts.index, weights.cumsum() / weights.sum(), where="post", label=label)
    sizes.set(xscale="log", xlabel="Tasks in the job", ylabel="Cumulative share")
    for name, label in _RESOURCES.items():
        _cdf(requests, runs[name], label=label)
        _cdf(used, (usage[f"{name}_used"] / usage[name])[usage[name] > 0], label=label)
    requests.set(xscale="log", xlim=(1e-4, 1), xlabel=f"Request {_SIZE}")
    requests.set(ylabel="Cumulative share of runs")
    used.set(xlim=(0, 1.5), xlabel="Use / request", ylabel="Cumulative share of tasks")
    for band, curve in survival.items():
        shown = curve.iloc[np.unique(np.geomspace(1, len(curve), 300).round().astype(int)) - 1]
        lasting.step(shown.index, shown, where="post", label=band)
    lasting.set(xscale="log", xlabel="Duration (s)", ylabel="Share lasting longer")
    for axis in figure.axes:
        if axis.lines:
            axis.legend()
    return figure


def groups(shapes: np.ndarray, ward: Groups, kmeans: Groups, what: str) -> Figure:
    """Ward's dendrogram, and the shapes coloured by their group under each method."""
    figure, (tree, *planes) = style.panels(1, 3, height=2.8)
    if ward.tree is not None:
        heights = ward.tree[:, 2]
        leaves = min(25, int(np.count_nonzero(heights)) + 1)
        hierarchy.dendrogram(
            ward.tree, max(2, leaves), "lastp", no_labels=True, ax=tree,
            link_color_func=lambda _: style.BLACK,
        )  # fmt: skip
        cut = heights[-len(ward.means) :][:2].mean()
        tree.axhline(cut, color=style.RED, linestyle="--", linewidth=1)
    tree.set(title=f"{what}: Ward's tree and its cut", ylabel="Distance (standardised)")
    distinct, counts = np.unique(shapes, axis=0, return_counts=True)
    area = 3 + 250 * np.sqrt(counts / counts.sum())
    for axis, found, name in zip(planes, (ward, kmeans), ("Ward", "k-means"), strict=True):
        colors = np.take(style.COLORS, found.of(distinct), mode="wrap")
        axis.scatter(*distinct.T, area, colors, alpha=0.6, linewidths=0, rasterized=True)
        for number, mean in enumerate(found.means):
            axis.annotate(number, mean, ha="center", va="center", weight="bold")
        if found.logarithmic:
            axis.set_xscale("symlog", linthresh=1e-3)
            axis.set_yscale("symlog", linthresh=1e-3)
        axis.set(title=name, xlabel=f"CPU {_SIZE}", ylabel="Memory", xlim=(0, 1.1), ylim=(0, 1.1))
    return figure


def _lines(axis: Any, table: pd.DataFrame, x: str, y: str, order: list[str]) -> None:
    """A line for each policy, in the colour that it has in every figure."""
    for name, rows in table.groupby("placement", sort=False):
        position = order.index(str(name))
        look = {"color": style.COLORS[position], "marker": style.MARKERS[position]}
        axis.plot(rows[x], rows[y], markersize=4, label=name, **look)


def sensitivity(idle: pd.DataFrame, overcommit: pd.DataFrame, order: list[str]) -> Figure:
    """Energy for each unit of work, as a saving over first fit at the same setting."""
    figure, axes = style.panels(1, 2)
    for axis, table, setting in zip(
        axes, (idle, overcommit), ("idle_share", "overcommit"), strict=True
    ):
        cost = table["energy_kwh"] / table["used_cpu_h"]
        first_fit = (
            cost.where(table["placement"] == "first-fit").groupby(table[setting]).transform("max")
        )
        _lines(axis, table.assign(saving=1 - cost / first_fit), setting, "saving", order)
        axis.yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].set(xlabel="Idle power / peak power", ylabel="Saving over first fit")
    axes[1].set(xlabel="Over-commit factor")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return figure
