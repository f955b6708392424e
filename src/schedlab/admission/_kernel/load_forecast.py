"""The cluster's forecast load: a running sum of its tenants' forecasts, each redone when stale."""

import math
from typing import Any

from schedlab.admission._kernel import event_queue
from schedlab.admission._kernel.behaviour import begin, plan_next
from schedlab.admission._kernel.state import (
    BOUNDS,
    PERIODS,
    TIMES_AHEAD,
    UNKNOWN,
    Cluster,
    LoadForecast,
    Rules,
)
from schedlab.admission.arrivals import Deployments
from schedlab.admission.beliefs import BOUND, MEAN, VARIANCE, bound_into, forecast_into
from schedlab.admission.histories import EMPTY
from schedlab.core import limits
from schedlab.core.kernels import inline

_LARGEST = 3  # the row of `LoadForecast.shown` after the three sums
_DRIFT = 0.01  # of the capacity: a forecast is stale once its cores move by `staleness` times this


@inline
def age(tenant: Any, belief: Any, hour: float) -> None:
    """Update a tenant's belief for the time in which nothing happened, which is evidence too."""
    belief.mu_rate += (tenant.cores + belief.delta) * (hour - tenant.since)
    belief.hours += hour - tenant.since
    tenant.since = hour


@inline
def learn(belief: Any, change: float) -> None:
    """Update a tenant's belief after it has asked for cores, granted or not, or released some."""
    if change < 0:
        belief.mu_shape -= change
    else:
        belief.lambda_shape += 1
        belief.sigma_shape += max(change - 1, 0.0)
        belief.sigma_rate += 1


@inline
def check(load_forecast: LoadForecast, slot: int, tenant: Any, belief: Any, rules: Rules) -> None:
    """After a tenant's event, have its forecast redone if enough has changed since it was made."""
    basis, growth = load_forecast.basis[slot], 1 + rules.staleness
    if (
        (belief.mu_shape >= growth * basis.mu_shape)
        | (belief.lambda_shape >= growth * basis.lambda_shape)
        | (abs(tenant.cores - basis.cores) > rules.staleness * _DRIFT * rules.capacity)
    ):
        basis.mu_shape = basis.lambda_shape = math.inf  # once is enough
        event_queue.schedule(load_forecast.due, slot, 0.0, 0)


@inline
def _count(load_forecast: LoadForecast, slot: int, tally: Any, sign: float) -> None:
    """Add a slot's forecast to the total, or take it out."""
    total, own = load_forecast.total.flat, load_forecast.forecasts[slot].flat
    for each in range(load_forecast.total.size):
        total[each] += sign * own[each]
    tally.forecast_cores += sign * load_forecast.basis[slot].cores


@inline
def clear(load_forecast: LoadForecast, slot: int) -> None:
    """Remove a vacant slot's bounds from the forecast."""
    for ahead in range(TIMES_AHEAD):
        load_forecast.forecasts[slot, BOUND, ahead] = 0.0
        if load_forecast.largest[ahead] == slot:
            load_forecast.largest[ahead] = UNKNOWN


@inline
def leave(load_forecast: LoadForecast, slot: int, tally: Any) -> None:
    _count(load_forecast, slot, tally, -1.0)
    clear(load_forecast, slot)
    event_queue.schedule(load_forecast.due, slot, math.inf, 0)


@inline
def join(
    load_forecast: LoadForecast, slot: int, cluster: Cluster, workload: Deployments, rules: Rules
) -> None:
    """Count a forecast that has just been made, until its tenant's age has grown."""
    tally = cluster.tally[0]
    _count(load_forecast, slot, tally, 1.0)
    hours_old = tally.hour - workload.arrivals[cluster.tenants[slot].arrival].hour
    event_queue.schedule(load_forecast.due, slot, tally.hour + rules.staleness * hours_old, 0)
    if rules.shown == BOUNDS:
        bounds = load_forecast.forecasts[:, BOUND]
        for ahead in range(TIMES_AHEAD):
            holder = load_forecast.largest[ahead]
            if holder == slot:
                load_forecast.largest[ahead] = UNKNOWN
            elif holder != UNKNOWN and bounds[slot, ahead] > bounds[holder, ahead]:
                load_forecast.largest[ahead] = slot


@inline
def _largest_bound(load_forecast: LoadForecast, ahead: int, slots: int) -> float:
    if load_forecast.largest[ahead] != UNKNOWN:
        return math.sqrt(load_forecast.forecasts[load_forecast.largest[ahead], BOUND, ahead])
    largest = 0.0
    for slot in range(slots):
        if load_forecast.forecasts[slot, BOUND, ahead] > largest:
            largest, load_forecast.largest[ahead] = (
                load_forecast.forecasts[slot, BOUND, ahead],
                slot,
            )
    return math.sqrt(largest)


@inline
def _forecast(
    load_forecast: LoadForecast, slot: int, tenant: Any, belief: Any, rules: Rules
) -> None:
    forecast, basis = load_forecast.forecasts[slot], load_forecast.basis[slot]
    forecast_into(forecast, belief, tenant.cores, load_forecast.hours_ahead, load_forecast.scratch)
    if rules.shown == BOUNDS:
        bound_into(forecast, rules.bound_z, load_forecast.scratch)
    for ahead in range(TIMES_AHEAD):
        forecast[BOUND, ahead] = forecast[BOUND, ahead] ** 2 if rules.shown == BOUNDS else 0.0
    basis.cores = tenant.cores
    basis.mu_shape, basis.lambda_shape = belief.mu_shape, belief.lambda_shape


@inline
def show_tenants(
    load_forecast: LoadForecast, cluster: Cluster, workload: Deployments, rules: Rules, asked: float
) -> None:
    """Redo the stale forecasts, and show the total. Only its present has the cores `asked` for."""
    tally, shown = cluster.tally[0], load_forecast.shown
    while event_queue.first_hour(load_forecast.due) < tally.hour:
        slot = event_queue.first_slot(load_forecast.due)
        tenant = cluster.tenants[slot]
        age(tenant, workload.beliefs[tenant.arrival], tally.hour)
        _count(load_forecast, slot, tally, -1.0)
        _forecast(load_forecast, slot, tenant, workload.beliefs[tenant.arrival], rules)
        join(load_forecast, slot, cluster, workload, rules)

    shown[MEAN, 0] = tally.active + asked
    drift = tally.active - tally.forecast_cores  # since the forecasts were made: taken to last
    for ahead in range(TIMES_AHEAD):
        shown[MEAN, 1 + ahead] = max(load_forecast.total[MEAN, ahead] + drift, 0.0)
        shown[VARIANCE, 1 + ahead] = max(load_forecast.total[VARIANCE, ahead], 0.0)
    if rules.shown == BOUNDS:
        for ahead in range(TIMES_AHEAD):
            shown[BOUND, 1 + ahead] = max(load_forecast.total[BOUND, ahead], 0.0)
            shown[_LARGEST, 1 + ahead] = _largest_bound(load_forecast, ahead, tally.slots)


@inline
def show_newcomer(
    load_forecast: LoadForecast, slot: int, tenant: Any, workload: Deployments, rules: Rules
) -> None:
    """Add the newcomer's forecast to what `show_tenants` showed."""
    _forecast(load_forecast, slot, tenant, workload.beliefs[tenant.arrival], rules)
    own, shown = load_forecast.forecasts[slot], load_forecast.shown
    for ahead in range(TIMES_AHEAD):
        for row in (MEAN, VARIANCE, BOUND):
            shown[row, 1 + ahead] += own[row, ahead]
        shown[_LARGEST, 1 + ahead] = max(shown[_LARGEST, 1 + ahead], math.sqrt(own[BOUND, ahead]))


@inline
def _period(hour: float, rules: Rules) -> int:
    return int(min(hour / rules.hours * PERIODS, PERIODS - 1))


@inline
def show_future(
    load_forecast: LoadForecast,
    newcomer: int,
    cluster: Cluster,
    workload: Deployments,
    rules: Rules,
) -> int:
    """Simulate the newcomer's whole life, and show the peak load that it would be part of.

    Returns the period after the last in which it wants cores.
    """
    tenant, tally = cluster.tenants[newcomer], cluster.tally[0]
    period, peak = _period(tally.hour, rules), 0.0
    load_forecast.wanted[period] = 0.0
    while tenant.cores > EMPTY and peak <= rules.capacity and tally.events <= limits.ROWS:
        plan_next(tenant, workload)
        tally.events += 1
        following = _period(tenant.next_hour, rules)
        # A change at the very start of a period leaves nothing of the present size in it.
        at_start = tenant.next_hour == following * rules.hours / PERIODS
        if at_start and following > period:
            load_forecast.wanted[following] = 0.0
        for each in range(period, following + 1 - at_start):
            held = load_forecast.wanted[each] if each == period else 0.0
            load_forecast.wanted[each] = max(held, tenant.cores)
            peak = max(peak, load_forecast.reserved[each] + tenant.cores)
        period = following
        if tenant.next_hour > rules.hours:
            break
        tenant.cores += tenant.next_change
    begin(tenant, tenant.arrival, workload)
    load_forecast.shown[MEAN, 0] = peak
    return period + 1


@inline
def reserve(load_forecast: LoadForecast, hour: float, stop: int, rules: Rules) -> None:
    for period in range(_period(hour, rules), stop):
        load_forecast.reserved[period] += load_forecast.wanted[period]
