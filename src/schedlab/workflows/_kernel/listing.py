"""List scheduling: the loops that the planners in `planners.py` are made of."""

import numpy as np

from schedlab.core import heap
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import loop
from schedlab.workflows._kernel.timetable import ANYWHERE, Timetable, best_slot, reserve
from schedlab.workflows.views import Problem


@loop
def place_in_order(problem: Problem, table: Timetable, order: np.ndarray, on: np.ndarray) -> None:
    """Insert each task `on` its machine, or if that is ANYWHERE where it finishes first."""
    for task in order:
        check_interrupt()
        machine, start_s = best_slot(problem, table, task, on[task])
        reserve(problem, table, task, machine, start_s)


@loop
def place_by_finish(
    problem: Problem, table: Timetable, order: np.ndarray, latest_first: bool
) -> None:
    """Min-min or max-min. `order` comes sorted by level, and is left as the tasks were placed."""
    sign, changed, end = -1.0 if latest_first else 1.0, ANYWHERE, 0
    for first in range(len(order)):
        check_interrupt()
        while end < len(order) and problem.level[order[end]] == problem.level[order[first]]:
            end += 1
        chosen, least = first, np.inf
        for position in range(first, end):
            task = order[position]
            # The table holds each task's best slot so far. Only the last placement can spoil it.
            if table.machine[task] == ANYWHERE or table.machine[task] == changed:
                machine, start_s = best_slot(problem, table, task, ANYWHERE)
                table.machine[task], table.start_s[task] = machine, start_s
                table.finish_s[task] = start_s + problem.runtime_s[task, machine]
            key = sign * table.finish_s[task]
            if key < least or (key == least and task < order[chosen]):
                chosen, least = position, key
        task = order[chosen]
        order[chosen], order[first], changed = order[first], task, table.machine[task]
        reserve(problem, table, task, changed, table.start_s[task])


@loop
def sort_ready_first(
    priority: np.ndarray,
    first_child: np.ndarray,
    children: np.ndarray,
    parents_left: np.ndarray,
    ready: np.ndarray,
    order: np.ndarray,
) -> None:
    """Fill `order` by always taking, of the tasks whose parents are in it, the highest priority."""
    count = 0
    for task in range(len(order)):
        if parents_left[task] == 0:
            heap.push(ready, count, -priority[task], task)
            count += 1
    for position in range(len(order)):
        task = heap.pop(ready, count)
        order[position], count = task, count - 1
        for child in children[first_child[task] : first_child[task + 1]]:
            parents_left[child] -= 1
            if parents_left[child] == 0:
                heap.push(ready, count, -priority[child], child)
                count += 1
