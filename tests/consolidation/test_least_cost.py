"""Our planner, its forecast, and the lower bound that stands beside it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import schedlab
from schedlab.consolidation import Options, Simulation, from_arrays, policies
from schedlab.consolidation._kernel.costing import Prices, overload_chance
from schedlab.consolidation._kernel.floors import find_floors, make_loads
from schedlab.consolidation.forecasting import forecast
from schedlab.consolidation.report.bound import least_kwh
from schedlab.consolidation.scenario import set_up


def datacenter(*changes, migration_s=10):
    """Hosts have four cores, and draw 100 W idle and 200 W full."""
    host = {"cores": 4, "core_mips": 1000, "memory_mb": 8000, "power_w": [100, 200], "count": 4}
    return {
        "version": 2,
        "host_types": [host | each for each in changes or [{}]],
        "vm_types": [{"mips": 1000, "memory_mb": 1000}],
        "migration_mb_per_s": 1000 / migration_s,
    }


def run(trace, hardware=None, planner="least-cost", **options):
    hardware = hardware or datacenter()
    return schedlab.simulate(
        "consolidation", trace, datacenter=hardware, planner=planner, **options
    )


def hosts_on(result):
    return result.tables["intervals"]["hosts_on"].tolist()


def bound(trace, hardware, enforce_memory=True):
    return least_kwh(
        set_up(trace, Options(datacenter=hardware)._resolve_files(), 0), enforce_memory
    )


def test_quiet_vms_are_joined_once_and_then_left_alone():
    result = run(from_arrays(np.full((4, 20), 0.2), host=[0, 1, 2, 3]))
    assert hosts_on(result)[2:] == [1] * 18
    assert result.metrics["migrations"] == 3


def test_the_type_that_draws_least_is_chosen():
    hardware = datacenter({"power_w": [300, 400]}, {})
    result = run(from_arrays(np.full((3, 9), 0.2), host=[0, 0, 0]), hardware)
    assert result.tables["intervals"]["power_w"].iloc[-1] == approx(115)


def test_the_price_decides_whether_a_risk_is_worth_a_second_host():
    use = np.random.default_rng(0).uniform(0.1, 0.9, (7, 100))
    bold, careful = (run(from_arrays(use), planner=f"least-cost:{price}") for price in (0, 100))
    assert (hosts_on(bold)[-1], hosts_on(careful)[-1]) == (1, 2)
    assert bold.metrics["overload_hours"] > 5 * careful.metrics["overload_hours"]


def test_a_host_that_is_short_of_memory_is_relieved():
    trace = from_arrays(np.full((3, 9), 0.1), memory_mb=3000, host=[0, 0, 0])
    result = run(trace)
    assert result.tables["intervals"]["hosts_short_of_memory"].tolist()[2:] == [0] * 7
    assert result.metrics["migrations"] == 1


def test_under_static_packing_a_planner_is_asked_only_until_the_round_of_packing():
    use = np.full((8, 30), 0.1)
    use[:, 10:] = 0.9
    always, static = run(from_arrays(use)), run(from_arrays(use), framework="static", pack_round=5)
    assert hosts_on(static)[-1] == 1 < hosts_on(always)[-1]


def test_it_means_the_same_when_it_is_called_from_a_function():
    trace = from_arrays(np.random.default_rng(0).random((9, 30)))
    sim = Simulation(trace, datacenter=datacenter())
    while not sim.done:
        sim.step(policies.least_cost(sim.state, 4))
    assert sim.result().metrics == run(trace, planner="least-cost:4").metrics


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 1000),
    price=st.sampled_from([0, 15, 1000]),
    wake_s=st.sampled_from([0, 500]),
    migration_s=st.sampled_from([5, 400]),
)
def test_every_plan_is_allowed_and_none_beats_the_bound(seed, price, wake_s, migration_s):
    rng = np.random.default_rng(seed)
    cpu, memory = rng.random((2, 16, 80))
    cpu[np.cumsum(rng.random(cpu.shape) < 0.04, axis=1) % 2 == 1] = np.nan
    sizes = {"cores": rng.integers(1, 4, 16), "memory_mb": rng.uniform(100, 4000, 16)}
    trace = from_arrays(cpu, memory=memory, **sizes)
    small = {"cores": 2, "core_mips": 1200, "memory_mb": 4000, "power_w": [30, 70, 80]}
    hardware = datacenter({"wake_s": wake_s, "count": 16}, small, migration_s=migration_s)
    metrics = run(trace, hardware, f"least-cost:{price}").metrics  # a bad plan would raise
    if max(wake_s, migration_s) < 300:  # else two VMs that swap may be on one host for a round
        assert metrics["peak_memory_ratio"] <= 1
    assert metrics["energy_kwh"] >= bound(trace, hardware) * (1 - metrics["unmet"])


def test_the_bound_by_hand():
    trace = from_arrays(np.full((6, 12), 0.5), memory_mb=4000)  # an hour of 3,000 MIPS
    assert bound(trace, datacenter(), enforce_memory=False) == approx(0.75 * 0.2)
    assert bound(trace, datacenter()) == approx(3 * 0.1 + 0.75 * 0.1)


def test_a_forecast_follows_a_drift_and_ignores_noise():
    rng = np.random.default_rng(0)
    noise = 0.5 + 0.05 * rng.standard_normal((200, 288))
    ahead = forecast(noise)
    assert np.std(ahead.mean - 0.5) < 0.01
    assert np.sqrt(ahead.variance.mean()) == approx(0.05, rel=0.1)
    drift = np.linspace(0, 0.9, 288) + noise / 100
    assert forecast(drift).mean == approx(drift[:, -1], abs=0.015)


def test_a_forecast_passes_over_the_time_before_a_vm_came():
    late = forecast(np.array([[np.nan, np.nan, 0.2, 0.4]]))
    assert np.array(late) == approx(np.array(forecast(np.array([[0.2, 0.4]]))))
    assert late.mean == approx([0.3])


@pytest.mark.parametrize("skew", [0.2, 0.5, 1])
@pytest.mark.parametrize("z", [0, 1, 2, 3, 5])
def test_the_chance_of_overload_is_near_a_gamma_tail(skew, z):
    shape = 4 / skew**2
    exact = stats.gamma.sf(shape + z * shape**0.5, shape)
    assert overload_chance(10 * z, 100, 1000 * skew) == approx(exact, rel=0.2)


@pytest.mark.parametrize("variance", [1, 1e4, 1e8])
@pytest.mark.parametrize("skew", [0, 0.3, 1, 4, 20])
def test_a_floor_is_just_below_the_chance_of_overload(variance, skew):
    z = np.linspace(-3, 30, 160)
    loads, third = make_loads(len(z)), skew * variance**1.5
    loads.room[: len(z)] = rooms = z * variance**0.5
    find_floors(loads, Prices(1.0, 0.0, 0.0, 0.0), len(z), 0.0, variance, third)
    floor = loads.floor_w[: len(z)]
    chance = np.array([overload_chance(room, variance, third) for room in rooms])
    assert np.all(floor <= chance + 1e-18)
    assert floor[z < 3] == approx(chance[z < 3], rel=0.1)


def test_a_forecast_does_not_depend_on_those_made_before():
    history = np.random.default_rng(0).random((7, 300))
    history[2, :50] = np.nan

    def afresh(samples):
        forecast(np.zeros((1, 1)))
        return np.array(forecast(samples))

    ends = [1, 2, 60, 61, 61, 20, 288, 289, 300]
    in_turn = [forecast(history[:, :end]) for end in ends]
    assert np.array_equal(in_turn, [afresh(history[:, :end]) for end in ends])
    history[3, 100] = 5
    changed = forecast(history)
    assert np.array_equal(changed, afresh(history))
