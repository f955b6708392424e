"""What delaying tasks by a bounded time saves in carbon, and what it costs."""

import numpy as np
import pandas as pd

from schedlab.core.units import J_PER_KWH
from schedlab.traces.steps import Integral, intensity_over


def emissions_kg(tasks: pd.DataFrame, intensity: pd.DataFrame) -> float:
    """Each task's `joules` are spread evenly over its run."""
    start_s, run_s, joules = tasks[["start_s", "run_s", "joules"]].to_numpy(float).T
    grid = intensity_over(intensity, start_s.min(), (start_s + run_s).max())
    mean_g_per_kwh = grid.between(start_s, start_s + run_s) / np.where(run_s > 0, run_s, 1)
    return float((joules / J_PER_KWH * mean_g_per_kwh).sum() / 1000)


def footprint(
    meter: pd.DataFrame, base_w: float, tasks: pd.DataFrame, intensity: pd.DataFrame
) -> pd.DataFrame:
    """The meter's energy and carbon, split into the tasks', the base and what is left over."""
    time_s = meter["time_s"].to_numpy()
    step_s = time_s[1] - time_s[0]

    def totals(runs: pd.DataFrame) -> list[float]:
        return [runs["joules"].sum() / J_PER_KWH, emissions_kg(runs, intensity)]

    steps = pd.DataFrame({"start_s": time_s, "run_s": step_s})
    parts = {
        "measured": totals(steps.assign(joules=meter["power_w"].to_numpy() * step_s)),
        "tasks": totals(tasks),
        "base": totals(steps.assign(joules=base_w * step_s)),
    }
    table = pd.DataFrame(parts, ["energy_kwh", "carbon_kg"])
    table["unexplained"] = table["measured"] - table["tasks"] - table["base"]
    return table.T.rename_axis("part")


def outcome(tasks: pd.DataFrame, intensity: pd.DataFrame, delay_s: np.ndarray) -> dict[str, float]:
    start_s = tasks["start_s"].to_numpy() + delay_s
    before = emissions_kg(tasks, intensity)
    after = emissions_kg(tasks.assign(start_s=start_s), intensity)
    busy = Integral.of_sum(start_s, start_s + tasks["run_s"].to_numpy(), tasks["nodes"].to_numpy())
    return {
        "saved_kg": before - after,
        "saved_share": 1 - after / before,
        "mean_delay_s": float(delay_s.mean()),
        "delayed_share": float(np.mean(delay_s > 0)),
        "peak_nodes": round(float(np.max(np.diff(busy.totals) / np.diff(busy.edges)))),
    }
