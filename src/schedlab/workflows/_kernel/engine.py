"""The event loop for identical machines or two pools. It yields whenever the autoscaler is due."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, kernel, subroutine
from schedlab.core.records import Struct
from schedlab.workflows._kernel import fitting, tally
from schedlab.workflows._kernel import flow as flowing
from schedlab.workflows._kernel.fitting import Fleet
from schedlab.workflows._kernel.flow import Flow
from schedlab.workflows.graph import Graph
from schedlab.workflows.taskflow import DVFS, EFFICIENT, FAST, FULL_SPEED, POOLS


class Rules(Struct):
    order: float  # the parameter of that policy
    interval_s: float  # of the autoscaler, or 0
    count_blocked: int  # whether demand includes tasks with unfinished parents
    spend_slack: int
    preferred_pool: int
    decisions: int  # so far


class Pool(Struct):
    free: int
    busy_core_s: float
    energy_j: float


class Cluster(NamedTuple):
    """A generator works on copies of the records that it is given, so Python reads only arrays."""

    rules: Rules
    status: np.ndarray  # one record: the flow's, at a decision and at the end
    tally: np.ndarray  # one record
    pools: np.ndarray  # two, or none
    demand: np.ndarray  # at each decision
    supply: np.ndarray  # after it
    wanted: np.ndarray  # one number: the autoscaler's answer


@kernel  # not a `@loop`: that keeps its arguments on the stack, which does not survive a yield
def run(
    graph: Graph, flow: Flow, fleet: Fleet, cluster: Cluster, order: Any
) -> Iterator[tuple[int, int, int]]:
    """At each decision, yield the demand, the supply and the active cores, and then read `wanted`.

    A generator is handed its arguments once, which takes far longer than an autoscaler's answer.
    """
    while _to_next_decision(graph, flow, fleet, cluster, order):
        decision, demand = cluster.rules.decisions, _demand(flow, cluster)
        cluster.demand[decision] = demand
        yield demand, _supply(fleet), flow.status.active_cores
        fitting.resize(fleet, cluster.wanted[0])
        cluster.supply[decision] = _supply(fleet)
        cluster.rules.decisions += 1


@subroutine
def _to_next_decision(graph: Graph, flow: Flow, fleet: Fleet, cluster: Cluster, order: Any) -> bool:
    """Go on until the autoscaler is due, and say whether any task is left for it."""
    status, rules = flow.status, cluster.rules
    decision_s = rules.decisions * rules.interval_s if rules.interval_s else np.inf
    while status.unfinished:
        check_interrupt()
        while status.waiting and _start_head(graph, flow, fleet, cluster):
            pass
        time_s = min(flowing.next_event_s(graph, flow), decision_s)
        tally.add(cluster.tally[0], time_s, _demand(flow, cluster), _supply(fleet))
        flowing.advance(flow, time_s)
        while flowing.one_is_due(flow):
            task = flowing.finish_next(graph, flow, order, rules.order)
            if len(cluster.pools):
                cluster.pools[flow.machine[task]].free += graph.cores[task]
            else:
                fitting.release(fleet, flow.machine[task], graph.cores[task])
        flowing.admit_arrivals(graph, flow, order, rules.order)
        if status.now == decision_s:
            break
    cluster.status[0] = status
    return status.unfinished > 0


@inline
def _demand(flow: Flow, cluster: Cluster) -> int:
    return flow.status.arrived_cores if cluster.rules.count_blocked else flow.status.active_cores


@inline
def _supply(fleet: Fleet) -> int:
    return fleet.counts.on * fleet.counts.size


@inline
def _start_head(graph: Graph, flow: Flow, fleet: Fleet, cluster: Cluster) -> bool:
    task = flowing.head(flow)
    if len(cluster.pools):
        return _start_in_a_pool(graph, flow, cluster, task)
    machine = fitting.take(fleet, graph.cores[task])
    if machine >= 0:
        flowing.start_head(flow, machine, flow.status.now, graph.runtime_s[task])
    return machine >= 0


@inline
def _start_in_a_pool(graph: Graph, flow: Flow, cluster: Cluster, task: int) -> bool:
    cores, runtime_s, now_s = graph.cores[task], graph.runtime_s[task], flow.status.now
    # A child could start by then at the earliest, so any delay so far has used up slack.
    due_s = graph.arrival_s[graph.workflow[task]] + graph.earliest_s[task] + runtime_s
    allowed_s = due_s + graph.slack_s[task] - now_s if cluster.rules.spend_slack else 0.0
    thrifty = runtime_s * POOLS[EFFICIENT].stretch <= allowed_s
    number = EFFICIENT if thrifty else cluster.rules.preferred_pool
    if cluster.pools[number].free < cores:
        number = FAST if number == EFFICIENT else EFFICIENT
    pool = cluster.pools[number]
    if pool.free < cores:
        return False
    runtime_s *= POOLS[number].stretch
    step = FULL_SPEED
    for deeper in DVFS:
        if runtime_s * deeper.stretch <= allowed_s:
            step = deeper
    core_s = cores * runtime_s * flow.factor[task]
    pool.free -= cores
    pool.busy_core_s += core_s * step.stretch
    pool.energy_j += core_s * POOLS[number].core_w * step.energy
    flowing.start_head(flow, number, now_s, runtime_s * step.stretch)
    return True
