"""Consolidation: in each round observe, plan, and meter the interval that follows."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel import windows
from schedlab.consolidation._kernel.hosts import count_in, power_at
from schedlab.consolidation._kernel.metering import (
    begin_migrations,
    demand_at,
    meter_interval,
    progress_at,
    read_samples,
)
from schedlab.consolidation._kernel.packing import pack_afresh
from schedlab.consolidation._kernel.planning import drain_hosts, follow_plan, place_vms, select_vms
from schedlab.consolidation._kernel.state import (
    GRAIN,
    HISTORY,
    NOWHERE,
    WINDOW,
    Display,
    Meter,
    State,
    Work,
)
from schedlab.consolidation._kernel.vm_lifecycle import admit, fill_history, is_due, remove_marked
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, lesser, loop


@loop
def run_until(
    end: int,
    state: State,
    work: Work,
    display: Display,
    meter: Meter,
    overload: Any,
    violation: Any,
    select: Any,
    price: Any,
    drain: Any,
) -> bool:
    """Go on to the start of the interval `end`, and stop there just before its round's plan.

    Returns False, at once, if the selection policy names a VM that is not there.
    """
    status, rules = state.status, state.rules
    while status.interval < end:
        check_interrupt()
        status.earlier_moves = status.moves
        if status.interval == 0:  # nothing has been seen yet, so there is no round
            read_samples(state, 0)
        elif status.told_plan:
            follow_plan(state, work)
        elif rules.migrate:
            leaving = select_vms(state, work, display, overload, violation, select)
            if leaving == NOWHERE:
                return False
            place_vms(state, work, overload, price, leaving)
            drain_hosts(state, work, overload, price, drain)
        elif rules.pack_round:
            status.pack_due |= status.interval in (1, rules.pack_round)
            if status.pack_due and not status.under_way:
                pack_afresh(state, work, overload, price)
                status.pack_due = False
        begin_migrations(state, meter)
        if is_due(state.arrivals, status.arrived, status.interval):
            admit(state, work, meter, overload, price)
        _switch_off_vacated(state, work)
        if status.interval or not rules.instant:  # CloudSim does not charge for the first interval
            meter_interval(state, meter)
        status.told_plan = status.told_overloaded = status.told_drain = False
        status.interval += 1
        if status.interval < len(meter.intervals):
            _observe(state, work, meter)
    return True


@inline
def _observe(state: State, work: Work, meter: Meter) -> None:
    status, instant = state.status, state.rules.instant
    if instant:  # the planner sees this interval's samples; otherwise the last one's
        read_samples(state, status.interval)
    _see_newcomers(state, work)
    departed = status.departed
    while is_due(state.departures, status.departed, status.interval):
        vm = state.vms[state.departures[status.departed].vm]
        vm.leaving = vm.host != NOWHERE  # it may have been deleted as idle
        if vm.leaving:
            state.hosts[vm.host].vacated = True
        status.departed += 1
    if state.rules.delete_idle:
        for number in state.by_arrival[: status.live_vms]:
            vm = state.vms[number]
            vm.leaving |= vm.sample + vm.next_sample == 0
    if state.rules.delete_idle or status.departed > departed:
        remove_marked(state, work, meter)
    _observe_vms(state)
    if len(state.memory_samples):
        for number in range(len(state.vms)):
            state.vms[number].use_mb = state.memory_samples[status.interval - 1 + instant, number]
    _observe_hosts(state, work, meter)
    if not instant:  # for the meter
        read_samples(state, status.interval)


@inline
def _see_newcomers(state: State, work: Work) -> None:
    """A VM's first sample also stands for the time before it came."""
    arrival = state.status.arrived - 1
    while arrival >= 0 and state.arrivals[arrival].interval == state.status.interval - 1:
        number = state.arrivals[arrival].vm
        count_in(state, work, number, state.vms[number].planned, -1)
        fill_history(state, number, state.vms[number].sample)
        count_in(state, work, number, state.vms[number].planned, 1)
        arrival -= 1


@inline
def _observe_vms(state: State) -> None:
    """Move the windows on, to the samples that were last read."""
    for number in state.busy[: state.status.busy]:
        # This place becomes the newest of the host before.
        state.host_windows[windows.start(state, number) :][0] = 0.0
    state.status.seen += 1
    length, progress = windows.known(state), progress_at(state, 0.0)
    for number in range(len(state.vms)):
        vm, window = state.vms[number], state.vm_windows[windows.start(state, number) :]
        new, old = vm.sample, np.float64(window[WINDOW - 1 - HISTORY])
        window[WINDOW - 1] = new
        vm.window_sum += new - old
        vm.window_squares += new * new - old * old
        vm.variance = vm.window_squares / length - (vm.window_sum / length) ** 2
        vm.demand = np.rint(demand_at(vm, progress) / GRAIN) * GRAIN


@inline
def _observe_hosts(state: State, work: Work, meter: Meter) -> None:
    """Total each host's guests, and chain them in order of arrival.

    A VM that is still on its way counts as a guest of its destination.
    """
    busy = state.busy[: state.status.busy]
    for number in busy:
        host = state.hosts[number]
        host.demand = host.variance = host.start_load = host.use_mb = 0.0
        host.overloaded = host.sending = False
        host.held = host.ready_s > 0
        host.first_guest, host.start_power_w = NOWHERE, state.curves_w[host.curve]
    for move in meter.under_way[: state.status.under_way]:
        state.hosts[move.source].sending = state.hosts[move.destination].held = True
    for number in state.by_arrival[: state.status.live_vms][::-1]:
        vm = state.vms[number]
        host = state.hosts[np.uint32(vm.planned)]
        vm.next_guest, host.first_guest = host.first_guest, number
        host.demand += vm.demand
        host.variance += vm.variance
        host.use_mb += vm.use_mb
        host.start_load += lesser(vm.demand, vm.cores * host.core_mips)
        state.host_windows[windows.start(state, vm.planned) :][WINDOW - 1] += vm.sample
    for number in busy:
        host = state.hosts[number]
        host.vacated = host.vacated > 0 and not (host.vms or host.sending)
        if host.vms:
            host.start_power_w = power_at(state.curves_w, host, host.start_load)
            host.start_load = min(host.start_load / host.capacity, 1.0)
            host.power_w = power_at(state.curves_w, host, host.demand)
        elif host.vacated:
            work.vacated[state.status.vacated] = number
            state.status.vacated += 1
        else:
            _switch_off_if_unused(state, host)


@inline
def _switch_off_vacated(state: State, work: Work) -> None:
    for number in work.vacated[: state.status.vacated]:
        state.hosts[number].vacated = False
        _switch_off_if_unused(state, state.hosts[number])
    state.status.vacated = 0


@inline
def _switch_off_if_unused(state: State, host: Any) -> None:
    if not (host.vms or host.sending or state.rules.always_on):
        host.on, host.ready_s = False, 0.0
