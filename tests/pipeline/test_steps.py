"""The pipeline's checks, each shown to fail."""

import json
import os
import subprocess
import sys
from unittest import mock

import pytest
import yaml

from schedlab import InputError
from schedlab.pipeline import cells, notebook, plan, reference, verification


@pytest.fixture
def config(root, monkeypatch):
    monkeypatch.chdir(root)
    files = [root / "config/config.yaml", *root.glob("config/studies/*.yaml")]
    return {key: value for file in files for key, value in yaml.safe_load(file.read_text()).items()}


def mappings(config):
    yield config
    for value in config.values():
        if isinstance(value, dict):
            yield from mappings(value)


def test_a_mistyped_key_is_an_error_at_every_level(config):
    plan.validate(config)
    for level in list(mappings(config)):
        level["typo"] = 1
        with pytest.raises(InputError, match="typo"):
            plan.validate(config)
        del level["typo"]


@pytest.mark.parametrize(
    ("file", "rerun"),
    [
        ("admission/_kernel/engine.py", {"admission"}),
        ("green/report/plots.py", {"green"}),
        ("consolidation/report/plots.py", {"consolidation"}),
        # The workload models are judged by running this engine on what they generate.
        ("consolidation/datacenter.yaml", {"consolidation", "workloads"}),
    ],
)
def test_a_studys_code_is_an_input_only_of_the_notebooks_that_use_it(config, file, rerun):
    planned = plan.Plan(config | {"traces": "synthetic"})
    assert {s for s in planned.studies if f"src/schedlab/{file}" in planned.code(s)} == rerun


def test_a_path_that_a_shell_would_expand_never_reaches_slurm(root):
    schema = yaml.safe_load((root / "config/sharding.schema.yaml").read_text())
    plan.check({"experiment": "my runs/a.yaml", "output": "out"}, schema)
    with pytest.raises(InputError, match=r"config\.output"):
        plan.check({"experiment": "a.yaml", "output": "$(date)"}, schema)


def test_a_mistyped_notebook_parameter_is_an_error(root, tmp_path):
    source = str(root / "notebooks/01-consolidation.ipynb")
    with pytest.raises(InputError, match="Did you mean 'shuffles'"):
        notebook.notebook(source, str(tmp_path / "out.ipynb"), '{"shufles": 1}', "1")


def test_notebooks_are_clean_and_their_defaults_are_the_configs(config, root):
    for file in root.glob("notebooks/*.ipynb"):
        cells = json.loads(file.read_text())["cells"]
        assert not any(cell.get("outputs") for cell in cells), file
        if study := config.get(file.stem.partition("-")[2]):
            (cell,) = (c for c in cells if "parameters" in c["metadata"].get("tags", []))
            defaults = {}
            exec("".join(cell["source"]), {}, defaults)
            common = {"traces": "auto", "scale": "auto", "seed": 0, "output": None}
            assert defaults == common | study, file


def test_each_experiment_needs_only_the_setup(root, tmp_path):
    """A quick run does not make jobs of them, so it would not show a name that they lack."""
    for file in root.glob("notebooks/*.ipynb"):
        for name in cells.experiments_in(file):
            own = {"parameters", "setup", f"experiment:{name}"}
            code = (text for tags, text in cells.code_cells(file) if own & set(tags))
            (tmp_path / f"{file.stem}-{name}.py").write_text("\n".join(code))
    assert len(list(tmp_path.iterdir())) > 10
    undefined = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", tmp_path]
    assert subprocess.run([*undefined, "--no-cache"]).returncode == 0


def test_an_experiment_runs_its_own_cells_and_the_setup_alone(tmp_path):
    def cell(text, *tags):
        return {"cell_type": "code", "metadata": {"tags": tags}, "source": [text]}

    file, seen = tmp_path / "toy.ipynb", tmp_path / "seen"
    listed = [
        cell("size = 1", "parameters"),
        cell("twice = 2 * size", "setup"),
        cell("1 / 0"),
        cell("1 / 0", "experiment:other"),
        cell("found = twice + 1", "experiment:mine"),
        cell(
            f"import pathlib; pathlib.Path({str(seen)!r}).write_text(str(found))", "experiment:mine"
        ),
    ]
    file.write_text(json.dumps({"cells": listed}))
    assert cells.experiments_in(file) == ["other", "mine"]
    with mock.patch.dict(os.environ):
        cells.experiment(str(file), "mine", '{"size": 5}', "1")
    assert seen.read_text() == "11"


def results(folder, saving=0.3, verdict="holds", energies=(10, 20, 30), study="toy", **run):
    (folder / study).mkdir(parents=True)
    rows = "".join(f"a,thr:{n},{energy}\n" for n, energy in enumerate(energies))
    (folder / study / "engine.csv").write_text(f"method,setting,energy_kwh\n{rows}")
    estimate = {"role": "main", "estimate": "saving", "value": saving}
    estimate |= {"low": saving - 0.02, "high": saving + 0.02}
    claim = {"id": f"{study}-1", "verdict": verdict, "estimates": [estimate]}
    summary = {"synthetic": False, "scale": "default", "claims": [claim], **run}
    (folder / study / "summary.json").write_text(json.dumps(summary))
    return str(folder)


def test_verify_says_apart_whether_a_run_agrees_and_whether_it_is_identical(tmp_path, capsys):
    kept = results(tmp_path / "kept")
    results(tmp_path / "kept", study="another")  # which the new runs leave out
    verification.verify(results(tmp_path / "same"), kept)
    assert "are identical" in capsys.readouterr().out
    verification.verify(results(tmp_path / "rounded", 0.31, energies=(10, 20.2, 30)), kept)
    printed = capsys.readouterr().out
    assert "not identical. These differ: toy/engine.csv" in printed and "agrees" in printed


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"saving": 0.33}, "toy-1: saving is 0.33, was 0.3"),
        ({"saving": float("nan")}, "toy-1: saving is nan"),
        ({"verdict": "not tested"}, "toy-1: the verdict is not tested, was holds"),
        ({"energies": (10.1, 20.2, 30.3)}, "in most small runs, energy_kwh moved by +0.99%"),
        ({"energies": (10, 20, "")}, "1 of the reference's small runs are missing"),
        ({"energies": (10, 20, 33)}, "energy_kwh moved by +9.1% under thr:2"),
    ],
)
def test_verify_names_what_moved(tmp_path, capsys, change, message):
    with pytest.raises(InputError, match="disagrees"):
        verification.verify(results(tmp_path / "new", **change), results(tmp_path / "kept"))
    assert message in capsys.readouterr().out


@pytest.mark.parametrize("step", [verification.verify, reference.reference])
def test_synthetic_and_quick_runs_have_no_part_in_the_reference(tmp_path, step):
    with pytest.raises(InputError, match="ran on synthetic"):
        step(results(tmp_path / "new", synthetic=True), results(tmp_path / "kept"))
    with pytest.raises(InputError, match="scale: quick"):
        step(results(tmp_path / "quick", scale="quick"), str(tmp_path / "kept"))
    assert (tmp_path / "kept/toy/summary.json").exists()


def test_a_reference_is_not_made_from_pieces(tmp_path):
    new = results(tmp_path / "new")
    (tmp_path / "new/run.json").write_text('{"in_one_piece": false}')
    with pytest.raises(InputError, match="not made in one run"):
        reference.reference(new, results(tmp_path / "kept"))
