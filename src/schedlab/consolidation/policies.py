"""The consolidation policies. Each is a plain function of one of the views in `views.py`.

Those of Beloglazov and Buyya follow their paper. ODA, VMSA and MPMU were published in words only,
so their formulas are our interpretation. Our own come last.
"""

import numpy as np

from schedlab.consolidation import least_cost as planning
from schedlab.consolidation import statistics as stats
from schedlab.consolidation.views import Candidate, Guests, Host, State
from schedlab.core.policy.decisions import NOT_NEGATIVE, Decision

OVERLOAD = Decision("overload", bool)
VIOLATION = OVERLOAD.renamed("violation")
SELECT = Decision("select", int)
PLACEMENT = Decision("placement", float)
DRAIN = Decision("drain", bool)
PLANNER = Decision("planner")

_SPREAD_SAMPLES = 12
_FALLBACK_LIMIT = 0.7  # while a history is too short
_TIE = 1e-9

# Overload: is this host overloaded?


@OVERLOAD.builtin("load > limit", NOT_NEGATIVE)
def thr(host: Host, limit: float = 0.8) -> bool:
    """A static threshold."""
    return host.load > limit


@OVERLOAD.builtin("load > 1 − safety × MAD of the history", NOT_NEGATIVE)
def mad(host: Host, safety: float = 2.5) -> bool:
    """Leave headroom in proportion to the median absolute deviation."""
    if len(host.history) < _SPREAD_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    deviation = stats.median_deviation(stats.ascending(host.history))
    return host.load > 1 - safety * deviation


@OVERLOAD.builtin("load > 1 − safety × IQR of the history", NOT_NEGATIVE)
def iqr(host: Host, safety: float = 1.5) -> bool:
    """Leave headroom in proportion to the interquartile range."""
    n = len(host.history)
    if n < _SPREAD_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    # The ranks 0.25 (n + 1) and 0.75 (n + 1), rounded half up and counted from 1.
    ordered = stats.ascending(host.history)
    low, high = ordered[(n + 3) // 4 - 1], ordered[(3 * n + 5) // 4 - 1]
    return host.load > 1 - safety * (high - low)


@OVERLOAD.builtin("safety × the next value of a tricube-weighted line ≥ 1", NOT_NEGATIVE)
def lr(host: Host, safety: float = 1.2) -> bool:
    """Local regression: extend a line through the last ten samples, the recent ones first."""
    if not host.weighted_regression:
        return ols(host, safety)
    if len(host.history) < stats.FIT_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    return safety * stats.forecast(host.history, stats.TRICUBE_FORECAST) >= 1


@OVERLOAD.builtin("as lr, fitted again with bisquare weights on its residuals", NOT_NEGATIVE)
def lrr(host: Host, safety: float = 1.2) -> bool:
    """Local regression, robust to outliers."""
    if not host.weighted_regression:
        return ols(host, safety)
    if len(host.history) < stats.FIT_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    return safety * stats.robust_forecast(host.history) >= 1


@OVERLOAD.builtin("safety × the next value of an unweighted line ≥ 1", NOT_NEGATIVE)
def ols(host: Host, safety: float = 1.2) -> bool:
    """Plain least squares: what `lr` and `lrr` both are when their weights are not applied."""
    if len(host.history) < stats.FIT_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    return safety * stats.forecast(host.history, stats.PLAIN_FORECAST) >= 1


@OVERLOAD.builtin("mean + safety × standard deviation ≥ 1", NOT_NEGATIVE)
def meanstd(host: Host, safety: float = 2.0) -> bool:
    """Our interpretation of ODA, from the host's summed history."""
    if len(host.history) < _SPREAD_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    return host.history.mean() + safety * host.history.std() >= 1


@OVERLOAD.builtin("mean + safety × √(sum of the VMs' variances) ≥ 1", NOT_NEGATIVE)
def vmstd(host: Host, safety: float = 2.0) -> bool:
    """Our interpretation of ODA, from each VM's own history, as if the VMs were independent."""
    if len(host.history) < _SPREAD_SAMPLES:
        return thr(host, _FALLBACK_LIMIT)
    return host.history.mean() + safety * host.spread >= 1


def _declare_cold_start(limit: float) -> None:
    def vmstd_from(host: Host, safety: float = 2.0) -> bool:
        """vmstd with another threshold for a host's first hour, when much of its overload comes."""
        if len(host.history) < _SPREAD_SAMPLES:
            return thr(host, limit)
        return vmstd(host, safety)

    vmstd_from.__name__ = vmstd_from.__qualname__ = f"vmstd_from_{limit:g}"
    OVERLOAD.builtin(f"as vmstd, but load > {limit:g} until then", NOT_NEGATIVE)(vmstd_from)


for _limit in (0.2, 0.3, 0.4, 0.5, 0.6):
    _declare_cold_start(_limit)


# Select: which VM leaves? Ties go to the one that came first.


@SELECT.builtin("the least memory")
def mmt(guests: Guests) -> int:
    """Minimum migration time."""
    return int(np.argmin(guests.memory_mb))


@SELECT.builtin("the lowest use, as a share of the VM's own MIPS")
def mu(guests: Guests) -> int:
    """Minimum utilisation."""
    return int(np.argmin(guests.sample))


@SELECT.builtin("any, with equal chance")
def rs(guests: Guests) -> int:
    """Random selection."""
    return int(guests.draw * len(guests.sample))


@SELECT.builtin("the highest R² on the other VMs, or mmt if there is none")
def mc(guests: Guests) -> int:
    """Maximum correlation: the VM that the others' histories explain best."""
    explained = stats.r_squared(guests.history)
    if len(explained) == 0:
        return mmt(guests)
    return int(np.argmax(explained >= explained.max() - _TIE))


@SELECT.builtin("the smallest positive correlation with the rest of the host, or else mmt")
def mpc(guests: Guests) -> int:
    """Our interpretation of VMSA: minimum positive correlation."""
    total = guests.history.sum(axis=0)
    chosen, smallest = mmt(guests), np.inf
    for vm in range(len(guests.history)):
        correlation = stats.correlation_with_rest(guests.history[vm], total)
        if _TIE < correlation < smallest - _TIE:
            chosen, smallest = vm, correlation
    return chosen


# Place: what does it cost to put the VM here? Ties go to the lowest host.


@PLACEMENT.builtin("the lowest host with room", symmetric=True)
def first_fit(candidate: Candidate) -> float:
    """First fit."""
    return 0.0


@PLACEMENT.builtin("the least rise in power since the round's start", symmetric=True)
def pabfd(candidate: Candidate) -> float:
    """Power-aware best fit. A host that is off starts from idle power, so waking it looks free."""
    return candidate.power_after_w - candidate.start_power_w


@PLACEMENT.builtin("as pabfd, with ties going to the lowest load", symmetric=True)
def mpmu(candidate: Candidate) -> float:
    """Our interpretation of MPMU in the thesis: minimum power, then minimum utilisation."""
    return pabfd(candidate) + 1e-5 * candidate.load_after  # too little to outweigh real watts


@PLACEMENT.builtin("as pabfd, with ties going to the highest load", symmetric=True)
def mpmu_max(candidate: Candidate) -> float:
    """Our interpretation of MPMU in the journal's abstract: then maximum utilisation."""
    return pabfd(candidate) - 1e-5 * candidate.load_after


# Drain: should this host be emptied, if its VMs fit elsewhere?


@DRAIN.builtin("true")
def always(host: Host) -> bool:
    """Try to empty every host."""
    return True


# Our rules, in four parts, for the `slavda` framework. A host takes VMs while `risk` with a
# wide margin allows, and gives them up only when `risk` with a narrow one is exceeded. The gap
# between the two is what keeps VMs from moving back and forth.

# A short or calm history hides rare bursts, so each VM is also credited with some imagined samples.
_PRIOR_SAMPLES = 6
_PRIOR_DEVIATION_MIPS = 150.0
_WATTS_PER_MIPS_WEIGHT = 1e5  # puts efficiency before every other consideration


@OVERLOAD.builtin(
    "mean + deviations × standard deviation ≥ 1, with a prior for bursts not yet seen", NOT_NEGATIVE
)
def risk(host: Host, deviations: float = 3.5) -> bool:
    """Ours: could the VMs, peaking together as they have been seen to, fill the host?"""
    if host.vms <= 1:
        return False  # there is nothing to gain by moving a lone VM
    n = len(host.history)
    level, variance = host.load, host.spread**2
    if n:
        level, variance = host.history.mean(), max(host.history.var(), variance)
    prior = host.vms * (_PRIOR_DEVIATION_MIPS / host.capacity_mips) ** 2
    variance = (n * variance + _PRIOR_SAMPLES * prior) / (n + _PRIOR_SAMPLES)
    return max(level + deviations * np.sqrt(variance), host.load) >= 1


@SELECT.builtin("the largest share of the host's mean plus two standard deviations")
def riskiest(guests: Guests) -> int:
    """Ours: the VM that adds most to its host's peaks, so that one move is enough."""
    total = guests.history.sum(axis=0)
    swing = (total - total.mean()) / max(total.std(), 1e-9)
    # Each VM's share of the host's mean plus two deviations.
    return int(np.argmax((guests.history * (1 + 2 * swing)).sum(axis=1)))


@PLACEMENT.builtin(
    "the fewest watts per MIPS; then a host that is on; then the fullest", symmetric=True
)
def thrifty(candidate: Candidate) -> float:
    """Ours: fill the most efficient kind of host, and wake one only when needed."""
    waking_w = candidate.power_after_w if candidate.vms == 0 else 0.0
    watts_per_mips = candidate.peak_w / candidate.capacity_mips
    return _WATTS_PER_MIPS_WEIGHT * watts_per_mips + waking_w - candidate.load_after


@DRAIN.builtin("idle power ≥ watts_per_move × VMs", NOT_NEGATIVE)
def pays(host: Host, watts_per_move: float = 10.0) -> bool:
    """Ours: empty a host only if the idle power that it saves is worth the moves."""
    return host.idle_w >= watts_per_move * host.vms


# Our planner, which decides for the whole datacenter at once.


@PLANNER.builtin(
    "the least sum of power, price × peak power × each host's chance of overload, "
    "and a toll on moves",
    NOT_NEGATIVE,
)
def least_cost(state: State, price: float = 30.0) -> np.ndarray:
    """Ours: an hour of overload costs as much as `price` hours of a host at full load."""
    return planning.plan(state, price)
