"""The candidate families of distributions, and their maximum-likelihood estimates."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import scipy

Parameters = dict[str, Any]

_BINS = 600  # likelihoods are summed over this many groups of close values, at most
_NARROWEST = 0.02  # of a mixture's components: on tied values the likelihood has no maximum
_HALF_LOG_TAU = 0.5 * np.log(2 * np.pi)
_TINY = 1e-300


class Sample(NamedTuple):
    """Values with their counts. A censored value is only known to be exceeded."""

    values: np.ndarray
    counts: np.ndarray
    censored: np.ndarray


class Family(NamedTuple):
    """A family with a shape and a scale. Its functions take the shape and value / scale."""

    log_density: Callable[[float, np.ndarray], np.ndarray]
    log_survival: Callable[[float, np.ndarray], np.ndarray]
    quantile: Callable[[float, np.ndarray], np.ndarray]


SHAPED = {
    "gamma": Family(
        lambda k, x: (k - 1) * np.log(x) - x - scipy.special.gammaln(k),
        lambda k, x: np.log(scipy.special.gammaincc(k, x) + _TINY),
        lambda k, p: scipy.special.gammaincinv(k, p),
    ),
    "weibull": Family(
        lambda k, x: np.log(k) + (k - 1) * np.log(x) - x**k,
        lambda k, x: -(x**k),
        lambda k, p: (-np.log1p(-p)) ** (1 / k),
    ),
    # Of the second kind, which starts at zero like the others.
    "pareto": Family(
        lambda k, x: np.log(k) - (k + 1) * np.log1p(x),
        lambda k, x: -k * np.log1p(x),
        lambda k, p: np.expm1(-np.log1p(-p) / k),
    ),
}


def group(values: np.ndarray, censored: np.ndarray) -> Sample:
    """Merge close values, so that the cost of a fit does not grow with the sample."""
    bins = ((values - values.min()) * (_BINS / (np.ptp(values) or 1))).astype(np.int64)
    keys = 2 * bins + censored
    counts = np.bincount(keys)
    used = np.flatnonzero(counts)
    return Sample(np.bincount(keys, values)[used] / counts[used], counts[used], used % 2 == 1)


def fit_exponential(logs: Sample) -> tuple[Parameters, float]:
    """Like the other fits, this returns the parameters and their log-likelihood."""
    events = logs.counts[~logs.censored].sum()
    scale = logs.counts @ np.exp(logs.values) / events
    return {"scale": scale}, -events * (np.log(scale) + 1)


def fit_shaped(family: Family, logs: Sample) -> tuple[Parameters, float]:
    values, exact, total = np.exp(logs.values), ~logs.censored, logs.counts.sum()
    seen, seen_counts = values[exact], logs.counts[exact].astype(float)
    limits, limit_counts = values[~exact], logs.counts[~exact].astype(float)

    def cost(point: np.ndarray) -> float:
        shape, scale = np.exp(point)
        likelihood = seen_counts @ (family.log_density(shape, seen / scale) - point[1])
        if len(limits):
            likelihood += limit_counts @ family.log_survival(shape, limits / scale)
        return float(-likelihood / total) if math.isfinite(likelihood) else 1e300

    centre = np.average(logs.values, weights=logs.counts)
    simplex = np.array([[0, centre], [-0.5, centre], [0, centre + 1]])
    options = {"initial_simplex": simplex, "xatol": 1e-4, "fatol": 1e-8}
    bounds = [(-7, 9), (centre - 25, centre + 25)]
    with np.errstate(all="ignore"):
        best = scipy.optimize.minimize(
            cost, simplex[0], method="Nelder-Mead", bounds=bounds, options=options
        )
        shape, scale = np.exp(best.x)
        return {"shape": shape, "scale": scale}, -best.fun * total


def fit_normals(sample: Sample, components: int, unit: float = 1) -> tuple[Parameters, float]:
    """A mixture of normals, by expectation-maximisation from slices of equal weight.

    scikit-learn's has neither counts nor censoring. `unit` scales the narrowest component.
    """
    values, counts, censored = sample
    total = counts.sum()
    slices = (np.arange(components) + 0.5) / components
    means = np.interp(slices * total, np.cumsum(counts), np.sort(values))[:, None]
    spread = np.sqrt(np.cov(values, fweights=counts, ddof=0))
    narrowest = unit * _NARROWEST * (1 if components > 1 else 1e-4)
    sigmas = np.full_like(means, max(spread / components, narrowest))
    weights, likelihood = np.full_like(means, 1 / components), -np.inf
    any_censored = censored.any()
    for _ in range(300):
        z = (values - means) / sigmas
        first, second = z, z**2  # the moments of z, given what was observed
        log_terms = -0.5 * second - _HALF_LOG_TAU - np.log(sigmas)
        if any_censored:
            limit = z[:, censored]
            log_terms[:, censored] = scipy.special.log_ndtr(-limit)
            hazard = np.exp(-0.5 * limit**2 - _HALF_LOG_TAU - log_terms[:, censored])
            first[:, censored], second[:, censored] = hazard, 1 + limit * hazard
        peak = log_terms.max(axis=0)
        terms = weights * np.exp(log_terms - peak)
        density = terms.sum(axis=0)
        before, likelihood = likelihood, counts @ (np.log(density) + peak)
        if likelihood - before < 1e-6 * total:
            break
        shares = terms * (counts / density) + _TINY
        mass = shares.sum(axis=1, keepdims=True)
        shift = (shares * first).sum(axis=1, keepdims=True) / mass
        variance = (shares * second).sum(axis=1, keepdims=True) / mass - shift**2
        weights, means = mass / total, means + sigmas * shift
        sigmas = np.maximum(sigmas * np.sqrt(np.maximum(variance, 0)), narrowest)
    order = np.argsort(means[:, 0])
    fitted = {"weights": weights, "means": means, "sigmas": sigmas}
    return {name: column[order, 0] for name, column in fitted.items()}, likelihood


def normals_cdf(parameters: Parameters, x: np.ndarray) -> np.ndarray:
    weights, means, sigmas = (np.array(parameters[k]) for k in ("weights", "means", "sigmas"))
    return scipy.special.ndtr((x[..., None] - means) / sigmas) @ (weights / weights.sum())


def normals_quantile(parameters: Parameters, p: np.ndarray) -> np.ndarray:
    """Interpolated between normal scores, which is exact for one component."""
    scores, grid = _score_table(*(tuple(parameters[k]) for k in ("weights", "means", "sigmas")))
    return np.interp(scipy.special.ndtri(p), scores, grid)


@lru_cache(maxsize=1024)
def _score_table(
    weights: tuple[float, ...], means: tuple[float, ...], sigmas: tuple[float, ...]
) -> tuple[np.ndarray, np.ndarray]:
    grid = np.unique(np.array(means) + np.linspace(-6, 6, 601)[:, None] * np.array(sigmas))
    cdf = normals_cdf({"weights": weights, "means": means, "sigmas": sigmas}, grid)
    return np.maximum.accumulate(scipy.special.ndtri(cdf.clip(1e-15, 1 - 1e-15))), grid
