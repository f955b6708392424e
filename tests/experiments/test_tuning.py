"""`tune`, on logs whose best prediction is known."""

import warnings
from dataclasses import replace
from functools import partial

import pandas as pd
import pytest

import schedlab
from schedlab import InputError
from schedlab.experiments.tuning import TuningWarning
from schedlab.traces.tables import jobs


def log(*run_s):
    rows = {"submit_s": [1000 * n for n in range(len(run_s))], "run_s": run_s}
    table = pd.DataFrame(rows).assign(job=range(len(run_s)), request_s=100, cores=1, user="ann")
    return jobs.clean(f"log{run_s}", "toy", table, cores=1)


def share(job, part=1.0, plus_s=0.0):
    return part * job.request_s + plus_s


def tune(values, policy=share, **changes):
    settings = {"tune_on": [log(50), log(50, 50)], "judge_on": [log(25), log(100)], "cores": 1}
    settings |= {"maximize": "accuracy"} | changes
    return schedlab.tune("backfilling", "predictor", policy, values, **settings)


def test_the_best_is_chosen_on_some_units_and_judged_on_others():
    with warnings.catch_warnings(action="error"):
        tuning = tune([0.25, 0.5, 1])
    assert (tuning.best, tuning.on_edge, tuning.within_limits) == ((share, 0.5), (), True)
    assert tuning.curve["accuracy"].tolist()[1:] == [1, 0.5]
    assert tuning.held_out_runs["trace"].tolist() == ["log(25,)", "log(100,)"]
    # The second job outlives its prediction half way, and the request is right from then on.
    assert tuning.estimates["accuracy"].value == (0.5 + 0.75) / 2


def test_a_limit_rules_values_out_and_is_checked_again_when_held_out():
    with pytest.warns(TuningWarning, match="does not keep to the limits on the held-out"):
        tuning = tune([0.25, 0.45, 0.8, 1], at_most={"corrected_share": 0})
    assert (tuning.parameters, tuning.within_limits) == ({"value": 0.8}, False)
    assert tuning.curve["within_limits"].tolist() == [False, False, True, True]


def test_an_optimum_on_an_edge_is_reported_unless_it_can_go_no_further():
    with pytest.warns(TuningWarning, match="share: its best value, 0.6, is on the edge"):
        assert tune([0.6, 0.8, 1]).on_edge == ("value",)
    tuning = tune([1, 2, 3], "tsafrir", tune_on=log(10, 20, 40, 80))
    assert (tuning.best, tuning.on_edge) == ("tsafrir:1", ())


@pytest.mark.filterwarnings("ignore::schedlab.experiments.tuning.TuningWarning")
def test_several_parameters_a_policy_file_and_an_own_objective(tmp_path):
    def error_s(result):
        return (result.tables["jobs"]["prediction_s"] - 50).abs().sum()

    (tmp_path / "mine.py").write_text("def f(job, a=0.0, b=0.0, c=0.0):\n    return a * b + c")
    values = {"a": [1, 4, 9], "b": [5, 10]}
    tuning = tune(values, f"{tmp_path}/mine.py:f:c=10", maximize=None, minimize=error_s)
    assert (tuning.parameters, tuning.on_edge) == ({"a": 4, "b": 10}, ("b",))
    assert tuning.best.endswith("mine.py:f:a=4,b=10,c=10")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"judge_on": [log(50)]}, "is in both tune_on and judge_on"),
        ({"tune_on": [1, 2], "judge_on": [2, 3], "trace": log(9)}, "seed 2 is in both"),
        ({"judge_on": [1]}, "both be traces, or both be seeds"),
        ({"judge_on": []}, "each need a trace or a seed"),
        ({"minimize": "mean_wait_s"}, "one objective"),
        ({"maximize": "acuracy"}, "Did you mean 'accuracy'"),
        ({"at_least": {"accuracy": 2}}, "no value keeps to the limits.*from 0.5 to 1"),
        ({"options": {"load": [1, 2]}}, "each takes one value"),
    ],
)
def test_mistakes(changes, message):
    with pytest.raises(InputError, match=message):
        tune([0.5, 1], **changes)


def test_seeds_that_change_nothing_are_not_held_out():
    with pytest.raises(InputError, match="every seed gives the same result"):
        tune([0.25, 0.5, 1], tune_on=[0, 1], judge_on=[2, 3], trace=log(50))


def test_a_value_that_cannot_be_typed_is_not_dropped():
    with pytest.raises(InputError, match="cannot follow a policy's name"):
        tune({"weights": [(1, 0), (0, 1)]}, "mine.py:weighed")


@pytest.mark.filterwarnings("error::schedlab.experiments.tuning.TuningWarning")
def test_a_parameter_that_is_fixed_is_not_tuned():
    assert tune([20, 30, 40], partial(share, part=0.2)).parameters == {"value": 30}
    assert tune({"part": [0.2], "plus_s": [20, 30, 40]}).parameters == {"part": 0.2, "plus_s": 30}


def test_a_dial_is_searched_in_few_runs():
    tuning = tune(
        None, schedlab.Dial(share, 0.1, 1), at_most={"corrected_share": 0}, judge_on=log(9)
    )
    assert 0.5 <= tuning.parameters["value"] < 0.51  # the least that never predicts under 50 s
    assert len(tuning.curve) < 20


@pytest.mark.parametrize("own_clock", [False, True])
def test_logs_that_share_jobs_are_refused(own_clock):
    whole = log(*range(1, 61))
    first, second = (
        replace(whole, table=whole.table[at : at + 40], name=f"{at}") for at in (0, 20)
    )
    if own_clock:
        second.table["submit_s"] -= 20_000
    with pytest.raises(InputError, match="0 and 20 share 20 jobs"):
        tune([0.5, 1], tune_on=first, judge_on=second)
    earlier, later = whole.split_by_time()
    assert len(tune([0.01, 0.2, 1], tune_on=earlier, judge_on=later).held_out_runs) == 1
