"""The aggregated model: tasks flow at their mean rate, and only allocations are events.

There are at most two for each application, so the cost depends on neither tasks nor cores.
"""

import numpy as np

from schedlab.preference import pilots
from schedlab.preference.allocating import Allocator
from schedlab.preference.scenario import Outcome, Scenario

_TOGETHER = 1e-9  # bags that empty within this share of the time do so together
_AT_MEAN_MAXIMUM = np.exp(-np.euler_gamma)  # draws expected above the mean of their maximum


def run(scenario: Scenario, allocate: Allocator) -> Outcome:
    curves = [pilots.up_time(platform) for platform in scenario.platforms]
    knots = np.unique(np.concatenate([times for times, _ in curves]))
    up_by_knot = np.array([np.interp(knots, *curve) for curve in curves])

    now_s, up_s = 0.0, np.zeros(len(curves))
    left = scenario.tasks.copy()
    finish_s, done, used_s = (
        np.zeros(len(left)),
        np.zeros(scenario.rate.shape),
        np.zeros(len(curves)),
    )
    while left.any():
        arrived = scenario.arrival_s <= now_s
        allocation = allocate(now_s, left * arrived)
        flow = allocation * scenario.rate
        progress = flow @ (up_by_knot - up_s[:, None])
        empty_s = np.full(len(left), np.inf)
        for a in np.flatnonzero(flow.any(axis=1)).tolist():
            empty_s[a] = max(now_s, np.interp(left[a], progress[a], knots))
        now_s = min(empty_s.min(), scenario.arrival_s[~arrived].min(initial=np.inf))

        step_s = np.array([np.interp(now_s, *curve) for curve in curves]) - up_s
        up_s += step_s
        used_s += allocation.sum(axis=0) * step_s
        done += flow * step_s
        left -= flow @ step_s
        for a in np.flatnonzero(empty_s <= now_s * (1 + _TOGETHER)).tolist():
            left[a] = 0
            finish_s[a] = now_s + _straggling_s(scenario, a, allocation[a])

    booting = [1 + each.boot_s / (each.wall_time_s or np.inf) for each in scenario.platforms]
    first_boot_s = [
        each.boot_s * each.cores * (not each.wall_time_s) for each in scenario.platforms
    ]
    return Outcome(finish_s, done, used_s * booting + (used_s > 0) * first_boot_s)


def _straggling_s(scenario: Scenario, application: int, cores: np.ndarray) -> float:
    """How long the last task outlasts the flow, which ends when the average core would stop.

    At a random moment, a core's task has more than `r` to go with chance `E[(X - r)+] / E[X]`.
    """
    used = np.flatnonzero(cores)
    samples = [scenario.samples[application][platform] for platform in used]
    to_go_s = np.linspace(0, max(times[-1] for times in samples), 257)
    running = np.zeros(len(to_go_s))
    for times, held in zip(samples, cores[used], strict=True):
        running += held * pilots.time_since(-times, -to_go_s) / times.sum()
    longest_s = np.interp(-_AT_MEAN_MAXIMUM, -running, to_go_s)
    mean_s = [(times**2).sum() / times.sum() / 2 for times in samples]
    flow = (cores * scenario.rate[application])[used]
    return max(0.0, longest_s - np.average(mean_s, weights=flow))
