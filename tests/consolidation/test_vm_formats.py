"""VMs of any length: the long table, OpenDC's workloads, and days put end to end."""

import gzip

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import schedlab
from schedlab import InputError
from schedlab.traces.parsing import text
from schedlab.traces.tables import vm_cpu

NAN = np.nan
CLEAN = """time,vm,cpu,cores,memory_mb,memory,host
2024-03-13 00:00,web,12.5,2,2048,50,esx1
2024-03-13 00:10,web,20,2,2048,60,esx1
2024-03-13 00:10,db,80,1,1024,25.5,esx2
2024-03-13 00:20,db,40,1,1024,25,esx2
"""


@pytest.fixture
def load(tmp_path):
    def read(content, name="vms.csv"):
        file = tmp_path / name
        file.write_bytes(gzip.compress(content.encode()) if ".gz" in name else content.encode())
        return schedlab.load(file)

    return read


def rows(*samples):
    return "time,vm,cpu\n" + "".join(f"{time},{vm},{cpu}\n" for time, vm, cpu in samples)


def test_a_long_table(load):
    trace = load(CLEAN)
    assert (trace.format, trace.records, trace.details["interval_s"]) == ("vm-csv", 2, 600)
    assert_allclose(vm_cpu.samples(trace), [[NAN, 0.8, 0.4], [0.125, 0.2, NAN]])
    assert_allclose(vm_cpu.memory(trace), [[NAN, 0.255, 0.25], [0.5, 0.6, NAN]], rtol=1e-6)
    facts = trace.table[["vm", "cores", "memory_mb", "host"]].to_numpy().tolist()
    assert facts == [["db", 1, 1024, "esx2"], ["web", 2, 2048, "esx1"]]


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t.replace(",", ";").replace(".", ","),
        lambda t: "Export of 13 March\n\n" + t.replace("time,vm,cpu", "Timestamp,VM Name,CPU %"),
        lambda t: t.replace("2024-03-13", "13/03/2024").replace("\n", "\r\n\r\n"),
        lambda t: t.replace("12.5", "12.5%").replace("80", "80 %"),
        lambda t: "\n".join([t.splitlines()[0], *t.splitlines()[:0:-1]]),
        lambda t: (
            t.replace("2024-03-13 00:", "1710288")
            .replace("810,", "8600000,")
            .replace("820,", "9200000,")
            .replace("800,", "8000000,")
        ),
    ],
)
def test_as_people_save_it(load, change):
    assert load(change(CLEAN)).table.equals(load(CLEAN).table)


def test_pieces_give_the_same_table_and_the_same_lines(load, monkeypatch):
    whole = load(CLEAN)
    monkeypatch.setattr(text, "PIECE_BYTES", 50)
    monkeypatch.setattr(text, "_CHUNK", 20)
    assert load(CLEAN, "vms.csv.gz").table.equals(whole.table)
    assert load(CLEAN.replace("db", '"d\nb"')).records == 2
    with pytest.raises(InputError, match="line 5: cpu 'x' is not a number"):
        load(CLEAN.replace(",40,", ",x,"))


def test_gaps_and_repeats_are_counted(load, cli, tmp_path):
    times = [0, 300, 300, 601, 1200, 1500, 9000, 9300, 9600, 9900, 10200, 10200]
    values = [10, 20, 20, 30, 50, 60, 70, "", 70, 70, 60, 80]
    trace = load(rows(*zip(times, ["a"] * 12, values, strict=True)))
    use = vm_cpu.samples(trace)[0]
    assert_allclose(use, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, *[NAN] * 24, *[0.7] * 5])
    said = cli("describe", tmp_path / "vms.csv")
    assert said["skipped"] == {"row without CPU use": 1, "repeated sample": 1}
    assert said["adjusted"] == {
        "rows averaged with another of the same VM and time": 1,
        "intervals interpolated": 2,
        "gaps of over an hour, in which the VM is off": 1,
    }


def test_a_vm_that_is_resized_keeps_its_demand(load):
    trace = load("time,vm,cpu,cores\n0,a,50,2\n60,a,50,4\n120,a,50,\n")
    assert (trace.table["cores"][0], vm_cpu.samples(trace).tolist()) == (4, [[0.25, 0.5, 0.5]])
    assert trace.details["adjusted"] == {"VMs whose cores changed, held at the largest": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (rows((0, "a", 0.2), (60, "a", 0.9)), "looks like a fraction"),
        (rows((0, "a", 20), (60, "a", 350)), "line 3: cpu '350' is outside 0 to 100"),
        (rows((0, "a", 20), (1, "a", 30), (2, "a", 30)), "looks like the number of the sample"),
        (rows((0, "a", 20), (0, "a", 30), (60, "a", 9)), "Give each VM a name of its own"),
        (rows((0, "a", 20), (60, "b", 30)), "no VM has samples at two different times"),
        (rows((0, "a", 20), (60, "", 30)), "line 3: vm '' is missing"),
        (rows((0, "a", 20), (5, "a", 20), (10, "a", 20), (1e10, "a", 5)), "more than the limit"),
        (CLEAN.replace(",esx2", ","), "VM db has no host on any row"),
        (CLEAN.replace(",2,2048", ",0,2048"), "line 2: cores '0' should be above 0"),
        ("time,vm,load\n0,a,5\n", "no column named cpu"),
    ],
)
def test_what_is_unclear_gets_a_message(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


@pytest.mark.parametrize("as_dates", [False, True])
def test_an_opendc_workload_keeps_its_work(tmp_path, as_dates):
    submitted = pd.Series([0, 600_000, 0]) + 1_700_000_000_000
    tasks = {"id": [7, 8, 9], "cpu_count": [2, 1, 1], "cpu_capacity": 2000.0, "mem_capacity": 2e6}
    tasks["submission_time"] = pd.to_datetime(submitted, unit="ms") if as_dates else submitted
    pd.DataFrame(tasks).to_parquet(tmp_path / "tasks.parquet")
    fragments = {"id": [7, 8, 7], "duration": [450e3, 300e3, 300e3], "cpu_usage": [1000, 500, 2000]}
    pd.DataFrame(fragments).to_parquet(tmp_path / "fragments.parquet")
    for path in (tmp_path, tmp_path / "tasks.parquet"):
        trace = schedlab.load(path)
        assert_allclose(vm_cpu.samples(trace), [[0.5, 0.75, 0.5], [NAN, NAN, 0.25]])
    assert trace.table[list(vm_cpu.SIZES)].to_numpy().tolist() == [[2, 1000, 2000], [1, 2000, 2000]]
    assert trace.skipped == {"task without fragments": 1}


def test_google_jobs_go_on_from_day_to_day_with_their_memory(tmp_path):
    for name, line in {"vm_5_1": "10 40", "vm_5_2": "20 120", "vm_6_2": "30 50"}.items():
        (tmp_path / name).write_text(f"{line}\n" * vm_cpu.SAMPLES)
    second_day = schedlab.load(tmp_path).split()[1]
    assert vm_cpu.memory(second_day)[:, 0].tolist() == [1, 0.5]
    trace = schedlab.load(tmp_path, continuous=True)
    assert trace.table["vm"].tolist() == ["vm_5", "vm_6"]
    assert_allclose(vm_cpu.samples(trace)[:, [0, -1]], [[0.1, 0.2], [NAN, 0.3]])
    assert_allclose(vm_cpu.memory(trace)[:, [0, -1]], [[0.4, 1], [NAN, 0.5]])


def test_bitbrains_whole_has_each_vms_own_size(tmp_path, cli):
    header = (
        "Timestamp [ms];CPU cores;CPU capacity provisioned [MHZ];CPU usage [%];"
        "Memory capacity provisioned [KB];Memory usage [KB]\n"
    )
    lines = (f"{300 * n};2;3000;{10 + n % 2};2097152;524288\n" for n in range(600))
    (tmp_path / "1.csv").write_text(header + "".join(lines))
    trace = schedlab.load(tmp_path, continuous=True)
    assert trace.table[list(vm_cpu.SIZES)].to_numpy().tolist() == [[2, 1500, 2048]]
    assert set(vm_cpu.memory(trace)[0]) == {0.25}
    assert cli("consolidate", tmp_path, "--continuous")["host_hours"] == 50
    assert cli("consolidate", tmp_path)["vms"] == 2
    assert schedlab.load(tmp_path).table["memory_mb"].tolist() == [2048, 2048]


def test_days_of_the_catalog_go_end_to_end():
    days = schedlab.load("planetlab", "synthetic")
    whole = schedlab.load("planetlab", "synthetic", continuous=True)
    assert whole.synthetic and whole.details["duration_s"] == 86_400 * len(days.parts)
    assert np.nansum(vm_cpu.samples(whole)) == pytest.approx(vm_cpu.samples(days).sum())


@pytest.mark.real
@pytest.mark.parametrize(("name", "vms"), [("bitbrains", 24), ("google-vms", 251)])
def test_the_real_traces_run_without_a_restart(name, vms):
    trace = schedlab.load(name, "real", continuous=True)
    options = {"datacenter": "present-day", "hosts": 40, "overcommit": 4}
    result = schedlab.simulate("consolidation", trace, **options)
    assert (trace.records, result.metrics["memory_overload_hours"]) == (vms, 0)
    assert len(result.tables["intervals"]) >= 10 * vm_cpu.SAMPLES


def test_slips_in_columns_are_pointed_out(load):
    with pytest.warns(UserWarning, match="sockets is not read. If it is cores"):
        load(CLEAN.replace("cores", "sockets"))
    with pytest.warns(UserWarning, match="If memory_mb is in GB"):
        load(CLEAN.replace("2048", "256").replace("1024", "128"))


def test_a_stray_time_is_refused(load):
    with pytest.raises(InputError, match=r"line 4.*decades before"):
        load(rows((1_700_000_000, "a", 5), (1_700_000_300, "a", 5), (0, "a", 5)))
