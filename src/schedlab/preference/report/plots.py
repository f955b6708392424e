"""The preference study's figures."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import NullLocator, PercentFormatter

from schedlab.core.study import Result
from schedlab.evidence import style
from schedlab.evidence.forest import forest

_COLORS = {"throughput": style.BLUE, "affinity": style.GREEN, "lp": style.RED}


def allocations(results: Mapping[str, Result], unit: str, unit_s: float) -> Figure:
    """Who holds each platform's cores over time: a panel for each run, a band for each platform."""
    figure, axes = style.panels(1, len(results), height=2.7, sharex=True, sharey=True)
    first = next(iter(results.values())).tables
    colors = dict(zip(first["applications"]["application"], style.COLORS, strict=False))
    platforms = list(first["pairs"]["platform"].unique())
    for axis, (title, result) in zip(axes, results.items(), strict=True):
        rows = result.tables["allocation"]
        held = rows.groupby(["start_s", "platform"])["cores"]
        height = (
            0.88 * rows["cores"] / held.transform("sum").groupby(rows["platform"]).transform("max")
        )
        above = height.groupby([rows["start_s"], rows["platform"]]).cumsum() - height
        axis.bar(
            rows["start_s"] / unit_s,
            height,
            (rows["end_s"] - rows["start_s"]) / unit_s,
            rows["platform"].map(platforms.index) - 0.44 + above,
            align="edge",
            color=rows["application"].map(colors),
            linewidth=0,
        )
        axis.axvline(result.metrics["lower_bound_s"] / unit_s, color=style.BLACK, linestyle="--")
        axis.set(
            title=f"{title}\n{result.metrics['gap']:.1%} over the bound", xlabel=f"Time ({unit})"
        )
    axes[0].set_yticks(range(len(platforms)), map(style.literal, platforms))
    axes[0].set(ylabel="Cores of each platform", ylim=(len(platforms) - 0.5, -0.5))
    keys = [Patch(color=color, label=style.literal(name)) for name, color in colors.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def heat_maps(slowdowns: Mapping[str, pd.DataFrame]) -> Figure:
    """Slowdown by application and machine: a panel for each trace, most sensitive last."""
    machines = [matrix.shape[1] + 1 for matrix in slowdowns.values()]
    figure, axes = style.panels(len(machines), 1, 0.8 + 0.2 * sum(machines), height_ratios=machines)
    for axis, (name, matrix) in zip(axes, slowdowns.items(), strict=True):
        ordered = matrix.loc[matrix.max(axis=1).sort_values(kind="stable").index]
        image = axis.imshow(ordered.T, aspect="auto", norm=LogNorm(vmin=1))
        axis.set_yticks(range(ordered.shape[1]), map(style.literal, ordered.columns))
        axis.set(title=name, xticks=[])
        ticks = [tick for tick in (1, 1.5, 2, 3, 5, 10, 20) if tick <= matrix.max(axis=None)]
        bar = figure.colorbar(image, label="Slowdown", ticks=ticks, format="%g", pad=0.01)
        bar.ax.yaxis.set_minor_locator(NullLocator())
    axes[-1].set_xlabel("Applications, from the least sensitive to the most")
    return figure


def savings(table: pd.DataFrame) -> Figure:
    """The makespan that each policy saves, in a panel for each trace."""
    ours = table["preference"].replace({"affinity": "affinity (ours)"})
    policy = (table["scheduler"] + ", " + ours).mask(table["scheduler"] == "lp", "lp (ours)")
    named, source = table.assign(policy=policy), ["turns, throughput"]
    named = named.sort_values(["scheduler", "preference"], ascending=False, kind="stable")
    return forest(named, "policy", "Makespan saved", ".1%", panels="trace", none=0, marked=source)


def sensitivity(savings: pd.DataFrame) -> Figure:
    """The saving in makespan as the profile gets worse."""
    traces = savings.groupby("trace", sort=False)
    figure, axes = style.panels(1, len(traces), height=2.6, squeeze=False)
    for axis, (trace, rows) in zip(axes[0], traces, strict=True):
        policies = rows.groupby("policy", sort=False)
        for (policy, line), marker in zip(policies, style.MARKERS, strict=False):
            error, color = line["profile_error"], _COLORS[policy]
            axis.plot(error, line["value"], color=color, marker=marker, label=policy)
        axis.axhline(0, color=style.GREY, linewidth=0.8)
        axis.set(title=trace, xlabel="Profile error (σ of log throughput)")
        axis.locator_params(axis="y", steps=[1, 2, 5, 10])
        axis.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0, 0].set_ylabel("Makespan saved against none")
    axes[0, 0].legend()
    return figure
