"""The canonical table of workflows: one row for each task.

Its columns are `workflow`, `task` (unique within its workflow), `submit_s` (from the trace's
first submission), `runtime_s` and `cores`. `extras["edges"]` has a row for each dependency, with
the `parent` and the `child` as labels of the table's index, and if the trace has file sizes the
`size_mb` that it carries.

The table may also have a `program`, and columns `runtime_s:KIND` for kinds of machine.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.tally import Tally
from schedlab.traces.trace import Trace

KIND = "task-graph"
ON = "runtime_s:"  # and a kind of machine
MAX_CORES = 10**9
_SPAN_S = limits.SPAN_DAYS * 86_400
_SHOWN = 6  # tasks of a cycle


def build(
    name: str,
    format: str,
    tasks: pd.DataFrame,
    links: pd.DataFrame,
    skipped: Mapping[str, int] | None = None,
    adjusted: Mapping[str, int] | None = None,
    shares: Mapping[str, float] | None = None,
) -> Trace:
    """Check tasks and their dependencies, and make a trace of them.

    `tasks` has the table's columns, with NaN for an unknown number of cores. `links` has
    `workflow`, `parent` and `child`, by name, and perhaps `size_mb`.
    """
    skipped = {reason: int(count) for reason, count in (skipped or {}).items() if count}
    if tasks.empty:
        reasons = "".join(f"; skipped {count}: {reason}" for reason, count in skipped.items())
        raise InputError(f"{name}: no tasks{reasons}")
    limits.check(len(tasks), limits.ROWS, "tasks", name)
    tasks = tasks.reset_index(drop=True)
    submit_s, runtime_s, cores = (
        tasks[column].to_numpy(float) for column in ("submit_s", "runtime_s", "cores")
    )
    refuse(name, tasks, np.isnan(runtime_s), "has no runtime")
    refuse(name, tasks, runtime_s < 0, "has a negative runtime")
    refuse(name, tasks, ~np.isfinite(submit_s), "has no time of submission")
    submit_s = submit_s - submit_s.min()
    too_late = f"ends after the limit of {limits.SPAN_DAYS:,} days"
    refuse(name, tasks, submit_s + runtime_s > _SPAN_S, too_late)
    refuse(name, tasks, cores < 0, "asks for a negative number of cores")
    refuse(name, tasks, cores > MAX_CORES, f"asks for more than {MAX_CORES:,} cores")

    edges = _edges(name, tasks, links)
    _refuse_cycle(name, tasks, edges)
    table = tasks[["workflow", "task"]].astype("str")
    whole_cores = np.fmax(np.ceil(cores), 1).astype(np.int64)
    table = table.assign(submit_s=submit_s, runtime_s=runtime_s, cores=whole_cores)
    table = table.join(tasks[[c for c in tasks if c == "program" or str(c).startswith(ON)]])
    trace = assemble(name, format, table, edges, skipped)
    if adjusted := +Counter(adjusted):
        trace.details["adjusted"] = dict(adjusted)
    if shares is not None and (skipped or adjusted):
        trace.details["share_of_work"] = dict(shares)
    return trace


def tally(tasks: pd.DataFrame) -> Tally:
    """For a reader that skips tasks. One of unknown length is taken for an average one."""
    work = tasks["runtime_s"].where(tasks["runtime_s"] >= 0) * np.fmax(np.ceil(tasks["cores"]), 1)
    return Tally(work.fillna(work.mean()).fillna(0).to_numpy(), {})


def assemble(
    name: str, format: str, table: pd.DataFrame, edges: pd.DataFrame, skipped: dict[str, int]
) -> Trace:
    """A trace of tables that are known to be sound."""
    details: dict[str, Any] = {
        "workflows": int(table["workflow"].nunique()),
        "dependencies": len(edges),
    }
    details |= {"data_mb": float(edges["size_mb"].sum())} if "size_mb" in edges else {}
    return Trace(name, KIND, format, table, skipped, details, {"edges": edges})


def refuse(name: str, tasks: pd.DataFrame, bad: Any, cause: str) -> None:
    """Raise for the first task where `bad` holds."""
    if np.any(bad):
        first = int(np.argmax(bad))
        task, workflow = (str(tasks[column].iloc[first]) for column in ("task", "workflow"))
        raise InputError(f"{name}: task {task!r:.120} of workflow {workflow!r:.120} {cause}")


def _edges(name: str, tasks: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """Dependencies as row numbers, sorted and each given once."""
    workflow, workflows = pd.factorize(tasks["workflow"])
    task, names = pd.factorize(tasks["task"])
    keys = pd.Index(workflow * len(names) + task)
    refuse(name, tasks, keys.duplicated(), "has a duplicate id")

    within = workflows.get_indexer(links["workflow"]) * len(names)
    rows = {}
    for end, other in (("parent", "child"), ("child", "parent")):
        code = names.get_indexer(links[end])
        rows[end] = np.where(code < 0, -1, keys.get_indexer(within + code))
        if (missing := rows[end] < 0).any():
            absent = str(links[end].iloc[int(np.argmax(missing))])
            cause = f"has a missing {end}, {absent!r:.120}"
            refuse(name, links.rename(columns={other: "task"}), missing, cause)
    pairs, first = np.unique(rows["parent"] * len(tasks) + rows["child"], return_index=True)
    edges = pd.DataFrame({"parent": pairs // len(tasks), "child": pairs % len(tasks)})
    if "size_mb" in links and links["size_mb"].any():
        edges["size_mb"] = links["size_mb"].to_numpy(float)[first]
    return edges


def in_cycles(parent: np.ndarray, child: np.ndarray, tasks: int) -> np.ndarray:
    """Whether each dependency, between two row numbers, lies on a cycle."""
    if (parent < child).all():
        return np.zeros(len(parent), bool)
    from scipy.sparse import csgraph, csr_array  # slow to import, and every command loads readers

    matrix = csr_array((np.ones(len(parent)), (parent, child)), shape=(tasks, tasks))
    _, component = csgraph.connected_components(matrix, connection="strong")
    return component[parent] == component[child]


def _refuse_cycle(name: str, tasks: pd.DataFrame, edges: pd.DataFrame) -> None:
    parent, child = edges["parent"].to_numpy(), edges["child"].to_numpy()
    if not (cyclic := in_cycles(parent, child, len(tasks))).any():
        return
    following = dict(zip(parent[cyclic].tolist(), child[cyclic].tolist(), strict=True))
    visited: dict[int, int] = {}
    row = next(iter(following))
    while row not in visited:
        visited[row], row = len(visited), following[row]
    cycle = list(visited)[visited[row] :]
    shown = [f"{str(task)!r:.60}" for task in tasks["task"].iloc[cycle[:_SHOWN]]]
    path = " -> ".join([*shown, *(["..."] if len(cycle) > _SHOWN else []), shown[0]])
    refuse(name, tasks, tasks.index == row, f"is in a cycle: {path}")
