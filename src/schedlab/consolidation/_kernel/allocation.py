"""Making the engine's state from a scenario."""

from typing import NamedTuple

import numpy as np

from schedlab.consolidation._kernel.state import (
    BLOCK,
    GRAIN,
    NOWHERE,
    WINDOW,
    Change,
    Display,
    Host,
    Interval,
    Meter,
    Move,
    Offers,
    Reading,
    Rules,
    Screen,
    State,
    Status,
    Vm,
    Work,
)
from schedlab.consolidation.scenario import Scenario
from schedlab.core.heap import Entry
from schedlab.core.policy.compiling import read_only

LOGGED_ROUNDS = 288  # whose moves `State.moves` has room for


class VmDemand(NamedTuple):
    """The parts of `State` that no run changes."""

    samples: np.ndarray
    memory_samples: np.ndarray
    arrivals: np.ndarray
    departures: np.ndarray
    at_start: np.ndarray  # the VMs that are there
    demand_mips: np.ndarray  # of all VMs in each interval


def make_workload(scenario: Scenario) -> VmDemand:
    order, (vms, intervals) = scenario.order, scenario.use.shape
    present = ~np.isnan(scenario.use)[order]
    everlasting = bool(present.all())
    samples = _by_interval(scenario.use, order, scenario.mips, None if everlasting else 0)
    demand_mips = samples[:intervals].sum(axis=1, dtype=float)
    steps = np.zeros((0, 0)) if everlasting else np.diff(present.view(np.int8)).T
    arrivals, departures = _changes(steps > 0), _changes(steps < 0)
    # Demand that moves towards the next sample must not fall to a VM's absence.
    samples[intervals] = samples[intervals - 1]
    last = departures["interval"] - 1, departures["vm"]
    samples[departures["interval"], departures["vm"]] = samples[last]
    memory = np.zeros((0, vms), np.float32)
    if scenario.memory_use is not None:
        sizes_mb = _grained(scenario.memory_mb)
        memory = _by_interval(scenario.memory_use, order, sizes_mb, 1)
        # In 32 bits, all of a VM's memory may round to more than it has.
        memory = np.where(memory > sizes_mb[order], np.nextafter(memory, 0), memory)
    return VmDemand(
        samples, memory, arrivals, departures, np.flatnonzero(present[:, 0]), demand_mips
    )


def _by_interval(
    shares: np.ndarray, order: np.ndarray, sizes: np.ndarray, missing: float | None
) -> np.ndarray:
    """[interval, vm], with a row to spare. It is exact up to 16,384, and to seven digits beyond."""
    values = np.zeros((shares.shape[1] + 1, len(order)), np.float32)
    for first in range(0, len(order), 128):  # transposing is quicker in pieces that fit the cache
        rows = order[first : first + 128]
        given = shares[rows] if missing is None else np.nan_to_num(shares[rows], nan=missing)
        values[:-1, first : first + 128] = (np.rint(given * (sizes[rows, None] / GRAIN)) * GRAIN).T
    return values


def _changes(happens: np.ndarray) -> np.ndarray:
    before, vm = np.nonzero(happens)
    changes = Change.zeros(len(vm))
    changes["interval"], changes["vm"] = before + 1, vm
    return changes


def _grained(values: np.ndarray) -> np.ndarray:
    return np.floor(values / GRAIN) * GRAIN


def make_state(
    scenario: Scenario, workload: VmDemand, overcommit: float, rules: Rules, screen: Screen
) -> State:
    (vms, intervals), hosts = scenario.use.shape, len(scenario.host_kinds)
    by_arrival = np.zeros(vms, np.uint32)
    by_arrival[: len(workload.at_start)] = workload.at_start
    return State(
        status=Status.single(live_vms=len(workload.at_start)),
        hosts=_make_hosts(scenario),
        vms=_make_vms(scenario, overcommit),
        curves_w=np.concatenate(
            [[*each.power_w, each.power_w[-1]] for each in scenario.datacenter.host_types]
        ),
        samples=workload.samples,
        memory_samples=workload.memory_samples,
        arrivals=workload.arrivals,
        departures=workload.departures,
        first_of_kind=np.unique(scenario.host_kinds, return_index=True)[1],
        vm_windows=np.zeros(vms * WINDOW + intervals, np.float32),
        host_windows=np.zeros(hosts * WINDOW + intervals),
        busy=np.zeros(hosts, np.uint32),
        by_arrival=by_arrival,
        moves=Move.empty(2 * vms * LOGGED_ROUNDS),  # a VM moves at most twice in a round
        rules=rules,
        screen=screen,
    )


def _make_hosts(scenario: Scenario) -> np.ndarray:
    datacenter, curve = scenario.datacenter, 0
    kinds = Host.zeros(len(datacenter.host_types))
    for kind, given in zip(kinds, datacenter.host_types, strict=True):
        kind["cores"], kind["core_mips"] = given.cores, given.core_mips
        kind["capacity"], kind["memory_mb"] = given.core_mips * given.cores, given.memory_mb
        kind["limit_mb"] = given.memory_mb * datacenter.memory_overcommit
        kind["wake_s"], kind["wake_j"] = given.wake_s, given._wake_j
        kind["start_power_w"], kind["peak_w"] = given.power_w[0], given.power_w[-1]
        kind["curve"], kind["steps"] = curve, len(given.power_w) - 1
        curve += len(given.power_w) + 1
    kinds["first_guest"] = kinds["next_of_kind"] = NOWHERE
    hosts = kinds[scenario.host_kinds]
    for number in range(len(kinds)):
        alike = np.flatnonzero(scenario.host_kinds == number)
        hosts["next_of_kind"][alike[:-1]] = alike[1:]
    return hosts


def _make_vms(scenario: Scenario, overcommit: float) -> np.ndarray:
    vms, order = Vm.aligned_zeros(len(scenario.order)), scenario.order
    vms["row"], vms["cores"], vms["mips"] = order, scenario.cores[order], scenario.mips[order]
    assumed = _grained(vms["mips"] / overcommit).astype(np.float32)  # as a history holds it
    assumed = np.where(assumed > vms["mips"] / overcommit, np.nextafter(assumed, 0), assumed)
    vms["demand"] = vms["assumed_mips"] = assumed
    vms["memory_mb"] = vms["use_mb"] = _grained(scenario.memory_mb[order])
    vms["migration_s"] = scenario.memory_mb[order] / scenario.datacenter.migration_mb_per_s
    vms["host"] = vms["planned"] = vms["first_host"] = NOWHERE
    vms["recorded_host"] = scenario.recorded_host[order]
    return vms


def make_work(state: State) -> Work:
    hosts, vms = len(state.hosts), len(state.vms)
    history, blocks = np.zeros(WINDOW), hosts // BLOCK + 1
    return Work(
        offers=Offers.aligned_zeros(blocks),
        lanes=BLOCK,
        block_costs=np.zeros(blocks + 3),
        drain_order=np.zeros(hosts, np.uint32),
        vacated=np.zeros(hosts, np.uint32),
        guests=np.zeros(vms, np.uint32),
        leaving=np.zeros(vms, np.uint32),
        ranked=Entry.empty(max(hosts, vms)),
        unsorted=np.empty(max(hosts, vms), np.uint32),
        host_history=history,
        shown_host_history=read_only(history),
    )


def make_display(vms: int, draws: np.ndarray) -> Display:
    memory_mb, sample, use_mb = np.zeros((3, vms))
    written = memory_mb, sample, np.zeros((vms, WINDOW)), np.zeros(vms, np.int64), use_mb
    return Display(draws, *written, *map(read_only, written))


def make_meter(state: State) -> Meter:
    readings = Reading.zeros(len(state.hosts))
    readings["core_mips"] = state.hosts["core_mips"]
    return Meter(Interval.zeros(len(state.samples) - 1), readings, Move.empty(2 * len(state.vms)))
