"""A batch log cut by time into logs that share no job, and a test of whether two logs do."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.core.units import DAY_S
from schedlab.traces.tables import jobs
from schedlab.traces.trace import Trace

_SHAPE = ["run_s", "request_s", "cores", "user"]
_CHANCE_MATCHES, _CHANCE_SHARE = 10, 0.01  # logs number their jobs alike, so a few may agree


def windows(log: Trace, count: int | None, days: float | None) -> list[Trace]:
    log.expect(jobs.KIND)
    submit_s = log.table["submit_s"].to_numpy()
    if (count is None) == (days is None):
        raise InputError("windows: give either a count or days")
    if days is not None:
        if not 0 < days < math.inf:
            raise InputError(f"days: should be above 0, not {days!r}")
        numbers = np.unique((submit_s - submit_s[0]) // (days * DAY_S))
        starts = submit_s[0] + numbers * days * DAY_S
    elif isinstance(count, int | np.integer) and 1 <= count <= len(submit_s):
        starts = np.unique(submit_s[np.arange(count) * len(submit_s) // count])
    else:
        raise InputError(f"count: should be from 1 to the {len(submit_s):,} jobs, not {count!r}")
    return _cut(log, starts[1:], [f"window {number + 1}" for number in range(len(starts))])


def split_by_time(log: Trace, share: float) -> tuple[Trace, Trace]:
    log.expect(jobs.KIND)
    first, last = log.table["submit_s"].iloc[[0, -1]]
    if not (0 < share < 1 and first < last):
        raise InputError(f"{log.name}: a split needs a share between 0 and 1, and a span of time")
    earlier, later = _cut(log, np.array([first + share * (last - first)]), ["earlier", "later"])
    return earlier, later


def _cut(log: Trace, cuts_s: np.ndarray, names: Sequence[str]) -> list[Trace]:
    """Jobs keep their times. What the reader skipped has no time, so its counts stay whole."""

    def pieces(table: pd.DataFrame) -> list[pd.DataFrame]:
        ends = [0, *np.searchsorted(table["submit_s"], cuts_s), len(table)]
        return [table[ends[n] : ends[n + 1]].reset_index(drop=True) for n in range(len(names))]

    extras, made = {name: pieces(table) for name, table in log.extras.items()}, []
    for number, table in enumerate(pieces(log.table)):
        span_days = float(np.ptp(table["submit_s"].to_numpy())) / DAY_S
        facts = {"users": int(table["user"].nunique()), "span_days": span_days}
        made.append(
            replace(
                log,
                name=f"{log.name}/{names[number]}",
                table=table,
                details=log.details | facts,
                extras={name: each[number] for name, each in extras.items() if len(each[number])},
            )
        )
    return made


def shared_jobs(some: Sequence[Trace], others: Sequence[Trace]) -> tuple[str, str, int] | None:
    """Two logs, one from each side, that have jobs in common, and how many.

    A job is known by its shape together with its time, or else with its name, since a piece of a
    log that was saved apart may count its time from its own start.
    """
    for key in ("time", "job"):
        first, second = (pd.concat(_identities(log, key) for log in s) for s in (some, others))
        sizes = pd.concat([first, second])["log"].value_counts()
        pairs = first.merge(second, on="identity").value_counts(["log_x", "log_y"])
        for (one, other), count in pairs.items():
            by_chance = max(_CHANCE_MATCHES, _CHANCE_SHARE * min(sizes[one], sizes[other]))
            if key == "time" or count > by_chance:
                return one, other, count
    return None


def _identities(log: Trace, key: str) -> pd.DataFrame:
    time = (log.table["submit_s"] + (log.details.get("start_unix_s") or 0)).round(3)
    known_by = log.table.assign(time=time)[[key, *_SHAPE]]
    identities = pd.util.hash_pandas_object(known_by, index=False).unique()
    return pd.DataFrame({"identity": identities, "log": log.name})
