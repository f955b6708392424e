"""Finding a host for one VM."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.hosts import count_in, host_view
from schedlab.consolidation._kernel.state import BLOCK, NOWHERE, State, Work
from schedlab.core.interrupts import check_interrupt
from schedlab.core.kernels import inline, lesser, loop, subroutine

_TIE = 1e-9  # costs this close are equal, so that rounding does not pick the host


@subroutine
def list_destinations(state: State, work: Work) -> None:
    """List the hosts that are not overloaded. Empty ones of a kind are alike, so one will do."""
    count = 0
    for number in state.busy[: state.status.busy]:
        work.destinations[count] = number
        count += (state.hosts[number].vms > 0) & (state.hosts[number].overloaded == 0)
    state.status.destinations = count
    for kind in range(state.rules.kinds):
        _add_empty_host(state, work, kind)


@inline
def _add_empty_host(state: State, work: Work, start: int) -> None:
    """List the first empty host from `start` on that is of its kind."""
    for number in range(start, len(state.hosts), state.rules.kinds):
        if state.hosts[number].vms == 0 and not state.hosts[number].overloaded:
            position = state.status.destinations
            while position and work.destinations[position - 1] > number:
                work.destinations[position] = work.destinations[position - 1]
                position -= 1
            work.destinations[position] = number
            state.status.destinations += 1
            return


@inline
def settle(state: State, work: Work, vm: int, host: int) -> None:
    """Plan a VM onto a listed host, which may have been off."""
    state.vms[vm].planned = host
    count_in(state, work, vm, host, 1)
    if state.hosts[host].vms == 1:
        _add_empty_host(state, work, host)


@inline
def _least(costs: np.ndarray, count: int) -> float:
    """Four running minima need not wait for each other. `costs` is padded with infinities."""
    a = b = c = d = np.inf
    for first in range(0, count, 4):
        a, b = lesser(costs[first], a), lesser(costs[first + 1], b)
        c, d = lesser(costs[first + 2], c), lesser(costs[first + 3], d)
    return lesser(lesser(a, b), lesser(c, d))


@inline
def _first_within(costs: np.ndarray, limit: float) -> int:
    position = 0
    while costs[position] > limit:
        position += 1
    return position


@inline
def _price(state: State, work: Work, price: Any, vm: Any, enforce_memory: bool) -> int:
    """Fill `work.costs` and `work.block_costs`, and count the blocks."""
    check_interrupt()
    count, memory_mb = state.status.destinations, vm.memory_mb if enforce_memory else 0.0
    blocks = count // BLOCK + 1
    work.costs[blocks - 1, :] = np.inf
    listed, costs = work.destinations[:count], work.flat_costs
    price(state.hosts, state.curves_w, listed, vm.demand, memory_mb, state.rules.place, costs)
    work.block_costs[blocks : blocks + 3] = np.inf
    for block in range(blocks):
        work.block_costs[block] = _least(work.costs[block], BLOCK)
    return blocks


@inline
def _take_cheapest(work: Work, blocks: int) -> int:
    """The first destination with the least finite cost, or NOWHERE. It is not offered again."""
    block_costs = work.block_costs
    limit = _least(block_costs, blocks) + _TIE
    if limit == np.inf:
        return NOWHERE
    block = _first_within(block_costs, limit)
    costs = work.costs[block]
    position = _first_within(costs, limit)
    costs[position] = np.inf
    block_costs[block] = _least(costs, BLOCK)
    return work.destinations[block * BLOCK + position]


@inline
def find_host(state: State, work: Work, overload: Any, price: Any, vm: int) -> int:
    """The cheapest destination that the VM would not overload, or NOWHERE."""
    blocks = _price(state, work, price, state.vms[vm], state.rules.enforce_memory)
    # The overload test is the dear one, so it is asked of the cheapest hosts only.
    while True:
        host = _take_cheapest(work, blocks)
        if host == NOWHERE or state.hosts[host].demand == 0:
            return host
        if not overload(host_view(state, work, host, vm), state.rules.overload):
            return host


@loop
def place_at_start(state: State, work: Work, price: Any) -> int:
    """Place the VMs in order at their full size. Returns how many found a host."""
    list_destinations(state, work)
    for vm in range(len(state.vms)):
        host = _take_cheapest(work, _price(state, work, price, state.vms[vm], True))
        if host == NOWHERE:
            return vm
        state.vms[vm].host = host
        settle(state, work, vm, host)
    return len(state.vms)
