"""Tiny datacenters, worked out by hand, and laws that hold in any."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import schedlab
from schedlab.traces.tables import vm_cpu

DAY_S = 86_400
JOULES = 3.6e6


def trace_of(use):
    names = [f"vm{row}" for row in range(len(use))]
    return schedlab.Trace("toy", vm_cpu.KIND, "toy", vm_cpu.table("day", names, use))


def steady(*levels):
    return np.tile(np.array(levels, dtype=float)[:, None], vm_cpu.SAMPLES)


def run(use, cores=2, memory_mb=4096, **options):
    """Hosts draw 100 W idle and 200 W full. A VM is one core, and migrates in 10 s."""
    host = {"cores": cores, "core_mips": 1000, "memory_mb": memory_mb, "power_w": [100, 200]}
    datacenter = {"host_types": [host], "vm_types": [{"mips": 1000, "memory_mb": 625}]}
    options = {"hosts": 2, "overload": "thr:0.8", "datacenter": datacenter, **options}
    return schedlab.simulate("consolidation", trace_of(use), **options)


def test_one_steady_vm_keeps_one_host_at_a_quarter_load():
    metrics = run(steady(0.5)).metrics
    assert metrics["energy_kwh"] == approx(0.125 * 24)
    assert metrics["lower_bound_kwh"] == approx(0.05 * 24)
    assert (metrics["migrations"], metrics["slatah"], metrics["host_hours"]) == (0, 0, 24)


def test_two_vms_start_apart_and_are_joined_in_the_first_round():
    metrics = run(steady(0.5, 0.5)).metrics
    # For the 10 s of the move the source bears the whole VM, and the destination a tenth of it.
    joules = 250 * 300 + (125 + 127.5) * 10 + 150 * (DAY_S - 310)
    assert metrics["energy_kwh"] == approx(joules / JOULES)
    assert metrics["pdm"] == approx(50 * 10 / (1000 * DAY_S))
    assert (metrics["migrations"], metrics["slatah"]) == (1, 0)


def burst():
    use = steady(0.3, 0.3)
    use[0, 10:] = 0.9
    return use


def test_an_overload_lasts_until_it_is_seen_and_the_vm_has_left():
    result = run(burst(), cores=1)
    moves = result.tables["migrations"][["time_s", "vm", "source", "destination"]]
    assert moves.to_numpy().tolist() == [[300, 0, 0, 1], [3300, 0, 1, 0]]
    on_s = 2 * 310 + (3300 - 310) + 2 * (DAY_S - 3300)
    assert result.metrics["slatah"] == approx(310 / on_s)
    # On the full host the VM would get 900 / 1.2 MIPS, and loses a tenth of that.
    denied = 30 * 10 + (900 - 0.9 * 750) * 10
    assert result.metrics["pdm"] == approx(denied / (600 * 3000 + 1200 * (DAY_S - 3000)))


def test_instant_monitoring_ends_an_overload_in_seconds_and_skips_the_first_interval():
    assert run(burst(), cores=1, monitoring="instant").metrics["overload_hours"] * 3600 == approx(
        10
    )
    alone = run(steady(0.5), monitoring="instant").metrics
    assert alone["energy_kwh"] == approx(125 * (DAY_S - 300) / JOULES)


def test_an_incoming_vm_can_count_as_overload_time():
    metrics = run(steady(0.5, 0.5), overload_time="incoming").metrics
    assert metrics["overload_hours"] * 3600 == approx(10)


def test_two_zero_samples_delete_a_vm_and_one_does_not():
    use = steady(0.5, 0.5)
    use[0, 100:102] = use[1, 50] = 0
    assert run(use, idle_vms="deleted").metrics["vms_at_end"] == 1
    assert run(use).metrics["vms_at_end"] == 2


def test_a_host_that_holds_an_idle_vm_is_on():
    assert run(steady(0.0)).metrics["energy_kwh"] == approx(0.1 * 24)


def test_memory_blocks_a_move_only_when_enforced():
    moved = [
        run(steady(0.1, 0.1), memory_mb=1000, enforce_memory=enforce).metrics["migrations"]
        for enforce in (False, True)
    ]
    assert moved == [1, 0]


def test_slavda_sheds_only_on_a_violation():
    use = steady(0.3, 0.3)
    use[0, 10:] = 0.6  # overloaded at 0.9, but within capacity
    assert run(use, cores=1).metrics["migrations"] == 2
    assert run(use, cores=1, framework="slavda").metrics["migrations"] == 1
    assert run(burst(), cores=1, framework="slavda").metrics["migrations"] == 2


def test_baselines_without_consolidation():
    # By first fit, two VMs fill the first host's cores, and only the third wakes another.
    assert run(steady(0.5, 0.5), framework="dvfs").metrics["energy_kwh"] == approx(0.15 * 24)
    assert run(steady(0.5, 0.5, 0.5), framework="dvfs").metrics["energy_kwh"] == approx(0.275 * 24)
    assert run(steady(0.5), framework="npa").metrics["energy_kwh"] == approx(0.4 * 24)


def test_static_packing_moves_vms_in_two_rounds_and_never_again():
    use = steady(0.3, 0.3, 0.3)
    use[2, 5:] = 0.7  # seen before the final packing
    use[:2, 100:] = 0.6  # too late
    result = run(
        use, cores=1, hosts=3, framework="static", placement="first-fit", overload="thr:0.95"
    )
    moves = result.tables["migrations"][["time_s", "vm", "source", "destination"]]
    # In round 12 the largest VM is placed first, and keeps host 0 to itself.
    assert moves.to_numpy().tolist() == [
        [300, 1, 1, 0],
        [300, 2, 2, 0],
        [3600, 0, 0, 1],
        [3600, 1, 0, 1],
    ]
    assert result.metrics["overload_hours"] * 3600 == approx(7 * 300 + 10 + 188 * 300)


def test_static_packing_moves_nothing_if_a_vm_fits_nowhere():
    # The two large VMs would take a host each, and the limit lets no other join them.
    options = {"framework": "static", "placement": "first-fit", "overload": "thr:0.45"}
    metrics = run(steady(0.8, 0.8, 0.2, 0.2), **options).metrics
    assert (metrics["migrations"], metrics["energy_kwh"]) == (0, approx(0.3 * 24))


def test_days_are_simulated_apart_and_totalled():
    table = vm_cpu.table(["a", "b"], ["x", "x"], steady(0.5, 0.2))
    trace = schedlab.Trace("two", vm_cpu.KIND, "toy", table)
    each = [schedlab.simulate("consolidation", day).metrics["energy_kwh"] for day in trace.split()]
    assert schedlab.simulate("consolidation", trace).metrics["energy_kwh"] == approx(sum(each))


@given(
    seed=st.integers(0, 1000),
    vms=st.integers(1, 40),
    overload=st.sampled_from(["thr", "mad", "iqr", "lr", "lrr", "meanstd", "vmstd"]),
    select=st.sampled_from(["mmt", "mu", "rs", "mc", "mpc"]),
    placement=st.sampled_from(["pabfd", "mpmu", "mpmu-max"]),
    framework=st.sampled_from(["standard", "slavda", "static"]),
)
def test_conservation_laws(seed, vms, **options):
    rng = np.random.default_rng(seed)
    use = rng.beta(0.4, 1.2, (vms, vm_cpu.SAMPLES)).round(2)
    result = schedlab.simulate("consolidation", trace_of(use), hosts=60, seed=seed, **options)
    metrics, intervals, moves = (
        result.metrics,
        result.tables["intervals"],
        result.tables["migrations"],
    )

    mips = np.array([2500, 2000, 1000, 500])[np.arange(vms) // -(-vms // 4)]
    assert intervals["demand_mips"].to_numpy() == approx(mips @ use)
    assert metrics["energy_kwh"] >= metrics["lower_bound_kwh"] * (1 - metrics["unmet"])
    assert 86 <= 1000 * metrics["energy_kwh"] / metrics["host_hours"] <= 135
    # No VM is lost or doubled: each move starts where that VM's last one ended.
    previous = moves.groupby("vm")["destination"].shift()
    assert (previous.isna() | (previous == moves["source"])).all()
    assert (moves["source"] != moves["destination"]).all()
    assert (len(moves), metrics["vms_at_end"]) == (metrics["migrations"], vms)


def test_the_seed_decides_random_selection_and_shuffles():
    trace = trace_of(np.random.default_rng(0).beta(0.5, 1, (30, vm_cpu.SAMPLES)))
    for options in ({"select": "rs"}, {"shuffle": True}):
        first, again, other = (
            schedlab.simulate("consolidation", trace, seed=seed, **options).metrics
            for seed in (1, 1, 2)
        )
        assert first == again != other


@pytest.mark.real
def test_cloudsim_is_matched_on_every_reference_row(root):
    planetlab = schedlab.load("planetlab", "real")
    tolerance = {"energy_kwh": 0.03, "migrations": 0.06, "slatah": 0.08, "pdm": 0.15}
    for row in pd.read_csv(root / "tests/consolidation/cloudsim-3.0.3.csv").to_dict("records"):
        options = {key: row[key] for key in ("overload", "select", "idle_vms")}
        day = planetlab.part(str(row["day"]))
        ours = schedlab.simulate("consolidation", day, semantics="cloudsim", **options).metrics
        for metric, relative in (tolerance | {"vms": 0, "vms_at_end": 0}).items():
            assert ours[metric] == approx(row[metric], rel=relative), (row, metric)


@pytest.mark.real
def test_cloudsims_median_over_ten_days_and_the_packing_bound():
    days = schedlab.load("planetlab", "real").split()
    runs = schedlab.sweep("consolidation", days, {"semantics": "cloudsim"}, cores=1)
    assert runs["energy_kwh"].median() == approx(158.0, rel=0.03)
    assert runs["lower_bound_kwh"].median() == approx(112, rel=0.01)


@pytest.mark.real
def test_cloudsim_is_matched_without_migration(root):
    reference = pd.read_csv(root / "tests/consolidation/cloudsim-3.0.3-dvfs.csv", index_col="day")
    days = schedlab.load("planetlab", "real").split()
    grid = {"semantics": "cloudsim", "framework": "dvfs"}
    ours = schedlab.sweep("consolidation", days, grid, cores=1).set_index("trace")["energy_kwh"]
    for day, energy_kwh in reference["energy_kwh"].items():
        assert ours[f"planetlab/{day}"] == approx(energy_kwh, rel=0.01)
    assert ours.median() == approx(796, rel=0.01)
