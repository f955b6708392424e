"""The `least-cost` planner's local search. Each of its steps is kept only if the cost falls."""

from typing import Any

import numpy as np

from schedlab.consolidation._kernel.costing import (
    Prices,
    Search,
    count_in,
    fits,
    link_guests,
    move,
    nobody,
    reprice,
    risk_w,
    toll_w,
    total_w,
)
from schedlab.consolidation._kernel.floors import note
from schedlab.consolidation._kernel.moves import (
    LEAST_GAIN_W,
    best_newcomer,
    best_partner,
    cheapest,
    list_destinations,
    weigh_guests,
)
from schedlab.consolidation._kernel.state import NOWHERE
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import loop, subroutine

_FAILED_CLOSINGS = 2  # in a round, after which no other host is tried


@loop
def improve(search: Search, prices: Prices, afresh: bool) -> float:
    """Search from where the VMs are, or from a new packing. Returns the cost that it reaches."""
    for vm in search.vms[search.movable if afresh else 0 : -1]:
        count_in(search.hosts[vm.host], vm, 1)
    if afresh and not _pack(search, prices):
        return np.inf
    link_guests(search)
    for host in search.hosts:
        reprice(search, prices, host)
    for guest in range(search.movable):
        vm = search.vms[guest]
        note(search.of_vms, guest, -vm.mean, vm.variance, vm.third, prices.least_slope * vm.mean)
    _relieve(search, prices, True)
    while _try_opening(search, prices):
        _relieve(search, prices, True)
    failures = 0
    while failures < _FAILED_CLOSINGS:
        check_interrupt()
        number = _emptiest_untried(search)
        if number == NOWHERE:
            break
        failures += not _try_closing(search, prices, number)
    return total_w(search, prices)


@subroutine
def _relieve(search: Search, prices: Prices, swaps: bool) -> None:
    """Take VMs off each host whose risk is worth a move."""
    for number in range(len(search.hosts)):
        while search.hosts[number].risk_w > prices.move_w:
            if not _move_one(search, prices, number, swaps):
                break


@subroutine
def _move_one(search: Search, prices: Prices, number: int, swaps: bool) -> bool:
    """Make the best move off a host. If none pays, try to swap its riskiest VM for another."""
    host = search.hosts[number]
    best_w, chosen, destination = -LEAST_GAIN_W, NOWHERE, NOWHERE
    most_relief_w, riskiest = 0.0, NOWHERE
    weigh_guests(search, prices, host)
    guest, listed = host.first_guest, list_destinations(search, number)
    while guest != NOWHERE:
        vm = search.vms[guest]
        if vm.relief_w > most_relief_w:
            most_relief_w, riskiest = vm.relief_w, guest
        if toll_w(prices, vm, NOWHERE) - vm.relief_w < best_w:
            target, rise_w = cheapest(search, prices, listed, vm, best_w + vm.saved_w)
            if target != NOWHERE:
                best_w, chosen, destination = rise_w - vm.saved_w, guest, target
        guest = vm.next_guest
    if chosen != NOWHERE:
        move(search, prices, chosen, destination)
        return True
    worth_two_moves = swaps and riskiest != NOWHERE and most_relief_w > 2 * prices.move_w
    partner = best_partner(search, prices, riskiest) if worth_two_moves else NOWHERE
    if partner != NOWHERE:
        move(search, prices, riskiest, search.vms[partner].host)
        move(search, prices, partner, number)
    return partner != NOWHERE


@subroutine
def _try_opening(search: Search, prices: Prices) -> bool:
    """Fill an empty host with the VMs that gain most from it."""
    number, risk = NOWHERE, 0.0
    for each in range(len(search.hosts)):
        host = search.hosts[each]
        risk += host.risk_w
        if not host.vms and (number == NOWHERE or host.preferred > search.hosts[number].preferred):
            number = each
    if number == NOWHERE or risk < search.curves_w[search.hosts[number].curve]:
        return False
    before_w = _begin_trial(search, prices)
    while True:
        guest = best_newcomer(search, prices, number)
        if guest == NOWHERE:
            break
        move(search, prices, guest, number)
    return _end_trial(search, prices, before_w)


@subroutine
def _emptiest_untried(search: Search) -> int:
    best, least = NOWHERE, np.inf
    for number in range(len(search.hosts)):
        host = search.hosts[number]
        # Hosts of the other types go first.
        full = max(host.mean / host.capacity, host.memory_mb / host.limit_mb) + host.preferred
        if host.vms and not host.tried and full < least:
            best, least = number, full
    return best


@subroutine
def _try_closing(search: Search, prices: Prices, number: int) -> bool:
    """Spread a host's VMs over the others, and relieve those that this puts at risk."""
    host, before_w = search.hosts[number], _begin_trial(search, prices)
    host.tried = True
    while host.first_guest != NOWHERE:
        vm, listed = search.vms[host.first_guest], list_destinations(search, number)
        destination, _ = cheapest(search, prices, listed, vm, np.inf)
        if destination == NOWHERE:
            break
        move(search, prices, host.first_guest, destination)
    if not host.vms and total_w(search, prices) >= before_w:
        _relieve(search, prices, False)
    return _end_trial(search, prices, before_w)


@subroutine
def _pack(search: Search, prices: Prices) -> bool:
    """Place all VMs afresh, the largest first. Returns False if one fits nowhere."""
    for vm in search.vms[: search.movable]:
        check_interrupt()
        vm.host = _first_fit(search, prices, vm)
        if vm.host == NOWHERE:
            return False
        count_in(search.hosts[vm.host], vm, 1)
    return True


@subroutine
def _first_fit(search: Search, prices: Prices, vm: Any) -> int:
    """The first host in use on which the VM adds less risk than its share of idle power costs."""
    first_empty, none = NOWHERE, nobody(search)
    for number in range(len(search.hosts)):  # those of the preferred type come first
        host = search.hosts[number]
        if not fits(host, vm, none):
            continue
        if not host.vms:
            first_empty = number if first_empty == NOWHERE else first_empty
            continue
        added_w = risk_w(prices, host, vm, none, host.vms + 1)
        added_w -= risk_w(prices, host, none, none, host.vms)
        share = max(vm.mean / host.capacity, vm.memory_mb / host.limit_mb)
        if added_w <= share * search.curves_w[host.curve]:
            return number
    return first_empty


@subroutine
def _begin_trial(search: Search, prices: Prices) -> float:
    for vm in search.vms:
        vm.before = vm.host
    return total_w(search, prices)


@subroutine
def _end_trial(search: Search, prices: Prices, before_w: float) -> bool:
    """Keep the moves since the trial began if they paid, and else take them back."""
    if total_w(search, prices) < before_w - LEAST_GAIN_W:
        return True
    for guest in range(search.movable):
        if search.vms[guest].host != search.vms[guest].before:
            move(search, prices, guest, search.vms[guest].before)
    return False
