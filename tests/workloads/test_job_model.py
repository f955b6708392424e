import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError, workloads
from schedlab.core.units import DAY_S
from schedlab.traces.tables import jobs
from schedlab.workloads import characteristics, job_model, pacing
from schedlab.workloads.distributions import Distribution
from schedlab.workloads.job_parameters import JobParameters
from schedlab.workloads.moldability import suggest_fractions

STORED = Path(__file__).parents[1] / "stored"
pytestmark = pytest.mark.filterwarnings("ignore::schedlab.workloads.ShortLogWarning")


def constant(value):
    return {"family": "constant", "parameters": {"value": value}}


def log(machine=None, **columns):
    return jobs.clean("log", "test", pd.DataFrame(columns), machine)


def known_model(size_link=None, **paced):
    """One class, whose users work in the first half of the week three times as hard."""
    only = {
        "jobs": 20_000,
        "heavy": True,
        "campaign_jobs": {"values": [6], "weights": [1]},
        "gap_s": {"family": "exponential", "parameters": {"scale": 40}},
        "cores": {"values": [1, 4, 16], "weights": [2, 1, 1]},
        "request_s": {"values": [7200, 36_000], "weights": [1, 1]},
        "shortest_s": 0,
        "used": {"family": "weibull", "parameters": {"shape": 0.8, "scale": 0.4}},
        "repeat": 0.4,
        "regularity": 0.3,
        "likeness": 0.5,
        "users": {"values": list(range(1, 201)), "weights": [1] * 200},
        "habit": 0,
    }
    only |= {"size_link": size_link} if size_link else {}
    stream = {"cycle": [1.5, 0.5], "follow": 0, "follow_s": constant(0), **paced}
    machine = {"cores": 100, "busy_cores": 70, "users": 200, "start_unix_s": None}
    parameters = {**machine, "light": stream, "heavy": stream, "classes": [only]}
    return workloads.Model("jobs", "known", parameters)


@pytest.fixture
def one_class(monkeypatch):
    monkeypatch.setattr(job_model, "_CLASSES", 1)


def test_known_parameters_are_recovered(one_class):
    fitted = workloads.fit(workloads.generate(known_model())).parameters
    (only,) = fitted["classes"]
    assert fitted["busy_cores"] == pytest.approx(70, rel=0.01)
    assert np.reshape(fitted["heavy"]["cycle"], (2, -1)).mean(axis=1) == pytest.approx(
        [1.5, 0.5], abs=0.08
    )
    assert fitted["heavy"]["memory_h"] > 200  # nobody held back
    assert only.get("size_link", 0) == pytest.approx(0, abs=0.05)
    assert only["cores"]["values"] == [1, 4, 16]
    assert only["cores"]["weights"] == pytest.approx([20, 10, 10], abs=1)
    lengths = only["campaign_jobs"]
    assert np.average(lengths["values"], weights=lengths["weights"]) == pytest.approx(6, rel=0.1)
    assert Distribution.from_dict(only["gap_s"]).quantile(0.5) == pytest.approx(27.7, rel=0.1)
    assert Distribution.from_dict(only["used"]).quantile(0.5) == pytest.approx(0.253, rel=0.1)
    assert only["repeat"] == pytest.approx(0.4, abs=0.06)
    assert only["regularity"] == pytest.approx(0.3, abs=0.06)
    assert only["likeness"] == pytest.approx(0.5, abs=0.1)


def test_the_memory_is_recovered_whatever_the_seed_of_the_trials(one_class):
    trace = workloads.generate(known_model(pacing=1, memory_h=30), 40_000)
    model = JobParameters(**workloads.fit(trace).parameters)
    assert (model.heavy.pacing, model.heavy.memory_h) == (1, pytest.approx(30, rel=0.3))
    again = pacing.fit_memory_h(model, job_model.classified(trace.table, {}), seed=1)
    assert again == pytest.approx(model.heavy.memory_h, rel=0.1)


def test_the_memory_does_not_depend_on_how_a_processor_orders_ties(one_class, monkeypatch):
    trace = workloads.generate(known_model(pacing=1, memory_h=300), 3000)
    table = job_model.classified(trace.table, {})
    model = JobParameters(**known_model().parameters)
    at_once = {"gap_s": Distribution(**constant(0)), "repeat": 0}  # a campaign's jobs then tie
    model = model.model_copy(update={"classes": [model.classes[0].model_copy(update=at_once)]})
    argsort, fitted = np.argsort, []
    for way in (1, -1):

        def either_way(values, kind=None, way=way):
            ties = np.arange(len(values)) * way
            return argsort(values, kind=kind) if kind == "stable" else np.lexsort((ties, values))

        monkeypatch.setattr(np, "argsort", either_way)
        fitted.append(pacing.fit_memory_h(model, table))
    assert fitted[0] == fitted[1]


def test_large_requests_that_are_little_used_keep_their_share_of_the_work(one_class):
    real = workloads.generate(known_model(size_link=-0.6))
    model = workloads.fit(real)
    assert model.parameters["classes"][0]["size_link"] == pytest.approx(-0.6, abs=0.08)
    tables = real.table, workloads.generate(model).table, workloads.generate(known_model()).table
    work, fitted, unlinked = (table["run_s"] @ table["cores"] for table in tables)
    assert fitted == pytest.approx(work, rel=0.15)
    assert unlinked > 1.5 * work


def test_a_model_of_version_1_generates_the_log_that_it_always_did(tmp_path):
    stored = {"format": "schedlab-model", "version": 1, **vars(known_model(pacing=0.6))}
    (tmp_path / "old.json").write_text(json.dumps(stored))
    table = workloads.generate(workloads.Model.read(tmp_path / "old.json"), 2000).table
    assert table["submit_s"][[500, 1000, 1500]].tolist() == [261_405, 680_121, 897_607]


def test_the_stored_model_of_version_1_generates_what_its_release_did():
    table = workloads.generate(workloads.Model.read(STORED / "jobs-model-1.json"), 2000).table
    totals = table[["submit_s", "run_s", "request_s", "cores"]].sum().tolist()
    assert totals == pytest.approx([210_902_881, 2_497_583.543, 122_011_200, 7833], rel=1e-9)


def test_a_stored_model_of_version_2_opens_with_what_that_version_added():
    model = workloads.Model.read(STORED / "jobs-model-2.json")
    parameters = JobParameters(**model.parameters)
    assert (parameters.heavy.memory_h, parameters.classes[0].size_link) == (100, -0.3)
    assert workloads.generate(model, 50).records == 50


@pytest.mark.parametrize(
    ("size", "days", "cause"),
    [(1000, 13, "no daily or weekly cycle"), (1000, 55, "spans 55 days"), (999, 56, "999 jobs")],
)
def test_a_short_log_is_fitted_with_a_warning(size, days, cause):
    short = log(submit_s=np.linspace(0, days * DAY_S, size), run_s=500, cores=4)
    with pytest.warns(workloads.ShortLogWarning, match=cause):
        workloads.fit(short)


def test_a_short_log_gets_few_classes():
    fitted = workloads.fit(workloads.generate(known_model(), 3000))
    assert len(fitted.parameters["classes"]) == 15


def test_a_log_of_eight_weeks_and_a_thousand_jobs_gives_no_warning():
    enough = log(submit_s=np.linspace(0, 56 * DAY_S, 1000), run_s=500, cores=4)
    with warnings.catch_warnings(action="error"):
        workloads.fit(enough)


@pytest.mark.parametrize(("size", "load"), [(1, 1), (2, 1), (5000, 0.5), (5000, 1.3)])
def test_size_and_load_are_as_asked(size, load):
    trace = workloads.generate(known_model(pacing=1), size, load=load)
    assert (trace.records, trace.synthetic, trace.skipped) == (size, True, {})
    if size > 2:
        assert jobs.offered_load(trace.table, 100) == pytest.approx(0.7 * load, rel=0.02)


def test_backlog_of_a_case_worked_by_hand():
    # On 2 cores the jobs are 10, 30 and 1 s of work. Only the last finds any ahead of it: 20 s.
    submit_s, run_s, cores = np.array([[0, 20, 30], [20, 60, 1], [1, 1, 2]])
    backlog_s = pacing.typical_backlog_s(submit_s, run_s, cores, machine_cores=2, piece=3)
    assert backlog_s == pytest.approx(2 * 20 / 4)


@pytest.mark.parametrize("step_s", [0, 60, 40 * DAY_S])
def test_constant_columns_stay_constant(step_s):
    same = log(submit_s=np.arange(40) * step_s, run_s=500, request_s=3600, cores=4)
    table = workloads.generate(workloads.fit(same), 100).table
    assert table[["run_s", "request_s", "cores"]].drop_duplicates().to_numpy().tolist() == [
        [500, 3600, 4]
    ]


def test_a_constant_runtime_stays_constant_under_varied_requests():
    same = log(submit_s=range(60), run_s=1234, request_s=[1234, 1500, 9000] * 20, cores=1)
    assert set(workloads.generate(workloads.fit(same), 100).table["run_s"]) == {1234}


@pytest.mark.parametrize("seed", range(8))
def test_any_log_gives_a_model_of_valid_jobs(seed):
    rng = np.random.default_rng(seed)

    def column(*choices):
        return rng.choice(rng.choice(choices, 2), 40)

    real = log(
        submit_s=column(0, 0.25, 60, 3e6).cumsum(),
        run_s=column(0.001, 1, 500, 1e6),
        request_s=column(0.5, 600, 1e7),
        cores=column(1, 3, 10**6),
        user=column("", "a", "b"),
        program=column("", "x", "y"),
    )
    generated = workloads.generate(workloads.fit(real), 50)
    assert (generated.records, generated.skipped, generated.details["adjusted"]) == (50, {}, {})
    assert generated.table["run_s"].max() <= 10 * real.table["run_s"].max()
    for name in ("cores", "request_s"):
        assert set(generated.table[name]) <= set(real.table[name])


def programs():
    rng = np.random.default_rng(0)
    cores, program = (
        rng.choice([1, 2, 8, 32], 800),
        rng.choice(["scales", "grows", "flat", ""], 800),
    )
    factor = np.select([program == "flat", program == "grows"], [1, cores], 0.1 + 0.9 / cores)
    run_s = 5000 * factor * rng.lognormal(0, 0.2, 800)
    return log(
        64, submit_s=np.arange(800) * 60, run_s=run_s, cores=cores, program=program, user="ann"
    )


def test_only_a_program_that_speeds_up_is_moldable():
    found = workloads.classify(programs())
    kinds = {"": "unknown", "flat": "rigid", "grows": "rigid", "scales": "moldable"}
    assert found["kind"].to_dict() == kinds
    assert found.loc["scales", "parallel_fraction"] == pytest.approx(0.9, abs=0.01)


def test_a_model_names_only_the_programs_that_were_declared():
    classes = workloads.fit(programs(), moldable={"flat": 0.5}).parameters["classes"]
    assert {each.get("program") for each in classes} == {None, "flat", "program-1", "program-2"}


def test_speed_up_reaches_the_generated_jobs_and_the_engine():
    model = workloads.fit(programs(), moldable={"flat": 0.5}, keep_names=True)
    speed_ups = {
        c["program"]: c["speed_up"] for c in model.parameters["classes"] if "speed_up" in c
    }
    assert {name: each["assumed"] for name, each in speed_ups.items()} == {
        "flat": True,
        "scales": False,
    }
    assert "ann" not in str(model.parameters)
    trace = workloads.generate(model, 2000, load=0.005)
    assert workloads.classify(trace).loc["scales", "parallel_fraction"] == pytest.approx(
        0.9, abs=0.02
    )
    assert trace.table.loc[trace.table["program"] == "grows", "parallel_fraction"].isna().all()
    ran = schedlab.simulate("backfilling", trace, moldable=True).tables["jobs"]
    assert ran["cores"].mean() > trace.table["cores"].mean()


def test_cpu_use_suggests_a_fraction():
    # Four cores that are 250% busy: 1 / (0.2 + 0.8 / 4) = 2.5.
    trace = log(submit_s=range(40), run_s=9, cores=4, program="align")
    with pytest.raises(InputError, match="align needs a parallel fraction"):
        workloads.fit(trace, moldable={"align": None})
    trace = replace(trace, table=trace.table.assign(**{"%cpu": 250.0}))
    assert suggest_fractions(trace) == {"align": 0.8}


@pytest.mark.real
def test_a_real_log_keeps_its_structure_and_its_waits():
    real = schedlab.load("kth-sp2", "real")
    generated = workloads.generate(workloads.fit(real))
    assert characteristics.structure(generated) == pytest.approx(
        characteristics.structure(real), abs=0.1
    )
    waits = schedlab.sweep("backfilling", [real, generated], cores=1)["mean_wait_s"]
    assert 1 / 1.5 < waits[1] / waits[0] < 1.5
