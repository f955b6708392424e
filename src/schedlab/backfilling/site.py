"""From a cluster file and a workload to the arrays that the engine schedules by."""

import math
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any

import numpy as np
import pandas as pd

from schedlab.backfilling import hardware, names
from schedlab.backfilling._kernel import cluster_state as kernel
from schedlab.backfilling._kernel.cluster_state import NONE, Site
from schedlab.backfilling.cluster import Cluster, Outage, Priority, seconds
from schedlab.backfilling.hardware import RESOURCES
from schedlab.backfilling.options import Options
from schedlab.backfilling.workload import UNLISTED, JobLog
from schedlab.core import limits
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.heap import Entry
from schedlab.core.notes import warn
from schedlab.core.units import DAY_S
from schedlab.traces.left_out import percent
from schedlab.traces.parsing import zones
from schedlab.traces.tables import jobs

_TIER = 2.0**36  # more than any sum of five weights
_MOST_CHANGES = 2**25  # a plan of that size would pass the limit on steps anyway


class ClusterFileWarning(RunWarning):
    """Something in a cluster file has no bearing on the log."""


def make_site(cluster: Cluster, work: JobLog, options: Options) -> Site:
    table = work.trace.table
    _note_unlisted(cluster, work)
    nodes, partitions = _nodes(work)
    demands, tickets = _demands(work)
    widths = demands["nodes"][tickets["demand"]]
    limits.check(widths.sum(), limits.ROWS, "nodes of all jobs together", work.trace.name)
    tickets["first_share"] = widths.cumsum() - widths
    tickets["components"] = table.get("components", 1)
    scheduler = kernel.Scheduler.single(
        reservations={"none": 0, "easy": 1}.get(options.backfill, len(table) + 1),
        coupled=(tickets["components"] != 1).any(),
        stalled_s=np.inf,
        releases=1,  # so that no note of 0 is taken to be true
    )
    users = kernel.Usage.zeros(1)
    if cluster.priority:
        users = _prioritise(cluster.priority, work, widths, scheduler, tickets)
    outages = _outages(cluster, work, options.load, partitions)
    down = (outages["stop_node"] - outages["first_node"]).sum()
    limits.check(down, limits.ROWS // 10, "nodes of all outages together", "cluster")
    # A node's slice doubles as it grows, and pages that are never touched cost nothing.
    most_changes = min(4 * len(nodes) * (2 * len(table) + 2 * len(outages) + 1), _MOST_CHANGES)
    return Site(
        scheduler,
        kernel.Orders.single(told=NONE, first=NONE, refused=NONE),
        nodes,
        partitions,
        demands,
        tickets,
        shares=np.empty(widths.sum(), np.int32),
        changes=kernel.Change.empty(most_changes),
        reserved=kernel.Reservation.empty(len(table)),
        wanted=np.empty(len(demands), np.int32),
        costs=Entry.empty(len(nodes)),
        outages=outages,
        edges_s=np.sort([*outages["start_s"], *outages["end_s"], np.inf]),
        repairs_s=np.sort([*outages["end_s"], np.inf]),
        users=users,
        active=np.empty(len(users), np.int32),
        levels=np.full(len(users) - 1, -np.inf),
        line=kernel.InLine.empty(len(table)),
        told=np.empty(len(table), np.int32),
    )


def _note_unlisted(cluster: Cluster, work: JobLog) -> None:
    if logged := work.partitions_logged:
        _note_unknown(work, "partitions", cluster._numbers(), logged)
        if unlisted := sorted(logged - cluster._numbers().keys()):
            share = percent(work.trace.details["share_of_work"].get(UNLISTED, 0))
            note = f"the cluster file does not list the partitions {unlisted!s:.200}"
            _warn(work, f"{note}, so {share} of the work is skipped")


def _nodes(work: JobLog) -> tuple[np.ndarray, np.ndarray]:
    """The nodes in the file's order, and the partitions."""
    kinds = [(n, kind) for n, each in enumerate(work.partitions) for kind in each._kinds]
    nodes, partitions = kernel.Node.zeros(len(kinds)), kernel.Partition.zeros(len(work.sizes))
    nodes["partition"] = [number for number, _ in kinds]
    for name in ("idle_w", "busy_w"):
        nodes[name] = [getattr(kind, name) or 0 for _, kind in kinds]
    sizes = np.concatenate([hardware.sizes(each, work.resource) for each in work.partitions])
    for name, size in zip(RESOURCES, sizes.T, strict=True):
        nodes[name] = nodes[f"free_{name}"] = size
    nodes = nodes.repeat([kind.count for _, kind in kinds])
    bounds = nodes["partition"].searchsorted(np.arange(len(partitions) + 1))
    partitions["first_node"], partitions["stop_node"] = bounds[:-1], bounds[1:]
    for name in RESOURCES:
        partitions[f"free_{name}"] = np.add.reduceat(nodes[name], bounds[:-1])
    return nodes, partitions


def _demands(work: JobLog) -> tuple[np.ndarray, np.ndarray]:
    """The distinct demands, and a ticket for each job that says which is its own."""
    asked = hardware.demands(work.partitions, work.partition, work.trace.table, work.resource)
    tickets, own = kernel.Ticket.zeros(len(work.partition)), 0
    for column in asked.values():
        codes, distinct = pd.factorize(column)
        own = pd.factorize(own * len(distinct) + codes)[0]
    tickets["demand"], first = own, np.unique(own, return_index=True)[1]
    demands = kernel.Demand.zeros(len(first))
    for name, column in asked.items():
        demands[name] = column[first]
    for name in RESOURCES:
        largest_share = -(-demands[name] // demands["nodes"])
        demands[f"node_{name}"] = np.where(largest_share > 0, largest_share, kernel.UNNEEDED)
    return demands, tickets


def _prioritise(
    priority: Priority, work: JobLog, nodes: np.ndarray, scheduler: Any, tickets: np.ndarray
) -> np.ndarray:
    """Fill in the weights and the tickets, and return the users."""
    table = work.trace.table
    tickets["user"], user_names = names.numbered(table, "user")
    tickets["base"] = _fixed_priority(priority, work, nodes)
    if priority.tiers:
        tickets["tier"] = _TIER * _ranks(work, "partition", priority.tiers, 1)
    _note_unknown(work, "users", priority.shares, user_names)
    shares = np.array([priority.shares.get(name, 1) for name in user_names.tolist()])
    users = kernel.Usage.zeros(len(user_names) + 1)
    users["share"], users["level"] = [*shares / shares.sum(), 1], -np.inf
    scheduler.ranked, scheduler.fair_tree = True, priority.algorithm == "fair-tree"
    scheduler.age, scheduler.max_age_s = priority.age, priority.max_age_days * DAY_S
    scheduler.fair_share = priority.fair_share
    scheduler.memory_s = priority.half_life_days * DAY_S / math.log(2) or math.inf
    if priority.fair_share and len(user_names) < 2:
        _warn(work, "the log does not tell users apart, so fair share changes nothing")
    return users


def _fixed_priority(priority: Priority, work: JobLog, nodes: np.ndarray) -> np.ndarray:
    """The terms that do not change while a job waits."""
    size = work.trace.table["cores"].to_numpy() / work.sizes.sum()
    if all(each.nodes for each in work.partitions):
        size = (size + nodes / sum(kind.count for p in work.partitions for kind in p.nodes)) / 2
    fixed = priority.size * (1 - size if priority.favor_small else size)
    for name in ("queue", "partition"):
        if ranks := getattr(priority, f"{name}s"):
            rank = _ranks(work, name, ranks, 0) / max(ranks.values())
            fixed = fixed + getattr(priority, name) * rank
    return fixed


def _ranks(work: JobLog, column: str, ranks: Mapping[str, float], default: float) -> np.ndarray:
    groups = work.trace.table.get(column, pd.Series("", work.trace.table.index))
    _note_unknown(work, f"{column}s", ranks, groups.unique())
    return groups.map(ranks).astype(float).fillna(default).to_numpy()


def _zone(work: JobLog, instant: float | datetime) -> tzinfo:
    """The log's clock at an instant: an SWF header's, or that of the job nearest in time."""
    table, details = work.trace.table, work.trace.details
    if "time_zone" in details and isinstance(instant, datetime) and not instant.tzinfo:
        if zone := zones.named(details["time_zone"], set()):
            return zone
        raise InputError(
            f"{work.trace.name}: its time zone {details['time_zone']!r:.40} is unknown. "
            "Give outages with their offset from UTC, like 2026-03-02 09:00+01:00"
        )
    if "utc_offset_s" not in table:
        return UTC  # its dates have been read as they were written
    clock_s = details.get("start_unix_s", 0) + table["submit_s"] + table["utc_offset_s"]
    nearest = (clock_s - seconds(instant)).abs().idxmin()
    return timezone(timedelta(seconds=table["utc_offset_s"][nearest]))


def _outages(cluster: Cluster, work: JobLog, load: float, partitions: np.ndarray) -> np.ndarray:
    """One for each partition that an outage takes, in the order in which they become known."""
    if not cluster.outages:
        return kernel.Outage.zeros(0)
    table, rows, idle = work.trace.table, [], 0
    first_s = table["submit_s"].iloc[0]
    last_s = (table["submit_s"] + table["wait_s"].fillna(0) + table["run_s"]).max()
    for item, outage in enumerate(cluster.outages, 1):
        span_s = np.array([seconds(each, _zone(work, each)) for each in (outage.start, outage.end)])
        if isinstance(outage.start, datetime) or span_s[0] > max(last_s, jobs.DATED_FROM_S):
            if "start_unix_s" not in work.trace.details:
                raise InputError(
                    f"{work.trace.name}: the log has no dates. Give outages in seconds"
                )
            span_s = span_s - work.trace.details["start_unix_s"]
        idle += span_s[1] <= first_s or span_s[0] >= last_s
        start_s, end_s = span_s if load == 1 else first_s + (span_s - first_s) / load
        whole = outage.partition is None
        for number in (
            range(len(work.sizes)) if whole else [cluster._numbers()[outage.partition or ""]]
        ):
            known_s = -np.inf if outage.announced else start_s
            down = _down(outage, work, number, partitions[number], f"cluster: outage {item}")
            rows += [(known_s, start_s, end_s, *down)] if any(down[2:]) else []
    if idle:
        _warn(
            work, f"{idle:,} of the {len(cluster.outages):,} outages lie outside the log's period"
        )
    return np.sort(np.array(rows, kernel.Outage.dtype), order="known_s")


def _down(outage: Outage, work: JobLog, number: int, span: Any, which: str) -> tuple[int, ...]:
    """An outage's first node and the one after its last, and the cores and GPUs of each."""
    partition, first, stop = work.partitions[number], span["first_node"], span["stop_node"]
    amounts = {"cores": outage.cores, "gpus": outage.gpus}
    if partition.nodes and any(each is not None for each in amounts.values()):
        raise InputError(f"{which} is of a partition with nodes, so give its number of nodes")
    if outage.nodes is not None and not partition.nodes:
        raise InputError(f"{which} is of a pool, so give its number of {work.resource}")
    if (outage.nodes or 0) > stop - first:
        raise InputError(f"{which} takes {outage.nodes:,} nodes of {stop - first:,}")
    sizes = {name: span[f"free_{name}"] for name in amounts}
    if all(each is None for each in amounts.values()):
        return first if outage.nodes is None else stop - outage.nodes, stop, *sizes.values()
    counted = [name for name in amounts if amounts[name] is not None and sizes[name]]
    if any(sizes.values()) and not counted:
        raise InputError(f"{which} needs its number of {work.resource}")
    if over := [name for name in counted if amounts[name] > sizes[name]]:
        raise InputError(f"{which} takes {amounts[over[0]]:,} {over[0]} of {sizes[over[0]]:,}")
    return first, stop, *(min(amounts[name] or 0, sizes[name]) for name in amounts)


def _note_unknown(work: JobLog, what: str, given: Iterable[str], known: Iterable[str]) -> None:
    if strangers := sorted(set(given) - set(known)):
        _warn(work, f"these {what} of the cluster file have no job: {', '.join(strangers):.200}")


def _warn(work: JobLog, note: str) -> None:
    warn(f"{work.trace.name}: {note}", ClusterFileWarning)
