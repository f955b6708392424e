"""A task-graph trace from rows in Python, each with a list of its parents."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.traces.own_tables import remembered
from schedlab.traces.tables import task_graph
from schedlab.traces.trace import Trace

_COLUMNS = ("task", "runtime_s", "parents", "workflow", "submit_s", "cores", "input_mb")


def from_tasks(tasks: pd.DataFrame | Sequence[Mapping[str, Any]], name: str = "tasks") -> Trace:
    """A trace of rows with `task` and `runtime_s`.

    Parameters
    ----------
    tasks
        A data frame, or a list of dictionaries. A row may also give `parents` (a list of tasks),
        `workflow`, `submit_s`, `cores`, and `input_mb` (a dictionary of what each parent sends).
        `runtime_s` may be a dictionary too, with a runtime on each kind of machine that can run it.
    name
        Of the trace, and of the workflow of each row that names none.

    Examples
    --------
    >>> chain = [{"task": "a", "runtime_s": 5}, {"task": "b", "runtime_s": 3, "parents": ["a"]}]
    >>> schedlab.simulate("workflows", from_tasks(chain)).metrics["makespan_s"]
    8.0
    """
    given = pd.DataFrame(tasks).reset_index(drop=True)
    if len(extra := given.columns.difference(_COLUMNS)):
        raise unknown("column", extra[0], _COLUMNS)
    rows = given.reindex(columns=_COLUMNS).astype({"workflow": object})
    if rows["task"].isna().any():
        raise InputError(f"{name}: row {rows['task'].isna().argmax() + 1} has no task")
    rows = rows.fillna({"workflow": name, "submit_s": 0}).astype({"workflow": "str", "task": "str"})
    by_kind = rows["runtime_s"].map(lambda each: isinstance(each, Mapping))
    on = pd.DataFrame(list(rows["runtime_s"][by_kind]), rows.index[by_kind]).add_prefix(
        task_graph.ON
    )
    rows = rows.assign(runtime_s=rows["runtime_s"].mask(by_kind)).join(on)
    for column in ("runtime_s", "submit_s", "cores", *on):
        numbers = pd.to_numeric(rows[column], errors="coerce")
        bad = numbers.isna() & rows[column].notna()
        task_graph.refuse(name, rows, bad, f"has no number as its {column}")
        rows[column] = numbers
    for column in on:
        bad = (rows[column] < 0) | np.isinf(rows[column])
        task_graph.refuse(name, rows, bad, f"has a negative or infinite {column}")
    rows["runtime_s"] = rows["runtime_s"].fillna(rows[list(on)].mean(axis=1))
    links = rows[["workflow", "parents", "task"]].explode("parents").dropna()
    links = links.convert_dtypes().astype("str")  # a gap makes floats of whole numbers
    links = links.rename(columns={"parents": "parent", "task": "child"}).assign(size_mb=0.0)
    links = pd.concat([_inputs(name, rows), links])
    return remembered(task_graph.build(name, "table", rows, links))


def _inputs(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    """A task that gets data from another is its child, whether `parents` says so or not."""
    given = rows[rows["input_mb"].notna()]
    bad = given["input_mb"].map(lambda each: not isinstance(each, Mapping))
    task_graph.refuse(name, given, bad, "needs a dictionary as its input_mb, with a size by parent")
    links = pd.DataFrame(
        [
            (workflow, str(parent), task, size)
            for workflow, task, sizes in given[["workflow", "task", "input_mb"]].to_numpy()
            for parent, size in sizes.items()
        ],
        columns=["workflow", "parent", "task", "size_mb"],
    )
    size_mb = pd.to_numeric(links["size_mb"], errors="coerce").astype(float)
    bad = ~(size_mb >= 0) | np.isinf(size_mb)
    task_graph.refuse(name, links, bad, "has an input_mb that is negative or not a number")
    return links.assign(size_mb=size_mb).rename(columns={"task": "child"})
