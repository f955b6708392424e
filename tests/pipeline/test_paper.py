"""The paper's passages that only a run on the real traces reaches."""

import shutil

from schedlab.pipeline.paper import paper

BLANK = '<svg xmlns="http://www.w3.org/2000/svg" width="75" height="30"/>'


def test_it_builds_from_the_reference(root, tmp_path, monkeypatch):
    results = shutil.copytree(root / "results/reference", tmp_path / "results")
    for figure in results.glob("*/figures/*.png"):
        figure.with_suffix(".svg").write_text(BLANK)
    monkeypatch.chdir(root)
    paper("main.typ", tmp_path / "paper.pdf", *sorted(results.glob("*/summary.json")))
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")
