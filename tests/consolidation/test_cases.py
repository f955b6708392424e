"""Small files after faults seen in real ones, each with the value that is worked out by hand."""

import math
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import schedlab
from schedlab import InputError
from schedlab.consolidation import Datacenter, Simulation, from_arrays
from schedlab.consolidation.capacity_planning import TooFewHostsWarning
from schedlab.consolidation.scenario import HostNameWarning
from schedlab.traces.tables import vm_cpu
from schedlab.workflows import Machines

CASES = Path(__file__).with_name("cases")
PUBLISHED = Path(schedlab.consolidation.__file__).with_name("datacenter.yaml")
NAN = np.nan


@pytest.fixture(autouse=True)
def in_the_cases(monkeypatch):
    monkeypatch.chdir(CASES)


def run(trace, datacenter=None, **options):
    return schedlab.simulate("consolidation", trace, datacenter=datacenter, **options)


def test_memory_is_enforced_for_any_file_and_any_sizes():
    own = run("memory/vms.csv", "memory/dc.yaml").metrics
    assert (own["peak_hosts_on"], own["energy_saved_kwh"]) == (4, approx(0))
    assert run("memory/small.csv").metrics["peak_hosts_on"] == 8
    swept = schedlab.sweep("consolidation", "memory/small.csv", {"hosts": [8]}, cores=1)
    assert swept["peak_hosts_on"].tolist() == [8]
    assert Simulation("memory/small.csv").state.host_memory_limit_mb.max() == 4096


def test_only_the_published_model_has_no_memory_and_it_says_so():
    trace = from_arrays(np.full((16, 24), 0.01))
    with warnings.catch_warnings(action="error"):
        published, from_a_file = run(trace), run(trace, PUBLISHED)
    assert published.metrics["peak_memory_ratio"] > 1 >= from_a_file.metrics["peak_memory_ratio"]
    said = "VMs whose memory is not enforced, as in the published model of 2012"
    assert published.adjusted[said] == 16
    assert said not in from_a_file.adjusted
    grid = {"datacenter": ["published", PUBLISHED]}
    ratios = schedlab.sweep("consolidation", trace, grid, cores=1)["peak_memory_ratio"]
    assert (ratios > 1).tolist() == [True, False]


def test_a_handover_wakes_nothing():
    metrics = run("handover/vms-handover.csv", "handover/vms-handover.yaml").metrics
    assert (metrics["wakeups"], metrics["overload_hours"]) == (0, 0)
    assert (metrics["energy_kwh"], metrics["baseline_energy_kwh"]) == approx((0.15, 0.15))


def test_hosts_that_cannot_survive_a_failure(cli, tmp_path):
    with pytest.warns(TooFewHostsWarning, match="cannot survive a failure.*VM db"):
        metrics = run("spare-host/vms.csv", "spare-host/dc.yaml").metrics
    assert (metrics["hosts_needed"], metrics["hosts_needed_with_spare"]) == (1, math.inf)
    flags = "--datacenter", "spare-host/dc.yaml", "-o", tmp_path / "run"
    assert cli("consolidate", "spare-host/vms.csv", *flags)["hosts_needed_with_spare"] is None


@pytest.mark.parametrize(("wide_hosts", "with_spare"), [(1, math.inf), (2, 4)])
def test_a_host_of_any_type_may_fail(wide_hosts, with_spare):
    """Only the second type has the cores for the first VM, and only the first has much memory."""
    host = {"core_mips": 1000, "power_w": [100, 200]}
    types = [
        host | {"cores": 2, "memory_mb": 8000, "count": 5},
        host | {"cores": 8, "memory_mb": 1000, "count": wide_hosts},
    ]
    trace = from_arrays(np.full((2, 2), 0.1), cores=[8, 1], memory_mb=[1000, 7000])
    metrics = run(trace, {"host_types": types}).metrics
    assert (metrics["hosts_needed"], metrics["hosts_needed_with_spare"]) == (2, with_spare)


@pytest.mark.parametrize("shuffle", [False, True])
def test_a_name_does_not_decide_a_size(shuffle):
    a, z = (run(f"sizes-by-name/{name}.csv", "present-day", shuffle=shuffle) for name in "az")
    assert a.metrics == approx(z.metrics)
    assert a.adjusted == {"VMs with assumed cores and memory_mb, from the datacenter's vm_types": 4}


@pytest.mark.parametrize("hosts", [["a", "b"], ["b", "a"]])
def test_nor_the_type_of_a_host(hosts):
    trace = from_arrays(np.full((2, 2), 0.1), cores=2, memory_mb=[400_000, 8000], host=hosts)
    with pytest.warns(HostNameWarning, match="smallest that holds"):
        result = run(trace, "present-day")
    assert result.tables["vms"]["first_host"].tolist() == [0, 1]


@pytest.mark.parametrize(("name", "typed"), [("decimal", "90,5"), ("thousands", "1,300")])
def test_a_comma_in_a_power_curve(name, typed):
    with pytest.raises(InputError, match=f"line 3: {typed} could be one number or two"):
        Datacenter.read(f"power-commas/{name}.yaml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[100, 300]", "[100,5,210,300]", "should go from idle up to full load"),
        ("[100, 300]", "[100, 210,500]", "210,500 could be one number or two"),
        ("[100, 300]", "[1.100, 1.325]", "power_w: 1.100 could be 1.1 or 1100"),
        ("65536", "65.536", "memory_mb: 65.536 could be"),
        ("2500", "2.500", "core_mips: 2.500 could be"),
        ("cores: 32", "count: 1.000, cores: 32", "count: 1.000 could be"),
    ],
)
def test_other_numbers_that_have_two_meanings(saved, old, new, message):
    with pytest.raises(InputError, match=message):
        Datacenter.read(saved((CASES / "memory/dc.yaml").read_text().replace(old, new)))


def test_and_in_a_machines_file(saved):
    with pytest.raises(InputError, match=r"busy_w: 1\.200 could be 1\.2 or 1200"):
        Machines.read(saved("machines: [{name: a, busy_w: 1.200}]"))
    clear = Machines.read(saved("machines: [{name: a, busy_w: 120.5, price_per_hour: 1.225}]"))
    assert (clear.machines[0].busy_w, clear.machines[0].price_per_hour) == (120.5, 1.225)


def test_a_vm_is_on_between_thinned_samples():
    assert run("thinned/vms.csv", "thinned/dc.yaml").metrics["energy_kwh"] == approx(1.4)


@pytest.mark.parametrize(
    ("hours", "hours_off"),
    [([0, 2], 0), ([0, 24, 48, 50, 54, 56], 0), (range(0, 40, 2), 0), ([0, 2, 4, 76], 72 - 1 / 12)],
)
def test_but_off_in_a_gap_that_stands_out(saved, hours, hours_off):
    times = [*(3600 * hour for hour in hours), *(3600 * hours[-1] + 300 * np.arange(1, 6))]
    trace = schedlab.load(saved("time,vm,cpu\n" + "".join(f"{time},a,5\n" for time in times)))
    assert trace.details["interval_s"] == 300
    assert np.isnan(vm_cpu.samples(trace)).sum() / 12 == approx(hours_off)


def test_a_count_of_cpus_is_not_their_use():
    trace = schedlab.load("columns/count.csv")
    assert_allclose(vm_cpu.samples(trace), 0.9)
    assert trace.table["cores"].tolist() == [16] * 4


def test_memory_in_gb():
    assert run("columns/gb.csv", "present-day").metrics["hosts_needed"] == 4


@pytest.mark.parametrize(
    ("name", "size"),
    [("MemoryGB", 2), ("RAM (GiB)", 2), ("Memory Size [KB]", 2**21), ("memory_bytes", 2**31)],
)
def test_or_in_any_unit_that_its_column_names(saved, name, size):
    trace = schedlab.load(saved(f"time,vm,CPU usage (%),{name}\n0,a,5,{size}\n60,a,5,{size}\n"))
    assert trace.table["memory_mb"].tolist() == [2048]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("CPU,CPU usage,x", "both CPU and CPU usage could be the column cpu"),
        ("cpu,Memory,Memory %", "Memory has no unit"),
        ("CPU,CPU %,x", "CPU varies"),
        ("cpu,memory_mb,x", "If memory_mb is in GB"),
    ],
)
def test_columns_that_could_mean_two_things(saved, names, message):
    with pytest.raises(InputError, match=message):
        schedlab.load(saved(f"time,vm,{names}\n0,a,4,8,9\n60,a,5,8,9\n"))


@pytest.mark.parametrize(
    ("name", "format", "use"),
    [
        ("wide", "grafana", [[45, 40, 50], [20, 35, 30]]),
        ("long", "grafana", [[20, 30]]),
        ("powercli", "vcenter", [[20, 22]]),
        (
            "minus-one",
            "vm-csv",
            [[45.25, 50.25, 55.25, 60.25], [7.5, 12.5, 17.5, 22.5], [NAN, 25.5, 30.5, 35.5]],
        ),
    ],
)
def test_exports(name, format, use):
    trace = schedlab.load(f"exports/{name}.csv")
    assert (trace.format, trace.details["interval_s"]) == (format, 300)
    assert_allclose(100 * vm_cpu.samples(trace), use)


def test_grafana_with_units_and_vms_that_come_late(saved):
    lines = ["sep=,", "Time,web,db,old", "0,20%,,", "60,30%,undefined,", "120,40%,0.5%,"]
    trace = schedlab.load(saved("\n".join(lines)))
    assert_allclose(vm_cpu.samples(trace), [[NAN, NAN, 0.005], [0.2, 0.3, 0.4]])
    assert trace.skipped == {"VM without samples": 1}
    with pytest.raises(InputError, match="one VM's CPU use, and not cpu"):
        schedlab.load(saved("Time,Metric,Value\n0,cpu,5\n60,cpu,5\n"))


def test_vcenter_with_several_metrics_and_sizes(saved):
    values = {("cpu.usage.average", ""): 20, ("cpu.usage.average", "0"): 90}
    values |= {("mem.usage.average", ""): 50, ("cpu.usagemhz.average", ""): 1500}
    lines = ["#TYPE Sample", "Value,Timestamp,MetricId,Entity,Instance,NumCpu,MemoryGB,VMHost"]
    for time in ("3/13/2026 9:05:00 AM", "3/13/2026 9:00:00 AM"):
        lines += [
            f"{v},{time},{metric},web,{part},2,4,esx1" for (metric, part), v in values.items()
        ]
    trace = schedlab.load(saved("\n".join(lines)))
    assert_allclose([vm_cpu.samples(trace), vm_cpu.memory(trace)], [[[0.2, 0.2]], [[0.5, 0.5]]])
    assert trace.table[["cores", "memory_mb", "host"]].to_numpy().tolist() == [[2, 4096, "esx1"]]
    assert sum(trace.details["rows_not_read"].values()) == 4
    with pytest.raises(InputError, match=r"no row has cpu\.usage\.average"):
        schedlab.load(saved("\n".join(line for line in lines if "cpu.usage." not in line)))


def test_materna_gives_no_provisioned_speed():
    trace = schedlab.load("materna", continuous=True)
    assert (trace.records, trace.details["duration_s"]) == (2, 3600)
    assert trace.table[list(vm_cpu.SIZES)].to_numpy().tolist() == [[2, 2000, 4096], [4, 2000, 8192]]


def test_an_opendc_task_waits_for_its_parents():
    metrics = run("opendc/opendc-chain", "opendc/opendc-hosts.yaml").metrics
    assert (metrics["simulated_hours"], metrics["hosts_needed"], metrics["peak_hosts_on"]) == (
        6,
        1,
        1,
    )


def chain(folder, run_ms=7_200_000, **changes):
    tasks = pd.read_parquet("opendc/opendc-chain/tasks.parquet").assign(**changes)
    tasks.dropna(axis=1, how="all").to_parquet(folder / "tasks.parquet")
    fragments = pd.read_parquet("opendc/opendc-chain/fragments.parquet").assign(duration=run_ms)
    fragments.to_parquet(folder / "fragments.parquet")
    return schedlab.load(folder)


def test_however_the_chain_is_given(tmp_path):
    assert chain(tmp_path, parents=None).details["duration_s"] == 6 * 3600
    assert chain(tmp_path, mem_capacity=[1e6, 0, 1e6]).details["duration_s"] == 6 * 3600
    short = chain(tmp_path, run_ms=310_000)
    assert short.details["duration_s"] == 930
    assert (~np.isnan(vm_cpu.samples(short))).sum(axis=0).max() == 1
    with pytest.raises(InputError, match="waits for itself"):
        chain(tmp_path, parents=[[3], [1], [2]])


def test_opendc_is_told_from_planetlab_and_read_by_its_older_names(tmp_path):
    trace = schedlab.load("opendc/taken-for-planetlab")
    older = {"submission_time": "submissionTime", "cpu_count": "maxCores"}
    older |= {"mem_capacity": "requiredMemory", "cpu_usage": "cpuUsage"}
    for file in Path("opendc/taken-for-planetlab").iterdir():
        pd.read_parquet(file).rename(columns=older).to_parquet(tmp_path / file.name)
    assert trace.format == "opendc"
    assert schedlab.load(tmp_path).table.equals(trace.table)
