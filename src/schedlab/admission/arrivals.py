"""One run's arrivals: drawn from the model, replayed as recorded, or resampled from a trace."""

from typing import NamedTuple

import numpy as np

from schedlab.admission import beliefs
from schedlab.admission.histories import Event, Histories
from schedlab.admission.options import Options, Priors
from schedlab.core import limits
from schedlab.core.records import Struct, UInt64

MAX_ARRIVALS = limits.ROWS // 10  # in one run


class Deployment(Struct):
    hour: float
    cores: float
    mu: float  # this and the next two are its true rates
    scale_out: float
    sigma: float
    shift: float  # the hours by which a recorded deployment's events are delayed
    # A modelled deployment has its own random stream, so it behaves the same under every policy.
    stream: UInt64
    number: int  # the number that a policy is shown
    first: int  # `first` to `stop` are a recorded deployment's events
    stop: int
    first_mark: int


class Deployments(NamedTuple):
    arrivals: np.ndarray  # in order of time
    beliefs: np.ndarray  # about each, when it is decided on
    events: np.ndarray  # none for the model
    failed: np.ndarray  # a mark for each event of each recorded arrival, from its `first_mark`


class Replay(NamedTuple):
    """What all runs on one trace share."""

    histories: Histories
    beliefs: np.ndarray  # the priors for each deployment
    rates: np.ndarray  # its rates as its whole history shows them, behind pseudo-observations


def draw_rates(priors: Priors, count: int, rng: np.random.Generator) -> np.ndarray:
    """A row for each deployment: mu, the rate of scale-outs, and sigma."""
    mu = rng.gamma(priors.mu_shape, 1 / priors.mu_rate, count)
    scale_out = rng.gamma(priors.lambda_shape, 1 / priors.lambda_rate, count) * mu**priors.nu
    sigma = rng.gamma(priors.sigma_shape, 1 / priors.sigma_rate, count)
    return np.column_stack([mu, scale_out, sigma])


def from_model(
    priors: Priors, options: Options, hours: float, rng: np.random.Generator
) -> Deployments:
    times = _poisson_times(options.arrivals_per_hour or 1, hours, rng)
    rates = draw_rates(priors, len(times), rng)
    arrivals = Deployment.zeros(len(times))
    arrivals["hour"], arrivals["cores"] = times, 1 + rng.poisson(rates[:, 2])
    arrivals["number"] = np.arange(len(times))
    arrivals["mu"], arrivals["scale_out"], arrivals["sigma"] = rates.T
    arrivals["stream"] = rng.integers(2**64, size=len(times), dtype=np.uint64)
    believed = beliefs.unwatched(priors, len(times))
    _inform(believed, arrivals["cores"], np.True_, rates, options, rng)
    return Deployments(arrivals, believed, Event.empty(0), np.empty(0, bool))


def from_trace(
    replay: Replay, options: Options, hours: float, rng: np.random.Generator
) -> Deployments:
    events, first, running, _ = replay.histories
    recorded, size = events["hour"][first[:-1]], events["change"][first[:-1]]
    if options.arrivals_per_hour is None:
        # Nothing says in which order those already running had come.
        later = np.flatnonzero(~running & (recorded <= hours))
        drawn = np.r_[rng.permutation(np.flatnonzero(running)), later]
        times = recorded[drawn]
    else:
        times = _poisson_times(options.arrivals_per_hour, hours, rng)
        drawn = rng.integers(len(running), size=len(times))
    filling = _filling(size, running, options.fill * options.cores, rng)
    drawn, times = np.r_[filling, drawn], np.r_[np.zeros(len(filling)), times]

    arrivals = Deployment.zeros(len(drawn))
    arrivals["hour"], arrivals["cores"], arrivals["number"] = times, size[drawn], drawn
    arrivals["shift"] = times - recorded[drawn]
    arrivals["first"], arrivals["stop"] = first[drawn], first[drawn + 1]
    lengths = arrivals["stop"] - arrivals["first"]
    limits.check(lengths.sum(), 2 * limits.ROWS, "events", "one run")
    arrivals["first_mark"] = np.cumsum(lengths) - lengths
    believed = replay.beliefs[drawn]
    _inform(believed, size[drawn], ~running[drawn], replay.rates[drawn], options, rng)
    return Deployments(arrivals, believed, events, np.zeros(lengths.sum(), bool))


def _poisson_times(per_hour: float, hours: float, rng: np.random.Generator) -> np.ndarray:
    limits.check(per_hour * hours, MAX_ARRIVALS, "arrivals", "one run")
    return np.sort(rng.uniform(0, hours, rng.poisson(per_hour * hours)))


def _filling(
    size: np.ndarray, running: np.ndarray, cores: float, rng: np.random.Generator
) -> np.ndarray:
    """Histories whose first sizes add up to `cores`, from those already running if any were."""
    pool = np.flatnonzero(running) if running.any() else np.arange(len(running))
    expected = cores / size[pool].mean()
    limits.check(expected, MAX_ARRIVALS, "arrivals", "the fill")
    drawn = pool[:0]
    while size[drawn].sum() < cores:
        drawn = np.r_[drawn, rng.choice(pool, int(expected) + 1)]
    return drawn[np.cumsum(size[drawn]) - size[drawn] < cores]


def _inform(
    believed: np.ndarray,
    cores: np.ndarray,
    is_request: np.ndarray | np.bool_,
    rates: np.ndarray,
    options: Options,
    rng: np.random.Generator,
) -> None:
    """Add what is known before the decision. Its draws come last, so they change no other."""
    believed["sigma_shape"] += is_request * np.maximum(cores - 1, 0)
    believed["sigma_rate"] += is_request
    if options.observations:
        beliefs.observe(believed, rates, options.observations, rng)
