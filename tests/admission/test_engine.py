import math

import numpy as np
import pandas as pd
import pytest
import simpy
from hypothesis import given
from hypothesis import strategies as st

import schedlab
from schedlab.admission import Priors, beliefs
from schedlab.admission.histories import watch
from schedlab.admission.synthetic import generate
from schedlab.traces.tables import deployments

SMALL = {"cores": 300, "days": 10}


def trace_of(*vms):
    """Each VM is (tenant, start hour, end hour, cores)."""
    table = pd.DataFrame(vms, columns=["tenant", "start_s", "end_s", "cores"])
    table[["start_s", "end_s"]] = table[["start_s", "end_s"]].astype(float) * 3600
    return deployments.build("toy", "toy", table)


def admit(trace=None, **options):
    return schedlab.simulate("admission", trace, **options)


def simpy_replay(trace, capacity, limit):
    """The same rules, written plainly. Returns the core-hours, scale-outs and failures."""
    env, held = simpy.Environment(), {}
    count = {"core_hours": 0.0, "scale_outs": 0, "failures": 0}

    def vm(deployment, cores, end):
        count["core_hours"] += cores * (end - env.now) / 3600
        yield env.timeout(end - env.now)
        held[deployment] -= cores

    def requests():
        table = trace.table.assign(
            arrival=trace.table.groupby("deployment").start_s.transform("min")
        )
        table["is_arrival"] = table.start_s == table.arrival
        for (start, is_arrival, name), vms in table.groupby(
            ["start_s", "is_arrival", "deployment"]
        ):
            yield env.timeout(start - env.now)
            yield env.timeout(0)  # releases go first
            after = sum(held.values()) + vms.cores.sum()
            if is_arrival:
                granted = after < limit and after <= capacity
            elif granted := held.get(name, 0) > 0:
                granted = after <= capacity
                count["scale_outs"] += 1
                count["failures"] += not granted
            if granted:
                held[name] = held.get(name, 0) + vms.cores.sum()
                for row in vms.itertuples():
                    env.process(vm(name, row.cores, row.end_s))

    env.process(requests())
    env.run()
    return count


def check_against_simpy(trace, capacity, limit):
    ours = admit(trace, cores=capacity, policy=f"threshold:{limit}").metrics
    plain = simpy_replay(trace, capacity, limit)
    assert (ours["scale_outs"], ours["failures"]) == (plain["scale_outs"], plain["failures"])
    hours = trace.details["span_s"] / 3600
    assert ours["utilization"] * capacity * hours == pytest.approx(plain["core_hours"])
    return ours


def test_a_scale_out_that_does_not_fit_fails_whole():
    # a holds 4 cores for 10 hours and b 4 for 4. a's 3 more fail at hour 2, and fit at hour 5.
    # c would make 9 active cores, which is not under the threshold.
    trace = trace_of(
        ("a", 0, 10, 4), ("b", 1, 5, 4), ("a", 2, 8, 3), ("c", 3, 4, 1), ("a", 5, 7, 3)
    )
    metrics = admit(trace, cores=10, policy="threshold:9").metrics
    assert metrics["utilization"] == pytest.approx((40 + 16 + 6) / 100)
    assert (metrics["admitted"], metrics["failure_rate"]) == (2, 0.5)


def test_the_clairvoyant_turns_away_only_the_deployment_that_would_cause_a_failure():
    trace = trace_of(("a", 0, 10, 4), ("a", 4, 8, 5), ("b", 1, 6, 2), ("c", 2, 3, 6))
    metrics = admit(trace, cores=10, policy="clairvoyant").metrics
    assert metrics["utilization"] == pytest.approx((40 + 20 + 6) / 100)
    assert metrics["failures"] == 0


def test_a_censored_deployment_keeps_its_cores():
    trace = trace_of(("a", 0, None, 5), ("b", 0, 12, 2))
    assert admit(trace, cores=10, days=1).metrics["utilization"] == pytest.approx(0.6)


VM = st.tuples(st.sampled_from("abcd"), st.integers(0, 8), st.integers(1, 6), st.integers(1, 5))


@given(st.lists(VM, min_size=1, max_size=14), st.integers(3, 12), st.integers(2, 14))
def test_simultaneous_events_agree_with_simpy(vms, capacity, limit):
    trace = trace_of(*((name, start, start + life, cores) for name, start, life, cores in vms))
    check_against_simpy(trace, capacity, limit)


def test_a_long_replay_agrees_with_simpy():
    assert check_against_simpy(generate(Priors(), 150, 4), 120, 100)["failures"] > 0


def test_the_compiled_model_agrees_with_replays_of_generated_traces():
    # The two share no sampling code, and the replay is checked against SimPy.
    priors = Priors(
        mu_shape=3, mu_rate=20, lambda_shape=4, lambda_rate=5, sigma_shape=4, sigma_rate=2
    )
    cluster = {"cores": 150, "policy": "threshold:130", "days": 200}
    model = admit(priors=priors, runs=20, **cluster).metrics
    replays = pd.DataFrame(
        admit(generate(priors, 4800, 200, seed), **cluster).metrics for seed in range(4)
    ).mean()
    assert model["utilization"] == pytest.approx(replays["utilization"], rel=0.01)
    assert model["failure_rate"] == pytest.approx(replays["failure_rate"], rel=0.15)
    assert model["scale_outs"] / 20 == pytest.approx(replays["scale_outs"], rel=0.04)


@pytest.mark.parametrize("sigma", [3, 2000])
def test_without_scale_outs_the_load_follows_littles_law(sigma):
    known = {"mu_shape": 1e6, "mu_rate": 2e6, "sigma_shape": 1e6, "sigma_rate": 1e6 / sigma}
    priors = Priors(**known, lambda_rate=1e12, delta=0.5)
    options = {"cores": 10**6, "policy": "threshold:1e6", "days": 100 if sigma > 10 else 2000}
    load = admit(priors=priors, **options).metrics["utilization"] * 10**6
    assert load == pytest.approx((1 + sigma) / (0.5 * 1.5), rel=0.06)


def test_the_recalled_threshold_gives_the_recalled_utilisation():
    assert admit(runs=150).metrics["utilization"] == pytest.approx(0.51, abs=0.015)


@pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")
@pytest.mark.filterwarnings("ignore::schedlab.core.policy.running.SharedStateWarning")
def test_a_policy_sees_the_sum_of_forecasts_made_from_scratch():
    trace, views = generate(Priors(), 60, 5, seed=3), []

    def record(arrival):
        views.append(arrival)
        return True

    admit(trace, policy=record, cores=10**6, priors=Priors(), staleness=0)
    seen = watch(trace, watch(trace)["arrival_hour"].max())
    seen = seen[seen["cores"] > 0]
    believed = beliefs.updated(beliefs.unwatched(Priors(), len(seen)), seen)
    last = views[-1]
    mean, variance, bound = beliefs.forecast(believed, seen["cores"], last.hours_ahead[1:])
    assert 5 < len(seen) < len(views) == 60
    assert last.mean[0] == last.active + last.cores == seen["cores"].sum()
    assert last.mean[1:] == pytest.approx(mean.sum(axis=0))
    assert last.variance[1:] == pytest.approx(variance.sum(axis=0))
    assert last.squared_bounds[1:] == pytest.approx((bound**2).sum(axis=0))
    assert last.largest_bound[1:] == pytest.approx(bound.max(axis=0))


def test_the_clairvoyant_never_fails_and_beats_a_safe_threshold():
    knowing = admit(policy="clairvoyant", runs=30, **SMALL).metrics
    greedy = admit(policy="threshold:100", runs=30, **SMALL).metrics
    assert knowing["failures"] == 0 < greedy["failures"]
    assert knowing["utilization"] > greedy["utilization"]


def test_deployments_behave_alike_under_every_policy():
    roomy = {"cores": 10**7, "days": 10, "runs": 3}
    policies = ["threshold:1e7", "mean:1e7", "cantelli:1", "bernstein:1", "clairvoyant"]
    runs = [admit(policy=policy, **roomy).tables["runs"] for policy in policies]
    runs.append(admit(policy="hoeffding:1", observations=5, **roomy).tables["runs"])
    assert all(each.equals(runs[0]) for each in runs)
    assert runs[0]["utilization"].nunique() == 3
    assert not admit(policy=policies[0], seed=1, **roomy).tables["runs"].equals(runs[0])


def test_resampling_fills_the_cluster_and_says_that_it_resampled():
    trace = trace_of(("a", None, None, 10), ("b", 1, 2, 1))
    result = admit(trace, cores=100, fill=0.5, arrivals_per_hour=1e-9)
    assert (result.trace, result.metrics["utilization"]) == ("toy (resampled)", 0.5)
    drawn = admit(trace, days=100, arrivals_per_hour=2).metrics["arrivals"]
    assert abs(drawn - 4800) < 4 * math.sqrt(4800)


def test_the_load_table_averages_to_the_utilisation():
    result = admit(policy="cantelli:0.3", runs=10, **SMALL)
    sampled = np.mean(result.tables["load"]["utilization"])
    assert sampled == pytest.approx(result.metrics["utilization"], abs=0.01)
