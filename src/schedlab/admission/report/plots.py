"""The admission study's figures."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullFormatter, PercentFormatter

from schedlab.admission.histories import watch
from schedlab.admission.suite import RIVALS
from schedlab.evidence import style
from schedlab.traces.trace import Trace

_RATES = {"mu": "μ (ends per core-hour)", "lambda": "λ", "sigma": "σ (extra cores a request)"}


def _looks(methods: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The built-in policies come first, so that they look the same in every figure."""
    names = dict.fromkeys(name for name in [*RIVALS, *methods] if name != "clairvoyant")
    palette = zip(cycle(style.COLORS[:-1]), cycle(style.MARKERS))
    return {
        name: {"color": color, "marker": marker, "markersize": 4}
        for name, (color, marker) in zip(names, palette, strict=False)
    }


def narrowing(believed: pd.DataFrame, truth: Mapping[str, float]) -> Figure:
    """One deployment's size, and the beliefs about its rates, as it is watched."""
    figure, (size, *axes) = style.panels(1, 4, height=2.3, sharex=True)
    size.step(believed["hours"], believed["cores"], where="post", color=style.BLACK)
    size.set(xlabel="Age (hours)", ylabel="Cores", ylim=(0, None))
    for axis, (rate, label) in zip(axes, _RATES.items(), strict=True):
        low, median, high = (believed[f"{rate}_{end}"] for end in ("low", "median", "high"))
        axis.fill_between(believed["hours"], low, high, alpha=0.25, label="90% of the belief")
        axis.plot(believed["hours"], median, label="its median")
        axis.axhline(truth[rate], color=style.RED, linestyle="--", label="true rate")
        axis.set(xlabel="Age (hours)", ylabel=label, ylim=(0, 3 * truth[rate]))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def deployments(traces: Sequence[Trace]) -> Figure:
    """How large, how restless and how lasting each trace's deployments are."""
    figure, axes = style.panels(1, 3, height=2.5, sharey=True)
    for trace in traces:
        seen = watch(trace).query("hours > 0")
        measures = (seen["core_hours"] / seen["hours"], 1 + seen["scale_outs"], seen["hours"])
        for axis, values in zip(axes, measures, strict=True):
            levels = np.geomspace(max(values.min(), 0.1), values.max(), 100)
            shares = 1 - np.searchsorted(np.sort(values), levels) / len(values)
            label = style.literal(trace.name) + " (synthetic)" * trace.synthetic
            axis.loglog(levels, shares, label=label)
    for axis, label in zip(axes, ("Mean cores", "Requests", "Hours watched"), strict=True):
        axis.set_xlabel(label)
    axes[0].set_ylabel("Share with at least so many")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def frontier(points: pd.DataFrame, at_sla: pd.DataFrame, sla: float) -> Figure:
    """Each setting's utilisation against its failures, and where the fitted lines meet the SLA."""
    experiments, looks = at_sla.groupby("experiment", sort=False), _looks(at_sla["method"])
    figure, [axes] = style.panels(1, len(experiments), height=3.4, squeeze=False)
    for axis, (title, crossings) in zip(axes, experiments, strict=True):
        for place, row in enumerate(crossings.to_dict("records")):
            name, level = row["method"], row["utilization"]
            if name == "clairvoyant":
                axis.axhline(level, color=style.GREY, linestyle="--", label=name)
                continue
            look = looks[name]
            own = points[(points["experiment"] == title) & (points["method"] == name)]
            failed, filled = own[own["failure_rate"] > sla / 20], own["utilization"]
            axis.plot(failed["failure_rate"], failed["utilization"], ls="", alpha=0.4, **look)
            line = sla * np.exp(row["slope"] * (filled - level))
            shown = line.between(sla / 20, sla * 30)
            axis.plot(line[shown], filled[shown], color=look["color"], linewidth=1)
            beside = sla * 1.04 ** (place - 2)  # so that the bars do not hide one another
            axis.vlines(beside, row["low"], row["high"], color=look["color"])
            axis.plot(beside, level, label=style.literal(name), **look)
        axis.axvline(sla, color=style.BLACK, linestyle=":", linewidth=1, label="SLA", zorder=0)
        axis.set(title=style.literal(title), xlabel="Scale-outs that fail", xscale="log")
        axis.xaxis.set_major_locator(FixedLocator([sla * each for each in (0.1, 0.3, 1, 3, 10)]))
        axis.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axis.xaxis.set_minor_formatter(NullFormatter())
        axis.tick_params("x", labelsize=7)
        axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].set_ylabel("Utilisation")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return figure


def looseness(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """Overflows against the risk that each bound allowed. A sound bound is under the diagonal."""
    figure, axes = style.panels(1, len(tables), height=2.8, sharex=True, sharey=True)
    for axis, (title, table) in zip(axes, tables.items(), strict=True):
        for bound, rows in table[table["overflows"] > 0].groupby("bound", sort=False):
            axis.plot(rows["risk"], rows["overflows"], label=bound, **_looks([])[str(bound)])
        ends = [table["risk"].min(), 1]
        axis.loglog(ends, ends, color=style.GREY, linestyle="--", label="exact")
        axis.set(title=style.literal(title), xlabel="Risk according to the bound")
    axes[0].set_ylabel("Share of clusters that overflow")
    labelled = {line.get_label(): line for axis in axes for line in axis.get_lines()}
    figure.legend(labelled.values(), labelled.keys(), loc="outside right center")
    return figure
