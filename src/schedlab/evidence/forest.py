"""A forest plot: a row for each estimate, with its interval."""

from collections.abc import Collection

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from schedlab.evidence import style
from schedlab.evidence.labels import printed


def forest(
    estimates: pd.DataFrame,
    rows: str,
    label: str,
    form: str,
    *,
    panels: str | None = None,
    none: float | None = None,
    marked: Collection[str] = (),
    log: bool = False,
) -> Figure:
    """Draw a table's `value`, `low` and `high`, with each value printed in the format `form`.

    `rows` and `panels` are columns. A line stands at `none`. If some rows are `marked`, the others
    are grey.
    """
    names = list(estimates[rows].unique())
    groups = list(estimates.groupby(panels, sort=False)) if panels else [("", estimates)]
    height = 0.75 + 0.2 * len(names) + 0.2 * bool(panels)
    figure, [axes] = style.panels(1, len(groups), height, sharey=True, squeeze=False)
    for axis, (title, own) in zip(axes, groups, strict=True):
        y = own[rows].map(names.index)
        colors = [style.BLUE if n in marked or not marked else style.GREY for n in own[rows]]
        axis.hlines(y, own["low"], own["high"], colors)
        axis.scatter(own["value"], y, 18, colors, zorder=3)
        for place, value in zip(y, own["value"], strict=True):
            text = "" if pd.isna(value) else printed(value, form)
            axis.text(1.02, place, text, transform=axis.get_yaxis_transform(), va="center", size=8)
        if none is not None:
            axis.axvline(none, color=style.BLACK, linewidth=0.7)
        axis.set(title=style.literal(title), xlabel=label)
        axis.grid(axis="y", color="0.93")
        _ticks(axis, form.endswith("%"), log)
    axes[0].set_yticks(range(len(names)), map(style.literal, names))
    axes[0].set_ylim(len(names) - 0.4, -0.6)
    return figure


def _ticks(axis: Axes, percent: bool, log: bool) -> None:
    if log:
        axis.set_xscale("log")
        axis.xaxis.set_minor_locator(NullLocator())
    low, high = axis.get_xlim()
    wide = log and high > 4 * low
    steps = (1,) if high > 100 * low else (1, 2, 5)
    axis.xaxis.set_major_locator(
        LogLocator(subs=steps) if wide else MaxNLocator(4, steps=[1, 2, 5])
    )
    scale, unit = (100, "%") if percent else (1, "")
    axis.xaxis.set_major_formatter(lambda x, _: printed(round(scale * x, 9), "g") + unit)
