"""The README and the kept reference agree, and the reference obeys the rules of a fair test."""

import json
import shutil

import pandas as pd
import pytest

from schedlab import InputError
from schedlab.experiments import suites
from schedlab.experiments.studies import NAMES
from schedlab.pipeline.pages import with_results


@pytest.fixture
def reference(root):
    return root / "results/reference"


@pytest.fixture
def readme(root):
    return (root / "README.md").read_text(encoding="utf-8")


def test_the_readme_says_what_the_reference_does(readme, reference):
    assert with_results(readme, reference) == readme


def test_another_verdict_or_headline_would_be_noticed(readme, reference, tmp_path):
    copy = shutil.copytree(reference, tmp_path / "reference")
    file = copy / "consolidation/summary.json"
    summary = json.loads(file.read_text())
    summary["numbers"]["headline"] = "Nothing helps."
    summary["claims"][0]["finding"] = "A new finding."
    file.write_text(json.dumps(summary))
    changed = with_results(readme, copy)
    assert "*Nothing helps.*" in changed and "A new finding." in changed
    with pytest.raises(InputError, match="should have the line"):
        with_results("# schedlab", reference)


def test_no_verdict_rests_on_a_parameter_at_the_edge_of_its_range(reference):
    tuned = pd.concat(map(pd.read_csv, reference.glob("*/tables/tuned.csv")))
    # This rival feeds no verdict, and its table notes the edge.
    assert set(tuned.loc[tuned["at_edge"], "parameter"]) <= {"benchmark, hoeffding: quantile"}


def test_the_reference_is_one_run_of_a_commit(reference):
    run = json.loads((reference / "run.json").read_text())
    assert (run["in_one_piece"], run["uncommitted_changes"], len(run["commit"])) == (
        True,
        False,
        40,
    )
    assert run["jobs"]["consolidation"]["cpu_s"] > 0


@pytest.mark.parametrize("study", NAMES)
def test_every_rival_ships_tuned_and_stands_in_the_reference(study, reference):
    summary = json.loads((reference / study / "summary.json").read_text())
    ranked = {row[1] for each in summary["numbers"]["benchmarks"].values() for row in each["rows"]}
    for suite in suites.suites_of(study):
        assert set(suites.shipped(study, suite, 0)) == set(suite.rivals) <= ranked


def test_each_row_of_the_ledger_has_its_main_estimate_and_a_finding(reference):
    claims, estimates = (pd.read_csv(reference / f"{name}.csv") for name in ("claims", "estimates"))
    main = estimates[estimates["role"] == "main"]
    assert (list(main["id"]), list(main["value"])) == (list(claims["id"]), list(claims["measured"]))
    assert claims["finding"].str.fullmatch(r"[A-Z][^{}<>]*\d[^{}<>]*\.").all()
