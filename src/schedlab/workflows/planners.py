"""Planners, which see the whole problem before any task runs.

Each answers with pairs of a task and its machine, in the order in which it placed them. All four
insert a task into the first gap that it can use.
"""

import numpy as np

from schedlab.core import heap
from schedlab.core.errors import InputError
from schedlab.core.policy.decisions import Decision
from schedlab.workflows._kernel import listing
from schedlab.workflows._kernel.timetable import ANYWHERE, make_timetable
from schedlab.workflows.plans import by_rank
from schedlab.workflows.views import Problem

PLANNER = Decision("planner")
MAX_COMPARISONS = 10**10  # of min-min and max-min: up to about a minute


@PLANNER.builtin("by falling upward rank, each task where it finishes first")
def heft(problem: Problem) -> np.ndarray:
    """Heterogeneous Earliest Finish Time, by Topcuoglu, Hariri and Wu."""
    return _in_order(problem, by_rank(problem), np.full(len(problem.cores), ANYWHERE))


@PLANNER.builtin(
    "ready tasks by upward + downward rank; the critical path on the machine that runs it "
    "fastest, and each other task where it finishes first"
)
def cpop(problem: Problem) -> np.ndarray:
    """Critical Path On a Processor, from the same paper."""
    tasks, by_parent = len(problem.cores), np.argsort(problem.parent, kind="stable")
    first_child = np.searchsorted(problem.parent[by_parent], np.arange(tasks + 1))
    children, order = problem.child[by_parent], np.empty(tasks, np.int64)
    priority, parents = problem.rank_s + problem.earliest_s, np.diff(problem.first_edge)
    onward_s = problem.transfer_s[by_parent] + problem.rank_s[children]

    path = [np.where(parents == 0, priority, -1).argmax()]
    while (first := first_child[path[-1]]) < (end := first_child[path[-1] + 1]):
        path.append(children[first + onward_s[first:end].argmax()])
    machine, on = problem.runtime_s[path].sum(axis=0).argmin(), np.full(tasks, ANYWHERE)
    on[path] = np.where(np.isinf(problem.runtime_s[path, machine]), ANYWHERE, machine)

    listing.sort_ready_first(
        priority, first_child, children, parents, heap.Entry.empty(tasks), order
    )
    return _in_order(problem, order, on)


@PLANNER.builtin("level by level, next the task whose earliest finish is the soonest")
def min_min(problem: Problem) -> np.ndarray:
    """Short tasks first."""
    return _by_finish(problem, latest_first=False)


@PLANNER.builtin("level by level, next the task whose earliest finish is the latest")
def max_min(problem: Problem) -> np.ndarray:
    """Long tasks first."""
    return _by_finish(problem, latest_first=True)


def _in_order(problem: Problem, order: np.ndarray, on: np.ndarray) -> np.ndarray:
    table = make_timetable(problem)
    listing.place_in_order(problem, table, order, on)
    return np.column_stack([order, table.machine[order]])


def _by_finish(problem: Problem, latest_first: bool) -> np.ndarray:
    widths = np.bincount(problem.level).astype(float)
    if (widths**2).sum() * len(problem.machine_cores) / 2 > MAX_COMPARISONS:
        raise InputError(
            f"{widths.max():,.0f} tasks on one level are more than the limit for min-min and "
            "max-min, which compare them all for every placement. Use heft or cpop"
        )
    table, order = make_timetable(problem), np.argsort(problem.level, kind="stable")
    listing.place_by_finish(problem, table, order, latest_first)
    return np.column_stack([order, table.machine[order]])
