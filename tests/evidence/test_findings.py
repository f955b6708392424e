"""Each study's step from estimates to verdicts, on made-up runs with an effect and without one."""

from itertools import combinations, product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from schedlab.admission.report import claims as admission_claims
from schedlab.admission.report import crossings
from schedlab.admission.report import findings as admission
from schedlab.backfilling.report import design
from schedlab.backfilling.report import findings as backfilling
from schedlab.backfilling.report.experiment import Tuning
from schedlab.consolidation.report import claims as consolidation_claims
from schedlab.consolidation.report import findings as consolidation
from schedlab.evidence import Estimate
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import NOT_REPRODUCED, NOT_TESTED, PARTLY, REPRODUCED, Tuned
from schedlab.green.report import claims as green_claims
from schedlab.green.report import findings as green
from schedlab.preference.report import claims as preference_claims
from schedlab.preference.report import findings as preference
from schedlab.telemetry.report import findings as telemetry
from schedlab.traces.trace import Trace
from schedlab.workflows.report import findings as workflows
from schedlab.workflows.report.claims import DOMAIN
from schedlab.workloads.report import claims as workloads_claims
from schedlab.workloads.report import findings as workloads

WITH_AND_WITHOUT = pytest.mark.parametrize(
    ("effect", "verdict"), [(0.2, REPRODUCED), (0, NOT_REPRODUCED)]
)


def trace(name, **details):
    return Trace(name, "toy", "toy", pd.DataFrame(), details=details)


@pytest.fixture
def report(tmp_path):
    return Report("00-toy", [trace("toy")], "default", tmp_path)


@pytest.fixture
def noise():
    rng = np.random.default_rng(0)
    return lambda *shape: 1 + 0.002 * rng.standard_normal(shape or None)


def around(value):
    return Estimate(value, value - 0.01, value + 0.01, 10)


def check(row, verdict, measured):
    assert (row["verdict"], row["measured"]) == (verdict, approx(measured, abs=0.01))


@WITH_AND_WITHOUT
def test_backfilling_wants_more_accuracy_and_less_waiting(report, noise, effect, verdict):
    ours, rivals = map(set, zip(design.MAIN, *design.INTERPRETATIONS.values(), strict=True))
    better = {design.ACCURACY: 1 + effect, design.WAIT: 1 - effect, design.SLOWDOWN: 1 - effect}
    logs = ["a", "b", "c"]
    rows = [
        (*key, (better[key[0]] if key[1] in ours else 1) * noise())
        for key in product(better, sorted(ours | rivals), [*logs, "sequencing"], range(4))
    ]
    runs = pd.DataFrame(rows, columns=["measure", "method", "workload", "unit", "value"])
    tunings = dict.fromkeys(logs, Tuning({}, dict.fromkeys(better, ())))
    backfilling.judge_on_logs(report, runs, tunings, seed=0)
    check(report.claims["backfilling-1"], verdict, 1 + effect)
    check(report.claims["backfilling-2"], verdict, 1 - effect)


@WITH_AND_WITHOUT
def test_green_sets_wards_groups_against_each_rival(report, noise, effect, verdict):
    def energy(level):
        return pd.DataFrame(level * noise(8, 8))

    ward = {name: energy(1 - effect) for name in green_claims.INTERPRETATIONS}
    kmeans = {name: energy(1 - effect) for name in ward}
    day = trace("google", start_s=0, end_s=86_400)
    green.judge_energy(report, day, ward, kmeans, energy(1), energy(1))
    check(report.claims["green-3"], verdict, effect)
    check(report.claims["green-2"], NOT_REPRODUCED, 0)
    assert report.claims["green-3"]["setting"] == "substitute"


@WITH_AND_WITHOUT
def test_telemetry_divides_the_joint_models_error_by_the_others(report, noise, effect, verdict):
    lisa, emmy = (
        pd.DataFrame({"both": (1 - effect) * noise(7), "job records": noise(7)}) for _ in range(2)
    )
    telemetry.judge_power(report, lisa, emmy, trace("emmy"), trace("lisa"))
    check(report.claims["telemetry-2"], verdict, 1 - effect)


@pytest.mark.parametrize(("excess", "verdict"), [(0.01, REPRODUCED), (0.2, NOT_REPRODUCED)])
def test_workloads_judges_the_model_and_not_the_naive_one(report, noise, excess, verdict):
    ks = {"training": 0.1, "model": 0.1 + excess, "naive": 0.6}
    rows = [("vms", day, name, "use", 0, ks[name] * noise()) for day in range(5) for name in ks]
    columns = ["trace", "unit", "candidate", "characteristic", "draw", "ks"]
    distances = pd.DataFrame(rows, columns=columns)
    workloads.judge(report, workloads_claims.VM_USE, distances, {"vms": trace("vms")})
    check(report.claims["workloads-1"], verdict, excess)
    assert workloads.by_trace(distances)["naive"].item() == approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("failing", "reason"),
    [
        (("lotaru", "affinity"), "depends on the interpretation"),
        (("gavel", "throughput"), "depends on the data"),
    ],
)
def test_preference_tells_another_interpretation_from_another_trace(report, failing, reason):
    estimates = {("lotaru", "throughput"): around(0.2), failing: around(0)}
    preference.judge_on_both(report, preference_claims.PREFERENCES_WIN, estimates)
    check(row := report.claims["preference-3"], PARTLY, 0.2)
    assert row["reason"] == reason


@WITH_AND_WITHOUT
def test_admission_compares_utilisation_at_the_sla(report, noise, effect, verdict):
    sla, slope, pairs = 1e-3, 20, admission_claims.COMPARISONS.values()
    names = sorted({name for listed in pairs for pair in listed for name in pair})
    rows = []
    for name, setting, batch in product(names, range(2), range(8)):
        beyond = 0.04 * setting - 0.02  # the SLA lies midway between the two settings
        utilization = (0.5 + effect * (name != "threshold") + beyond) * noise()
        failures = 1e6 * sla * np.exp(slope * beyond)
        rows.append(
            (name, setting, 2 * batch + setting, f"{name}:{setting}", utilization, failures)
        )
    runs = pd.DataFrame(
        rows, columns=["method", "setting", "seed", "policy", "utilization", "failures"]
    ).assign(scale_outs=1e6, slope=slope, runs=1, runs_with_failures=1)
    report.tables["settings"] = crossings.points(runs).assign(experiment="model")
    report.tables["at_sla"] = crossings.at_sla(runs, sla).assign(experiment="model")
    model = SimpleNamespace(name="model", trace=None, sla=sla, methods=names, options={})
    dials = admission.judge(report, model, runs)["dials"]
    check(report.claims["admission-1-model"], verdict, effect)
    check(report.claims["admission-2-model"], NOT_REPRODUCED, 0)
    assert dials["cantelli"] == approx(0.5, abs=0.05)


def test_consolidation_enters_each_semantics_apart_and_minds_an_edge(report):
    def evidence(best):
        weighed = {"main": around(0.3), "tuned": [Tuned(f"dial at {best}", best, [1, 2, 3])]}
        entry = consolidation_claims.SLAVDA["energy_kwh"], "original", weighed
        return SimpleNamespace(on_each_claim=lambda: [entry])

    both = {"cloudsim": evidence(2), "strict": evidence(3)}
    consolidation.judge(report, both, [trace("planetlab"), trace("google-vms")])
    check(report.claims["consolidation-2"], REPRODUCED, 0.3)
    check(report.claims["consolidation-2-strict"], NOT_TESTED, 0.3)
    assert report.claims["consolidation-2"]["data"] == "planetlab"


@pytest.mark.parametrize(("effect", "verdict"), [(0.12, REPRODUCED), (0, NOT_REPRODUCED)])
def test_workflows_takes_the_trace_as_the_unit(report, noise, effect, verdict):
    pairs = pd.DataFrame(combinations(DOMAIN, 2), columns=["one", "other"])
    pairs["same_domain"] = pairs["one"].map(DOMAIN) == pairs["other"].map(DOMAIN)
    apart = {(a, b): (0.2 + effect * (not same)) * noise() for a, b, same in pairs.to_numpy()}
    keys = product(DOMAIN, range(3), ["fcfs", "sjf"], ["react", "plan", "conpaas"])
    runs = pd.DataFrame(keys, columns=["trace", "seed", "allocation", "autoscaler"])
    runs[["mismatch", "mean_slowdown", "core_hours"]] = noise(len(runs), 3)
    fcfs = runs[runs["allocation"] == "fcfs"]
    savings = pd.DataFrame({"taskflow_saving": effect * noise(5)})
    report.tables |= {"distances": pairs, "autoscaling_runs": fcfs, "static_saving": savings}
    changes = fcfs.assign(placement="taskflow", saving=effect + noise(len(fcfs)) - 1)
    gaps = dict.fromkeys(["mismatch", "mean_slowdown"], apart)
    found = workflows.Findings(apart, gaps, dict(list(runs.groupby("trace"))), {}, {}, changes)
    found.judge(report, [trace(name) for name in DOMAIN])
    for claim in ("workflows-1", "workflows-4", "workflows-5"):
        check(report.claims[claim], verdict, effect)
        assert report.claims[claim]["unit"] == "trace (5)"
    check(report.claims["workflows-3"], NOT_REPRODUCED, 0)
