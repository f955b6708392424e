"""Bookkeeping for the engine: what is planned for each host, and the views made from it."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.state import NOWHERE, Display, State, Work
from schedlab.consolidation.views import Guests, Host
from schedlab.core.kernels import inline, lesser


@inline
def power_along(curves_w: np.ndarray, host: Any, load: float) -> float:
    """A host's watts at a load from 0 to 1, by straight lines between the measured points."""
    position = load * host.steps
    below = np.uint32(position)
    low, high = curves_w[host.curve + below], curves_w[host.curve + below + np.uint32(1)]
    return low + (high - low) * (position - below)


@inline
def power_at(curves_w: np.ndarray, host: Any, demand: float) -> float:
    return power_along(curves_w, host, lesser(demand / host.capacity, 1.0))


@inline
def count_in(state: State, work: Work, vm_number: int, host_number: int, sign: int) -> None:
    """Add a VM to a host's totals, or with a sign of -1 take it out."""
    host, vm, oldest = state.hosts[host_number], state.vms[vm_number], state.status.oldest
    host.vms += sign
    host.demand += sign * vm.demand
    host.used_mb += sign * vm.memory_mb
    host.variance += sign * vm.variance
    host.power_w = power_at(state.curves_w, host, host.demand) if host.vms else 0.0
    history, samples = state.history[host_number, oldest:], state.samples[vm_number, oldest:]
    for sample in range(len(work.host_history)):  # a loop to a constant would not be vectorised
        history[sample] += sign * samples[sample]


@inline
def list_guests(state: State, work: Work, number: int) -> int:
    """Put the VMs planned for a host into `work.guests`, in order of arrival, and count them."""
    host, count = state.hosts[number], 0
    vm = host.first_guest
    while vm != NOWHERE:
        if state.vms[vm].planned == number:
            work.guests[count] = vm
            count += 1
        vm = state.vms[vm].next_guest
    move = host.last_move  # the rest were placed here in this round, and are linked latest first
    for position in range(host.vms - 1, count - 1, -1):
        work.guests[position], move = state.moves[move].vm, state.moves[move].previous
    return host.vms


@inline
def host_view(state: State, work: Work, number: int, newcomer: int) -> Host:
    """A host as planned, and with the VM `newcomer` unless that is NOWHERE."""
    joins, vm_number = int(newcomer != NOWHERE), max(newcomer, 0)
    host, vm, oldest = state.hosts[number], state.vms[vm_number], state.status.oldest
    history, samples = state.history[number, oldest:], state.samples[vm_number, oldest:]
    per_mips = 1 / host.capacity
    for sample in range(len(work.host_history)):
        work.host_history[sample] = (history[sample] + joins * samples[sample]) * per_mips
    start, end = 0, state.status.newest + 1 - oldest
    while start < end and work.host_history[start] == 0:
        start += 1
    return Host(
        load=(host.demand + joins * vm.demand) / host.capacity,
        history=work.shown_host_history[start:end],
        spread=np.sqrt(max(host.variance + joins * vm.variance, 0.0)) / host.capacity,
        vms=host.vms + joins,
        memory_mb=host.used_mb + joins * vm.memory_mb,
        capacity_mips=host.capacity,
        idle_w=state.curves_w[host.curve],
        weighted_regression=state.rules.weighted_regression,
    )


@inline
def guests_view(state: State, display: Display, host: Any, guests: np.ndarray) -> Guests:
    status, per_mips, count = state.status, 1 / host.capacity, len(guests)
    for position in range(count):
        vm = state.vms[guests[position]]
        display.memory_mb[position], display.sample[position] = vm.memory_mb, vm.demand / vm.mips
        samples, shown = state.samples[guests[position], status.oldest :], display.history[position]
        for sample in range(len(shown)):
            shown[sample] = samples[sample] * per_mips
    status.draws += 1
    return Guests(
        memory_mb=display.shown_memory_mb[:count],
        sample=display.shown_sample[:count],
        history=display.shown_history[:count, : status.newest + 1 - status.oldest],
        draw=display.draws[status.draws % len(display.draws)],
    )
