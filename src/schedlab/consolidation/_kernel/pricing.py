"""Asking the placement policy about every destination.

A day asks it millions of times. So this loop is compiled around each policy, and works out only
those fields of the view that the policy reads.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from schedlab.consolidation._kernel import state
from schedlab.consolidation._kernel.hosts import power_along
from schedlab.consolidation.views import Candidate

# Of the types that `price` takes.
ARGUMENTS = (state.Host.zeros(1), np.zeros(1), np.zeros(1, np.uint32), 0.0, 0.0, 0.0, np.zeros(1))


def around(place: Any) -> Callable[..., None]:
    def price(
        hosts: Any,
        curves_w: np.ndarray,
        destinations: np.ndarray,
        demand: float,
        memory_mb: float,
        parameter: float,
        costs: np.ndarray,
    ) -> None:
        """Fill in each destination's cost, which is infinite if it has no room.

        A `memory_mb` of 0 fits anywhere, even on a host whose memory is overbooked.
        """
        for position in range(len(destinations)):
            host, cost = hosts[destinations[position]], np.inf
            after = host.demand + demand
            room = after <= host.capacity and demand <= host.core_mips
            if room and (memory_mb == 0 or host.used_mb + memory_mb <= host.memory_mb):
                candidate = Candidate(
                    load=host.demand / host.capacity,
                    load_after=after / host.capacity,
                    start_power_w=host.start_power_w,
                    power_w=host.power_w,
                    power_after_w=power_along(curves_w, host, after / host.capacity),
                    vms=np.int64(host.vms).item(),
                    capacity_mips=host.capacity,
                    peak_w=host.peak_w,
                )
                cost = place(candidate, parameter)
            costs[position] = cost

    return price
