"""The real Snakefile at the scale `quick`, on the real traces, with each experiment as a job."""

import subprocess
import sys

import pandas as pd
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.real]


def test_a_quick_run_builds_the_paper_and_gives_no_verdict(root, tmp_path):
    command = [sys.executable, "-m", "snakemake", "--cores", "2"]
    command += ["--configfile", *root.glob("config/test/*.yaml")]
    command += ["--config", "scale=quick", "traces=real", f"results={tmp_path}"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-5000:]
    claims = pd.read_csv(tmp_path / "claims.csv")
    assert list(claims["id"]) == list(pd.read_csv(root / "results/reference/claims.csv")["id"])
    assert set(claims["reason"]) == {"quick run"}
    assert (tmp_path / "logs/consolidation-benchmark.done").exists()
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")
