"""Small made-up files, each with a fault that is common in real ones."""

import gzip
import io
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import schedlab
from schedlab.traces.parsing import text
from schedlab.traces.tables import jobs

CASES = Path(__file__).with_name("cases")
DAY_S = 86_400


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("backfill sacct-whole-node.txt --cores 64", {"mean_wait_s": 1800, "utilization": 1}),
        ("backfill sacct-unlimited.txt --cores 4", {"jobs": 3, "mean_wait_s": 35_940}),
        ("backfill nextflow-some-without-time.txt", {"jobs": 3}),
        ("backfill swf-overrun.swf", {"mean_wait_s": 400}),
        ("backfill swf-partial-runs.swf", {"jobs": 1, "makespan_s": 300}),
        ("describe swf-extra-fields.swf", {"records": 1}),
        ("describe sacct-running-job.txt", {"format": "sacct", "records": 1}),
        ("describe sacct-allocations.txt", {"format": "allocations-csv"}),
        ("describe sacct-three-line-command.txt", {"records": 2}),
        ("describe nextflow-script-field.txt", {"records": 2}),
        ("describe nextflow-negative-duration.txt", {"records": 2}),
        ("describe csv-like-sacct.csv", {"format": "job-csv"}),
        ("schedule alibaba-cut-name-cycle.csv", {"tasks": 2, "makespan_s": 30}),
        ("schedule alibaba-cut-name-false-parent.csv", {"critical_path_s": 1000}),
        ("schedule wfformat-1.6.json", {"tasks": 2, "makespan_s": 30}),
        ("schedule wfformat-parents-by-id.json", {"tasks": 2, "makespan_s": 3}),
        ("describe opendc-workload", {"format": "opendc", "records": 1}),
        ("describe opendc-workload/tasks.parquet", {"format": "opendc", "records": 1}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_right_value(cli, command, expected):
    name, file, *flags = command.split()
    facts = cli(name, CASES / file, *flags)
    assert {key: facts[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("csv-open-quote.csv", "line 3"),
        ("csv-epoch-ms.csv", "milliseconds"),
        ("csv-two-digit-year.csv", "year"),
        ("csv-grouping-points.csv", "1.200"),
    ],
)
def test_what_is_ambiguous_is_refused(refused, file, cause):
    assert cause in refused("describe", CASES / file)


def test_a_long_overrun_is_noted():
    with pytest.warns(UserWarning, match="82% of the work.*--overruns cut"):
        result = schedlab.simulate("backfilling", CASES / "swf-overrun.swf")
    assert result.adjusted == {jobs.RAISED: 1}


def test_units_follow_the_format():
    assert schedlab.load(CASES / "nextflow-just-over-one-core.txt").table["cores"].max() == 1
    assert schedlab.load(CASES / "csv-like-sacct.csv").table["request_s"].max() == 3600
    assert schedlab.load(CASES / "csv-compact-dates.csv").table["submit_s"].max() < 3 * DAY_S
    assert schedlab.load(CASES / "wta-unknown-submit.parquet").table["submit_s"].max() < DAY_S


def test_settings_keep_names_and_numbers_as_typed(tmp_path):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    runs = schedlab.run_experiment(tmp_path / "experiment-names.yaml", tmp_path / "out", cores=1)
    assert {"1.1", "1.10", "off"} < set(runs["name"])
    assert (runs["name"].nunique(), set(runs["cores"].dropna())) == (5, {100})


def test_jobs_on_a_shared_node_get_the_energy_of_their_own_accelerators():
    folder = CASES / "clustercockpit-shared-node"
    energy = schedlab.telemetry.attribute_energy(folder, folder, metric="acc_power")
    assert sorted(energy.jobs["energy_kwh"]) == pytest.approx([0.1, 0.4])


@pytest.mark.parametrize("file", ["sacct-three-line-command.txt", "sacct-unlimited.txt"])
def test_a_file_is_the_same_in_pieces(monkeypatch, file):
    whole = schedlab.load(CASES / file).table
    for size in (140, 170, 200):
        monkeypatch.setattr(text, "PIECE_BYTES", size)
        monkeypatch.setattr(text, "_CHUNK", size)
        pd.testing.assert_frame_equal(schedlab.load(CASES / file).table, whole)


def test_a_small_file_that_expands_hugely_is_refused(tmp_path, refused):
    line = b"1 0 5 10 1 -1 -1 1 60 -1 1 7 1 3 -1 -1 -1 -1\n"
    (tmp_path / "a.swf.gz").write_bytes(gzip.compress(line * 100_000) * 200)
    assert "200 times its size" in refused("describe", tmp_path / "a.swf.gz")
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("day/vm")
        member.size = 50 << 20
        archive.addfile(member, io.BytesIO(b"7\n" * (25 << 20)))
    assert "limit" in refused("describe", tmp_path / "a.tar.gz")


@pytest.mark.parametrize("name", ["Parquet", "SQLite"])
@pytest.mark.parametrize("flags", [(), ("--format", "job-csv")])
def test_a_binary_file_is_called_what_it_is(tmp_path, refused, name, flags):
    pd.DataFrame({"x": [1.5]}).to_parquet(tmp_path / "Parquet")
    with closing(sqlite3.connect(tmp_path / "SQLite")) as database:
        database.execute("create table t (x)")
    message = refused("describe", (tmp_path / name).rename(tmp_path / "log.csv"), *flags)
    assert name in message.partition("log.csv")[2]
    assert "UTF-8" not in message


JOB = "job_id,submit_time,run_time,time_limit"
SACCT = "JobID|Submit|End|Elapsed|ReqCPUS|AllocTRES\n"
DATE = "2024-03-01T00:00:00"


@pytest.mark.parametrize(
    ("content", "cores", "counted"),
    [
        (f"{JOB},req_cpus,ncpus\n1,0,9,9,1,64\n", [64], {}),
        (f"{JOB},cores\n7,0,9,9,1\n7,0,9,9,1\n", [1], {"repeated row": 0.5}),
        (f"{JOB},cores\n7,0,9,9,1\n7,0,9,9,1\n7,0,5,9,1\n", [1] * 3, {}),
        (f"{JOB},cores\n1,0,9,9,2\nTotal,0,9,9,2\n", [2], {}),
        (f"{JOB},nodes\n1,0,9,9,2\n", [2], {"nodes counted as cores": 1}),
        (f"{JOB},cores,reservation\n1,0,9,9,2,course\n", [2], {"reservations ignored": 1}),
        (f"{SACCT}1|{DATE}|{DATE}|00:00:09|1|cpu=64,mem=5G\n", [64], {}),
        (
            f"{SACCT}1|{DATE}|{DATE}|00:00:09|1|\n2|{DATE}|Unknown|00:00:09|1|\n",
            [1],
            {"not finished": 0.5},
        ),
        (f"timestamp,duration,num_gpus,time_limit\n{DATE},9,4,5\n", [4], {jobs.CUT: 4 / 9}),
    ],
    ids=range(9),
)
def test_other_logs_of_the_same_kinds(tmp_path, content, cores, counted):
    (tmp_path / "log.txt").write_text(content)
    trace = schedlab.load(tmp_path / "log.txt")
    shares = {
        why: share for why, share in trace.details["share_of_work"].items() if "supplied" not in why
    }
    assert (trace.table["cores"].tolist(), shares) == (cores, pytest.approx(counted))


def test_a_skipped_workflow_counts_by_its_work(tmp_path):
    rows = "M1,1,j_1,1,Terminated,1,11,100,1\nM2_1,1,j_2,1,Terminated,1,991,100,1\n"
    (tmp_path / "tasks.csv").write_text(rows)
    with pytest.warns(UserWarning, match="99% of the work"):
        schedlab.simulate("workflows", tmp_path / "tasks.csv")


def test_among_dates_a_time_of_zero_is_unknown(tmp_path):
    (tmp_path / "a.csv").write_text("job,node,start,end\n1,n,0,1709251200\n2,n,1709251200,-1\n")
    trace = schedlab.load(tmp_path / "a.csv")
    assert (trace.records, trace.details["still_running"]) == (1, 1)
