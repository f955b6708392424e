"""What an admitted deployment does next: a draw from the model, or its next recorded event."""

import math
from typing import Any

import numpy as np

from schedlab.admission.arrivals import Deployments
from schedlab.core.kernels import inline, subroutine
from schedlab.core.records import Struct, UInt64


class Tenant(Struct):
    arrival: int
    cores: float
    since: float  # the hour up to which its belief is current
    next_hour: float
    next_change: float  # in cores; negative for a release
    wait: float  # drawn ahead: the next wait, as a multiple of its mean
    event: int  # its latest recorded one
    stream: UInt64


_NORMAL_ABOVE = 500.0  # a Poisson mean for which counting is slow, and needless


@inline
def _uniform(tenant: Any) -> float:
    """SplitMix64, in (0, 1). NumPy's generators are too heavy to keep one for each deployment."""
    tenant.stream += np.uint64(0x9E3779B97F4A7C15)
    bits = tenant.stream
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return (float(np.int64(bits >> np.uint64(12))) + 0.5) * 2.0**-52


@subroutine
def _poisson(tenant: Any, mean: float) -> float:
    if mean > _NORMAL_ABOVE:
        radius, angle = math.sqrt(-2 * math.log(_uniform(tenant))), math.tau * _uniform(tenant)
        return np.rint(mean + math.sqrt(mean) * radius * math.cos(angle))
    count, product, floor = 0.0, _uniform(tenant), math.exp(-mean)
    while product > floor:
        count += 1
        product *= _uniform(tenant)
    return count


@inline
def _draw(tenant: Any, arrival: Any, delta: float) -> None:
    releasing = tenant.cores * arrival.mu
    rate = releasing + arrival.scale_out + delta * arrival.mu
    tenant.next_hour += tenant.wait / rate
    which = _uniform(tenant) * rate
    if which < releasing:
        tenant.next_change = -1.0
    elif which < releasing + arrival.scale_out:
        tenant.next_change = 1 + _poisson(tenant, arrival.sigma)
    else:
        tenant.next_change = -tenant.cores
    tenant.wait = -math.log(_uniform(tenant))  # now, so that no event waits for a logarithm


@inline
def _follow(tenant: Any, arrival: Any, workload: Deployments) -> None:
    for position in range(tenant.event + 1, arrival.stop):
        event = workload.events[position]
        # Skip the release of cores whose request failed.
        if not workload.failed[arrival.first_mark + event.request]:
            tenant.event = position
            tenant.next_hour, tenant.next_change = event.hour + arrival.shift, event.change
            return
    tenant.next_hour = math.inf  # the trace ended first, so it keeps its cores


@inline
def plan_next(tenant: Any, workload: Deployments) -> None:
    """Move `next_hour` and `next_change` on to the tenant's next event."""
    arrival = workload.arrivals[tenant.arrival]
    if len(workload.events):
        _follow(tenant, arrival, workload)
    else:
        _draw(tenant, arrival, workload.beliefs[tenant.arrival].delta)


@inline
def begin(tenant: Any, index: int, workload: Deployments) -> None:
    arrival = workload.arrivals[index]
    tenant.arrival, tenant.cores = index, arrival.cores
    tenant.since = tenant.next_hour = arrival.hour
    tenant.event, tenant.stream = arrival.first, arrival.stream
    tenant.wait = -math.log(_uniform(tenant))


@inline
def refuse_request(tenant: Any, workload: Deployments) -> None:
    """The scale-out that is due has failed, so its cores will never be released."""
    if len(workload.events):
        arrival = workload.arrivals[tenant.arrival]
        workload.failed[arrival.first_mark + tenant.event - arrival.first] = True
