import json

import numpy as np
import pytest

import schedlab
from schedlab import workloads
from schedlab.cli.main import main
from schedlab.experiments.synthetic import model_path
from schedlab.traces import catalog
from schedlab.traces.tables import vm_cpu

KTH = model_path(catalog.dataset("kth-sp2"))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "size", "output"), [("kth-sp2", 120, "log.swf.gz"), ("planetlab", 20, "day")]
)
def test_what_is_generated_can_be_read_and_fitted_again(cli, name, size, output):
    assert cli("generate", name, "--size", size, "-o", output)["records"] == size
    described = cli("describe", output)
    assert (described["records"], described["synthetic"], described["skipped"]) == (size, True, {})
    assert cli("fit", output, "-o", "model.json")["records"] == size
    assert workloads.Model.read("model.json").source == "an unnamed trace (synthetic)"
    cli("fit", output, "-o", "model.json", "--keep-names")
    assert workloads.Model.read("model.json").source == f"{output} (synthetic)"
    assert cli("generate", "model.json", "--size", 7, "-o", output)["records"] == 7
    assert cli("describe", output)["records"] == 7


def test_a_log_may_be_ordered_by_its_days(cli, refused):
    cli("generate", KTH, "--days", 30, "--load", 0.5, "-o", "a.swf")
    assert 29 < cli("describe", "a.swf")["span_days"] <= 30
    assert cli("backfill", "a.swf")["offered_load"] == pytest.approx(0.35, rel=0.05)
    assert cli("generate", KTH, "--days", 2, "--size", 900, "-o", "a.swf")["records"] == 900
    assert cli("describe", "a.swf")["span_days"] <= 2
    assert "two of" in refused(
        "generate", KTH, "--days", 2, "--size", 9, "--load", 2, "-o", "a.swf"
    )


def test_the_seed_decides_the_bytes(cli, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        cli("generate", KTH, "--size", 200, "--seed", seed, "-o", f"{name}.swf")
    a, b, c = ((tmp_path / f"{name}.swf").read_bytes() for name in "abc")
    assert a == b != c


def test_days_are_written_as_whole_percentages_and_read_back_unchanged(tmp_path):
    model = workloads.Model.read(model_path(catalog.dataset("planetlab")))
    trace = workloads.generate(model, 12, days=3)
    workloads.write(trace, "days")
    back = schedlab.load("days")
    assert back.parts == trace.parts
    assert np.array_equal(vm_cpu.samples(back), vm_cpu.samples(trace))
    assert all(map(str.isdigit, (tmp_path / "days/day01/synthetic-000000").read_text().split()))


def test_no_file_of_the_users_is_lost(refused, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").write_text("keep")
    (tmp_path / "model.json").write_bytes(KTH.read_bytes())
    assert "Name a new folder" in refused("generate", "planetlab", "--size", 3, "-o", "mine")
    assert "this is a folder" in refused("generate", KTH, "--size", 3, "-o", "mine")
    assert "change the input" in refused("generate", "model.json", "-o", "model.json")
    assert "change the input" in refused("fit", "mine", "-o", "mine/model.json")
    assert [file.read_text() for file in (tmp_path / "mine").iterdir()] == ["keep"]


@pytest.mark.parametrize(("name", "output"), [("kth-sp2", "log.swf"), ("planetlab", "day")])
def test_too_few_records(cli, refused, name, output):
    cli("generate", name, "--size", 3, "-o", output)
    assert "too few" in refused("fit", output, "-o", "model.json")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:500], "line 1: not a model file, or a damaged one"),
        (lambda text: "[1]", "not a model file"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "from a newer schedlab"),
        (lambda text: text.replace('"version": 2, ', ""), "version is missing"),
        (lambda text: text.replace('"kind": "jobs"', '"kind": "other"'), "not 'other'"),
        (lambda text: text.replace('"repeat": 0', '"repeat": 7'), "repeat"),
        (lambda text: text.replace('"sigmas": [', '"sigmas": [-'), "needs valid"),
        (lambda text: text.replace('"cycle": [', '"cycle": [NaN, '), "cycle item 1"),
        (lambda text: json.dumps(json.loads(text) | {"parameters": {}}), "is missing"),
    ],
)
def test_a_bad_model_is_named_with_the_cause(refused, tmp_path, damage, cause):
    (tmp_path / "bad.json").write_text(damage(KTH.read_text()))
    message = refused("generate", "bad.json", "--size", 10, "-o", "log.swf")
    assert "bad.json" in message
    assert cause in message
    assert not (tmp_path / "log.swf").exists()


@pytest.mark.parametrize(
    ("name", "flag", "value", "cause"),
    [
        ("kth-sp2", "--size", 0, "size"),
        ("kth-sp2", "--size", 10**12, "size"),
        ("kth-sp2", "--size", 9_000_000, "36,500 days"),
        ("kth-sp2", "--seed", -1, "seed"),
        ("kth-sp2", "--load", "nan", "load"),
        ("planetlab", "--size", 10**6, "limit"),
    ],
)
def test_a_bad_flag_is_refused(refused, name, flag, value, cause):
    assert cause in refused("generate", name, flag, value, "-o", "out")


def test_a_program_is_declared_moldable(cli, refused):
    cli("generate", "nextflow-eager", "--size", 100, "-o", "tasks.swf")
    declared = cli("fit", "tasks.swf", "-o", "model.json", "--moldable", "1=0.9")["moldable"]
    assert (declared["1"]["parallel_fraction"], declared["1"]["assumed"]) == (0.9, True)
    assert "unknown program" in refused("fit", "tasks.swf", "-o", "m.json", "--moldable", "x=0.9")
    assert "from 0 to 1" in refused("fit", "tasks.swf", "-o", "m.json", "--moldable", "1=90")


def test_fitting_a_short_log_gives_a_note_and_a_model(cli, capsys):
    cli("generate", "kth-sp2", "--size", 100, "-o", "log.swf")
    assert main(["fit", "log.swf", "-o", "model.json"]) == 0
    assert "schedlab: note: log.swf is too short to model well" in capsys.readouterr().err
    assert workloads.Model.read("model.json").kind == "jobs"


@pytest.mark.parametrize("content", ["; Version: 2.2\n1 0 0 5 1\n", '{"format": "mine"}'])
def test_no_file_is_replaced_that_schedlab_did_not_write(refused, tmp_path, content):
    (mine := tmp_path / "mine").write_text(content)
    assert "that schedlab wrote" in refused("generate", KTH, "--size", 5, "-o", mine)
    assert "that schedlab wrote" in refused("fit", "kth-sp2", "--traces", "synthetic", "-o", mine)
    assert "it exists" in refused("generate", "planetlab", "--size", 2, "-o", mine)
    model = workloads.Model.read(KTH)
    with pytest.raises(schedlab.InputError, match="that schedlab wrote"):
        model.write(mine)
    with pytest.raises(schedlab.InputError, match="that schedlab wrote"):
        workloads.write(workloads.generate(model, 5), mine)
    assert mine.read_text() == content
