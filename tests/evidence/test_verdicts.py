"""The rules of a fair test that code enforces, each shown to change a verdict."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from schedlab.evidence import Estimate
from schedlab.evidence.claims import Claim, Effect, Margin
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Control, Evidence, Tuned, decide, finding, on_new_data
from schedlab.pipeline import ledger

SAVES, WORDS = Effect(0, 0.1, size=(0.2, 0.2)), "It saves {main}{so}<, and {b} on b>"
CLAIM = Claim("toy-1", "It helps", "by 20%", "saving", "day", SAVES, WORDS, ".0%")


def between(low, high, units=10):
    return Estimate((low + high) / 2, low, high, units)


GOOD, NULL, WIDE = between(0.1, 0.3), between(-0.03, 0.05), between(-0.1, 0.5)


def said(evidence, test=CLAIM.test, **changes):
    return ": ".join(filter(None, decide(replace(CLAIM, test=test, **changes), evidence)))


@pytest.mark.parametrize(
    ("test", "main", "words"),
    [
        (SAVES, GOOD, "holds"),
        (SAVES, between(0.01, 0.05), "holds at another size: smaller than published"),
        (SAVES, between(0.3, 0.5), "holds at another size: larger than published"),
        (SAVES, NULL, "no material effect"),
        (SAVES, between(-0.2, -0.1), "contradicted"),
        (SAVES, WIDE, "inconclusive"),
        (SAVES, between(0.1, 0.3, units=2), "inconclusive: too few units for an interval"),
        (SAVES, between(np.nan, np.nan), "inconclusive: too few units for an interval"),
        (Effect(0, 0.1), between(0.001, 0.002), "holds"),
        (Effect(0, 0.1, (0.84, 0.92)), between(0.92, 0.93), "holds"),
        (
            Effect(0, 0.1, (0.84, 0.92)),
            between(0.98, 1),
            "holds at another size: larger than published",
        ),
        (Effect(1, 0.9, (0.2, 0.2)), GOOD, "holds"),
        (
            Effect(1, 0.9, (0.2, 0.2)),
            between(0.5, 0.7),
            "holds at another size: smaller than published",
        ),
        (Effect(1, 0.9), between(0.95, 1.3), "no material effect"),
        (Effect(1, 0.9), between(0.85, 1.3), "inconclusive"),
        (Effect(1, 0.9), between(1.01, 1.3), "contradicted"),
        (Margin(0, 0.4), GOOD, "holds"),
        (Margin(low=0.5), GOOD, "contradicted"),
        (Margin(high=0.2), GOOD, "inconclusive"),
    ],
)
def test_one_estimate(test, main, words):
    assert said(Evidence(main), test) == words


@pytest.mark.parametrize("role", ["beside", "new_data"])
def test_other_estimates_neither_veto_nor_save_the_main_one(role):
    assert said(Evidence(GOOD, **{role: {"other": NULL}})) == "holds"
    assert said(Evidence(NULL, **{role: {"other": GOOD}})) == "no material effect"


@pytest.mark.parametrize(
    ("traces", "words"),
    [
        ([GOOD, GOOD, NULL], "depends on the trace"),
        ([GOOD, WIDE], "holds"),
        ([GOOD, WIDE, WIDE], "inconclusive"),
        ([WIDE, NULL, NULL], "no material effect"),
    ],
)
def test_few_traces_are_answered_one_by_one(traces, words):
    assert said(Evidence.by_trace(dict(zip("abc", traces, strict=False)))) == words


def test_a_test_that_a_null_passes_shows_nothing():
    assert said(Evidence(GOOD, null=GOOD), Margin(low=0)) == "inconclusive: a null passes too"
    assert said(Evidence(GOOD, null=NULL), Margin(low=0)) == "holds"


def test_an_effect_that_only_a_revised_test_shows_needs_new_data():
    for new in ({}, {"a": NULL}):
        assert said(Evidence(GOOD, new_data=new, revised=True)).startswith("inconclusive: only a")
    assert said(Evidence(GOOD, new_data={"a": GOOD}, revised=True)) == "holds"
    assert said(Evidence.by_trace({"a": GOOD, "b": NULL}, revised=True)).startswith("inconclusive")
    assert said(Evidence(NULL, revised=True)) == "no material effect"


def test_new_data_confirm_nothing_if_a_null_passes_there():
    evidence = Evidence(GOOD, new_data={"a": GOOD, "b": GOOD}, new_nulls={"a": NULL, "b": GOOD})
    assert on_new_data(CLAIM, evidence) == "holds on a; inconclusive on b, where a null passes too"
    assert said(evidence) == "holds"


@pytest.mark.parametrize(
    ("evidence", "sentence"),
    [
        (Evidence(GOOD, beside={"b": NULL}), "It saves 20% [10%, 30%], and 1% on b."),
        (Evidence(NULL), "It saves 1% [−3%, 5%], so any gain is under 5.0%."),
        (Evidence(between(0.01, 0.03)), "It saves 2% [1%, 3%], which is a small effect."),
    ],
)
def test_a_finding_has_the_numbers_that_the_run_has(evidence, sentence):
    assert finding(CLAIM, evidence) == sentence


def test_a_finding_can_give_another_estimates_interval():
    claim = replace(CLAIM, finding="It saves {b[]} on b")
    assert finding(claim, Evidence(GOOD, beside={"b": NULL})) == "It saves 1% [−3%, 5%] on b."


@pytest.mark.parametrize(
    ("best", "limits", "at_edge"),
    [
        (2, (0, 9), False),
        (1, (0, 9), True),
        (3, (0, 9), True),
        (1, (1, 9), False),
        (3, (0, 3), False),
    ],
)
def test_an_optimum_on_the_edge_of_its_grid_gives_no_verdict(best, limits, at_edge):
    words = said(Evidence(GOOD, tuned=[Tuned("s", best, [1, 2, 3], limits)]))
    assert words == ("inconclusive: tuned to the edge of a range" if at_edge else "holds")


def test_a_missed_control_gives_no_verdict():
    def with_control(measured):
        return said(Evidence(NULL, controls=[Control("idle", 100, between(measured, measured))]))

    assert with_control(130) == "not tested: set-up not recovered"
    assert with_control(95) == "no material effect"


def judged(folder, scale="default", synthetic=False):
    report = Report("01-toy", {"toy": synthetic}, scale, folder)
    tuned = [report.tuned("s", 2, [1, 2, 3])]
    report.judge(CLAIM, Evidence(NULL, new_data={"=Mondays": WIDE}, tuned=tuned))
    report.judge(CLAIM, Evidence(GOOD), setting="original", variant="model")
    report.judge(replace(CLAIM, id="toy-2"), Evidence(GOOD))
    report.judge(replace(CLAIM, id="toy-3", origin="ours"), Evidence(WIDE))
    report.finish()
    return folder / "toy/summary.json"


def test_every_estimate_is_in_the_results(tmp_path):
    ledger.ledger(str(tmp_path / "claims.csv"), judged(tmp_path))
    claims, estimates = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("claims", "estimates"))
    assert list(claims.loc[0, ["setting", "new_data"]]) == [
        "substitute",
        "inconclusive on =Mondays",
    ]
    first = estimates[estimates["id"] == "toy-1"][["role", "estimate", "high", "outcome"]]
    assert first.to_numpy().tolist() == [
        ["main", "saving", 0.05, "no material effect"],
        ["new data", "'=Mondays", 0.5, "inconclusive"],
    ]
    assert "s,2,1,3,3,False" in (tmp_path / "toy/tables/tuned.csv").read_text()


def test_the_tally_counts_each_claim_once_and_the_sources_own_apart(tmp_path):
    assert ledger.tally(ledger.claims_in(judged(tmp_path))) == (
        "Of the 2 claims that the five sources make themselves, 1 holds and 1 shows no material "
        "effect. Of the 1 claims that we phrased from the sources' themes, 1 is inconclusive."
    )


@pytest.mark.parametrize(
    ("run", "reason"), [({"synthetic": True}, "synthetic data"), ({"scale": "quick"}, "quick run")]
)
def test_synthetic_and_quick_runs_give_no_verdict(tmp_path, run, reason):
    rows = json.loads(judged(tmp_path, **run).read_text())["claims"]
    assert {(row["verdict"], row["reason"]) for row in rows} == {("not tested", reason)}
    labelled = "synthetic" in (tmp_path / "toy/tables/tuned.csv").read_text()
    assert labelled == rows[0]["data"].startswith("synthetic") == ("synthetic" in run)
