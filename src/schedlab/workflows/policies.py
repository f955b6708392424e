"""Queue orders, placements and autoscalers. Each is a plain function of one view.

The autoscalers are our interpretations of what their authors' code intends. Constants of our own
are marked as such.
"""

import math
from bisect import insort
from collections import defaultdict
from functools import cache
from operator import mul

import numpy as np

from schedlab.core.policy.decisions import SHARE, Decision, Range
from schedlab.workflows.views import Cluster, Offer, Pending, Task

ORDER = Decision("order", float)
PLACEMENT = Decision("placement", float)
AUTOSCALER = Decision("autoscaler", float)

_REG_POINTS = 72
_AR_ORDER, _AR_STEPS = 9, 20  # of conpaas's forecast
_AR_POINTS = 2880  # ours: a day at the usual interval, so that long runs do not slow down
_SHORTFALLS = 3  # ours: so many in a row make hist react


@ORDER.builtin("the task that became ready first")
def fcfs(task: Task) -> float:
    """First come, first served."""
    return task.ready_s


@ORDER.builtin("the shortest runtime")
def sjf(task: Task) -> float:
    """Shortest job first."""
    return task.runtime_s


@ORDER.builtin("the workflow that arrived first")
def ewf(task: Task) -> float:
    """Earliest workflow first."""
    return task.workflow


@ORDER.builtin("the highest upward rank")
def rank(task: Task) -> float:
    """The task with the longest path still ahead of it first. This is HEFT's order, not HEFT."""
    return -task.rank_s


_OF_THE_CLUSTER = "it is a rule for a cluster of identical machines, and judges no offer"


@PLACEMENT.builtin("the machine with the fewest free cores that fits")
def best_fit(offer: Offer) -> float:
    """For identical machines: keep as many of them empty as can be."""
    raise TypeError(_OF_THE_CLUSTER)


@PLACEMENT.builtin("the machine with the most free cores")
def worst_fit(offer: Offer) -> float:
    """For identical machines: spread the load."""
    raise TypeError(_OF_THE_CLUSTER)


@PLACEMENT.builtin("the fast pool, unless it is full")
def fast_first(offer: Offer) -> float:
    """Splits the cores into two pools. This is TaskFlow's baseline."""
    raise TypeError(_OF_THE_CLUSTER)


@PLACEMENT.builtin("the efficient pool, unless it is full")
def efficient_first(offer: Offer) -> float:
    """Splits the cores into two pools, and ignores slack."""
    raise TypeError(_OF_THE_CLUSTER)


@PLACEMENT.builtin("the efficient pool, and the lowest frequency, that the task's slack covers")
def taskflow(offer: Offer) -> float:
    """Splits the cores into two pools, and spends slack on saving energy."""
    raise TypeError(_OF_THE_CLUSTER)


POOLED = (fast_first, efficient_first, taskflow)
OF_THE_CLUSTER = (best_fit, worst_fit, *POOLED)


@PLACEMENT.builtin("the earliest finish, with transfers and waiting")
def earliest_finish(offer: Offer) -> float:
    """The default with a machines file."""
    return offer.finish_s


@PLACEMENT.builtin("the lowest cost, and of equal ones the earliest finish")
def cheapest(offer: Offer) -> float:
    """For a machines file: wait for the machine that runs the task for the least money."""
    return offer.cost


@AUTOSCALER.builtin("demand + margin", Range(-math.inf))
def react(cluster: Cluster, margin: float = 2) -> float:
    """Follow demand, and shrink only when the surplus exceeds a margin."""
    return cluster.demand + margin


@AUTOSCALER.builtin(
    "demand + its last change; when that is lower than before, the share release of the "
    "difference is given up",
    SHARE,
)
def adapt(cluster: Cluster, release: float = 0.2) -> float:
    """Extend demand's latest slope at once, but shrink slowly, by a share that is ours."""
    memory = cluster.memory
    expected = max(2 * cluster.demand - memory.get("demand", cluster.demand), 0)
    level = memory.get("level", 0)
    level = min(max(expected, level - release * (level - expected)), cluster.capacity)
    memory.update(demand=cluster.demand, level=level)
    return round(level)


@AUTOSCALER.builtin(
    "that percentile of past demand in this hour of the day, or demand once it has been higher "
    "three times in a row",
    Range(0, 100),
)
def hist(cluster: Cluster, percentile: float = 90) -> float:
    """Expect what is usual at this hour."""
    memory = cluster.memory
    past = memory.setdefault(int(cluster.time_s // 3600) % 24, [])
    usual = past[round(percentile / 100 * (len(past) - 1))] if past else cluster.demand
    insort(past, cluster.demand)
    memory["shortfalls"] = memory.get("shortfalls", 0) + 1 if cluster.demand > usual else 0
    return cluster.demand if memory["shortfalls"] >= _SHORTFALLS else usual


@AUTOSCALER.builtin(
    "demand if supply is short, or else the next value of a quadratic through the last 72 points"
)
def reg(cluster: Cluster) -> float:
    """Grow with demand, and shrink by regression."""
    recent = cluster.history[-_REG_POINTS:]
    if cluster.demand > cluster.supply or len(recent) < 3:
        return cluster.demand
    return max(float(_extrapolation(len(recent)).dot(recent)), 0.0)


@cache
def _extrapolation(points: int) -> np.ndarray:
    """Least squares is linear in the data, so its value at the next step is a weighted sum."""
    return np.linalg.pinv(np.vander(np.arange(-points, 0.0), 3))[-1]


@AUTOSCALER.builtin(
    "an AR(9) forecast from the last 2,880 points, averaged over 20 steps with linearly rising "
    "weights; demand until there are 21 points"
)
def conpaas(cluster: Cluster) -> float:
    """A weighted mean of an autoregressive forecast. Fitting it by Burg's method is ours."""
    recent = cluster.history[-_AR_POINTS:]
    if len(recent) <= _AR_STEPS:
        return cluster.demand
    mean = float(recent.sum()) / len(recent)
    centred = recent - mean
    oldest_first = _autoregression(centred)[::-1]
    path, total = centred[-_AR_ORDER:].tolist(), 0.0
    for step in range(1, _AR_STEPS + 1):
        path.append(sum(map(mul, oldest_first, path[-_AR_ORDER:])))
        total += step * path[-1]
    return max(mean + total / math.comb(_AR_STEPS + 1, 2), 0.0)


def _autoregression(centred: np.ndarray) -> list[float]:
    """Each lag's coefficient, by Burg's method.

    This is close to the authors' maximum likelihood, and far quicker. Least squares may explode,
    and the Yule-Walker equations may forecast a fall just after a jump.
    """
    forward = backward = centred
    by_lag: list[float] = []
    for _ in range(_AR_ORDER):
        forward, backward = forward[1:], backward[:-1]
        errors = float(forward.dot(forward) + backward.dot(backward))
        partial = 2 * float(forward.dot(backward)) / errors if errors else 0.0
        forward, backward = forward - partial * backward, backward - partial * forward
        by_lag = [a - partial * b for a, b in zip(by_lag, by_lag[::-1], strict=True)] + [partial]
    return by_lag


@AUTOSCALER.builtin("the peak of the next interval, if each task starts as soon as its parents end")
def plan(cluster: Cluster) -> float:
    """Plan the next interval from the task graphs."""
    if not 0 < cluster.active_cores < cluster.capacity:  # looking ahead could change nothing
        return cluster.active_cores
    change: dict[float, int] = defaultdict(int)  # time from now -> cores taken or freed
    blocked: dict[int, tuple[int, float]] = {}  # task -> parents left to plan, their latest end
    planned = [(0.0, task) for task in cluster.active()]
    for start_s, task in planned:  # grows as children are freed
        change[start_s] += task.cores
        end_s = start_s + task.remaining_s
        if end_s >= cluster.interval_s:
            continue
        change[end_s] -= task.cores
        for child in cluster.children(task):
            left, latest_s = blocked.get(child.id, (child.parents_left, 0.0))
            blocked[child.id] = left - 1, max(latest_s, end_s)
            if left == 1:
                planned.append((max(latest_s, end_s), child))
    peak = in_use = 0
    for time_s in sorted(change):
        in_use += change[time_s]
        peak = max(peak, in_use)
    return peak


@AUTOSCALER.builtin(
    "the sum of each workflow's widest wave of tasks; waves are followed until their mean "
    "runtimes fill an interval"
)
def token(cluster: Cluster) -> float:
    """Pass tokens through the task graphs."""
    if not 0 < cluster.active_cores < cluster.capacity:  # looking ahead could change nothing
        return cluster.active_cores
    waves = defaultdict(list)
    for task in cluster.active():
        waves[task.workflow].append(task)
    return sum(_widest_wave(cluster, wave) for wave in waves.values())


def _widest_wave(cluster: Cluster, wave: list[Pending]) -> int:
    """A task joins a wave once all its parents have. A wave lasts its tasks' mean time (ours)."""
    tokens: dict[int, int] = defaultdict(int)
    widest, elapsed_s = 0, 0.0
    while wave:
        widest = max(widest, sum(task.cores for task in wave))
        elapsed_s += sum(task.remaining_s for task in wave) / len(wave)
        if elapsed_s >= cluster.interval_s:
            break
        parents, wave = wave, []
        for parent in parents:
            for child in cluster.children(parent):
                tokens[child.id] += 1
                if tokens[child.id] == child.parents_left:
                    wave.append(child)
    return widest
