"""The compiled engine against the plain model."""

import math

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from schedlab.green import Options, policies, reference, simulate

METERS = (
    "energy_kwh",
    "on_cpu_h",
    "used_cpu_h",
    "woken_cpu",
    "wakes",
    "evictions",
    "mean_machines_on",
)


@pytest.fixture(autouse=True)
def quick_kmeans(monkeypatch):
    """The groups are taken as given, so any will do."""
    monkeypatch.setattr("schedlab.green.clustering._KMEANS_STARTS", 1)


def own(candidate, shy=0.0):
    """Reads every field of the view, and refuses crowded machines.

    If `shy`, it wakes a machine only for a task with priority.
    """
    if candidate.tasks > 2 or (shy and candidate.asleep and not candidate.priority):
        return math.inf
    cpu_left = (candidate.free_cpu - candidate.cpu) / candidate.machine_cpu
    memory_left = (candidate.free_memory - candidate.memory) / candidate.machine_memory
    bias = candidate.asleep / 2 - candidate.matched / 4 - candidate.priority * candidate.machine / 8
    return abs(cpu_left - memory_left) + bias


def assert_alike(trace, seed=0, **options):
    options = Options(**options)
    result, plain = simulate(trace, options, seed), reference.Replay(trace, options, seed)
    plain.play()
    runs = result.tables["runs"][["row", "machine", "wait_s", "state"]]
    assert sorted(runs.itertuples(index=False, name=None)) == sorted(
        (run.row, run.machine, run.wait_s, run.state) for run in plain.runs
    )
    # The engine rounds the load that saturates a machine to a millionth of a CPU.
    expected = pytest.approx({name: plain.totals[name] for name in METERS}, rel=1e-5)
    assert {name: result.metrics[name] for name in METERS} == expected


def crowd(cell, rng):
    """A busy minute on a few machines. Times are whole seconds, so that many events coincide."""
    capacities, sizes = [0.25, 0.5, 0.75, 1], [0, 0.1, 0.125, 0.25, 0.3, 0.375, 0.5, 0.75]
    machines = rng.integers(2, 7)
    for number in range(1, machines + 1):
        shape = rng.choice(capacities, 2) if number < machines else (1, 1)
        flips = sorted(rng.choice(np.arange(602, 662, 2), rng.integers(4), replace=False))
        for flip, time in enumerate(flips if flips and rng.random() < 0.2 else [0, *flips]):
            cell.machine(number, *shape, time=time, event=flip % 2)
    submits = rng.choice(np.arange(602, 648, 2), rng.integers(6, 16), replace=False)
    for job, submit in enumerate([0, *sorted(submits)], start=1):
        cpu, memory = rng.choice(sizes, 2)
        request = {"cpu": cpu, "memory": memory, "priority": rng.integers(2)}
        for index in range(rng.integers(1, 7)):
            if index == 4:  # a job's tasks need not be equal
                request["memory"], submit = job / 101, max(submit, 600) + 1
            if index == 5:
                request["cpu"] = rng.choice(["2", ""])  # too large, or without a request
            start = submit and submit + rng.choice([0, 0, 1, 3, 10])
            end = max(start, 600) + rng.choice([0, 2, 4, 5, 8, 10, 20, 40])
            machine = rng.integers(1, machines + 2) if job > 1 else 1  # the last is unknown
            cell.event(submit, "submit", job, index, **request)
            cell.event(start, "schedule", job, index, machine, **request)
            if end <= 660:
                cell.event(end, "finish", job, index, machine, **request)
    cell.until(660)
    return cell.load()


@pytest.mark.parametrize("policy", [*sorted(policies.PLACEMENT.builtins), own, (own, 1)])
@settings(max_examples=10, phases=[Phase.generate])
@given(
    seed=st.integers(0, 10_000),
    options=st.fixed_dictionaries(
        {
            "overcommit": st.sampled_from([1, 1.4, 0.75, 2]),
            "batch_s": st.sampled_from([0, 2, 7]),
            "sleep_after_s": st.sampled_from([2, 0, 5, 300]),
            "wake_s": st.sampled_from([60, 1]),
            "use_ratio": st.sampled_from([0.28, 1, 3]),
            "idle_share": st.sampled_from([0.3, 0, 1]),
            "peak_w": st.sampled_from([400, 250]),
            "job_groups": st.integers(2, 4),
            "machine_groups": st.integers(1, 3),
            "linkage": st.sampled_from(["ward", "single"]),
        }
    ),
)
def test_the_engine_and_the_reference_replay_a_cell_alike(new_cell, policy, seed, options):
    trace = crowd(new_cell(), np.random.default_rng(seed))
    assert_alike(trace, seed, placement=policy, **options)


@pytest.mark.parametrize("seed", range(3))
def test_a_policy_that_reads_the_task_and_the_time_is_asked_every_time(new_cell, seed):
    trace = crowd(new_cell(), np.random.default_rng(seed))
    assert_alike(trace, placement=lambda each: (each.task + each.time_s // 7 + each.machine) % 5)


def test_no_machine_takes_a_run_larger_than_itself(cell):
    cell.machine(1, 0.5, 0.5)
    cell.machine(2)
    cell.run(0, 700, job=1, cpu=0.6)
    assert_alike(cell.load(), placement="first-fit", overcommit=1.4)


def test_a_run_above_every_limit_is_too_large(cell):
    cell.machine(1)
    cell.run(0, 700, job=1, cpu=0.25)
    cell.run(0, 700, job=2, cpu=0.75)
    assert_alike(cell.load(), placement="first-fit", overcommit=0.5)


def test_a_windows_jobs_arrive_in_order_of_id(cell):
    cell.machine(1)
    cell.run(0, 600, job=3)
    cell.run(601, 651, job=2, cpu=1)
    cell.run(602, 652, job=1, cpu=1)
    cell.until(800)
    assert_alike(cell.load(), placement="first-fit", overcommit=1, batch_s=10)


def test_a_run_does_not_overtake_an_equal_one_that_was_refused(cell):
    cell.machine(1)
    cell.run(610, 700, job=1, cpu=0.25)
    cell.run(620, 700, job=2, cpu=0.25, priority=1)
    cell.run(630, 700, job=3, cpu=0.25)
    assert_alike(cell.load(), placement=(own, 1))


def test_a_refused_run_is_tried_again_only_if_it_fits_the_machine_that_gained_room(cell):
    cell.machine(1)
    cell.machine(2, 0.25, 0.25, time=630)
    cell.run(610, 700, job=1)
    cell.run(620, 700, job=2, priority=1)
    assert_alike(cell.load(), placement=(own, 1))


def test_the_order_of_submission_does_not_depend_on_the_parts(new_cell):
    """The engine and the reference both take it from the trace's table."""
    orders = []
    for parts in (1, 6):
        cell = new_cell()
        cell.machine(1)
        cell.run(0, 900, job=1)
        cell.run(0, 700, job=2)
        orders.append(list(cell.load(parts).table["job"]))
    assert orders[0] == orders[1]
