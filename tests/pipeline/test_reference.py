"""The README and the kept reference agree, and the reference obeys the rules of a fair test."""

import json
import shutil

import pandas as pd
import pytest
import yaml

from schedlab import InputError
from schedlab.evidence.claims import counted
from schedlab.experiments import suites
from schedlab.experiments.studies import NAMES
from schedlab.pipeline.ledger import claims_in
from schedlab.pipeline.pages import PAGES, with_results


@pytest.fixture
def reference(root):
    return root / "results/reference"


@pytest.mark.parametrize("page", PAGES)
def test_a_page_says_what_the_reference_does(page, root, reference):
    text = (root / page).read_text(encoding="utf-8")
    assert with_results(page, text, reference) == text


def test_another_result_would_be_noticed(root, reference, tmp_path):
    copy = shutil.copytree(reference, tmp_path / "reference")
    file = copy / "green/summary.json"
    summary = json.loads(file.read_text())
    for row in summary["claims"]:
        row |= {"measured": 0.77, "finding": "A new finding."}
    file.write_text(json.dumps(summary))
    readme, claims = (with_results(p, (root / p).read_text(encoding="utf-8"), copy) for p in PAGES)
    assert "saves 77%" in readme and "A new finding." in claims
    with pytest.raises(InputError, match="should have the line"):
        with_results("README.md", "# schedlab", reference)


def test_the_conclusions_are_written_for_the_references_verdicts(root, reference):
    """If this fails, reread the paper's, the README's and the notebooks' conclusions."""
    rows = counted(claims_in(*reference.glob("*/summary.json")))
    written_for = yaml.safe_load((root / "paper/written-for.yaml").read_text())
    assert {row["id"]: row["verdict"] for row in rows} == written_for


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
