"""Finding a host for one VM."""

from typing import Any, NamedTuple

import numpy as np

from schedlab.consolidation._kernel.hosts import count_in, host_view, power_along, time_s
from schedlab.consolidation._kernel.offers import offer, refresh
from schedlab.consolidation._kernel.screening import pressure
from schedlab.consolidation._kernel.state import BLOCK, NOWHERE, State, Work
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, lesser, loop, subroutine

_TIE = 1e-9  # costs this close are equal, so that rounding does not pick the host


class Needs(NamedTuple):
    """Of the VM in hand."""

    demand: float
    memory_mb: float
    enforce_memory: bool
    pressure: float  # see `screening.py`
    row: int


@subroutine
def list_destinations(state: State, work: Work) -> None:
    """List the hosts that take VMs. Those of a kind that are off are alike, so one will do."""
    state.status.destinations = 0
    for number in state.busy[: state.status.busy]:
        if state.hosts[number].vms and _is_open(state.hosts[number]):
            offer(state, work, number)
    for number in work.vacated[: state.status.vacated]:
        if not state.hosts[number].vms:
            offer(state, work, number)
    for first in state.first_of_kind:
        _add_empty_host(state, work, first)


@inline
def _is_open(host: Any) -> bool:
    return not (host.overloaded or host.sending)


@inline
def _add_empty_host(state: State, work: Work, number: int) -> None:
    """List the first empty host from this one on that is of its kind, or else all of those."""
    while number != NOWHERE:
        host = state.hosts[number]
        if host.vms == 0 and _is_open(host) and not host.vacated:
            offer(state, work, number)
            if not state.rules.every_empty_host:
                return
        number = state.hosts[number].next_of_kind


@inline
def assign(state: State, work: Work, vm: int, host: int) -> None:
    """Plan a VM onto a listed host, which may have been off."""
    state.vms[vm].planned = host
    count_in(state, work, vm, host, 1)
    refresh(state, work, host)
    was_off = state.hosts[host].vms == 1 and not state.hosts[host].vacated
    if was_off and not state.rules.every_empty_host:
        _add_empty_host(state, work, host)


@inline
def _least(costs: np.ndarray, count: int) -> float:
    """Four running minima need not wait for each other. `costs` is padded with infinities."""
    a = b = c = d = np.inf
    for first in range(0, count, 4):
        a, b = lesser(costs[first], a), lesser(costs[first + 1], b)
        c, d = lesser(costs[first + 2], c), lesser(costs[first + 3], d)
    return lesser(lesser(a, b), lesser(c, d))


@subroutine
def _look_up_power(state: State, work: Work, offers: Any, demand: float) -> None:
    """Work out each host's power with a large VM. Only the first loop can be vectorised.

    No lane is skipped, since a branch costs more. One that was never used has no steps, and so
    reads the first point of the first curve.
    """
    for block in offers:
        for lane in range(np.uint64(work.lanes)):
            load = lesser((block.demand[lane] + demand) / block.capacity[lane], 1.0)
            block.position[lane] = load * block.steps[lane]
        for lane in range(np.uint64(work.lanes)):
            curve = np.uint32(block.curve[lane])
            block.after_w[lane] = power_along(state.curves_w, curve, block.position[lane])


@inline
def _count_blocks(state: State) -> int:
    return (state.status.destinations + BLOCK - 1) // BLOCK


@inline
def _price(state: State, work: Work, price: Any, needs: Needs, first: int, end: int) -> None:
    """Price the blocks from `first` to `end`."""
    check_interrupt()
    demand, mb, enforced, pressure, vm = needs
    offers, small = work.offers[first:end], demand <= state.rules.piece_mips
    if not small:
        _look_up_power(state, work, offers, demand)
    least, now_s, parameter = work.block_costs[first:], time_s(state), state.rules.placement
    price(offers, least, work.lanes, small, enforced, demand, mb, pressure, vm, now_s, parameter)


@inline
def _take_cheapest(state: State, work: Work) -> int:
    """The lowest host with the least finite cost, or NOWHERE.

    One that would have to be woken yields to one that has just been vacated, and costs as little.
    """
    blocks = _count_blocks(state)
    work.block_costs[blocks : blocks + 3] = np.inf
    limit = _least(work.block_costs, blocks) + _TIE
    host = hosts = len(state.hosts)
    if limit == np.inf:
        return NOWHERE
    for number in range(blocks):
        block = work.offers[number]
        if work.block_costs[number] <= limit and block.lowest_host < host:
            for lane in range(np.uint64(work.lanes)):
                host = min(host, block.host[lane] if block.cost[lane] <= limit else hosts)
    if state.status.vacated and not (state.hosts[host].on or state.hosts[host].vms):
        for vacated in work.vacated[: state.status.vacated]:
            position = state.hosts[vacated].listed
            cost = work.offers[position // BLOCK].cost[position % BLOCK]
            if cost <= limit and not state.hosts[vacated].vms:
                return np.int64(vacated).item()
    return host


@inline
def _pass_over(state: State, work: Work, host: int) -> None:
    position = state.hosts[host].listed
    costs = work.offers[position // BLOCK].cost
    costs[position % BLOCK] = np.inf
    work.block_costs[position // BLOCK] = _least(costs, BLOCK)


@inline
def _suits(host: Any, vm: Any, enforce_memory: bool) -> bool:
    """The tests of room that seldom fail, and so are left out of pricing."""
    if vm.cores > host.cores or vm.demand > vm.cores * host.core_mips:
        return False
    return not enforce_memory or host.use_mb + vm.use_mb <= host.memory_mb


@subroutine
def find_host(state: State, work: Work, overload: Any, price: Any, number: int) -> int:
    """The cheapest destination that the VM would not overload, or NOWHERE."""
    vm, enforced = state.vms[number], state.rules.enforce_memory
    row = np.int64(vm.row).item()
    needs = Needs(vm.demand, vm.memory_mb, enforced, pressure(state, number), row)
    _price(state, work, price, needs, 0, _count_blocks(state))
    # The overload test is the dear one, so it is asked of the cheapest hosts only.
    while True:
        host = _take_cheapest(state, work)
        if host == NOWHERE:
            return host
        if _suits(state.hosts[host], vm, enforced):
            if state.hosts[host].demand == 0:
                return host
            if not overload(host_view(state, work, host, number), state.rules.overload):
                return host
        _pass_over(state, work, host)


@loop
def place_at_start(state: State, work: Work, price: Any) -> int:
    """Place the VMs in order, at their assumed demand. Returns how many found a host."""
    list_destinations(state, work)
    host, priced = NOWHERE, (np.nan, np.nan, np.nan)
    for position, number in enumerate(state.by_arrival[: state.status.live_vms]):
        vm, blocks = state.vms[number], _count_blocks(state)
        needs = Needs(vm.demand, vm.memory_mb, True, -np.inf, NOWHERE)
        if (vm.demand, vm.memory_mb, vm.cores) == priced:
            # Only the last VM's host has changed, and one may have been listed.
            for block in (state.hosts[host].listed // BLOCK, blocks - 1):
                _price(state, work, price, needs, block, block + 1)
        else:
            _price(state, work, price, needs, 0, blocks)
        priced = vm.demand, vm.memory_mb, vm.cores
        host = _take_cheapest(state, work)
        while host != NOWHERE and not _suits(state.hosts[host], vm, False):
            _pass_over(state, work, host)
            host = _take_cheapest(state, work)
        if host == NOWHERE:
            return position
        assign(state, work, number, host)
    return state.status.live_vms
