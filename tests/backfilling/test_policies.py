import pytest

import schedlab
from schedlab.core.policy.loading import SlowPolicyWarning

# One user's jobs use 10%, 50% and 90% of their requests, and then a fourth is submitted.
HABIT = [(0, 10, 100, 1), (200, 100, 200, 1), (400, 90, 100, 1), (600, 1, 1000, 1)]


@pytest.mark.parametrize(
    ("predictor", "expected_s"),
    [
        ("request", 1000),
        ("perfect", 1),
        ("tsafrir", 95),
        ("tsafrir:3", 200 / 3),
        ("trust", 1000 * (0.9 + 0.5 * 0.5 + 0.25 * 0.1) / 1.75),
        ("trust:1", 500),
        ("trust:0", 900),
        ("trust-linear", 1000 * (0.1 + 2 * 0.5 + 3 * 0.9) / 6),
        ("trust-time", 1000 * 200 / 400),
        # Shares of 0.1, 0.5 and 0.9 weigh 0.64, 0.8 and 1.
        ("quantile:0.25", 100),
        ("quantile", 500),
        ("quantile:0.6", 900),
    ],
)
def test_predictions_by_hand(log, schedule, predictor, expected_s):
    predicted = schedule(log(1, HABIT), predictor=predictor)["prediction_s"]
    assert predicted[3] == pytest.approx(expected_s)


@pytest.mark.parametrize(
    "predictor", ["tsafrir", "trust", "trust-linear", "trust-time", "quantile"]
)
def test_a_new_user_is_believed(log, schedule, predictor):
    trace = log(1, HABIT, user=["a", "a", "a", "b"])
    assert schedule(trace, predictor=predictor)["prediction_s"][3] == 1000


def test_quantile_prefers_jobs_with_the_same_request(log, schedule):
    rows = [*HABIT[:2], (400, 180, 200, 1), (600, 1, 100, 1)]
    assert schedule(log(1, rows), predictor="quantile")["prediction_s"][3] == 10


def test_tsafrir_takes_the_latest_submitted_and_stays_within_the_request(log, schedule):
    rows = [(0, 500, 900, 1), (1, 10, 900, 1), (2, 30, 900, 1), (600, 1, 900, 1), (600, 1, 5, 1)]
    assert schedule(log(4, rows), predictor="tsafrir")["prediction_s"][3:].tolist() == [20, 5]


def test_a_predictor_is_shown_the_last_thousand_finished_jobs(log, schedule):
    def oldest_shown(job):
        return 1 + job.past_submit_s[0] if len(job.past_submit_s) else 1.0

    rows = [(0, 5000, 9999, 1)] + [(second, 1, 9999, 1) for second in [*range(1, 1201), 6000]]
    assert schedule(log(2, rows), predictor=oldest_shown)["prediction_s"].iloc[-1] == 1 + 201


def test_the_example_policies(log, schedule, root):
    file = root / "examples/policies/backfilling.py"
    rows = [*HABIT[:3], (600, 1, 200, 1)]
    predicted = schedule(log(1, rows), predictor=f"{file}:same_request")["prediction_s"]
    assert predicted.tolist() == pytest.approx([100, 200, 12, 120])
    rows = [(0, 100, 100, 2), (1, 9, 9, 4), (2, 20, 20, 2), (2, 30, 30, 1)]
    starts = schedule(log(4, rows), order=f"{file}:smallest_area")["start_s"]
    assert starts.tolist() == [0, 100, 32, 2]


def test_a_policy_that_numba_cannot_compile_still_runs(log, schedule):
    def median(job):
        import statistics

        return statistics.median([*job.past_run_s, job.request_s])

    with pytest.warns(SlowPolicyWarning):
        assert schedule(log(1, HABIT), predictor=median)["prediction_s"][3] == 95


def negative(job):
    return -1.0


def peeks(job):
    return job.past_run_s[len(job.past_run_s)]


@pytest.mark.parametrize(
    ("predictor", "message"),
    [
        (negative, "negative returned -1, not a positive number"),
        (peeks, "peeks raised IndexError"),
        ("trust:2", "trust:2 needs a number from 0 to 1"),
        ("tsafrir:0", "tsafrir:0 needs a whole number from 1 to 1,000"),
        ("tsafir", "Did you mean 'tsafrir'"),
    ],
)
def test_a_faulty_predictor_is_named(log, schedule, predictor, message):
    with pytest.raises(schedlab.InputError, match=message):
        schedule(log(1, HABIT), predictor=predictor)
