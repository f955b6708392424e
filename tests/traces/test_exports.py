"""Exports that look like a known fault and are none, or that hide one."""

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.traces.tables import vm_cpu

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.errors.RunWarning")


@pytest.fixture
def load(saved):
    return lambda *lines: schedlab.load(saved("\n".join(lines) + "\n", "export"))


def replay(log):
    return schedlab.simulate("backfilling", log, cores=4).metrics


def test_torque_holds_the_slots_that_it_lists_whatever_ncpus_says(load):
    log = load(
        "03/02/2026 12:00:00;E;1.srv;user=a qtime=1772442000 start=1772442000 end=1772445600 "
        "exec_host=n1/0-3+n2/0-3 Resource_List.ncpus=1 Resource_List.walltime=02:00:00"
    )
    assert log.table["cores"].tolist() == [8]


WEEK = [f"{hour * 3600},0,3600,3" for hour in range(100, 268)]


def test_a_quiet_start_keeps_the_waits_that_its_own_jobs_explain(load):
    friday = ["0,0,180000,4", "3600,176400,180000,4"]
    assert replay(load("submit,wait,run_time,cores", *friday, *WEEK))["max_wait_s"] == 176_400


def test_a_backlog_that_they_do_not_explain_is_from_before_the_period(load):
    backlog = [f"{hour * 3600},360000,3600,1" for hour in range(100)]
    log = load("submit,wait,run_time,cores", *backlog, *WEEK)
    assert log.details["complete_from_s"] == 101 * 3600


def test_a_short_overrun_is_kept_if_it_is_most_of_the_job(load):
    log = load("submit,run_time,time_limit,cores", "0,280,5,4", "0,100,60,4")
    assert replay(log)["makespan_s"] == 280 + 60
    cut = schedlab.simulate("backfilling", log, cores=4, overruns="cut")
    assert cut.metrics["makespan_s"] == 5 + 60


def test_a_nightly_vm_is_off_while_another_is_seen_every_hour(load):
    rows = [f"{hour * 3600},web,50" for hour in range(72)]
    trace = load("time,vm,cpu", *rows, *(f"{hour * 3600},backup,50" for hour in (2, 26, 50)))
    assert (~np.isnan(vm_cpu.samples(trace))).sum(axis=1).tolist() == [3, 72]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("cpu,ram", "ram has no unit"),
        ("cpu,cpu_avg", "both cpu and cpu_avg"),
        ("cpu,cpu_usage_mhz", "cpu could be the cores"),
    ],
)
def test_a_column_that_may_be_a_size_is_not_taken_for_use(load, names, message):
    with pytest.raises(schedlab.InputError, match=message):
        load(f"time,vm,{names}", "0,a,16,90", "300,a,16,90")


def test_series_whose_names_differ_only_in_punctuation_stay_apart(load):
    trace = load("Time,web-1,web1", "2026-03-02 00:00,20,30", "2026-03-02 00:05,20,30")
    assert vm_cpu.samples(trace)[:, 0].tolist() == [0.2, 0.3]


def test_a_frames_lengths_of_time_are_not_scaled_by_their_heading():
    frame = pd.DataFrame({"submit": [0], "runtime_min": pd.to_timedelta(["1h"]), "cores": 1})
    assert schedlab.load(frame).table["run_s"].tolist() == [3600]
