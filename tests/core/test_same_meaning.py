"""A policy means the same wherever it lives, and however it is run."""

import functools
import importlib
import random
import sys
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab.consolidation.policies import PLACEMENT
from schedlab.core.policy.loading import SlowPolicyWarning
from schedlab.green.policies import PLACEMENT as GREEN_PLACEMENT
from schedlab.green.subcells import on_machines
from schedlab.traces.tables import jobs

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")

SIGN = -1


class InPython:
    """An object is never compiled, and never declared symmetric."""

    def __init__(self, function):
        self.function = function

    def __call__(self, view):
        return self.function(view)


@pytest.fixture(scope="module")
def log():
    """A long queue, in which only some late jobs are wide."""
    rng = np.random.default_rng(0)
    cores = np.where(np.arange(400) % 100 == 99, 16, rng.integers(1, 8, 400))
    rows = {"job": range(400), "submit_s": np.arange(400) * 5, "run_s": rng.integers(1, 99, 400)}
    table = pd.DataFrame(rows).assign(request_s=100, cores=cores, user="ann")
    return jobs.clean("toy", "toy", table.astype({"job": str}), cores=16)


def starts(log, order):
    result = schedlab.simulate("backfilling", log, order=order, head="order")
    return result.tables["jobs"]["start_s"].tolist()


@pytest.mark.parametrize(
    "order",
    [
        lambda job: job.cores**SIGN,
        lambda job: job.cores**SIGN if job.cores > 8 else 0.01,  # in a rare branch
        lambda job: (job.cores * 10**18) % 7 + (job.cores * 10**18 * 100) % 11,  # it overflows
        lambda job: job.cores**SIGN + 0 * random.random(),  # draws do not hide it
    ],
)
def test_what_numba_would_misread_is_left_to_python(log, order):
    with pytest.warns(SlowPolicyWarning, match="where Python answers"):
        found = starts(log, order)
    assert found == starts(log, InPython(order))


def test_an_assert_with_a_message_is_compiled_and_still_holds(log, tmp_path):
    (file := tmp_path / "mine.py").write_text(  # pytest would rewrite these lines in a test
        "def check(cores, widest):\n"
        "    assert cores > 0, 'only %d cores' % cores\n"
        "    assert cores <= widest, f'{cores:.1f} cores'\n"
        "def order(job, widest=16.0):\n"
        "    assert job.user >= 0, f'no user for {job.request_s:.0f} s'\n"
        "    check(job.cores, widest)\n"
        "    return job.request_s"
    )
    with warnings.catch_warnings(action="error", category=SlowPolicyWarning):
        assert starts(log, f"{file}:order") == starts(log, lambda job: job.request_s)
        with pytest.raises(schedlab.InputError, match=r"AssertionError at line 3: 16\.0 cores"):
            starts(log, f"{file}:order:8")


def test_a_file_that_is_never_the_same_twice_is_started_again_only_once(log, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import time\nSTAMP, SIGN = time.time(), -1\n"
        "def order(job):\n    return job.cores**SIGN if job.cores > 8 else 0.01 + 0 * STAMP"
    )
    plain = InPython(lambda job: 1 / job.cores if job.cores > 8 else 0.01)
    assert starts(log, f"{file}:order") == starts(log, plain)


def test_a_named_int_parameter_is_dialled_in_whole_numbers(log):
    def order(job, sign=1.0, step: int = 1):
        return sign * (job.cores // step)

    method = {"order": schedlab.Dial(order, 1, 8, parameter="step")}
    tuner = schedlab.Tuner("backfilling", log, cores=1)
    found = tuner.search({"mine": method}, [schedlab.Goal("mean_wait_s")])["mine"]
    assert {1, 4, 8} <= {each["order"][1]["step"] for each in found.settings} <= set(range(9))


@pytest.mark.parametrize("given", [1.9, {"step": 1.9}])
def test_an_int_parameter_refuses_a_fraction(log, given):
    def order(job, step: int = 1):
        return job.cores // step

    with pytest.raises(schedlab.InputError, match=r"whole number as its step, not 1\.9"):
        starts(log, (order, given))
    assert starts(log, (order, {"step": 2.0})) == starts(log, lambda job: job.cores // 2)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (folder := tmp_path / "site-packages").mkdir()
    (folder / "placements.py").write_text(
        "def last_host(candidate):\n    return -candidate.host\n"
        "def by_task(candidate):\n    return (candidate.machine + candidate.task) % 7\n"
        "SIGN, asked = 1, []\n"
        "def signed(job):\n    return SIGN * job.cores\n"
        "def counting(job):\n    asked.append(0)\n    return len(asked) % 7\n"
    )
    monkeypatch.syspath_prepend(folder)
    yield importlib.import_module("placements")
    del sys.modules["placements"]


def test_an_installed_policy_reaches_workers_as_it_is_in_memory(log, installed):
    def waits(order):
        runs = schedlab.sweep("backfilling", log, {"order": order}, seeds=range(3), cores=2)
        return set(runs["mean_wait_s"])

    installed.SIGN = -1
    assert waits(installed.signed) == waits(lambda job: -job.cores)
    assert len(waits(installed.counting)) == 1


def run(study, placement):
    if study == "green":
        trace, options = schedlab.load("google-2011", "synthetic"), {}
        trace = on_machines(trace, np.arange(12))
    else:
        trace, options = schedlab.load("planetlab/day01", "synthetic"), {"hosts": 20}
        trace = replace(trace, table=trace.table.head(12))
    return schedlab.simulate(study, trace, placement=placement, **options).metrics["energy_kwh"]


@pytest.mark.parametrize(
    ("study", "decision", "name"),
    [("consolidation", PLACEMENT, "last_host"), ("green", GREEN_PLACEMENT, "by_task")],
)
def test_an_installed_or_built_in_placement_takes_the_exact_path(
    installed, monkeypatch, study, decision, name
):
    policy = getattr(installed, name)
    exact = run(study, InPython(policy))
    assert run(study, policy) == exact

    def broken_promise(candidate):
        return policy(candidate)

    assert run(study, schedlab.symmetric(broken_promise)) != exact

    @functools.wraps(broken_promise)
    def wrapper(candidate):
        return policy(candidate)

    assert run(study, wrapper) == exact

    monkeypatch.setitem(decision.declared, name.replace("_", "-"), None)
    decision.builtin("a test")(policy)
    assert run(study, name.replace("_", "-")) == exact
