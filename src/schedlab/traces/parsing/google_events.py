"""From the events of the Google 2011 trace to attempts and machines, a part at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.tables.tasks import COLUMNS, OUTCOMES, TASKS_PER_JOB
from schedlab.traces.tally import NoWork

Arrays = dict[str, np.ndarray]

SUBMIT, SCHEDULE, FIRST_END, LAST_END = 0, 1, 2, 6  # the ends are in the order of OUTCOMES
AFTER_THE_END_S = 9e12  # the trace writes 2**63 - 1 microseconds
_OPENS_S = 600.0  # what happened before has time 0
_REMOVE = 1
_LOST, _RUNNING, _PENDING = map(OUTCOMES.index, ("lost", "running", "pending"))


def attempts(
    parts: Iterable[tuple[str, pd.DataFrame]], machine_ids: pd.Index, skipped: Counter[str]
) -> tuple[pd.DataFrame, float, float]:
    """The canonical table, with the times at which the trace starts and ends.

    Only the events of unfinished attempts are carried from one part to the next.
    """
    columns: defaultdict[str, bytearray] = defaultdict(bytearray)
    carried: Arrays = {}
    first_s, first_timed_s, end_s = np.inf, np.inf, 0.0
    for name, part in parts:
        late = part["time_s"] >= AFTER_THE_END_S
        skipped[NoWork("event after the end of the trace")] += int(late.sum())
        time_s = part["time_s"][~late]
        if time_s.min() < end_s:
            raise InputError(f"{name}: it starts before the previous part ends")
        first_s = min(first_s, time_s.min())
        first_timed_s = min(first_timed_s, time_s[time_s > 0].min())
        end_s = max(end_s, time_s.max())
        update = ~late & (part["event"] > LAST_END)
        skipped[NoWork("update of a request")] += int(update.sum())
        events = _in_task_order(carried, part[~late & ~update], machine_ids, skipped)
        closed, carried = _close(events)
        _extend(columns, closed)
    if not end_s > 0:
        raise InputError("the task events span no time")
    # A trace with events before Google's opening time simply counts from its first.
    start_s = _OPENS_S if first_s == 0 and first_timed_s >= _OPENS_S else first_s
    _extend(columns, _cut(carried, end_s))
    return _table(columns, float(start_s), skipped), float(start_s), float(end_s)


def _in_task_order(
    carried: Arrays, part: pd.DataFrame, machine_ids: pd.Index, skipped: Counter[str]
) -> Arrays:
    events = {str(name): column.to_numpy() for name, column in part.items()}
    named = events["machine"] >= 0
    events["machine"] = machine_ids.get_indexer(pd.Index(events["machine"]))
    unknown = named & (events["machine"] < 0) & (events["event"] == SCHEDULE)
    skipped[NoWork("machine that is not in machine_events (its run is kept)")] += int(unknown.sum())
    lacking = np.isnan(events["cpu"] + events["memory"])
    skipped["row without a request (its task is kept)"] += int(lacking.sum())
    if carried:
        events = {name: np.concatenate([carried[name], events[name]]) for name in events}
    order = np.argsort(events["task"], kind="stable")
    return {name: column[order] for name, column in events.items()}


def _pair(events: Arrays) -> tuple[Arrays, np.ndarray]:
    """The attempts, and the attempt of each event. One lasts while its events move it forward."""
    task, stage = events["task"], np.minimum(events["event"], FIRST_END)
    opens = np.ones(len(task), dtype=bool)
    opens[1:] = (task[1:] != task[:-1]) | (stage[1:] <= stage[:-1])
    attempt = np.cumsum(opens) - 1

    def taken(column: str, where: np.ndarray, otherwise: float) -> np.ndarray:
        values = np.full(opens.sum(), otherwise, dtype=events[column].dtype)
        values[attempt[where]] = events[column][where]
        return values

    rows = {
        "task": task[opens],
        "submit_s": events["time_s"][opens],
        "start_s": taken("time_s", stage == SCHEDULE, np.nan),
        "end_s": taken("time_s", stage == FIRST_END, np.nan),
        "began_before": stage[opens] == FIRST_END,  # for now: only its end was seen
        "outcome": taken("event", stage == FIRST_END, FIRST_END + _LOST) - FIRST_END,
        "machine": taken("machine", (stage == SCHEDULE) | (opens & (stage == FIRST_END)), -1),
        "priority": events["priority"][opens],
    }
    for resource in ("cpu", "memory"):  # as it was scheduled, or else as submitted, or as it ended
        known = ~np.isnan(events[resource])
        values = taken(resource, known & (stage == FIRST_END), np.nan)
        for source in (known & (stage == SUBMIT), known & (stage == SCHEDULE)):
            values[attempt[source]] = events[resource][source]
        rows[resource] = values
    return {name: values.astype(COLUMNS[name]) for name, values in rows.items()}, attempt


def _close(events: Arrays) -> tuple[Arrays, Arrays]:
    """The attempts that are over, and the events of the others."""
    rows, attempt = _pair(events)
    # One whose end was not recorded is lost when the task's next attempt begins.
    lost = np.flatnonzero(np.isnan(rows["end_s"][:-1]) & (np.diff(rows["task"]) == 0))
    rows["end_s"][lost] = rows["submit_s"][lost + 1]
    unfinished = np.isnan(rows["end_s"])
    carry = unfinished[attempt]
    closed = {name: column[~unfinished] for name, column in rows.items()}
    return closed, {name: column[carry] for name, column in events.items()}


def _cut(events: Arrays, end_s: float) -> Arrays:
    rows, _ = _pair(events)
    rows["end_s"][:] = end_s
    rows["outcome"][:] = np.where(np.isnan(rows["start_s"]), _PENDING, _RUNNING)
    return rows


def _extend(columns: dict[str, bytearray], rows: Arrays) -> None:
    """Columns grow in place. Many small arrays, once joined, would not give their memory back."""
    for name, values in rows.items():
        columns[name] += values.tobytes()


def _table(columns: dict[str, bytearray], start_s: float, skipped: Counter[str]) -> pd.DataFrame:
    """Put the rows in order of submission, a column at a time, so that none is held twice."""
    rows: dict[str, np.ndarray] = {
        name: np.frombuffer(columns.pop(name), COLUMNS[name]) for name in [*columns]
    }
    # An end alone closes what began before the trace, unless the task was seen earlier.
    alone = rows["began_before"]
    suspects = np.flatnonzero(pd.Series(rows["task"], copy=False).isin(rows["task"][alone]))
    stray = suspects[alone[suspects] & pd.Series(rows["task"][suspects]).duplicated().to_numpy()]
    skipped[NoWork("end of a task that had already ended")] += len(stray)
    rows["submit_s"][alone] = 0
    rows["start_s"][alone & (rows["machine"] >= 0)] = 0
    rows["began_before"] = rows["start_s"] == 0
    rows["submit_s"][stray] = np.inf
    # Ties go by task. The rows come in order of their ends, which a replay must not know.
    order = np.lexsort((rows["task"], rows["submit_s"]))[: len(alone) - len(stray)]
    for name in rows:
        rows[name] = rows[name][order]
        if name.endswith("_s"):
            np.maximum(rows[name], start_s, out=rows[name])
    rows["job"] = rows["task"] // TASKS_PER_JOB
    table = pd.DataFrame({name: rows[name] for name in COLUMNS}, copy=False)
    table["outcome"] = pd.Categorical.from_codes(rows["outcome"], pd.Index(OUTCOMES))
    return table


def machines(
    events: pd.DataFrame, ids: pd.Index, start_s: float, end_s: float
) -> tuple[pd.DataFrame, pd.DataFrame, int]:
    """The machines, their arrivals and removals, and how many of them change size in the span.

    A machine keeps the largest size that it has up to the end, or else the first that it is given.
    """
    events = events.assign(machine=ids.get_indexer(events["id"]), up=events["event"] != _REMOVE)
    seen = events[events["time_s"] <= end_s]
    first = events.groupby("machine")[["platform", "cpu", "memory"]].first()
    sizes = seen.groupby("machine")[["cpu", "memory"]]
    table = sizes.max().combine_first(first)[first.columns]
    table.insert(0, "id", ids)
    before = seen[seen["time_s"] <= start_s].groupby("machine")["up"].last()
    table["up"] = before.reindex(table.index, fill_value=False)
    flips = seen["up"] != seen.groupby("machine")["up"].shift(fill_value=False)
    changes = seen.loc[flips & (seen["time_s"] > start_s), ["time_s", "machine", "up"]]
    resized = int((sizes.nunique() > 1).any(axis=1).sum())
    return table.reset_index(drop=True), changes.reset_index(drop=True), resized
