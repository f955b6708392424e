"""The real Snakefile on the small test config: on the real traces at `quick`, if there is a mirror.

Without one, the whole pipeline runs on synthetic traces instead. Both would take too long for CI.
"""

import json
import os
import re
import subprocess
import sys

import pandas as pd
import pytest

from schedlab.core.files import locked

pytestmark = pytest.mark.slow

REAL = bool(os.environ.get("SCHEDLAB_MIRROR"))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture(scope="module")
def snakemake(root, results, tmp_path_factory):
    empty = {
        name: str(tmp_path_factory.mktemp(name)) for name in ("SCHEDLAB_MIRROR", "SCHEDLAB_DATA")
    }

    def run(*arguments, configfiles=(), real=REAL, into=results):
        command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "8"]
        command += ["--configfile", *root.glob("config/test/*.yaml"), *configfiles]
        command += ["--config", f"results={into}", *["scale=quick", "traces=real"] * real]
        variables = os.environ | ({} if real else empty)
        done = subprocess.run(command, cwd=root, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-5000:]
        return done.stdout + done.stderr

    run.first = run()
    return run


def test_it_builds_the_paper_and_gives_no_verdict(snakemake, results, root):
    claims = pd.read_csv(results / "claims.csv")
    assert list(claims["id"]) == list(pd.read_csv(root / "results/reference/claims.csv")["id"])
    assert set(claims["data"].str.startswith("synthetic")) == {not REAL}
    assert set(claims["reason"]) == {"quick run" if REAL else "synthetic data"}
    assert (claims["verdict"] == "not tested").all()
    assert (results / "paper.pdf").read_bytes().startswith(b"%PDF")
    for study in root.glob("config/studies/*.yaml"):
        assert "image/png" in (results / study.stem / "notebook.html").read_text()


def test_without_traces_it_finishes_on_labelled_synthetic_traces(snakemake, results, tmp_path):
    printed = snakemake("telemetry", real=False, into=tmp_path) if REAL else snakemake.first
    assert "SYNTHETIC traces took the place of" in printed
    figures = list((tmp_path if REAL else results).glob("*/figures/*.svg"))
    assert figures and all("SYNTHETIC" in figure.read_text() for figure in figures)


def test_a_second_run_does_nothing(snakemake):
    assert "Nothing to be done" in snakemake()


def test_a_change_of_config_reruns_that_study_alone(snakemake, tmp_path):
    (tmp_path / "mine.yaml").write_text("consolidation: {shuffles: 2}")
    planned = snakemake("--dry-run", configfiles=[tmp_path / "mine.yaml"])
    assert set(re.findall(r"wildcards: study=(\w+)", planned)) == {"consolidation"}


def test_snakemakes_own_report(snakemake, tmp_path):
    snakemake("--report", tmp_path / "report.html")
    assert "frontier.png" in (tmp_path / "report.html").read_text()


def test_a_second_run_into_the_folder_is_refused(snakemake, results):
    with locked(results), pytest.raises(AssertionError, match="another run is writing there"):
        snakemake("--forcerun", "claims")
    assert (results / "claims.csv").exists()


def test_each_job_is_measured(snakemake, results):
    run = json.loads((results / "run.json").read_text())
    assert run["in_one_piece"] and run["jobs"]["consolidation"]["memory_mb"] > 100
