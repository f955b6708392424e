"""Finding nodes for a job, now or for a reservation. It takes an equal share of each."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import timelines
from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling._kernel.state import Rules, State
from schedlab.backfilling.views import Offer
from schedlab.core import heap
from schedlab.core.kernels import inline, subroutine


@inline
def demand_of(site: Site, job: int) -> Any:
    return site.demands[site.tickets[job].demand]


@inline
def share_of(demand: Any, rank: int) -> tuple[int, int, int]:
    """The cores, GPUs and memory on a job's node of this rank. The first take the remainders."""
    nodes, more = demand.nodes, demand.nodes - 1 - rank
    return (
        (demand.cores + more) // nodes,
        (demand.gpus + more) // nodes,
        (demand.memory_mb + more) // nodes,
    )


@inline
def fits_in_sum(site: Site, demand: Any) -> bool:
    partition = site.partitions[demand.partition]
    return (
        partition.free_cores >= demand.cores
        and partition.free_gpus >= demand.gpus
        and partition.free_memory_mb >= demand.memory_mb
    )


@subroutine
def has_room(state: State, site: Site, demand: Any) -> bool:
    """Whether enough nodes have room now, whatever is reserved on them."""
    if demand.no_room_at == site.scheduler.releases:
        return False
    partition, lacking = site.partitions[demand.partition], demand.nodes
    for number in range(partition.first_node, partition.stop_node):
        lacking -= timelines.has_room(site.nodes[np.uint64(number)], demand)
        if not lacking:
            return True
    state.status.effort += partition.stop_node - partition.first_node
    demand.no_room_at = site.scheduler.releases
    return False


@subroutine
def first_fit(state: State, site: Site, job: int, length_s: float, start_s: float) -> bool:
    """Give a job the first nodes that have room for so long from `start_s`, if there are enough."""
    demand, first, found = demand_of(site, job), site.tickets[job].first_share, 0
    partition = site.partitions[demand.partition]
    for number in range(partition.first_node, partition.stop_node):
        node = site.nodes[np.uint64(number)]
        from_s = timelines.earliest(state.status, site, node, demand, length_s, start_s, start_s)
        if from_s == start_s:
            site.shares[first + found] = number
            found += 1
            if found == demand.nodes:
                return True
    return False


@subroutine
def cheapest(
    state: State, rules: Rules, placement: Any, site: Site, job: int, length_s: float
) -> None:
    """Give a job that fits now the nodes that the placement likes best."""
    demand, now, found = demand_of(site, job), state.status.now, 0
    partition = site.partitions[demand.partition]
    cores, gpus, memory_mb = share_of(demand, 0)
    for number in range(partition.first_node, partition.stop_node):
        node = site.nodes[np.uint64(number)]
        if timelines.earliest(state.status, site, node, demand, length_s, now, now) == now:
            offer = Offer(
                number,
                node.cores,
                node.gpus,
                node.memory_mb,
                node.free_cores,
                node.free_gpus,
                node.free_memory_mb,
                node.idle_w,
                node.busy_w,
                np.int64(job).item(),
                cores,
                gpus,
                memory_mb,
                length_s,
                now,
            )
            heap.push(site.costs, found, placement(offer, rules.placement), number)
            found += 1
    for rank in range(demand.nodes):
        site.shares[site.tickets[job].first_share + rank] = heap.pop(site.costs, found - rank)


@subroutine
def earliest(state: State, site: Site, job: int, length_s: float, from_s: float) -> float:
    """The first time from `from_s` at which enough nodes have room together."""
    demand, soonest = demand_of(site, job), site.costs
    partition = site.partitions[demand.partition]
    while True:
        found, by_s = 0, np.inf  # the heap keeps the soonest nodes, with the last of them on top
        for number in range(partition.first_node, partition.stop_node):
            node = site.nodes[np.uint64(number)]
            start_s = timelines.earliest(state.status, site, node, demand, length_s, from_s, by_s)
            if start_s < by_s:
                if found == demand.nodes:
                    heap.pop(soonest, found)
                    found -= 1
                heap.push(soonest, found, -start_s, number)
                found += 1
                by_s = -soonest[0].key if found == demand.nodes else np.inf
                if by_s == from_s:
                    return from_s
        if by_s == np.inf or partition.stop_node - partition.first_node == 1:
            return by_s
        from_s = by_s  # the other nodes may be taken again by then


@subroutine
def _expect(site: Site, job: int, time_s: float, sign: int) -> None:
    """Begin a job's reservation with -1, or end it with 1.

    It is for the largest share on each node, since the job will need that much room to start.
    """
    demand, first = demand_of(site, job), site.tickets[job].first_share
    cores, gpus, memory_mb = share_of(demand, 0)
    for node in site.shares[first : first + demand.nodes]:
        timelines.add(site, node, time_s, sign * cores, sign * gpus, sign * memory_mb)


@subroutine
def occupy(site: Site, job: int, due_s: float) -> None:
    """Take the nodes that a job has been given."""
    demand, ticket = demand_of(site, job), site.tickets[job]
    ticket.due_s = due_s
    for rank in range(demand.nodes):
        cores, gpus, memory_mb = share_of(demand, rank)
        node = site.shares[ticket.first_share + rank]
        timelines.free(site, node, -cores, -gpus, -memory_mb)
        timelines.add(site, node, due_s, cores, gpus, memory_mb)


@subroutine
def vacate(site: Site, job: int) -> None:
    demand, ticket = demand_of(site, job), site.tickets[job]
    for rank in range(demand.nodes):
        cores, gpus, memory_mb = share_of(demand, rank)
        node = site.shares[ticket.first_share + rank]
        timelines.happen(site, node, ticket.due_s, cores, gpus, memory_mb)


@subroutine
def reserve(site: Site, job: int, from_s: float, until_s: float) -> None:
    """Reserve the nodes that a job has been given, until this pass ends."""
    made = site.reserved[site.scheduler.reserved]
    made.job, made.from_s, made.until_s = job, from_s, until_s
    site.scheduler.reserved += 1
    _expect(site, job, from_s, -1)
    _expect(site, job, until_s, 1)


@subroutine
def cancel_reservations(site: Site, kept: int) -> None:
    """Take back the latest reservations, until only so many are left."""
    while site.scheduler.reserved > kept:
        site.scheduler.reserved -= 1
        made = site.reserved[site.scheduler.reserved]
        _expect(site, made.job, made.until_s, -1)
        _expect(site, made.job, made.from_s, 1)
