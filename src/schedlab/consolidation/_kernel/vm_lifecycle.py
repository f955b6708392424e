"""VMs that come and go during a run."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel import windows
from schedlab.consolidation._kernel.hosts import count_in
from schedlab.consolidation._kernel.metering import list_busy, wake
from schedlab.consolidation._kernel.placing import assign, find_host, list_destinations
from schedlab.consolidation._kernel.state import NOWHERE, WINDOW, Meter, State, Work
from schedlab.core.kernels import inline, subroutine


@inline
def is_due(changes: Any, done: int, interval: int) -> bool:
    return done < len(changes) and changes[done].interval == interval


@subroutine
def remove_marked(state: State, work: Work, meter: Meter) -> None:
    """Take out the VMs that are `leaving`, and give up their migrations."""
    status, kept = state.status, 0
    for number in state.by_arrival[: status.live_vms]:
        vm = state.vms[number]
        if vm.leaving:
            count_in(state, work, number, vm.planned, -1)
            vm.short_s += meter.readings[vm.host].short_s
            vm.host = vm.planned = NOWHERE
            vm.leaving = vm.migrating = False
        else:
            state.by_arrival[kept] = number
            kept += 1
    status.live_vms, kept = kept, 0
    for move in meter.under_way[: status.under_way]:
        if state.vms[move.vm].migrating:
            meter.under_way[kept] = move
            kept += 1
    status.under_way = kept


@subroutine
def fill_history(state: State, number: int, mips: float) -> None:
    """Give a VM that is on no host's totals a history in which it always demanded this."""
    vm, known = state.vms[number], windows.known(state)
    window = state.vm_windows[windows.start(state, number) :]
    for sample in range(WINDOW):
        window[sample] = mips if sample >= WINDOW - known else 0.0
    vm.window_sum, vm.window_squares, vm.variance = known * mips, known * mips * mips, 0.0


@subroutine
def admit(state: State, work: Work, meter: Meter, overload: Any, price: Any) -> None:
    """Place the VMs that arrive in this interval, after the round's own plan."""
    status = state.status
    for number in state.busy[: status.busy]:
        host = state.hosts[number]
        host.start_power_w = host.power_w if host.vms else state.curves_w[host.curve]
    list_destinations(state, work)
    while is_due(state.arrivals, status.arrived, status.interval):
        number = state.arrivals[status.arrived].vm
        vm = state.vms[number]
        vm.demand, vm.use_mb = vm.assumed_mips, vm.memory_mb
        fill_history(state, number, vm.demand)
        host = vm.recorded_host if state.rules.arrive_as_recorded else NOWHERE
        chosen = NOWHERE if host != NOWHERE else find_host(state, work, overload, price, number)
        if chosen != NOWHERE:
            assign(state, work, number, chosen)
        else:
            meter.intervals[status.interval].without_room += host == NOWHERE
            vm.planned = _roomiest(state, vm) if host == NOWHERE else host
            count_in(state, work, number, vm.planned, 1)
            list_busy(state, meter)
            list_destinations(state, work)
        wake(state, meter, vm.planned)
        vm.host = vm.planned
        vm.first_host = vm.host if vm.first_host == NOWHERE else vm.first_host
        vm.short_s -= meter.readings[vm.host].short_s
        state.by_arrival[status.live_vms] = number
        status.live_vms += 1
        status.arrived += 1
    list_busy(state, meter)


@inline
def _roomiest(state: State, vm: Any) -> int:
    """For a VM that no host takes: the least loaded with memory for it, else the least short."""
    best, least = 0, (np.inf, np.inf)
    for number in range(len(state.hosts)):
        host = state.hosts[number]
        lacking_mb = max(host.used_mb + vm.memory_mb - host.limit_mb, 0.0)
        cost = lacking_mb, (host.demand + vm.demand) / host.capacity
        if vm.cores <= host.cores and cost < least:
            best, least = number, cost
    return best
