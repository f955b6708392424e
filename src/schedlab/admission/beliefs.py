"""Beliefs about a deployment's hidden rates, and the forecast of its size that follows from them.

The three rates are believed independent, each with a Gamma distribution. Forecasts count shutdowns
but not death by emptiness, so they err upward for small deployments.
"""

import math
from statistics import NormalDist
from typing import Any

import numpy as np

from schedlab.admission._kernel.elementary import exp, log
from schedlab.admission.options import BOUND_QUANTILE, Priors
from schedlab.core.kernels import inline, loop
from schedlab.core.records import Struct


class Belief(Struct):
    """The fields of `Priors`, as updated by what has been seen of one deployment."""

    mu_shape: float
    mu_rate: float
    lambda_shape: float
    lambda_rate: float
    sigma_shape: float
    sigma_rate: float
    delta: float
    nu: float
    # Scale-outs come at rate lambda * mu**nu, so the hours watched add to lambda's rate in
    # proportion to the expected mu**nu. That changes as more is seen, so they are kept apart.
    hours: float


MEAN, VARIANCE, BOUND = range(3)  # the rows of a forecast
_MIN_RATE = 1e-30
_LANES = 8  # values that a processor's vector instructions take at once


def unwatched(priors: Priors, count: int) -> np.ndarray:
    """The beliefs about `count` deployments of which nothing has been seen."""
    belief = Belief.single(**priors.model_dump(exclude={"version"}))
    return np.full(count, belief, Belief.dtype)


def updated(beliefs: np.ndarray, seen: Any) -> np.ndarray:
    """The beliefs after what `histories.watch` saw."""
    after = beliefs.copy()
    after["mu_shape"] += seen["ended_cores"]
    after["mu_rate"] += seen["core_hours"] + beliefs["delta"] * seen["hours"]
    after["lambda_shape"] += seen["scale_outs"]
    after["hours"] += seen["hours"]
    after["sigma_shape"] += seen["extra_cores"]
    after["sigma_rate"] += seen["requests"]
    return after


def observe(beliefs: np.ndarray, rates: np.ndarray, count: int, rng: np.random.Generator) -> None:
    """Add `count` core lifetimes, waits for a scale-out and request sizes, drawn from `rates`."""
    mu, scale_out, sigma = np.maximum(rates, _MIN_RATE).T
    for name in ("mu_shape", "lambda_shape", "sigma_rate"):
        beliefs[name] += count
    beliefs["mu_rate"] += rng.gamma(count, 1 / mu)
    beliefs["hours"] += rng.gamma(count, 1 / scale_out)
    beliefs["sigma_shape"] += rng.poisson(count * sigma)


@inline
def _mu_moments(shape: float, rate: float, power: float) -> tuple[float, float]:
    """E[mu**power] and E[mu**(2 * power)], continued past the powers for which they are infinite.

    The forecast uses only differences of such terms, and those are finite.
    """
    base, scale = math.lgamma(shape), power * math.log(rate)
    once, twice = shape + power, shape + 2 * power
    return (
        math.exp(math.lgamma(once + 2) - base - scale) / (once * (once + 1)),
        math.exp(math.lgamma(twice + 2) - base - 2 * scale) / (twice * (twice + 1)),
    )


@inline
def _off_the_poles(shape: float, power: float) -> float:
    for raised in (shape + power, shape + 2 * power, shape + 2 * power + 1):
        if abs(raised) < 1e-6:
            return shape + 1e-5
    return shape


def make_scratch(times: int) -> np.ndarray:
    """Working space for forecasts of so many times ahead."""
    return np.ones((2, _LANES * math.ceil(3 * times / _LANES)))


@loop
def _work_out_discounts(
    scratch: np.ndarray, shape: float, rate: float, power: float, delta: float, hours: np.ndarray
) -> None:
    """Fill `scratch` for `_discounts`, in one long loop that the compiler can vectorise."""
    plain, step = scratch[0], scratch[1]
    for cores in range(3):
        pace = (delta + cores) / rate
        for ahead in range(len(hours)):
            plain[cores * len(hours) + ahead] = 1 + pace * hours[ahead]
    for each in range(len(plain)):
        step[each] = log(plain[each])
    for each in range(len(plain)):
        plain[each], step[each] = exp(-shape * step[each]), exp(-power * step[each])


@inline
def _discounts(scratch: np.ndarray, index: int) -> tuple[float, float, float]:
    """E[mu**k * exp(-mu * s)] / E[mu**k] at one span s, for k = 0, `power` and twice `power`."""
    plain, step = scratch[0, index], scratch[1, index]
    return plain, plain * step, plain * step * step


@loop
def forecast_into(
    out: np.ndarray, belief: Any, cores: float, hours_ahead: np.ndarray, scratch: np.ndarray
) -> None:
    """The mean and variance of a deployment's size at each time ahead.

    Given the rates and no shutdown, the size is the binomial survivors of today's cores plus a
    compound Poisson number of new ones. Its first two factorial moments are sums of terms
    mu**k * exp(-mu * s), whose expectations under a Gamma belief are closed forms.
    """
    power, rate, delta = belief.nu - 1, belief.mu_rate, belief.delta
    shape = _off_the_poles(belief.mu_shape, power)
    moment, double_moment = _mu_moments(shape, rate, power)
    lambda_rate = belief.lambda_rate + belief.hours * moment * (shape + power) / rate
    lambda_mean = belief.lambda_shape / lambda_rate
    lambda_square = lambda_mean * (belief.lambda_shape + 1) / lambda_rate
    sigma_mean = belief.sigma_shape / belief.sigma_rate
    request_pairs = sigma_mean * (belief.sigma_shape + 1) / belief.sigma_rate + 2 * sigma_mean

    inflow = lambda_mean * (1 + sigma_mean) * moment
    inflow_square = lambda_square * (1 + request_pairs) * double_moment
    siblings = lambda_mean * request_pairs * moment / 2
    _work_out_discounts(scratch, shape, rate, power, delta, hours_ahead)
    times = len(hours_ahead)
    for ahead in range(times):
        # The deployment lasts; so does one core of it; so do two.
        none = _discounts(scratch, ahead)
        one = _discounts(scratch, ahead + times)
        two = _discounts(scratch, ahead + 2 * times)
        mean = cores * one[0] + inflow * (none[1] - one[1])
        pairs = (
            cores * (cores - 1) * two[0]
            + 2 * cores * inflow * (one[1] - two[1])
            + inflow_square * (none[2] - 2 * one[2] + two[2])
            + siblings * (none[1] - two[1])
        )
        out[MEAN, ahead] = max(mean, 0.0)
        out[VARIANCE, ahead] = max(pairs + mean - mean * mean, 0.0)


@loop
def bound_into(out: np.ndarray, z: float, scratch: np.ndarray) -> None:
    """Add to a forecast a quantile of the lognormal with its mean and variance.

    `z` is the same quantile of the standard normal distribution.
    """
    times, factor = out.shape[1], scratch[1]
    padded = _LANES * ((times + _LANES - 1) // _LANES)
    for ahead in range(padded):
        factor[ahead] = 1.0
    for ahead in range(times):
        factor[ahead] += out[VARIANCE, ahead] / (out[MEAN, ahead] ** 2 + 1e-12)
    for ahead in range(padded):
        spread = log(factor[ahead])
        factor[ahead] = exp(z * math.sqrt(spread) - spread / 2)
    for ahead in range(times):
        out[BOUND, ahead] = out[MEAN, ahead] * factor[ahead]


@loop
def _forecast_each(
    out: np.ndarray,
    beliefs: np.ndarray,
    cores: np.ndarray,
    hours_ahead: np.ndarray,
    z: float,
    scratch: np.ndarray,
) -> None:
    for each in range(len(beliefs)):
        forecast_into(out[each], beliefs[each], cores[each], hours_ahead, scratch)
        bound_into(out[each], z, scratch)


def forecast(
    beliefs: np.ndarray, cores: Any, hours_ahead: Any, quantile: float = BOUND_QUANTILE
) -> np.ndarray:
    """Means, variances and bounds, each with a row for a deployment and a column for a time."""
    hours, z = np.array(hours_ahead, float), NormalDist().inv_cdf(quantile)
    out = np.empty((len(beliefs), 3, len(hours)))
    _forecast_each(out, beliefs, np.array(cores, float), hours, z, make_scratch(len(hours)))
    return out.transpose(1, 0, 2)


def expected_rates(beliefs: np.ndarray) -> np.ndarray:
    """A row for each deployment: the expected mu, rate of scale-outs and sigma."""
    from scipy.special import poch  # slow to import, and only a replay needs it

    activity = poch(beliefs["mu_shape"], beliefs["nu"]) / beliefs["mu_rate"] ** beliefs["nu"]
    lambda_mean = beliefs["lambda_shape"] / (beliefs["lambda_rate"] + beliefs["hours"] * activity)
    mu, sigma = (beliefs[f"{name}_shape"] / beliefs[f"{name}_rate"] for name in ("mu", "sigma"))
    return np.column_stack([mu, lambda_mean * activity, sigma])
