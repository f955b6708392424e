"""The work in a log is replayed, at the times that the log means."""

import io
import tarfile
import warnings
from pathlib import Path

import pandas as pd
import pytest

import schedlab
from schedlab.traces.formats import swf
from schedlab.traces.left_out import LeftOutWarning
from schedlab.traces.parsing import parse_values
from schedlab.traces.tables import jobs

CASES = Path(__file__).parents[1] / "traces/cases"
NINE_UTC_S = 1_772_442_000  # on 2026-03-02


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("time-zones/utc-plus.csv", {"max_wait_s": 300}),
        (
            "time-zones/sacct-offsets.txt --cluster time-zones/sacct-offsets.yaml",
            {"mean_wait_s": 2700},
        ),
        ("time-zones/sacct-clock-put-back.txt", {"jobs": 2, "mean_response_s": 1800}),
        ("limit-in-minutes/jobs.csv", {"makespan_s": 10_000}),
        ("held/jobs.txt", {"makespan_s": 90_000, "max_wait_s": 0}),
        ("held/recorded.txt", {"recorded_mean_wait_s": 0, "mean_wait_s": 0}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_right_value(cli, monkeypatch, command, expected):
    monkeypatch.chdir(CASES)
    facts = cli("backfill", *command.split(), "--cores", 8)
    assert {key: facts[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("daily.csv", "count of days"),
        ("jobs.csv", "fraction of a day"),
        ("points.csv", "'3.500' is ambiguous"),
        ("year.csv", "year first or last"),
    ],
)
def test_what_a_spreadsheet_made_ambiguous_is_refused(refused, name, cause):
    assert cause in refused("describe", CASES / "spreadsheet" / name)


def seconds(*dates):
    return parse_values.times("log", pd.Series(dates, name="time", dtype=str)).tolist()


@pytest.mark.parametrize(
    "date",
    [
        "2026-03-02 10:00:00 UTC+01:00",
        "2026-03-02 04:00 GMT-5",
        "2026-03-02T14:30:00.000+0530",
        "2026-03-02T09:00:00Z",
        "20260302T100000+01",
        "2026-03-02 10:00:00 CET",
        "2026-03-02 10:00:00 +0100 CET",
        "2026-03-02 10:00 Europe/Berlin",
        "2026-03-02T10:00+01:00[Europe/Berlin]",
        "02.03.2026 10:00 (MEZ)",
        "Mon Mar  2 01:00:00 PST 2026",
        "Mar 2, 2026 6:00 PM JST",
        "Mon Mar 02 2026 10:00:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_a_zone_means_what_it_says(date):
    assert seconds(date) == [NINE_UTC_S]


@pytest.mark.parametrize(
    ("dates", "cause"),
    [
        (["2026-03-02 10:00 IST"], "unclear time zone"),
        (["2026-03-02 10:00 CET", "2026-03-02 10:05"], "has no time zone"),
        (["2025-10-26 02:30 Europe/Berlin"], "change of clocks"),
        (["46083.25", "46083.5"], "count of days"),
    ],
)
def test_an_unclear_time_is_refused(dates, cause):
    with pytest.raises(schedlab.InputError, match=cause):
        seconds(*dates)


def test_vms_may_name_their_zone():
    assert schedlab.load(CASES / "time-zones/cet.csv").records == 1


def test_a_heading_may_give_the_unit(saved):
    log = saved("submit,cores,Elapsed (h),time_limit_min,WaitMs\n2026-03-02,1,1.5,120,500\n")
    table = schedlab.load(log).table
    assert table.loc[0, ["run_s", "request_s", "wait_s"]].tolist() == [5400, 7200, 0.5]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("2026-03-02,1,0.25,0.5\n", "fraction of a day"), ("0,1,3000,60\n" * 10, "may be minutes")],
    ids=["days", "minutes"],
)
def test_lengths_that_cannot_be_seconds_are_refused(saved, refused, rows, cause):
    assert cause in refused("describe", saved(f"submit,cores,elapsed,time_limit\n{rows}"))


@pytest.mark.parametrize(
    ("overruns", "runs_s"), [("grace", [500, 801]), ("cut", [500, 500]), ("keep", [800, 801])]
)
def test_only_a_few_minutes_are_cut_unless_asked(log, schedule, tmp_path, overruns, runs_s):
    trace = log(1, [(0, 800, 500, 1), (0, 801, 500, 1)])
    swf.write(trace, tmp_path / "log.swf")
    for each in (trace, tmp_path / "log.swf"):
        table = schedule(each, overruns=overruns)
        assert table["run_s"].tolist() == table["request_s"].tolist() == runs_s


def test_a_job_follows_those_that_it_depends_on(saved, schedule):
    rows = "1,0,1,50,\n2,1,1,20,afterok:1\n3,2,1,5,afterok:1:2\n"
    log = saved(f"job_id,submit,cores,run_time,dependency\n{rows}")
    assert schedule(log, cores=4)["start_s"].tolist() == [0, 50, 70]


def test_a_job_that_ends_before_it_starts_has_its_share(saved):
    log = saved("submit,cores,start,end\n0,1,100,50\n0,1,100,150\n")
    assert schedlab.load(log).details["share_of_work"]["no runtime"] == 0.5


def test_shares_are_of_the_whole_log(cli):
    shares = cli("backfill", CASES / "sacct-shares.txt", "--cores", 16)["share_of_work"]
    assert shares == pytest.approx({"not finished": 0.64, jobs.TOO_WIDE: 0.32})


def test_two_clusters_are_replayed_one_at_a_time(cli, refused):
    log = CASES / "sacct-two-clusters.txt"
    assert f"{log}/north" in refused("backfill", log, "--cores", 32)
    facts = cli("backfill", log / "south", "--cores", 32)
    assert (facts["jobs"], facts["max_wait_s"]) == (2, 0)


@pytest.mark.parametrize(
    ("eligible_h", "start_h", "run_h"),
    [(0, 0, 500), (0, 498, 2), (498, 500, 1)],
    ids=["running", "pending", "held"],
)
def test_an_older_job_does_not_thin_the_load(saved, eligible_h, start_h, run_h):
    header = "job_id,submit,eligible,wait_time,run_time,cores\n"
    week = "".join(f"{n},{n * 3600},{n * 3600},0,3600,3\n" for n in range(496, 664))
    older = f"1,0,{eligible_h * 3600},{start_h * 3600},{run_h * 3600},1\n"
    metrics = schedlab.simulate("backfilling", saved(header + older + week), cores=4).metrics
    assert [metrics["utilization"], metrics["offered_load"]] == pytest.approx([0.75] * 2, abs=0.02)
    assert metrics["jobs"] == 169


def test_a_warning_has_a_remedy_or_is_not_given(saved):
    log = saved("submit,cores,run_time,time_limit,mem\n0,1,9,9,4G\n0,8,9,9,4G\n")
    with pytest.warns(LeftOutWarning, match=r"\(1; 89% of the work\): give .* --cluster$"):
        schedlab.simulate("backfilling", log, cores=4)
    with warnings.catch_warnings(action="error"):
        assert jobs.MEMORY in schedlab.simulate("backfilling", log, cores=9).adjusted


def ended(job, more, eligible_s=0):
    """Submitted at 04:00 on the server's clock, and run for ten minutes once it was eligible."""
    start_s = NINE_UTC_S + eligible_s
    return (
        f"03/02/2026 04:{10 + eligible_s // 60}:00;E;{job}.server;user=ann queue=batch "
        f"qtime={NINE_UTC_S} etime={start_s} start={start_s} end={start_s + 600} "
        f"Resource_List.walltime=01:00:00 {more}\n"
    )


PBS = [
    "03/02/2026 04:00:00;Q;1.server;queue=batch\n",
    "03/02/2026 04:00:00;Q;8.server;queue=batch\n",
    "03/02/2026 04:00:00;S;9.server;user=bob\n",
    ended(1, "total_execution_slots=4 exec_host=a/0-3"),
    ended(2, "exec_host=a/0*8+b/0*8 Resource_List.ncpus=16"),
    ended("3[1]", "exec_host=a/0+a/1+b/4-5,7"),
    ended("3[]", "Resource_List.ncpus=5"),
    ended(4, "Resource_List.nodes=2:ppn=3+big", eligible_s=1200),
]


@pytest.mark.parametrize("name", ["all.txt", "days", "days.tbz"])
def test_pbs_accounting(saved, tmp_path, name):
    saved("".join(PBS), "all.txt")
    (tmp_path / "days").mkdir()
    with tarfile.open(tmp_path / "days.tbz", "w:bz2") as archive:
        for day, lines in {"20260301": PBS[:4], "20260302": PBS[4:]}.items():
            content = saved("".join(lines), f"days/{day}").read_bytes()
            member = tarfile.TarInfo(day)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    trace = schedlab.load(tmp_path / name)
    assert trace.format == "pbs"
    assert trace.table["cores"].tolist() == [4, 16, 5, 7]
    assert trace.table["submit_s"].tolist() == [0, 0, 0, 1200]
    assert trace.table.loc[0, ["run_s", "request_s", "wait_s"]].tolist() == [600, 3600, 0]
    assert trace.skipped == dict.fromkeys(
        ("summary of an array", "job that never started", "not finished"), 1
    )


def test_an_outage_is_on_the_clock_of_a_pbs_server(saved, schedule):
    outage = {"start": "2026-03-02 03:00", "end": "2026-03-02 04:30"}
    assert schedule(saved(PBS[3]), cores=4, cluster={"outages": [outage]})["wait_s"][0] == 1800


def test_a_broken_pbs_record_names_its_line(saved, refused):
    assert "line 2" in refused("describe", saved(PBS[3] + PBS[4][8:]))


def test_alcf_counts_whole_nodes(saved):
    header = ",job,user,gpu_num,cpu_num,node_num,submit_time,wait_time,run_time,wall_time\n"
    rows = (
        f"0,7,0.0,0,128.0,2.0,{NINE_UTC_S},5,90.5,600.0\n1,8,31.0,0,64.0,1.0,{NINE_UTC_S},5,9,60\n"
    )
    trace = schedlab.load(saved(header + rows))
    assert (trace.format, trace.details["cores"]) == ("alcf", 4392)
    assert trace.table[["user", "cores"]].to_numpy().tolist() == [["", 2], ["31", 1]]


@pytest.mark.parametrize("more", [{}, {"cluster": {}}, {"backfill": "conservative"}], ids=str)
def test_an_order_sorts_the_whole_queue(log, schedule, more):
    trace = log(1, [(0, 100, 100, 1), (1, 50, 50, 1), (2, 20, 20, 1)])
    mine = schedule(trace, order=lambda job: job.prediction_s, **more)
    assert mine["start_s"].tolist() == [0, 120, 100]
    assert schedule(trace, order="sjbf")["start_s"].tolist() == [0, 100, 150]
