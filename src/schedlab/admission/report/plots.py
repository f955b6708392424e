"""The admission study's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.admission.histories import watch
from schedlab.admission.suite import RIVALS
from schedlab.evidence import style
from schedlab.evidence.forest import forest
from schedlab.traces.trace import Trace

_RATES = {"mu": "μ (ends per core-hour)", "lambda": "λ", "sigma": "σ (extra cores a request)"}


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


def at_the_sla(at_sla: pd.DataFrame) -> Figure:
    """The share of the cluster that each policy fills, beside what the threshold does."""
    table, label = at_sla.rename(columns={"utilization": "value"}), "Cores in use at the SLA"
    figure = forest(table, "method", label, ".0%", panels="experiment")
    for axis, level in zip(figure.axes, table.query("method == 'threshold'")["value"], strict=True):
        axis.axvline(level, color=style.BLACK, linewidth=0.7)
    return figure


def looseness(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """Overflows against the risk that each bound allowed. A sound bound is under the diagonal."""
    figure, axes = style.panels(1, len(tables), height=2.8, sharex=True, sharey=True)
    colors: dict[Any, str] = dict(zip(RIVALS, style.COLORS, strict=False))
    for axis, (title, table) in zip(axes, tables.items(), strict=True):
        for bound, rows in table[table["overflows"] > 0].groupby("bound", sort=False):
            axis.plot(rows["risk"], rows["overflows"], "o-", label=bound, color=colors[bound])
        ends = [table["risk"].min(), 1]
        axis.loglog(ends, ends, color=style.GREY, linestyle="--", label="exact")
        axis.set(title=style.literal(title), xlabel="Risk according to the bound")
    axes[0].set_ylabel("Share of clusters that overflow")
    labelled = {line.get_label(): line for axis in axes for line in axis.get_lines()}
    figure.legend(labelled.values(), labelled.keys(), loc="outside right center")
    return figure
