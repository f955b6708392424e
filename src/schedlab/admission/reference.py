"""A trace's replay in plain Python, with exact forecasts. Tests hold the compiled engine to it.

Time is in hours. Nothing here is random: deployments come as recorded, and the priors are given.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from scipy.special import poch

from schedlab.admission import policies
from schedlab.admission.options import Options, Priors
from schedlab.admission.views import Arrival
from schedlab.core.policy.loading import load_policy
from schedlab.core.units import HOUR_S
from schedlab.traces.trace import Trace

RELEASE, SCALE_OUT, ARRIVAL = range(3)  # the order of events at one instant
PERIODS = 2048  # into which the oracle divides a run


class Vm(NamedTuple):
    start: float
    end: float  # infinite if the trace was cut off first
    cores: float


class Gamma(NamedTuple):
    """A belief about a rate x."""

    shape: float
    rate: float

    def moment(self, k: float, s: float = 0) -> float:
        """E[x**k * exp(-s * x)]. `poch` is Γ(shape + k) / Γ(shape)."""
        return poch(self.shape, k) * (self.rate + s) ** -k * (1 + s / self.rate) ** -self.shape


@dataclass(eq=False)
class Deployment:
    number: int
    recorded: list[Vm]  # its whole history, which only the oracle may see
    running: bool  # before the trace began
    granted: list[Vm] = field(default_factory=list)  # those that it was given, ended or not
    requests: list[float] = field(default_factory=list)  # in cores, granted or not
    scale_outs: int = 0

    @property
    def arrival(self) -> float:
        return min(vm.start for vm in self.recorded)

    def beliefs(self, now: float, priors: Priors) -> tuple[Gamma, Gamma, Gamma]:
        """The posteriors of mu, lambda and sigma."""
        age = now - self.arrival
        ended = sum(vm.cores for vm in self.granted if vm.end <= now)
        core_hours = sum(vm.cores * (min(vm.end, now) - vm.start) for vm in self.granted)
        # Not having shut down is evidence of a small mu too.
        mu = Gamma(priors.mu_shape + ended, priors.mu_rate + core_hours + priors.delta * age)
        exposure = age * mu.moment(priors.nu)
        lam = Gamma(priors.lambda_shape + self.scale_outs, priors.lambda_rate + exposure)
        extra = sum(max(cores - 1, 0) for cores in self.requests)  # real VMs may be under a core
        return mu, lam, Gamma(priors.sigma_shape + extra, priors.sigma_rate + len(self.requests))


def size(vms: list[Vm], now: float) -> float:
    return sum(vm.cores for vm in vms if vm.start <= now < vm.end)


def forecast(
    cores: float, beliefs: tuple[Gamma, Gamma, Gamma], priors: Priors, ahead: float
) -> tuple[float, float]:
    """The mean and variance of a deployment's size N, so many hours ahead.

    Given the rates, a core survives with probability p = exp(-mu * ahead). Unless the deployment
    shuts down, N = S + A. The survivors S are Binomial(cores, p). The added cores A are compound
    Poisson, from requests of K = 1 + Poisson(sigma) cores. With r = lambda * mu**(nu - 1),

        E[A] = r E[K] (1 - p)        Var[A] = E[A] + r E[K (K - 1)] (1 - p**2) / 2.
    """
    mu, lam, sigma = beliefs

    def term(r: int, p: int) -> float:
        """The expectation of r and p to these powers, times the chance of no shutdown.

        For a small shape a single term diverges. The differences below do not, and the formula
        still gives them, except at the poles of Γ.
        """
        return lam.moment(r) * mu.moment(r * (priors.nu - 1), (p + priors.delta) * ahead)

    request = 1 + sigma.moment(1)  # E[K]
    request_pairs = 2 * sigma.moment(1) + sigma.moment(2)  # E[K (K - 1)]
    request_squared = 1 + 2 * sigma.moment(1) + sigma.moment(2)  # E[E[K | sigma]**2]

    survivors = cores * term(0, 1)
    added = request * (term(1, 0) - term(1, 1))
    survivors_squared = cores * (term(0, 1) - term(0, 2)) + cores**2 * term(0, 2)
    product = cores * request * (term(1, 1) - term(1, 2))
    added_squared = added + request_pairs * (term(1, 0) - term(1, 2)) / 2
    added_squared += request_squared * (term(2, 0) - 2 * term(2, 1) + term(2, 2))
    mean = survivors + added
    return mean, max(survivors_squared + 2 * product + added_squared - mean**2, 0)


def bound(mean: float, variance: float, quantile: float) -> float:
    """A quantile of the lognormal distribution with this mean and variance."""
    if variance == 0 or mean**2 == 0:
        return mean
    spread = math.log(1 + variance / mean**2)
    return mean * math.exp(NormalDist().inv_cdf(quantile) * math.sqrt(spread) - spread / 2)


def view(
    cluster: list[Deployment], now: float, hours: float, priors: Priors, options: Options
) -> Arrival:
    """What a policy is shown. The newcomer is the last of the `cluster`."""
    hours_ahead = np.array([0, *np.geomspace(min(1, hours), hours, 12)])
    sizes, rows = [size(each.granted, now) for each in cluster], []
    for each, cores in zip(cluster, sizes, strict=True):
        beliefs = each.beliefs(now, priors)
        moments = [forecast(cores, beliefs, priors, ahead) for ahead in hours_ahead]
        rows.append([(*pair, bound(*pair, options.quantile)) for pair in moments])
    means, variances, bounds = np.array(rows).T  # each by time and deployment
    bounds[0] = 0  # the present is certain, so it carries no risk
    return Arrival(
        cores=sizes[-1],
        active=sum(sizes[:-1]),
        capacity=options.cores,
        hours_ahead=hours_ahead,
        mean=means.sum(axis=1),
        variance=variances.sum(axis=1),  # deployments are independent
        squared_bounds=(bounds**2).sum(axis=1),
        largest_bound=bounds.max(axis=1),
        deployment=cluster[-1].number,
        time_s=now * HOUR_S,
    )


def peaks(vms: list[Vm], hours: float) -> np.ndarray:
    """Their greatest size in each period of the run. A period includes its start, not its end."""
    starts = np.arange(PERIODS) * hours / PERIODS
    greatest = np.sum([vm.cores * (vm.start <= starts) * (starts < vm.end) for vm in vms], axis=0)
    for vm in vms:  # within a period, only a request can raise the size
        if vm.start <= hours:
            period = np.flatnonzero(starts <= vm.start)[-1]
            greatest[period] = max(greatest[period], size(vms, vm.start))
    return greatest


def deployments_of(trace: Trace) -> list[Deployment]:
    """In order of arrival. Those already running come first, in the table's order."""
    deployments = []
    for number, rows in trace.table.groupby("deployment"):
        ends = rows["end_s"].mask(rows["censored"], math.inf)
        vms = list(map(Vm, rows["start_s"] / HOUR_S, ends / HOUR_S, rows["cores"]))
        deployments.append(Deployment(number, vms, bool(rows["running"].any())))
    return sorted(deployments, key=lambda each: (each.arrival, not each.running))


def events_of(deployments: list[Deployment]) -> list[tuple[float, int, Deployment]]:
    """Each event's hour, kind and deployment. Ties stay in the order of the `deployments`."""
    events = []
    for each in deployments:
        starts = {vm.start for vm in each.recorded}  # VMs that start together are one request
        events += [(hour, ARRIVAL if hour == each.arrival else SCALE_OUT, each) for hour in starts]
        events += [(vm.end, RELEASE, each) for vm in each.recorded]
    return sorted(events, key=lambda event: event[:2])


def simulate(trace: Trace, priors: Priors, options: Options) -> Counter[str]:
    """One run's counts and utilisation. It takes `policy`, `cores`, `days` and `quantile`."""
    hours = 24 * options.days if options.days else trace.details["span_s"] / HOUR_S
    policy = load_policy(options.policy, policies.POLICY)
    cluster: list[Deployment] = []
    admitted: list[Deployment] = []  # those that have ended too
    totals: Any = Counter()

    def admits(newcomer: Deployment, now: float) -> bool:
        if policy.function is policies.clairvoyant:
            load = sum(peaks(each.recorded, hours) for each in [*admitted, newcomer])
            return bool(np.max(load) <= options.cores)
        return policy(view([*cluster, newcomer], now, hours, priors, options))

    for now, kind, deployment in events_of(deployments_of(trace)):
        if now > hours:
            break
        asked = [vm for vm in deployment.recorded if vm.start == now]
        cores, active = size(asked, now), sum(size(each.granted, now) for each in cluster)
        fits = active + cores <= options.cores
        if kind == RELEASE and deployment in cluster and not size(deployment.granted, now):
            cluster.remove(deployment)
        elif kind == SCALE_OUT and deployment in cluster:
            totals.update(scale_outs=1, failures=int(not fits))
            deployment.scale_outs += 1
            deployment.requests.append(cores)
            deployment.granted += asked if fits else []
        elif kind == ARRIVAL:
            totals["arrivals"] += 1
            deployment.granted = asked
            # One that was already running grew to its size, and did not ask for it at once.
            deployment.requests = [] if deployment.running else [cores]
            if fits and admits(deployment, now):
                cluster.append(deployment)
                admitted.append(deployment)

    vms = [vm for deployment in admitted for vm in deployment.granted]
    core_hours = sum(vm.cores * (min(vm.end, hours) - vm.start) for vm in vms)
    totals.update(admitted=len(admitted), utilization=core_hours / (options.cores * hours))
    return totals
