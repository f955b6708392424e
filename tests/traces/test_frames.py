"""A data frame is a trace: that of its CSV, or the one whose table it is."""

import pickle

import pandas as pd
import pytest

import schedlab
from schedlab import InputError, workflows, workloads
from schedlab.consolidation import Simulation, from_arrays
from schedlab.environments.backfilling import BackfillingEnv
from schedlab.experiments import studies, units
from schedlab.traces.content import checksum

JOBS = pd.DataFrame(
    {"job_id": [1, 2, 3], "submit": [0, 10, 20], "run_time": [600, 90_000, 60], "cores": [4, 4, 2]}
)
MONDAY = pd.Timestamp("2024-03-04")
VMS = pd.DataFrame(
    {
        "time": pd.date_range(MONDAY, periods=3, freq="h").repeat(2),
        "vm": ["a", "b"] * 3,
        "cpu": [10, 20.5, 30, 40, 50, 60],
    }
)
DEPLOYMENTS = pd.DataFrame(
    {"deployment": list("abb"), "start": [None, 50, 60], "end": [70, None, 90], "cores": 2}
)
RUNTIMES = pd.DataFrame({"application": "a", "platform": ["p", "q"], "runtime_s": [3, 4]})
CHAIN = pd.DataFrame({"task": ["a", "b"], "runtime_s": [5, 3], "parents": [[], ["a"]]})


def seconds(column):
    return pd.to_timedelta(column, unit="s")


@pytest.mark.parametrize("frame", [JOBS, VMS, DEPLOYMENTS, RUNTIMES])
def test_a_frame_is_read_as_its_csv(frame, tmp_path):
    frame.to_csv(tmp_path / "a.csv", index=False)
    expected = checksum(schedlab.load(tmp_path / "a.csv"))
    indexed = [frame.set_index(frame.columns[0]), frame.set_index(list(frame.columns[:2]))]
    for each in (frame, frame.convert_dtypes(), *indexed):
        assert checksum(schedlab.load(each)) == expected
    assert schedlab.load(frame).name == "data frame"


@pytest.mark.parametrize(
    "submit",
    [
        seconds(JOBS["submit"]),
        MONDAY + seconds(JOBS["submit"]),
        (MONDAY + seconds(JOBS["submit"])).astype(object),
        pd.Timestamp("2024-03-31 01:59:45", tz="Europe/Paris") + seconds(JOBS["submit"]),
    ],
)
def test_dates_and_lengths_of_time(submit):
    timed = JOBS.assign(submit=submit, run_time=seconds(JOBS["run_time"]))
    table = schedlab.load(timed).table.drop(columns="utc_offset_s", errors="ignore")
    assert table.equals(schedlab.load(JOBS).table)


def test_an_index_of_dates_needs_no_name():
    unnamed = VMS.set_index("time").rename_axis(None)
    assert schedlab.load(unnamed).table.equals(schedlab.load(VMS).table)


def test_a_frames_numbers_are_never_ambiguous():
    lengths = [1.125, 900, 3.375]
    assert schedlab.load(JOBS.assign(run_time=lengths)).table["run_s"].tolist() == lengths


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (JOBS[:0], "^data frame: it is empty"),
        (JOBS.assign(cores=[1, "x", 2]), "^data frame, line 3: .*'x'"),
        (pd.DataFrame({"a": [1]}), "^data frame: not in a format"),
        (CHAIN.drop(columns="parents").assign(workflow="w"), "add a column `parents`"),
        (JOBS["cores"], "a trace is a path"),
    ],
)
def test_what_is_no_trace_is_refused(frame, message):
    with pytest.raises(InputError, match=message):
        schedlab.load(frame)


@pytest.mark.parametrize("study", studies.NAMES)
def test_a_traces_own_table_stands_for_it(study):
    trace = schedlab.load(studies.find(study).example.partition("/")[0], "synthetic")
    again = schedlab.load(trace.table.copy())
    assert (checksum(again), again.name, again.synthetic) == (checksum(trace), trace.name, True)


def test_some_of_its_rows_keep_the_interval_and_the_dependencies():
    hourly = from_arrays([[0.1, 0.2], [0.3, 0.4]], 3600).table
    second = schedlab.load(hourly[1:].reset_index(drop=True))
    assert (second.table["vm"].tolist(), second.details["interval_s"]) == (["1"], 3600)
    with pytest.raises(InputError, match=r"dataclasses\.replace"):
        schedlab.load(hourly.assign(cores=2))
    tasks = workflows.from_tasks(pd.concat([CHAIN.assign(workflow=name) for name in "xy"])).table
    later = tasks[tasks["workflow"] == "y"].reset_index(drop=True)
    assert workflows.characterise(later)["critical_path_s"].tolist() == [8]


def test_an_edited_log_is_read_afresh_and_stays_synthetic():
    log = schedlab.load("kth-sp2", "synthetic")
    log.table["cores"] = 1
    edited = schedlab.load(log.table[:50])
    assert (edited.records, edited.table["cores"].max(), edited.synthetic) == (50, 1, True)


def test_a_table_of_deployments_keeps_those_that_its_ends_cut_through():
    trace = schedlab.load(DEPLOYMENTS)
    assert checksum(schedlab.load(trace.table[::-1])) == checksum(trace)


def test_a_table_is_stored_without_its_trace(tmp_path):
    table = schedlab.load("kth-sp2", "synthetic").table[:2]
    table.to_parquet(tmp_path / "a.parquet")
    assert pd.read_parquet(tmp_path / "a.parquet").equals(table)
    assert len(pickle.dumps(table)) < 10_000


def test_tasks_with_parents():
    timed = CHAIN.assign(runtime_s=seconds(CHAIN["runtime_s"])).set_index("task")
    assert workflows.characterise(timed)["critical_path_s"].tolist() == [8]


def test_runs_take_frames():
    wait_s = (590 + 90_580) / 3
    assert schedlab.simulate("backfilling", JOBS, cores=4).metrics["mean_wait_s"] == wait_s
    options = schedlab.backfilling.Options(cores=4)
    assert schedlab.backfilling.simulate(JOBS, options).metrics["mean_wait_s"] == wait_s
    runs = schedlab.sweep("backfilling", [JOBS, JOBS[:1]], {"cores": 4}, cores=1)
    assert (runs["mean_wait_s"].tolist(), runs["trace"].nunique()) == ([wait_s, 0], 2)
    assert BackfillingEnv(JOBS, cores=4).reset(seed=0)[0].any()


def test_a_simulation_takes_a_frame():
    assert len(Simulation(VMS).state.host_of) == 2


def test_a_frame_is_one_unit_to_tune_on():
    other = RUNTIMES.assign(application="b")
    _, tuning, judging = units.apart(studies.find("preference"), RUNTIMES, other, None, [0])
    assert [trace.records for trace in (*tuning.traces, *judging.traces)] == [2, 2]


@pytest.mark.filterwarnings("ignore::schedlab.workloads.ShortLogWarning")
def test_models_take_frames():
    jobs = schedlab.load("kth-sp2", "synthetic").table[:300]
    assert workloads.generate(workloads.fit(jobs)).records == 300
    distances = workloads.assess([jobs, jobs[:100]], {"itself": jobs})
    assert (distances.groupby("unit")["ks"].max() > 0).tolist() == [False, True]
