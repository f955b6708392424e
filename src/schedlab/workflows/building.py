"""Making task-graph traces from the workflows of other traces."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.own_tables import remembered
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace


def select(trace: TraceOrFrame, workflows: Iterable[str]) -> Trace:
    """The named workflows of a trace.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.
    workflows
        The names of those to keep.

    Examples
    --------
    >>> from schedlab.workflows import from_tasks
    >>> tasks = [{"workflow": name, "task": "t", "runtime_s": 5} for name in ("x", "y")]
    >>> select(from_tasks(tasks), ["y"]).table["workflow"].tolist()
    ['y']
    """
    trace = as_trace(trace)
    trace.expect(task_graph.KIND)
    wanted = pd.Index(list(workflows), dtype="str")
    if len(absent := wanted.difference(trace.table["workflow"].unique())):
        raise InputError(f"{trace.name}: no workflow named {absent[0]!r}")
    table = trace.table[trace.table["workflow"].isin(wanted)]
    return _joined(trace.name, [replace(trace, table=table)])


def combine(traces: Sequence[TraceOrFrame], name: str) -> Trace:
    """The workflows of several traces in one, each named after its trace.

    Parameters
    ----------
    traces
        Of workflows, each with a name of its own.
    name
        Of the new trace.

    Examples
    --------
    >>> from schedlab.workflows import from_tasks
    >>> may, june = (from_tasks([{"task": "t", "runtime_s": 5}], name) for name in ("may", "june"))
    >>> combine([may, june], "both").table["workflow"].nunique()
    2
    """
    given = [as_trace(trace) for trace in traces]
    if not given or len({trace.name for trace in given}) < len(given):
        raise InputError(f"{name}: give one or more traces, each with a name of its own")
    renamed = []
    for trace in given:
        trace.expect(task_graph.KIND)
        workflow = f"{trace.name}/" + trace.table["workflow"]
        renamed.append(replace(trace, table=trace.table.assign(workflow=workflow)))
    return _joined(name, renamed)


def _joined(name: str, traces: Sequence[Trace]) -> Trace:
    """Tables end to end, with the edges that lead to their rows renumbered."""
    edges, offset = [], 0
    for trace in traces:
        ends = trace.extras["edges"][["parent", "child"]].to_numpy()
        rows = trace.table.index.get_indexer(ends.ravel()).reshape(-1, 2)
        moved = pd.DataFrame(np.where(rows < 0, -1, rows + offset), columns=["parent", "child"])
        if "size_mb" in trace.extras["edges"]:
            moved["size_mb"] = trace.extras["edges"]["size_mb"].to_numpy()
        edges.append(moved[rows[:, 1] >= 0])
        offset += len(trace.table)
    joined = task_graph.assemble(
        name,
        ", ".join(dict.fromkeys(trace.format for trace in traces)),
        pd.concat([trace.table for trace in traces], ignore_index=True),
        pd.concat(edges, ignore_index=True).fillna(0),
        skipped={},
    )
    return remembered(replace(joined, synthetic=any(trace.synthetic for trace in traces)))
