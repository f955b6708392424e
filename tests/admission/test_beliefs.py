import numpy as np
import pandas as pd
import pytest

from schedlab import InputError
from schedlab.admission import Priors, beliefs, fit_priors, split
from schedlab.admission.arrivals import draw_rates
from schedlab.admission.histories import watch
from schedlab.admission.synthetic import generate
from schedlab.traces.tables import deployments

WATCHED = Priors(mu_shape=6, mu_rate=90, lambda_shape=5, lambda_rate=4, sigma_shape=9, sigma_rate=3)
AT_A_POLE = Priors(mu_shape=0.5, nu=0.5, sigma_shape=4, sigma_rate=2, lambda_shape=3, lambda_rate=3)


def monte_carlo(priors, cores, hours, count=300_000):
    """Sizes after `hours`, if an empty deployment could still scale out."""
    rng = np.random.default_rng(0)
    mu, scale_out, sigma = draw_rates(priors, count, rng).T
    asker = np.repeat(np.arange(count), rng.poisson(scale_out * hours))
    lasting = np.exp(-mu[asker] * rng.uniform(0, hours, len(asker)))
    new = np.bincount(asker, rng.binomial(1 + rng.poisson(sigma[asker]), lasting), count)
    alive = rng.random(count) < np.exp(-priors.delta * mu * hours)
    return alive * (rng.binomial(cores, np.exp(-mu * hours)) + new)


@pytest.mark.parametrize("priors", [Priors(), WATCHED, AT_A_POLE])
@pytest.mark.parametrize("hours", [1, 30])
def test_forecasts_agree_with_monte_carlo(priors, hours):
    sizes = monte_carlo(priors, 12, hours)
    mean, variance, _ = beliefs.forecast(beliefs.unwatched(priors, 1), [12], [hours]).ravel()
    squares = (sizes - sizes.mean()) ** 2
    assert abs(mean - sizes.mean()) < 4 * sizes.std() / len(sizes) ** 0.5
    assert abs(variance - squares.mean()) < 4 * squares.std() / len(sizes) ** 0.5


def test_with_known_rates_the_forecast_is_the_closed_form():
    mu, lam, sigma, t = 0.05, 2.0, 3.0, np.array([0, 1, 10, 100])
    known = {"mu": mu, "lambda": lam, "sigma": sigma}
    priors = Priors(
        **{f"{name}_shape": 1e6 for name in known},
        **{f"{name}_rate": 1e6 / value for name, value in known.items()},
    )
    kept = np.exp(-mu * t)
    expected = kept**priors.delta * (
        7 * kept + lam * mu ** (priors.nu - 1) * (1 + sigma) * (1 - kept)
    )
    mean, variance, _ = beliefs.forecast(beliefs.unwatched(priors, 1), [7], t)[:, 0]
    assert mean == pytest.approx(expected, rel=1e-4)
    assert variance[0] == pytest.approx(0, abs=1e-9)


def test_the_bound_is_near_the_99th_percentile():
    bound = beliefs.forecast(beliefs.unwatched(WATCHED, 1), [12], [10])[beliefs.BOUND].item()
    assert 0.98 < np.mean(monte_carlo(WATCHED, 12, 10) <= bound) < 0.997


def test_watching_counts_only_what_has_happened():
    vms = [("a", 0, 4, 3), ("a", 1, 2, 5), ("a", 3, 4, 2), ("b", None, None, 8), ("b", 2, 6, 1)]
    table = pd.DataFrame(vms, columns=["tenant", "start_s", "end_s", "cores"])
    table[["start_s", "end_s"]] *= 3600
    trace = deployments.build("toy", "toy", table)
    columns = ["hours", "cores", "core_hours", "ended_cores", "last_cores"]
    columns += ["scale_outs", "requests", "extra_cores"]
    assert watch(trace, 2.5).loc[0, columns].tolist() == [2.5, 3, 12.5, 5, 0, 1, 2, 6]
    assert watch(trace)[columns].to_numpy().tolist() == [
        [4, 0, 19, 5, 5, 2, 3, 7],
        [6, 8, 52, 1, 0, 1, 1, 0],  # its first 8 cores were no request
    ]


def test_pseudo_observations_lead_beliefs_to_the_true_rates():
    believed, rates = beliefs.unwatched(Priors(), 2), np.array([[0.01, 0.5, 8], [2, 0.03, 1]])
    beliefs.observe(believed, rates, 10_000, np.random.default_rng(0))
    assert beliefs.expected_rates(believed) == pytest.approx(rates, rel=0.04)


OTHER = Priors(mu_shape=2, mu_rate=60, lambda_shape=1.5, lambda_rate=6, delta=0.5, nu=0.3)


@pytest.mark.parametrize("priors", [Priors(), OTHER])
def test_the_fit_recovers_known_priors_from_a_heavily_censored_trace(priors):
    trace = generate(priors, 5000, days=4)
    assert trace.details["running_at_end"] > 1000
    assert fit_priors(trace).model_dump() == pytest.approx(priors.model_dump(), rel=0.15)


def test_halves_share_no_deployment():
    trace = generate(Priors(), 15, days=2)
    first, second = split(trace)
    assert not set(first.table["tenant"]) & set(second.table["tenant"])
    assert first.records + second.records == trace.records
    with pytest.raises(InputError, match="takes 10 deployments"):
        fit_priors(first)
