"""The event loop.

At one instant releases come first, then scale-outs, then arrivals. A scale-out that does not fit
fails whole. An arrival that does not fit is turned away without asking the policy.
"""

import math
from typing import Any

from schedlab.admission._kernel import behaviour, event_queue
from schedlab.admission._kernel import load_forecast as forecasts
from schedlab.admission._kernel.state import (
    ADMIT,
    BOUNDS,
    FUTURE,
    MOMENTS,
    SAMPLES,
    UNANSWERED,
    Cluster,
    LoadForecast,
    Rules,
)
from schedlab.admission.arrivals import Deployments
from schedlab.admission.histories import EMPTY
from schedlab.admission.views import Arrival
from schedlab.core import limits
from schedlab.core._numba.interrupts import check_interrupt
from schedlab.core.kernels import inline, loop, subroutine
from schedlab.core.units import HOUR_S

_EVENTS_BETWEEN_CHECKS = 1 << 16
_REQUESTS = 1 << 30  # ranks them after releases: it is more than any number of arrivals


@inline
def _forecasting(rules: Rules) -> bool:
    return MOMENTS <= rules.shown <= BOUNDS


@inline
def _pass_time(cluster: Cluster, rules: Rules, hour: float) -> None:
    tally = cluster.tally[0]
    while tally.samples < SAMPLES and tally.samples * rules.hours < hour * SAMPLES:
        cluster.load[tally.samples] = tally.active
        tally.samples += 1
    tally.core_hours += tally.active * (hour - tally.hour)
    tally.hour = hour


@inline
def _take_slot(cluster: Cluster) -> int:
    """A vacant slot. It stays vacant until the count of tenants grows."""
    tally = cluster.tally[0]
    if tally.slots == tally.tenants:
        cluster.vacant[0] = tally.slots
        tally.slots += 1
    return cluster.vacant[tally.slots - tally.tenants - 1]


@inline
def _schedule_next(cluster: Cluster, workload: Deployments, slot: int) -> None:
    tenant = cluster.tenants[slot]
    behaviour.plan_next(tenant, workload)
    rank = tenant.arrival + _REQUESTS * (tenant.next_change > 0)
    event_queue.schedule(cluster.queue, slot, tenant.next_hour, rank)


@inline
def _next_event(
    cluster: Cluster, load_forecast: LoadForecast, workload: Deployments, rules: Rules
) -> None:
    tally, slot = cluster.tally[0], event_queue.first_slot(cluster.queue)
    tenant = cluster.tenants[slot]
    change = tenant.next_change
    if _forecasting(rules):
        forecasts.age(tenant, workload.beliefs[tenant.arrival], tally.hour)
        forecasts.learn(workload.beliefs[tenant.arrival], change)

    tally.events += 1
    if tally.events % _EVENTS_BETWEEN_CHECKS == 0:
        check_interrupt()
    tally.scale_outs += change > 0
    if tally.active + change > rules.capacity + EMPTY:
        tally.failures += 1
        behaviour.refuse_request(tenant, workload)
    else:
        tally.active += change
        tenant.cores += change

    if tenant.cores > EMPTY:
        _schedule_next(cluster, workload, slot)
        if _forecasting(rules):
            forecasts.check(load_forecast, slot, tenant, workload.beliefs[tenant.arrival], rules)
    else:
        event_queue.schedule(cluster.queue, slot, math.inf, 0)
        tally.tenants -= 1
        cluster.vacant[tally.slots - tally.tenants - 1] = slot
        if _forecasting(rules):
            forecasts.leave(load_forecast, slot, tally)


@subroutine
def _run_until(
    cluster: Cluster, load_forecast: LoadForecast, workload: Deployments, rules: Rules, hour: float
) -> None:
    while event_queue.first_hour(cluster.queue) <= hour and cluster.tally[0].events <= limits.ROWS:
        _pass_time(cluster, rules, event_queue.first_hour(cluster.queue))
        _next_event(cluster, load_forecast, workload, rules)
    _pass_time(cluster, rules, hour)


@inline
def _arrival(view: Arrival, newcomer: Any, active: float) -> Arrival:
    """The policy's view of a newcomer. Its arrays are those that the forecasts are written to."""
    return Arrival(
        cores=newcomer.cores,
        active=active,
        capacity=view.capacity,
        hours_ahead=view.hours_ahead,
        mean=view.mean,
        variance=view.variance,
        squared_bounds=view.squared_bounds,
        largest_bound=view.largest_bound,
        deployment=newcomer.number,
        time_s=newcomer.hour * HOUR_S,
    )


@loop
def run(
    cluster: Cluster,
    load_forecast: LoadForecast,
    workload: Deployments,
    rules: Rules,
    view: Arrival,
    admits: Any,
) -> bool:
    """Simulate one run, and leave its outcome in the cluster's tally.

    A stepped run returns False when it needs an answer, and takes up that arrival again next time.
    """
    tally = cluster.tally[0]
    for index in range(tally.asking, len(workload.arrivals)):
        hour, cores = workload.arrivals[index].hour, workload.arrivals[index].cores
        check_interrupt()
        _run_until(cluster, load_forecast, workload, rules, hour)
        if tally.active + cores > rules.capacity + EMPTY:
            continue
        arrival = _arrival(view, workload.arrivals[index], tally.active)
        if _forecasting(rules):
            forecasts.show_tenants(load_forecast, cluster, workload, rules, cores)
            if rules.monotone and not admits(arrival, rules.parameter):
                continue  # the newcomer's own forecast could only add to the load

        slot, stop = _take_slot(cluster), 0
        tenant = cluster.tenants[slot]
        behaviour.begin(tenant, index, workload)
        if _forecasting(rules):
            forecasts.show_newcomer(load_forecast, slot, tenant, workload, rules)
        elif rules.shown == FUTURE:
            stop = forecasts.show_future(load_forecast, slot, cluster, workload, rules)
        answer, tally.answer, tally.asking = tally.answer, UNANSWERED, index
        if rules.stepped and answer == UNANSWERED:
            forecasts.clear(load_forecast, slot)
            return False
        if not (answer == ADMIT if rules.stepped else admits(arrival, rules.parameter)):
            forecasts.clear(load_forecast, slot)
            continue

        if _forecasting(rules):
            forecasts.join(load_forecast, slot, cluster, workload, rules)
        forecasts.reserve(load_forecast, hour, stop, rules)
        _schedule_next(cluster, workload, slot)
        tally.tenants += 1
        tally.admitted += 1
        tally.active += cores
    _run_until(cluster, load_forecast, workload, rules, rules.hours)
    return True
