"""The manual's examples and the tutorial run, on synthetic traces. Its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from schedlab.cli.main import main
from schedlab.pipeline import api

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "data/README.md", *ROOT.glob("docs/**/*.md")]
)
BLOCK = re.compile(r"^```(python|sh|(?:csv|yaml|python) title=\S+)\n(.*?)^```", re.M | re.S)


@pytest.fixture
def scratch(tmp_path, tmp_path_factory, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nothing").mkdir()
    monkeypatch.setenv("SCHEDLAB_MIRROR", str(tmp_path / "nothing"))
    monkeypatch.setenv("SCHEDLAB_DATA", str(tmp_path_factory.getbasetemp() / "synthetic"))
    monkeypatch.setenv("SCHEDLAB_CORES", "1")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::schedlab.experiments.loading.SyntheticTraceWarning")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.stem
)
def test_examples(page, scratch):
    """A block with a title is a file that the reader saves; the others are run in order."""
    variables = {"__name__": "__main__"}
    for kind, code in BLOCK.findall(page.read_text()):
        if "title=" in kind:
            Path(kind.partition("=")[2]).write_text(code)
        elif kind == "python":
            exec(code, variables)
        else:
            for line in code.replace("\\\n", " ").splitlines():
                if words := shlex.split(line.removeprefix("./run "), comments=True):
                    assert (words[0], main(words[1:])) == ("schedlab", 0), line


def outputs_of(notebook):
    """The text that a tutorial shows, which must have nothing in it that looks like a fault."""
    cells = json.loads(notebook.read_text())["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    text = "\n".join("".join(o.get("text") or o["data"]["text/plain"]) for o in outputs)
    assert not re.search(r"\b(nan|NaN|None)\b", text)
    return text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("00-tutorial", "against the strongest rival (regression)"),
        ("00-tutorial-learning", "n$ = 7"),
    ],
)
def test_the_tutorials(scratch, tmp_path, name, printed):
    step = [sys.executable, "-m", "schedlab.pipeline", "notebook"]
    subprocess.run([*step, ROOT / f"notebooks/{name}.ipynb", "done.ipynb", "{}", "1"], check=True)
    assert printed in outputs_of(tmp_path / "done.ipynb")


@pytest.mark.slow
@pytest.mark.real
def test_the_tutorial_on_clusters(tmp_path):
    """Philly has no synthetic trace."""
    step = [sys.executable, "-m", "schedlab.pipeline", "notebook"]
    notebook, done = ROOT / "notebooks/00-tutorial-clusters.ipynb", tmp_path / "done.ipynb"
    subprocess.run([*step, notebook, done, "{}", "1"], check=True)
    assert re.search(r"saves the most: \d", outputs_of(done))


def test_links():
    for page in [*PAGES, *ROOT.glob("notebooks/00-*.ipynb")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


@pytest.mark.slow
def test_the_extensions_work_in_a_copy_of_the_package(scratch, tmp_path, monkeypatch):
    page = (ROOT / "docs/extending.md").read_text()
    shutil.copytree(ROOT / "src", tmp_path / "src")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    for name, text in re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", page, re.M | re.S):
        with Path(name).open("a") as file:
            file.write(text)
    scaled, ranked, described = (
        json.loads(subprocess.check_output([sys.executable, "-m", *shlex.split(line), "--json"]))
        for line in re.findall(r"^```console\n(.*)\n```", page, re.M)
    )
    assert scaled["makespan_s"] > 0
    assert "largest expansion first" in [
        each["method"] for each in ranked["methods"] if each["rank"]
    ]
    assert (described["format"], described["records"]) == ("minute-log", 1)


@pytest.mark.parametrize("package", api.PACKAGES)
def test_the_api_reference_is_current(package):
    written = (ROOT / f"docs/api/{package}.md").read_text(encoding="utf-8")
    assert written == api.page(package), "run `./run snakemake --cores 1 manual`"
    assert all(f"\n## `{name}`\n" in written for name in import_module(package).__all__)
