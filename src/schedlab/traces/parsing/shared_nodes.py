"""Metrics that were kept for each job's own parts of a node, such as its GPUs."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from schedlab.traces.tables import node_metrics


class Part(NamedTuple):
    """One job's readings of one part of a node."""

    name: str
    metric: str
    rule: str  # "sum" or "mean"
    weight: int  # in a mean
    step_s: float
    holding: dict[str, Any]  # the `job`, `node`, `start`, `end` and `cores`
    rows: pd.DataFrame  # `time` and `value`


def combine(source: Path, parts: Sequence[Part]) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """The readings of whole nodes, and the extra tables in which each part stands for a node."""
    by_node: dict[tuple[str, str], list[Part]] = defaultdict(list)
    readings, holders = [], []
    for part in parts:
        host, label = part.holding["node"], f"{part.holding['node']}, {part.name}"
        by_node[host, part.metric].append(part)
        readings.append(part.rows.assign(node=label, metric=part.metric))
        holders.append({**part.holding, "node": label, "host": host, "metric": part.metric})
    whole = (_of_node(own).assign(node=n, metric=m) for (n, m), own in by_node.items())
    rows = pd.concat(readings, ignore_index=True).dropna()
    rows = rows.drop_duplicates(["time", "node", "metric"])
    held = pd.DataFrame(holders).rename(columns={"start": "start_s", "end": "end_s"})
    extras = {
        "parts": node_metrics.build(source, "parts", rows).table,
        "part_jobs": held.sort_values(["node", "start_s"], ignore_index=True),
    }
    return pd.concat(whole), extras


def _of_node(parts: Sequence[Part]) -> pd.DataFrame:
    """Jobs start at different seconds, so each reading is held until its job's next."""
    times = np.unique(np.concatenate([part.rows["time"] for part in parts]))
    pieces = []
    for part in parts:
        own = part.rows["time"].to_numpy()
        if len(own):
            first, last = np.searchsorted(times, [own[0], own[-1] + part.step_s])
            values = part.rows["value"].to_numpy()[own.searchsorted(times[first:last], "right") - 1]
            columns = {"time": times[first:last], "value": values, "weight": part.weight}
            pieces.append(pd.DataFrame(columns).assign(part=part.name))
    if not pieces:
        return pd.DataFrame({"time": [], "value": []})
    held = pd.concat(pieces).groupby(["time", "part"]).first()
    weights = held["weight"] if parts[0].rule == "mean" else 1
    total = (held["value"] * weights).groupby("time").sum(skipna=False)
    divisor = held["weight"].groupby("time").sum() if parts[0].rule == "mean" else 1
    return (total / divisor).rename("value").reset_index()
