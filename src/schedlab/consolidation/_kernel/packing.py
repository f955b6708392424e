"""Static packing: place every VM afresh, as if all hosts were empty."""

from typing import Any

from schedlab.consolidation._kernel.hosts import count_in
from schedlab.consolidation._kernel.placing import assign, find_host, list_destinations
from schedlab.consolidation._kernel.planning import log_move, sort_by
from schedlab.consolidation._kernel.state import NOWHERE, State, Work
from schedlab.core.kernels import inline, subroutine


@subroutine
def pack_afresh(state: State, work: Work, overload: Any, price: Any) -> None:
    """Place the VMs in order of falling mean demand. If one fits nowhere, none moves."""
    vms, live = state.vms, work.leaving[: state.status.live_vms]
    for position in range(len(live)):
        vm = live[position] = state.by_arrival[position]
        count_in(state, work, vm, vms[vm].host, -1)
    for host in state.hosts:  # or placing would favour those that were busy
        host.start_power_w = state.curves_w[host.curve]
    sort_by(work, live, vms["window_sum"], -1.0)
    list_destinations(state, work)
    for position, vm in enumerate(live):
        destination = find_host(state, work, overload, price, vm)
        if destination == NOWHERE:
            _cancel(state, work, position)
            return
        assign(state, work, vm, destination)
    for vm in live:
        if vms[vm].planned != vms[vm].host:
            log_move(state, vm, vms[vm].host, vms[vm].planned)


@inline
def _cancel(state: State, work: Work, placed: int) -> None:
    """Plan every VM back onto the host that it runs on. The first `placed` had found another."""
    for vm in work.leaving[:placed]:
        count_in(state, work, vm, state.vms[vm].planned, -1)
    for vm in work.leaving[: state.status.live_vms]:
        state.vms[vm].planned = state.vms[vm].host
        count_in(state, work, vm, state.vms[vm].host, 1)
