"""Cached results are used again, and only while their arguments and their code are the same."""

import os
import shutil
import threading
from dataclasses import replace

import pandas as pd
import pytest

import schedlab
from schedlab.core import sources
from schedlab.core.files import PACKAGE
from schedlab.evidence import mean_interval
from schedlab.experiments import cache
from schedlab.traces.tables import jobs


@pytest.fixture(autouse=True)
def fresh(tmp_path, monkeypatch):
    monkeypatch.setenv("SCHEDLAB_DATA", str(tmp_path))


def written():
    return {file: file.stat().st_mtime_ns for file in cache.folder().glob("*/*")}


@pytest.fixture
def log():
    rows = {"job": ["a", "b"], "submit_s": 0, "run_s": 10, "request_s": 10, "cores": 2}
    return jobs.clean("toy", "toy", pd.DataFrame(rows), cores=2)


def test_a_second_call_computes_nothing(log):
    def everything():
        return (
            schedlab.cached_map(mean_interval, [([1, 2, k],) for k in (3, 6, 9, 3, 12)]),
            schedlab.cached(schedlab.simulate, "backfilling", log).tables["jobs"].to_json(),
            schedlab.sweep("backfilling", log, {"cores": [2, 4]}, resume=True).to_json(),
        )

    first, files = everything(), written()
    assert [estimate.value for estimate in first[0]] == [2, 3, 4, 2, 5]
    assert len(files) == 4 + 1 + 2
    assert (everything(), written()) == (first, files)


def test_other_arguments_give_another_result(log):
    def wait(trace, **options):
        return schedlab.cached(schedlab.simulate, "backfilling", trace, **options).metrics[
            "mean_wait_s"
        ]

    shorter = replace(log, table=log.table.assign(run_s=4.0))
    assert [wait(log), wait(log, cores=4), wait(shorter)] == [5, 0, 2]
    assert schedlab.cached(schedlab.simulate, "backfilling", replace(log, synthetic=True)).synthetic
    assert wait(log) == schedlab.simulate("backfilling", log).metrics["mean_wait_s"]


def test_a_users_function_is_computed_again_when_its_values_or_its_arguments_change(tmp_path):
    def scaled(factor):
        return lambda path: factor * int(path.read_text())

    (file := tmp_path / "number").write_text("5")
    assert [schedlab.cached(scaled(k), file) for k in (2, 3, 2)] == [10, 15, 10]
    assert len(written()) == 2
    file.write_text("100")
    assert schedlab.cached(scaled(2), file) == 200


@pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")
def test_a_result_of_a_users_policy_is_not_kept(log, monkeypatch):
    def guess(job):
        return float(os.environ["GUESS"])

    for seconds in (3, 7):
        monkeypatch.setenv("GUESS", str(seconds))
        result = schedlab.cached(schedlab.simulate, "backfilling", log, predictor=guess)
        assert set(result.tables["jobs"]["prediction_s"]) == {seconds}


def test_an_entry_that_was_cut_short_is_computed_again():
    assert schedlab.cached(mean_interval, [1, 3]).value == 2
    [file] = written()
    file.write_bytes(file.read_bytes()[:20])
    assert schedlab.cached(mean_interval, [1, 3]).value == 2


def test_code_that_cannot_be_tracked_is_refused():
    lock = threading.Lock()
    with pytest.raises(schedlab.InputError, match="is stale"):
        schedlab.cached(lambda: lock.locked())


@pytest.mark.parametrize(
    ("edited", "again"),
    [
        ("_kernel/engine.py", True),
        ("datacenter.yaml", True),
        ("report/plots.py", False),
        ("report/claims.py", False),
    ],
)
def test_only_an_edit_to_what_simulates_does_so_again(tmp_path, monkeypatch, edited, again):
    copy = shutil.copytree(PACKAGE, tmp_path / "schedlab", ignore=shutil.ignore_patterns("__py*"))
    monkeypatch.setattr(sources, "PACKAGE", copy)
    before = sources.version_of("schedlab.consolidation")
    with (copy / "consolidation" / edited).open("a") as file:
        file.write("# edited\n")
    assert (sources.version_of("schedlab.consolidation") != before) == again
