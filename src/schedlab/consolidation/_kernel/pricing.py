"""Asking the placement policy about every destination.

A day asks it millions of times. So this loop is compiled around each policy, and works out only
those fields of the view that the policy reads.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from schedlab.consolidation._kernel.state import Offers
from schedlab.consolidation.views import Candidate
from schedlab.core._numba.intrinsics import running_min
from schedlab.core.kernels import lesser

# Of the types that `price` takes.
ARGUMENTS = (Offers.zeros(1), np.zeros(1), 0, False, False, 0.0, 0.0, 0.0, 0, 0.0, 0.0)


def around(place: Any) -> Callable[..., None]:
    def price(
        offers: Any,
        block_costs: np.ndarray,
        lanes: int,
        small: bool,
        enforce_memory: bool,
        demand: float,
        memory_mb: float,
        pressure: float,
        vm: int,
        time_s: float,
        parameter: float,
    ) -> None:
        """Fill in each destination's cost, infinite if it cannot take the VM, and blocks' least.

        A `small` VM reaches past at most one bend of a power curve.
        """
        for number in range(len(offers)):
            block, least = offers[number], np.inf
            for lane in range(np.uint64(lanes)):
                before = lesser(demand, block.to_bend_mips[lane])
                rise_w = block.slope[lane] * before + block.next_slope[lane] * (demand - before)
                candidate = Candidate(
                    load=block.demand[lane] / block.capacity[lane],
                    load_after=(block.demand[lane] + demand) / block.capacity[lane],
                    start_power_w=block.start_power_w[lane],
                    power_w=block.on_w[lane] if block.vms[lane] else 0.0,
                    power_after_w=block.on_w[lane] + rise_w if small else block.after_w[lane],
                    vms=block.vms[lane],
                    capacity_mips=block.capacity[lane],
                    peak_w=block.peak_w[lane],
                    host=block.host[lane],
                    vm=vm,
                    time_s=time_s,
                    memory_after_mb=block.limit_mb[lane] - block.free_mb[lane] + memory_mb,
                    memory_limit_mb=block.limit_mb[lane],
                    wake_s=block.wake_s[lane],
                    wake_j=block.wake_j[lane],
                )
                takes = (demand <= block.room_mips[lane]) & (pressure <= block.headroom[lane])
                if enforce_memory:
                    takes &= memory_mb <= block.free_mb[lane]
                cost = block.cost[lane] = place(candidate, parameter) if takes else np.inf
                least = running_min(least, cost)  # type: ignore[call-arg]
            block_costs[number] = least

    return price
