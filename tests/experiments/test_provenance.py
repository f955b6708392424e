"""A number belongs to the code, the settings and the data that made it."""

import functools
import importlib
import inspect
import json
import os
import random
import shutil
import sys
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

import schedlab
from schedlab import InputError
from schedlab.consolidation import datacenter
from schedlab.traces.tables import jobs

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")

# One core, on which a job of 30 s and one of 10 s wait for the first to end at 10 s.
ROWS = {"job": list("abc"), "submit_s": [0, 1, 1], "run_s": [10, 30, 10], "cores": 1}
SHORT_FIRST, LONG_FIRST = 28 / 3, 48 / 3  # the mean wait


@pytest.fixture
def log():
    return jobs.clean("toy", "toy", pd.DataFrame(ROWS).assign(request_s=ROWS["run_s"]), cores=1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("signs.py").write_text("SIGN = 1\ndef signed(x):\n    return SIGN * x\n")
    Path("mine.py").write_text(
        "import signs\ndef order(job):\n    return signs.signed(job.request_s)\n"
    )
    yield
    for name in ("mine", "signs"):
        sys.modules.pop(name, None)


def waits(log, order, **settings):
    grid = {"order": order, "head": "order"}
    runs = schedlab.sweep("backfilling", log, grid, seeds=range(3), resume="kept", **settings)
    return set(runs["mean_wait_s"])


def wait(log, order):
    return schedlab.simulate("backfilling", log, order=order, head="order").metrics["mean_wait_s"]


def test_a_constant_behind_another_function_is_read_anew(log):
    notebook = {"__name__": "__main__"}
    exec(
        "SIGN = 1\ndef inner(x):\n    return SIGN * x\ndef outer(x):\n    return inner(x)\n"
        "def order(job):\n    return outer(job.request_s)",
        notebook,
    )
    for notebook["SIGN"], expected in ((1, SHORT_FIRST), (-1, LONG_FIRST), (1, SHORT_FIRST)):
        assert {wait(log, notebook["order"])} == waits(log, notebook["order"]) == {expected}


def test_an_imported_policy_runs_as_it_is_in_memory_on_every_core(log):
    mine = importlib.import_module("mine")
    assert {wait(log, mine.order)} == waits(log, mine.order, cores=2) == {SHORT_FIRST}
    mine.signs.SIGN = -1
    assert {wait(log, mine.order)} == waits(log, mine.order, cores=2) == {LONG_FIRST}
    Path("mine.py").write_text("def order(job):\n    return job.request_s\n")
    assert waits(log, mine.order, cores=2) == {LONG_FIRST}
    assert waits(log, importlib.reload(mine).order, cores=2) == {SHORT_FIRST}


def test_an_edit_beside_a_policy_file_is_noticed(log):
    assert waits(log, "mine.py:order") == {SHORT_FIRST}
    Path("signs.py").write_text("SIGN =-1\ndef signed(x):\n    return SIGN * x\n")
    assert waits(log, "mine.py:order") == {LONG_FIRST}


def test_an_edit_to_a_file_that_a_policy_opens_is_noticed(log):
    for sign, expected in (("1", SHORT_FIRST), ("-1", LONG_FIRST)):
        Path("sign.txt").write_text(sign)
        assert waits(log, lambda job: int(Path("sign.txt").read_text()) * job.request_s) == {
            expected
        }


@pytest.mark.parametrize("cores", [1, 2])
def test_an_edit_during_a_sweep_reaches_none_of_its_runs(log, cores):
    def edits(result):
        Path("mine.py").write_text("def order(job):\n    return -job.request_s\n")
        return 0

    assert waits(log, "mine.py:order", metrics=[edits], cores=cores) == {SHORT_FIRST}
    assert waits(log, "mine.py:order", metrics=[edits], cores=cores) == {LONG_FIRST}


def test_an_edit_to_the_shipped_datacenter_is_noticed(tmp_path, monkeypatch):
    shipped = Path(datacenter.__file__).with_name("datacenter.yaml")
    copied = Path(shutil.copy(shipped, tmp_path))
    monkeypatch.setattr(datacenter, "__file__", str(tmp_path / "options.py"))
    day = schedlab.load("planetlab/day01", "synthetic")

    def energy():
        runs = schedlab.sweep("consolidation", day, {"framework": "npa"}, resume="kept")
        return runs["energy_kwh"].item()

    before = energy()
    copied.write_text(copied.read_text().replace("135]", "235]"))
    assert energy() - before == pytest.approx(400 * 100 * 24 / 1000)


def test_admission_notices_an_edit_to_a_traces_table():
    trace = schedlab.load("alibaba-dlrm", "synthetic")
    options = {"cores": 10**8, "policy": "mean:1e8", "days": 2}
    before = schedlab.simulate("admission", trace, **options).metrics["utilization"]
    trace.table["cores"] *= 2
    after = schedlab.simulate("admission", trace, **options).metrics["utilization"]
    assert after == pytest.approx(2 * before)


def make_order(sign):
    def order(job):
        return sign * job.request_s

    return order


@pytest.mark.parametrize(
    ("orders", "labels"),
    [
        ([make_order(1), make_order(-1)], ["order:sign=1", "order:sign=-1"]),
        ([lambda job: job.request_s, lambda job: -job.request_s], ["<lambda>", "<lambda> #2"]),
        ({"short": "sjbf", "long": make_order(-1)}, ["short", "long"]),
    ],
)
def test_policies_that_differ_never_share_a_label(log, orders, labels):
    runs = schedlab.sweep("backfilling", log, {"order": orders, "head": "order"}, cores=1)
    compared = schedlab.compare(runs, "order", labels[0], ["mean_wait_s"])
    assert compared["order"].tolist() == labels
    assert compared["mean"].tolist() == [SHORT_FIRST, LONG_FIRST]


def test_nor_do_traces(log):
    other = replace(log, table=log.table.head(2))
    runs = schedlab.sweep("backfilling", [log, other, replace(log)], cores=1)
    assert runs["trace"].tolist() == ["toy", "toy #2", "toy"]


def test_a_policy_that_cannot_be_copied_is_run_here_and_not_kept(log):
    lock = threading.Lock()

    def order(job):
        with lock:
            return job.request_s

    with pytest.warns(UserWarning, match="order cannot be copied"):
        assert waits(log, [order, "sjbf"], cores=2) == {SHORT_FIRST}
    assert len(list(Path("kept").iterdir())) == 3


def test_a_metric_does_not_overwrite_an_option():
    trace = schedlab.load("lotaru", "synthetic")
    chosen = ",".join(trace.table["application"].unique()[:2])
    runs = schedlab.sweep("preference", trace, {"applications": chosen, "tasks": 5})
    assert runs[["applications", "measured_applications"]].to_numpy().tolist() == [[chosen, 2]]


def test_own_metrics_and_the_check_of_names(log):
    def longest(result):
        return result.tables["jobs"]["wait_s"].max()

    runs = schedlab.sweep("backfilling", log, seeds=[0, 1, 2], metrics=["p99_wait_s", longest])
    assert runs["longest"].tolist() == [39] * 3
    for metrics, message in [
        (["mean_wait"], "Did you mean 'mean_wait_s'"),
        ([lambda result: 1], "needs a name"),
        ({"load": longest}, "name load is taken"),
    ]:
        with pytest.raises(InputError, match=message):
            schedlab.sweep("backfilling", "no such trace", metrics=metrics)
    with pytest.raises(InputError, match="metric table returned a dict, not a number"):
        schedlab.sweep("backfilling", log, metrics={"table": lambda result: dict(result.tables)})


@pytest.mark.parametrize("in_notebook", [True, False])
def test_progress_shows_in_a_notebook(log, monkeypatch, capsys, in_notebook):
    shell = SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    if not in_notebook:
        del shell.kernel  # as in a script that has only imported IPython
    schedlab.sweep("backfilling", log, seeds=[0, 1], cores=1)
    assert ("2/2" in "".join(capsys.readouterr())) == in_notebook


@pytest.fixture
def experiment():
    pd.DataFrame(ROWS).assign(request_s=ROWS["run_s"]).to_csv("log.csv", index=False)

    def write(own="order: mine.py:order", more=""):
        Path("e.yaml").write_text(
            "study: backfilling\ntraces: log.csv\ngrid: {cores: 1, head: order}\nbaseline: plain\n"
            f"policies:\n  plain: {{}}\n  own:\n    {own}\n{more}"
        )
        return "sweep", "e.yaml", "-o", "out", "--cores", 1

    return write


def test_an_experiment_with_labels_own_metrics_and_tests(cli, experiment):
    Path("measure.py").write_text("def ends(result):\n    return result.tables['jobs'].end_s.sum()")
    more = "metrics: [measure.py:ends]\ntests: [wilcoxon, friedman]"
    cli(*experiment("order: {mine: mine.py:order, theirs: lxf}", more))
    compared = pd.read_csv("out/comparison.csv")
    assert compared["name"].tolist() == ["plain", "own order=mine", "own order=theirs"]
    assert compared[["mean", "mean_rank"]].to_numpy().tolist() == [[100, 3], [80, 1.5], [80, 1.5]]
    files = json.loads(Path("out/manifest.json").read_text())["files"]
    assert list(files) == ["measure.py", "mine.py", "signs.py"]


def test_mistakes_in_an_experiment_are_refused_before_any_run(refused, experiment):
    assert "load: has no values" in refused(*experiment("load: []"))
    assert "unknown metric 'wait'" in refused(*experiment(more="metrics: wait"))
    assert "three policies" in refused(*experiment(more="tests: friedman"))
    assert not Path("out").exists()


def test_a_policy_that_exits_fails_the_sweep_and_loses_nothing(cli, refused, experiment, capsys):
    cli(*experiment())
    report = Path("out/report.html").read_bytes()
    Path("mine.py").write_text("import sys\nsys.exit(0)")
    assert "mine.py: SystemExit at line 2" in refused(*experiment())
    Path("mine.py").write_text("def order(job):\n    raise SystemExit(0)")
    with pytest.raises(InputError, match="raised SystemExit at line 2"):
        schedlab.run_experiment("e.yaml", "out", cores=1)
    assert Path("out/report.html").read_bytes() == report


@pytest.mark.parametrize("swept_before", [False, True])
def test_a_sweep_overwrites_only_what_a_sweep_wrote(cli, refused, experiment, swept_before):
    for order in ("sjbf", "lxf") if swept_before else ():
        cli(*experiment(f"order: {order}"))
    Path("out").mkdir(exist_ok=True)
    Path("out/runs.csv").write_text("my own")
    assert "runs.csv: no sweep wrote this" in refused(*experiment())
    assert Path("out/runs.csv").read_text() == "my own"


def test_a_constant_of_an_installed_policy_is_read_anew(log, monkeypatch):
    Path("site-packages").mkdir()
    Path("site-packages/installed.py").write_text(
        "SIGN = 1\ndef order(job):\n    return SIGN * job.request_s\n"
    )
    monkeypatch.syspath_prepend("site-packages")
    installed = importlib.import_module("installed")
    assert waits(log, installed.order, cores=1) == {SHORT_FIRST}
    installed.SIGN = -1
    assert waits(log, installed.order, cores=1) == {LONG_FIRST}


def test_a_wrapper_keeps_its_own_defaults(log):
    def shortest(job, sign=1.0):
        return sign * job.request_s

    @functools.wraps(shortest)
    def longest(job, sign=-1.0):
        return shortest(job, sign)

    assert wait(log, longest) == LONG_FIRST


def test_agents_that_differ_only_in_a_seed_that_is_replaced_are_named(log):
    class Agent:
        def __init__(self, seed):
            self.rng = random.Random(seed)

        def __call__(self, job):
            return self.rng.random()

    with pytest.warns(UserWarning, match="draws alike both times"):
        waits(log, {"one": Agent(1), "two": Agent(2)}, cores=1)


def from_environment(job):
    return int(os.environ["SIGN"]) * job.request_s


def test_own_code_is_run_again_after_a_sweep_has_ended_unless_asked(log, monkeypatch):
    monkeypatch.setenv("SIGN", "1")
    assert waits(log, from_environment, cores=2) == {SHORT_FIRST}
    monkeypatch.setenv("SIGN", "-1")
    assert waits(log, from_environment, cores=1, reuse=True) == {SHORT_FIRST}
    assert waits(log, from_environment, cores=2) == {LONG_FIRST}


@pytest.mark.parametrize(("stop", "kept"), [(KeyboardInterrupt, 2), (ValueError, 0)])
def test_only_an_interrupted_sweep_goes_on_with_runs_of_own_code(log, caplog, stop, kept):
    def counted(result):
        Path("count").write_text(count := Path("count").read_text() + "x")
        if len(count) == 3:
            raise stop
        return 0

    Path("count").touch()
    with pytest.raises(stop):
        waits(log, "sjbf", metrics=[counted], cores=1)
    waits(log, "sjbf", metrics=[counted], cores=1)
    assert len(Path("count").read_text()) == 3 + 3 - kept
    assert ("2 runs of your own code are taken" in caplog.text) == bool(kept)


@pytest.mark.parametrize("shards", [("0/2", "1/2"), ("0/1",)])
def test_the_command_makes_own_runs_again_but_gathers_those_of_shards(
    cli, experiment, monkeypatch, shards
):
    Path("mine.py").write_text("import os\n" + inspect.getsource(from_environment))
    command = experiment("order: mine.py:from_environment")

    def own_wait(sign, *flags):
        monkeypatch.setenv("SIGN", sign)
        cli(*command, *flags)
        return pd.read_csv("out/runs.csv")["mean_wait_s"].iloc[-1]

    assert own_wait("1") == own_wait("-1", "--reuse") == pytest.approx(SHORT_FIRST)
    for shard in shards:
        own_wait("-1", "--shard", shard)
    assert [own_wait("1"), own_wait("1")] == pytest.approx([LONG_FIRST, SHORT_FIRST])
