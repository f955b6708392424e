"""How long the jobs or tasks of one run waited."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from schedlab.core.study import Result
from schedlab.core.units import DAY_S, HOUR_S
from schedlab.evidence import style
from schedlab.evidence.timeline import line_looks

_MARKS_S = {"1 s": 1, "1 min": 60, "10 min": 600, "1 h": HOUR_S, "1 day": DAY_S}
_MARKS_S |= {"1 week": 7 * DAY_S}


def _waits(result: Result) -> dict[str, np.ndarray]:
    table = next((result.tables[k] for k in ("jobs", "runs", "tasks") if k in result.tables), None)
    if table is None:
        return {}
    if "ready_s" in table:
        table = table.assign(wait_s=table["start_s"] - table["ready_s"])
    columns = {"Simulated": "wait_s", "Recorded": "recorded_wait_s"}
    found = {name: table[key].dropna().to_numpy() for name, key in columns.items() if key in table}
    return {name: waits_s for name, waits_s in found.items() if len(waits_s)}


def in_words(length_s: float) -> str:
    units = (("days", DAY_S), ("hours", HOUR_S), ("minutes", 60))
    name, unit_s = next((unit for unit in units if length_s >= 2 * unit[1]), ("seconds", 1))
    return f"{length_s / unit_s:,.1f} {name}".replace(".0 ", " ")


def wait_table(result: Result) -> pd.DataFrame | None:
    """None for a study in which nothing queues."""
    if not (waits := _waits(result)):
        return None
    rows = ["Mean", "Half started within", "95% started within", "Longest"]
    columns = {
        name: [in_words(s) for s in (waits_s.mean(), *np.quantile(waits_s, [0.5, 0.95, 1]))]
        for name, waits_s in waits.items()
    }
    return pd.DataFrame({"Wait": rows, **columns})


def plot_waits(result: Result) -> Figure | None:
    if not (waits := _waits(result)):
        return None
    grid_s = np.geomspace(1, max(60, *(1.5 * waits_s.max() for waits_s in waits.values())), 400)
    figure, axes = style.panels(height=2.6)
    for number, (name, waits_s) in enumerate(waits.items()):
        started = np.searchsorted(np.sort(waits_s), grid_s, side="right")
        axes.semilogx(grid_s, 100 * started / len(waits_s), label=name, **line_looks(number))
    marks = {name: mark_s for name, mark_s in _MARKS_S.items() if mark_s <= grid_s[-1]}
    axes.set_xticks(list(marks.values()), list(marks))
    axes.minorticks_off()
    axes.set(xlabel="Wait", ylabel="Started by then (%)", ylim=(0, 102))
    axes.legend(loc="lower right")
    style.stamp(figure, result.trace, result.synthetic)
    return figure
