"""One pass of a cluster's scheduler: rank the queue, then start or reserve for each job in turn.

Nothing is kept from one pass to the next, as in Slurm. Jobs are known here by their slots in the
queue, in which the components of a heterogeneous job follow one another.
"""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import machine, placing, priority, timelines, waiting
from schedlab.backfilling._kernel.cluster_state import Site
from schedlab.backfilling._kernel.state import LEFT, Rules, State
from schedlab.core import heap
from schedlab.core.kernels import inline, subroutine


@inline
def want(site: Site, job: int, more: int) -> None:
    """Count a job among those that wait with its demand, or with -1 no longer."""
    scheduler, demand = site.scheduler, placing.demand_of(site, job)
    if not demand.waiting:
        site.wanted[scheduler.wanted], demand.position = site.tickets[job].demand, scheduler.wanted
        scheduler.wanted += 1
    demand.waiting += more
    if not demand.waiting:
        scheduler.wanted -= 1
        site.wanted[demand.position] = site.wanted[scheduler.wanted]
        site.demands[site.wanted[demand.position]].position = demand.position


@subroutine
def find_room(state: State, site: Site) -> bool:
    """Mark the partitions that have room for one of their waiting jobs. True if any has."""
    found = False
    for partition in site.partitions:
        partition.has_room = False
    for number in site.wanted[: site.scheduler.wanted]:
        demand = site.demands[number]
        partition = site.partitions[demand.partition]
        if not partition.has_room and placing.fits_in_sum(site, demand):
            partition.has_room = placing.has_room(state, site, demand)
            found |= partition.has_room > 0
    state.status.effort += site.scheduler.wanted + len(site.partitions)
    return found


@inline
def _partition_of(site: Site, job: int) -> Any:
    return site.partitions[placing.demand_of(site, job).partition]


@subroutine
def rank(state: State, rules: Rules, order: Any, site: Site, everyone: bool, first: int) -> int:
    """Put the jobs that might start, or `everyone`, into the heap `ranked`. Returns how many."""
    scheduler, status, found = site.scheduler, state.status, 0
    by_priority = scheduler.ranked and status.waiting > 1
    if by_priority and scheduler.fair_share:
        priority.begin_ranking(state, site)
    any_partition = everyone or scheduler.coupled
    for slot in range(status.first, status.tail):
        entry = state.queue[np.uint64(slot)]
        if entry.cores == LEFT or not (any_partition or _partition_of(site, entry.job).has_room):
            continue
        key = 0.0  # ties go to the earlier arrival
        if entry.job == first:
            key = -np.inf
        elif rules.ranked_head or rules.may_hold:
            key = order(waiting.candidate(state, slot), rules.order)
            status.effort += 8
            key = key if rules.ranked_head or key == np.inf else 0.0
        if by_priority and abs(key) < np.inf:
            key = -priority.of(state, site, entry.job)
        if key == np.inf and not everyone:
            scheduler.holding = True
        elif everyone or site.tickets[entry.job].components:
            heap.push(state.ranked, found, key, slot)
            found += 1
    status.effort += 4 * status.waiting
    return found


@subroutine
def fits_now(state: State, site: Site, slot: int) -> bool:
    """Whether a job could start by itself. A pass only takes resources, so a failure is noted."""
    entry = state.queue[slot]
    demand = placing.demand_of(site, entry.job)
    failed = demand.failed_in == site.scheduler.passes and entry.length_s >= demand.failed_s
    if failed or not (placing.fits_in_sum(site, demand) and placing.has_room(state, site, demand)):
        return False
    if placing.first_fit(state, site, entry.job, entry.length_s, state.status.now):
        return True
    demand.failed_in, demand.failed_s = site.scheduler.passes, entry.length_s
    return False


@subroutine
def occupy(state: State, rules: Rules, placement: Any, site: Site, slot: int) -> bool:
    """Put a job on nodes if it fits. It is then started, or else taken off them again."""
    entry, now = state.queue[slot], state.status.now
    if not placing.first_fit(state, site, entry.job, entry.length_s, now):
        return False
    partition = _partition_of(site, entry.job)
    if rules.by_cost and partition.stop_node - partition.first_node > 1:
        placing.cheapest(state, rules, placement, site, entry.job, entry.length_s)
    placing.occupy(site, entry.job, now + entry.length_s)
    return True


@subroutine
def start(state: State, site: Site, slot: int) -> None:
    """Start a job that occupies its nodes."""
    job, now = state.queue[slot].job, state.status.now
    record = state.jobs[job]
    waiting.start(state, slot)
    want(site, job, -1)
    if site.scheduler.fair_share:
        priority.hold(site, job, record.cores, now)


@subroutine
def try_to_start(state: State, rules: Rules, placement: Any, site: Site, slot: int) -> bool:
    """Start all of a job's components, or none."""
    stop = slot + site.tickets[state.queue[slot].job].components
    if not fits_now(state, site, slot):
        return False
    for each in range(slot, stop):
        if not occupy(state, rules, placement, site, each):
            for placed in range(slot, each):
                placing.vacate(site, state.queue[placed].job)
            return False
    for each in range(slot, stop):
        start(state, site, each)
    return True


@subroutine
def _reserve(state: State, site: Site, slot: int, stop: int) -> None:
    """Reserve nodes for a job's components, at the first time at which all have room."""
    start_s, kept, leader = state.status.now, site.scheduler.reserved, state.queue[slot]
    while machine.may_continue(state):
        start_s = placing.earliest(state, site, leader.job, leader.length_s, start_s)
        if start_s == np.inf:
            return
        each = slot
        while each < stop:
            entry = state.queue[each]
            if not placing.first_fit(state, site, entry.job, entry.length_s, start_s):
                break
            placing.reserve(site, entry.job, start_s, start_s + entry.length_s)
            each += 1
        if each == stop:
            return
        placing.cancel_reservations(site, kept)
        start_s = timelines.next_change_s(site, start_s)


@subroutine
def _any_fits(state: State, site: Site, found: int) -> bool:
    for each in range(found - 1, -1, -1):
        state.status.effort += 1
        if fits_now(state, site, state.ranked[each].item):
            return True
    return False


@inline
def _blocked(state: State, site: Site, slot: int, stop: int) -> tuple[int, int]:
    """The fewest and the most jobs that wait ahead of a job in any of its partitions."""
    fewest, most = LEFT, 0
    for each in range(slot, stop):
        blocked = _partition_of(site, state.queue[each].job).blocked
        fewest, most = min(fewest, blocked), max(most, blocked)
    return fewest, most


@subroutine
def schedule(
    state: State, rules: Rules, order: Any, placement: Any, site: Site, first: int
) -> None:
    scheduler, allowed = site.scheduler, site.scheduler.reservations
    scheduler.passes += 1
    scheduler.holding, room = False, find_room(state, site)
    found = rank(state, rules, order, site, False, first) if room else 0
    for partition in site.partitions:
        partition.blocked = 0
    while found and room and machine.may_continue(state):
        slot = heap.pop(state.ranked, found)
        job, found = state.queue[slot].job, found - 1
        stop, partition = slot + site.tickets[job].components, _partition_of(site, job)
        if not (partition.has_room or scheduler.coupled):
            continue
        fewest, most = _blocked(state, site, slot, stop)
        if (allowed or not most) and try_to_start(state, rules, placement, site, slot):
            room = find_room(state, site)
            continue
        if fewest < allowed:
            if not _any_fits(state, site, found):
                break  # a reservation matters only to a job that could start
            _reserve(state, site, slot, stop)
        before = partition.blocked
        for each in range(slot, stop):
            _partition_of(site, state.queue[each].job).blocked += 1
        if before < max(allowed, 1) <= partition.blocked:
            found = _keep_candidates(state, rules, order, site, job, found)
    placing.cancel_reservations(site, 0)


@subroutine
def _keep_candidates(
    state: State, rules: Rules, order: Any, site: Site, head: int, found: int
) -> int:
    """Of the head's partition, leave in the heap only the jobs that could be backfilled."""
    number, kept = placing.demand_of(site, head).partition, 0
    for each in range(found):
        key, slot = state.ranked[each].key, state.ranked[each].item
        job = state.queue[slot].job
        if placing.demand_of(site, job).partition == number and site.tickets[job].components == 1:
            if not (site.scheduler.reservations and fits_now(state, site, slot)):
                continue
            if not (rules.by_arrival or rules.ranked_head):
                key = order(waiting.candidate(state, slot), rules.order)
        heap.push(state.ranked, kept, key, slot)
        kept += 1
    state.status.effort += 4 * found
    return kept
