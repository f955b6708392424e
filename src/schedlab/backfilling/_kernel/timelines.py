"""Each node's expected future: the ends of its jobs, its reservations and its outages."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling._kernel.state import Status
from schedlab.core.kernels import inline, subroutine

_ONE = np.uint64(1)


@inline
def _takes(change: Any) -> bool:
    return (change.cores | change.gpus | change.memory_mb) < 0


@inline
def _first_from(site: Site, node: Any, time_s: float) -> int:
    """The place of a node's first change at this time or later."""
    low, size = np.int64(node.first_change).item(), node.stop_change - node.first_change
    while size > 0:
        half = size >> 1
        low += (site.changes[np.uint64(low + half)].time_s < time_s) * (size - half)
        size = half
    return low


@subroutine
def _grow(site: Site, node: Any) -> bool:
    """Move a node's changes to a slice of twice the room. False if none is left."""
    first, count = site.scheduler.changes, node.stop_change - node.first_change
    site.scheduler.changes += max(2 * count, 2)
    if site.scheduler.changes > len(site.changes):
        return False
    for each in range(count):
        site.changes[first + each] = site.changes[node.first_change + each]
    node.first_change, node.stop_change, node.room = first, first + count, max(2 * count, 2)
    return True


@subroutine
def add(site: Site, number: int, time_s: float, cores: int, gpus: int, memory_mb: int) -> None:
    """Expect a change on a node. Adding its negative takes it back."""
    node, changes = site.nodes[number], site.changes
    if node.stop_change - node.first_change == node.room and not _grow(site, node):
        return
    place, stop = np.uint64(_first_from(site, node, time_s)), np.uint64(node.stop_change)
    change = changes[place]
    if place == stop or change.time_s != time_s:
        for moved in range(stop - place):
            changes[stop - moved] = changes[stop - moved - _ONE]
        change.time_s, change.cores, change.gpus, change.memory_mb = time_s, 0, 0, 0
        node.stop_change += 1
    node.takings -= _takes(change)
    change.cores += cores
    change.gpus += gpus
    change.memory_mb += memory_mb
    node.takings += _takes(change)
    if not (change.cores | change.gpus | change.memory_mb):
        node.stop_change -= 1
        for slot in range(place, np.uint64(node.stop_change)):
            changes[slot] = changes[slot + _ONE]


@inline
def free(site: Site, number: int, cores: int, gpus: int, memory_mb: int) -> None:
    """Add to what a node has free now."""
    node = site.nodes[number]
    partition = site.partitions[node.partition]
    # A node that is down while its jobs run on has less than nothing, which no other makes up for.
    partition.free_cores += max(node.free_cores + cores, 0) - max(node.free_cores, 0)
    partition.free_gpus += max(node.free_gpus + gpus, 0) - max(node.free_gpus, 0)
    partition.free_memory_mb += memory_mb
    node.free_cores += cores
    node.free_gpus += gpus
    node.free_memory_mb += memory_mb


@subroutine
def happen(site: Site, number: int, time_s: float, cores: int, gpus: int, memory_mb: int) -> None:
    """Make a change now that was expected for `time_s`."""
    free(site, number, cores, gpus, memory_mb)
    add(site, number, time_s, -cores, -gpus, -memory_mb)
    site.scheduler.releases += 1


@inline
def has_room(node: Any, demand: Any) -> bool:
    cores, gpus = node.free_cores - demand.node_cores, node.free_gpus - demand.node_gpus
    return (cores | gpus | (node.free_memory_mb - demand.node_memory_mb)) >= 0


@inline
def earliest(
    status: Status, site: Site, node: Any, demand: Any, length_s: float, from_s: float, by_s: float
) -> float:
    """The first time from `from_s` at which a node has room for so long. It gives up at `by_s`."""
    cores, gpus = node.free_cores - demand.node_cores, node.free_gpus - demand.node_gpus
    memory_mb = node.free_memory_mb - demand.node_memory_mb
    start_s = from_s if (cores | gpus | memory_mb) >= 0 else np.inf
    place, takings = np.uint64(node.first_change), np.int64(node.takings).item()
    while place < np.uint64(node.stop_change):
        change = site.changes[place]
        if start_s == np.inf:
            if change.time_s > by_s:
                break
        elif not takings or change.time_s >= start_s + length_s:
            break
        cores, gpus = cores + change.cores, gpus + change.gpus
        memory_mb, takings = memory_mb + change.memory_mb, takings - _takes(change)
        if (cores | gpus | memory_mb) < 0:
            start_s = np.inf
        elif start_s == np.inf:
            start_s = max(from_s, change.time_s)
        place += _ONE
    status.effort += 2 + np.int64(place) - node.first_change
    return start_s


@subroutine
def next_change_s(site: Site, after_s: float) -> float:
    soonest_s = np.inf
    for node in site.nodes:
        place = _first_from(site, node, np.nextafter(after_s, np.inf))
        if place < node.stop_change:
            soonest_s = min(soonest_s, site.changes[place].time_s)
    return soonest_s


@subroutine
def follow_outages(site: Site, now: float) -> None:
    """Plan for those that have become known, and let those begin and end whose time has come."""
    scheduler, outages = site.scheduler, site.outages
    while scheduler.known_outages < len(outages):
        outage = outages[scheduler.known_outages]
        if outage.known_s > now:
            break
        for number in range(outage.first_node, outage.stop_node):
            node = site.nodes[number]
            cores, gpus = min(outage.cores, node.cores), min(outage.gpus, node.gpus)
            add(site, number, outage.start_s, -cores, -gpus, 0)
            add(site, number, outage.end_s, cores, gpus, 0)
        scheduler.known_outages += 1
    if site.edges_s[scheduler.past_edges] <= now:
        for number, node in enumerate(site.nodes):
            for _ in range(_first_from(site, node, np.nextafter(now, np.inf)) - node.first_change):
                due = site.changes[node.first_change]
                happen(site, number, due.time_s, due.cores, due.gpus, due.memory_mb)
    while site.edges_s[scheduler.past_edges] <= now:
        scheduler.past_edges += 1
    while site.repairs_s[scheduler.past_repairs] <= now:
        scheduler.past_repairs += 1
