"""The two promises: stored files keep opening, and public names keep existing.

The files here were written by earlier releases. Add new ones; never edit these.
"""

import json
import shutil
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

import schedlab
from schedlab.admission import Priors
from schedlab.backfilling import Cluster
from schedlab.consolidation import Datacenter
from schedlab.experiments.definition import Experiment
from schedlab.experiments.studies import NAMES, find
from schedlab.pipeline.ledger import claims_in
from schedlab.preference import Testbed
from schedlab.traces.tables.jobs import clean

HERE = Path(__file__).parent


@pytest.mark.parametrize("model", ["jobs-model-1.json", "vm-model-1.json"])
def test_models(cli, tmp_path, model):
    cli("generate", HERE / model, "--size", 50, "-o", tmp_path / "out")
    described = cli("describe", tmp_path / "out")
    assert (described["records"], described["synthetic"]) == (50, True)


def test_an_experiment_still_gives_the_columns_of_its_stored_results(tmp_path):
    schedlab.run_experiment(HERE / "experiment-1.yaml", tmp_path, cores=1)
    for table in ("runs.parquet", "comparison.parquet"):
        old, new = (pd.read_parquet(folder / table) for folder in (HERE / "results-1", tmp_path))
        assert (set(old) - set(new), len(old)) == (set(), len(new))
    old, new = (
        json.loads((f / "manifest.json").read_text()) for f in (HERE / "results-1", tmp_path)
    )
    assert old.keys() <= new.keys()


@pytest.mark.parametrize("record", [None, "written-1.json"])
def test_a_sweep_goes_on_in_a_stored_folder(tmp_path, record):
    folder = shutil.copytree(HERE / "results-1", tmp_path / "out")
    if record:
        shutil.copy(HERE / record, folder / ".written.json")
    assert len(schedlab.run_experiment(HERE / "experiment-1.yaml", folder, cores=1)) > 0


def test_a_stored_sweep_with_the_former_names_goes_on_under_the_present_ones(tmp_path):
    folder = shutil.copytree(HERE / "results-1-workflows", tmp_path / "out")
    old = pd.read_parquet(folder / "runs.parquet")
    new = schedlab.run_experiment(HERE / "experiment-1-workflows.yaml", folder, cores=1)
    assert (old["policy"].tolist(), new["order"].tolist()) == (["fcfs", "heft"], ["fcfs", "rank"])
    assert new["makespan_s"].tolist() == pytest.approx(old["makespan_s"].tolist())
    again = schedlab.run_experiment(HERE / "experiment-2.yaml", tmp_path / "again", cores=1)
    pd.testing.assert_frame_equal(again, new)


@pytest.mark.parametrize(
    ("study", "old", "new", "value"),
    [
        ("admission", "capacity", "cores", 77),
        ("consolidation", "place", "placement", "thrifty"),
        ("green", "policy", "placement", "best-fit"),
        ("workflows", "policy", "order", "sjf"),
    ],
)
def test_only_an_experiment_file_of_version_1_has_the_former_names(study, old, new, value):
    rest = {"study": study, "policies": {"a": {}}, "baseline": "a"}
    assert Experiment(**rest, grid={old: value}).points() == [("a", {new: value})]
    with pytest.raises(schedlab.InputError, match="the same option"):
        Experiment(**rest, grid={old: value, new: value})
    with pytest.raises(schedlab.InputError, match=f"unknown option '{old}'"):
        Experiment(**rest, grid={old: value}, version=2)


def test_a_run_replaces_a_stored_one_and_has_its_keys(cli, tmp_path):
    folder = shutil.copytree(HERE / "run-1", tmp_path / "out")
    cli("backfill", HERE.parent / "traces/cases/swf-overrun.swf", "-o", folder)
    old, new = (json.loads((f / "result.json").read_text()) for f in (HERE / "run-1", folder))
    assert old.keys() <= new.keys()


def test_settings_files_and_summaries():
    large, small = Datacenter.read(HERE / "datacenter-2.yaml").host_types
    assert (large.hosts, large.wake_j, small.count) == (["esx1", "esx2"], 20000, 3)
    cluster = Cluster.read(HERE / "cluster-1.yaml")
    assert (cluster.partitions[0].also, cluster.priority.shares) == (["debug"], {"0042": 2})
    assert [outage.announced for outage in cluster.outages] == [True, False]
    newer = Cluster.read(HERE / "cluster-2.yaml")
    assert (cluster.priority.algorithm, newer.priority.algorithm) == ("classic", "fair-tree")
    assert (newer.partitions[0].nodes[0].busy_w, newer.outages[0].nodes) == (3000, 2)
    machines = schedlab.workflows.Machines.read(HERE / "machines-1.yaml")
    assert (machines.bandwidth_mb_per_s, machines.machines[1].runtime_s) == (10, {"mAdd": 2.5})
    assert Priors.read(HERE / "priors-1.yaml").mu_rate == 2
    assert Testbed.read(HERE / "platforms-1.yaml").platforms[2].boot_s == 120
    old, new, newest = (claims_in(HERE / f"summary-{version}.json")[0] for version in (1, 2, 3))
    assert (new["finding"], newest["origin"], newest["verdict"]) == ("", "ours", "inconclusive")
    assert (old["id"], old["setting"], old["estimates"]) == ("telemetry-1", "", [])
    assert (new["setting"], new["estimates"][0]["value"]) == ("substitute", new["measured"])


def surface():
    """Every public name, with the fields of the options and views among them."""
    names = set()
    others = ("", ".environments", ".evidence", ".workloads", ".telemetry")
    for package in (*others, *(f".{name}" for name in NAMES)):
        module = import_module(f"schedlab{package}")
        for name in module.__all__:
            thing = getattr(module, name)
            fields = getattr(thing, "model_fields", None) or getattr(thing, "_fields", ())
            names |= {f"{module.__name__}.{name}{end}" for end in ("", *(f".{f}" for f in fields))}
    for study in map(find, NAMES):
        names |= {f"{study.name} --{d.name} {key}" for d in study.decisions for key in d.builtins}
    return names


def test_the_public_surface_changes_only_on_purpose():
    """A name leaves `public.txt` only with an upgrade step in the changelog."""
    assert surface() == set((HERE / "public.txt").read_text().splitlines())


def result_names():
    """The metrics and columns of each study, under the options that add any."""
    jobs = [{"workflow": "w", "task": "t", "runtime_s": 90}]
    job = {"submit_s": 0, "run_s": 1, "cores": 1, "wait_s": 0, "partition": "a", "queue": "b"}
    jobs_of_a_site = clean("toy", "toy", pd.DataFrame([job]), cores=1)
    on_nodes = clean("toy", "toy", pd.DataFrame([job | {"gpus": 1, "memory_mb": 1}]), cores=1)
    node = {"count": 2, "cores": 1, "gpus": 1, "memory_mb": 1, "idle_w": 1, "busy_w": 2}
    site = {"cluster": {"partitions": [{"name": "a", "nodes": [node]}]}}
    runs = [
        ("consolidation", "planetlab/day01", {}),
        ("backfilling", "kth-sp2", {}),
        ("backfilling", jobs_of_a_site, {}),
        ("backfilling", on_nodes, site | {"carbon": schedlab.load("carbon-nl", "synthetic")}),
        ("green", "google-2011", {}),
        ("admission", None, {"days": 1, "runs": 2}),
        *(("preference", "gavel", {"tasks": 10, "mode": mode}) for mode in ("tasks", "aggregated")),
        *(
            ("workflows", schedlab.workflows.from_tasks(jobs), options)
            for options in ({"autoscaler": "react"}, {"placement": "taskflow"}, {"planner": "heft"})
        ),
    ]
    for study, trace, options in runs:
        loaded = schedlab.load(trace, "synthetic") if isinstance(trace, str) else trace
        result = schedlab.simulate(study, loaded, **options)
        assert set(result.metrics) <= {*find(study).metrics, *find(study).other_metrics}
        yield from (f"{study} metrics {key}" for key in result.metrics)
        for name, table in result.tables.items():
            yield from (f"{study} tables {name} {column}" for column in table)


def test_metrics_and_columns_change_only_on_purpose():
    """A line may be added to `results.txt`, and is then kept for ever."""
    assert set(result_names()) == set((HERE / "results.txt").read_text().splitlines())
