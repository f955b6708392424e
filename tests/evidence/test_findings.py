"""Each study's step from estimates to verdicts, on made-up runs with an effect and without one."""

import re
from dataclasses import replace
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
from schedlab.consolidation.report import design as consolidation_design
from schedlab.consolidation.report import findings as consolidation
from schedlab.consolidation.report.analysis import over_picks, reduction
from schedlab.consolidation.report.design import PICKS
from schedlab.evidence import Estimate
from schedlab.evidence.claims import (
    CONTRADICTED,
    DEPENDS,
    HOLDS,
    INCONCLUSIVE,
    NO_EFFECT,
    OTHER_SIZE,
)
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence
from schedlab.green.report import claims as green_claims
from schedlab.green.report import findings as green
from schedlab.preference.report import claims as preference_claims
from schedlab.preference.report import findings as preference
from schedlab.telemetry.report import findings as telemetry
from schedlab.workflows.report import findings as workflows
from schedlab.workflows.report.claims import DOMAIN
from schedlab.workloads.report import findings as workloads

WITH_AND_WITHOUT = pytest.mark.parametrize(("effect", "verdict"), [(0.2, HOLDS), (0, NO_EFFECT)])


@pytest.fixture
def report(tmp_path):
    return Report("00-toy", {"toy": False}, "default", tmp_path)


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
    logs, new = ["a", "b", "c"], ["d", "e", "mason", "llnl-atlas"]
    rows = [
        (*key, (better[key[0]] if key[1] in ours else 1) * noise())
        for key in product(better, sorted(ours | rivals), [*logs, *new, "sequencing"], range(4))
    ]
    runs = pd.DataFrame(rows, columns=["measure", "method", "workload", "unit", "value"])
    tunings = dict.fromkeys(logs, Tuning({}, dict.fromkeys(better, ())))
    backfilling.judge_on_logs(report, runs, tunings, dict.fromkeys(new), seed=0)
    assert report.claims["backfilling-2"]["new_data"] == f"{verdict} on the new logs"
    assert [report.claims[f"backfilling-{n}"]["unit"][-3:] for n in (1, 2)] == ["(7)", "(6)"]
    check(report.claims["backfilling-1"], verdict, 1 + effect)
    check(report.claims["backfilling-2"], verdict, 1 - effect)


@WITH_AND_WITHOUT
def test_green_sets_wards_groups_against_each_rival(report, noise, effect, verdict):
    def energy(level):
        return pd.DataFrame(level * noise(8, 8))

    ward = {name: energy(1 - effect) for name in green_claims.INTERPRETATIONS}
    kmeans = {name: energy(1 - effect) for name in ward}
    rivals = kmeans, energy(1), energy(1), energy(1)
    green.judge_energy(report, 24, ward, *rivals, None)
    assert report.claims["green-3"]["verdict"] != HOLDS  # until day 14 confirms it
    later = green.Confirmation(*[around(0)] * 6)._replace(saving=around(effect))
    green.judge_energy(report, 24, ward, *rivals, later)
    check(report.claims["green-3"], verdict, effect)
    check(report.claims["green-2"], NO_EFFECT, 0)
    assert report.claims["green-3"]["setting"] == "substitute"


@WITH_AND_WITHOUT
def test_telemetry_divides_the_joint_models_error_by_the_others(report, noise, effect, verdict):
    lisa, emmy = (
        pd.DataFrame({"both": (1 - effect) * noise(7), "job records": noise(7)}) for _ in range(2)
    )
    telemetry.judge_power(report, lisa, emmy)
    check(report.claims["telemetry-2"], verdict, 1 - effect)


@pytest.mark.parametrize(
    ("excess", "naive", "verdict"),
    [(0.01, 0.5, HOLDS), (0.2, 0.5, CONTRADICTED), (0.01, 0.01, INCONCLUSIVE)],
)
def test_workloads_needs_its_model_to_pass_and_the_naive_one_to_fail(
    report, noise, excess, naive, verdict
):
    ks = {"training": 0, "model": excess, workloads.SMALL: excess, "naive": naive}
    logs = ["a", "b", "mason"]
    keys = product(["vms", "pipeline", *logs], range(5), ks)
    rows = [(*key, "use", 0, 0.1 + ks[key[2]] * noise()) for key in keys]
    columns = ["trace", "unit", "candidate", "characteristic", "draw", "ks"]
    distances = pd.DataFrame(rows, columns=columns)
    workloads.judge(report, distances, ["vms"], ["pipeline"], logs, ["mason"])
    for row in report.claims.values():
        check(row, verdict, excess)
    assert report.claims["workloads-2"]["data"] == "mason"


@pytest.mark.parametrize(("on_gavel", "verdict"), [(0.2, HOLDS), (0, DEPENDS)])
def test_preference_tells_another_interpretation_from_another_trace(report, on_gavel, verdict):
    values = {"lotaru": (0.2, 0), "gavel": (on_gavel, 0.2)}
    estimates = {
        (name, "turns", preference): around(value)
        for name, own in values.items()
        for preference, value in zip(("throughput", "affinity"), own, strict=True)
    }
    preference.judge(report, preference_claims.PREFERENCES_WIN, estimates)
    check(report.claims["preference-3"], verdict, 0.2)


@WITH_AND_WITHOUT
def test_admission_is_decided_by_the_replay_and_not_the_model(report, noise, effect, verdict):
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
    report.tables["settings"] = crossings.points(runs).assign(experiment="replay")
    report.tables["at_sla"] = crossings.at_sla(runs, sla).assign(experiment="replay")
    model, replay = (
        SimpleNamespace(name=name, trace="toy", sla=sla, methods=names)
        for name in ("model", "replay")
    )
    lifted = runs["utilization"] + 0.1 * (runs["method"] == "cantelli")
    admission.judge(
        report, model, replay, {"replay": runs, "model": runs.assign(utilization=lifted)}
    )
    check(report.claims["admission-1"], verdict, effect)
    check(report.claims["admission-2"], NO_EFFECT, 0)
    assert re.search(r"(10\.0|9\.9)% on a synthetic model", report.claims["admission-2"]["finding"])


@pytest.mark.parametrize("under_strict", [0.2, -0.2])
def test_consolidation_compares_one_setting_with_the_five_picks(report, noise, under_strict):
    def days(saving):
        energy = {consolidation_design.WHOLE: 1 - saving} | dict.fromkeys(PICKS, 1)
        rows = [(name, day, kwh * noise()) for name, kwh in energy.items() for day in range(7)]
        return pd.DataFrame(rows, columns=["method", "trace", "energy_kwh"])

    def evidence(saving, on_google):
        main = over_picks(days(saving), consolidation_design.WHOLE, "energy_kwh").map(reduction)
        measured = Evidence(
            main, beside=dict.fromkeys(["equal service", "no overload detection"], around(0))
        )
        measured = replace(measured, other_data={"Google VMs": around(on_google)})
        entry = consolidation_claims.SLAVDA["energy_kwh"], measured
        control = SimpleNamespace(matched=False)
        return SimpleNamespace(on_each_claim=lambda: [entry], tuned=list, control=control)

    both = {"cloudsim": evidence(0.3, 0.1), "strict": evidence(0.5, under_strict)}
    consolidation.judge(report, both)
    check(report.claims["consolidation-2"], HOLDS, 0.3)
    check(report.claims["consolidation-2-strict"], OTHER_SIZE, 0.5)
    assert report.claims["consolidation-2"]["setting"] == "substitute"  # the control is missed
    assert ("loses" in report.claims["consolidation-2"]["finding"]) == (under_strict < 0)


@pytest.mark.parametrize(("effect", "verdict"), [(0.12, HOLDS), (0, NO_EFFECT)])
def test_workflows_takes_the_trace_as_the_unit(report, noise, effect, verdict):
    pairs = pd.DataFrame(combinations(DOMAIN, 2), columns=["one", "other"])
    pairs["same_domain"] = pairs["one"].map(DOMAIN) == pairs["other"].map(DOMAIN)
    apart = {(a, b): (0.2 + effect * (not same)) * noise() for a, b, same in pairs.to_numpy()}
    keys = product(DOMAIN, range(3), ["fcfs", "sjf"], ["react", "plan", "conpaas"])
    runs = pd.DataFrame(keys, columns=["trace", "seed", "allocation", "autoscaler"])
    runs[["mismatch", "mean_slowdown", "core_hours"]] = noise(len(runs), 3)
    fcfs = runs[runs["allocation"] == "fcfs"]
    static = {name: around(effect + noise() - 1) for name in DOMAIN}
    changes = fcfs.assign(placement="taskflow", saving=effect + noise(len(fcfs)) - 1)
    gaps = dict.fromkeys(["mismatch", "mean_slowdown"], apart)
    found = workflows.Findings(apart, gaps, dict(list(runs.groupby("trace"))), {}, static, changes)
    found.judge(report, list(DOMAIN), ["wta-galaxy"])
    for claim in ("workflows-1", "workflows-4", "workflows-5"):
        check(report.claims[claim], verdict, effect)
        assert report.claims[claim]["unit"] == "trace (7)"
    check(report.claims["workflows-3"], NO_EFFECT, 0)
