"""The least energy with which any policy could serve all of a day's demand."""

import numpy as np
from scipy.optimize import linprog

from schedlab.consolidation.options import Options
from schedlab.consolidation.report.experiment import Days
from schedlab.consolidation.scenario import Scenario, set_up
from schedlab.core.units import J_PER_KWH


def least_kwh(scenario: Scenario, enforce_memory: bool) -> float:
    """A linear programme over how many hosts of each type run at each measured load.

    VMs may be split between hosts, hosts may be on in part, and only the means over time of the
    demand and of the memory have to be met. Any real schedule is one solution, so none takes less.
    """
    datacenter, present = scenario.datacenter, ~np.isnan(scenario.use)
    types = datacenter.host_types
    kind, load, watts = np.array(
        [
            (number, point / (len(each.power_w) - 1), power_w)
            for number, each in enumerate(types)
            for point, power_w in enumerate(each.power_w)
        ]
    ).T
    kind = kind.astype(int)
    mips = np.array([each.cores * each.core_mips for each in types])[kind] * load
    memory_mb = np.array([each.memory_mb for each in types])[kind] * datacenter.memory_overcommit
    demand = (scenario.mips @ np.where(present, scenario.use, 0)).mean()
    held_mb = (scenario.memory_mb @ present).mean() * enforce_memory
    best = linprog(
        watts,
        A_ub=[-mips, -memory_mb, *(1.0 * (kind == number) for number in range(len(types)))],
        b_ub=[-demand, -held_mb, *np.bincount(scenario.host_kinds, minlength=len(types))],
    )
    return best.fun * scenario.use.shape[1] * scenario.interval_s / J_PER_KWH


def mean_day_kwh(days: Days) -> float:
    """Over the days, and over the orders of their VMs."""
    options = Options(**days.options)._resolve_files()
    scenarios = (set_up(day, options, seed) for day in days.traces for seed in days.seeds)
    return float(np.mean([least_kwh(each, bool(options.enforce_memory)) for each in scenarios]))
