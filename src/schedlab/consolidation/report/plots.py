"""The consolidation study's figures."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from schedlab import evidence
from schedlab.consolidation.report import design
from schedlab.consolidation.report.analysis import mean_day
from schedlab.consolidation.report.design import ENERGY, OVERLOAD
from schedlab.core.study import Result
from schedlab.evidence import style
from schedlab.evidence.methods import Goal
from schedlab.traces.tables.vm_cpu import INTERVAL_S

_LOOKS = {
    design.BASELINES: ("Beloglazov and Buyya", style.RED, "s"),
    design.ODA: ("ODA + VMSA", style.PURPLE, "v"),
    design.THESIS: ("The thesis's whole method", style.GREEN, "D"),
}


def toy_overload(demand: np.ndarray, limit: float, result: Result, until_min: float) -> Figure:
    """The loads that VMs (rows) would put on one host, and what the engine did about them."""
    figure, (left, right) = style.panels(1, 2, height=2.5, sharex=True)
    minutes = np.arange(demand.shape[1]) * INTERVAL_S / 60
    labels = [f"VM {vm}" for vm in range(len(demand))]
    left.stackplot(minutes, demand, labels=labels, step="post", alpha=0.85)
    left.axhline(limit, color=style.BLACK, linestyle="--", linewidth=1, label="limit")
    left.set(xlabel="Time (min)", ylabel="Demand (share of one host)", xlim=(0, until_min))
    left.legend(ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)
    intervals = result.tables["intervals"]
    right.step(minutes, intervals["power_w"], where="post")
    for time_s, moves in result.tables["migrations"].groupby("time_s"):
        right.axvline(time_s / 60, color=style.GREY, linewidth=0.8, linestyle=":")
        text = " " + ", ".join(f"VM {vm}" for vm in moves["vm"]) + " moves"
        right.text(time_s / 60, 5, text, rotation=90, va="bottom", ha="right", fontsize=7)
    right.set(xlabel="Time (min)", ylabel="Power of all hosts (W)", ylim=(0, None))
    return figure


def _log_axis(axis: Axis, steps: tuple[float, ...] = (1,)) -> None:
    """Plain numbers on a logarithmic axis."""
    axis.set(major_formatter=StrMethodFormatter("{x:,g}"), minor_formatter=NullFormatter())
    axis.set_major_locator(LogLocator(subs=steps))


def _draw_frontiers(top: Axes, bottom: Axes, runs: pd.DataFrame) -> None:
    """Energy, and below it migrations, along each method's frontier on the mean day."""
    days = mean_day(runs)
    points = days[[ENERGY, OVERLOAD, "migrations"]].mul(1000 / days["vms"], axis=0)
    for method, (label, color, marker) in _LOOKS.items():
        curve = evidence.frontier(points.loc[[method]], Goal(ENERGY, OVERLOAD))
        look: dict[str, Any] = {"color": color, "marker": marker, "ms": 3.5, "linewidth": 1.2}
        top.plot(curve[OVERLOAD], curve[ENERGY], label=label, **look)
        bottom.plot(curve[OVERLOAD], curve["migrations"], **look)
    picks = points.loc[design.PICKS]
    top.plot(picks[OVERLOAD], picks[ENERGY], "kx", label="Their five picks")
    bottom.plot(picks[OVERLOAD], picks["migrations"], "kx")
    top.set_xscale("log")
    bottom.set(xscale="log", yscale="log", xlabel="Overload (host-hours)")
    bottom.sharex(top)
    top.tick_params(labelbottom=False)
    _log_axis(bottom.xaxis)
    _log_axis(bottom.yaxis, (1, 3))


def frontier(held_out: Mapping[str, pd.DataFrame]) -> Figure:
    """The published methods' energy and migrations against overload, under each semantics."""
    figure, axes = style.panels(2, 2, height=4.6, sharey="row", height_ratios=(3, 2))
    for (top, bottom), (semantics, runs) in zip(axes.T, held_out.items(), strict=True):
        _draw_frontiers(top, bottom, runs)
        top.set_title(semantics)
    axes[0, 0].set_ylabel("Energy (kWh)")
    axes[1, 0].set_ylabel("Migrations")
    handles, labels = axes[0, 0].get_legend_handles_labels()
    title = "All figures are for 1,000 VMs and one day"
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels), title=title)
    return figure


def switches(effects: pd.DataFrame) -> Figure:
    """What each change of semantics does to the figures, as a factor."""
    labels = {"energy_kwh": "Energy", "migrations": "Migrations", "slatah": "Overload time"}
    figure, axes = style.panels(1, 3, height=2.3, sharey=True)
    for axis, (metric, label) in zip(axes, labels.items(), strict=True):
        bars = axis.barh(effects.index, effects[metric], color=style.BLUE)
        axis.bar_label(bars, fmt="%.2f", padding=2, fontsize=7)
        axis.axvline(1, color=style.GREY, linewidth=0.8, zorder=0)
        axis.set(xlabel=f"{label} (× cloudsim)", xlim=(0, 1.25 * effects[metric].max()))
    axes[0].invert_yaxis()
    return figure
