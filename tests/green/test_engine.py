import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import schedlab
from schedlab.green.policies import best_fit, clustered, first_fit

PLACING = ["round-robin", "first-fit", "best-fit", "clustered", "clustered-kmeans"]
SIZES = st.sampled_from([0, 0.125, 0.25, 0.375, 0.5, 1])
CAPACITIES = st.sampled_from([0.25, 0.5, 1])


def place(trace, policy="first-fit", **options):
    return schedlab.simulate("green", trace, placement=policy, **{"overcommit": 1, **options})


def machines_of(result):
    return list(result.tables["runs"]["machine"])


def plain(candidate, which=0.0):
    """The built-in policies as a user's own, so that every machine is given a cost."""
    if which == 0:
        return float(first_fit(candidate))
    return best_fit(candidate) if which == 1 else clustered(candidate)


def test_energy_by_hand(cell):
    """A machine of 0.5 CPU peaks at 200 W. It runs a task at half use for an hour, idles for 360 s,
    sleeps, and is woken for another such hour. The second machine is never needed."""
    cell.machine(1, 0.5, 0.5)
    cell.machine(2)
    cell.run(0, 4200, job=1, memory=0.25)
    cell.run(7800, 11_400, job=2, memory=0.25)
    metrics = place(cell.load(), use_ratio=0.5, sleep_after_s=360, wake_s=36).metrics
    assert metrics["energy_kwh"] == pytest.approx(2 * 0.150 + 0.1 * 0.100 + 0.01 * 0.200)
    assert metrics["lower_bound_kwh"] == pytest.approx(2 * 0.150)
    assert (metrics["wakes"], metrics["finished"], metrics["work_done"]) == pytest.approx((1, 2, 1))


def test_power_stops_at_peak_and_the_bound_counts_memory(cell):
    cell.machine(1, 1, 0.5)
    cell.run(0, 4200, job=1, cpu=0.5, memory=0.5)
    trace = cell.load()
    saturated = place(trace, use_ratio=4).metrics
    assert (saturated["energy_kwh"], saturated["work_done"]) == pytest.approx((0.4, 0.5))
    assert place(trace, use_ratio=1).metrics["lower_bound_kwh"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("recorded", [2, 2, 2]),
        ("round-robin", [0, 1, 2]),
        ("first-fit", [0, 0, 0]),
        ("best-fit", [1, 1, 2]),
        ("clustered", [2, 2, 0]),
        ("clustered-kmeans", [2, 2, 0]),
    ],
)
def test_each_policy_by_hand(cell, policy, expected):
    for number, shape in enumerate([(1, 1), (0.5, 0.25), (0.25, 0.75)], start=1):
        cell.machine(number, *shape)
    for index in range(3):
        cell.run(0, 700, job=1, index=index, machine=3, cpu=0.1, memory=0.125)
    trace = cell.load()
    if policy.startswith("clustered"):
        trace.table["memory"] = 0.25  # most like the third machine, and then the first
    assert machines_of(place(trace, policy)) == expected


def test_the_oldest_waiting_run_that_fits_goes_first(cell):
    cell.machine(1)
    cell.run(0, 700, job=1)
    cell.run(0, 800, job=2)
    cell.run(610, 660, job=3, cpu=1)
    cell.run(620, 670, job=4)
    cell.run(630, 680, job=5, cpu=0.4)
    cell.until(1000)
    assert list(place(cell.load()).tables["runs"]["wait_s"]) == [0, 0, 190, 80, 120]


def test_a_run_goes_on_elsewhere_when_its_machine_is_removed(cell):
    cell.machine(1)
    cell.machine(1, time=700, event=1)
    cell.machine(2, time=750)
    cell.run(0, 900, job=1)
    cell.until(2000)
    result = place(cell.load())
    assert (result.metrics["evictions"], result.metrics["max_wait_s"]) == (1, 50)
    assert result.metrics["work_done"] == pytest.approx(1)
    assert machines_of(result) == [1]


def test_a_batch_waits_for_its_window_and_fills_one_machine(cell):
    for number in (1, 2, 3):
        cell.machine(number)
    cell.run(0, 601, job=1)
    for time, job in ((611, 2), (612, 3), (613, 2), (614, 2)):
        cell.run(time, 700, job, index=time)
    runs = place(cell.load(), "round-robin", batch_s=10).tables["runs"]
    assert list(runs["machine"]) == [0, 1, 1, 2, 0]
    assert list(runs["wait_s"]) == [0, 9, 7, 6, 8]


def test_runs_that_cannot_be_placed_are_counted_by_cause(cell, cli):
    cell.machine(1, 1, 0.5)
    cell.machine(2, 0.5, 1)
    cell.run(0, 700, job=1, machine=77)
    cell.run(0, 700, job=2, cpu=0.6, memory=0.6)
    cell.run(0, 700, job=3, cpu="")
    cell.run(0, 700, job=4)
    cell.until(800)
    keys = ("tasks", "never_scheduled", "unplaced", "too_large", "without_request")
    facts = cli("place", cell.write(), "--placement", "best-fit")
    assert [facts[key] for key in keys] == [5, 1, 2, 1, 1]
    assert cli("place", cell.folder, "--placement", "recorded")["without_machine"] == 1


def test_a_trace_with_nothing_to_place_is_refused(cell, refused):
    cell.machine(1)
    cell.run(0, 700, job=1, cpu=2)
    assert "larger than any machine" in refused("place", cell.write())


def test_own_policies(cell, cli, refused, root, tmp_path):
    cell.machine(1, 1, 1)
    cell.machine(2, 0.5, 1)
    cell.run(0, 700, job=1, cpu=0.125)
    example = f"{root}/examples/policies/green.py:balanced"
    assert machines_of(place(cell.load(), example)) == [1]
    own = tmp_path / "own.py"
    own.write_text("def picky(c, x=0):\n    return 1e308 * 10 / x\n")
    assert cli("place", cell.folder, "--placement", f"{own}:picky:1")["unplaced"] == 1
    assert "picky raised ZeroDivisionError" in refused(
        "place", cell.folder, "--placement", f"{own}:picky"
    )


@st.composite
def cells(draw, new_cell):
    cell = new_cell()
    for number, shape in enumerate(draw(st.lists(st.tuples(CAPACITIES, CAPACITIES), max_size=6))):
        cell.machine(number + 2, *shape)
    cell.machine(1)
    runs = st.tuples(st.integers(600, 620), st.integers(0, 30), st.integers(1, 3), SIZES, SIZES)
    for index, (start, length, job, cpu, memory) in enumerate(draw(st.lists(runs, min_size=8))):
        cell.run(start, start + length, job, index, cpu=cpu, memory=memory)
    cell.until(660)
    return cell


@settings(max_examples=20)
@given(st.data(), st.sampled_from([1, 1.5]), st.sampled_from([0, 4]))
def test_no_machine_exceeds_its_limit(new_cell, data, overcommit, batch_s):
    """The loads are worked out again from where and when each run started."""
    trace = data.draw(cells(new_cell)).load()
    for policy in PLACING:
        result = place(trace, policy, overcommit=overcommit, batch_s=batch_s, sleep_after_s=3)
        runs = result.tables["runs"].query("machine >= 0")
        rows = trace.table.loc[runs["row"]]
        start, end = (
            rows[name].to_numpy() + runs["wait_s"].to_numpy() for name in ("start_s", "end_s")
        )
        machine = runs["machine"].to_numpy()
        beside = (machine == machine[:, None]) & (start <= start[:, None]) & (start[:, None] < end)
        for name in ("cpu", "memory"):
            size = trace.extras["machines"][name].to_numpy()[machine]
            assert (beside @ rows[name].to_numpy() <= overcommit * size).all()
            assert (rows[name] <= size).all()
        worked_s = (np.minimum(end, 660) - start) @ rows["cpu"].to_numpy()
        assert result.metrics["used_cpu_h"] * 3600 == pytest.approx(0.28 * worked_s)


@given(st.data(), st.sampled_from([*PLACING, "recorded"]), st.integers(601, 640))
def test_every_task_is_accounted_for_when_machines_come_and_go(new_cell, data, policy, removal):
    cell = data.draw(cells(new_cell))
    cell.machine(1, time=removal, event=1)
    cell.machine(1, time=removal + data.draw(st.integers(1, 60)))
    trace = cell.load()
    result = place(trace, policy, sleep_after_s=3)
    metrics = result.metrics
    fates = sum(metrics[name] for name in ("finished", "running", "displaced", "unplaced"))
    assert fates == trace.details["runs"] == metrics["tasks"] - metrics["never_scheduled"]
    assert result.tables["runs"]["row"].is_unique
    waited_s = result.tables["intervals"]["waiting"].item() * (660 - trace.details["start_s"])
    assert waited_s == pytest.approx(result.tables["runs"]["wait_s"].sum())
    assert metrics["lower_bound_kwh"] <= metrics["energy_kwh"] * (1 + 1e-9)
    assert policy == "recorded" or metrics["peak_load"] <= 1


@pytest.mark.parametrize(("which", "policy"), [(0, "first-fit"), (1, "best-fit"), (2, "clustered")])
def test_the_index_agrees_with_the_plain_policy(which, policy, monkeypatch):
    # So few that slots are reused.
    monkeypatch.setattr("schedlab.green._kernel.state._COSTS_REMEMBERED", 200_000)
    trace = schedlab.load("google-2011", "synthetic")
    fast, slow = (place(trace, spec, batch_s=5) for spec in (policy, (plain, which)))
    assert fast.metrics["max_wait_s"] > 5
    assert fast.metrics["evictions"]
    pd.testing.assert_frame_equal(fast.tables["runs"], slow.tables["runs"])
