"""Reading WfFormat, WTA and Alibaba 2018, writing WTA, and the command on top of them."""

import json
import os
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import schedlab
from schedlab import InputError, workflows
from schedlab.workflows import synthetic

CATALOG = ["wfinstances", "wta-pegasus", "wta-askalon", "wta-shell", "alibaba-2018"]
# Name, runtime, cores, parents.
DIAMOND = [("a", 1.5, None, ""), ("b", 0, 2, "a"), ("c", 4, 1, "a"), ("d", 2, None, "bc")]


def wfformat(path, tasks=DIAMOND, version="1.5"):
    runtime_key = "runtimeInSeconds" if version >= "1.4" else "runtime"
    name_key, cores_key = ("id", "coreCount") if version >= "1.5" else ("name", "cores")
    nodes = [{name_key: name, "parents": list(parents)} for name, _, _, parents in tasks]
    runs = [
        {name_key: name, runtime_key: runtime_s, **({cores_key: cores} if cores else {})}
        for name, runtime_s, cores, _ in tasks
    ]
    if version >= "1.5":
        workflow = {"specification": {"tasks": nodes}, "execution": {"tasks": runs[::-1]}}
    else:
        merged = [node | run for node, run in zip(nodes, runs, strict=True)]
        workflow = {"tasks" if version >= "1.3" else "jobs": merged}
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"name": "demo", "schemaVersion": version, "workflow": workflow}))
    return path


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.table, other.table)
    pd.testing.assert_frame_equal(one.extras["edges"], other.extras["edges"])


@pytest.mark.parametrize("version", ["1.0", "1.1", "1.2", "1.3", "1.4"])
def test_old_and_new_schemas_give_the_same_table(tmp_path, version):
    new = schedlab.load(wfformat(tmp_path / "new.json"))
    assert_same(schedlab.load(wfformat(tmp_path / "old.json", version=version)), new)
    assert new.table["runtime_s"].tolist() == [1.5, 0, 4, 2]
    assert new.table["cores"].tolist() == [1, 2, 1, 1]  # a task with no core count takes one
    assert new.extras["edges"].to_numpy().tolist() == [[0, 1], [0, 2], [1, 3], [2, 3]]


def test_the_command(tmp_path, cli):
    file = wfformat(tmp_path / "run.json")
    facts = cli("schedule", file, "--order", "fcfs", "--cores", 64)
    assert (facts["tasks"], facts["makespan_s"], facts["critical_path_s"]) == (4, 7.5, 7.5)
    assert cli("schedule", file, "--autoscaler", "react")["mean_supply_cores"] == 4


def test_a_folder_of_runs(tmp_path, cli):
    wfformat(tmp_path / "one.json")
    wfformat(tmp_path / "deeper" / "two.json", version="1.2")
    (tmp_path / "notes.json").write_text("{}")
    facts = cli("describe", tmp_path)
    assert (facts["records"], facts["workflows"], sum(facts["skipped"].values())) == (8, 2, 1)


@pytest.mark.parametrize("version", ["1.2", "1.5"])
@pytest.mark.parametrize(
    ("tasks", "message"),
    [
        ([("z", 1, 1, "b"), ("a", 1, 1, "b"), ("b", 1, 1, "a")], "cycle: 'a' -> 'b' -> 'a'"),
        ([("a", 1, 1, "a")], "cycle: 'a' -> 'a'"),
        ([("a", 1, 1, "q")], "task 'a' of workflow 'demo' has a missing parent, 'q'"),
        ([("a", 1, 1, ""), ("a", 2, 1, "")], "duplicate id"),
        ([("a", None, 1, "")], "task 'a' of workflow 'demo' has no runtime"),
        ([("a", -1, 1, "")], "negative runtime"),
        ([("a", 1e300, 1, "")], "limit of 36,500 days"),
        ([("a", "soon", 1, "")], "task 'a' has 'soon' as its runtime"),
        ([("a", 1, -2, "")], "negative number of cores"),
        ([("a", 1, 65, "")], "task 'a' of workflow 'demo' needs 65 cores"),
        ([], "no tasks in workflow."),
    ],
)
def test_a_bad_graph_is_refused(tmp_path, refused, tasks, message, version):
    said = refused("schedule", wfformat(tmp_path / "bad.json", tasks, version))
    assert "bad.json" in said
    assert message in said


def test_a_bad_document_is_refused(tmp_path, refused):
    file = wfformat(tmp_path / "bad.json", version="1.7")
    assert "unknown schema version '1.7'" in refused("schedule", file)
    file.write_text(wfformat(file).read_text()[:-20])
    assert "line 1: not JSON" in refused("schedule", file)


def wta(folder, version="1.0", **changes):
    big = 2**60  # ids of this size do not survive as floats
    columns = {
        "runtime": [1500, 500, 2000],
        "parents": [[], [big + 1], []],
        "id": [big + 1, big + 2, 7],
        "workflow_id": [1, 1, 2],
        "ts_submit": [1000, 3000, 5000],
        "resource_amount_requested": [-1, 2, 0.5],
    }
    file = folder / "tasks" / f"schema-{version}" / "part.0.parquet"
    file.parent.mkdir(parents=True)
    pq.write_table(pa.table(columns | changes), file)
    return file


def test_wta_as_a_folder_or_a_file(tmp_path):
    trace = schedlab.load(wta(tmp_path))
    assert_same(schedlab.load(tmp_path), trace)
    numbers = trace.table[["submit_s", "runtime_s", "cores"]].to_numpy().tolist()
    assert numbers == [[0, 1.5, 1], [2, 0.5, 2], [4, 2, 1]]
    assert trace.extras["edges"].to_numpy().tolist() == [[0, 1]]


def test_wta_counts_a_workflow_with_an_unknown_runtime(tmp_path):
    trace = schedlab.load(wta(tmp_path, runtime=[-1, 500, 2000]))
    assert (trace.records, sum(trace.skipped.values())) == (1, 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": "2.0"}, "unknown schema version '2.0'"),
        ({"parents": [[], [7], []]}, "missing parent, '7'"),
        ({"id": [1, 2, 3], "parents": [[2], [1], []]}, "cycle: '1' -> '2' -> '1'"),
        ({"id": [1, 1, 3]}, "task '1' of workflow '1' has a duplicate id"),
        ({"id": [1, None, 3]}, "a task has no id"),
        ({"runtime": list("abc")}, "column runtime"),
    ],
)
def test_bad_wta_is_refused(tmp_path, refused, changes, message):
    wta(tmp_path, **changes)
    assert message in refused("describe", tmp_path)


def test_damaged_parquet_is_refused(tmp_path, refused):
    file = wta(tmp_path)
    file.write_bytes(file.read_bytes()[:-30])
    assert "cut off or damaged" in refused("describe", tmp_path)


def test_an_export_reads_back_and_stays_labelled(tmp_path):
    trace = schedlab.load("wfinstances", "synthetic")
    workflows.export_wta(trace, tmp_path)
    back = schedlab.load(tmp_path)
    assert back.synthetic
    before, after = (workflows.characterise(t).drop(columns="workflow") for t in (trace, back))
    pd.testing.assert_frame_equal(before, after)
    tasks = pd.read_parquet(tmp_path / "tasks/schema-1.0")
    assert tasks["name"].tolist() == trace.table["task"].tolist()
    children = tasks[["id", "children"]].explode("children").dropna()
    assert children.to_numpy().tolist() == trace.extras["edges"].to_numpy().tolist()
    summary = pd.read_parquet(tmp_path / "workflows/schema-1.0")
    assert summary["task_count"].tolist() == before["tasks"].tolist()

    (tmp_path / "tasks/schema-1.0/part.1.parquet").touch()
    with pytest.raises(InputError, match="another folder"):
        workflows.export_wta(trace, tmp_path)


HEADER = "task_name,instance_num,job_name,task_type,status,start_time,end_time,plan_cpu,plan_mem\n"
JOBS = """\
R5_3_4,9,j_7,1,Terminated,130,135,250,0.5
M3,1,j_7,1,Terminated,100,110,50,0.5
M4_Stg2,1,j_7,1,Terminated,100,120,,
task_QUJD_3,1,j_8,12,Terminated,200,201,100,0.5
MergeTask,1,j_8,12,Terminated,200,202,100,0.5
M1,1,j_9,1,Terminated,300,301,100,0.5
R2_1,1,j_9,1,Running,301,0,100,0.5
"""


@pytest.mark.parametrize(
    "text",
    [HEADER + JOBS, JOBS, "Batch tasks\n\n" + (HEADER.upper() + JOBS).replace(",", ";")],
)
def test_alibaba_names_hold_the_graph(tmp_path, text):
    (tmp_path / "batch.csv").write_text(text)
    trace = schedlab.load(tmp_path / "batch.csv")
    assert trace.table["runtime_s"].tolist() == [5, 10, 20, 1, 2]
    assert trace.table["cores"].tolist() == [3, 1, 1, 1, 1]
    assert trace.extras["edges"].to_numpy().tolist() == [[1, 0], [2, 0]]
    assert trace.skipped == {"task of a job that did not finish": 2}


def alibaba(path, names, before=""):
    path.write_text(HEADER + before + "".join(f"{n},1,j_1,1,Terminated,1,2,100,1\n" for n in names))
    return path


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["M1", "R3_2"], "line 3: task 'R3_2' of job 'j_1' has a missing parent, 2"),
        (["M1", "R1"], "line 3: task_name 'R1' has a duplicate id"),
        (["M1_2", "R2_1"], "cycle: 'M1_2' -> 'R2_1' -> 'M1_2'"),
    ],
)
def test_a_bad_alibaba_job_is_refused(tmp_path, refused, names, message):
    assert message in refused("describe", alibaba(tmp_path / "batch.csv", names))


@pytest.mark.parametrize(
    ("clean", "dirty", "message"),
    [
        ("Running", "Runing", "line 8: status 'Runing' is not one of"),
        (",130,", ",100.130,", "line 2: start_time '100.130' is ambiguous"),
        ("task_name", "name", "line 1: no column named task_name"),
    ],
)
def test_a_bad_alibaba_cell_is_refused(tmp_path, refused, clean, dirty, message):
    (tmp_path / "batch.csv").write_text((HEADER + JOBS).replace(clean, dirty))
    assert message in refused("describe", tmp_path / "batch.csv")


def test_alibaba_tasks_need_no_numbered_names(tmp_path):
    assert schedlab.load(alibaba(tmp_path / "batch.csv", ["task_a", "task_b"])).records == 2


def test_a_job_that_an_excerpt_cuts_through_is_counted(tmp_path):
    trace = schedlab.load(alibaba(tmp_path / "batch.csv", ["R2_1"], before=JOBS))
    assert trace.skipped["task of a job with a missing parent"] == 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no tasks"),
        ([{"task": "a", "runtime": 1}], "Did you mean 'runtime_s'"),
        ([{"runtime_s": 1}], "row 1 has no task"),
        ([{"task": "a", "runtime_s": "long"}], "no number as its runtime_s"),
    ],
)
def test_bad_rows_are_refused(rows, message):
    with pytest.raises(InputError, match=message):
        workflows.from_tasks(rows)


@pytest.mark.parametrize("name", CATALOG)
def test_each_synthetic_trace_is_labelled_and_runs(cli, name):
    facts = cli("schedule", name, "--traces", "synthetic")
    assert facts["synthetic"]
    assert facts["makespan_s"] >= facts["critical_path_s"] > 0


def test_a_synthetic_trace_keeps_the_shape_that_it_was_fitted_to():
    chains = [
        {"workflow": w, "task": t, "runtime_s": 8, "parents": [t - 1] * (t > 0), "cores": 2}
        for w, t in (divmod(n, 3) for n in range(60))
    ]
    made = synthetic.synthetic_trace(synthetic.fit(workflows.from_tasks(chains)), seed=1)
    shapes = workflows.characterise(made)[["pipeline", "critical_path_s", "work_core_s"]]
    assert shapes.to_numpy().tolist() == [[3, 24, 48]] * 20


@pytest.fixture
def mirror():
    return Path(os.environ["SCHEDLAB_MIRROR"])


@pytest.mark.real
def test_real_runs_are_the_same_in_every_schema(mirror):
    old = sorted(mirror.glob("wfinstances-old-schemas/*/*.json"))
    assert len(old) == 5
    for file in old:
        (new,) = mirror.glob(f"wfinstances/*/*/{file.name}")
        assert_same(schedlab.load(file), schedlab.load(new))


@pytest.mark.real
def test_chronos_is_all_pipeline_and_agrees_with_the_archive(mirror):
    ours = workflows.characterise(schedlab.load("wta-shell", "real"))
    assert (len(ours), ours["tasks"].sum(), ours["pipeline"].sum()) == (3403, 10_208, 10_208)
    theirs = pd.read_parquet(mirror / "wta/shell/workflows/schema-1.0").set_index("id")
    theirs = theirs.loc[ours["workflow"].astype(int)]
    assert ours["critical_path_tasks"].tolist() == theirs["critical_path_task_count"].tolist()
    assert ours["parallelism"].tolist() == theirs["approx_max_concurrent_tasks"].tolist()


@pytest.mark.real
def test_every_alibaba_row_is_kept_or_counted():
    trace = schedlab.load("alibaba-2018", "real")
    assert trace.records + sum(trace.skipped.values()) == 50_000


def test_a_wta_task_waits_for_one_that_names_it_as_a_child(tmp_path):
    file = wta(tmp_path, id=[1, 2, 3], parents=[[], [], []], children=[[2, 99], [], []])
    assert schedlab.load(file).extras["edges"].to_numpy().tolist() == [[0, 1]]


@pytest.mark.parametrize("submit_ms", [[1000, 1.2e12, 5000], [1.2e12, 7, 1.2e12 + 4000]])
def test_wta_times_on_the_rarer_of_two_clocks_are_unknown(tmp_path, submit_ms):
    trace = schedlab.load(wta(tmp_path, ts_submit=submit_ms))
    assert trace.table["submit_s"].tolist() == [0, 0, 4]
    assert list(trace.details["adjusted"].values()) == [1]


@pytest.mark.real
def test_askalon_ee2_spans_fifty_minutes_and_loses_no_work():
    trace = schedlab.load(Path(os.environ["SCHEDLAB_MIRROR"], "wta", "askalon_ee2"))
    assert (trace.table["submit_s"].max() // 60, trace.details["share_of_work"]) == (49, {})


def test_an_export_replaces_an_export_but_not_the_archives_own_file(tmp_path):
    trace = schedlab.load(file := wta(tmp_path / "theirs"))
    before = file.read_bytes()
    with pytest.raises(InputError, match="not an export that schedlab wrote"):
        workflows.export_wta(trace, tmp_path / "theirs")
    assert (file.read_bytes(), len(list(file.parents[2].iterdir()))) == (before, 1)
    for _ in range(2):
        workflows.export_wta(trace, tmp_path / "ours")
    assert schedlab.load(tmp_path / "ours").records == 3


def test_further_instances_are_counted_with_all_their_work(tmp_path):
    (file := tmp_path / "batch.csv").write_text("M1,4,j_1,1,Terminated,10,20,100,1\n")
    assert list(schedlab.load(file).details["share_of_work"].values()) == [0.75]
