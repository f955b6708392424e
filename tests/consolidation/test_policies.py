"""Each policy against the same formula written with NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from schedlab.consolidation import Candidate, Guests, Host, policies, statistics

seeds = st.integers(0, 10_000)


def host_with(history, load=0.5, spread=0.0):
    return Host(load, np.asarray(history, dtype=float), spread, 3, 1000.0, 3720.0, 86.0)


def guests_with(history):
    vms = len(history)
    return Guests(np.arange(vms, 0.0, -1), history[:, -1].copy(), history, 0.5)


def flips_at(policy, host, safety):
    return not policy(host, safety * (1 - 1e-6)) and policy(host, safety * (1 + 1e-6))


@given(seeds, st.integers(12, 30))
def test_spread_tests(seed, n):
    history = np.random.default_rng(seed).uniform(0.1, 0.9, n).round(2)  # rounded, for ties
    host, ordered = host_with(history, spread=0.05), np.sort(history)
    deviation = np.median(np.abs(history - np.median(history)))
    quartiles = ordered[int(0.75 * (n + 1) + 0.5) - 1] - ordered[int(0.25 * (n + 1) + 0.5) - 1]
    assert flips_at(policies.mad, host, 0.5 / deviation)
    assert flips_at(policies.iqr, host, 0.5 / quartiles)
    assert flips_at(policies.meanstd, host, (1 - history.mean()) / history.std())
    assert flips_at(policies.vmstd, host, (1 - history.mean()) / 0.05)


@given(seeds)
def test_regression_tests(seed):
    history = np.random.default_rng(seed).uniform(0.5, 0.7, 15)
    host, x, y = host_with(history), np.arange(10), history[-10:]

    def line(weights):
        return np.polynomial.Polynomial.fit(x, y, 1, w=np.sqrt(weights))

    tricube = (1 - ((9 - x) / 9) ** 3) ** 3
    residuals = np.abs(y - line(tricube)(x))
    bisquare = np.clip(1 - (residuals / (6 * np.median(residuals))) ** 2, 0, None) ** 2
    assert flips_at(policies.ols, host, 1 / line(np.ones(10))(10))
    assert flips_at(policies.lr, host, 1 / line(tricube)(10))
    assert flips_at(policies.lrr, host, 1 / line(tricube * bisquare)(10))


@pytest.mark.parametrize("name", ["mad", "iqr", "lr", "lrr", "meanstd", "vmstd"])
def test_a_short_history_falls_back_to_a_threshold(name):
    policy = getattr(policies, name)
    assert [policy(host_with([0.1] * 9, load)) for load in (0.7, 0.71)] == [False, True]


@given(seeds, st.integers(3, 12))
def test_correlation_selections(seed, vms):
    history = np.random.default_rng(seed).random((vms, 30))
    explained, correlation = [], []
    for vm, own in enumerate(history):
        rest = np.delete(history, vm, axis=0)
        residual = np.linalg.lstsq(np.column_stack([np.ones(30), rest.T]), own)[1][0]
        explained.append(1 - residual / (30 * own.var()))
        correlation.append(np.corrcoef(own, rest.sum(axis=0))[0, 1])
    positive = [vm for vm in range(vms) if correlation[vm] > 0]
    assert policies.mc(guests_with(history)) == np.argmax(explained)
    expected = min(positive, key=correlation.__getitem__, default=vms - 1)
    assert policies.mpc(guests_with(history)) == expected


def test_simple_selections_and_the_fallback_of_mc():
    guests = guests_with(np.array([[0.3] * 30, [0.1] * 30, [0.2] * 30]))
    chosen = [policy(guests) for policy in (policies.mmt, policies.mu, policies.rs, policies.mc)]
    assert chosen == [2, 1, 1, 2]


def test_mpmu_uses_utilisation_only_to_break_ties():
    light, heavy, dearer = (
        Candidate(0.0, load, 100.0, 100.0, watts, 1, 3720.0, 117.0)
        for load, watts in [(0.2, 110.0), (0.7, 110.0), (0.1, 110.01)]
    )
    assert min([heavy, dearer, light], key=policies.mpmu) is light
    assert min([dearer, light, heavy], key=policies.mpmu_max) is heavy


def test_risk_sees_vms_that_peak_together():
    wave = np.tile([0.0, 0.3], 15)
    together, opposed = host_with(0.3 + 2 * wave, spread=0.1), host_with([0.6] * 30, spread=0.1)
    assert (policies.risk(together, 2), policies.risk(opposed, 2)) == (True, False)
    assert policies.riskiest(guests_with(np.array([[0.2] * 30, wave, wave[::-1] / 3]))) == 1


def test_thrifty_prefers_an_efficient_host_then_one_that_is_on():
    on = Candidate(0.3, 0.4, 105.0, 105.0, 110.0, 4, 5320.0, 135.0)
    off = on._replace(load=0.0, load_after=0.1, power_w=0.0, power_after_w=97.0, vms=0)
    wasteful = on._replace(capacity_mips=3720.0, peak_w=117.0)
    assert sorted([wasteful, off, on], key=policies.thrifty) == [on, off, wasteful]
    assert [policies.pays(host_with([0.1]), watts) for watts in (28, 29)] == [True, False]


@pytest.mark.parametrize("samples", [13, 30, 32, 33, 288])
def test_the_statistics_agree_with_numpy_on_a_history_of_any_length(samples):
    history = np.random.default_rng(samples).integers(9, size=(6, samples)) / 10  # with ties
    ordered = statistics.ascending(history[0])
    assert ordered.tolist() == sorted(history[0])
    assert statistics.median_deviation(ordered) == np.median(abs(ordered - np.median(ordered)))
    expected = 1 - 1 / np.diag(np.linalg.inv(np.corrcoef(history)))
    assert statistics.r_squared(history) == pytest.approx(expected)
