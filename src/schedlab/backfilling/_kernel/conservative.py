"""Conservative backfilling: every job gets a reservation as it arrives, and none is ever delayed.

When a job ends early, each reservation in turn moves as far forward as the others allow. Only a job
that outlives its prediction can push one back: then all are made afresh.
"""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import availability, events, machine, waiting
from schedlab.backfilling._kernel.availability import Profile
from schedlab.backfilling._kernel.state import LEFT, History, Rules, State
from schedlab.core import heap
from schedlab.core.kernels import inline, loop, subroutine


@loop
def run(
    state: State, history: History, rules: Rules, predictor: Any, order: Any, profile: Profile
) -> None:
    status, wake_s = state.status, np.inf
    availability.reset(state, profile)
    while events.advance(state, wake_s):
        early = False
        while True:
            job = events.end_next(state, history, rules)
            if job < 0:
                break
            if state.jobs[job].due_s > status.now:
                ended = state.jobs[job]
                availability.give_back(status, profile, status.now, ended.due_s, ended.cores)
                early = True
        availability.forget_the_past(status, profile)
        overran = events.correct_predictions(state, rules)
        if overran:
            availability.reset(state, profile)
        if overran or early:
            _reserve_waiting(state, rules, order, profile, status.first, overran)
        first_arrival = status.tail
        events.admit_arrivals(state, history, rules, predictor)
        _reserve_waiting(state, rules, order, profile, first_arrival, True)
        if machine.may_continue(state):
            wake_s = _start_reserved(state)


@subroutine
def _reserve_waiting(
    state: State, rules: Rules, order: Any, profile: Profile, first: int, afresh: bool
) -> None:
    """Reserve for the jobs from `first` on, or if not `afresh` move their reservations forward."""
    status, found = state.status, 0
    for slot in range(first, status.tail):
        if state.queue[slot].cores == LEFT:
            continue
        if not rules.by_arrival:
            priority = waiting.ask(state, rules, order, slot)
            heap.push(state.ranked, found, priority, slot)
            found += 1
        elif machine.may_continue(state):
            _reserve(state, profile, slot, afresh)
    while found and machine.may_continue(state):
        _reserve(state, profile, heap.pop(state.ranked, found), afresh)
        found -= 1


@inline
def _reserve(state: State, profile: Profile, slot: int, afresh: bool) -> None:
    status, entry = state.status, state.queue[slot]
    job = state.jobs[entry.job]
    held_s = np.inf if afresh else job.due_s
    job.due_s = availability.earliest(status, profile, entry, held_s)
    if job.due_s < held_s:
        end_s, held_end_s = job.due_s + entry.length_s, held_s + entry.length_s
        # Where the new reservation overlaps the old, nothing changes.
        availability.reserve(status, profile, job.due_s, min(end_s, held_s), entry.cores)
        if not afresh:
            availability.give_back(status, profile, max(end_s, held_s), held_end_s, entry.cores)


@subroutine
def _start_reserved(state: State) -> float:
    """Start the jobs whose reservation has come, and return the time of the next one."""
    status, wake_s = state.status, np.inf
    status.effort += status.tail - status.first
    for slot in range(status.first, status.tail):
        if state.queue[slot].cores != LEFT:
            reserved_s = state.jobs[state.queue[slot].job].due_s
            if reserved_s <= status.now:
                waiting.start(state, slot)
            else:
                wake_s = min(wake_s, reserved_s)
    waiting.close_gaps(state)
    return wake_s
