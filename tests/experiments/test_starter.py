"""`schedlab new`. Each starter's experiment is run in `test_experiment.py`."""

import shlex
from pathlib import Path

import pytest

from schedlab.cli.main import main
from schedlab.experiments import suites
from schedlab.experiments.experiment import read_experiment
from schedlab.experiments.studies import NAMES


class CheckedError(Exception):
    """A benchmark has checked its method, and would now load its traces."""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("study", NAMES)
def test_the_printed_commands_fit_the_files(cli, monkeypatch, study):
    def stop(*_, **__):
        raise CheckedError

    move, run, sweep, benchmark = map(shlex.split, cli("new", study, "my study")["commands"])
    assert move == ["cd", "my study"]
    monkeypatch.chdir(move[1])
    assert sorted(file.name for file in Path().iterdir()) == ["experiment.yaml", "policy.py"]
    assert not any("examples" in file.read_text() for file in Path().iterdir())
    assert Path("policy.py") in read_experiment(sweep[2]).files()

    monkeypatch.setattr(suites, "divided", stop)
    with pytest.raises(CheckedError):
        main(benchmark[1:])
    # The command reads its trace once it has checked its options.
    monkeypatch.setattr("schedlab.cli.simulate.trace_from", stop)
    monkeypatch.setattr("schedlab.cli.simulate.simulate", stop)
    with pytest.raises(CheckedError):
        main(run[1:])
    tried = next(word for word in benchmark if word.startswith("policy.py:"))
    assert tried in " ".join(run)
    assert tried in Path(sweep[2]).read_text()


def test_the_default_is_the_working_folder(capsys):
    assert main(["new", "green"]) == 0
    printed = capsys.readouterr().out
    assert "  schedlab sweep experiment.yaml" in printed
    assert "  cd " not in printed


@pytest.mark.parametrize("name", ["policy.py", "experiment.yaml"])
def test_nothing_is_overwritten_or_left_half_done(cli, refused, name):
    Path(name).write_text("mine")
    assert f"{name}: it exists" in refused("new", "green")
    assert {file.name: file.read_text() for file in Path().iterdir()} == {name: "mine"}
    Path(name).unlink()
    Path(name).symlink_to("gone")
    assert "it exists" in refused("new", "green")
    assert list(Path().iterdir()) == [Path(name)]
    Path(name).unlink()
    assert all(Path(file).read_text() for file in cli("new", "green")["files"])


def test_mistakes(refused):
    assert "backfilling" in refused("new", "backfill", "mine")
    assert not Path("mine").exists()
    Path("mine").touch()
    assert "Name a folder" in refused("new", "green", "mine")
