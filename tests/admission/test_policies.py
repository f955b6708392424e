import math

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.admission import Arrival, Priors, metrics, policies
from schedlab.admission.report import analysis
from schedlab.admission.synthetic import generate

SMALL = ["--cores", 300, "--days", 10, "--runs", 4]
# At 10 hours there are 30 cores of headroom, and a standard deviation of 10.
ARRIVAL = Arrival(5, 40, 100, *np.array([[0, 10], [45, 70], [0, 100], [0, 900], [0, 20]], float))


@pytest.mark.parametrize(
    ("policy", "edge"),
    [
        (policies.threshold, 45),
        (policies.mean, 70),
        (policies.cantelli, 100 / (100 + 900)),
        (policies.hoeffding, math.exp(-2)),
        (policies.bernstein, math.exp(-900 / (200 + 400))),
    ],
)
def test_each_policy_turns_at_the_value_worked_by_hand(policy, edge):
    assert policy(ARRIVAL, edge * 1.001)
    assert not policy(ARRIVAL, edge * 0.999)


@pytest.mark.parametrize("policy", [policies.cantelli, policies.hoeffding, policies.bernstein])
def test_no_risk_admits_an_expected_overflow(policy):
    assert not policy(ARRIVAL._replace(capacity=69), 1)


def test_the_example_policy_is_cantelli_in_other_words(cli, root):
    own = cli("admit", "--policy", f"{root}/examples/policies/admission.py:margin:2", *SMALL)
    builtin = cli("admit", "--policy", "cantelli:0.2", *SMALL)
    assert (own["trace"], own["synthetic"]) == ("model", True)
    assert 0 < own["utilization_low"] < own["utilization"] == builtin["utilization"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--policy", "cantelli:1.5"], "cantelli:1.5 needs a number from 0 to 1"),
        (["--policy", "bernstein:-0.1"], "needs a number from 0 to 1"),
        (["--policy", "threshold:-5"], "needs a number of at least 0"),
        (["--policy", "mean"], "needs its limit"),
        (["--cores", 0], "cores"),
        (["--days", 1e9], "days"),
        (["--arrivals-per-hour", 1e6], "limit of 5,000,000 arrivals"),
        (["--runs", 100_000, "--days", 36_500], "arrivals"),
        (["--fill", 0.5], "needs a trace"),
    ],
)
def test_bad_options_are_refused(refused, flags, cause):
    assert cause in refused("admit", *flags)


def test_priors_come_from_a_file(cli, refused, tmp_path):
    (path := tmp_path / "priors.yaml").write_text("lambda_rate: 1.0e+12\n")
    assert cli("admit", "--priors", path, *SMALL)["scale_outs"] == 0
    path.write_text("mu_shape: -1\n")
    assert "priors.yaml: mu_shape" in refused("admit", "--priors", path)


def test_a_policy_that_raises_is_named():
    def broken(arrival):
        return arrival.mean[99] > 0

    with pytest.raises(schedlab.InputError, match="broken raised IndexError"):
        schedlab.simulate("admission", policy=broken, days=1)


def test_a_replay_fits_its_priors_unless_the_trace_is_too_short():
    lasting = Priors(mu_shape=5, mu_rate=5000, lambda_shape=5, lambda_rate=1)
    trace, options = generate(lasting, 120, 10), {"policy": "mean:900", "cores": 1000}
    fitted, true, wrong = (
        schedlab.simulate("admission", trace, priors=priors, **options).metrics["admitted"]
        for priors in (None, lasting, Priors())
    )
    assert abs(fitted - true) < abs(wrong - true)
    with pytest.warns(UserWarning, match="too few deployments"):
        schedlab.simulate("admission", generate(lasting, 5, 10), **options)


def test_the_failure_rates_interval_resamples_runs():
    runs = pd.DataFrame({"failures": [0] * 19 + [1000], "scale_outs": 5000})
    rate = metrics.failure_rate(runs)
    assert (rate.value, rate.low) == (0.01, 0)
    assert rate.high >= 0.03
    assert math.isnan(metrics.failure_rate(runs[:19]).high)


def test_the_bounds_hold_on_the_models_own_deployments():
    table = analysis.looseness(generate(Priors(), 2000, 10), Priors(), [0.1, 0.5], seed=0)
    assert (table["overflows"] < table["risk"]).all()
    assert (table.query("risk == 0.5")["overflows"] > 0).all()
