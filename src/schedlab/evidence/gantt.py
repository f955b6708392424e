"""The Gantt chart of a run of workflows."""

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from schedlab.core.errors import InputError
from schedlab.core.study import Result
from schedlab.evidence import style

MAX_BARS = 20_000  # one for each core of each task
_MAX_LABELS, _MAX_TICKS, _COLORS = 60, 24, 6


def fits_a_gantt_chart(result: Result) -> bool:
    return "tasks" in result.tables and result.tables["tasks"]["cores"].sum() <= MAX_BARS


def plot_gantt(result: Result) -> Figure:
    """Draw where and when each task ran, with a row for each core that was used.

    Colours tell workflows apart, or in a single workflow its neighbouring tasks.

    Parameters
    ----------
    result
        Of a run of the workflows study, whose tasks have at most 20,000 cores together.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 10], "parents": [[], ["a"], ["a"]]}
    >>> fork = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "fork")
    >>> schedlab.plot_gantt(schedlab.simulate("workflows", fork)).savefig("fork.png")
    """
    if not fits_a_gantt_chart(result):
        raise InputError(f"plot_gantt needs workflows whose tasks have {MAX_BARS:,} cores at most")
    tasks, names = result.tables["tasks"], result.tables.get("machines", {}).get("name", {})
    bars, edges, labels = [], [0], []
    by_machine = dict(list(tasks.sort_values("start_s", kind="stable").groupby("machine")))
    unused = range(len(names)) if len(names) <= _MAX_TICKS else ()
    for machine in sorted({*by_machine, *unused}):
        lanes = _lanes(own := by_machine.get(machine, tasks[:0]))
        bars.append(own.loc[lanes.index].assign(row=lanes.to_numpy() + edges[-1]))
        edges.append(edges[-1] + int(np.max(lanes.to_numpy(), initial=0)) + 1)
        labels.append(style.literal(f"{names.get(machine, 'machine')} {machine}"))
    drawn = pd.concat(bars)
    figure, axes = style.panels(height=float(np.clip(0.9 + 0.35 * edges[-1], 1.8, 6)))
    unit, unit_s = style.time_unit(tasks["finish_s"].max())
    x = drawn[["start_s", "finish_s", "finish_s", "start_s"]].to_numpy() / unit_s
    y = drawn[["row"]].to_numpy() + np.array([0.1, 0.1, 0.9, 0.9])
    shade = drawn["arrival"] if tasks["arrival"].any() else drawn.index
    colors = np.take(style.COLORS, np.asarray(shade) % _COLORS)
    looks = {"edgecolors": "white", "linewidths": 0.4 * (len(drawn) < 2000), "alpha": 0.75}
    axes.add_collection(PolyCollection(list(np.dstack([x, y])), facecolors=list(colors), **looks))  # type: ignore[arg-type]
    end = max(tasks["finish_s"].max() / unit_s, 1e-3)
    for task, middle, row, length in zip(
        drawn["task"], x.mean(axis=1), drawn["row"], x[:, 1] - x[:, 0], strict=True
    ):
        if len(drawn) <= _MAX_LABELS and length > 0.011 * len(task) * end:
            axes.text(middle, row + 0.5, style.literal(task), ha="center", va="center", size=7)
    every = -(-len(labels) // _MAX_TICKS)
    axes.set_yticks((np.add(edges[:-1], edges[1:]) / 2)[::every], labels[::every])
    axes.hlines(edges[1:-1], 0, end, color="0.85", linewidth=0.5)
    axes.set(xlabel=f"Time ({unit})", xlim=(0, end), ylim=(edges[-1], 0))
    if 1 < len(first := tasks.drop_duplicates("arrival")) <= _COLORS:
        named = zip(first["arrival"], first["workflow"].map(style.literal), strict=True)
        keys = [Patch(color=style.COLORS[n % _COLORS], alpha=0.75, label=name) for n, name in named]
        figure.legend(handles=keys, loc="outside upper center", ncols=3)
    style.stamp(figure, result.trace, result.synthetic)
    return figure


def _lanes(tasks: pd.DataFrame) -> pd.Series:
    """The chart's row for each core of a machine's tasks: the lowest that is free at the start."""
    free_s, rows, lanes = np.zeros(tasks["cores"].sum()), [], []
    lasting = tasks[tasks["finish_s"] > tasks["start_s"]]
    for row, start_s, finish_s, cores in lasting[["start_s", "finish_s", "cores"]].itertuples():
        taken = np.flatnonzero(free_s <= start_s)[:cores]
        free_s[taken] = finish_s
        rows += [row] * cores
        lanes += taken.tolist()
    return pd.Series(lanes, rows, dtype=int)
