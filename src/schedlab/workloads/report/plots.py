"""The workload study's figures. Each sets the model beside its two baselines."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

from schedlab.evidence import style
from schedlab.evidence.forest import forest
from schedlab.traces.tables import vm_cpu
from schedlab.traces.trace import Trace
from schedlab.workloads import characteristics
from schedlab.workloads.distributions import Distribution
from schedlab.workloads.report.claims import AIMS, MARGIN

_LOOKS: dict[str, dict[str, Any]] = {
    "held out": {"color": style.BLACK, "linewidth": 1},
    "training": {"color": style.GREY, "linestyle": "--", "linewidth": 1},
    "model": {"color": style.BLUE, "linewidth": 1.5, "alpha": 0.85},
    "naive": {"color": style.ORANGE, "linestyle": ":", "linewidth": 1.5},
}
_LEVELS = np.linspace(0.002, 0.998, 300)


def _legend(figure: Figure, axis: Axes) -> Figure:
    figure.legend(*axis.get_legend_handles_labels(), loc="outside upper center", ncols=5)
    return figure


def candidates(values: np.ndarray, fitted: Sequence[Distribution]) -> Figure:
    """Q-Q plots of a few distributions against the runtimes that they were fitted to."""
    figure, axes = style.panels(1, len(fitted), height=2.2, sharex=True, sharey=True)
    seen = np.quantile(values, _LEVELS)
    for axis, each in zip(axes, fitted, strict=True):
        axis.plot(seen, seen, **_LOOKS["training"])
        axis.loglog(seen, each.quantile(_LEVELS), **_LOOKS["model"])
        axis.set(title=str(each), xlabel="Sample (s)")
    axes[0].set_ylabel("Fitted (s)")
    return figure


def comparison(samples: Mapping[str, Trace]) -> Figure:
    """Each characteristic's distribution (above), and its Q-Q plot against held-out data."""
    quantiles = {
        label: {
            name: values[(_LEVELS * len(values)).astype(int)]
            for name, values in characteristics.distributions(trace).items()
        }
        for label, trace in samples.items()
    }
    real = quantiles["held out"]
    figure, axes = style.panels(2, len(real), height=3.7, sharex="col")
    for (above, below), name in zip(axes.T, real, strict=True):
        for label, found in quantiles.items():
            above.plot(found[name], _LEVELS, label=label, **_LOOKS[label])
            below.plot(real[name], found[name], **_LOOKS[label])
        below.set_xlabel(characteristics.LABELS[name], fontsize=8)
        if samples["held out"].kind != vm_cpu.KIND:
            below.set(xscale="log", yscale="log")
            for axis in (above, below):
                axis.minorticks_off()
    axes[0, 0].set_ylabel("Cumulative share")
    axes[1, 0].set_ylabel("Quantile (same unit)")
    return _legend(figure, axes[0, 0])


def autocorrelations(panels: Mapping[str, Mapping[str, Trace]]) -> Figure:
    figure, axes = style.panels(1, len(panels), height=2.4, squeeze=False)
    for axis, (title, traces) in zip(axes[0], panels.items(), strict=True):
        for label, trace in traces.items():
            axis.plot(characteristics.autocorrelation(trace), label=label, **_LOOKS[label])
        axis.set(title=style.literal(title), xlabel="Lag (h)")
    axes[0, 0].set_ylabel("Autocorrelation")
    return _legend(figure, axes[0, 0])


def excess(by_trace: pd.DataFrame) -> Figure:
    """How much further from held-out data each trace's model is than real data, and a naive one."""
    figure = forest(by_trace, "trace", "Excess distance from held-out data", ".3f", none=0)
    [axis] = figure.axes
    axis.axvspan(0, MARGIN, color=style.GREEN, alpha=0.15, linewidth=0, label="our margin")
    axis.plot([], [], "o-", color=style.BLUE, markersize=4, label="our model")
    axis.plot(by_trace["naive"], range(len(by_trace)), "x", color=style.ORANGE, label="naive model")
    return _legend(figure, axis)


def downstream(policies: pd.DataFrame, waits: pd.DataFrame) -> Figure:
    """Results on generated workloads against those on real ones. The bands are our aims.

    Both tables have a column for each metric and workload, and a row for each policy or log.
    """
    figure, axes = style.panels(1, 3, height=2.9)
    panels = (
        (policies["energy_kwh"], "energy_kwh", "Energy (kWh a day)"),
        (policies["migrations"] / 1000, "migrations", "Migrations (1,000s a day)"),
        (waits["mean_wait_s"] / 60, "mean_wait_s", "EASY's mean wait (min)"),
    )
    for axis, (table, metric, title) in zip(axes, panels, strict=True):
        real = table["held out"]
        span = np.array([0.85 * real.min(), 1.15 * real.max()])
        band = (limit * span for limit in AIMS[metric])
        axis.fill_between(span, *band, color=style.GREY, alpha=0.2, linewidth=0, label="aim")
        for label, marker in (("naive", "x"), ("training", "+"), ("model", "o")):
            if label in table:
                color = _LOOKS[label]["color"]
                axis.scatter(real, table[label], 16, color, marker=marker, label=label)
        axis.set(title=title, xlabel="Held-out trace")
    axes[0].set_ylabel("Other workload")
    axes[2].set(xscale="log", yscale="log")
    for scale in (axes[2].xaxis, axes[2].yaxis):
        scale.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
    return _legend(figure, axes[2])
