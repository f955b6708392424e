import gzip
import json

import pandas as pd
import pytest

import schedlab
from schedlab import InputError, telemetry
from schedlab.traces.tables.allocations import expand

METRICS = """time,node,metric,value
2024-03-01 00:01:00,n01,power,200.5
2024-03-01 00:00:00,n01,power,100.25
2024-03-01 00:00:00,n02,power,
2024-03-01 00:00:00,n01,load,3
2024-03-01 00:00:00,n01,load,3
"""
SACCT = """JobID|NodeList|Start|End|NCPUS
7|n[01-02]|2024-03-01T00:00:00|2024-03-01T00:01:00|8
7.batch|n01|2024-03-01T00:00:00|2024-03-01T00:01:00|4
8|n01|2024-03-01T00:01:00|Unknown|1
9|None assigned|None|2024-03-01T00:00:30|1
"""


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return save


def test_long_csv_accounts_for_every_row(saved, cli):
    facts = cli("describe", saved("m.csv", METRICS))
    assert (facts["format"], facts["kind"], facts["records"]) == ("metrics-csv", "node-metrics", 3)
    assert facts["skipped"] == {"reading without a value": 1, "repeated row": 1}


def test_a_spreadsheets_copy_reads_the_same(saved):
    body = METRICS.partition("\n")[2].replace(",", "; ").replace(".", ",")
    copy = f"\ufeffPower log;;;\n\nTimestamp;Host;METRIC;Value\n{body};;;\n".replace("\n", "\r\n")
    clean, spreadsheet = (schedlab.load(saved("m.csv", text)).table for text in (METRICS, copy))
    assert clean["value"].tolist() == [3, 100.25, 200.5]
    pd.testing.assert_frame_equal(clean, spreadsheet)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2024-03-01 00:01:00,n01,power,7", "line 7: 'power' on 'n01' has another value"),
        ("2024-03-01 00:02:00,n01,power,high", "line 7: value 'high' is not a number"),
        ("soon,n01,power,7", "line 7: time 'soon' is not a date"),
        ("2024-03-01 00:02:00,n01,Power,7", "line 2: metric 'power' is also written in another"),
        (",n01,power,7", "line 7: time is missing"),
        ("2024-03-01 00:02:00,,power,7", "line 7: node is missing"),
    ],
)
def test_a_bad_reading_is_named(saved, refused, row, message):
    assert message in refused("describe", saved("m.csv", METRICS + row))


@pytest.mark.parametrize(
    ("time", "cause"),
    [
        ("1700000000000", "is too large for seconds since 1970"),
        ("45365.000694", "looks like a spread"),
    ],
)
def test_other_units_are_not_taken_for_seconds(saved, refused, time, cause):
    path = saved("m.csv", f"time,node,metric,value\n{time},n1,power,5\n")
    assert f"line 2: time {time} {cause}" in refused("describe", path).replace("'", "", 2)


def test_slurms_table_joins_to_a_csv(saved):
    paths = saved("jobs.txt", SACCT), saved("m.csv", METRICS)
    assert schedlab.load(paths[0], format="allocations-csv").describe()["skipped"] == {
        "job step": 1,
        "job that never started": 1,
    }
    assert telemetry.join(*paths)["job"].tolist() == ["7", "7", "8"]
    assert telemetry.attribute_energy(*paths).jobs["coverage"].to_dict() == {"7": 0.5, "8": 1}


def test_describe_knows_a_table_of_jobs_and_nodes(saved, cli):
    facts = cli("describe", saved("j.csv", 'job,node,start,end\na,"n1,n2",0,5\nb,n1,5,\n'))
    assert (facts["format"], facts["records"], facts["still_running"]) == ("allocations-csv", 2, 1)


def test_node_lists():
    assert expand("gpu1,n[08-10,3]") == ["gpu1", "n08", "n09", "n10", "n3"]
    assert expand("r[1-2]n[1-2]x a") == ["r1n1x", "r1n2x", "r2n1x", "r2n2x", "a"]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [("n[1-3", "is not like"), ("n[3-1]", "backwards"), ("n[1-99999][1-99999]", "more than")],
)
def test_a_bad_node_list_is_named(saved, refused, nodes, message):
    said = refused("describe", saved("j.csv", f"job,node,start,end\na,{nodes},0,5\n"))
    assert f"line 2: node list '{nodes}'" in said
    assert message in said


def scope(name, unit, *series):
    rows = [{"hostname": host, "data": data} for host, data in series]
    return {name: {"timestep": 60, "unit": unit, "series": rows}}


META = {"jobId": 1001, "startTime": 600, "duration": 120, "resources": [{"hostname": "a"}]}
DATA = {
    "power": scope("socket", {"base": "W"}, ("a", [100, 200]), ("a", [50, 100])),
    "clock": scope("core", {"base": "Hz", "prefix": "M"}, ("a", [1000, None]), ("a", [3000, 5])),
    "load": scope("node", "", ("a", [1, 2])),
    "other": scope("core", "", ("a", [1, 2])),
}


@pytest.fixture
def archive(saved, tmp_path):
    rules = [{"name": "power", "aggregation": "sum"}, {"name": "clock", "aggregation": "avg"}]
    saved("archive/site/cluster.json", {"metricConfig": rules})
    saved("archive/site/1/001/600/meta.json", META)
    saved("archive/site/1/001/600/data.json.gz", DATA)
    return tmp_path / "archive"


@pytest.mark.parametrize("within", ["", "site", "site/1/001/600"])
def test_an_archive_is_read_at_any_depth(archive, within):
    trace = schedlab.load(archive / within)
    values = trace.table.groupby("metric")["value"].apply(lambda each: each.tolist())
    assert values.to_dict() == {"clock": [2000], "load": [1, 2], "power": [150, 300]}
    assert sum(trace.skipped.values()) == 2  # the clock with a core missing, and `other`
    energy = telemetry.attribute_energy(archive / within, trace)
    assert energy.jobs["energy_kwh"].to_dict() == pytest.approx({"1001": 450 * 60 / 3.6e6})


def test_archived_jobs_share_a_node_by_their_threads(archive, saved):
    three = [{"hostname": "a", "hwthreads": [1, 2, 3]}]
    saved("archive/site/1/002/600/meta.json", {**META, "jobId": 1002, "resources": three})
    saved("archive/site/1/002/600/data.json", DATA)
    energy = telemetry.attribute_energy(archive, archive)
    assert (energy.jobs["energy_kwh"] / energy.measured_kwh).tolist() == pytest.approx([0.25, 0.75])
    with pytest.raises(InputError, match="'clock' is in 'MHz', not in watts"):
        telemetry.attribute_energy(archive, archive, "clock")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("meta.json", {"jobId": 1}, "meta.json: 'startTime' is missing"),
        ("meta.json", '{"jobId": 1,\n', "meta.json, line 2: not JSON"),
        ("meta.json", {**META, "duration": -1}, "a duration that is not negative"),
        ("data.json.gz", [], "data.json.gz: not laid out"),
        ("data.json.gz", {"load": scope("node", "", ("a", ["x"]))}, "data.json.gz: not laid out"),
        ("data.json.gz", {}, "no job folder with"),
    ],
)
def test_a_damaged_archive_is_explained(archive, saved, refused, name, content, message):
    saved(f"archive/site/1/001/600/{name}", content)
    assert message in refused("describe", archive)


@pytest.fixture
def week(saved, tmp_path):
    host = {
        "count": 2,
        "cpu": {"coreCount": 4, "coreSpeed": 1000},
        "powerModel": {"idlePower": 10, "maxPower": 50},
    }
    saved("week/topology.json", {"clusters": [{"hosts": [host]}]})
    submitted = pd.to_datetime([160, 100], unit="s")
    tables = {
        "tasks": {"id": ["b", "a"], "submission_time": submitted, "duration": [0, 45_000]}
        | {"cpu_count": 4, "cpu_capacity": 4000.0},
        "fragments": {"id": list("aaaz"), "duration": 30_000, "cpu_usage": [4000, 1000, 1, 1]},
        "validation": {"timestamp": [30_000, 60_000], "power_draw": [60.0, 25.0]},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_parquet(tmp_path / "week" / f"{name}.parquet")
    return tmp_path / "week"


def test_surfs_readings_get_their_times(week):
    trace = schedlab.load(week)
    assert trace.table.to_numpy().tolist() == [["a", 100, 45, 4, 1], ["b", 160, 0, 4, 1]]
    assert trace.extras["use"].to_numpy().tolist() == [[0, 0, 30, 1], [0, 30, 15, 0.25]]
    assert trace.extras["meter"].to_numpy().tolist() == [[100, 60], [130, 25]]
    assert list(trace.skipped.values()) == [1, 1]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("tasks", lambda t: t.assign(id="a"), "task 'a' is listed twice"),
        ("tasks", lambda t: t.assign(duration=[1, -1]), "row 2: duration is missing or negative"),
        ("tasks", lambda t: t.drop(columns="cpu_count"), "no column named cpu_count"),
        ("validation", lambda t: t.assign(timestamp=5), "evenly spaced"),
    ],
)
def test_a_damaged_week_is_explained(week, refused, name, change, message):
    file = week / f"{name}.parquet"
    change(pd.read_parquet(file)).to_parquet(file)
    assert message in refused("describe", week)
    file.write_bytes(file.read_bytes()[:100])
    assert f"{name}.parquet: not readable as Parquet" in refused("describe", week)


def test_carbon_is_the_same_from_csv_and_parquet(saved, tmp_path, refused):
    text = "timestamp,carbon_intensity\n2024-03-01 01:00,80.5\n2024-03-01 00:00,90\n"
    pd.read_csv(saved("c.csv", text), parse_dates=["timestamp"]).to_parquet(tmp_path / "c.parquet")
    for name in ("c.csv", "c.parquet"):
        rows = schedlab.load(tmp_path / name).table.to_numpy().tolist()
        assert rows == [[1709251200, 90], [1709254800, 80.5]]
    clash = saved("c.csv", text + "2024-03-01 00:00,70\n")
    assert "two intensities for 2024-03-01T00:00:00" in refused("describe", clash)
