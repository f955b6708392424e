"""SURF's Lisa cluster as published for OpenDC: tasks, CPU readings, measured power and topology.

The readings have no times: each task's follow one another from its start. The meter's times mark
the end of each interval, in milliseconds from the first submission.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.traces.parsing.structured import json_content, parquet_columns
from schedlab.traces.tables import metered
from schedlab.traces.trace import Trace

KIND = metered.KIND
_TASKS = dict.fromkeys(["submission_time", "duration", "cpu_count", "cpu_capacity"], float)


def matches(path: Path) -> bool:
    return all((path / f"{name}.parquet").is_file() for name in ("fragments", "validation"))


def read(path: Path) -> Trace:
    node_mhz, cluster = _topology(path)
    tasks = _tasks(path / "tasks.parquet")
    table = pd.DataFrame(
        {
            "task": tasks["id"],
            "submit_s": tasks["submission_time"],
            "run_s": tasks["duration"] / 1000,
            "cores": tasks["cpu_count"],
            "nodes": np.ceil(tasks["cpu_capacity"] / node_mhz).clip(1, limits.ROWS).astype(int),
        }
    )
    use, skipped = _use(path / "fragments.parquet", table, node_mhz)
    meter = _meter(path / "validation.parquet", table["submit_s"].min())
    details = {**cluster, "tasks_without_readings": len(table) - use["row"].nunique()}
    return Trace(str(path), KIND, "surf", table, skipped, details, {"use": use, "meter": meter})


def _topology(folder: Path) -> tuple[float, dict[str, Any]]:
    file = min(folder.glob("*topology*.json"), default=folder / "topology.json")
    with json_content(file) as topology:
        groups = [hosts for cluster in topology["clusters"] for hosts in cluster["hosts"]]
        if len(groups) != 1:
            raise InputError(f"{file}: expected one kind of host, not {len(groups)}")
        cpu, power, nodes = groups[0]["cpu"], groups[0]["powerModel"], groups[0].get("count", 1)
        node_mhz = float(cpu["coreCount"]) * float(cpu["coreSpeed"]) * cpu.get("count", 1)
        if not (node_mhz > 0 and 1 <= nodes <= limits.ROWS):
            raise ValueError("it needs hosts, with cores that have a speed")
        watts = {"idle_w": float(power["idlePower"]), "full_w": float(power["maxPower"])}
        return node_mhz, {"nodes": int(nodes), **watts}


def _tasks(file: Path) -> pd.DataFrame:
    tasks = parquet_columns(file, {"id": str, **_TASKS})
    if tasks.empty:
        raise InputError(f"{file}: no tasks")
    if (again := tasks["id"].duplicated()).any():
        raise InputError(f"{file}: task {tasks['id'][again].iloc[0]!r} is listed twice")
    span_s = (tasks["submission_time"] + tasks["duration"] / 1000).max()
    limits.check(span_s / 86400, limits.SPAN_DAYS, "days after 1970", file)
    return tasks.sort_values("submission_time", kind="stable", ignore_index=True)


def _use(file: Path, tasks: pd.DataFrame, node_mhz: float) -> tuple[pd.DataFrame, dict[str, int]]:
    readings = parquet_columns(file, {"id": str, "duration": float, "cpu_usage": float})
    codes, ids = pd.factorize(readings["id"])
    row = pd.Index(tasks["task"]).get_indexer(ids)[codes].astype(np.int32)
    length_s = readings["duration"] / 1000
    offset_s = length_s.groupby(row).cumsum() - length_s
    left_s = tasks["run_s"].to_numpy()[row] - offset_s
    use = pd.DataFrame(
        {
            "row": row,
            "offset_s": offset_s,
            "length_s": np.minimum(length_s, left_s),
            "use": readings["cpu_usage"] / (node_mhz * tasks["nodes"].to_numpy()[row]),
        }
    )
    unknown, late = row < 0, (row >= 0) & (left_s <= 0)
    skipped = {
        "reading of an unknown task": int(unknown.sum()),
        "reading after its task's end": int(late.sum()),
    }
    return use[~(unknown | late)].sort_values("row", kind="stable", ignore_index=True), skipped


def _meter(file: Path, origin_s: float) -> pd.DataFrame:
    meter = parquet_columns(file, {"timestamp": float, "power_draw": float})
    meter = meter.sort_values("timestamp", ignore_index=True)
    steps = np.diff(meter["timestamp"])
    if not len(steps) or steps[0] == 0 or np.ptp(steps):
        raise InputError(f"{file}: the meter needs two or more evenly spaced readings")
    time_s = origin_s + (meter["timestamp"] - steps[0]) / 1000
    return pd.DataFrame({"time_s": time_s, "power_w": meter["power_draw"]})
