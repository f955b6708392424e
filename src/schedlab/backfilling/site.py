"""From a cluster file and a workload to the arrays that the engine schedules by."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo

import numpy as np
import pandas as pd

from schedlab.backfilling import names
from schedlab.backfilling._kernel import partitions
from schedlab.backfilling.cluster import Cluster, Priority, seconds
from schedlab.backfilling.workload import UNLISTED, JobLog
from schedlab.core.errors import InputError, RunWarning
from schedlab.core.notes import warn
from schedlab.core.units import DAY_S
from schedlab.traces.left_out import percent
from schedlab.traces.parsing import zones
from schedlab.traces.tables import jobs


class ClusterFileWarning(RunWarning):
    """Something in a cluster file has no bearing on the log."""


def make_site(cluster: Cluster, work: JobLog, load: float, reservations: int) -> partitions.Site:
    table, priority = work.trace.table, cluster.priority
    pools = partitions.Partition.zeros(len(work.sizes))
    pools["free"] = work.sizes
    user, user_names = names.numbered(table, "user")
    tickets, users = partitions.Ticket.zeros(len(table)), partitions.Usage.zeros(len(user_names))
    tickets["partition"], tickets["user"] = work.partition, user
    scheduler = partitions.Scheduler.single(reservations=reservations, ranked=priority is not None)
    if logged := work.partitions_logged:
        _note_unknown(work, "partitions", cluster._numbers(), logged)
        if unlisted := sorted(logged - cluster._numbers().keys()):
            share = percent(work.trace.details["share_of_work"].get(UNLISTED, 0))
            note = f"the cluster file does not list the partitions {unlisted!s:.200}"
            _warn(work, f"{note}, so {share} of the work is skipped")
    if priority:
        tickets["base"] = _fixed_priority(priority, work)
        _note_unknown(work, "users", priority.shares, user_names)
        shares = np.array([priority.shares.get(name, 1) for name in user_names])
        users["share"] = shares / shares.sum()
        scheduler.age, scheduler.max_age_s = priority.age, priority.max_age_days * DAY_S
        scheduler.fair_share = priority.fair_share
        scheduler.memory_s = priority.half_life_days * DAY_S / math.log(2)
        if priority.fair_share and len(users) < 2:
            _warn(work, "the log does not tell users apart, so fair share changes nothing")
    return partitions.Site(scheduler, pools, _outages(cluster, work, load), tickets, users)


def _fixed_priority(priority: Priority, work: JobLog) -> np.ndarray:
    """The terms that do not change while a job waits."""
    table, total = work.trace.table, work.sizes.sum()
    cores = table["cores"].to_numpy()
    size = (total + 1 - cores if priority.favor_small else cores) / total
    fixed = priority.size * size
    for name in ("queue", "partition"):
        if ranks := getattr(priority, f"{name}s"):
            groups = table.get(name, pd.Series("", table.index))
            _note_unknown(work, f"{name}s", ranks, groups.unique())
            rank = groups.map(ranks).astype(float).fillna(0).to_numpy() / max(ranks.values())
            fixed = fixed + getattr(priority, name) * rank
    return fixed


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


def _outages(cluster: Cluster, work: JobLog, load: float) -> np.ndarray:
    """One for each partition that an outage takes, in order of their ends."""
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
        down = getattr(outage, work.resource)
        whole = outage.partition is None
        for number in (
            range(len(work.sizes)) if whole else [cluster._numbers()[outage.partition or ""]]
        ):
            size = work.sizes[number]
            if size and down is None and (outage.cores, outage.gpus) != (None, None):
                raise InputError(f"cluster: outage {item} needs its number of {work.resource}")
            if down is not None and down > size:
                raise InputError(
                    f"cluster: outage {item} takes {down:,} {work.resource} of {size:,}"
                )
            known_s = -np.inf if outage.announced else start_s
            rows.append((known_s, start_s, end_s, number, size if down is None else down))
    if idle:
        _warn(
            work, f"{idle:,} of the {len(cluster.outages):,} outages lie outside the log's period"
        )
    return np.sort(np.array(rows, partitions.Outage.dtype), order="end_s")


def _note_unknown(work: JobLog, what: str, given: Iterable[str], known: Iterable[str]) -> None:
    if strangers := sorted(set(given) - set(known)):
        _warn(work, f"these {what} of the cluster file have no job: {', '.join(strangers):.200}")


def _warn(work: JobLog, note: str) -> None:
    warn(f"{work.trace.name}: {note}", ClusterFileWarning)
