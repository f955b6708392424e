"""The compiled engine against the plain model, on small replays with exact forecasts."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from schedlab.admission import Arrival, Options, Priors, beliefs, policies, reference, simulate
from schedlab.traces.tables import deployments

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")

SEEDS = st.integers(0, 10**6)
METRICS = ("arrivals", "admitted", "scale_outs", "failures", "utilization")
SHOWN = []


def trace_of(*vms):
    """Each VM is (tenant, start hour, end hour, cores)."""
    table = pd.DataFrame(vms, columns=["tenant", "start_s", "end_s", "cores"])
    table[["start_s", "end_s"]] = table[["start_s", "end_s"]].astype(float) * 3600
    return deployments.build("toy", "toy", table)


def random_trace(rng):
    """Events are on the hour, so many coincide. Some VMs are never released."""
    # Only one is already running, because several would be offered in random order.
    vms = [("c", math.nan, rng.integers(1, 12), 3)] * rng.integers(2)
    for tenant in "abcdefgh":
        for start in rng.integers(8) + rng.integers(4, size=rng.integers(1, 6)):
            end = start + rng.integers(1, 6) if rng.random() < 0.9 else math.nan
            vms.append((tenant, start, end, rng.choice([0.5, 1, 1, 2, 2.5, 4])))
    return trace_of(*vms)


def random_priors(rng):
    """Near the model's, or far enough from them that loads may be expected to rise or to fall."""
    usual = Priors().model_dump(exclude={"version", "nu"})
    scaled = {name: value * rng.lognormal(0, 1) for name, value in usual.items()}
    scaled["lambda_rate"] *= 10  # a deployment should be small beside the cluster
    return Priors(**scaled, nu=rng.choice([0, 1, *rng.uniform(0, 2, 4)]))


def random_options(rng, policy):
    return Options(
        policy=policy,
        cores=int(rng.integers(6, 30)),
        days=rng.choice([None, None, 0.25, 2]),  # a run may end on an event, or after the last
        priors=random_priors(rng),
        quantile=rng.uniform(0.5, 0.999),
        staleness=0,
    )


def assert_alike(trace, options):
    ours = simulate(trace, options).metrics
    plain = reference.simulate(trace, options.priors or Priors(), options)
    assert {name: ours[name] for name in METRICS} == pytest.approx(
        {name: plain[name] for name in METRICS}, rel=1e-9
    )


def recording(arrival):
    """Note what is shown, and reject some, so that the rejected must be forgotten."""
    SHOWN.append(arrival)
    return bool(arrival.cores != 2)


def views_of(trace, options):
    """What the engine shows a policy, and what the reference does."""
    SHOWN.clear()
    assert_alike(trace, options.model_copy(update={"policy": recording}))
    return zip(SHOWN[: len(SHOWN) // 2], SHOWN[len(SHOWN) // 2 :], strict=True)


PARAMETERS = {
    "threshold": st.integers(4, 30),
    "mean": st.integers(4, 30),
    "cantelli": st.floats(0.05, 0.95),
    "hoeffding": st.floats(0.05, 0.95),
    "bernstein": st.floats(0.05, 0.95),
    "hoeffding-bernstein": st.floats(0.05, 0.95),
}


@pytest.mark.parametrize("name", sorted(set(policies.POLICY.declared) - {"clairvoyant"}))
@settings(max_examples=20, phases=[Phase.generate])
@given(seed=SEEDS, data=st.data())
def test_the_engine_and_the_reference_replay_a_trace_alike(name, seed, data):
    rng, parameter = np.random.default_rng(seed), data.draw(PARAMETERS[name])
    assert_alike(random_trace(rng), random_options(rng, f"{name}:{parameter}"))


@settings(max_examples=20, phases=[Phase.generate])
@given(seed=SEEDS, days=st.sampled_from([0.271, 0.701, 200.3]))
def test_the_oracles_agree_when_no_release_falls_between_two_periods(seed, days):
    rng = np.random.default_rng(seed)
    options = random_options(rng, "clairvoyant").model_copy(update={"days": days})
    assert_alike(random_trace(rng), options)


@pytest.mark.filterwarnings("ignore::schedlab.core.policy.running.SharedStateWarning")
@settings(max_examples=25, phases=[Phase.generate])
@given(seed=SEEDS)
def test_a_policy_is_shown_the_same_forecasts(seed):
    rng = np.random.default_rng(seed)
    for ours, plain in views_of(random_trace(rng), random_options(rng, recording)):
        for name in Arrival._fields:
            shown, expected = getattr(ours, name), getattr(plain, name)
            assert shown == pytest.approx(expected, rel=1e-6, abs=1e-6), name


@given(seed=SEEDS, cores=st.integers(1, 5000), ended=st.sampled_from([0, 3, 1000]))
def test_forecasts_agree_for_large_deployments_and_years_ahead(seed, cores, ended):
    priors, hours_ahead = random_priors(np.random.default_rng(seed)), [1, 24, 1000, 26_280]
    priors = priors.model_copy(
        update={"mu_shape": priors.mu_shape + ended, "mu_rate": priors.mu_rate + 500 * ended}
    )
    newcomer = reference.Deployment(0, [reference.Vm(0, math.inf, cores)], running=True)
    plain = [reference.forecast(cores, newcomer.beliefs(0, priors), priors, h) for h in hours_ahead]
    ours = beliefs.forecast(beliefs.unwatched(priors, 1), [cores], hours_ahead)[:2, 0].T
    assert ours == pytest.approx(np.array(plain), rel=1e-5, abs=1e-6)


def test_the_oracle_reserves_nothing_after_a_release():
    trace = trace_of(("a", 0, 1, 1), ("b", 1, 2, 1))
    assert_alike(trace, Options(policy="clairvoyant", cores=1))
