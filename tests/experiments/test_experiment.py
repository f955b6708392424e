"""Sweeps and experiment files."""

import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.experiments.studies import NAMES, find

EXPERIMENT = """\
study: consolidation
traces: [days/*]
policies:
  usual: {overload: thr:0.8}
  tight: {overload: [thr:0.6, thr:0.7]}
grid:
  select: [mmt, rs]
seeds: 2
baseline: usual
"""


@pytest.fixture
def experiment(tmp_path):
    rng = np.random.default_rng(0)
    for day in ("mon", "tue", "wed"):
        (tmp_path / "days" / day).mkdir(parents=True)
        for vm in range(16):
            np.savetxt(tmp_path / "days" / day / f"vm{vm}", rng.integers(1, 80, 288), "%d")
    (tmp_path / "experiment.yaml").write_text(EXPERIMENT)
    return tmp_path / "experiment.yaml"


def finished(output):
    return {file: file.stat().st_mtime_ns for file in output.glob("finished/[!.]*.json")}


def test_the_table_is_the_same_on_any_number_of_cores(experiment):
    days = schedlab.load(experiment.with_name("days")).split()
    grid = [{"select": ["rs", "mu"], "hosts": range(30, 32)}, {"overload": "mad"}]
    one, two = (schedlab.sweep("consolidation", days, grid, seeds=[0, 1], cores=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)
    assert len(one) == 3 * 5 * 2
    alone = schedlab.simulate("consolidation", days[0], select="rs", hosts=30, seed=1)
    assert one.loc[1, "energy_kwh"] == alone.metrics["energy_kwh"]


def test_an_experiment_leaves_tables_intervals_and_provenance(cli, experiment, tmp_path):
    output = tmp_path / "out"
    assert cli("sweep", experiment, "-o", output, "--cores", 1)["runs"] == 36
    runs = pd.read_parquet(output / "runs.parquet")
    pd.testing.assert_frame_equal(runs, pd.read_csv(output / "runs.csv"))
    names = {"usual": "thr:0.8", "tight overload=0.6": "thr:0.6", "tight overload=0.7": "thr:0.7"}
    assert (runs["name"].map(names) == runs["overload"]).all()

    row = pd.read_csv(output / "comparison.csv").set_index(["select", "name", "metric"])
    row = row.loc["mmt", "tight overload=0.6", "energy_kwh"]
    means = runs[runs["select"] == "mmt"].groupby("overload")["energy_kwh"].mean()
    assert row["difference"] == pytest.approx(means["thr:0.6"] - means["thr:0.8"])
    assert 0 < row["difference_low"] < row["difference"] < row["difference_high"]
    manifest = json.loads((output / "manifest.json").read_text())
    assert len({trace["sha256"] for trace in manifest["traces"]}) == 3
    assert manifest["traces"][0]["sha256"] in (output / "report.html").read_text()


def test_a_killed_sweep_goes_on_where_it_stopped(experiment, tmp_path):
    experiment.write_text(EXPERIMENT.replace("seeds: 2", "seeds: 12"))
    output = tmp_path / "out"
    command = [sys.executable, "-m", "schedlab", "sweep", experiment, "-o", output, "--cores", "1"]
    with subprocess.Popen(command, start_new_session=True) as process:
        while len(finished(output)) < 10 and process.poll() is None:
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
    before = finished(output)
    assert 10 <= len(before) < 216
    resumed = schedlab.run_experiment(experiment, output, cores=1)
    assert before.items() <= finished(output).items()
    fresh = schedlab.run_experiment(experiment, tmp_path / "fresh", cores=1)
    pd.testing.assert_frame_equal(resumed, fresh, check_exact=True)


def test_shards_do_every_run_once(cli, experiment, tmp_path):
    sweep = ("sweep", experiment, "-o", tmp_path / "out", "--cores", 1)
    assert [cli(*sweep, "--shard", f"{i}/5")["runs"] for i in range(5)] == [8, 7, 7, 7, 7]
    before = finished(tmp_path / "out")
    assert cli(*sweep)["runs"] == len(before)
    assert finished(tmp_path / "out") == before


def test_an_edited_policy_is_run_again(experiment, tmp_path):
    experiment.write_text(EXPERIMENT.replace("[thr:0.6, thr:0.7]", "mine.py:mine"))
    energies = []
    for limit in (0.8, 0.5):
        (tmp_path / "mine.py").write_text(f"def mine(host):\n    return host.load > {limit}\n")
        runs = schedlab.run_experiment(experiment, tmp_path / "out", cores=1)
        energies.append(runs.groupby("name")["energy_kwh"].sum())
    assert energies[0]["tight"] == energies[0]["usual"] < energies[1]["tight"]


def test_letter_case_and_pasted_spaces_change_nothing(experiment, tmp_path):
    clean = schedlab.run_experiment(experiment, tmp_path / "clean", cores=1)
    typed = EXPERIMENT.replace("study: consolidation", "Study:\u00a0Consolidation\nversion: '1'")
    experiment.write_text(typed.replace("select:", "Select:") + "source: Auto\n")
    pd.testing.assert_frame_equal(
        schedlab.run_experiment(experiment, tmp_path / "b", cores=1), clean
    )


def test_names_stay_text(experiment, tmp_path):
    name = r"=cmd|<script>$\frac$"
    text = EXPERIMENT.replace("usual", f"'{name}'").replace("\n", "\r\n")
    experiment.write_text(f"\ufeff{text}")
    assert name in set(schedlab.run_experiment(experiment, tmp_path / "out", cores=1)["name"])
    assert "<script>" not in (tmp_path / "out/report.html").read_text()
    assert f"'{name}" in set(pd.read_csv(tmp_path / "out/runs.csv")["name"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seeds:", "seed:", "Did you mean 'seeds'?"),
        ("select:", "selct:", "Did you mean 'select'?"),
        ("baseline: usual", "baseline: usal", "unknown baseline 'usal'"),
        ("baseline: usual", "baseline: tight", "must have one value"),
        ("baseline: usual", "", "baseline is missing"),
        ("seeds: 2", "seeds: 2\nseeds: 3", "line 9: seeds is given twice"),
        ("seeds: 2", "seeds: 10000000000", "more than the limit"),
        ("seeds: 2", "seeds: 50000", "more than the limit"),
        ("  select", "\tselect", "line 7"),
        ("thr:0.7", "gone.py:mine", "gone.py: no such policy file"),
        ("select: [mmt, rs]", "overload: mad", "both in the grid and by the policy"),
        ("study:", "version: 3\nstudy:", "version: should be 1 or 2"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(refused, experiment, tmp_path, old, new, message):
    experiment.write_text(EXPERIMENT.replace(old, new))
    assert message in refused("sweep", experiment, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_study_runs_an_experiment_on_its_synthetic_trace(name, cli, tmp_path):
    """The starters' own policies and grids, with the trace replaced by a synthetic one."""
    cli("new", name, tmp_path)
    file = tmp_path / "experiment.yaml"
    file.write_text(f"{file.read_text()}source: synthetic\n")
    runs = schedlab.run_experiment(file, tmp_path / "out", cores=1)
    assert runs["synthetic"].all() or name == "admission"
    assert runs.groupby("name")[next(iter(find(name).metrics))].mean().nunique() > 1
    page = (tmp_path / "out/report.html").read_text()
    assert ("Synthetic data" in page) == runs["synthetic"].any()


@pytest.mark.parametrize(
    "flags",
    [
        pytest.param("--cores 2", marks=pytest.mark.slow),
        pytest.param(
            "--profile profiles/slurm --slurm-status-command squeue --slurm-no-account",
            marks=pytest.mark.slurm,
        ),
    ],
)
def test_snakemakes_shards_give_the_local_table(root, experiment, tmp_path, flags):
    output = tmp_path / "with space; false"
    config = ["--config", f"experiment={experiment}", f"output={output}", "shards=3"]
    command = [sys.executable, "-m", "snakemake", "-s", "experiment.smk", *flags.split(), *config]
    subprocess.run(command, cwd=root, check=True, timeout=600)
    schedlab.run_experiment(experiment, tmp_path / "local", cores=1)
    assert (output / "runs.csv").read_bytes() == (tmp_path / "local/runs.csv").read_bytes()
    last_shard = max(marker.stat().st_mtime_ns for marker in output.glob("shards/*-of-3"))
    assert max(finished(output).values()) <= last_shard
