"""The figure of a comparison."""

import math
import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.evidence import style

_MAX_ROWS = 60


def plot_comparison(
    comparison: pd.DataFrame, labels: Mapping[str, str] | None = None, source: str = ""
) -> Figure:
    """Draw `compare()`'s differences from the baseline, with their intervals, a panel a metric.

    Parameters
    ----------
    comparison
        A table that `compare` returned.
    labels
        For each metric, its name and unit on the axis.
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
        axis.set_xlabel((labels or {}).get(metric, metric))
        axis.locator_params(axis="x", nbins=4)
    names = [", ".join(map(str, row)) for row in shown[keys].to_numpy()]
    axes[0, 0].set_yticks(rows, [style.literal(textwrap.fill(name, 45)) for name in names])
    axes[0, 0].set_ylim(count - 0.5, -0.5)
    units = f"{shown['units'].iloc[0]}, paired by {shown['unit'].iloc[0]}"
    cut = f"; the first {count} of {len(table)} rows" if len(table) > count else ""
    figure.suptitle(f"Difference from the baseline, with 95% intervals (n = {units}){cut}", size=9)
    style.stamp(figure, source, bool(comparison["synthetic"].any()))
    return figure
