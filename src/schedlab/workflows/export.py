"""Writing a trace in the Workflow Trace Archive's Parquet layout."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from schedlab.core.errors import InputError
from schedlab.core.files import atomic, check_replaceable, write_json
from schedlab.traces.formats import wta
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.trace import Trace
from schedlab.workflows.characterisation import characterise
from schedlab.workflows.graph import Graph, graph_of

_PART = "part.0.parquet"
_INFORMATION = ("total_workflows", "total_tasks", "total_resource_seconds", "workload_description")

# The archive's columns that a trace does not fill. -1 is its mark for unknown.
_UNKNOWN_OF_TASKS = {
    "type": "",
    "resource_type": "core",
    "nfrs": "{}",
    "params": "{}",
    **dict.fromkeys(("submission_site", "user_id", "group_id"), np.int32(-1)),
    **dict.fromkeys(("wait_time", "network_io_time", "disk_io_time"), -1),
    **dict.fromkeys(("energy_consumption", "resource_used"), -1),
    **dict.fromkeys(("memory_requested", "disk_space_requested"), -1.0),
}
_UNKNOWN_OF_WORKFLOWS = {
    "nfrs": "{}",
    "scheduler": "",
    "total_energy_consumption": -1,
    **dict.fromkeys(("total_memory_usage", "total_network_usage", "total_disk_space_usage"), -1.0),
}


def export_wta(trace: TraceOrFrame, folder: str | Path) -> None:
    """Write `tasks/`, `workflows/` and `workload/` in `folder`, replacing only an earlier export.

    The format wants whole milliseconds and numbers as ids. Names go in an added column, `name`.

    Parameters
    ----------
    trace
        Workflows, as from `schedlab.load` or `from_tasks`.
    folder
        Where to write it.

    Examples
    --------
    >>> tasks = {"task": ["a", "b", "c"], "runtime_s": [5, 30, 10], "parents": [[], ["a"], ["a"]]}
    >>> fork = schedlab.workflows.from_tasks(pd.DataFrame(tasks), "fork")
    >>> export_wta(fork, "exported")
    >>> schedlab.load("exported").table["runtime_s"].tolist()
    [5.0, 30.0, 10.0]
    """
    trace = as_trace(trace)
    folder, graph, workflows = Path(folder), graph_of(trace), characterise(trace)
    for file in folder.glob("tasks/*/*.parquet"):
        if file != folder / "tasks" / wta.SCHEMA / _PART:
            raise InputError(f"{file}: would be read as part of the export. Choose another folder")
    about = folder / "workload" / wta.SCHEMA / "generic_information.json"
    for file in (*(folder / table / wta.SCHEMA / _PART for table in ("tasks", "workflows")), about):
        check_replaceable(file, _is_exported, "an export")
    summary = {
        "id": np.arange(len(workflows)),
        "name": pa.array(workflows["workflow"], pa.string()),
        "ts_submit": _ms(workflows["arrival_s"]),
        "task_count": workflows["tasks"],
        "critical_path_length": _ms(workflows["critical_path_s"]),
        "critical_path_task_count": workflows["critical_path_tasks"],
        "approx_max_concurrent_tasks": workflows["parallelism"],
        "total_resources": graph.total(graph.cores),
    }
    _write(folder / "workflows", summary, _UNKNOWN_OF_WORKFLOWS, trace.synthetic)
    _write(folder / "tasks", _tasks(trace, graph), _UNKNOWN_OF_TASKS, trace.synthetic)
    description = "Synthetic: " * trace.synthetic + Path(trace.name).name
    facts = len(workflows), len(trace.table), workflows["work_core_s"].sum(), description
    write_json(about, dict(zip(_INFORMATION, facts, strict=True)))


def _is_exported(file: Path) -> bool:
    """The archive's own tables have no `name`, and its summaries have many more entries."""
    try:
        if file.suffix == ".json":
            return list(json.loads(file.read_bytes())) == list(_INFORMATION)
        schema = pq.read_schema(file)
    except (ValueError, TypeError, OSError):
        return False
    marks = set(schema.metadata or {}) - {wta.SYNTHETIC}  # pandas and Spark leave their own
    return schema.names[:2] == ["id", "name"] and "nfrs" in schema.names and not marks


def _tasks(trace: Trace, graph: Graph) -> dict[str, Any]:
    parents = np.repeat(graph.row, graph.fan_out)[np.argsort(graph.children, kind="stable")]
    submit_s = trace.table["submit_s"]
    return {
        "id": graph.row,
        "name": pa.array(trace.table["task"], pa.string()),
        "workflow_id": graph.workflow,
        "ts_submit": _ms(submit_s - submit_s.min()),
        "runtime": _ms(graph.runtime_s),
        "resource_amount_requested": graph.cores.astype(float),
        "parents": pa.ListArray.from_arrays(np.append(0, graph.parents.cumsum()), parents),
        "children": pa.ListArray.from_arrays(graph.first_child, graph.children),
    }


def _ms(seconds: Any) -> np.ndarray:
    return np.rint(np.asarray(seconds) * 1000).astype(np.int64)


def _write(folder: Path, known: dict[str, Any], unknown: dict[str, Any], synthetic: bool) -> None:
    filled = {column: pa.repeat(value, len(known["id"])) for column, value in unknown.items()}
    table = pa.table(known | filled, metadata={wta.SYNTHETIC: b"true"} if synthetic else None)
    with atomic(folder / wta.SCHEMA / _PART) as scratch:
        pq.write_table(table, scratch)
