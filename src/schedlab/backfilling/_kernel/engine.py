"""EASY backfilling on one pool, compiled. `reference.py` is the same, written to be read."""

from typing import Any

import numpy as np

from schedlab.backfilling._kernel import events, index, machine, molding, preemption, waiting
from schedlab.backfilling._kernel.state import LEFT, History, Rules, State, Status
from schedlab.core.kernels import inline, loop, subroutine


@loop
def run(state: State, history: History, rules: Rules, predictor: Any, order: Any) -> None:
    status = state.status
    while events.advance(state, np.inf):
        changed = rules.moldable or rules.ranked_head  # these choices change with time alone
        while events.end_next(state, history, rules) >= 0:
            changed = True
        changed |= events.correct_predictions(state, rules)
        first_arrival = status.tail
        events.admit_arrivals(state, history, rules, predictor)
        _start_heads(state, rules, order)
        if rules.backfill and status.waiting > 1 and status.narrowest <= status.free:
            index.extend(state)
            # If jobs only arrived, those that could not be backfilled before still cannot.
            first = _first_that_fits(state, status.first if changed else first_arrival)
            if first < status.tail and machine.may_continue(state):
                _reserve(state, rules)
                _backfill(state, rules, order, first)
        waiting.close_gaps(state)


@inline
def _start_heads(state: State, rules: Rules, order: Any) -> None:
    status = state.status
    while status.waiting and (status.free or rules.preempt) and machine.may_continue(state):
        status.head = _first_by_order(state, rules, order) if rules.ranked_head else status.first
        if rules.may_hold and not rules.ranked_head:
            waiting.ask(state, rules, order, status.head)
        if rules.moldable and molding.is_moldable(state, status.head):
            molding.shape_head(state)
        blocked = state.queue[status.head].cores > status.free
        if blocked and not (rules.preempt and preemption.make_room(state)):
            break
        waiting.start(state, status.head)


@subroutine
def _first_by_order(state: State, rules: Rules, order: Any) -> int:
    status = state.status
    best, lowest = status.first, np.inf
    for slot in range(status.first, status.tail):
        if state.queue[slot].cores != LEFT:
            priority = waiting.ask(state, rules, order, slot)
            if priority < lowest:
                best, lowest = slot, priority
    status.effort += 4 * status.waiting
    return best


@inline
def _first_that_fits(state: State, first: int) -> int:
    status, slot = state.status, first
    while slot < status.tail and state.queue[np.uint64(slot)].cores > status.free:
        slot = index.skip(state, slot + 1, status.free, -np.inf)
        status.effort += 1
    if first <= status.first and slot == status.tail:
        status.narrowest = status.free + 1
    return slot


@inline
def _reserve(state: State, rules: Rules) -> None:
    """Find when the head is expected to fit, and the cores that it will then leave over."""
    status = state.status
    extra = status.free - state.queue[status.head].cores
    if rules.preempt:
        extra += preemption.suspendable_cores(state)
    shadow_s, position = status.now, status.running - 1
    while position >= 0:
        job = state.running[position]
        if extra >= 0 and state.jobs[job].due_s > shadow_s:
            break
        if not (rules.preempt and preemption.is_suspendable(state, job)):
            extra += state.jobs[job].cores
            shadow_s = state.jobs[job].due_s
        position -= 1
    status.shadow_s, status.extra = shadow_s, extra
    status.effort += status.running - position


@inline
def _may_backfill(status: Status, entry: Any) -> bool:
    in_time = status.now + entry.length_s <= status.shadow_s
    return (entry.cores <= status.free) & (in_time | (entry.cores <= status.extra))


@inline
def _backfill(state: State, rules: Rules, order: Any, first: int) -> None:
    status, ranked = state.status, state.ranked
    found, slot = 0, first
    while slot < status.tail and status.narrowest <= status.free:
        entry = state.queue[np.uint64(slot)]
        if _may_backfill(status, entry):
            if rules.by_arrival:
                _overtake(state, rules, slot)
            else:
                ranked[found].key = waiting.ask(state, rules, order, slot)
                ranked[found].item = slot
                found += 1
        slot = index.skip(state, slot + 1, min(status.free, status.extra), status.shadow_s)
        status.effort += 1
    if found:
        _backfill_ranked(state, rules, found)


@subroutine
def _backfill_ranked(state: State, rules: Rules, found: int) -> None:
    """Start the best candidate, drop those that no longer may start, and repeat."""
    ranked = state.ranked
    while found and machine.may_continue(state):
        state.status.effort += 2 * found
        best = 0
        for each in range(1, found):
            if ranked[each].key < ranked[best].key:
                best = each
        _overtake(state, rules, ranked[best].item)
        kept = 0
        for each in range(found):
            ranked[kept] = ranked[each]
            kept += _may_backfill(state.status, state.queue[ranked[each].item])
        found = kept


@inline
def _overtake(state: State, rules: Rules, slot: int) -> None:
    status, entry = state.status, state.queue[slot]
    if rules.moldable and molding.is_moldable(state, slot):
        molding.widen(state, slot)
    if status.now + entry.length_s > status.shadow_s:
        status.extra -= entry.cores
    waiting.start(state, slot)
