"""What partitions have, and on how many of their nodes each job runs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from schedlab.backfilling.cluster import MAX_MEMORY_MB, Partition

RESOURCES = ("cores", "gpus", "memory_mb")


def total(partition: Partition, name: str) -> int:
    return sum(kind.count * (getattr(kind, name) or 0) for kind in partition._kinds)


def counts(partition: Partition, name: str, resource: str) -> bool:
    """Whether jobs can lack this there. `resource` is what their widths count."""
    if name in ("cores", resource):
        return name == resource
    described = getattr(partition._kinds[0], name) is not None
    return described or (name == "gpus" and bool(partition.nodes))  # such a node has none


def sizes(partition: Partition, resource: str) -> np.ndarray:
    """A row of the `RESOURCES` for each kind of node, with 0 for what is not counted."""
    counted = [counts(partition, name, resource) for name in RESOURCES]
    given = [[getattr(kind, name) or 0 for name in RESOURCES] for kind in partition._kinds]
    return np.array(given, np.int64) * counted


def asked(table: pd.DataFrame, resource: str) -> np.ndarray:
    """A row of the `RESOURCES` for each job, in whole units."""
    columns = [_whole(table, name) for name in RESOURCES]
    if resource == "gpus":
        columns[:2] = 0 * columns[0], columns[0]
    return np.column_stack(columns)


def _whole(table: pd.DataFrame, name: str) -> np.ndarray:
    """A column rounded up, with 0 for whatever is not known."""
    given = table[name].to_numpy(float) if name in table else np.zeros(len(table))
    return np.ceil(np.nan_to_num(given).clip(0, 10 * MAX_MEMORY_MB)).astype(np.int64)


def demands(
    partitions: Sequence[Partition], partition: np.ndarray, table: pd.DataFrame, resource: str
) -> dict[str, np.ndarray]:
    """Each job's `partition`, its `nodes` or 0 if it fits on none, and its `RESOURCES` in all."""
    amounts, nodes = asked(table, resource), np.zeros(len(table), np.int64)
    most = amounts[:, :2].max(axis=1)  # a job has a core or a GPU on each of its nodes
    logged = np.minimum(_whole(table, "nodes"), most)
    for number, rows in pd.Series(partition).groupby(partition).indices.items():
        if number >= 0:
            each = partitions[number]
            amounts[rows] *= [counts(each, name, resource) for name in RESOURCES]
            wanted = logged[rows] if each.nodes else np.ones(len(rows), np.int64)
            nodes[rows] = _fitting_nodes(each, resource, amounts[rows], wanted)
    nodes[nodes > most] = 0
    return {"partition": partition, "nodes": nodes, **dict(zip(RESOURCES, amounts.T, strict=True))}


def _fitting_nodes(
    partition: Partition, resource: str, amounts: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """The `wanted` number of nodes, or where that is 0 the fewest that hold a job. 0 if none do."""
    needed = np.empty((len(amounts), len(partition._kinds)))  # of each kind, were there enough
    with np.errstate(divide="ignore", invalid="ignore"):
        for kind, size in enumerate(sizes(partition, resource)):
            needed[:, kind] = np.ceil(np.where(amounts > 0, amounts / size, 0)).max(axis=1)
    order = needed.argsort(axis=1)
    needed = np.take_along_axis(needed, order, axis=1)
    # A node that holds a job's share of so many nodes also holds its share of more.
    there = np.array([kind.count for kind in partition._kinds])[order].cumsum(axis=1)
    tried = np.where(wanted[:, None] > 0, wanted[:, None], needed)
    fewest = np.where((needed <= tried) & (tried <= there), tried, np.inf).min(axis=1)
    return np.where(fewest < np.inf, fewest, 0).astype(np.int64)
