import pandas as pd
import pytest

import schedlab
from schedlab.backfilling.report import analysis, design, experiment, queueing
from schedlab.backfilling.report.design import ACCURACY, TRUST, TSAFRIR, WAIT
from schedlab.traces.tables import jobs


def waits(**methods):
    """Runs from each method's waits: a list for each log, with a value for each window."""
    return pd.DataFrame(
        {"workload": log, "measure": WAIT, "method": method, "unit": unit, "value": value}
        for method, logs in methods.items()
        for log, windows in enumerate(logs)
        for unit, value in enumerate(windows)
    )


def test_windows_hold_every_job_once(log):
    means = experiment.window_means(log(1, [(0, 10, 10, 1)] * 6), {}, [1], windows=3)
    assert list(means[WAIT]) == [5, 25, 45]


def test_replays_at_nudged_loads_are_averaged(log):
    """The second job arrives after 8 s or 4 s, and so waits 2 s or 6 s."""
    means = experiment.window_means(log(1, [(0, 10, 10, 1), (8, 10, 10, 1)]), {}, [1, 2])
    assert list(means[WAIT]) == [0, 4]


def test_a_ratio_is_paired_and_weighs_logs_alike():
    runs = waits(a=[[2, 20, 2000], [8, 16, 24]], b=[[1, 10, 1000], [1, 2, 3]])
    assert analysis.ratio(runs, WAIT, "a", "b", seed=0) == pytest.approx((4, 4, 4, 6))


def test_a_gain_that_rests_on_one_window_is_not_significant():
    estimate = analysis.ratio(waits(a=[[1] * 20], b=[[81] + [1] * 19]), WAIT, "a", "b", seed=0)
    assert (estimate.value, estimate.high) == pytest.approx((0.2, 1))


def test_an_interval_over_logs_is_wide_when_the_logs_disagree():
    runs = waits(a=[[k, k] for k in (0.5, 0.9, 1.3)], b=[[1, 1]] * 3)
    estimate = analysis.ratio(runs, WAIT, "a", "b", seed=0)
    assert estimate.units == 3 and estimate.low < 0.5 and estimate.high > 1.3


def test_a_readers_function_is_tuned_on_one_log_and_judged_on_another(log):
    def share(job, factor=1.0):
        return factor * job.request_s

    def using(run_s):
        return log(1, [(100 * job, run_s, 100, 1) for job in range(20)], user="ann")

    mine = {"mine": {"predictor": schedlab.Dial(share, 0.25, 0.75)}}
    tuner = schedlab.Tuner("backfilling", using(50), cores=1)
    tuning = experiment.tune(tuner, design.QUICK.methods | mine)
    runs = experiment.replay(lambda _: using(25), {"other": tuning.settings}, [1])
    accuracy = runs[runs["measure"] == ACCURACY].groupby("method")["value"].mean()
    assert accuracy["mine"] == 0.5  # it predicts the half that the first log's jobs use
    assert accuracy[TRUST] == accuracy[TSAFRIR] > 0.9


def test_a_machine_is_sized_for_a_load(log):
    trace = log(100, [(0, 300, 300, 2), (100, 300, 300, 2)])
    assert analysis.sized_for(trace, 0.75).details["cores"] == 16


def test_jobs_of_one_width_queue_as_if_each_were_one_core(log):
    trace = log(8, [(second, 0.75, 1, 4) for second in (0, 1, 2, 3)])  # 2 servers, half busy
    assert queueing.log_wait_s(trace) == pytest.approx(1 / 3 * 0.75 / 2)


def test_poisson_arrivals_keep_the_jobs_and_their_load(log):
    trace = log(8, [(1000 * (job // 500), 1 + job % 7, 9, 1) for job in range(1000)])
    smooth = queueing.with_poisson_arrivals(trace, seed=0)
    assert sorted(smooth.table["run_s"]) == sorted(trace.table["run_s"])
    assert smooth.synthetic and smooth.table["submit_s"].is_unique
    loads = [jobs.offered_load(each.table, 8) for each in (trace, smooth)]
    assert loads[1] == pytest.approx(loads[0], rel=0.02)
