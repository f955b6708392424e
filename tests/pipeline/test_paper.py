"""The passages of the paper and its supplement that only a run on the real traces reaches."""

import json
import re
import shutil

import pytest

from schedlab.pipeline.paper import paper


@pytest.fixture
def typeset(root, tmp_path, monkeypatch):
    monkeypatch.chdir(root)

    def pdf(document, results=root / "results/reference"):
        paper(document, tmp_path / "out.pdf", *sorted(results.glob("*/summary.json")))
        return (tmp_path / "out.pdf").read_bytes()

    return pdf


def pages(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_both_build_from_the_reference_and_the_paper_is_short(typeset):
    assert 10 <= pages(typeset("paper.typ")) <= 16
    assert pages(typeset("supplement.typ")) > 10


def test_conclusions_are_left_out_where_a_verdict_has_changed(typeset, root, tmp_path):
    results = shutil.copytree(root / "results/reference", tmp_path / "results")
    for file in results.glob("*/summary.json"):
        summary = json.loads(file.read_text())
        for row in summary["claims"]:
            row["verdict"] = "contradicted"
        file.write_text(json.dumps(summary))
    assert pages(typeset("paper.typ", results)) < pages(typeset("paper.typ"))
