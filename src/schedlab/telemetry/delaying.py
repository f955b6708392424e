"""What delaying tasks by a bounded time saves in carbon, and what it costs."""

import numpy as np
import pandas as pd

from schedlab.core.units import DAY_S, J_PER_KWH
from schedlab.traces.steps import Integral, intensity_over

_STEP_S = 900  # between the delays that are tried
_SLOT_S = 30  # nodes are reserved in whole slots


def usual_day(intensity: pd.DataFrame, before_s: float, days: int = 28) -> pd.DataFrame:
    """A forecast that knows only the past: the mean for each time of day over the last `days`."""
    clock = intensity["time_s"] % DAY_S
    past = intensity["time_s"].between(before_s - days * DAY_S, before_s, "left")
    means = intensity["g_per_kwh"][past].groupby(clock[past]).mean()
    return intensity.assign(g_per_kwh=clock.map(means).fillna(means.mean()))


def emissions_kg(tasks: pd.DataFrame, intensity: pd.DataFrame, delay_s: np.ndarray) -> np.ndarray:
    """Of each task (rows) at each delay (columns). Its `joules` are spread evenly over its run."""
    start_s = tasks[["start_s"]].to_numpy() + delay_s
    run_s = tasks[["run_s"]].to_numpy()
    grid = intensity_over(intensity, start_s.min(), (start_s + run_s).max())
    mean_g_per_kwh = grid.between(start_s, start_s + run_s) / np.where(run_s > 0, run_s, 1)
    return tasks[["joules"]].to_numpy() / J_PER_KWH * mean_g_per_kwh / 1000


def footprint(
    meter: pd.DataFrame, base_w: float, tasks: pd.DataFrame, intensity: pd.DataFrame
) -> pd.DataFrame:
    """The meter's energy and carbon, split into the tasks', the base and what is left over."""
    time_s = meter["time_s"].to_numpy()
    step_s = time_s[1] - time_s[0]

    def totals(runs: pd.DataFrame) -> list[float]:
        return [runs["joules"].sum() / J_PER_KWH, emissions_kg(runs, intensity, np.zeros(1)).sum()]

    steps = pd.DataFrame({"start_s": time_s, "run_s": step_s})
    parts = {
        "measured": totals(steps.assign(joules=meter["power_w"].to_numpy() * step_s)),
        "tasks": totals(tasks),
        "base": totals(steps.assign(joules=base_w * step_s)),
    }
    table = pd.DataFrame(parts, ["energy_kwh", "carbon_kg"])
    table["unexplained"] = table["measured"] - table["tasks"] - table["base"]
    return table.T.rename_axis("part")


def choose_delays(
    tasks: pd.DataFrame, forecast: pd.DataFrame, bound_s: float, nodes: int
) -> np.ndarray:
    """Give each task in turn, most energy first, its cleanest start at which nodes are free.

    Tasks that have not had their turn keep their nodes, so staying is always possible.
    """
    options_s = np.arange(0, bound_s + 1, _STEP_S)
    shifts = (options_s // _SLOT_S).astype(int)
    expected = emissions_kg(tasks, forecast, options_s)
    # The earliest of equally clean starts wins, whatever the rounding.
    saving = (1 - expected / expected[:, :1].clip(1e-300)).round(9) * (expected[:, :1] > 0)

    start_s, widths = tasks["start_s"] - tasks["start_s"].min(), tasks["nodes"].to_numpy()
    firsts = np.floor(start_s / _SLOT_S).to_numpy(int)
    stops = np.ceil((start_s + tasks["run_s"]) / _SLOT_S).to_numpy(int)
    slots = stops.max() + shifts[-1] + 1
    busy = (np.bincount(firsts, widths, slots) - np.bincount(stops, widths, slots)).cumsum()

    chosen = np.zeros(len(tasks), int)
    order = np.argsort(-tasks["joules"].to_numpy(), kind="stable")
    for task in order[saving.max(axis=1)[order] > 0]:
        first, stop, width = firsts[task], stops[task], widths[task]
        busy[first:stop] -= width
        full = np.flatnonzero(busy[first : stop + shifts[-1]] > nodes - width)
        fits = full.searchsorted(shifts) == full.searchsorted(shifts + stop - first)
        chosen[task] = (saving[task] * fits).argmax()  # 0 unless a start that fits saves
        shift = shifts[chosen[task]]
        busy[first + shift : stop + shift] += width
    return options_s[chosen]


def outcome(tasks: pd.DataFrame, intensity: pd.DataFrame, delay_s: np.ndarray) -> dict[str, float]:
    before = emissions_kg(tasks, intensity, np.zeros(1)).sum()
    after = emissions_kg(tasks, intensity, delay_s[:, None]).sum()
    start_s = tasks["start_s"].to_numpy() + delay_s
    busy = Integral.of_sum(start_s, start_s + tasks["run_s"].to_numpy(), tasks["nodes"].to_numpy())
    return {
        "saved_kg": float(before - after),
        "saved_share": float(1 - after / before),
        "mean_delay_s": float(delay_s.mean()),
        "delayed_share": float(np.mean(delay_s > 0)),
        "peak_nodes": round(float(np.max(np.diff(busy.totals) / np.diff(busy.edges)))),
    }
