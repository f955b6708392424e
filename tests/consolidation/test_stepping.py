"""Stepping the simulation, planners, and the tables by host and by VM."""

import copy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError
from schedlab.consolidation import Datacenter, Simulation, Step
from schedlab.traces.tables import vm_cpu

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")

# Two VMs of 1,000 MIPS fill a host, which draws 100 W idle and 200 W full. Moving takes 10 s.
TOY = Datacenter(
    migration_mb_per_s=100,
    host_types=[{"cores": 2, "core_mips": 1000, "memory_mb": 2000, "power_w": [100, 200]}],
    vm_types=[{"mips": 1000, "memory_mb": 1000}],
)


def trace_of(use, part="day"):
    use = np.broadcast_to(np.reshape(use, (len(use), -1)), (len(use), vm_cpu.SAMPLES))
    table = vm_cpu.table(part, [f"vm{row}" for row in range(len(use))], use)
    return schedlab.Trace("toy", vm_cpu.KIND, "toy", table)


def toy(*use, **options):
    return Simulation(
        trace_of(use), **{"datacenter": TOY, "hosts": 3, "enforce_memory": False} | options
    )


@pytest.fixture(scope="module")
def day():
    whole = schedlab.load("planetlab/day01", "synthetic")
    return replace(whole, table=whole.table.head(120))


def run(sim, decide=lambda state: None):
    steps = []
    while not sim.done:
        steps.append(sim.step(decide(sim.state)))
    return sim.result(), steps


def assert_same(one, other):
    assert one.metrics == other.metrics
    for name, table in one.tables.items():
        pd.testing.assert_frame_equal(table, other.tables[name], check_exact=True)


SETTINGS = [
    {},
    {"semantics": "cloudsim", "select": "rs", "shuffle": True},
    {"framework": "slavda", "overload": "mad", "enforce_memory": True, "shuffle": True},
    {"framework": "static"},
    {"framework": "npa", "semantics": "cloudsim"},
    {"framework": "dvfs"},
]


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_steps_without_a_plan_are_simulate_and_add_up_to_it(day, options):
    result, steps = run(Simulation(day, seed=3, hosts=90, **options))
    assert_same(result, schedlab.simulate("consolidation", day, seed=3, hosts=90, **options))
    assert len(steps) == 287
    for name, total in zip(Step._fields, np.sum(steps, axis=0), strict=True):
        assert total == pytest.approx(result.metrics[name])


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_the_tables_by_host_and_by_vm_agree_with_the_metrics_and_the_moves(day, options):
    result = schedlab.simulate("consolidation", day, hosts=90, **options)
    hosts, vms, moves = (result.tables[name] for name in ("hosts", "vms", "migrations"))
    totals = hosts[["energy_kwh", "overload_hours", "on_hours", "migrations_in"]].sum().tolist()
    names = ("energy_kwh", "overload_hours", "host_hours", "migrations")
    assert totals == pytest.approx([result.metrics[name] for name in names])
    where = vms["first_host"].to_numpy(copy=True)
    assert np.bincount(where, minlength=90).tolist() == hosts["vms_at_start"].tolist()
    for vm, source, destination in moves[["vm", "source", "destination"]].to_numpy():
        assert where[vm] == source
        where[vm] = destination
    live = vms["last_host"] >= 0
    assert (where == vms["last_host"])[live].all()
    assert (live.sum(), hosts["vms_at_end"].sum()) == (result.metrics["vms_at_end"],) * 2
    assert vms["name"].tolist() == day.table["vm"].tolist()


def test_a_plan_by_hand():
    """Three VMs at half speed begin on hosts 0, 0 and 1. The third then joins the others."""
    sim = toy(0.5, 0.5, 0.5, framework="dvfs")
    assert (sim.state.time_s, sim.state.host_of.tolist()) == (300, [0, 0, 1])
    assert sim.state.host_power_w.tolist() == [150, 125, 0]
    assert sim.state.power_w([0, 0, 0]).tolist() == [175, 0, 0]
    # Five minutes apart. Then 10 s in which host 0 also bears a tenth of the VM, and 290 together.
    joules = 300 * (150 + 125) + 10 * (152.5 + 125) + 290 * 175
    assert sim.step([0, 0, 0]) == pytest.approx((joules / 3.6e6, 0, 1, (600 + 310) / 3600))
    assert sim.state.host_load.tolist() == [0.75, 0, 0]


def test_a_vm_is_overloaded_only_while_it_is_on_an_overloaded_host():
    use = np.full((3, 288), 0.25)
    use[:, 10:20] = 1
    plans = {300: [0, 0, 0], 4500: [0, 0, 2]}  # together, and apart again in the 16th interval
    result, _ = run(toy(*use), lambda state: plans.get(state.time_s, state.host_of))
    assert (3600 * result.tables["vms"]["overload_hours"]).tolist() == pytest.approx([1510] * 3)
    assert (3600 * result.tables["hosts"]["overload_hours"]).tolist() == pytest.approx([1510, 0, 0])


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ({"plan": [0, 0]}, "a host for each VM, which is 3 values, not 2"),
        ({"plan": [0, 0, 3]}, "VM 2 cannot go to host 3: the hosts are 0 to 2"),
        ({"plan": [0, -1, 1]}, "VM 1 cannot go to host -1"),
        ({"plan": [0, 0.5, 1]}, "VM 1 cannot go to host 0.5"),
        ({"plan": [np.nan, 0, 1]}, "VM 0 cannot go to host nan"),
        ({"plan": [0, 0, 0]}, "VM 1 cannot go to host 0: its VMs would demand 2,250 MIPS of 2,000"),
        ({"plan": [True, True, False]}, "not True or False"),
        ({"plan": "all"}, "should be a host for each VM, not 'all'"),
        ({"plan": {2: 0}}, "not a mapping from 2"),
        ({"plan": [0, 0, 1], "drain": [0, 0, 0]}, "decides the whole round"),
        ({"overloaded": [0.2, 0, 0]}, "host 0 has 0.2, not True or False"),
        ({"drain": [True]}, "3 values, not 1"),
    ],
)
def test_an_impossible_plan_is_refused_and_changes_nothing(told, message):
    sim = toy(0.75, 0.75, 0.75)
    with pytest.raises(InputError, match=message):
        sim.step(**told)
    assert_same(run(sim)[0], run(toy(0.75, 0.75, 0.75))[0])


def test_a_plan_needs_memory_where_that_is_enforced_and_a_core_that_is_fast_enough():
    with pytest.raises(InputError, match=r"VM 1 .* would need 3,000 MB of 2,000"):
        toy(0.1, 0.1, 0.1, enforce_memory=True).step([0, 0, 0])
    with pytest.raises(InputError, match=r"VM 0 .* demands 2,500 MIPS, and a core there has 1,860"):
        Simulation(trace_of([1.0]), hosts=2).step([0])


@pytest.mark.parametrize("monitoring", ["interval", "instant"])
def test_the_state_is_read_only_and_never_shows_the_future(day, monitoring):
    later = [str(sample) for sample in range(40, 288)]
    other = replace(day, table=day.table.assign(**dict.fromkeys(later, 0.987)))
    sims = [
        Simulation(each, hosts=90, monitoring=monitoring, shuffle=True) for each in (day, other)
    ]
    first = sims[0].state
    kept = copy.deepcopy(first)
    while sims[0].state.vm_history.shape[1] <= 40:
        for one, two in zip(*(sim.state for sim in sims), strict=True):
            np.testing.assert_equal(one, two)
            if isinstance(one, np.ndarray):
                np.testing.assert_equal(one.base, two.base)
                assert not one.flags.writeable
        for sim in sims:
            sim.step()
    state = sims[0].state
    assert state.time_s == 300 * (41 if monitoring == "interval" else 40)
    np.testing.assert_equal(state.vm_history, vm_cpu.samples(day)[:, :41])
    np.testing.assert_equal(first, kept)
    demand = np.bincount(state.host_of, state.vm_history[:, -1] * state.vm_mips, 90)
    assert state.host_load == pytest.approx(demand / state.host_capacity_mips, abs=1e-5)


def test_marks_that_repeat_the_policies_change_nothing_and_others_do(day):
    options = {"hosts": 90, "overload": "thr:0.7", "shuffle": True}
    plain = schedlab.simulate("consolidation", day, **options)

    def marking(limit, drain):
        def marks(state):
            return {"overloaded": state.host_load > limit, "drain": np.full(90, drain)}

        return run(Simulation(day, **options), marks)[0]

    assert_same(marking(0.7, True), plain)
    assert marking(np.inf, False).metrics["migrations"] == 0
    assert marking(0.7, False).metrics["host_hours"] > plain.metrics["host_hours"]


def test_following_the_policies_own_plan_costs_the_same(day):
    options = {"hosts": 90, "framework": "static", "shuffle": True}
    leader, follower = Simulation(day, **options), Simulation(day, hosts=90, shuffle=True)
    while not leader.done:
        assert leader.step() == pytest.approx(follower.step(leader.state.host_of))
    assert follower.result().metrics["migrations"] > 100


class EveryOther:
    """Swaps the first two VMs' hosts in every n-th round."""

    def __init__(self, n=2):
        self.n, self.rounds = n, 0

    def __call__(self, state):
        self.rounds += 1
        return state.host_of[[2, 1, 0]] if self.rounds % self.n == 0 else state.host_of


def test_a_planner_starts_afresh_each_day_in_simulate_steps_and_sweeps():
    tables = [trace_of([0.5] * 3, part).table for part in ("mon", "tue")]
    days = replace(trace_of([0.5]), table=pd.concat(tables, ignore_index=True))
    options, planner = {"datacenter": TOY, "hosts": 3}, EveryOther()
    result = schedlab.simulate("consolidation", days, planner=planner, **options)
    assert (result.metrics["migrations"], planner.rounds) == (2 * 2 * 143, 0)
    assert_same(run(Simulation(days, planner=EveryOther, **options))[0], result)
    grid = {"planner": [planner, EveryOther(100)], **options}
    runs = schedlab.sweep("consolidation", days, grid, cores=2)
    assert runs["migrations"].tolist() == [572, 8]
    assert runs["planner"].tolist() == ["EveryOther:n=2,rounds=0", "EveryOther:n=100,rounds=0"]


def test_a_planners_fault_names_it_and_the_time():
    with pytest.raises(InputError, match="planner <lambda> at 300 s of toy: plan: VM 0 cannot"):
        toy(0.5, planner=lambda state: [9]).step()


def test_misuse_gets_a_message():
    sim = toy(0.5, overload=lambda host: host.load > 1 / (900 - host.time_s))
    with pytest.raises(InputError, match="not over"):
        sim.result()
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(sim)
    with pytest.raises(InputError, match="ZeroDivisionError"):
        run(sim)
    with pytest.raises(InputError, match="stopped in the middle of a round"):
        sim.step()
    run(sim := toy(0.5))
    with pytest.raises(InputError, match="is over"):
        sim.step()


def test_a_value_that_is_changed_between_steps_reaches_a_compiled_policy():
    limit = 2.0
    sim = toy(0.5, 0.5, overload=lambda host: host.load > limit)
    assert [sim.step().migrations for _ in range(2)] == [1, 0]  # one host is drained
    limit = 0.3
    assert sim.step().migrations == 1
