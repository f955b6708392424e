"""An installed schedlab has no manual beside it, so its help and its errors stand alone."""

import ast
import pydoc
import re
from dataclasses import replace
from functools import partial, reduce

import pytest

import schedlab
from schedlab.cli.main import COMMANDS
from schedlab.core.files import PACKAGE
from schedlab.experiments.definition import Experiment
from schedlab.experiments.studies import NAMES, find

POINTER = re.compile(r"(?<![\w/.-])(docs|examples|notebooks)/|\w\.(md|ipynb)\b|\./run\b")
IN_A_CHECKOUT = {"pipeline", "notebook", "report", "report.py"}


@pytest.fixture(scope="module")
def texts():
    """Every docstring, message and page of the code that runs outside a checkout."""
    found = []
    for file in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")]:
        if IN_A_CHECKOUT.isdisjoint(file.relative_to(PACKAGE).parts):
            text = file.read_text()
            nodes = ast.walk(ast.parse(text)) if file.suffix == ".py" else [ast.Constant(text)]
            found += [(file, str(node.value)) for node in nodes if isinstance(node, ast.Constant)]
    return found


def test_nothing_points_into_a_checkout(texts):
    assert [(file, found[0]) for file, text in texts if (found := POINTER.search(text))] == []


def test_the_help_and_the_commands_that_are_pointed_to_exist(texts):
    everything = "\n".join(text for _, text in texts)
    for name in set(re.findall(r"help\(schedlab\.([\w.]+)\)", everything)):
        assert reduce(getattr, name.split("."), schedlab).__doc__, name
    assert set(re.findall(r"`schedlab ([a-z]+)", everything)) <= set(COMMANDS)


@pytest.mark.parametrize("name", NAMES)
def test_a_studys_help_names_its_decisions_and_metrics(name):
    study, quoted = find(name), re.findall(r"`(\w+)`", getattr(schedlab, name).__doc__)
    wanted = {*study.metrics, *study.other_metrics, *(each.name for each in study.decisions)}
    assert wanted - set(quoted) == set()
    assert f"help(schedlab.{name})" in schedlab.__doc__
    assert "Alias for field" not in pydoc.render_doc(getattr(schedlab, name).views)


def test_a_views_help_explains_its_fields():
    assert "float: their demand; it may exceed 1" in pydoc.render_doc(schedlab.consolidation.Host)


def test_the_help_has_every_key_of_an_experiment_file():
    assert [
        k for k in Experiment.model_fields if f"`{k}`" not in schedlab.run_experiment.__doc__
    ] == []


def test_the_first_steps_run(monkeypatch, capsys):
    """One short log and one rival take the place of the suite, which takes far longer."""
    suite = schedlab.suite_for("backfilling")
    small = replace(suite, rivals={"EASY": suite.rivals["EASY"]})
    log = schedlab.load("kth-sp2", "synthetic").windows(20)[0]
    quick = partial(schedlab.benchmark, traces=log, suite=small, processes=1)
    monkeypatch.setattr(schedlab, "benchmark", quick)
    monkeypatch.setattr(schedlab, "load", partial(schedlab.load, traces="synthetic"))
    exec("\n".join(re.findall(r"^    (.*)", schedlab.__doc__, re.M)), {"__name__": "__main__"})
    assert "against the strongest rival" in capsys.readouterr().out
