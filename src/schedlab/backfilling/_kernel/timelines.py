"""Each node's expected future: the ends of its jobs, its reservations and its outages."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel.cluster_state import NONE, Site
from schedlab.backfilling._kernel.state import Status
from schedlab.core.kernels import inline, subroutine


@subroutine
def add(site: Site, number: int, time_s: float, cores: int, gpus: int, memory_mb: int) -> int:
    """Note a change on a node, and return its place. At one time, gains come before losses."""
    scheduler, node, changes = site.scheduler, site.nodes[number], site.changes
    place = scheduler.spare_change
    if place == NONE:
        place = scheduler.changes
        scheduler.changes += 1
    else:
        scheduler.spare_change = changes[place].after
    takes = min(cores, gpus, memory_mb) < 0
    until_s = np.nextafter(time_s, np.inf) if takes else time_s
    before, after = NONE, np.int64(node.first_change).item()
    while after != NONE and changes[np.uint64(after)].time_s < until_s:
        before, after = after, changes[np.uint64(after)].after
    new = changes[place]
    new.time_s, new.cores, new.gpus, new.memory_mb = time_s, cores, gpus, memory_mb
    new.before, new.after, new.node, new.takes = before, after, number, takes
    if before == NONE:
        node.first_change = place
    else:
        changes[before].after = place
    if after != NONE:
        changes[after].before = place
    node.takings += takes
    return place


@subroutine
def remove(site: Site, place: int) -> None:
    change = site.changes[place]
    node = site.nodes[change.node]
    if change.before == NONE:
        node.first_change = change.after
    else:
        site.changes[change.before].after = change.after
    if change.after != NONE:
        site.changes[change.after].before = change.before
    node.takings -= change.takes
    change.after, site.scheduler.spare_change = site.scheduler.spare_change, place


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
def happen(site: Site, place: int) -> None:
    change = site.changes[place]
    free(site, change.node, change.cores, change.gpus, change.memory_mb)
    remove(site, place)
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
    place, takings, visited = node.first_change, node.takings, 1
    while place != NONE:
        change = site.changes[np.uint64(place)]
        if start_s == np.inf:
            if change.time_s > by_s:
                break
        elif not takings or change.time_s >= start_s + length_s:
            break
        cores, gpus = cores + change.cores, gpus + change.gpus
        memory_mb, takings = memory_mb + change.memory_mb, takings - change.takes
        if (cores | gpus | memory_mb) < 0:
            start_s = np.inf
        elif start_s == np.inf:
            start_s = max(from_s, change.time_s)
        place, visited = change.after, visited + 1
    status.effort += 2 * visited
    return start_s


@subroutine
def next_change_s(site: Site, after_s: float) -> float:
    soonest_s = np.inf
    for node in site.nodes:
        place = node.first_change
        while place != NONE and site.changes[place].time_s <= after_s:
            place = site.changes[place].after
        if place != NONE:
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
        for node in site.nodes:
            while node.first_change != NONE and site.changes[node.first_change].time_s <= now:
                happen(site, node.first_change)
    while site.edges_s[scheduler.past_edges] <= now:
        scheduler.past_edges += 1
    while site.repairs_s[scheduler.past_repairs] <= now:
        scheduler.past_repairs += 1
