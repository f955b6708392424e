"""A benchmark's figure."""

import itertools
import textwrap
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from schedlab.evidence import style
from schedlab.evidence.frontiers import frontier
from schedlab.evidence.labels import label

if TYPE_CHECKING:
    from schedlab.evidence.ranking import Benchmark

_PALE = "0.6"
_WIDE = 3  # a span of values beyond this factor gets a logarithmic axis


def plot(found: "Benchmark") -> Figure:
    goal, names = found.suite.goal, found.table["method"]
    # Where no method trades service for its objective, there is no frontier to draw.
    traded = goal.service and any(len(frontier(found.points(name), goal)) > 1 for name in names)
    height = max(1.1 + 0.3 * len(names), 3)
    figure, axes = style.panels(1, 2 if traded else 1, height, squeeze=False)
    # Only your methods and the two best rivals have a colour, so that their lines can be followed.
    rivals = [name for name in names if name not in found.own]
    leading = [*found.own, *rivals[: 1 if found.own else 2]]
    palette = zip(itertools.cycle(style.COLORS[:-2]), itertools.cycle(style.MARKERS))
    looks = {name: {"color": _PALE, "marker": "."} for name in names}
    looks |= {n: {"color": c, "marker": m} for n, (c, m) in zip(leading, palette, strict=False)}
    _ranking(axes[0, 0], found, looks)
    if traded:
        _frontiers(axes[0, 1], found, looks)
    style.stamp(figure, f"schedlab benchmark {found.study}", found.synthetic)
    return figure


def _ranking(axis: Axes, found: "Benchmark", looks: dict[str, Any]) -> None:
    table, goal = found.table, found.suite.goal
    axis.axvline(1, color=style.GREY, linewidth=0.8)
    for row, each in enumerate(table.to_dict("records")):
        look, ratio = looks[each["method"]], each["ratio"]
        if not ratio > 0:
            place = axis.get_yaxis_transform()
            axis.text(0.5, row, "off the level of service", transform=place, ha="center", size=7)
            continue
        axis.hlines(row, each["ratio_low"], each["ratio_high"], color=look["color"])
        axis.plot(ratio, row, **look)
        if each["method"] != found.rival:
            above: dict[str, Any] = {"xytext": (0, 5), "textcoords": "offset points", "size": 7}
            axis.annotate(f"{ratio - 1:+,.1%}", (ratio, row), ha="center", **above)
    names = [style.literal(textwrap.fill(name, 26)) for name in table["method"]]
    axis.set_yticks(range(len(table)), names)
    for tick, yours in zip(axis.get_yticklabels(), table["yours"], strict=True):
        tick.set_fontweight("bold" if yours else "normal")
    better = "lower" if goal.sign(goal.objective) > 0 else "higher"
    title = (
        f"{label(goal.objective, found.labels)}\nagainst the strongest rival ({better} is better)"
    )
    axis.set(xlabel=title, ylim=(len(table) - 0.5, -0.8))
    axis.margins(x=0.12)
    if table["ratio"].max() > _WIDE * table["ratio"].min() > 0:
        axis.set_xscale("log")
        many = table["ratio"].max() > 30 * table["ratio"].min()
        axis.xaxis.set_major_locator(LogLocator(subs=(1,) if many else (1, 2, 5)))
    else:
        axis.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.xaxis.set_minor_locator(NullLocator())
    axis.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * (x - 1):+,g}%"))


def _frontiers(axis: Axes, found: "Benchmark", looks: dict[str, Any]) -> None:
    goal = found.suite.goal
    service = str(goal.service)
    lines = {}
    for method, look in looks.items():
        curve, pale = frontier(found.points(method), goal), look["color"] == _PALE
        weight: Any = {"linewidth": 0.7, "ms": 3} if pale else {"zorder": 3, "ms": 4}
        name = "the others" if pale else style.literal(textwrap.fill(method, 26))
        [lines[name]] = axis.plot(curve[service], curve[goal.objective], **look | weight)
    axis.legend(lines.values(), lines.keys(), fontsize=7)
    axis.axvline(goal.level, color=style.GREY, linestyle=":", linewidth=1)
    place = axis.get_xaxis_transform()
    axis.text(goal.level, 1, "level of service", transform=place, ha="center", va="bottom", size=7)
    axis.set(xlabel=textwrap.fill(label(service, found.labels), 35))
    axis.set(ylabel=label(goal.objective, found.labels))
    axis.locator_params(axis="x", nbins=5)
    if axis.dataLim.xmax > _WIDE**2 * axis.dataLim.xmin > 0:
        axis.set_xscale("log")
        axis.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:g}"))
        if axis.dataLim.xmax < _WIDE**4 * axis.dataLim.xmin:
            axis.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.xaxis.set_minor_formatter(FuncFormatter(lambda x, _: ""))
