"""A notebook takes stored runs only for the parameters and the code that made them."""

import pandas as pd
import pytest

from schedlab import InputError, notebook
from schedlab.notebook import starting

PARAMETERS = {"traces": "auto", "scale": "auto", "seed": 0, "output": None, "datasets": ["kth-sp2"]}


@pytest.fixture
def start(tmp_path, monkeypatch):
    (tmp_path / "config/studies").mkdir(parents=True)
    (tmp_path / "config/studies/toy.yaml").write_text("toy: {datasets: []}")
    monkeypatch.setattr(starting, "checkout", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    with pd.option_context("display.float_format", None):
        yield lambda **changes: notebook.start("01-toy", PARAMETERS | changes)


def simulate(start, output, answer, scale="default"):
    report = start(scale=scale, traces="real", output=output)
    runs(report, answer)(3)
    report.finish()


def runs(report, answer=None):
    @report.stored
    def simulated(size):
        return size * answer

    return simulated


def test_a_reader_gets_their_own_runs_or_else_the_reference(start):
    with pytest.raises(InputError, match="no stored runs"):
        start()
    simulate(start, "results/reference", 1)
    assert runs(start())(3) == 3
    simulate(start, "results", 2)
    assert runs(start())(3) == 6
    simulate(start, "results", 5, "quick")  # which leaves none
    assert runs(start())(3) == 3


def test_other_parameters_arguments_or_code_get_no_stored_answer(start):
    simulate(start, "results/reference", 1)
    with pytest.raises(InputError, match="no stored runs have these parameters"):
        start(seed=1)
    with pytest.raises(InputError, match="are of real traces"):
        start(traces="synthetic")
    with pytest.raises(InputError, match="not those of the stored runs"):
        runs(start())(4)

    @start().stored
    def simulated(size):
        return size + 1

    with pytest.raises(InputError, match="not those of the stored runs"):
        simulated(3)


SETTING = [1]


def helper():
    return SETTING[0]


def test_an_edit_to_a_helper_or_its_variable_is_noticed(start, monkeypatch):
    def made(report):
        @report.stored
        def simulated():
            return [helper() for _ in range(1)]

        return simulated

    simulating = start(scale="default", traces="real", output="results")
    assert made(simulating)() == [1]
    simulating.finish()
    assert made(start())() == [1]
    for name, edited in {"SETTING": [2], "helper": lambda: 2}.items():
        with monkeypatch.context() as notebook_:
            notebook_.setitem(globals(), name, edited)
            with pytest.raises(InputError, match="not those of the stored runs"):
                made(start())()
            assert made(simulating)() == [2]


def test_reading_writes_nothing(start, tmp_path):
    simulate(start, "results/reference", 1)
    before = sorted(tmp_path.rglob("*"))
    report = start()
    report.table("a", pd.DataFrame({"a": [1]}))
    report.finish()
    assert sorted(tmp_path.rglob("*")) == before
