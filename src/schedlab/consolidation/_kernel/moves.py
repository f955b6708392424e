"""Finding the `least-cost` planner's best single move. Only those that pass a floor are priced."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.costing import (
    Prices,
    Search,
    cost_w,
    fits,
    least_toll_w,
    nobody,
    power_w,
    risk_w,
    toll_w,
)
from schedlab.consolidation._kernel.floors import find_floors, note
from schedlab.consolidation._kernel.state import NOWHERE
from schedlab.core.kernels import subroutine

LEAST_GAIN_W = 1e-6
_SLACK_W = 1e-3  # a floor that misses by less may only have been rounded


@subroutine
def weigh_guests(search: Search, prices: Prices, host: Any) -> None:
    """Note what the host would be without each of its VMs, unless that is known."""
    guest, none = NOWHERE if host.weighed else host.first_guest, nobody(search)
    host.weighed = True
    while guest != NOWHERE:
        vm = search.vms[guest]
        left_w = risk_w(prices, host, none, vm, host.vms - 1)
        drawn_w = power_w(search, host, none, vm)
        vm.relief_w = host.risk_w - left_w
        vm.saved_w = host.cost_w - (drawn_w + left_w if host.vms > 1 else 0.0)
        # A VM that took the place of a lone one would have no risk, which floors do not know.
        base_w = drawn_w - host.cost_w + least_toll_w(prices, vm) if host.vms > 1 else -np.inf
        room, variance = host.capacity - host.mean + vm.mean, host.variance - vm.variance
        note(search.of_neighbours, guest, room, variance, host.third - vm.third, base_w)
        guest = vm.next_guest


@subroutine
def list_destinations(search: Search, source: int) -> int:
    """List the other hosts in use, and count them."""
    listed = 0
    for number in range(len(search.hosts)):
        host = search.hosts[number]
        if host.vms and number != source:
            search.destinations[listed], room = number, host.capacity - host.mean
            note(search.of_destinations, listed, room, host.variance, host.third, -host.risk_w)
            listed += 1
    return listed


@subroutine
def cheapest(
    search: Search, prices: Prices, listed: int, vm: Any, least_w: float
) -> tuple[int, float]:
    """The listed host whose cost the VM raises least, if by less than `least_w`, and how much."""
    best, none, loads = NOWHERE, nobody(search), search.of_destinations
    find_floors(loads, prices, listed, -vm.mean, vm.variance, vm.third)
    own_w = prices.least_slope * vm.mean + least_toll_w(prices, vm) - _SLACK_W
    for row in range(np.uint64(listed)):
        if loads.floor_w[row] >= least_w - own_w:
            continue
        number = search.destinations[row]
        host = search.hosts[number]
        # With the true power and toll, the floor is closer.
        floor_w = loads.floor_w[row] + toll_w(prices, vm, number)
        floor_w += power_w(search, host, vm, none) - (host.cost_w - host.risk_w)
        if floor_w < least_w + LEAST_GAIN_W and fits(host, vm, none):
            rise_w = cost_w(search, prices, host, vm, none, host.vms + 1) - host.cost_w
            rise_w += toll_w(prices, vm, number)
            if rise_w < least_w:
                best, least_w = number, rise_w
    return best, least_w


@subroutine
def best_partner(search: Search, prices: Prices, guest: int) -> int:
    """The VM with which a swap lowers the cost most, if there is one."""
    vm, best_w, chosen = search.vms[guest], -LEAST_GAIN_W, NOWHERE
    source, here = vm.host, search.hosts[vm.host]
    for host in search.hosts:
        weigh_guests(search, prices, host)
    coming, going = search.of_vms, search.of_neighbours
    # A VM's row among the neighbours is its host without it, which the other VM would join.
    room, variance, third = going.room[guest], going.variance[guest], going.third[guest]
    find_floors(coming, prices, search.movable, room, variance, third)
    find_floors(going, prices, search.movable, -vm.mean, vm.variance, vm.third)
    own_w = coming.base_w[guest] + going.base_w[guest] - _SLACK_W
    for row in range(search.movable):
        if coming.floor_w[row] + going.floor_w[row] >= best_w - own_w:
            continue
        other = search.vms[row]
        there = search.hosts[other.host]
        if other.host == source or not (fits(here, other, vm) and fits(there, vm, other)):
            continue
        change_w = toll_w(prices, vm, other.host) + toll_w(prices, other, source)
        change_w += cost_w(search, prices, here, other, vm, here.vms) - here.cost_w
        change_w += cost_w(search, prices, there, vm, other, there.vms) - there.cost_w
        if change_w < best_w:
            best_w, chosen = change_w, row
    return chosen


@subroutine
def best_newcomer(search: Search, prices: Prices, number: int) -> int:
    """The VM that gains most by moving to a host. To an empty one, it may move at a loss."""
    new, none, loads = search.hosts[number], nobody(search), search.of_vms
    best_w, chosen = -LEAST_GAIN_W if new.vms else np.inf, NOWHERE
    for host in search.hosts:
        weigh_guests(search, prices, host)
    find_floors(loads, prices, search.movable, new.capacity - new.mean, new.variance, new.third)
    for guest in range(search.movable):
        vm = search.vms[guest]
        change_w = toll_w(prices, vm, number) - vm.saved_w - new.cost_w
        change_w += power_w(search, new, vm, none)
        floor_w = loads.floor_w[guest] - loads.base_w[guest] - _SLACK_W if new.vms else 0.0
        if change_w + floor_w < best_w and vm.host != number and fits(new, vm, none):
            change_w += risk_w(prices, new, vm, none, new.vms + 1)
            if change_w < best_w:
                best_w, chosen = change_w, guest
    return chosen
