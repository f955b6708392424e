"""The admission policies. Each is a plain function of an `Arrival`.

Four of them bound the risk that the load exceeds its mean by the `headroom` that is left, and
admit if the bound stays within `risk` at every time ahead. In the formulas, L is the load with
the newcomer, d is the headroom, and B is a high quantile of a deployment's size.
"""

from typing import Any

import numpy as np

from schedlab.admission.views import Arrival
from schedlab.core.policy.decisions import NOT_NEGATIVE, SHARE, Decision

POLICY = Decision("policy", bool)


_TINY = 1e-12  # keeps a certain load, which has no spread, from dividing 0 by 0


@POLICY.builtin("active cores with the newcomer < limit", NOT_NEGATIVE)
def threshold(arrival: Arrival, limit: float = 8864) -> bool:
    """The greedy baseline: look only at the cores in use now."""
    return arrival.active + arrival.cores < limit


@POLICY.builtin("E[L] ≤ limit", NOT_NEGATIVE)
def mean(arrival: Arrival, limit: float) -> bool:
    """Look at the expected load, and not at its spread."""
    return arrival.mean.max() <= limit


@POLICY.builtin("d ≥ 0 and Var / (Var + d²) ≤ risk", SHARE)
def cantelli(arrival: Arrival, risk: float = 0.112) -> bool:
    """Bound the risk by Cantelli's inequality."""
    for ahead in range(len(arrival.mean)):
        headroom = arrival.capacity - arrival.mean[ahead]
        if headroom < 0 or cantelli_bound(headroom, arrival.variance[ahead]) > risk:
            return False
    return True


@POLICY.builtin("d ≥ 0 and exp(−2d² / ΣB²) ≤ risk", SHARE)
def hoeffding(arrival: Arrival, risk: float) -> bool:
    """Bound the risk by Hoeffding's inequality."""
    for ahead in range(len(arrival.mean)):
        headroom = arrival.capacity - arrival.mean[ahead]
        if headroom < 0 or hoeffding_bound(headroom, arrival.squared_bounds[ahead]) > risk:
            return False
    return True


@POLICY.builtin("d ≥ 0 and exp(−d² / (2 Var + 2d max B / 3)) ≤ risk", SHARE)
def bernstein(arrival: Arrival, risk: float) -> bool:
    """Bound the risk by Bernstein's inequality."""
    for ahead in range(len(arrival.mean)):
        headroom = arrival.capacity - arrival.mean[ahead]
        variance, largest = arrival.variance[ahead], arrival.largest_bound[ahead]
        if headroom < 0 or bernstein_bound(headroom, variance, largest) > risk:
            return False
    return True


@POLICY.builtin("d ≥ 0 and the smaller of the bounds of hoeffding and bernstein ≤ risk", SHARE)
def hoeffding_bernstein(arrival: Arrival, risk: float) -> bool:
    """Our interpretation of Lehnherr's policy: both inequalities hold, so take the tighter."""
    for ahead in range(len(arrival.mean)):
        headroom = arrival.capacity - arrival.mean[ahead]
        variance, largest = arrival.variance[ahead], arrival.largest_bound[ahead]
        if headroom < 0 or (
            hoeffding_bound(headroom, arrival.squared_bounds[ahead]) > risk
            and bernstein_bound(headroom, variance, largest) > risk
        ):
            return False
    return True


@POLICY.builtin("the deployments' true peaks fit together in each 2,048th of the run")
def clairvoyant(arrival: Arrival) -> bool:
    """An oracle, though not an upper bound. Another policy cannot call it."""
    raise TypeError("clairvoyant sees the future, so no other policy may call it")


def cantelli_bound(headroom: Any, variance: Any) -> Any:
    return variance / (variance + headroom**2 + _TINY)


def hoeffding_bound(headroom: Any, squared_bounds: Any) -> Any:
    return (squared_bounds > 0) * np.exp(-2 * headroom**2 / (squared_bounds + _TINY))


def bernstein_bound(headroom: Any, variance: Any, largest_bound: Any) -> Any:
    spread = 2 * variance + 2 * largest_bound * headroom / 3
    return (variance > 0) * np.exp(-(headroom**2) / (spread + _TINY))
