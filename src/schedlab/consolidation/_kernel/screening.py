"""Passing over destinations that the overload policy is sure to refuse.

The cheapest hosts are often the fullest, so in a large datacenter dozens refuse a VM before one
takes it. A threshold and a straight line's forecast are weighted sums, in which a VM's part adds to
its host's. For those policies one comparison tells what asking would. Others are always asked.
"""

import numpy as np

from schedlab.consolidation import policies, statistics
from schedlab.consolidation._kernel import windows
from schedlab.consolidation._kernel.state import WINDOW, Screen, State
from schedlab.consolidation.statistics import FIT_SAMPLES
from schedlab.core.kernels import inline
from schedlab.core.policy.loading import Policy

_MARGIN = 1 + 1e-9  # a close call is left to the policy


def screen_for(in_use: dict[str, Policy], weighted_regression: bool) -> Screen:
    function, parameter = in_use["overload"].function, in_use["overload"].parameter or 0.0
    if not in_use["placement"].symmetric:  # it might notice the hosts that it is not asked about
        return Screen(0.0, np.zeros(0))
    if function is policies.thr and parameter:
        return Screen(1 / parameter, np.zeros(0))
    if function is policies.lr and weighted_regression:
        return Screen(0.0, parameter * statistics.TRICUBE_FORECAST)
    if function is policies.ols or (
        function in (policies.lr, policies.lrr) and not weighted_regression
    ):
        return Screen(0.0, parameter * statistics.PLAIN_FORECAST)
    return Screen(0.0, np.zeros(0))


@inline
def _weighed(state: State, demand: float, window: np.ndarray) -> float:
    weights, total = state.screen.sample_weights, state.screen.demand_weight * demand
    if len(weights):
        for sample in range(FIT_SAMPLES):
            total += weights[sample] * window[WINDOW - FIT_SAMPLES + sample]
    return total


@inline
def pressure(state: State, vm: int) -> float:
    """A VM's part of the sum, in MIPS."""
    return _weighed(state, state.vms[vm].demand, state.vm_windows[windows.start(state, vm) :])


@inline
def headroom(state: State, number: int) -> float:
    """The `pressure` beyond which a host is sure to refuse a VM."""
    host, window = state.hosts[number], state.host_windows[windows.start(state, number) :]
    may_fall_back = len(state.screen.sample_weights) > 0 and window[WINDOW - FIT_SAMPLES] == 0
    if host.demand == 0 or may_fall_back:
        return np.inf
    return _MARGIN * host.capacity - _weighed(state, host.demand, window)
