"""What the `least-cost` planner minimises, in watts, and the state of its search."""

import math
from typing import Any, NamedTuple

import numpy as np

from schedlab.consolidation._kernel.hosts import power_at
from schedlab.consolidation._kernel.state import NOWHERE
from schedlab.core.kernels import greater, inline, subroutine
from schedlab.core.records import Int8, Struct, UInt32

LEAST_VARIANCE, LEAST_SKEW, MOST_SKEW = 1e-9, 0.05, 4.0


class Vm(Struct):
    mean: float  # this and the next two: the moments of its next demand, in MIPS
    variance: float
    third: float
    demand: float  # the latest
    memory_mb: float
    use_mb: float
    cores: float
    core_mips: float  # that it needs of a host
    home: int  # where it runs
    host: int  # where it is planned
    before: int  # its host when a trial began
    next_guest: int  # of the same host
    relief_w: float  # this and the next: how far its host's risk and cost would fall without it
    saved_w: float


class Host(Struct):
    """It begins with the sums over its planned VMs."""

    mean: float
    variance: float
    third: float
    demand: float
    memory_mb: float
    use_mb: float
    vms: int
    risk_w: float
    cost_w: float
    weighed: Int8  # whether what is noted of its guests is up to date
    first_guest: int  # of those that may move, which are linked from the largest down
    capacity: float
    cores: float
    core_mips: float
    limit_mb: float  # for `memory_mb`
    use_limit_mb: float
    wake_w: float  # 0 if it is on
    curve: UInt32  # where its power curve begins in `Search.curves_w`
    steps: float
    preferred: Int8  # whether it is of the type that suits these VMs best
    tried: Int8  # whether closing it has been tried


class Prices(NamedTuple):
    overload_w: float  # of a host that is sure to be overloaded
    move_w: float
    memory_w: float  # of a host that is short of memory; it outweighs the rest
    least_slope: float  # of the power curves: a MIPS costs at least so many watts


class Loads(NamedTuple):
    """Forecasts in columns, for `floors.py`. A VM's room is minus its mean, so rows can add up."""

    room: np.ndarray
    variance: np.ndarray
    third: np.ndarray
    base_w: np.ndarray  # the part of a move's floor that depends on the row alone
    z: np.ndarray
    floor_w: np.ndarray


class Search(NamedTuple):
    vms: np.ndarray  # those that may move come first, from the largest down
    movable: int  # how many they are
    hosts: np.ndarray
    curves_w: np.ndarray
    destinations: np.ndarray  # the hosts that a VM may move to
    of_destinations: Loads
    of_vms: Loads
    of_neighbours: Loads  # for each VM, its host without it


@subroutine
def overload_chance(room: float, variance: float, third: float) -> float:
    """The chance that a load exceeds its mean by `room`, were it a shifted gamma variable.

    This is Chernoff's bound, divided by a factor that makes it right in the middle and the tail.
    """
    deviation = math.sqrt(max(variance, LEAST_VARIANCE))
    z = room / deviation
    if z < 0:
        return 0.5 - 0.4 * z  # it goes on rising, so that relieving a hopeless host still pays
    skew = min(max(third / deviation**3, LEAST_SKEW), MOST_SKEW)
    y = skew * z / 2
    return math.exp((math.log1p(y) - y) * 4 / skew**2) / (2 + 2.5 * z)


@inline
def risk_w(prices: Prices, host: Any, comes: Any, goes: Any, vms: int) -> float:
    """The expected cost of overload, if one VM comes and one goes, which leaves `vms`."""
    if vms <= 1:
        return 0.0  # a lone VM is no better off elsewhere
    chance = overload_chance(
        host.capacity - (host.mean + comes.mean - goes.mean),
        host.variance + comes.variance - goes.variance,
        host.third + comes.third - goes.third,
    )
    memory = max(
        (host.memory_mb + comes.memory_mb - goes.memory_mb) / host.limit_mb,
        (host.use_mb + comes.use_mb - goes.use_mb) / host.use_limit_mb,
    )
    return prices.overload_w * chance + (prices.memory_w * memory if memory > 1 else 0.0)


@inline
def power_w(search: Search, host: Any, comes: Any, goes: Any) -> float:
    mean = greater(host.mean + comes.mean - goes.mean, 0.0)
    return power_at(search.curves_w, host, mean) + host.wake_w


@inline
def cost_w(search: Search, prices: Prices, host: Any, comes: Any, goes: Any, vms: int) -> float:
    """The host's power and its risk."""
    if vms == 0:
        return 0.0
    return power_w(search, host, comes, goes) + risk_w(prices, host, comes, goes, vms)


@inline
def toll_w(prices: Prices, vm: Any, destination: int) -> float:
    """What planning a VM for this host adds to the cost of migrations."""
    return prices.move_w * (int(destination != vm.home) - int(vm.host != vm.home))


@inline
def least_toll_w(prices: Prices, vm: Any) -> float:
    """Of a move to any other host."""
    return prices.move_w if vm.host == vm.home else -prices.move_w


@inline
def fits(host: Any, comes: Any, goes: Any) -> bool:
    """The rules of `plans.py`. MIPS and MB are multiples of `GRAIN`, so the sums are exact."""
    return (
        host.demand + comes.demand - goes.demand <= host.capacity
        and host.memory_mb + comes.memory_mb - goes.memory_mb <= host.limit_mb
        and host.use_mb + comes.use_mb - goes.use_mb <= host.use_limit_mb
        and comes.cores <= host.cores
        and comes.core_mips <= host.core_mips
    )


@inline
def nobody(search: Search) -> Any:
    """The last VM has no size and no host. It stands for none coming, or none going."""
    return search.vms[len(search.vms) - 1]


@inline
def count_in(host: Any, vm: Any, sign: int) -> None:
    """Add a VM to a host's sums, or with a sign of -1 take it out."""
    host.vms += sign
    host.mean += sign * vm.mean
    host.variance += sign * vm.variance
    host.third += sign * vm.third
    host.demand += sign * vm.demand
    host.memory_mb += sign * vm.memory_mb
    host.use_mb += sign * vm.use_mb


@subroutine
def reprice(search: Search, prices: Prices, host: Any) -> None:
    none = nobody(search)
    host.risk_w, host.weighed = risk_w(prices, host, none, none, host.vms), False
    host.cost_w = power_w(search, host, none, none) + host.risk_w if host.vms else 0.0


@subroutine
def link_guests(search: Search) -> None:
    for host in search.hosts:
        host.first_guest = NOWHERE
    for guest in range(search.movable - 1, -1, -1):
        vm = search.vms[guest]
        vm.next_guest = search.hosts[vm.host].first_guest
        search.hosts[vm.host].first_guest = guest


@inline
def _relink(search: Search, host: Any, guest: int, follower: int) -> int:
    """Put `follower` after the host's guests that precede `guest`. Returns what was there."""
    before, after = NOWHERE, host.first_guest
    while after != NOWHERE and after < guest:
        before, after = after, search.vms[after].next_guest
    if before == NOWHERE:
        host.first_guest = follower
    else:
        search.vms[before].next_guest = follower
    return after


@subroutine
def move(search: Search, prices: Prices, guest: int, destination: int) -> None:
    vm = search.vms[guest]
    old, new = search.hosts[vm.host], search.hosts[destination]
    _relink(search, old, guest, vm.next_guest)
    vm.host, vm.next_guest = destination, _relink(search, new, guest, guest)
    count_in(old, vm, -1)
    count_in(new, vm, 1)
    reprice(search, prices, old)
    reprice(search, prices, new)


@subroutine
def total_w(search: Search, prices: Prices) -> float:
    total, moves = 0.0, 0
    for host in search.hosts:
        total += host.cost_w
    for vm in search.vms:
        moves += vm.host != vm.home
    return total + prices.move_w * moves
