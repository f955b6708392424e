import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.admission import Priors, replays
from schedlab.admission.report import crossings, design, plots
from schedlab.admission.report.comparison import Comparison
from schedlab.admission.synthetic import generate, write_vmtable
from schedlab.core.errors import InputError
from schedlab.traces.tables import deployments

SMALL = {"cores": 300, "days": 20, "runs": 1}


def margin(arrival, deviations):
    return (arrival.mean + deviations * np.sqrt(arrival.variance)).max() <= arrival.capacity


MINE = {"mine": {"policy": schedlab.Dial(margin, 0, 8)}}


def batches(method, utilization, failures, repeats=1):
    """Settings that take the seeds in turn, with 1,000 scale-outs under each."""
    turn = {"setting": range(len(failures)), "utilization": utilization, "failures": failures}
    table = pd.concat([pd.DataFrame(turn)] * repeats, ignore_index=True).reset_index(names="seed")
    counts = {"scale_outs": 1000, "runs": 1, "runs_with_failures": 1}
    return table.assign(method=method, policy=method, slope=math.nan, **counts)


@pytest.mark.parametrize(
    ("utilization", "failures", "expected", "extrapolated"),
    [
        ([0.5, 0.7], [1, 100], 0.6, False),  # 1% lies half-way between 0.1% and 10%
        ([0.5, 0.6, 0.7], [5, 20, 80], 0.55, False),  # the rate doubles every 5 points
        ([0.5, 0.7], [20, 80], 0.4, True),  # and here every 10
        ([0.5, 0.6, 0.7], [0, 30, 75], 0.55, False),  # as many, and as late on average
        ([0.5, 0.7], [0, 0], 0.7, False),
        ([0.5], [10], 0.5, False),
        ([0.5], [11], math.nan, False),
    ],
)
def test_utilisation_at_the_sla(utilization, failures, expected, extrapolated):
    [row] = crossings.at_sla(batches("a", utilization, failures), 0.01).itertuples()
    assert row.utilization == pytest.approx(expected, abs=0.001, nan_ok=True)
    assert row.extrapolated == extrapolated


def test_a_known_slope_corrects_for_a_rate_that_misses_the_sla():
    doubling = math.log(2) / 0.1  # every 10 points
    for utilization, failures in [([0.7], [40]), ([0.6, 0.7], [50, 10])]:  # as many as 20 and 40
        runs = batches("a", utilization, failures).assign(slope=doubling)
        assert crossings.at_sla(runs, 0.01)["utilization"].item() == pytest.approx(0.5)


def test_luck_that_two_methods_share_cancels():
    ours, theirs = (batches(n, [u, u + 0.2], [2, 50], 30) for n, u in (("a", 0.6), ("b", 0.5)))
    runs = pd.concat([ours, theirs])
    runs["failures"] *= np.tile(np.random.default_rng(0).exponential(size=60), 2)
    assert crossings.gain(runs, 0.01, "a", "b") == pytest.approx((0.1, 0.1, 0.1, 60))
    apart = runs.assign(seed=range(120))
    gain = crossings.gain(apart, 0.01, "a", "b")
    assert gain.low < 0.09 < 0.11 < gain.high


def test_intervals_cover_the_true_crossing_of_bursty_failures():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(20):
        runs = batches("a", [0.55, 0.58, 0.61, 0.64], [0] * 4, 50)
        runs["failures"] = 40 * rng.poisson(0.25 * np.exp(15 * (runs["utilization"] - 0.6)))
        [row] = crossings.at_sla(runs, 0.01).itertuples()
        covered += row.low < 0.6 < row.high
    assert covered >= 17


def test_settings_take_the_seeds_in_turn_and_methods_share_them():
    methods = {n: [{"policy": f"{n}:100"}, {"policy": f"{n}:200"}] for n in ("threshold", "mean")}
    runs = Comparison(
        "test", None, schedlab.load, SMALL, 0.01, methods, 6, 1, shares={"mean": 0.5}
    ).run()
    turns = runs.pivot(index="seed", columns="method", values="setting")
    assert turns["threshold"].tolist() == [0, 1, 0, 1, 0, 1]
    assert turns["mean"].dropna().tolist() == [0, 1, 0]


def test_a_readers_function_is_searched_and_reaches_the_table_and_the_figure():
    model, _ = design.comparisons("alibaba-dlrm", schedlab.load, MINE, "quick", (1, 1), 0)
    runs = replace(model, options=SMALL, pilot_runs=10).run("mine")
    points, at_sla = crossings.points(runs), crossings.at_sla(runs, 0.01)
    assert points["failure_rate"].min() < 0.01 < points["failure_rate"].max()
    assert 0.2 < at_sla["utilization"].item() < 0.9
    figure = plots.at_the_sla(
        pd.concat([at_sla, at_sla.assign(method="threshold")]).assign(experiment="x")
    )
    assert "mine" in [text.get_text() for text in figure.axes[0].get_yticklabels()]


def test_a_built_in_methods_name_is_refused():
    with pytest.raises(InputError, match="mean is taken"):
        design.comparisons(
            "alibaba-dlrm", schedlab.load, {"mean": MINE["mine"]}, "default", (1, 1), 0
        )


@pytest.mark.parametrize("trace", [None, generate(Priors(), 300, 30)], ids=["model", "trace"])
def test_the_benchmark_ranks_a_readers_function(trace):
    rivals = {"threshold": design.QUICK_SUITE.rivals["threshold"]}
    shared = SMALL | {"arrivals_per_hour": 1, "runs": 5}
    suite = replace(design.QUICK_SUITE, rivals=rivals, options=shared)
    found = schedlab.benchmark("admission", trace, methods=MINE, suite=suite, level=0.03)
    assert found.rival == "threshold"
    assert 0.7 < found.ratio.value < 1.4


def test_no_deployment_is_forecast_with_priors_fitted_to_it(monkeypatch):
    vms = [(f"s{k}", 0, 9, k + 1) for k in range(40)]  # a size names its deployment
    table = pd.DataFrame(vms, columns=["tenant", "start_s", "end_s", "cores"])
    trace, fitted_to = deployments.build("toy", "toy", table, 30), []

    def fit(seen):
        fitted_to.append(set(seen["last_cores"]))
        return Priors(delta=len(fitted_to))

    monkeypatch.setattr("schedlab.admission.fitting.fit_watched", fit)
    believed = replays.whole(trace, None).beliefs
    assert list(map(len, fitted_to)) == [20, 20]
    for size, which in zip(trace.table["cores"], believed["delta"], strict=True):
        assert size not in fitted_to[int(which) - 1]


def test_from_a_vmtable_to_a_gain(tmp_path):
    write_vmtable(path := tmp_path / "vmtable.csv.gz", 10_000)
    trace = schedlab.load(path)
    assert (trace.format, trace.records + sum(trace.skipped.values())) == ("azure-vmtable", 10_000)
    assert min(trace.details["running_at_start"], trace.details["running_at_end"]) > 0
    _, replay = design.comparisons("azure-2017", lambda _: trace, {}, "quick", (1, 1), 0)
    runs = replay.run("threshold", "cantelli", "clairvoyant")
    gain = crossings.gain(runs, replay.sla, "cantelli", "threshold")
    assert gain.low < gain.value < gain.high
    assert not runs.query("method == 'clairvoyant'")["failures"].any()
