"""Cutting a batch log by time."""

import pandas as pd
import pytest

import schedlab
from schedlab.traces.tables import jobs

DAY = 86_400


@pytest.fixture
def log():
    submit_s = [0, 10, 10, 10, DAY, DAY + 5, 4 * DAY, 4 * DAY + 1]
    rows = {"submit_s": submit_s, "run_s": 5, "cores": [1, 1, 1, 1, 1, 9, 1, 1]}
    return jobs.clean("toy", "toy", pd.DataFrame(rows), cores=2)


def names(pieces):
    return ["".join(jobs.every_job(each)["job"]) for each in pieces]


def test_every_job_is_in_one_window_and_those_submitted_together_stay_together(log):
    assert names(log.windows(3)) == ["1", "234", "5678"]
    assert names(log.windows(days=1)) == ["1234", "56", "78"]
    assert names(log.split_by_time(0.5)) == ["123456", "78"]
    assert [each.name for each in log.windows(days=3)] == ["toy/window 1", "toy/window 2"]


def test_a_window_is_replayed_like_a_log(log):
    first, _, last = (schedlab.simulate("backfilling", w).metrics for w in log.windows(days=1))
    assert (first["mean_wait_s"], last["makespan_s"]) == (5 / 4, 6)


@pytest.mark.parametrize("given", [{}, {"count": 0}, {"count": 8}, {"count": 1.5}, {"days": 0}])
def test_mistakes(log, given):
    with pytest.raises(schedlab.InputError):
        log.windows(**given)
