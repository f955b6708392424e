"""The arrays that the engine works in. A tenant is an admitted deployment, and holds a slot."""

from typing import Any, NamedTuple

import numpy as np

from schedlab.admission._kernel.behaviour import Tenant
from schedlab.admission._kernel.event_queue import make_queue
from schedlab.admission.beliefs import make_scratch
from schedlab.admission.views import Arrival
from schedlab.core.policy.compiling import read_only
from schedlab.core.records import Struct

# How much a policy is shown. The engine works out no more than that.
PRESENT, MOMENTS, BOUNDS, FUTURE = range(4)

TIMES_AHEAD = 12
PERIODS = 2048  # into which the clairvoyant's reservations divide a run
SAMPLES = 200  # of the load, over a run
UNKNOWN = -1  # in place of a slot
UNANSWERED, ADMIT, REFUSE = range(3)


class Tally(Struct):
    hour: float
    active: float  # cores
    core_hours: float
    forecast_cores: float  # the tenants' cores when their forecasts were made
    admitted: int
    scale_outs: int
    failures: int
    events: int
    tenants: int
    slots: int  # that have ever been used
    samples: int  # of the load, taken so far
    asking: int  # in a stepped run, the arrival at which it stopped for an answer
    answer: int  # ADMIT or REFUSE, until it has been used


class Basis(Struct):
    """What a tenant had, and was known to have done, when its forecast was made."""

    cores: float
    mu_shape: float
    lambda_shape: float


class Rules(NamedTuple):
    capacity: float
    hours: float
    parameter: float
    shown: int
    staleness: float
    monotone: bool  # whether the policy never admits more readily for a greater forecast
    bound_z: float  # the standard normal's value at the quantile that bounds a size
    stepped: bool = False  # whether the caller answers, in place of the policy


class Cluster(NamedTuple):
    tally: np.ndarray  # one record
    tenants: np.ndarray
    queue: np.ndarray  # of each tenant's next event
    vacant: np.ndarray  # a stack of slots
    load: np.ndarray  # active cores at even steps


class LoadForecast(NamedTuple):
    hours_ahead: np.ndarray
    forecasts: np.ndarray  # of each slot, as last made, with its bounds squared
    basis: np.ndarray  # of each
    due: np.ndarray  # a queue of the hours after which each is stale
    total: np.ndarray  # their sum
    largest: np.ndarray  # for each time ahead, the slot with the largest bound; or UNKNOWN
    scratch: np.ndarray
    shown: np.ndarray  # the four forecasts of the policy's view, which start with the present
    reserved: np.ndarray  # for the clairvoyant: each period's summed peaks
    wanted: np.ndarray  # and the newcomer's


def make_cluster(slots: int) -> Cluster:
    tenants, queue = Tenant.zeros(slots), make_queue(slots)
    return Cluster(Tally.zeros(1), tenants, queue, np.zeros(slots, int), np.zeros(SAMPLES))


def times_ahead(hours: float) -> np.ndarray:
    """From an hour to the length of the run, in even ratios. They do not shrink near its end."""
    return np.geomspace(min(1, hours), hours, TIMES_AHEAD)


def make_load_forecast(slots: int, hours_ahead: np.ndarray) -> LoadForecast:
    return LoadForecast(
        hours_ahead=hours_ahead,
        forecasts=np.empty((slots, 3, TIMES_AHEAD)),  # most slots are never used
        basis=Basis.zeros(slots),
        due=make_queue(slots),
        total=np.zeros((3, TIMES_AHEAD)),
        largest=np.full(TIMES_AHEAD, UNKNOWN),
        scratch=make_scratch(TIMES_AHEAD),
        shown=np.zeros((4, 1 + TIMES_AHEAD)),
        reserved=np.zeros(PERIODS),
        wanted=np.zeros(PERIODS),
    )


def make_view(load_forecast: LoadForecast, capacity: float) -> Arrival:
    arrays: Any = map(read_only, (np.r_[0, load_forecast.hours_ahead], *load_forecast.shown))
    return Arrival(0.0, 0.0, capacity, *arrays)
