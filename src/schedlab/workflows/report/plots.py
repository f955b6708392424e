"""The figures of the workflows notebook."""

from collections.abc import Mapping
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from schedlab.evidence import Estimate, style
from schedlab.evidence.claims import Effect
from schedlab.evidence.forest import forest
from schedlab.traces.trace import Trace
from schedlab.workflows.characterisation import ROLES, annotate
from schedlab.workflows.report.claims import SIMULATED_SAVING, STATIC_SAVING
from schedlab.workflows.report.comparisons import trace_weights

_CHARACTERISTICS = {
    "tasks": "Tasks",
    "mean_runtime_s": "Mean task runtime (s)",
    "critical_path_s": "Critical path (s)",
    "critical_path_tasks": "Critical path (tasks)",
    "parallelism": "Parallelism (tasks)",
}


def task_graph(trace: Trace) -> Figure:
    """A small workflow as a graph, and as its earliest schedule with each task's slack."""
    tasks = annotate(trace)
    end_s = tasks["earliest_start_s"] + tasks["runtime_s"]
    names, colors = (
        tasks["task"].map(style.literal),
        np.where(tasks["critical"], style.RED, style.SKY),
    )
    by_level = tasks.groupby("level")["level"]
    height = (by_level.transform("size") - 1) / 2 - by_level.cumcount()
    graph = nx.DiGraph()
    graph.add_nodes_from(tasks.index)
    graph.add_edges_from(trace.extras["edges"][["parent", "child"]].to_numpy())
    critical = tasks["critical"]
    on_path = [
        critical[a] and critical[b] and end_s[a] == tasks["earliest_start_s"][b]
        for a, b in graph.edges
    ]
    figure, (left, right) = style.panels(1, 2, height=2.6)
    nx.draw(
        graph,
        {row: (level, height[row]) for row, level in tasks["level"].items()},
        left,
        labels={row: f"{names[row]}\n{tasks['runtime_s'][row]:g} s" for row in tasks.index},
        node_color=colors,
        node_size=1100,
        font_size=8,
        edge_color=np.where(on_path, style.RED, style.GREY),
        width=np.where(on_path, 2.2, 1.0).tolist(),
    )
    left.margins(0.05, 0.1)
    right.barh(names, tasks["runtime_s"], left=tasks["earliest_start_s"], color=colors)
    slack: dict[str, Any] = {
        "fill": False,
        "hatch": "////",
        "edgecolor": style.GREY,
        "linewidth": 0,
    }
    right.barh(names, tasks["slack_s"], left=end_s, **slack)
    right.set(xlabel="Time on unlimited cores (s)")
    right.invert_yaxis()
    keys = [Patch(color=style.RED, label="critical path"), Patch(label="slack", **slack)]
    right.legend(handles=keys, loc="lower left")
    return figure


def domains(workflows: pd.DataFrame) -> Figure:
    """Each domain's distributions, pooled and with its traces weighted equally, and its roles."""
    figure, grid = style.panels(2, 3, height=4.2)
    by_domain = workflows.groupby("domain", sort=False)
    for axes, (column, label) in zip(grid.flat, _CHARACTERISTICS.items(), strict=False):
        for color, (domain, rows) in zip(style.COLORS, by_domain, strict=False):
            # Equal values are merged, which keeps the file small. Zeros go to the axis's edge.
            values = rows[column].clip(lower=0.1).round(1)
            pooled, equal = values.value_counts(), trace_weights(rows).groupby(values).sum()
            axes.ecdf(pooled.index, pooled.to_numpy(), color=color, label=domain)
            axes.ecdf(equal.index, equal.to_numpy(), color=color, linestyle=":")
        axes.set(xscale="log", xlabel=label)
    for axes in grid[:, 0]:
        axes.set_ylabel("Share of workflows")
    grid[0, 0].plot([], [], ":", color=style.GREY, label="traces weighted equally")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=4)

    roles = by_domain[list(ROLES)].sum()
    axes = grid[1, 2]
    shares = roles.div(roles.sum(axis=1), axis=0).rename(lambda domain: f"{domain[:3]}.")
    shares.plot.bar(stacked=True, ax=axes, rot=0, color=style.COLORS[3:], linewidth=0)
    axes.set(xlabel="", ylabel="Share of tasks")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), reverse=True, handlelength=1)
    return figure


def supply(decisions: Mapping[tuple[str, str], pd.DataFrame], window_h: float = 1.5) -> Figure:
    """Supply against demand, keyed by trace and autoscaler, in a late and lively window."""
    columns, rows = (list(dict.fromkeys(names)) for names in zip(*decisions, strict=True))
    shared = {"sharex": "col", "sharey": "col", "squeeze": False}
    figure, grid = style.panels(len(rows), len(columns), 0.8 * len(rows) + 0.8, **shared)
    for column, trace in enumerate(columns):
        first = decisions[trace, rows[0]]
        late = first[first["time_s"] >= first["time_s"].max() / 2]
        moves = late["supply"].diff().abs()
        window = moves.groupby(late["time_s"] // (3600 * window_h)).sum().idxmax()
        for axes, autoscaler in zip(grid[:, column], rows, strict=True):
            run = decisions[trace, autoscaler]
            shown = run[run["time_s"] // (3600 * window_h) == window]
            hours = shown["time_s"] / 3600
            demand = {"step": "post", "color": "0.8", "linewidth": 0}
            axes.fill_between(hours, shown["demand"], label="demand at each decision", **demand)
            axes.step(hours, shown["supply"], where="post", linewidth=0.8, label="supply")
            axes.set(ylabel="" if column else style.literal(autoscaler))
        grid[0, column].set(title=style.literal(trace))
        # A queue can be far longer than the cluster is wide, and would flatten the supply.
        grid[0, column].set_ylim(0, min(grid[0, column].get_ylim()[1], 1.5 * first["supply"].max()))
        grid[-1, column].set(xlabel="Time (h)")
    figure.supylabel("Cores", fontsize="medium")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def rankings(scores: Mapping[str, pd.DataFrame]) -> Figure:
    """Tables with a row for each autoscaler, shaded by how far it is behind its column's best."""
    figure, axes = style.panels(1, len(scores), height=2.7, sharey=True)
    for axis, (title, table) in zip(axes, scores.items(), strict=True):
        labels = table.map(lambda value: f"{value:.2f}" if value < 10 else f"{value:.0f}")
        shading = {"cmap": "Oranges", "norm": LogNorm(1, 4), "cbar": False, "linewidths": 0.5}
        text = {"annot": labels, "fmt": "", "annot_kws": {"fontsize": 7}}
        ticks = {"xticklabels": True, "yticklabels": True}
        sns.heatmap(table / table.min(), ax=axis, **shading, **text, **ticks)
        axis.set(title=title, xlabel="", ylabel="")
        axis.set_xticklabels(axis.get_xticklabels(), rotation=30, ha="right")
        axis.tick_params(length=0)
        axis.tick_params(axis="y", rotation=0)
    bar = figure.colorbar(
        axes[0].collections[0], ax=axes, label="Over the column's best", pad=0.01, extend="max"
    )
    bar.set_ticks([1, 2, 4], labels=["1", "2", "4"])
    bar.minorticks_off()
    return figure


def savings(static: Mapping[str, Estimate], simulated: Mapping[str, Estimate]) -> Figure:
    """TaskFlow's saving on each trace, in front of the range that was published."""
    panels = {"On unlimited cores": static, "In simulation, at 40% load": simulated}
    table = pd.DataFrame(
        {"panel": title, "trace": trace, **each._asdict()}
        for title, own in panels.items()
        for trace, each in own.items()
    )
    figure = forest(table, "trace", "Energy saved (band: published)", ".1%", panels="panel", none=0)
    for axis, claim in zip(figure.axes, (STATIC_SAVING, SIMULATED_SAVING), strict=True):
        assert isinstance(claim.test, Effect) and claim.test.size
        axis.axvspan(*claim.test.size, color=style.ORANGE, alpha=0.2, linewidth=0)
    return figure


def planners(best: pd.DataFrame) -> Figure:
    """The makespan of each application's chosen planner over that of HEFT, where it is another."""
    others = best[best["best"] != "heft"].sort_values("value")
    named = others.assign(row=others["application"] + ": " + others["best"])
    return forest(named, "row", "Makespan over that of HEFT", ".3f", none=1)
