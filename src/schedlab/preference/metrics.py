"""From what an engine measured to a run's metrics and tables."""

from functools import lru_cache, partial

import numpy as np
import pandas as pd

from schedlab.core.study import LazyTables
from schedlab.preference import bound
from schedlab.preference.scenario import Outcome, Scenario


def jain(values: np.ndarray) -> float:
    """Jain's index: 1 if all values are equal, and 1/n if one is everything."""
    return float(values.sum() ** 2 / (len(values) * (values**2).sum()))


def slowdowns(scenario: Scenario, outcome: Outcome) -> np.ndarray:
    """Each application's time from arrival to finish, over its bag's flow through all the cores."""
    alone_s = 3600 * scenario.tasks / (scenario.throughput @ scenario.cores)
    return (outcome.finish_s - scenario.arrival_s) / alone_s


def _rounded(seconds: float) -> float:
    """To nine digits, so that a schedule that meets the bound does not beat it by float error."""
    return float(f"{seconds:.9g}")


@lru_cache(maxsize=32)  # a sweep asks again for each policy and seed
def _bound_s(
    work_s: tuple[float, ...], cores: tuple[int, ...], arrival_s: tuple[float, ...]
) -> float:
    matrix = np.reshape(work_s, (len(arrival_s), len(cores)))
    return _rounded(bound.solve(matrix, np.array(cores), np.array(arrival_s))[0])


def summarise(scenario: Scenario, outcome: Outcome) -> dict[str, float]:
    work_s = scenario.tasks[:, None] * scenario.runtime_s
    lower_bound_s = _bound_s(tuple(work_s.flat), tuple(scenario.cores), tuple(scenario.arrival_s))
    makespan_s, slowdown = _rounded(outcome.finish_s.max()), slowdowns(scenario, outcome)
    return {
        "applications": len(scenario.tasks),
        "total_tasks": int(scenario.tasks.sum()),
        "makespan_s": makespan_s,
        "lower_bound_s": lower_bound_s,
        "gap": makespan_s / lower_bound_s - 1,
        "throughput_per_h": float(scenario.tasks.sum() / makespan_s * 3600),
        "mean_slowdown": float(slowdown.mean()),
        "max_slowdown": float(slowdown.max()),
        "fairness": jain(slowdown),
        "cost": float(outcome.paid_s @ scenario.price_per_core_hour / 3600),
    }


def tables(scenario: Scenario, outcome: Outcome, history: dict[float, np.ndarray]) -> LazyTables:
    names = np.array(scenario.applications, dtype=object)
    platforms = np.array([platform.name for platform in scenario.platforms], dtype=object)
    applications = {
        "application": names,
        "tasks": scenario.tasks.astype(int),
        "arrival_s": scenario.arrival_s,
        "finish_s": outcome.finish_s,
        "slowdown": slowdowns(scenario, outcome),
    }
    pairs = {
        "application": names.repeat(len(platforms)),
        "platform": np.tile(platforms, len(names)),
        "throughput_per_core_hour": scenario.throughput.ravel(),
        "tasks": outcome.done.ravel(),
    }
    times = np.array([*history, outcome.finish_s.max()])
    cores = np.array(list(history.values()))
    step, application, platform = np.nonzero(cores)
    allocation = {
        "start_s": times[step],
        "end_s": times[step + 1],
        "application": names[application],
        "platform": platforms[platform],
        "cores": cores[step, application, platform],
    }
    columns = {"applications": applications, "pairs": pairs, "allocation": allocation}
    return LazyTables({name: partial(pd.DataFrame, table) for name, table in columns.items()})
