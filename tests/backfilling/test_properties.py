"""What must hold on any log, and what theory and another simulator say of particular ones."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import schedlab
from schedlab.backfilling import reference
from schedlab.backfilling._kernel import state
from schedlab.backfilling.report import queueing
from schedlab.traces.tables.jobs import every_job

CORES = 8
FIELDS = ["submit_s", "run_s", "request_s", "cores", "prediction_s"]
ORDERS = {"fcfs": lambda job: job.submit_s, "sjbf": lambda job: job.prediction_s}
PREDICTORS = st.sampled_from(["request", "perfect", "tsafrir:1"])  # these give whole seconds


def smallest_area(job):
    return job.cores * job.prediction_s


@st.composite
def crowded(draw):
    """Jobs with small whole times, so that queues form and events often coincide."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, gap = draw(st.integers(1, 60)), draw(st.integers(1, 8))
    run_s = rng.integers(1, 20, count)
    submit_s, request_s = (
        rng.integers(gap, size=count).cumsum(),
        run_s + rng.choice([0, 3, 30], count),
    )
    rows = np.column_stack([submit_s, run_s, request_s, rng.choice([1, 1, 2, 3, 5, 8], count)])
    columns = {
        "user": rng.integers(3, size=count),
        "parallel_fraction": rng.choice([np.nan, 0, 0.5, 1], count),
        "max_cores": rng.integers(1, 12, count),
    }
    return rows, columns


def most_in_use(jobs):
    return max(
        jobs["cores"][(jobs["start_s"] <= t) & (t < jobs["end_s"])].sum() for t in jobs["start_s"]
    )


@settings(max_examples=150)
@given(crowded(), PREDICTORS, st.sampled_from([*ORDERS, smallest_area]))
def test_the_engine_and_the_reference_start_jobs_alike(log, schedule, drawn, predictor, order):
    jobs = schedule(log(CORES, drawn[0], **drawn[1]), predictor=predictor, order=order)
    plain = [reference.Job(*row) for row in jobs[FIELDS].itertuples(index=False)]
    orders = (ORDERS[order], ORDERS["fcfs"]) if order in ORDERS else (order,)
    assert reference.replay(plain, CORES, *orders) == jobs["start_s"].tolist()


def test_they_also_agree_with_hundreds_of_jobs_running(log, schedule):
    rng = np.random.default_rng(0)
    cores = rng.choice([1, 2, 150], 700, p=[0.8, 0.19, 0.01])
    rows = np.column_stack(
        [np.arange(700) // 20, rng.integers(5, 30, 700), np.full(700, 30), cores]
    )
    jobs = schedule(log(300, rows), predictor="tsafrir:1", order="sjbf")
    plain = [reference.Job(*row) for row in jobs[FIELDS].itertuples(index=False)]
    assert reference.replay(plain, 300, ORDERS["sjbf"], ORDERS["fcfs"]) == jobs["start_s"].tolist()


@pytest.mark.parametrize(
    "options",
    [{}, {"order": "sjbf"}, {"preempt": True}, {"moldable": True, "head": "order", "order": "lxf"}],
    ids=str,
)
@pytest.mark.parametrize("seed", range(3))
def test_the_index_of_a_long_queue_changes_no_start(log, schedule, monkeypatch, options, seed):
    rng, count = np.random.default_rng(seed), 2000
    run_s = rng.integers(1, 200, count)
    cores = np.ceil(100 * rng.random(count) ** 3)
    rows = np.column_stack([np.arange(count) * 4, run_s, run_s + rng.choice([0, 90], count), cores])
    trace = log(
        100,
        rows,
        user=rng.integers(3, size=count),
        parallel_fraction=rng.choice([0, 0.9], count),
        max_cores=rng.integers(1, 100, count),
    )
    starts = []
    for long_queue in (0, count):
        monkeypatch.setattr(state, "LONG_QUEUE", long_queue)
        starts.append(schedule(trace, predictor="tsafrir:1", **options)["start_s"])
    assert (starts[0] > rows[-1, 0]).sum() > 8 * state.BLOCK  # so many waited at once
    assert starts[0].tolist() == starts[1].tolist()


@pytest.mark.parametrize(
    "options",
    [
        {"backfill": "none"},
        {},
        {"backfill": "conservative"},
        {"moldable": True},
        {"head": "order"},
        {"head": "order", "moldable": True},
    ],
    ids=str,
)
@given(crowded(), st.sampled_from(["request", "trust"]), st.sampled_from(list(ORDERS)))
def test_every_job_runs_in_full_within_the_machine(log, schedule, options, drawn, predictor, order):
    jobs = schedule(log(CORES, drawn[0], **drawn[1]), predictor=predictor, order=order, **options)
    assert len(jobs) == len(drawn[0])
    assert (jobs["start_s"] >= jobs["submit_s"]).all()
    np.testing.assert_allclose(jobs["end_s"] - jobs["start_s"], jobs["run_s"])
    assert most_in_use(jobs) <= CORES


@given(crowded(), st.booleans())
def test_suspension_loses_no_work_and_makes_no_cores(log, schedule, drawn, moldable):
    trace = log(CORES, drawn[0], **drawn[1])
    jobs = schedule(trace, predictor="trust", order="sjbf", preempt=True, moldable=moldable)
    assert (jobs["end_s"] - jobs["start_s"] >= jobs["run_s"] - 1e-9).all()
    assert jobs["corrected"][jobs["suspended"]].all()
    assert most_in_use(jobs[~jobs["suspended"]]) <= CORES
    for until_s in jobs["end_s"]:
        ended = jobs[jobs["end_s"] <= until_s]
        assert (ended["run_s"] * ended["cores"]).sum() <= CORES * until_s + 1e-6


@given(crowded())
def test_under_conservative_backfilling_later_jobs_delay_no_one(log, schedule, drawn):
    rows, half = drawn[0], (len(drawn[0]) + 1) // 2
    options = {"backfill": "conservative", "predictor": "perfect"}
    alone, crowd = (
        schedule(log(CORES, jobs), **options)["start_s"] for jobs in (rows[:half], rows)
    )
    assert crowd[:half].tolist() == alone.tolist()


@given(crowded())
def test_conservative_backfilling_agrees_with_a_plan_of_every_second(log, schedule, drawn):
    submit, run, request, cores = drawn[0].T
    used, start = np.zeros(submit[-1] + 2 * request.sum(), int), {}

    def reserve(job, now):
        while used[now : now + request[job]].max() + cores[job] > CORES:
            now += 1
        start[job] = now
        used[now : now + request[job]] += cores[job]

    for now in range(len(used)):
        early = [job for job in start if start[job] + run[job] == now < start[job] + request[job]]
        for job in early:
            used[now : start[job] + request[job]] -= cores[job]
        for job in [job for job in start if early and start[job] >= now]:
            used[start[job] : start[job] + request[job]] -= cores[job]
            reserve(job, now)
        for job in np.flatnonzero(submit == now):
            reserve(job, now)
        if len(start) == len(submit) and max(start.values()) <= now:
            break
    jobs = schedule(log(CORES, drawn[0]), backfill="conservative")
    assert jobs["start_s"].tolist() == list(start.values())


@given(crowded(), st.sampled_from(["tsafrir", "trust", "quantile"]))
def test_a_prediction_does_not_depend_on_the_future(log, schedule, drawn, predictor):
    rows, columns = drawn
    before = schedule(log(CORES, rows, **columns), predictor=predictor)
    now = before["submit_s"][len(rows) // 2]
    longer = rows.copy()
    longer[:, 1] = np.where(before["end_s"] > now, rows[:, 2], rows[:, 1])
    after = schedule(log(CORES, longer, **columns), predictor=predictor)
    known = before["submit_s"] <= now
    assert after["prediction_s"][known].tolist() == before["prediction_s"][known].tolist()


def test_erlang_c_by_hand():
    assert queueing.erlang_c(1, 0.7) == pytest.approx(0.7)
    assert queueing.erlang_c(2, 0.5) == pytest.approx(1 / 3)


@pytest.mark.parametrize(("servers", "run_scv"), [(1, 1), (4, 1), (16, 1), (1, 0.25)])
def test_waits_meet_erlang_c_and_pollaczek_khinchine(schedule, servers, run_scv):
    wait_s = schedule(queueing.poisson_jobs(500_000, servers, 0.75, 100, run_scv, seed=1))["wait_s"]
    batches = wait_s.to_numpy().reshape(50, -1).mean(axis=1)  # long enough to be independent
    error_s = batches.std(ddof=1) / np.sqrt(len(batches))
    expected_s = queueing.mean_wait_s(servers, 0.75, 100, run_scv)
    assert abs(wait_s.mean() - expected_s) < 3 * error_s < 0.12 * expected_s
    assert (wait_s > 0).mean() == pytest.approx(queueing.erlang_c(servers, 0.75), abs=0.01)


@pytest.mark.real
@pytest.mark.parametrize(
    "row",
    pd.read_csv(Path(__file__).with_name("pyss.csv")).to_dict("records"),
    ids=lambda row: f"{row['log']}-{row['predictor']}-{row['order']}",
)
def test_the_figures_of_pyss_are_matched(row):
    trace = schedlab.load(row["log"].lower(), "real")
    # pyss replays the cores that a job requested, where we take those that it was allocated.
    table = every_job(trace)
    table["cores"] = table.get("requested_cores", table["cores"]).astype(int)
    trace = replace(trace, table=table, extras={})
    options = {name: row[name] for name in ("cores", "predictor", "order")}
    metrics = schedlab.simulate("backfilling", trace, overruns="cut", **options).metrics
    within = {"perfect": 0.015, "request": 0.04}[row["predictor"]]
    assert metrics["mean_bounded_slowdown"] == pytest.approx(
        row["mean_bounded_slowdown"], rel=within
    )
    if not np.isnan(row["mean_wait_min"]):
        assert metrics["mean_wait_s"] / 60 == pytest.approx(row["mean_wait_min"], rel=within)
