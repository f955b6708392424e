"""The step that draws all effects in one figure, the published beside ours."""

from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from schedlab.evidence import claims, style
from schedlab.evidence.labels import printed
from schedlab.pipeline.ledger import SOURCES, Row, claims_in, read_summary

_LEFT, _RIGHT = -0.2, 1.0  # of the axis
_COLORS = {
    claims.HOLDS: style.GREEN,
    claims.OTHER_SIZE: style.BLUE,
    claims.DEPENDS: style.PURPLE,
    claims.CONTRADICTED: style.RED,
    claims.NO_EFFECT: style.BLACK,
}
_MARKS = {"source": "", "baseline": " †", "ours": " ‡"}
_PUBLISHED: dict[str, Any] = {"color": style.ORANGE, "alpha": 0.5, "linewidth": 7}
_OTHERS: dict[str, Any] = {"color": style.BLACK, "marker": "|", "ls": "", "markersize": 6}


def effects(output: str, *summaries: str) -> None:
    """Write the figure to `output`, an SVG file, and as a PNG file beside it."""
    rows = [row for row in claims.counted(claims_in(*summaries)) if row["effect"]]
    lines: list[Row | str] = []
    for source, studies in SOURCES.items():
        lines += [source, *(row for row in rows if row["study"] in studies)]
    figure, (names, axis, verdicts) = style.panels(
        1, 3, height=0.9 + 0.17 * len(lines), sharey=True, width_ratios=(2.6, 2.8, 1.5)
    )
    names.set_axis_off()
    verdicts.set_axis_off()
    footnotes = set()
    for y, line in enumerate(lines):
        if isinstance(line, str):
            _write(names, 0, y, line, weight="bold")
            continue
        color, value = _COLORS.get(line["verdict"], style.GREY), line["effect"]["value"]
        _write(names, 0.03, y, line["effect"]["label"] + _MARKS[line["origin"]])
        _draw(axis, y, line["effect"], color)
        if value is not None:
            shown = printed(value, ",.1%" if abs(value) < 0.1 else ",.0%")
            _write(verdicts, 0.2, y, shown, ha="right")
        # A star marks a verdict that the interval alone does not explain.
        star = "*" if line["verdict"] == claims.INCONCLUSIVE and line["reason"] else ""
        if star:
            footnotes.add(f"* {line['reason']}")
        _write(verdicts, 0.26, y, line["verdict"] + star, color=color)
    axis.axvline(0, color=style.BLACK, linewidth=0.7)
    axis.set(xlim=(_LEFT - 0.02, _RIGHT + 0.02), ylim=(len(lines) - 0.4, -0.2), yticks=[])
    axis.set_xlabel("Effect, in the direction of the claim")
    axis.xaxis.set_major_formatter(lambda x, _: printed(x, ".0%"))
    axis.spines["left"].set_visible(False)
    keys = {
        "ours, with its 95% interval": Line2D([], [], color=style.GREY, marker="o", markersize=4),
        "ours on other traces": Line2D([], [], **_OTHERS),
        "published size": Line2D([], [], **_PUBLISHED),
    }
    figure.legend(keys.values(), keys.keys(), loc="outside upper center", ncols=3)
    whose = (
        "EPT: energy times violation of the service-level agreement (SLA)    "
        "† a baseline's claim    ‡ our wording of a source's theme"
    )
    runs = list(map(read_summary, summaries))
    quick = "A quick run, which supports no conclusion" * any(r["scale"] == "quick" for r in runs)
    style.stamp(
        figure,
        quick or "\n".join([*sorted(footnotes), whose]),
        any(run["synthetic"] for run in runs),
    )
    for suffix in (".svg", ".png"):
        style.save(figure, Path(output).with_suffix(suffix))


def _draw(axis: Axes, y: int, effect: Row, color: str) -> None:
    axis.axhline(y, color="0.94", linewidth=0.6, zorder=0)
    if published := effect["published"]:
        ends = min(published) - 0.006, max(published) + 0.006  # so that a single figure shows
        axis.plot(ends, [y, y], solid_capstyle="butt", **_PUBLISHED)
    if (value := effect["value"]) is None:
        return
    others = [each for each in effect["others"] if each is not None]
    for other in others:
        off_the_axis: dict[str, Any] = {"marker": "3"} if other < _LEFT else {}
        axis.plot(max(other, _LEFT), y, **_OTHERS | off_the_axis)
    if None not in (effect["low"], effect["high"]):
        axis.hlines(y, effect["low"], effect["high"], color=color, zorder=3)
    marker = "<" if value < _LEFT else "o"  # off the axis
    axis.plot(max(value, _LEFT), y, marker, color=color, markersize=4.5, zorder=4)


def _write(axis: Axes, x: float, y: int, text: str, **look: Any) -> None:
    place = axis.get_yaxis_transform()
    axis.text(x, y, text, transform=place, va="center", size=7, in_layout=False, **look)
