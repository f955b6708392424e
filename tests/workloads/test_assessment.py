import numpy as np
import pandas as pd
import pytest
from scipy import stats

from schedlab import workloads
from schedlab.core.units import DAY_S
from schedlab.experiments.synthetic import model_path
from schedlab.traces import catalog
from schedlab.traces.tables import jobs
from schedlab.workloads import characteristics
from schedlab.workloads.assessment import excess_distance, naive
from schedlab.workloads.report import downstream, fidelity


def generated(name, size, **options):
    model = workloads.Model.read(model_path(catalog.dataset(name)))
    return workloads.generate(model, size, **options)


def test_periods_alternate_and_each_half_is_joined():
    day = np.arange(5 * 28)
    rows = pd.DataFrame({"job": day, "submit_s": day * DAY_S, "run_s": 1, "cores": 1})
    training, held_out, units = workloads.hold_out(jobs.clean("daily", "test", rows))
    assert training.table["job"].astype(int).tolist() == [*range(28), *range(56, 84)]
    assert held_out.table["job"].astype(int).tolist() == [*range(28, 56), *range(84, 112)]
    for half in (training, held_out):
        assert (half.table["submit_s"] / DAY_S).tolist() == list(range(56))
    assert [unit.records for unit in units] == [28, 28]


def test_days_alternate():
    split = workloads.hold_out(generated("planetlab", 20, days=4))
    assert split.training.parts == ["day01", "day03"]
    assert [unit.parts for unit in split.units] == [["day02"], ["day04"]]


def test_distances_agree_with_scipy():
    first, second = generated("kth-sp2", 1000), generated("ctc-sp2", 500)
    found = workloads.assess([first], {"other": second}).set_index("characteristic")
    for name in ("run_s", "cores"):
        ours, theirs = first.table[name], second.table[name]
        assert found.loc[name, "ks"] == pytest.approx(stats.ks_2samp(ours, theirs).statistic)
        distance = stats.wasserstein_distance(ours, theirs) / ours.mean()
        assert found.loc[name, "wasserstein"] == pytest.approx(distance)


@pytest.mark.parametrize(("name", "size"), [("planetlab", 600), ("kth-sp2", 15_000)])
def test_the_naive_model_is_told_from_a_second_sample(name, size):
    real, again, third = (generated(name, size, seed=seed) for seed in range(3))
    found = workloads.assess([real], {"again": again, "third": third, "naive": naive(again)})
    assert excess_distance(found, "third", "again").item() < 0.05
    assert excess_distance(found, "naive", "again").item() > 0.15
    errors = found.groupby("candidate")["autocorrelation_error"].first()
    assert errors["naive"] > 3 * errors["again"]


def test_the_naive_log_has_the_same_load():
    real = generated("sdsc-blue", 5000)
    loads = [characteristics.structure(each)["offered load"] for each in (real, naive(real))]
    assert loads[1] == pytest.approx(loads[0], rel=0.01)


def test_agreement_pairs_policies_by_name():
    real = pd.DataFrame({"policy": list("abc"), "migrations": [1, 2, 4]})
    other = pd.DataFrame({"policy": list("cba"), "migrations": [4, 8, 2]})
    found = downstream.agreement(real, other, ["policy"], ["migrations"])
    assert found == pytest.approx({"migrations": 2, "tau_migrations": 1 / 3})


def test_an_aim_is_met_only_within_its_limits():
    figures = pd.DataFrame({"mean_wait_s": [1.2, 2], "tau_mean_wait_s": [1, 1 / 3]})
    assert downstream.aims_met(figures).to_numpy().tolist() == [[True, True], [False, False]]


def test_equal_pieces_meet_samples_from_different_seeds():
    model = workloads.Model.read(model_path(catalog.dataset("nextflow-eager")))
    split = workloads.hold_out(workloads.generate(model, 400))
    twice = split._replace(units=[split.held_out] * 2)
    found = fidelity.distances(model, twice, {"model": 600, "small": 200}, seed=0)
    runtimes = found[found["characteristic"] == "run_s"]
    distinct = runtimes.groupby("candidate")["wasserstein"].nunique()
    assert distinct.to_dict() == {"model": 2, "small": 6, "naive": 1, "training": 1}


def test_each_draw_counts_with_its_own_worst_characteristic():
    ks = {("training", 0): [0.1, 0.2], ("model", 0): [0.4, 0.2], ("model", 1): [0.1, 0.3]}
    table = pd.DataFrame(
        {"unit": "piece", "candidate": name, "draw": draw, "characteristic": number, "ks": value}
        for (name, draw), values in ks.items()
        for number, value in enumerate(values)
    )
    assert fidelity.excess(table, "model").value == pytest.approx((0.3 + 0.1) / 2)


def test_waits_on_generated_logs_are_set_against_the_real_one_under_easy():
    runs = pd.DataFrame(
        {
            "trace": "log",
            "workload": ["held out", "training", "model", "model", "model"],
            "predictor": ["request"] * 4 + ["perfect"],
            "mean_wait_s": [100, 50, 100, 180, 1],
        }
    )
    held_out, training = (downstream.wait_ratios(runs, h).iloc[0] for h in ("held out", "training"))
    assert (held_out["value"], held_out["met"], held_out["single_logs"]) == (1.4, True, 0.5)
    assert (training["value"], training["met"], training["single_logs"]) == (2.8, False, 0)
