"""What a consolidation policy is shown. Loads are shares of the host's capacity.

Hosts are numbered from 0. A VM's number is its row in the trace's table.
"""

from typing import NamedTuple

import numpy as np


class Host(NamedTuple):
    """For `overload`, `violation` and `drain`: a host with the VMs now planned for it.

    In each round, `overload` is first asked about a host as it is. It is asked again after each VM
    that leaves, and for each `newcomer` that the host might take.
    """

    load: float  # their demand; it may exceed 1
    history: np.ndarray  # their summed last 30 samples, oldest first, without leading zeros
    spread: float  # the history's standard deviation, were the VMs independent
    vms: int
    memory_mb: float  # of the VMs together
    capacity_mips: float
    idle_w: float
    weighted_regression: bool = True  # the option `regression`, which `lr` and `lrr` follow
    id: int = -1
    time_s: float = 0.0
    newcomer: int = -1  # the VM that is counted in on trial, or -1
    memory_use_mb: float = 0.0  # of `memory_mb`, at the latest sample
    memory_capacity_mb: float = 0.0
    wake_s: float = 0.0  # this and the next: what it takes to switch it on again
    wake_j: float = 0.0


class Guests(NamedTuple):
    """For `select`: the VMs of an overloaded host, in order of arrival. Answer with a position."""

    memory_mb: np.ndarray
    sample: np.ndarray  # each one's latest use, as a share of its own MIPS
    history: np.ndarray  # a row for each VM: its last 30 samples as loads, oldest first
    draw: float  # uniform in [0, 1), from the run's seed
    vm: np.ndarray = np.zeros(0, np.int64)  # each one's number
    host: int = -1
    time_s: float = 0.0
    memory_use_mb: np.ndarray = np.zeros(0)  # each one's latest


class Candidate(NamedTuple):
    """For `placement`: a host with room for the VM. Answer with a cost; infinity refuses the host.

    Every such host is shown, unless the policy is declared `schedlab.symmetric`.
    """

    load: float  # planned, without the VM
    load_after: float
    start_power_w: float  # at the round's start; idle power if it was off
    power_w: float  # planned, without the VM; 0 if it has no VM
    power_after_w: float
    vms: int  # planned, without the VM
    capacity_mips: float
    peak_w: float
    host: int = -1
    vm: int = -1
    time_s: float = 0.0
    memory_after_mb: float = 0.0  # the sizes of its VMs, with this one
    memory_limit_mb: float = 0.0  # to which they may add up
    wake_s: float = 0.0  # this and the next: what it takes to switch it on, if it is off
    wake_j: float = 0.0


class State(NamedTuple):
    """For `planner`, and as `Simulation.state`: the whole datacenter, before a round's plan.

    Its arrays are read-only, never change, and hold nothing that has yet to be measured.
    """

    trace: str  # its name
    time_s: float  # since it began
    host_of: np.ndarray  # for each VM, or where it is migrating to. -1 while it does not exist
    vm_history: np.ndarray  # a row for each VM: shares of its MIPS so far, or NaN; oldest first
    vm_demand_mips: np.ndarray  # at its latest sample
    vm_mips: np.ndarray
    vm_memory_mb: np.ndarray
    host_history: np.ndarray  # a row for each host: the last 30 loads of the VMs now on it
    host_load: np.ndarray  # the latest of those; it may exceed 1
    host_vms: np.ndarray
    host_power_w: np.ndarray  # at that load; 0 if it has no VM
    host_capacity_mips: np.ndarray
    host_core_mips: np.ndarray  # the most that one of a VM's cores can get
    host_memory_mb: np.ndarray
    host_type: np.ndarray  # a position in the next
    power_curves_w: tuple[np.ndarray, ...]  # each type's watts at even steps from idle to full
    interval_s: float  # from one round to the next
    vm_cores: np.ndarray
    vm_memory_use_mb: np.ndarray  # at its latest sample
    vm_migration_s: np.ndarray  # how long a migration of it takes
    vm_migrating: np.ndarray  # whether it is still on its way, and so cannot be moved
    host_cores: np.ndarray
    host_memory_limit_mb: np.ndarray  # to which its VMs' sizes may add up; infinite if not enforced
    host_wake_s: np.ndarray
    host_wake_j: np.ndarray

    def power_w(self, plan: np.ndarray) -> np.ndarray:
        """What each host would draw at the latest demands, with each VM on its host in `plan`."""
        live, hosts = self.host_of >= 0, len(self.host_type)
        placed = np.asarray(plan)[live]
        served = np.minimum(
            self.vm_demand_mips[live], self.vm_cores[live] * self.host_core_mips[placed]
        )
        load = np.bincount(placed, served, hosts) / self.host_capacity_mips
        on, power_w = np.bincount(placed, minlength=hosts) > 0, np.zeros(hosts)
        for kind, curve in enumerate(self.power_curves_w):
            chosen, steps = on & (self.host_type == kind), np.arange(len(curve), dtype=float)
            power_w[chosen] = np.interp(load[chosen] * (len(curve) - 1), steps, curve)
        return power_w
