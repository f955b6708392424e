"""Energy and SLA accounting for one interval, while hosts wake and migrations run, and after."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.hosts import power_at
from schedlab.consolidation._kernel.state import Meter, State
from schedlab.core.kernels import inline, lesser, subroutine

MIGRATION_COST = 0.1  # of a VM's CPU: it loses this, and its destination bears it
INSTANT_DELAY_S = 0.1  # CloudSim's rounds run this long after the sample


@inline
def progress_at(state: State, time_s: float) -> float:
    """How far demands are on their way to the next sample, `time_s` after the round."""
    return min((time_s + INSTANT_DELAY_S) / state.rules.interval_s, 1.0) * state.rules.instant


@inline
def demand_at(vm: Any, progress: float) -> float:
    return vm.sample + (vm.next_sample - vm.sample) * progress


@inline
def read_samples(state: State, interval: int) -> None:
    for number in range(len(state.vms)):
        vm = state.vms[number]
        vm.sample, vm.next_sample = (
            state.samples[interval, number],
            state.samples[interval + 1, number],
        )


@subroutine
def list_busy(state: State, meter: Meter) -> None:
    count = np.uint64(0)
    for number in range(len(state.hosts)):
        state.busy[count] = number
        count += np.uint64((state.hosts[number].vms > 0) | (meter.readings[number].occupied > 0))
    state.status.busy = int(count)


@inline
def wake(state: State, meter: Meter, number: int) -> None:
    """Switch a host on, if it is off. All the energy of that is charged at once."""
    host, totals = state.hosts[number], meter.intervals[state.status.interval]
    if not host.on:
        host.on, host.ready_s = True, host.wake_s
        totals.wakeups += 1
        totals.energy_j += host.wake_j
        meter.readings[number].wakeups += 1
        meter.readings[number].energy_j += host.wake_j


@subroutine
def begin_migrations(state: State, meter: Meter) -> None:
    """Put this round's moves under way. A VM waits until both of its hosts are up."""
    status = state.status
    for move in state.moves[status.earlier_moves : status.moves]:
        vm = state.vms[move.vm]
        wake(state, meter, move.destination)
        vm.starts_s = max(state.hosts[vm.host].ready_s, state.hosts[move.destination].ready_s)
        vm.migrating, vm.ends_s = True, vm.starts_s + vm.migration_s
        meter.under_way[status.under_way] = move
        status.under_way += 1
    meter.intervals[status.interval].migrations = status.moves - status.earlier_moves
    for move in meter.under_way[: status.under_way]:
        meter.readings[move.source].occupied = meter.readings[move.destination].occupied = True
        state.hosts[move.source].sending = True
    list_busy(state, meter)


@subroutine
def meter_interval(state: State, meter: Meter) -> None:
    """Account for an interval in stretches, each ending when a host is up or migrations end."""
    start_s, interval_s = 0.0, state.rules.interval_s
    while start_s < interval_s:
        moves, end_s = meter.under_way[: state.status.under_way], interval_s
        for move in moves:
            end_s = lesser(state.vms[move.vm].ends_s, end_s)
        arriving = len(moves) > 0
        if state.rules.slow_wake:
            for number in state.busy[: state.status.busy]:
                if start_s < state.hosts[number].ready_s < end_s:
                    end_s, arriving = state.hosts[number].ready_s, False
        _meter_stretch(state, meter, moves, start_s, end_s)
        if end_s == interval_s:  # these hosts are in use until the next round
            for move in moves:
                state.hosts[move.source].vacated = state.hosts[move.destination].vacated = True
        if arriving:
            _end_migrations(state, meter, moves, end_s)
        start_s = end_s
    _meter_memory(state, meter)
    # Times count from the start of the interval.
    for move in meter.under_way[: state.status.under_way]:
        vm = state.vms[move.vm]
        if move.destination == vm.planned:
            vm.starts_s, vm.ends_s = vm.starts_s - interval_s, vm.ends_s - interval_s
    for number in state.busy[: state.status.busy]:
        state.hosts[number].ready_s = max(state.hosts[number].ready_s - interval_s, 0.0)


@inline
def _end_migrations(state: State, meter: Meter, moves: Any, time_s: float) -> None:
    """The VMs that arrive now become the latest guests of their hosts."""
    position, going_on = np.uint64(0), 0
    for number in state.by_arrival[: state.status.live_vms]:
        vm = state.vms[number]
        state.by_arrival[position] = number
        position += np.uint64(not vm.migrating or vm.ends_s != time_s)
    for move in moves:
        vm = state.vms[move.vm]
        if vm.ends_s != time_s:
            moves[going_on] = move
            going_on += 1
        elif move.destination == vm.planned:  # its last move
            state.by_arrival[position] = move.vm
            vm.short_s += meter.readings[vm.host].short_s - meter.readings[vm.planned].short_s
            vm.host, vm.migrating = vm.planned, False
            position += np.uint64(1)
    state.status.under_way = going_on


@subroutine
def _meter_stretch(state: State, meter: Meter, moves: Any, start_s: float, end_s: float) -> None:
    """Energy is the trapezoid between the two ends. A shortage at the start lasts to the end."""
    totals, length_s = meter.intervals[state.status.interval], end_s - start_s
    totals.demanded += length_s * _read_loads(state, meter, moves, start_s, end_s)
    for move in moves:
        vm = state.vms[move.vm]
        if vm.starts_s <= start_s and move.destination == vm.planned:  # its last move only
            host, demand = state.hosts[vm.host], demand_at(vm, progress_at(state, start_s))
            share = host.capacity / max(meter.readings[vm.host].wanted, host.capacity)
            got = (1 - MIGRATION_COST) * min(demand, vm.cores * host.core_mips) * share
            totals.denied += (demand - got) * length_s

    for number in state.busy[: state.status.busy]:
        host, reading = state.hosts[number], meter.readings[number]
        waking = host.ready_s > start_s  # it then serves nothing, and its energy has been charged
        if reading.wanted > 0 if state.rules.delete_idle and not waking else reading.occupied > 0:
            start_w = power_at(state.curves_w, host, reading.wanted)
            end_w = power_at(state.curves_w, host, reading.wanted_at_end)
            energy_j = 0.0 if waking else (start_w + end_w) / 2 * length_s
            totals.energy_j += energy_j
            totals.on_s += length_s
            reading.energy_j += energy_j
            reading.on_s += length_s
            unmet = reading.asked - min(reading.wanted, 0.0 if waking else host.capacity)
            totals.unmet += unmet * length_s
            if unmet > 0 or (state.rules.incoming_is_short and reading.incoming):
                totals.short_s += length_s
                reading.short_s += length_s
        reading.asked = reading.wanted = reading.wanted_at_end = 0.0
        reading.occupied = reading.incoming = False


@inline
def _read_loads(state: State, meter: Meter, moves: Any, start_s: float, end_s: float) -> float:
    """Sum each host's load at both ends of a stretch. Returns all VMs' demand at its start."""
    total, start, end = 0.0, progress_at(state, start_s), progress_at(state, end_s)
    for number in state.by_arrival[: state.status.live_vms]:
        vm = state.vms[number]
        demand = demand_at(vm, start)
        _bear(meter.readings[np.uint32(vm.host)], vm, demand, demand_at(vm, end), 1.0)
        total += demand
    for move in moves:
        vm, reading = state.vms[move.vm], meter.readings[move.destination]
        reading.occupied = True
        if vm.starts_s <= start_s:
            demand = min(demand_at(vm, start), vm.cores * reading.core_mips)
            _bear(reading, vm, demand, demand_at(vm, end), MIGRATION_COST)
            reading.incoming = True
    return total


@inline
def _bear(reading: Any, vm: Any, demand: float, at_end: float, part: float) -> None:
    most = vm.cores * reading.core_mips
    reading.asked += part * demand
    reading.wanted += part * lesser(demand, most)
    reading.wanted_at_end += part * lesser(at_end, most)
    reading.occupied = True


@inline
def _meter_memory(state: State, meter: Meter) -> None:
    """Memory is read once, where the VMs are at the end of the interval."""
    status, totals = state.status, meter.intervals[state.status.interval]
    measured = len(state.memory_samples) > 0
    for number in state.by_arrival[: status.live_vms]:
        vm = state.vms[number]
        reading = meter.readings[np.uint32(vm.host)]
        reading.held_mb += vm.memory_mb
        reading.use_mb += (
            state.memory_samples[status.interval, number] if measured else vm.memory_mb
        )
    for number in state.busy[: status.busy]:
        host, reading = state.hosts[number], meter.readings[number]
        totals.held_mb += reading.held_mb
        totals.use_mb += reading.use_mb
        reading.peak_mb = max(reading.peak_mb, reading.held_mb)
        if reading.use_mb > host.memory_mb:
            totals.memory_short_s += state.rules.interval_s
            reading.memory_short_s += state.rules.interval_s
        reading.held_mb = reading.use_mb = 0.0
    totals.vms = status.live_vms
