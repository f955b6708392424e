"""The engine for a cluster: partitions, nodes, outages and priorities, and jobs that are held.

`ByPriority` in `reference.py` is the same, written to be read. A stepped run stops at each instant
at which jobs wait, and the next call takes it up there with what `Site.orders` says.
"""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import events, passes, placing, priority, timelines, waiting
from schedlab.backfilling._kernel.cluster_state import LONGEST_HOLD_S, NONE, Site
from schedlab.backfilling._kernel.state import (
    CARBON_ENDED,
    HELD_FOR_EVER,
    SLOWDOWN_BOUND_S,
    TOO_MUCH_EFFORT,
    History,
    Rules,
    State,
)
from schedlab.backfilling.views import TICK_S
from schedlab.core import heap
from schedlab.core.kernels import inline, loop, subroutine


@loop
def run(
    state: State,
    history: History,
    rules: Rules,
    predictor: Any,
    order: Any,
    placement: Any,
    site: Site,
) -> None:
    status, orders = state.status, site.orders
    while orders.asking or events.advance(state, _wake_s(state, site)):
        if not orders.asking:
            _happenings(state, history, rules, predictor, site)
            orders.asking = rules.stepped and _has_choice(state, site)
            if orders.asking or status.fault:
                break
        elif orders.first != NONE:
            slot = _slot_of(state, orders.first)
            site.scheduler.passes += 1
            if passes.try_to_start(state, rules, placement, site, slot):
                orders.first = NONE
                if _has_choice(state, site):
                    break
        if orders.told == NONE:
            passes.schedule(state, rules, order, placement, site, orders.first)
        elif not _obey(state, rules, placement, site):
            return
        orders.asking, orders.told, orders.first = False, NONE, NONE
        _close_instant(state, site)
    if rules.stepped:
        _show_line(state, rules, order, site)


@inline
def _wake_s(state: State, site: Site) -> float:
    """The next repair, or while jobs are held the next tick of the clock."""
    tick_s = state.status.tick_zero_s + (state.status.tick + 1) * TICK_S
    repair_s = site.repairs_s[site.scheduler.past_repairs]
    return min(repair_s, tick_s) if site.scheduler.holding else repair_s


@subroutine
def _happenings(state: State, history: History, rules: Rules, predictor: Any, site: Site) -> None:
    status, scheduler = state.status, site.scheduler
    passed_s, scheduler.metered_s = status.now - scheduler.metered_s, status.now
    scheduler.waited_s += status.waiting * passed_s
    scheduler.fragmented_core_s += scheduler.fragmented_cores * passed_s
    scheduler.fragmented_gpu_s += scheduler.fragmented_gpus * passed_s
    status.tick = int(np.floor((status.now - status.tick_zero_s) / TICK_S + 1e-7))
    if 0 < len(state.carbon) < status.tick:
        status.fault = CARBON_ENDED
    while True:
        job = events.end_next(state, history, rules)
        if job < 0:
            break
        record = state.jobs[job]
        placing.vacate(site, job)
        if scheduler.fair_share:
            priority.hold(site, job, -record.cores, status.now)
        # Counted only now, or a step's cost would give a running job's length away.
        response_s = status.now - record.submit_s
        scheduler.slowdown += max(1.0, response_s / max(record.run_s, SLOWDOWN_BOUND_S))
    while True:
        job = events.correct_next(state, rules)
        if job < 0:
            break
        placing.vacate(site, job)
        placing.occupy(site, job, state.jobs[job].due_s)
    timelines.follow_outages(site, status.now)
    first = status.arrived
    events.admit_arrivals(state, history, rules, predictor)
    for job in range(first, status.arrived):
        passes.want(site, job, 1)


@subroutine
def _close_instant(state: State, site: Site) -> None:
    status, scheduler = state.status, site.scheduler
    waiting.close_gaps(state)
    stalled = scheduler.holding and not status.running
    scheduler.stalled_s = min(scheduler.stalled_s, status.now) if stalled else np.inf
    if status.now - scheduler.stalled_s > LONGEST_HOLD_S:
        status.fault = HELD_FOR_EVER
    if scheduler.changes > len(site.changes):
        status.fault = TOO_MUCH_EFFORT
    if len(site.nodes) > len(site.partitions):
        _measure_fragmentation(state, site)


@inline
def _measure_fragmentation(state: State, site: Site) -> None:
    """All that a partition has free counts, while it would hold a waiting job in sum only."""
    scheduler = site.scheduler
    scheduler.fragmented_cores = scheduler.fragmented_gpus = 0
    for partition in site.partitions:
        partition.fragmented = False
    for number in site.wanted[: scheduler.wanted]:
        demand = site.demands[number]
        partition = site.partitions[demand.partition]
        if partition.fragmented or not placing.fits_in_sum(site, demand):
            continue
        if not placing.has_room(state, site, demand):
            partition.fragmented = True
            scheduler.fragmented_cores += partition.free_cores
            scheduler.fragmented_gpus += partition.free_gpus


@inline
def _has_choice(state: State, site: Site) -> bool:
    status = state.status
    return (
        status.waiting > 1 and status.free > 0 if site.orders.choices_only else status.waiting > 0
    )


@subroutine
def _slot_of(state: State, job: int) -> int:
    """The queue is in order of arrival."""
    low, high = state.status.first, state.status.tail
    while low < high:
        middle = (low + high) >> 1
        if state.queue[middle].job < job:
            low = middle + 1
        else:
            high = middle
    return low


@subroutine
def _obey(state: State, rules: Rules, placement: Any, site: Site) -> bool:
    """Start all the jobs that the caller has named, or if one does not fit, none."""
    orders = site.orders
    for position in range(orders.told):
        if not passes.occupy(state, rules, placement, site, _slot_of(state, site.told[position])):
            for job in site.told[:position]:
                placing.vacate(site, job)
            orders.refused, orders.told = site.told[position], NONE
            return False
    for job in site.told[: orders.told]:
        passes.start(state, site, _slot_of(state, job))
    site.scheduler.holding = passes.find_room(state, site)
    return True


@subroutine
def _show_line(state: State, rules: Rules, order: Any, site: Site) -> None:
    site.scheduler.passes += 1
    found = passes.rank(state, rules, order, site, True, NONE) if site.orders.asking else 0
    site.orders.shown = min(found, site.orders.most_shown)
    for place in range(site.orders.shown):
        slot = heap.pop(state.ranked, found - place)
        site.line[place].job = state.queue[slot].job
        site.line[place].fits = passes.fits_now(state, site, slot)
