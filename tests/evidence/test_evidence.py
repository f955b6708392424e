import numpy as np
import pandas as pd
import pytest
from pytest import approx

import schedlab
from schedlab.evidence import bootstrap, mean_interval, paired_difference, paired_ratio


def test_students_interval_by_hand():
    assert mean_interval([1, 2, 3]) == approx(
        (2, 2 - 4.3027 / 3**0.5, 2 + 4.3027 / 3**0.5, 3), 1e-3
    )


def test_pairing_removes_what_the_days_share():
    days = pd.Series([10.0, 200, 3000], index=list("abc"))
    assert paired_ratio(2 * days, days[::-1])[:3] == approx((2, 2, 2))
    assert paired_difference(days + 1, days[::-1])[:3] == approx((1, 1, 1))
    with pytest.raises(schedlab.InputError, match="different units"):
        paired_ratio(days, days.rename({"a": "z"}))


def test_the_bootstrap_draws_within_strata():
    values, strata = [1, 9, 1, 9, 1, 9], list("ababab")
    assert bootstrap(np.mean, values, strata=strata) == (5, 5, 5, 6)
    assert bootstrap(np.mean, values, strata=list("aaabbb")).low < 5
    with pytest.raises(ValueError, match="one label for each of the 6 rows"):
        bootstrap(np.mean, values, strata=["a"])


def test_the_bootstrap_agrees_with_student_on_a_large_sample():
    sample = np.random.default_rng(0).normal(size=400)
    assert bootstrap(np.mean, sample) == approx(mean_interval(sample), abs=0.015)


def test_compare_takes_the_trace_as_its_unit():
    runs = pd.DataFrame(
        {"trace": trace, "synthetic": False, "policy": policy, "seed": seed, "cost": level * factor}
        for trace, level in [("a", 10), ("b", 20), ("c", 30)]
        for policy, factor in [("old", 1), ("new", 0.9)]
        for seed in range(50)
    )
    new = schedlab.compare(runs, "policy", "old", ["cost"]).iloc[1]
    expected = mean_interval([-1, -2, -3])
    assert (new["difference_low"], new["ratio"], new["units"]) == approx((expected.low, 0.9, 3))
    one_trace = schedlab.compare(runs[runs["trace"] == "a"], "policy", "old", ["cost"]).iloc[1]
    assert np.isnan(one_trace["difference_low"])
