"""The autoscalers `plan` and `token`, compiled. `policies.py` has them in plain Python."""

from typing import NamedTuple

import numpy as np

from schedlab.core import heap
from schedlab.core.kernels import inline, loop
from schedlab.core.records import Int32, Struct
from schedlab.workflows._kernel.flow import TASK_MASK, Flow
from schedlab.workflows.graph import Graph


class Mark(Struct):
    """What a walk has found out about a task that is not ready yet."""

    start_s: float  # from now
    parents_seen: Int32
    decision: Int32  # counted from 1. The marks of earlier ones are void


class Scratch(NamedTuple):
    marks: np.ndarray
    reached: np.ndarray  # tasks
    ordered: np.ndarray  # a heap


def make_scratch(tasks: int) -> Scratch:
    return Scratch(Mark.zeros(tasks), np.empty(tasks, np.int64), heap.Entry.empty(2 * tasks))


@inline
def _list_active(flow: Flow, scratch: Scratch) -> int:
    running, waiting = flow.status.running, flow.status.waiting
    for position in range(running):
        scratch.reached[position] = flow.events[position].item & TASK_MASK
    for position in range(waiting):
        scratch.reached[running + position] = flow.queue[position].item & TASK_MASK
    return running + waiting


@inline
def _remaining_s(graph: Graph, flow: Flow, task: int) -> float:
    if np.isnan(flow.start_s[task]):
        return graph.runtime_s[task]
    return max(flow.start_s[task] + flow.expected_s[task] - flow.status.now, 0.0)


@inline
def _free_children(
    graph: Graph, flow: Flow, scratch: Scratch, decision: int, task: int, end_s: float, reached: int
) -> int:
    """Add to the `reached` tasks those whose last parent this is, and return their number."""
    for child in graph.children[graph.first_child[task] : graph.first_child[task + 1]]:
        mark = scratch.marks[child]
        if mark.decision != decision:
            mark.decision, mark.parents_seen, mark.start_s = decision, 0, 0.0
        mark.parents_seen += 1
        mark.start_s = max(mark.start_s, end_s)
        if mark.parents_seen == flow.parents_left[child]:
            scratch.reached[reached] = child
            reached += 1
    return reached


@loop
def plan(graph: Graph, flow: Flow, scratch: Scratch, decision: int, interval_s: float) -> int:
    active = _list_active(flow, scratch)
    # The active tasks all start now, which is one change.
    heap.push(scratch.ordered, 0, 0.0, flow.status.active_cores)
    reached, position, changes, in_use = active, 0, 1, 0
    while position < reached:
        task = scratch.reached[position]
        end_s = _remaining_s(graph, flow, task)
        if position >= active:
            end_s += scratch.marks[task].start_s
            heap.push(scratch.ordered, changes, scratch.marks[task].start_s, graph.cores[task])
            changes += 1
        position += 1
        if end_s < interval_s:
            heap.push(scratch.ordered, changes, end_s, -graph.cores[task])
            changes += 1
            reached = _free_children(graph, flow, scratch, decision, task, end_s, reached)
    peak = 0
    for left in range(changes, 0, -1):  # at one time, the cores that are freed come out first
        in_use += heap.pop(scratch.ordered, left)
        peak = max(peak, in_use)
    return peak


@loop
def token(graph: Graph, flow: Flow, scratch: Scratch, decision: int, interval_s: float) -> int:
    left = _list_active(flow, scratch)
    for position in range(left):
        task = scratch.reached[position]
        heap.push(scratch.ordered, position, float(graph.workflow[task]), task)
    total = 0
    while left:
        workflow, reached = scratch.ordered[0].key, 0
        while left and scratch.ordered[0].key == workflow:
            scratch.reached[reached] = heap.pop(scratch.ordered, left)
            reached, left = reached + 1, left - 1
        first, widest, elapsed_s = 0, 0, 0.0
        while first < reached and elapsed_s < interval_s:
            wave, cores, remaining_s = scratch.reached[first:reached], 0, 0.0
            first = reached
            for task in wave:
                cores += graph.cores[task]
                remaining_s += _remaining_s(graph, flow, task)
                reached = _free_children(graph, flow, scratch, decision, task, 0.0, reached)
            widest, elapsed_s = max(widest, cores), elapsed_s + remaining_s / len(wave)
        total += widest
    return total
