"""Long traces, memory, wake-ups and slow migrations: cases worked by hand, and conservation."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import schedlab
from schedlab import InputError
from schedlab.consolidation import MemoryWarning, Simulation, from_arrays
from schedlab.consolidation.capacity_planning import TooFewHostsWarning
from schedlab.consolidation.scenario import CoreSpeedWarning, HostNameWarning
from schedlab.traces.tables import vm_cpu

JOULES = 3.6e6
GONE = np.nan


def datacenter(count=2, migration_s=10, overcommit=1, **changes):
    """Hosts draw 100 W idle and 200 W full. A VM is one core, and migrates in 10 s."""
    host = {"cores": 2, "core_mips": 1000, "memory_mb": 4000, "power_w": [100, 200], "count": count}
    return {
        "version": 2,
        "host_types": [host | changes],
        "vm_types": [{"mips": 1000, "memory_mb": 1000}],
        "migration_mb_per_s": 1000 / migration_s,
        "memory_overcommit": overcommit,
    }


def run(trace, hardware=None, **options):
    return schedlab.simulate(
        "consolidation", trace, datacenter=hardware or datacenter(), overload="thr:0.8", **options
    )


def joules(result):
    return result.metrics["energy_kwh"] * JOULES


def test_a_month_in_a_plain_table_is_simulated_to_its_end():
    table = vm_cpu.table("month", ["a"], np.full((1, 30 * vm_cpu.SAMPLES), 0.5))
    month = schedlab.Trace("month", vm_cpu.KIND, "toy", table)
    assert run(month).metrics["energy_kwh"] == approx(0.125 * 24 * 30)
    with pytest.raises(InputError, match="needs 288 samples"):
        schedlab.workloads.fit(month)


def test_the_step_is_the_traces_own():
    result = run(from_arrays([[0.5, 1, 0]], 20))
    assert joules(result) == approx(20 * (125 + 150 + 100))
    assert result.tables["intervals"]["time_s"].tolist() == [0, 20, 40]


def test_a_vm_gets_as_many_cores_as_it_has():
    trace = from_arrays([[0.75, 0.75]], cores=2)
    assert joules(run(trace)) == approx(600 * 175)
    fast = from_arrays([[1, 1]], cores=2, core_mips=1200, host=0)
    assert run(fast, datacenter(1, cores=4)).metrics["unmet"] == approx(400 / 2400)


def test_a_vm_that_comes_waits_for_its_host_and_the_host_is_off_once_it_has_gone():
    result = run(from_arrays([[GONE, 0.5, 0.5, GONE]]), datacenter(wake_s=60, wake_j=9000))
    assert joules(result) == approx(9000 + 540 * 125)
    assert result.metrics["overload_hours"] * 3600 == approx(60)
    assert result.tables["intervals"]["hosts_on"].tolist() == [0, 1, 1, 0]
    assert (result.metrics["wakeups"], result.metrics["vms_at_end"]) == (1, 0)


def test_a_migration_waits_for_its_destination_to_wake():
    """Both fill host 0. One leaves after 300 + 100 s, and waking costs idle power by default."""
    result = run(from_arrays(np.ones((2, 3)), host=0), datacenter(wake_s=100))
    assert joules(result) == approx(410 * 200 + 100 * 100 + 10 * 105 + 490 * 300)
    assert result.metrics["pdm"] == approx(10 * 100 / (2000 * 900))


def test_a_migration_may_outlast_several_rounds():
    trace = from_arrays(np.full((2, 6), 0.5), host=[0, 1])
    result = run(trace, datacenter(migration_s=700))
    assert joules(result) == approx(300 * 250 + 700 * 252.5 + 800 * 150)
    assert result.metrics["migrations"] == 1
    sim = Simulation(trace, datacenter=datacenter(migration_s=700))
    sim.step([1, 1])
    assert (sim.state.host_of.tolist(), sim.state.vm_migrating.tolist()) == ([1, 1], [True, False])
    with pytest.raises(InputError, match="VM 0 is still on its way to host 1"):
        sim.step([0, 1])


def terabytes():
    """200 VMs of 16 GB, nearly idle."""
    return from_arrays(np.full((200, 24), 0.02), cores=2, memory_mb=16384)


MIXED = ((16, 1000), (1, 3000))  # cores, and their speed
LARGE = {"cores": 64, "core_mips": 2500, "memory_mb": 524288, "power_w": [100, 400]}


def test_memory_is_enforced():
    with warnings.catch_warnings(action="error"):
        result = run(terabytes(), {"version": 2, "host_types": [LARGE]}, hosts=20)
    metrics = result.metrics
    assert result.tables["intervals"]["hosts_on"].iloc[-1] == 7
    assert (metrics["hosts_needed"], metrics["hosts_needed_with_spare"]) == (7, 8)
    assert (metrics["peak_memory_ratio"], metrics["memory_overload_hours"]) == (1, 0)


def test_a_run_that_is_told_not_to_says_so_once():
    hardware = {"host_types": [LARGE]}
    with pytest.warns(MemoryWarning, match=r"6\.25 times its memory") as caught:
        metrics = run(terabytes(), hardware, hosts=20, enforce_memory=False).metrics
    assert (len(caught), metrics["peak_memory_ratio"], metrics["hosts_needed"]) == (1, 6.25, 7)
    assert metrics["memory_overload_hours"] > 0
    grid = {"datacenter": [hardware], "hosts": [10, 20], "overload": ["thr:0.05", "thr:1"]}
    grid["enforce_memory"] = [False]
    with pytest.warns(MemoryWarning) as caught:
        schedlab.sweep("consolidation", terabytes(), grid, cores=1)
    assert len(caught) == 1


def test_overcommitted_memory_runs_short_only_when_it_is_used():
    memory = [[0.5, 0.5, 1, 1, 1]] * 2
    trace = from_arrays(np.full((2, 5), 0.1), memory=memory, memory_mb=3000, host=0)
    result = run(trace, datacenter(overcommit=1.5))
    assert result.tables["intervals"]["hosts_short_of_memory"].tolist() == [0, 0, 1, 0, 0]
    assert result.tables["migrations"]["time_s"].tolist() == [900]
    assert result.metrics["overload_hours"] == 0


def test_a_recorded_start_is_kept_and_is_the_baseline():
    trace = from_arrays(np.full((3, 4), 0.2), host=["esx10", "esx2", "esx9"])
    result = run(trace, datacenter(3))
    assert result.tables["vms"]["first_host"].tolist() == [2, 0, 1]
    assert result.tables["hosts"]["name"].tolist() == ["esx2", "esx9", "esx10"]
    assert result.metrics["baseline_energy_kwh"] * JOULES == approx(3 * 110 * 1200)
    assert result.metrics["energy_saved_kwh"] * JOULES == approx(3 * 110 * 1200 - joules(result))
    assert result.tables["intervals"]["baseline_hosts_on"].tolist() == [3] * 4
    assert "hosts_needed" not in run(trace, datacenter(3), advice=False).metrics


def test_recorded_hosts_are_matched_by_name():
    trace = from_arrays(np.full((2, 2), 0.2), host=["b", "c"])
    named = datacenter(None, hosts=["c", "a", "b"])
    assert run(trace, named).tables["vms"]["first_host"].tolist() == [2, 0]
    with pytest.raises(InputError, match="unknown host in arrays: 'c'"):
        run(trace, datacenter(None, hosts=["a", "b"]))
    with pytest.warns(HostNameWarning):
        schedlab.simulate("consolidation", trace)


def test_a_start_may_be_overcommitted():
    trace = from_arrays(np.full((4, 2), 0.1))
    with pytest.raises(InputError, match="raise `overcommit`"):
        run(trace, datacenter(1))
    assert run(trace, datacenter(1), overcommit=2).metrics["host_hours"] == approx(600 / 3600)


def test_a_spare_must_make_up_for_the_largest_host():
    small, large = datacenter(4)["host_types"][0], datacenter(1, cores=8)["host_types"][0]
    hardware = datacenter() | {"host_types": [small, large | {"memory_mb": 16000}]}
    metrics = run(from_arrays(np.ones((6, 2))), hardware).metrics
    assert (metrics["hosts_needed"], metrics["hosts_needed_with_spare"]) == (1, 4)


def needed(trace, hardware):
    return run(trace, hardware, overcommit=10).metrics["hosts_needed"]


def test_hosts_are_needed_for_the_memory_that_is_used():
    def vms(share):
        return from_arrays(np.full((3, 2), 0.1), memory=np.full((3, 2), share), memory_mb=2500)

    assert [needed(vms(share), datacenter(5, overcommit=2)) for share in (0.5, 1)] == [1, 3]


def test_the_peak_is_where_packing_is_hardest():
    use = [[1] * 5 + [0.6], [1] * 5 + [0.6], [0] * 5 + [0.6]]
    assert needed(from_arrays(use, cores=2), datacenter(5)) == 3


def test_a_fast_vm_needs_a_host_with_fast_cores():
    slow, fast = (datacenter(2, cores=c, core_mips=m)["host_types"][0] for c, m in MIXED)
    trace = from_arrays(np.ones((2, 2)), cores=1, core_mips=[3000, 3000])
    assert needed(trace, datacenter() | {"host_types": [slow, fast]}) == 2


def test_a_note_says_when_the_hosts_needed_are_not_all_there():
    with pytest.warns(TooFewHostsWarning, match="3 with one to spare, but there are 2.*type big"):
        run(from_arrays(np.ones((4, 2))), datacenter(name="big"))


def test_a_vm_is_as_fast_wherever_it_starts():
    types = [
        datacenter(None, cores=c, core_mips=m, hosts=[f"h{m}"])["host_types"][0] for c, m in MIXED
    ]
    trace = from_arrays([[0.5, 0.5]], cores=1, host="h3000")
    result = run(trace, datacenter() | {"host_types": types}, recorded_hosts=False)
    assert result.tables["vms"]["mips"].tolist() == [3000]


def test_a_vm_that_finds_no_room_runs_all_the_same_and_is_counted():
    trace = from_arrays([[0.1, 0.1], [GONE, 0.1]], memory_mb=3000)
    metrics = run(trace, datacenter(1)).metrics
    assert (metrics["arrivals_without_room"], metrics["peak_memory_ratio"]) == (1, 1.5)
    assert metrics["hosts_needed"] == 2


@pytest.mark.parametrize(
    ("sizes", "options", "message"),
    [
        ({"cores": 3}, {}, "VM 0 has 3 cores and 1,000 MB, and is too large for any host"),
        ({"memory_mb": 5000}, {}, "too large for any host. The largest has 2 and 4,000 MB"),
        ({"cores": 1.5}, {}, "cores of VM 0 should be a whole number"),
        ({"host": 2}, {}, "its hosts should be from 0 to 1"),
        ({}, {"hosts": 5}, "the datacenter counts its own, and has 2"),
        ({}, {"framework": "static"}, "pack_round: arrays has only 1 rounds"),
    ],
)
def test_what_cannot_be_simulated_is_refused(sizes, options, message):
    with pytest.raises(InputError, match=message):
        run(from_arrays([[0.5, 0.5]], **sizes), **options)


def test_arrays_hold_shares():
    with pytest.raises(InputError, match="Divide percentages by 100"):
        from_arrays([[20, 30]])


@settings(max_examples=30)
@given(
    seed=st.integers(0, 1000),
    wake_s=st.sampled_from([0, 100, 500]),
    migration_s=st.sampled_from([5, 400]),
    semantics=st.sampled_from([{}, {"monitoring": "instant"}]),
)
def test_cpu_and_memory_are_conserved(seed, wake_s, migration_s, semantics):
    rng = np.random.default_rng(seed)
    cpu, memory = rng.random((2, 12, 400))
    cpu[np.cumsum(rng.random(cpu.shape) < 0.02, axis=1) % 2 == 1] = GONE
    cores, memory_mb = rng.integers(1, 3, 12), rng.uniform(100, 2000, 12)
    trace = from_arrays(cpu, memory=memory, cores=cores, memory_mb=memory_mb)
    result = run(trace, datacenter(30, migration_s, wake_s=wake_s), **semantics)
    timeline, there = result.tables["intervals"][1:], ~np.isnan(cpu[:, 1:])
    assert timeline["vms"].tolist() == there.sum(axis=0).tolist()
    assert timeline["memory_mb"].tolist() == approx(memory_mb @ there, abs=0.1)
    assert timeline["memory_use_mb"].tolist() == approx(
        memory_mb @ (memory[:, 1:] * there), abs=0.1
    )
    if not semantics:
        demand = 1000 * cores @ np.nan_to_num(cpu[:, 1:])
        assert timeline["demand_mips"].tolist() == approx(demand, abs=0.1)
    hosts = result.tables["hosts"]
    assert hosts["energy_kwh"].sum() == approx(result.metrics["energy_kwh"])
    assert hosts["vms_at_end"].sum() == there[:, -1].sum()
    assert result.metrics["peak_memory_ratio"] <= 1
    assert hosts["migrations_in"].sum() == result.metrics["migrations"] > 0


def test_stepping_a_long_trace_equals_simulating_it():
    cpu = np.random.default_rng(0).random((8, 700))
    cpu[:4, 100:350] = GONE
    options = {"datacenter": datacenter(8, 400, wake_s=60)}
    sim = Simulation(from_arrays(cpu), **options)
    while not sim.done:
        there = ~np.isnan(cpu[:, int(sim.state.time_s // 300) - 1 :][:, :2]).any(axis=1)
        assert (sim.state.host_of >= 0).tolist() == there.tolist()
        sim.step()
    whole = schedlab.simulate("consolidation", from_arrays(cpu), **options)
    assert sim.result().metrics == whole.metrics
    assert sim.result().tables["migrations"].equals(whole.tables["migrations"])


@pytest.mark.parametrize("framework", ["standard", "dvfs"])
@pytest.mark.parametrize("host", [0, 1])
@pytest.mark.parametrize(("gap", "wakeups"), [(0, 0), (1, 1)])
def test_a_host_is_woken_only_if_it_was_empty_for_a_while(framework, host, gap, wakeups):
    use = [[0.5, 0.5] + [GONE] * (2 + gap), [GONE] * (2 + gap) + [0.5, 0.5]]
    hardware = datacenter(wake_s=120, wake_j=36000)
    result = run(from_arrays(use, host=host), hardware, framework=framework)
    assert result.metrics["wakeups"] == wakeups
    assert result.metrics["overload_hours"] * 3600 == approx(120 * wakeups)
    assert joules(result) == approx(1200 * 125 + wakeups * (36000 - 120 * 125))


def test_a_host_whose_last_vm_migrates_until_the_round_stays_on():
    trace = from_arrays(np.full((2, 4), 0.2), host=[0, 1])
    sim = Simulation(trace, datacenter=datacenter(migration_s=300, wake_s=60))
    for plan in ([1, 1], [0, 1], [0, 1]):
        sim.step(plan)
    assert sim.result().metrics["wakeups"] == 0


def test_a_core_that_is_faster_than_every_hosts_is_pointed_out():
    def with_use(share):
        table = vm_cpu.table("day", ["a"], np.full((1, vm_cpu.SAMPLES), share))
        table.insert(2, "cores", 1)
        table.insert(3, "core_mips", 1500.0)
        return run(schedlab.Trace("day", vm_cpu.KIND, "toy", table), overcommit=2).metrics

    with pytest.warns(CoreSpeedWarning, match="under every policy"):
        assert with_use(0.9)["overload_hours"] == approx(24)
    with warnings.catch_warnings(action="error", category=CoreSpeedWarning):
        assert with_use(0.6)["overload_hours"] == 0
