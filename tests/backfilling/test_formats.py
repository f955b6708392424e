import gzip
import os
from pathlib import Path

import pandas as pd
import pytest

import schedlab
from schedlab.traces import formats
from schedlab.traces.formats import swf


def swf_line(job, submit, run, cores, request, allocated=-1):
    return f"{job} {submit} 5 {run} {allocated} -1 -1 {cores} {request} -1 1 7 1 3 -1 -1 -1 -1\n"


SWF = "; MaxProcs: 4\n" + swf_line(1, 0, 100, 3, 200) + swf_line(2, 10, 50, 4, 60)
SACCT_HEADER = "JobID|User|Submit|Start|Elapsed|Timelimit|JobName|ReqCPUS|NCPUS|State\n"
CSV = (
    "job_id,user,submit_time,start_time,end_time,wallclock_req,processors_req\n"
    "1,ann,2024-03-20 10:00:00,2024-03-20 10:00:05,2024-03-20 10:01:45,200.5,3\n"
    "2,bob,2024-03-20 10:00:10,2024-03-20 10:00:15,2024-03-20 10:01:05,60,4\n"
)


def sacct_line(job, elapsed="01:40", limit="1-00:00:00", name="a", cores=8, state="COMPLETED"):
    times = "2024-03-20T10:00:00|2024-03-20T10:00:05"
    return f"{job}|ann|{times}|{elapsed}|{limit}|{name}|3|{cores}|{state}\n"


def sizes(trace):
    return trace.table[["submit_s", "run_s", "request_s", "cores"]].values.tolist()


def test_backfill_replays_an_swf_file(saved, cli):
    facts = cli("backfill", saved(SWF), "--predictor", "request", "--order", "fcfs")
    assert (facts["jobs"], facts["mean_wait_s"]) == (2, 45)
    assert facts["mean_bounded_slowdown"] == pytest.approx((1 + 140 / 50) / 2)
    assert cli("backfill", saved(SWF), "--cores", 7)["mean_wait_s"] == 0


def test_every_swf_row_is_kept_or_counted(saved, cli):
    rows = [
        (1, 50, 100, -1, 60, 2),  # out of order, longer than its request, width only as allocated
        (2, 0, 10, 1, 60),
        (3, 0, 0, 1, 60),
        (4, 0, 10, -1, 60),
        (5, 0, 10, 1, -1),
        (6, 0, 10, 5, 60),
        (7, -1, 10, 1, 60),
    ]
    path = saved("; MaxProcs: 4\n" + "".join(swf_line(*row) for row in rows))
    facts = cli("describe", path)
    reasons = ["no runtime", "no width", "wider than the machine", "no submit time"]
    assert (facts["format"], facts["records"]) == ("swf", 3)
    assert facts["skipped"] == dict.fromkeys(reasons, 1)
    assert sizes(schedlab.load(path)) == [[0, 10, 60, 1], [0, 10, 900, 1], [50, 60, 60, 2]]


def test_a_log_without_requests_is_given_usual_limits(saved):
    lines = [swf_line(1, 0, run, 1, -1) for run in (900, 901, 50_000, 90_000)]
    trace = schedlab.load(saved("".join(lines)))
    assert trace.table["request_s"].tolist() == [900, 3600, 86_400, 172_800]
    assert list(trace.details["adjusted"].values()) == [4]


def test_swf_as_windows_saves_it_and_gzipped(saved):
    windows = "\ufeff" + SWF.replace(" ", "\t").replace("\n", "\r\n\r\n")
    trace = schedlab.load(saved(gzip.compress(windows.encode()), "log.gz"))
    assert (sizes(trace), trace.details["cores"]) == ([[0, 100, 200, 3], [10, 50, 60, 4]], 4)


@pytest.mark.parametrize("name", ["out.swf", "out.swf.gz"])
def test_written_swf_reads_back(saved, tmp_path, name):
    trace = schedlab.load(saved(SWF))
    swf.write(trace, tmp_path / name)
    again = schedlab.load(tmp_path / name)
    pd.testing.assert_frame_equal(again.table, trace.table)
    assert (again.details, again.synthetic) == (trace.details, False)


def test_written_swf_numbers_names_and_says_if_it_is_synthetic(log, tmp_path):
    trace = log(2, [(0, 0.2, 0.3, 1)] * 3, user=["ann", "", "ann"])
    swf.write(schedlab.Trace(**{**vars(trace), "synthetic": True}), tmp_path / "out.swf")
    again = schedlab.load(tmp_path / "out.swf")
    assert (again.synthetic, again.table["user"].tolist()) == (True, ["1", "", "1"])
    assert sizes(again) == [[0, 1, 1, 1]] * 3


def test_sacct(saved):
    lines = [
        sacct_line("1_7", state="CANCELLED by 123"),
        sacct_line("1_7", state="CANCELLED by 123"),
        sacct_line("1_7.batch", limit=""),
        sacct_line(2, "1-02:03:04", limit=2880, name='"x|y', cores="2K"),
        sacct_line(3, name="two\nlines"),
        sacct_line(4, limit="UNLIMITED"),
        sacct_line(5, state="RUNNING"),
        sacct_line(6, "00:00:00").replace("2024-03-20T10:00:05", "None"),
    ]
    trace = schedlab.load(saved(SACCT_HEADER + "".join(lines)))
    day, two_days = [0, 100, 86_400, 8], [0, 100, 172_800, 8]
    assert sizes(trace) == [day, [0, 93_784, 172_800, 2048], day, two_days]
    reasons = ["repeated row", "step of a job", "not finished", "no runtime"]
    assert (trace.format, trace.skipped) == ("sacct", dict.fromkeys(reasons, 1))
    assert trace.table["wait_s"].tolist() == [5] * 4


def test_sacct_as_a_spreadsheet_saves_it(saved):
    text = (SACCT_HEADER + sacct_line(1)).replace("|", ";")
    assert sizes(schedlab.load(saved("March;\n" + text))) == [[0, 100, 86_400, 8]]


def test_nextflow_in_raw_and_in_readable_units(saved):
    header = "task_id\tname\tstatus\tcpus\ttime\tsubmit\trealtime\t%cpu\n"
    raw = (
        "1\talign (s1)\tCOMPLETED\t4\t7200000\t1710928800000\t63000\t310.5\n"
        "2\talign (s2)\tFAILED\t2\t86400000\t1710928801500\t250\t-\n"
        "3\tindex\tCACHED\t2\t7200000\t1610928801500\t250\t99\n"
    )
    readable = (
        "1\talign (s1)\tCOMPLETED\t4\t2h\t2024-03-20 10:00:00.000\t1m 3s\t310.5%\n"
        "2\talign (s2)\tFAILED\t2\t1d\t2024-03-20 10:00:01.500\t250ms\t-\n"
        "3\tindex\tCACHED\t2\t2h\t2021-01-18 00:13:21.500\t250ms\t99.0%\n"
    )
    for rows in (raw, readable):
        trace = schedlab.load(saved(header + rows))
        assert sizes(trace) == [[0, 63, 7200, 4], [1.5, 0.25, 86_400, 2]]
        assert (trace.table["user"].tolist(), trace.table["%cpu"][0]) == (["align"] * 2, 310.5)
        assert (trace.details["cores"], sum(trace.skipped.values())) == (6, 1)


@pytest.mark.parametrize(
    "text", [CSV, "\ufeffJobs of March\n\n" + CSV.upper().replace(",", ";").replace(".", ",")]
)
def test_a_csv_with_named_columns(saved, text):
    trace = schedlab.load(saved(text))
    assert (trace.format, sizes(trace)) == ("job-csv", [[0, 100, 200.5, 3], [10, 50, 60, 4]])


def test_our_own_table_reads_back_with_its_moldable_jobs(log, tmp_path):
    trace = log(8, [(5, 10, 20, 2)], parallel_fraction=0.5, max_cores=4.0)
    trace.table.to_csv(tmp_path / "jobs.csv", index=False)
    pd.testing.assert_frame_equal(schedlab.load(tmp_path / "jobs.csv").table, trace.table)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.swf", SWF[:-20], "line 3: 10 fields where SWF has 18"),
        ("a.swf", SWF.replace(" 50 ", " fifty "), "line 3: field 4, 'fifty', is not a number"),
        ("a.swf", SWF.replace(" 50 ", " nan "), "line 3: field 4, 'nan', is not a number"),
        ("a.swf", SWF.replace(" 10 ", " 1e15 "), "line 3: the time since the log's start is more"),
        ("a.swf.gz", gzip.compress(SWF.encode(), mtime=0)[:-12], "gzip stream is cut off"),
        ("a.swf", SWF.replace("MaxProcs", "Note"), "no machine size"),
        ("a.swf", "; MaxProcs: 4\n", "no usable job"),
        ("a.swf", swf_line(1, 0, -1, 1, 9), "no usable job (no runtime: 1)"),
        ("a.swf", SWF.replace("MaxProcs: 4", "MaxProcs: 2"), "wider than the machine"),
        ("a.txt", SACCT_HEADER + sacct_line(1) + sacct_line(2)[:30], "line 3: 4 fields where 10"),
        ("a.txt", SACCT_HEADER.replace("Submit", "Eligible"), "line 1: no column named Submit"),
        ("a.txt", SACCT_HEADER + sacct_line(1, "1:2:x"), "line 2: Elapsed '1:2:x' is not a length"),
        ("a.txt", "JobID    JobName\n-------- --------\n1 a\n", "--parsable2"),
        ("a.csv", CSV.replace("processors_req", "width"), "line 1: no column named cores"),
        ("a.csv", CSV.replace(",60,", ",1:00,"), "line 3: request_s '1:00' could be hours"),
        ("a.csv", CSV.replace(",60,4", ",60,2.048"), "line 3: cores '2.048' is not a whole number"),
        ("a.csv", CSV, "no machine size"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_bad_input_gets_one_message(saved, refused, name, content, cause):
    message = refused("backfill", saved(content, name))
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--cores", 0], "cores"),
        (["--preempt", "--backfill", "none"], "preempt needs backfill easy"),
        (["--moldable"], "needs the columns parallel_fraction"),
    ],
)
def test_bad_options_get_one_message(saved, refused, flags, cause):
    assert cause in refused("backfill", saved(SWF), *flags)


@pytest.mark.real
@pytest.mark.parametrize(
    ("path", "format", "rows"),
    [
        ("pwa/NASA-iPSC-1993-3.1-cln.swf.gz", "swf", 18_239),
        ("sacct/xdmod/phillips.log", "sacct", 4285),
        ("sacct/ub-hpc/sacct_dump2101.log", "sacct", 15),
        ("nrel-eagle/sample_eagle_data.csv", "job-csv", 1000),
        ("sizey-nextflow/trace_methylseq.csv", "nextflow", 1083),
    ],
)
def test_every_row_of_a_real_file_is_accounted_for(path, format, rows):
    trace = formats.read(Path(os.environ["SCHEDLAB_MIRROR"], path))
    assert (trace.format, trace.records + sum(trace.skipped.values())) == (format, rows)
