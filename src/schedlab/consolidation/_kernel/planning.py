"""One round's plan: relieve the overloaded hosts, then try to empty the others."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.hosts import (
    count_in,
    guests_view,
    host_view,
    list_guests,
    remove_guest,
    show_guests,
)
from schedlab.consolidation._kernel.offers import offer, refresh, withdraw
from schedlab.consolidation._kernel.placing import assign, find_host, list_destinations
from schedlab.consolidation._kernel.state import NOWHERE, Display, State, Work
from schedlab.core import heap
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, subroutine


@inline
def sort_by(work: Work, items: np.ndarray, key: np.ndarray, sign: float) -> None:
    """A stable sort by `sign * key`, in place."""
    for position in range(len(items)):
        work.unsorted[position] = items[position]
        heap.push(work.ranked, position, sign * key[items[position]], position)
    for position in range(len(items)):
        items[position] = work.unsorted[heap.pop(work.ranked, len(items) - position)]


@inline
def log_move(state: State, vm: int, source: int, destination: int) -> Any:
    move = state.moves[state.status.moves]
    move.vm, move.source, move.destination = vm, source, destination
    state.status.moves += 1
    return move


@subroutine
def follow_plan(state: State, work: Work) -> None:
    """Move each VM to the host that the caller has named for it."""
    for number in state.by_arrival[: state.status.live_vms]:
        vm = state.vms[number]
        if vm.told_host != vm.planned:
            vm.planned = vm.told_host
            count_in(state, work, number, vm.host, -1)
            count_in(state, work, number, vm.planned, 1)
            log_move(state, number, vm.host, vm.planned)


@inline
def _ask(state: State, work: Work, policy: Any, parameter: float, host: int) -> bool:
    return policy(host_view(state, work, host, NOWHERE), parameter)


@inline
def _lacks_memory(state: State, host: Any) -> bool:
    over = host.used_mb > host.limit_mb or host.use_mb > host.memory_mb
    return state.rules.enforce_memory and over


@subroutine
def select_vms(
    state: State, work: Work, display: Display, overload: Any, violation: Any, select: Any
) -> int:
    """Take VMs off the overloaded hosts into `work.leaving`, and count them.

    Returns NOWHERE if the selection policy names a VM that is not there.
    """
    rules, count = state.rules, 0
    # Under SLAVDA VMs leave an overloaded host only while it violates the SLA.
    must_relieve = violation if rules.slavda else overload
    parameter = rules.violation if rules.slavda else rules.overload
    for number in state.busy[: state.status.busy]:
        host = state.hosts[number]
        lacks_memory = _lacks_memory(state, host)
        if lacks_memory:
            host.overloaded = True
        elif state.status.told_overloaded:
            host.overloaded = host.vms > 0 and host.told_overloaded > 0
        else:
            host.overloaded = host.vms > 0 and _ask(state, work, overload, rules.overload, number)
        relieve = host.overloaded > 0
        if relieve and rules.slavda and not lacks_memory:
            relieve = _ask(state, work, violation, rules.violation, number)
        if not relieve:
            continue
        guests, first = work.guests[: list_guests(state, work, number)], 0
        show_guests(state, display, host, guests)
        while relieve and first < len(guests):
            check_interrupt()
            choice = select(guests_view(state, display, number, first, len(guests)), rules.select)
            if not 0 <= choice < len(guests) - first:
                state.status.bad_choice = choice
                return NOWHERE
            vm = work.leaving[count] = guests[first + choice]
            remove_guest(display, guests, first, first + choice)
            first += 1
            state.vms[vm].planned = NOWHERE
            count_in(state, work, vm, number, -1)
            count += 1
            relieve = host.vms > 0 and (
                _lacks_memory(state, host) or _ask(state, work, must_relieve, parameter, number)
            )
    return count


@subroutine
def place_vms(state: State, work: Work, overload: Any, price: Any, count: int) -> None:
    """Place the VMs that were selected, largest first. One that fits nowhere stays."""
    list_destinations(state, work)
    sort_by(work, work.leaving[:count], state.vms["demand"], -1.0)
    for vm in work.leaving[:count]:
        source, destination = state.vms[vm].host, find_host(state, work, overload, price, vm)
        if destination == NOWHERE:
            state.vms[vm].planned = source
            count_in(state, work, vm, source, 1)
        else:
            assign(state, work, vm, destination)
            host, move = state.hosts[destination], log_move(state, vm, source, destination)
            move.previous, host.last_move = host.last_move, state.status.moves - 1


@subroutine
def drain_hosts(state: State, work: Work, overload: Any, price: Any, drain: Any) -> None:
    """Try to empty each host that was on and not overloaded, the least loaded first."""
    count = state.status.destinations = 0
    for number in state.busy[: state.status.busy]:
        host = state.hosts[number]
        was_on = host.start_load > 0 if state.rules.delete_idle else host.first_guest != NOWHERE
        if was_on and not (host.overloaded or host.sending):
            offer(state, work, number)
            work.drain_order[count], host.received = number, host.held
            count += 1
    sort_by(work, work.drain_order[:count], state.hosts["start_load"], 1.0)
    for number in work.drain_order[:count]:
        if state.hosts[number].received or state.hosts[number].start_load >= 1:
            continue
        if state.status.told_drain:
            wanted = state.hosts[number].told_to_drain > 0
        else:
            wanted = _ask(state, work, drain, state.rules.drain, number)
        if wanted:
            withdraw(state, work, number)  # for this round, even if it cannot be emptied
            _try_to_empty(state, work, overload, price, number)


@inline
def _try_to_empty(state: State, work: Work, overload: Any, price: Any, host: int) -> None:
    """Plan all of a host's VMs elsewhere, or none of them."""
    status, guests = state.status, work.guests[: list_guests(state, work, host)]
    sort_by(work, guests, state.vms["demand"], -1.0)
    first_move = status.moves
    for vm in guests:
        destination = find_host(state, work, overload, price, vm)
        if destination == NOWHERE:
            for move in state.moves[first_move : status.moves]:
                count_in(state, work, move.vm, move.destination, -1)
                refresh(state, work, move.destination)
            status.moves = first_move
            return
        count_in(state, work, vm, destination, 1)
        refresh(state, work, destination)
        log_move(state, vm, host, destination)
    for move in state.moves[first_move : status.moves]:
        state.vms[move.vm].planned = move.destination
        state.hosts[move.destination].received = True
        count_in(state, work, move.vm, host, -1)
