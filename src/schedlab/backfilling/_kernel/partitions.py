"""Scheduling under a cluster file. `ByPriority` in `reference.py` is the same, written to be read.

At every instant each partition's queue is ranked and planned afresh, as Slurm does it. The
partitions run in one simulation because a user's fair share counts their use of all of them.
"""

from typing import Any, NamedTuple

import numpy as np

from schedlab.backfilling._kernel import availability, events, machine, waiting
from schedlab.backfilling._kernel.availability import Profile
from schedlab.backfilling._kernel.state import LEFT, History, Rules, State
from schedlab.core import heap
from schedlab.core.kernels import inline, loop, subroutine
from schedlab.core.records import Int32, Struct


class Scheduler(Struct):
    reservations: int  # that a partition may hold: none, one for EASY, or any number
    ranked: int  # whether there is a priority
    age: float  # weights
    fair_share: float
    max_age_s: float
    memory_s: float  # in which past use decays to 1/e
    charged_s: float  # until when use has been added up
    total_use: float
    past_outages: int


class Partition(Struct):
    free: int  # cores that no job holds, though they may be down
    narrowest: int  # of its waiting jobs


class Outage(Struct):
    known_s: float  # from when the scheduler plans for it
    start_s: float
    end_s: float
    partition: int
    cores: int


class Ticket(Struct):
    """What the cluster's rules know of a job."""

    base: float  # the terms of its priority that never change
    partition: Int32
    user: Int32


class Usage(Struct):
    use: float  # core-seconds, decayed
    share: float  # of all users' shares
    cores: int  # held now


class Site(NamedTuple):
    scheduler: Scheduler
    partitions: np.ndarray
    outages: np.ndarray  # in order of their ends
    tickets: np.ndarray
    users: np.ndarray


@loop
def run(
    state: State,
    history: History,
    rules: Rules,
    predictor: Any,
    order: Any,
    profile: Profile,
    site: Site,
) -> None:
    while events.advance(state, _next_repair_s(state, site)):
        if site.scheduler.fair_share:
            _charge(state, site)
        while True:
            job = events.end_next(state, history, rules)
            if job < 0:
                break
            _hold(site, job, -state.jobs[job].cores)
        events.correct_predictions(state)
        events.admit_arrivals(state, history, rules, predictor)
        _find_narrowest(state, site)
        for number in range(len(site.partitions)):
            if site.partitions[number].narrowest <= site.partitions[number].free:
                _begin_profile(state, site, profile, number)
                _schedule(state, rules, order, profile, site, number)
        waiting.close_gaps(state)


@inline
def _next_repair_s(state: State, site: Site) -> float:
    scheduler, outages = site.scheduler, site.outages
    while scheduler.past_outages < len(outages):
        if outages[scheduler.past_outages].end_s > state.status.now:
            return outages[scheduler.past_outages].end_s
        scheduler.past_outages += 1
    return np.inf


@subroutine
def _charge(state: State, site: Site) -> None:
    """Decay each user's past use, and add what their jobs have held since the last instant."""
    scheduler = site.scheduler
    gone = -np.expm1((scheduler.charged_s - state.status.now) / scheduler.memory_s)
    scheduler.charged_s, scheduler.total_use = state.status.now, 0.0
    for user in site.users:
        user.use += gone * (user.cores * scheduler.memory_s - user.use)
        scheduler.total_use += user.use
    state.status.effort += len(site.users)


@inline
def _hold(site: Site, job: int, cores: int) -> None:
    site.partitions[site.tickets[job].partition].free -= cores
    site.users[site.tickets[job].user].cores += cores


@subroutine
def _find_narrowest(state: State, site: Site) -> None:
    for partition in site.partitions:
        partition.narrowest = LEFT
    for entry in state.queue[state.status.first : state.status.tail]:
        partition = site.partitions[site.tickets[entry.job].partition]
        partition.narrowest = min(partition.narrowest, entry.cores)
    state.status.effort += state.status.waiting + len(site.partitions)


@subroutine
def _begin_profile(state: State, site: Site, profile: Profile, number: int) -> None:
    """A partition's availability profile, with its running jobs and the outages that are known."""
    status = state.status
    availability.begin(status, profile, site.partitions[number].free)
    for rank in range(status.running):
        if site.tickets[state.running[status.running - 1 - rank]].partition == number:
            availability.add_end(status, profile, machine.soonest(state, rank))
    for outage in site.outages[site.scheduler.past_outages :]:
        if outage.partition == number and outage.known_s <= status.now < outage.end_s:
            from_s = max(outage.start_s, status.now)
            availability.reserve(status, profile, from_s, outage.end_s, outage.cores)
    status.effort += status.running + len(site.outages)


@inline
def _priority(state: State, site: Site, job: int) -> float:
    scheduler, ticket = site.scheduler, site.tickets[job]
    age = min((state.status.now - state.jobs[job].submit_s) / scheduler.max_age_s, 1.0)
    fairness = 1.0
    if scheduler.total_use > 0:
        user = site.users[ticket.user]
        fairness = np.exp2(-user.use / scheduler.total_use / user.share)
    return np.rint(ticket.base + scheduler.age * age + scheduler.fair_share * fairness)


@subroutine
def _rank(state: State, rules: Rules, order: Any, site: Site, number: int) -> int:
    """Put a partition's waiting jobs into the heap `ranked`, and return their number."""
    found = 0
    for slot in range(state.status.first, state.status.tail):
        entry = state.queue[slot]
        if entry.cores != LEFT and site.tickets[entry.job].partition == number:
            key = 0.0  # ties go to the earlier arrival
            if site.scheduler.ranked:
                key = -_priority(state, site, entry.job)
            elif rules.ranked_head:
                key = order(waiting.candidate(state, slot), rules.order)
            heap.push(state.ranked, found, key, slot)
            found += 1
    state.status.effort += state.status.waiting + 8 * found
    return found


@subroutine
def _schedule(
    state: State, rules: Rules, order: Any, profile: Profile, site: Site, number: int
) -> None:
    status, reserved, allowed = state.status, 0, site.scheduler.reservations
    found = _rank(state, rules, order, site, number)
    while found and profile.steps[0].free >= site.partitions[number].narrowest:
        slot = heap.pop(state.ranked, found)
        entry, found = state.queue[slot], found - 1
        if not machine.may_continue(state):
            return
        if availability.fits_now(status, profile, entry):
            availability.reserve(
                status, profile, status.now, status.now + entry.length_s, entry.cores
            )
            _hold(site, entry.job, entry.cores)
            waiting.start(state, slot)
        elif allowed == 0:
            return
        elif reserved < allowed:
            from_s = availability.earliest(status, profile, entry, np.inf)
            availability.reserve(status, profile, from_s, from_s + entry.length_s, entry.cores)
            reserved += 1
            if reserved == allowed:
                found = _keep_candidates(state, rules, order, profile, found)


@subroutine
def _keep_candidates(state: State, rules: Rules, order: Any, profile: Profile, found: int) -> int:
    """Leave in the heap the jobs that could be backfilled, ranked by any order but fcfs."""
    kept = 0
    for each in range(found):
        key, slot = state.ranked[each].key, state.ranked[each].item
        if availability.fits_now(state.status, profile, state.queue[slot]):
            if not rules.by_arrival:
                key = order(waiting.candidate(state, slot), rules.order)
            heap.push(state.ranked, kept, key, slot)
            kept += 1
    return kept
