"""Holding jobs, power and carbon: cases worked by hand."""

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError

HOUR_S = 3600
NODE = {"cores": 4, "gpus": 2, "idle_w": 100, "busy_w": 500}
CLUSTER = {"partitions": [{"name": "all", "nodes": [NODE | {"count": 2}]}]}


def grid(*hourly):
    hours = pd.date_range("2022-03-01", periods=len(hourly), freq="h")
    return schedlab.load(pd.DataFrame({"timestamp": hours, "carbon_intensity": hourly}))


def until_1000_s(job):
    return np.inf if job.job == 0 and job.time_s < 1000 else job.submit_s


@pytest.mark.parametrize("more", [{}, {"head": "arrival"}, {"backfill": "conservative"}], ids=str)
def test_a_held_job_blocks_no_other_and_waits_from_its_submission(log, schedule, more):
    jobs = schedule(log(1, [(10, 50, 50, 1), (20, 50, 50, 1)]), order=until_1000_s, **more)
    assert jobs[["start_s", "wait_s"]].values.tolist() == [[1200, 1190], [20, 0]]


def test_a_job_that_is_held_for_ever_is_an_error(log, schedule):
    trace = log(1, [(0, 50, 50, 1)] * 2)
    with pytest.raises(InputError, match="holds job 1 of toy for ever"):
        schedule(trace, order=lambda job: np.inf if job.job == 0 else 0.0)
    with pytest.raises(InputError, match="no job can be held with preempt"):
        schedule(trace, order=until_1000_s, preempt=True)


def test_power_rises_in_a_line_with_the_busier_of_cores_and_gpus(log):
    """One node is half used for two hours by its cores, and in the first fully by its GPUs."""
    trace = log(None, [(0, 2 * HOUR_S, 2 * HOUR_S, 1), (0, HOUR_S, HOUR_S, 1)], gpus=[0, 2])
    result = schedlab.simulate("backfilling", trace, cluster=CLUSTER, carbon=grid(1000, 100))
    assert result.tables["power"].values.tolist() == [[0, 600], [HOUR_S, 300], [2 * HOUR_S, 200]]
    measured = [result.metrics[key] for key in ("energy_kwh", "carbon_kg", "job_carbon_kg")]
    assert measured == pytest.approx([0.9, 0.6 + 0.03, 0.4 + 0.01])


def test_an_order_sees_the_past_and_only_the_oracle_the_future(log):
    def shown(hourly, **options):
        views = []
        trace, carbon = log(None, [(0, 9, 9, 1)]), grid(*hourly)
        options |= {"cluster": CLUSTER, "carbon": carbon, "carbon_start": "2022-03-03 01:30"}
        with pytest.warns(UserWarning):
            schedlab.simulate("backfilling", trace, order=lambda j: views.append(j) or 0, **options)
        return views[0].carbon.tolist(), views[0].carbon_forecast.tolist()

    past = [*[100] * 24, *[300] * 24, 500, 700]
    so_far, forecast = shown([*past, *[1] * 30])
    assert (len(so_far), so_far[-1], forecast[0], len(forecast)) == (49 * 12 + 7, 700, 200, 288)
    assert shown([*past, *[999] * 30]) == (so_far, forecast)
    assert shown([*past, *[1] * 30], forecast="oracle")[1][5:7] == [700, 1]


@pytest.mark.parametrize(("hours", "start_h"), [(0, 0), (1, 0), (2, 2), (3, 2), (4, 4)])
def test_defer_takes_the_cleanest_start_within_its_bound(log, schedule, hours, start_h):
    options = {"cluster": CLUSTER, "carbon": grid(5, 6, 3, 4, 1, 9), "forecast": "oracle"}
    jobs = schedule(log(None, [(0, HOUR_S, HOUR_S, 1)]), order=f"defer:{hours}", **options)
    assert jobs["start_s"].item() == start_h * HOUR_S


def test_defer_learns_the_usual_day(log, schedule):
    options = {"cluster": CLUSTER, "carbon": grid(*([9] * 3 + [1] + [9] * 20) * 2)}
    trace = log(None, [(0, HOUR_S, HOUR_S, 1), (24 * HOUR_S, HOUR_S, HOUR_S, 1)])
    assert schedule(trace, order="defer:8", **options)["wait_s"].tolist() == [0, 3 * HOUR_S]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"carbon": grid(1, 1)}, r"known only from .* to 2022-03-01T02:00:00.*--carbon-start"),
        ({"carbon": grid(*[1] * 9), "carbon_start": "2021-01-01"}, "needed from 2021-01-01"),
        ({"order": "defer"}, "give a trace of it with --carbon"),
        ({"forecast": "oracle"}, "need the option carbon"),
    ],
)
def test_bad_carbon_gets_one_message(log, schedule, options, message):
    with pytest.raises(InputError, match=message):
        schedule(log(None, [(0, 3 * HOUR_S, 3 * HOUR_S, 1)]), cluster=CLUSTER, **options)


def test_a_sweep_notices_an_edited_carbon_file_and_labels_a_synthetic_one(log, tmp_path):
    trace, file = log(None, [(0, HOUR_S, HOUR_S, 4)]), tmp_path / "grid.csv"

    def swept(carbon):
        options = {"cluster": [CLUSTER], "carbon": carbon}
        return schedlab.sweep("backfilling", trace, options, resume=tmp_path / "runs", cores=1)

    for g_per_kwh in (100, 200):
        file.write_text(f"timestamp,carbon_intensity\n2022-01-01,{g_per_kwh}\n2022-01-02,0")
        assert swept(str(file))["carbon_kg"].item() == pytest.approx(0.6 * g_per_kwh / 1000)
    assert swept(schedlab.load("carbon-nl", "synthetic"))["synthetic"].item()
