"""From a trace's tables to the engine's arrays."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.green._kernel import state
from schedlab.green._kernel.state import MILLION
from schedlab.green.options import Options
from schedlab.traces.trace import Trace


class TaskRuns(NamedTuple):
    runs: np.ndarray  # in order of release
    kinds: np.ndarray
    rows: np.ndarray  # each run's row in the trace's table
    left_out: dict[str, int]  # runs that cannot be placed, by cause
    offered_cpu_h: float  # requested by all runs, for as long as the trace has them running


def millionths(values: Any) -> np.ndarray:
    return np.rint(np.asarray(values, dtype=float) * MILLION).astype(np.int64)


def make_machines(trace: Trace, options: Options) -> np.ndarray:
    table = trace.extras["machines"]
    machines = state.Machine.zeros(len(table))
    for resource in ("cpu", "memory"):
        machines[resource] = millionths(table[resource]).clip(1)
        # The margin only undoes rounding: 0.5 x 1.4 is a shade under 0.7.
        machines[f"{resource}_limit"] = machines[resource] * options.overcommit + 1e-6
    machines["saturation"] = machines["cpu"] / options.use_ratio
    machines["state"] = np.where(table["up"], state.ASLEEP, state.DOWN)
    return machines


def make_changes(trace: Trace) -> np.ndarray:
    table = trace.extras["changes"]
    changes = state.Change.zeros(len(table))
    changes["time"] = millionths(table["time_s"] - trace.details["start_s"])
    changes["machine"], changes["up"] = table["machine"], table["up"]
    return changes


def make_workload(trace: Trace, machines: np.ndarray, batch_s: float, recorded: bool) -> TaskRuns:
    table, start_s = trace.table, trace.details["start_s"]
    started = table["start_s"].notna().to_numpy()
    rows = np.flatnonzero(started & table["cpu"].notna() & table["memory"].notna())
    if not len(rows):
        raise InputError(f"{trace.name}: no task with a request is ever scheduled")

    def column(name: str) -> np.ndarray:
        return table[name].to_numpy()[rows]

    kind, kinds = _kinds(
        millionths(column("cpu")), millionths(column("memory")), column("priority")
    )
    start, end = millionths(column("start_s") - start_s), millionths(column("end_s") - start_s)
    offered_cpu_h = float((kinds["cpu"][kind] / MILLION * (end - start)).sum()) / MILLION / 3600
    too_large = ~_fit_somewhere(kinds, machines, recorded)[kind]
    nowhere = ~too_large & (column("machine") < 0) & recorded
    left_out = {
        "without_request": int(started.sum()) - len(rows),
        "too_large": int(too_large.sum()),
        "without_machine": int(nowhere.sum()),
    }
    batch, job = 0 if recorded else round(batch_s * MILLION), column("job")
    horizon = millionths(trace.details["end_s"] - start_s)
    release = np.minimum(-(-start // batch) * batch, horizon) if batch else start
    order = np.lexsort((kind, job, release)) if batch else np.argsort(start, kind="stable")
    order = order[~(too_large | nowhere)[order]]
    if not len(order):
        cause = "larger than any machine" if too_large.all() else "too large or on no known machine"
        raise InputError(f"{trace.name}: nothing to place, as every run is {cause}")
    rows, cut = rows[order], (table["outcome"] == "running").to_numpy()

    runs = state.Run.zeros(len(order))
    runs["release"], runs["since"], runs["kind"] = release[order], start[order], kind[order]
    runs["remaining"] = np.where(cut[rows], state.NEVER, (end - start)[order])
    runs["machine"] = column("machine")
    if batch:
        runs["follows"][1:] = ~np.any([np.diff(key[order]) for key in (kind, job, release)], axis=0)
    return TaskRuns(runs, kinds, rows, left_out, offered_cpu_h)


def _kinds(cpu: np.ndarray, memory: np.ndarray, priority: np.ndarray) -> tuple[Any, np.ndarray]:
    """Each run's kind, and the kinds."""
    shape, _ = pd.factorize(cpu * (memory.max() + 1) + memory)
    kind, distinct = pd.factorize(shape * 256 + priority)
    kinds = state.Kind.zeros(len(distinct))
    for name, values in (("cpu", cpu), ("memory", memory), ("priority", priority)):
        kinds[name][kind] = values
    return kind, kinds


def _fit_somewhere(kinds: np.ndarray, machines: np.ndarray, recorded: bool) -> np.ndarray:
    """Whether some machine, when empty, has room for each kind."""
    cpu, memory = (
        machines[name] if recorded else np.minimum(machines[name], machines[f"{name}_limit"])
        for name in ("cpu", "memory")
    )
    order = np.argsort(cpu)
    most_memory = np.append(np.maximum.accumulate(memory[order][::-1])[::-1], -1)
    return kinds["memory"] <= most_memory[np.searchsorted(cpu[order], kinds["cpu"])]
