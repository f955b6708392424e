"""Fitting the priors to a trace by maximum marginal likelihood.

A deployment counts for exactly the time that it was watched, so neither one that began before the
trace nor one that outlived it is mistaken for a short one.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from schedlab.admission.histories import watch
from schedlab.admission.options import Priors
from schedlab.core.errors import InputError
from schedlab.traces.frames import TraceOrFrame, as_trace
from schedlab.traces.tables import deployments
from schedlab.traces.trace import Trace

MIN_DEPLOYMENTS = 10
_MAX_DEPLOYMENTS = 10_000  # eight numbers need no more
_NODES = 16
_SHAPE, _RATE, _DELTA, _NU = (0.01, 1e3), (1e-6, 1e9), (1e-4, 100), (1e-3, 2)


def split(trace: TraceOrFrame, seed: int = 0) -> tuple[Trace, Trace]:
    """Two random halves of a trace's deployments: one to fit the priors to, and one to replay.

    Parameters
    ----------
    trace
        Deployments with their VMs.
    seed
        Decides which go to which half.

    Examples
    --------
    >>> services = schedlab.load("alibaba-dlrm", "synthetic")
    >>> known, unseen = split(services)
    >>> known.records + unseen.records == services.records
    True
    """
    trace = as_trace(trace, deployments.KIND)
    chosen = first_half(trace, seed)
    return deployments.select(trace, chosen), deployments.select(trace, ~chosen)


def first_half(trace: Trace, seed: int = 0) -> np.ndarray:
    trace.expect(deployments.KIND)
    return np.random.default_rng(seed).permutation(trace.details["deployments"]) % 2 == 0


def fit_priors(trace: TraceOrFrame) -> Priors:
    """The priors under which the trace's deployments are the most likely.

    Parameters
    ----------
    trace
        Deployments with their VMs.

    Returns
    -------
    Priors
        With time in hours. Pass them as the option `priors`.

    Examples
    --------
    >>> services = schedlab.load("alibaba-dlrm", "synthetic")
    >>> priors = fit_priors(services)
    >>> mean_end_rate = priors.mu_shape / priors.mu_rate  # of a core, per hour
    """
    trace = as_trace(trace, deployments.KIND)
    seen = watch(trace)
    if len(seen) < MIN_DEPLOYMENTS:
        raise InputError(f"{trace.name}: fitting priors takes {MIN_DEPLOYMENTS} deployments")
    return fit_watched(seen)


def fit_watched(seen: pd.DataFrame) -> Priors:
    """The same fit, to rows of `histories.watch`."""
    seen = seen.sample(min(len(seen), _MAX_DEPLOYMENTS), random_state=0)
    sigma_shape, sigma_rate = _fit_gamma(*seen[["extra_cores", "requests"]].to_numpy().T)
    fitted = {"sigma_shape": sigma_shape, "sigma_rate": sigma_rate, **_fit_rates(seen)}
    return Priors.model_validate({name: float(f"{value:.4g}") for name, value in fitted.items()})


def _maximise(
    likelihood: Callable[..., np.ndarray],
    start: Sequence[float],
    bounds: Sequence[tuple[float, float]],
) -> np.ndarray:
    """The positive arguments that give the greatest mean log-likelihood."""
    from scipy import optimize  # slow to import, and most commands fit nothing

    best = optimize.minimize(
        lambda logs: -likelihood(*np.exp(logs)).mean(),
        np.log(np.clip(start, *np.transpose(bounds))),
        method="L-BFGS-B",
        bounds=np.log(bounds),
        options={"ftol": 1e-12, "eps": 1e-6},
    )
    return np.exp(best.x)


def _gamma_poisson(
    count: np.ndarray, exposure: np.ndarray, shape: float, rate: float
) -> np.ndarray:
    """log E[x**count * exp(-x * exposure)], for x with a Gamma distribution."""
    from scipy.special import gammaln

    gain = gammaln(shape + count) - gammaln(shape)
    return gain - count * np.log(rate) - (shape + count) * np.log1p(exposure / rate)


def _fit_gamma(count: np.ndarray, exposure: np.ndarray) -> np.ndarray:
    """The shape and rate of the Gamma distribution behind Poisson counts."""
    start = (1, (exposure.sum() + 1) / (count.sum() + 1))
    return _maximise(partial(_gamma_poisson, count, exposure), start, (_SHAPE, _RATE))


def _fit_rates(seen: pd.DataFrame) -> dict[str, float]:
    """Fit mu, lambda, delta and nu together, since scale-outs also tell of mu."""
    from scipy.special import gammaincinv, logsumexp

    hours, core_hours, last = (seen[c].to_numpy() for c in ("hours", "core_hours", "last_cores"))
    scale_outs = seen["scale_outs"].to_numpy()
    # Several cores that end together are a shutdown. A lone last core may be one, or not.
    shut_down, ran_out = last > 1, (last > 0) & (last <= 1)
    endings = seen["ended_cores"].to_numpy() + (last > 0)

    # Integrate over each deployment's mu at quantiles of a rough posterior, and reweigh them.
    rough_shape, rough_rate = _fit_gamma(endings, core_hours)
    levels, weights = np.polynomial.legendre.leggauss(_NODES)
    shapes, which = np.unique(rough_shape + endings, return_inverse=True)
    mu = gammaincinv(shapes[:, None], (levels + 1) / 2)[which] / (rough_rate + core_hours)[:, None]
    log_mu = np.log(np.maximum(mu, 1e-300))

    def likelihood(
        shape: float, rate: float, lambda_shape: float, lambda_rate: float, delta: float, nu: float
    ) -> np.ndarray:
        tilt = (shape - rough_shape) * log_mu - (rate - rough_rate + delta * hours[:, None]) * mu
        tilt += np.log(weights)
        asks = scale_outs[:, None]
        exposure = hours[:, None] * np.exp(nu * log_mu)
        growth = _gamma_poisson(asks, exposure, lambda_shape, lambda_rate) + asks * nu * log_mu
        return (
            _gamma_poisson(endings, core_hours + delta * hours, shape, rate)
            + shut_down * np.log(delta)
            + ran_out * np.log1p(delta)
            + logsumexp(tilt + growth, axis=1)
            - logsumexp(tilt, axis=1)
        )

    growth = _fit_gamma(scale_outs, hours * np.sqrt(mu).mean(axis=1))
    start = (rough_shape, rough_rate, *growth, 0.1, 0.5)
    best = _maximise(likelihood, start, (_SHAPE, _RATE, _SHAPE, _RATE, _DELTA, _NU))
    names = ("mu_shape", "mu_rate", "lambda_shape", "lambda_rate", "delta", "nu")
    return dict(zip(names, best, strict=True))
