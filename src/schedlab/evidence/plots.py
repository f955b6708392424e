"""The figures of a sweep: a comparison with a baseline, and frontiers."""

import itertools
import math
import re
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.core.errors import InputError, unknown
from schedlab.evidence import style
from schedlab.evidence.comparison import each_once, options_in
from schedlab.evidence.frontiers import frontier
from schedlab.evidence.labels import label
from schedlab.evidence.methods import Goal

_MAX_ROWS = 60
_PARAMETERS = re.compile(r":([-+.\d][^:]*|\w+=[^:]*)$")  # at the end of a policy's label


def plot_comparison(
    comparison: pd.DataFrame, labels: Mapping[str, str] | None = None, source: str = ""
) -> Figure:
    """Draw `compare()`'s differences from the baseline, with their intervals, a panel a metric.

    Parameters
    ----------
    comparison
        A table that `compare` returned.
    labels
        For any metric, its name and unit on the axis. By default they are taken from its key.
    source
        A line to print under the figure.

    Examples
    --------
    >>> grid = {"cores": [50, 90], "days": 1}
    >>> runs = schedlab.sweep("admission", None, grid, seeds=[0, 1], cores=1)
    >>> comparison = schedlab.compare(runs, "cores", 50, ["utilization"])
    >>> schedlab.plot_comparison(comparison).savefig("utilization.png")
    """
    keys = comparison.columns[: comparison.columns.get_loc("metric")]
    metrics = comparison.groupby("metric", sort=False)
    count = min(len(comparison) // len(metrics), _MAX_ROWS)
    columns = min(len(metrics), 2)
    tiers = math.ceil(len(metrics) / columns)
    height = 0.4 + tiers * (0.7 + 0.22 * count)
    figure, axes = style.panels(tiers, columns, height, sharey=True, squeeze=False)
    for spare in axes.flat[len(metrics) :]:
        spare.remove()
    for axis, (metric, table) in zip(axes.flat, metrics, strict=False):
        shown, rows = table.head(count), np.arange(count)
        axis.axvline(0, color=style.GREY, linewidth=0.8)
        axis.hlines(rows, shown["difference_low"], shown["difference_high"], color=style.BLUE)
        axis.plot(shown["difference"], rows, "o", color=style.BLUE)
        axis.set_xlabel(label(str(metric), labels))
        axis.locator_params(axis="x", nbins=4)
    names = [
        ", ".join([*(f"{key} {row[key]}" for key in keys[:-1]), str(row[keys[-1]])])
        for row in shown.to_dict("records")
    ]
    axes[0, 0].set_yticks(rows, [style.literal(textwrap.fill(name, 45)) for name in names])
    axes[0, 0].set_ylim(count - 0.5, -0.5)
    units = f"{shown['units'].iloc[0]}, paired by {shown['unit'].iloc[0]}"
    cut = f"; the first {count} of {len(table)} rows" if len(table) > count else ""
    figure.suptitle(f"Difference from the baseline, with 95% intervals (n = {units}){cut}", size=9)
    style.stamp(figure, source, bool(comparison["synthetic"].any()))
    return figure


def plot_frontier(
    runs: pd.DataFrame,
    x: str,
    y: str,
    by: str | None = None,
    *,
    maximize: Sequence[str] = (),
    labels: Mapping[str, str] | None = None,
    source: str = "",
) -> Figure:
    """Draw two metrics that trade off. Each point is a setting's mean over the traces and seeds.

    A line joins the settings that no other of their family, and no mix of two, beats on both.
    The rest are hollow.

    Parameters
    ----------
    runs
        A table that `sweep` returned.
    x, y
        The two metrics.
    by
        The option that divides the settings into families. Policies that differ only in their
        parameters, such as `thr:0.7` and `thr:0.8`, are one family. Settings without that option
        are named by the one that they have instead, such as a planner.
    maximize
        Those of the two metrics of which more is better.
    labels, source
        As for `plot_comparison`.

    Examples
    --------
    >>> policies = [f"{name}:{limit}" for name in ("threshold", "mean") for limit in (200, 400)]
    >>> runs = schedlab.sweep("admission", None, {"policy": policies, "days": 1}, cores=1)
    >>> figure = schedlab.plot_frontier(
    ...     runs, "failure_rate", "utilization", "policy", maximize=["utilization"]
    ... )
    """
    for column in (x, y, by or x, "seed"):
        if column not in runs:
            raise unknown("column", column, runs.columns)
    maximize = [maximize] if isinstance(maximize, str) else maximize
    if extra := set(maximize) - {x, y}:
        raise unknown("metric to maximize", min(extra), [x, y])
    points = _mean_of_each_setting(runs, [x, y], by)
    families = _families(points.drop(columns=[x, y]), by) if by else None

    figure, axis = style.panels(height=3.6)
    looks = zip(itertools.cycle(style.COLORS[:-1]), itertools.cycle(style.MARKERS))
    groups = points.groupby(families, sort=False, dropna=False) if by else [("", points)]
    lines = {}
    for (family, table), (color, marker) in zip(groups, looks, strict=False):
        best = frontier(table, Goal(y, x, maximize=maximize))
        rest = table.drop(best.index)
        [lines[family]] = axis.plot(best[x], best[y], marker=marker, color=color)
        axis.plot(rest[x], rest[y], marker, color=color, markerfacecolor="none")
    axis.set(xlabel=label(x, labels), ylabel=label(y, labels))
    if by:
        names = [style.literal(textwrap.fill(str(family), 30)) for family in lines]
        figure.legend(lines.values(), names, title=style.literal(by), loc="outside right upper")
    style.stamp(figure, source, bool(runs["synthetic"].any()))
    return figure


def _families(settings: pd.DataFrame, by: str) -> pd.Series:
    names = settings[by].astype(object)
    for option in settings.columns[settings.isna().any()]:
        names = names.fillna(settings[option])
    return names.fillna("none").astype(str).str.replace(_PARAMETERS, "", regex=True)


def _mean_of_each_setting(runs: pd.DataFrame, metrics: list[str], by: str | None) -> pd.DataFrame:
    options = options_in(runs, ["trace", *metrics])
    options += [by] if by and by not in options else []
    if not options:
        raise InputError("these runs vary no option, so they have no frontier")
    runs = each_once(runs, [*options, "trace", "seed"], metrics)
    settings = runs.groupby(options, sort=False, dropna=False)
    if by != "trace" and len({frozenset(each["trace"]) for _, each in settings}) > 1:
        raise InputError("the settings were not all run on the same traces")
    return settings[metrics].mean(skipna=False).reset_index()
