"""Simulated waits beside those that the log recorded: in all, by user and by partition."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from schedlab.core.errors import RunWarning
from schedlab.core.notes import warn

FAR_APART = 1.5  # the larger mean over the smaller
_NEGLIGIBLE_S = 60  # a real scheduler takes some seconds to start any job
GROUPS = {"users": "user", "partitions": "partition", "queues": "queue"}


class RecordedWaitWarning(RunWarning):
    """The simulated waits are far from those that the log recorded."""


def summarise(schedule: pd.DataFrame) -> dict[str, float]:
    measured = _statistics(schedule["wait_s"].to_numpy())
    if "recorded_wait_s" in schedule:
        recorded = _statistics(schedule["recorded_wait_s"].dropna().to_numpy())
        measured |= {f"recorded_{name}": value for name, value in recorded.items()}
        measured["recorded_jobs"] = int(schedule["recorded_wait_s"].count())
    return measured


def _statistics(waits_s: np.ndarray) -> dict[str, float]:
    median, high = np.quantile(waits_s, [0.5, 0.95]).tolist()
    return {"mean_wait_s": float(waits_s.mean()), "median_wait_s": median, "p95_wait_s": high}


def by_group(schedule: pd.DataFrame) -> dict[str, Callable[[], pd.DataFrame]]:
    """What makes a table for each kind of group that the log names."""
    named = {name: key for name, key in GROUPS.items() if key in schedule}
    return {name: partial(_by_group, schedule, key) for name, key in named.items()}


def _by_group(schedule: pd.DataFrame, key: str) -> pd.DataFrame:
    """With the most work first."""
    waits = [column for column in ("wait_s", "recorded_wait_s") if column in schedule]
    rows = schedule[waits].assign(core_hours=schedule["run_s"] * schedule["cores"] / 3600)
    groups = rows.groupby(schedule[key], dropna=False)
    columns = {"jobs": groups.size(), "core_hours": groups["core_hours"].sum()}
    for column in waits:
        prefix = column.removesuffix("wait_s")
        levels = groups[column].quantile([0.5, 0.95]).to_numpy().reshape(-1, 2)
        columns[f"{prefix}mean_wait_s"] = groups[column].mean()
        columns[f"{prefix}median_wait_s"], columns[f"{prefix}p95_wait_s"] = levels.T
    table = pd.DataFrame(columns).sort_values("core_hours", ascending=False, kind="stable")
    return table.reset_index()


def warn_if_far_apart(name: str, schedule: pd.DataFrame) -> None:
    if "recorded_wait_s" not in schedule:
        return
    known = schedule["recorded_wait_s"].notna()
    simulated_s, recorded_s = schedule.loc[known, ["wait_s", "recorded_wait_s"]].mean()
    low, high = sorted((simulated_s, recorded_s))
    if high > FAR_APART * low and high - low > _NEGLIGIBLE_S:
        of = "" if known.all() else f" of the {known.sum():,} jobs that have a recorded one"
        note = (
            f"{name}: the simulated mean wait{of} is {simulated_s:,.0f} s, but the log recorded "
            f"{recorded_s:,.0f} s. To come closer, give the machine's size, partitions, outages "
            "and priorities in a file for --cluster"
        )
        warn(note, RecordedWaitWarning)
