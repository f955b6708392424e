"""From a planner's answer to a timetable."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from schedlab.core.errors import InputError
from schedlab.core.units import HOUR_S
from schedlab.workflows._kernel import listing
from schedlab.workflows._kernel.timetable import make_timetable
from schedlab.workflows.views import Problem


class Outcome(NamedTuple):
    """What a plan gives if every estimate is right. The arrays are by task."""

    makespan_s: float
    cost: float
    machine: np.ndarray
    start_s: np.ndarray
    finish_s: np.ndarray


def by_rank(problem: Problem) -> np.ndarray:
    """The tasks by falling upward rank, which puts every parent before its children."""
    return np.lexsort((problem.level, -problem.rank_s))


def evaluate(problem: Problem, plan: Any) -> Outcome:
    """Time a plan: each task in turn goes into the first gap of its machine that it can use.

    Parameters
    ----------
    problem
        As a planner is shown it.
    plan
        Pairs of a task and its machine, parents first. Or only a machine for each task, and the
        tasks are then taken by upward rank.

    Examples
    --------
    >>> def best_single_machine(problem):
    ...     tasks, machines = problem.runtime_s.shape
    ...     plans = ([machine] * tasks for machine in range(machines))
    ...     return min(plans, key=lambda plan: evaluate(problem, plan).makespan_s)
    >>> one = schedlab.workflows.from_tasks([{"task": "t", "runtime_s": 60}])
    >>> schedlab.simulate("workflows", one, planner=best_single_machine).metrics["makespan_s"]
    60.0
    """
    order, on = _checked(problem, plan)
    table = make_timetable(problem)
    listing.place_in_order(problem, table, order, on)
    core_price = problem.price_per_hour / problem.machine_cores / HOUR_S
    cost = (problem.runtime_s[np.arange(len(on)), on] * problem.cores * core_price[on]).sum()
    makespan_s = table.finish_s.max() - problem.arrival_s.min()
    return Outcome(float(makespan_s), float(cost), on, table.start_s, table.finish_s)


def _checked(problem: Problem, plan: Any) -> tuple[np.ndarray, np.ndarray]:
    """The order of the tasks, and the machine of each."""
    tasks, machines = problem.runtime_s.shape
    if isinstance(plan, Outcome):  # in the order of its starts, it gives the same times
        order = np.lexsort((problem.level, plan.finish_s, plan.start_s))
        plan = np.column_stack([order, plan.machine[order]])
    try:
        plan = list(plan.items()) if isinstance(plan, Mapping) else plan
        numbers = plan if isinstance(plan, np.ndarray) else np.array(list(plan))
    except (TypeError, ValueError):
        numbers = np.array(None)
    if numbers.shape not in ((tasks,), (tasks, 2)) or numbers.dtype.kind not in "iu":
        raise InputError(
            f"a plan should be a machine's number for each of the {tasks:,} tasks, "
            "or as many pairs of the numbers of a task and a machine. They must be integers"
        )
    numbers = numbers.astype(np.int64)
    if numbers.ndim == 1:
        order, on = by_rank(problem), numbers
    else:
        order, position = numbers[:, 0].copy(), np.argsort(numbers[:, 0])
        on = numbers[position, 1]
        if (order[position] != np.arange(tasks)).any():
            raise InputError(f"the plan lacks task {np.setdiff1d(np.arange(tasks), order)[0]}")
        if (backward := position[problem.parent] > position[problem.child]).any():
            child, parent = problem.child[backward][0], problem.parent[backward][0]
            raise InputError(f"the plan has task {child} before its parent, task {parent}")
    if (nowhere := (on < 0) | (on >= machines)).any():
        task = nowhere.argmax()
        raise InputError(f"task {task} is on machine {on[task]}, but they are 0 to {machines - 1}")
    if (impossible := np.isinf(problem.runtime_s[np.arange(tasks), on])).any():
        task = impossible.argmax()
        raise InputError(f"task {task} is on machine {on[task]}, which cannot run it")
    return order, on
