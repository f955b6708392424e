"""Our planner: from a `State` to the problem that `_kernel/search.py` solves, and back to a plan.

Its prices are shares of what the datacenter's own hosts draw, so that they mean the same anywhere.
"""

from operator import sub

import numpy as np

from schedlab.consolidation._kernel import costing, floors, search
from schedlab.consolidation.forecasting import Forecast, forecast
from schedlab.consolidation.views import State
from schedlab.core.units import HOUR_S

MOVE_SHARE = 0.5  # a migration must save this much of the power that falls to an average VM
FIRST_MOVE_SHARE = 0.1  # and this much in the first round, whose savings last longest
_HEADROOM = 1.3  # capacity over mean demand, as a guess for choosing a type of host
_MEMORY_PRICE = 1000  # on top of `price`, for a host that is short of memory
_SPARE_HOSTS = 4  # empty ones of each type that a round may switch on, at the least


def plan(state: State, price: float) -> np.ndarray:
    live = np.flatnonzero(state.host_of >= 0)
    if not len(live):
        return state.host_of
    first_round, ahead = state.time_s <= state.interval_s, _forecast_mips(state)
    demand, memory_mb = ahead.mean[live].sum(), state.vm_memory_mb[live].sum()
    kind, hosts_needed, power_w = _best_type(state, demand, memory_mb)
    numbers = _hosts_in_play(state, kind, first_round)
    for_cpu = _HEADROOM * demand / state.host_capacity_mips[numbers[0]]
    by_memory = memory_mb / state.host_memory_limit_mb[numbers[0]] > for_cpu
    live = _largest_first(state, ahead, live, by_memory)
    share = FIRST_MOVE_SHARE if first_round else MOVE_SHARE
    peak_w = float(state.power_curves_w[kind][-1])
    prices = costing.Prices(
        overload_w=price * peak_w,
        memory_w=(_MEMORY_PRICE + price) * peak_w,
        move_w=share * hosts_needed * power_w / len(live),
        least_slope=_least_slope(state),
    )
    found = []
    for afresh in (False, True) if first_round else (False,):
        problem = _problem(state, ahead, live, numbers, kind)
        found.append((search.improve(problem, prices, afresh), problem.vms["host"][:-1]))
    _, planned = min(found, key=lambda each: each[0])
    result = state.host_of.copy()
    result[live] = numbers[planned]
    return result


def _forecast_mips(state: State) -> Forecast:
    (mean, variance, third), mips = forecast(state.vm_history), state.vm_mips
    return Forecast(mean * mips, variance * mips**2, third * mips**2 * mips)


def _largest_first(state: State, ahead: Forecast, live: np.ndarray, by_memory: bool) -> np.ndarray:
    """Those that are migrating, and so cannot be moved, come last."""
    peak = ahead.mean + 2 * np.sqrt(ahead.variance)
    keys = [-peak, -state.vm_memory_mb] if by_memory else [-peak]
    return live[np.lexsort([key[live] for key in (*keys, state.vm_migrating)])]


def _vms(state: State, ahead: Forecast, live: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    padded = costing.Vm.zeros(len(live) + 1)  # see `costing.nobody`
    vms, position = padded[:-1], np.zeros(len(state.host_type), np.int64)
    vms["mean"], vms["variance"], vms["third"] = (moment[live] for moment in ahead)
    vms["demand"], vms["cores"] = state.vm_demand_mips[live], state.vm_cores[live]
    vms["memory_mb"], vms["use_mb"] = state.vm_memory_mb[live], state.vm_memory_use_mb[live]
    # A VM goes only where it can run at its full speed, or as fast as any host allows.
    wanted = np.minimum(state.vm_mips / state.vm_cores, state.host_core_mips.max())
    vms["core_mips"] = np.maximum(wanted, state.vm_demand_mips / state.vm_cores)[live]
    position[numbers] = np.arange(len(numbers))
    vms["home"] = vms["host"] = position[state.host_of[live]]
    return padded


def _best_type(state: State, demand: float, memory_mb: float) -> tuple[int, float, float]:
    """The type on which all VMs would draw least, how many such hosts, and the watts of each."""
    found = []
    for kind, curve in enumerate(state.power_curves_w):
        host = (state.host_type == kind).argmax()
        if state.host_type[host] != kind:  # there are fewer hosts than types
            continue
        busy = demand / state.host_capacity_mips[host]
        hosts = max(_HEADROOM * busy, memory_mb / state.host_memory_limit_mb[host], 1)
        power_w = np.interp(busy / hosts * (len(curve) - 1), np.arange(len(curve)), curve)
        found.append((kind, float(hosts), float(power_w)))
    return min(found, key=lambda each: each[1] * each[2])


def _hosts_in_play(state: State, kind: int, every: bool) -> np.ndarray:
    """Those in use and some empty ones: the best type first, and the fullest of a type."""
    chosen = (state.host_vms > 0) | every
    spare = max(_SPARE_HOSTS, np.count_nonzero(state.host_vms) // 10)
    for each in range(len(state.power_curves_w)):
        chosen[np.flatnonzero(~chosen & (state.host_type == each))[:spare]] = True
    numbers = np.flatnonzero(chosen)
    return numbers[np.lexsort((-state.host_vms[numbers], state.host_type[numbers] != kind))]


def _hosts(state: State, numbers: np.ndarray, kind: int) -> np.ndarray:
    hosts, types = costing.Host.zeros(len(numbers)), state.host_type[numbers]
    hosts["capacity"], hosts["cores"] = state.host_capacity_mips[numbers], state.host_cores[numbers]
    hosts["core_mips"] = state.host_core_mips[numbers]
    hosts["limit_mb"] = limit_mb = state.host_memory_limit_mb[numbers]
    hosts["use_limit_mb"] = np.where(np.isinf(limit_mb), np.inf, state.host_memory_mb[numbers])
    # Waking a host has to pay for itself within an hour.
    hosts["wake_w"] = (state.host_vms[numbers] == 0) * state.host_wake_j[numbers] / HOUR_S
    points = np.array([len(curve) for curve in state.power_curves_w])
    hosts["curve"], hosts["steps"] = (np.cumsum(points + 1) - points - 1)[types], points[types] - 1
    hosts["preferred"] = types == kind
    return hosts


def _least_slope(state: State) -> float:
    curves = [curve.tolist() for curve in state.power_curves_w]
    per_load = [min(map(sub, curve[1:], curve)) * (len(curve) - 1) for curve in curves]
    return float((np.array(per_load)[state.host_type] / state.host_capacity_mips).min())


def _problem(
    state: State, ahead: Forecast, live: np.ndarray, numbers: np.ndarray, kind: int
) -> costing.Search:
    movable = len(live) - int(np.count_nonzero(state.vm_migrating[live]))
    return costing.Search(
        vms=_vms(state, ahead, live, numbers),
        movable=movable,
        hosts=_hosts(state, numbers, kind),
        curves_w=np.concatenate([part for c in state.power_curves_w for part in (c, c[-1:])]),
        destinations=np.empty(len(numbers), np.uint32),
        of_destinations=floors.make_loads(len(numbers)),
        of_vms=floors.make_loads(movable),
        of_neighbours=floors.make_loads(movable),
    )
