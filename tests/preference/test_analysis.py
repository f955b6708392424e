from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.preference import synthetic
from schedlab.preference.report import analysis, lumos
from schedlab.traces.tables import runtimes


@pytest.fixture(scope="module")
def made_up():
    return schedlab.load("lotaru", "synthetic")


def with_runtimes(trace, seconds):
    return replace(trace, table=trace.table.assign(runtime_s=seconds))


def test_the_cpu_score_explains_runtimes_that_follow_it_and_not_noise(made_up):
    score = made_up.table["platform"].map(
        made_up.extras["scores"].set_index("platform")["cpu_score"]
    )
    assert analysis.explained(with_runtimes(made_up, 1 / score)).tolist() == pytest.approx([1] * 4)
    noise = np.random.default_rng(0).lognormal(size=len(score))
    assert analysis.explained(with_runtimes(made_up, noise)).max() < 0.05


@pytest.mark.parametrize("uneven", [0, 1])
def test_contrasts_see_an_effect_of_the_machine_and_do_not_take_noise_for_one(uneven):
    rng = np.random.default_rng(0)
    rows = [
        (f"app{n}", machine, rng.lognormal(uneven * slow * (1 + n % 2), 0.3))
        for n in range(30)
        for slow, machine in enumerate("ab")
        for _ in range(4)
    ]
    table = pd.DataFrame(rows, columns=["application", "platform", "runtime_s"])
    found = analysis.contrasts(runtimes.trace("toy", "toy", table))
    for estimate in (analysis.typical_contrast(found), analysis.unevenness(found)):
        assert (estimate.low > 1) == uneven


@pytest.mark.real
def test_the_summary_of_lumos_is_what_its_files_give():
    shipped = pd.read_csv(lumos.SUMMARY, comment="#")
    for row in shipped.sample(20, random_state=0).to_dict("records"):
        given = {name: value for name, value in row.items() if not pd.isna(value)}
        found = lumos.summarise(row["platform"], row["folder"])
        pd.testing.assert_series_equal(
            pd.Series(found), pd.Series(given), rtol=1e-4, check_like=True
        )
    assert (lumos.load().details["applications"], shipped["platform"].nunique()) == (29, 12)


def test_a_saving_is_against_the_baseline_that_is_better_overall():
    baselines = pd.DataFrame({"none": [10, 10, 10], "cpu": [5, 20, 20]})
    mixes = pd.Series([["a"], ["b"], ["c"]])
    assert analysis.saving(pd.Series([8, 8, 8]), baselines, mixes).value == pytest.approx(0.2)


def test_waits_are_those_of_one_core_jobs():
    def log(waits):
        return schedlab.Trace(
            "log", "jobs", "toy", pd.DataFrame({"cores": [1, 1, 8], "wait_s": waits})
        )

    assert np.mean(analysis.queue_waits(log([0, 100, 9000]))) == pytest.approx(50)
    assert analysis.queue_waits(log([np.nan] * 3)) == []


def test_a_synthetic_trace_keeps_the_effects_that_were_fitted(made_up):
    model = synthetic.fit(made_up)
    again = synthetic.fit(synthetic.synthetic_trace(model, seed=1))
    assert again["platforms"][0] == model["platforms"][0]
    assert again["effect_mean"] == pytest.approx(model["effect_mean"], abs=0.06)


@pytest.mark.real
def test_the_real_measurements():
    lotaru, gavel = (schedlab.load(name, "real") for name in ("lotaru", "gavel"))
    assert lotaru.records + sum(lotaru.skipped.values()) == 7491
    slowdowns = analysis.slowdowns(lotaru)
    assert (slowdowns.shape, analysis.slowdowns(gavel).shape) == ((53, 5), (26, 3))
    reference = {
        ("UNICYCLER", "a1"): 2.9,
        ("SKEWER", "a1"): 1.3,
        ("KRAKEN2", "n1"): 3.1,
        ("KRAKEN2", "a2"): 1.1,
    }
    for (step, machine), factor in reference.items():
        assert slowdowns.loc[f"bacass/{step}", machine] == pytest.approx(factor, rel=0.05)
