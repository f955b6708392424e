"""Running tasks on heterogeneous machines: by a plan, or placing each when it is ready.

A machine starts its tasks in the order in which it was given them, each once its inputs are there
and enough cores are free.
"""

from typing import Any, NamedTuple

import numpy as np

from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, loop, subroutine
from schedlab.core.records import Struct
from schedlab.workflows._kernel import flow as flowing
from schedlab.workflows._kernel.flow import Flow
from schedlab.workflows._kernel.timetable import inputs_there_s
from schedlab.workflows.graph import Graph
from schedlab.workflows.views import Offer, Problem

NONE = -1


class Machine(Struct):
    kind: int
    cores: int
    first_core: int  # in the arrays of all cores
    core_price_per_s: float
    core_w: float
    claimed: int  # cores, by its unfinished tasks
    last_start_s: float
    expected_start_s: float  # the same, as the scheduler believes
    believed_s: float  # when that belief was last brought up to date
    first_task: int  # of those that it has been given and may not have finished, or NONE
    last_task: int


class Hardware(NamedTuple):
    machines: np.ndarray
    free_s: np.ndarray  # when each core is free; each machine's are kept in rising order
    expected_free_s: np.ndarray  # the same, as the scheduler believes
    next_task: np.ndarray  # by task, on its machine. Empty if every estimate is right
    there_s: np.ndarray  # likewise: when its inputs are there


@inline
def _hold(free_s: np.ndarray, machine: Any, cores: int, until_s: float) -> None:
    """Take a machine's first cores until a time."""
    position, end = machine.first_core, machine.first_core + machine.cores
    while position + cores < end and free_s[position + cores] < until_s:
        free_s[position] = free_s[position + cores]
        position += 1
    for held in range(position, position + cores):
        free_s[held] = until_s


@inline
def _run_on(hardware: Hardware, number: int, cores: int, there_s: float, runtime_s: float) -> float:
    """Run a task on a machine, and return its start."""
    machine = hardware.machines[number]
    start_s = max(there_s, machine.last_start_s, hardware.free_s[machine.first_core + cores - 1])
    machine.last_start_s = start_s
    _hold(hardware.free_s, machine, cores, start_s + runtime_s)
    return start_s


@loop
def follow_plan(problem: Problem, hardware: Hardware, flow: Flow, order: np.ndarray) -> None:
    """`flow.machine` is the plan's, and `order` that of its starts."""
    for task in order:
        machine, ready_s = flow.machine[task], problem.arrival_s[task]
        for edge in range(problem.first_edge[task], problem.first_edge[task + 1]):
            ready_s = max(ready_s, flow.finish_s[problem.parent[edge]])
        start_s = inputs_there_s(problem, flow.machine, flow.finish_s, task, machine)
        runtime_s = problem.runtime_s[task, machine] * flow.factor[task]
        if runtime_s > 0:
            start_s = _run_on(hardware, machine, problem.cores[task], start_s, runtime_s)
        flow.ready_s[task], flow.start_s[task] = ready_s, start_s
        flow.finish_s[task] = start_s + runtime_s


@loop
def place_online(
    graph: Graph,
    flow: Flow,
    problem: Problem,
    hardware: Hardware,
    order: Any,
    placement: Any,
    parameters: tuple[float, float],
) -> None:
    """Here `problem.runtime_s` has a column for each kind of machine."""
    status, with_room = flow.status, len(hardware.machines)
    while status.unfinished:
        check_interrupt()
        flowing.advance(flow, flowing.next_event_s(graph, flow))
        while flowing.one_is_due(flow):
            task = flowing.finish_next(graph, flow, order, parameters[0])
            with_room += _release(flow, hardware, task, graph.cores[task])
        flowing.admit_arrivals(graph, flow, order, parameters[0])
        while status.waiting and with_room:
            offer = _choose(graph, flow, problem, hardware, placement, parameters[1])
            with_room -= _accept(flow, hardware, offer)


@inline
def _offer(graph: Graph, flow: Flow, problem: Problem, hardware: Hardware, number: int) -> Offer:
    task, machine, now_s = flowing.head(flow), hardware.machines[number], flow.status.now
    transfer_s, moved_mb, cores = 0.0, 0.0, graph.cores[task]
    for edge in range(problem.first_edge[task], problem.first_edge[task + 1]):
        if flow.machine[problem.parent[edge]] != number:
            transfer_s = max(transfer_s, problem.transfer_s[edge])
            moved_mb += problem.size_mb[edge]
    free_s = hardware.expected_free_s[machine.first_core + cores - 1]
    start_s = max(now_s + transfer_s, machine.expected_start_s, free_s)
    runtime_s = problem.runtime_s[task, machine.kind]
    return Offer(
        time_s=now_s,
        free_cores=max(machine.cores - machine.claimed, 0),
        task=task,
        cores=cores,
        rank_s=graph.rank_s[task],
        slack_s=graph.slack_s[task],
        machine=number,
        kind=machine.kind,
        transfer_s=transfer_s,
        moved_mb=moved_mb,
        start_s=start_s,
        runtime_s=runtime_s,
        finish_s=start_s + runtime_s,
        cost=cores * runtime_s * machine.core_price_per_s,
        energy_j=cores * runtime_s * machine.core_w,
    )


@inline
def _choose(
    graph: Graph, flow: Flow, problem: Problem, hardware: Hardware, placement: Any, parameter: float
) -> Offer:
    best, least = NONE, (np.inf, np.inf, np.inf)
    for number in range(len(hardware.machines)):
        machine = hardware.machines[number]
        if problem.runtime_s[flowing.head(flow), machine.kind] < np.inf:
            if len(hardware.next_task) and machine.believed_s < flow.status.now:
                _update_belief(graph, flow, hardware, machine)
            offer = _offer(graph, flow, problem, hardware, number)
            # A task that is overdue is expected to end at once, but a free core is surer.
            rank = (
                placement(offer, parameter),
                offer.finish_s,
                1.0 * (offer.free_cores < offer.cores),
            )
            if best == NONE or rank < least:
                best, least = number, rank
    return _offer(graph, flow, problem, hardware, best)


@inline
def _accept(flow: Flow, hardware: Hardware, offer: Offer) -> bool:
    """Give the head of the queue to a machine. Returns whether that has filled it."""
    machine, runtime_s = hardware.machines[offer.machine], offer.runtime_s * flow.factor[offer.task]
    there_s = offer.time_s + offer.transfer_s
    start_s = _run_on(hardware, offer.machine, offer.cores, there_s, runtime_s)
    flowing.start_head(flow, offer.machine, start_s, offer.runtime_s)
    machine.expected_start_s = offer.start_s
    _hold(hardware.expected_free_s, machine, offer.cores, offer.finish_s)
    if len(hardware.next_task):
        hardware.there_s[offer.task], hardware.next_task[offer.task] = there_s, NONE
        _append(hardware, machine, offer.task)
    machine.claimed += offer.cores
    return machine.claimed - offer.cores < machine.cores <= machine.claimed


@inline
def _release(flow: Flow, hardware: Hardware, task: int, cores: int) -> bool:
    """Returns whether the task's machine has room again."""
    machine = hardware.machines[flow.machine[task]]
    machine.claimed -= cores
    return machine.claimed < machine.cores <= machine.claimed + cores


@inline
def _append(hardware: Hardware, machine: Any, task: int) -> None:
    if machine.first_task == NONE:
        machine.first_task = task
    else:
        hardware.next_task[machine.last_task] = task
    machine.last_task = task


@subroutine
def _update_belief(graph: Graph, flow: Flow, hardware: Hardware, machine: Any) -> None:
    """Go through a machine's unfinished tasks by their estimates, from what has happened so far."""
    now_s, free_s, task = flow.status.now, hardware.expected_free_s, machine.first_task
    machine.believed_s, machine.expected_start_s, machine.first_task = now_s, 0.0, NONE
    for core in range(machine.first_core, machine.first_core + machine.cores):
        free_s[core] = now_s
    while task != NONE:
        following, cores = hardware.next_task[task], graph.cores[task]
        if flow.finish_s[task] > now_s:
            start_s = flow.start_s[task]
            if start_s > now_s:  # so it is not known yet
                start_s = max(hardware.there_s[task], free_s[machine.first_core + cores - 1])
                start_s = machine.expected_start_s = max(start_s, machine.expected_start_s)
            _hold(free_s, machine, cores, max(start_s + flow.expected_s[task], now_s))
            hardware.next_task[task] = NONE
            _append(hardware, machine, task)
        task = following
