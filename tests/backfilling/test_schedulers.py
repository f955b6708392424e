"""Schedulers that see the whole cluster, predictors that learn, and corrections."""

import numpy as np
import pytest

import schedlab
from schedlab import InputError
from schedlab.backfilling import Candidate, Simulation, policies

ROWS = [(0, 100, 150, 3), (10, 20, 30, 2), (10, 5, 5, 1)]


def test_the_state_has_the_waiting_running_and_ended_jobs_and_the_nodes(log):
    sim = Simulation(log(4, ROWS))
    assert sim.step([0]) == (0, 0)
    state = sim.state
    assert (state.time_s, state.free_cores, state.nodes["free_cores"].tolist()) == (10, 1, [1])
    assert state.waiting[["job", "prediction_s", "fits"]].tolist() == [(1, 30, False), (2, 5, True)]
    assert state.running[["job", "due_s"]].tolist() == [(0, 150)]
    assert "run_s" not in (*state.waiting.dtype.names, *state.running.dtype.names)
    assert sim.step([2]).wait_s == 5
    assert sim.state.ended[["job", "run_s"]].tolist() == [(2, 5)]
    assert (sim.step([]).wait_s, sim.state.ended["job"].tolist()) == (85, [0])
    assert state.nodes["free_cores"].tolist() == [1]  # a state that is kept does not change
    sim.step([1])
    assert sim.done and sim.result().tables["jobs"]["start_s"].tolist() == [0, 100, 10]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([2, 1], r"job 1 \(nodes 1, cores 2\) does not fit at 10 s"),
        ([0], "job 0 is not waiting"),
        ([7], "job 7 is not waiting"),
        ([2, 2], "named twice"),
        ([True, False], "numbers in waiting"),
        ({"job": 1}, "unknown decision"),
    ],
)
def test_a_step_that_is_refused_changes_nothing(log, answer, message):
    sim = Simulation(log(4, ROWS))
    sim.step()
    with pytest.raises(InputError, match=message):
        sim.step(answer)
    assert (len(sim.state.waiting), sim.state.nodes["free_cores"].item()) == (2, 1)
    while not sim.done:
        sim.step()
    assert sim.result().tables["jobs"]["start_s"].tolist() == [0, 100, 10]


def test_a_scheduler_is_a_policy_and_is_asked_again_while_it_leaves_room(log, schedule):
    def late(state):
        return None if state.time_s >= 500 else []

    assert schedule(log(4, ROWS), scheduler=late)["start_s"].tolist() == [600, 700, 600]
    with pytest.raises(InputError, match=r"<lambda> at 0 s of toy: job 5 is not waiting"):
        schedule(log(4, ROWS), scheduler=lambda state: [5])
    with pytest.raises(InputError, match="job 1 is left waiting for ever"):
        schedule(log(4, ROWS[:1]), scheduler=lambda state: [])


class LastOfAnyone:
    def __init__(self):
        self.last_s = np.inf

    def job_ended(self, job):
        self.last_s = job.run_s

    def __call__(self, job):
        return self.last_s


@pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")
@pytest.mark.parametrize("more", [{}, {"cluster": {}}], ids=str)
def test_a_predictor_is_told_of_each_end_and_of_none_early(log, schedule, more):
    trace = log(
        4, [(0, 7, 99, 1), (1, 20, 99, 1), (7, 50, 99, 1), (30, 5, 99, 1)], user=list("abcd")
    )
    assert schedule(trace, predictor=LastOfAnyone, **more)["prediction_s"].tolist() == [
        99,
        99,
        7,
        20,
    ]


def a_hundred_seconds(job):
    return 100.0


@pytest.mark.parametrize(
    ("correction", "due_s"),
    [
        ("request", [100, 700]),
        ("incremental", [100, 160, 460, 700]),
        ("doubling", [100, 200, 400, 700]),
    ],
)
def test_corrections_and_the_accuracy_over_them(log, correction, due_s):
    trace = log(1, [(0, 500, 700, 1), (1, 100, 100, 1)])
    sim, seen = Simulation(trace, predictor=a_hundred_seconds, correction=correction), []
    while not sim.done:
        seen += sim.state.running["due_s"].tolist()
        sim.step()
    assert seen == due_s
    lasted_s = np.diff([0, *due_s[:-1], 500])
    accuracy = np.minimum(due_s, 500) / np.maximum(due_s, 500)
    assert sim.result().tables["jobs"]["accuracy"][0] == pytest.approx(lasted_s @ accuracy / 500)


def test_the_orders_of_the_literature():
    job = Candidate(submit_s=100, wait_s=20, prediction_s=10, request_s=99, cores=4, user=0)
    found = [getattr(policies, name)(job) for name in ("sjf", "saf", "f1", "wfp3", "unicep")]
    assert found == pytest.approx([10, 40, 4 + 2 * 870, -32, -1])
    assert policies.unicep(job._replace(cores=1, wait_s=0)) < policies.unicep(job)


def test_the_random_order_follows_the_seed_and_favours_nobody(log, schedule):
    trace = log(1, [(0, 1, 1, 1)] * 3)
    firsts = [schedule(trace, order="random", seed=s)["start_s"].argmin() for s in range(90)]
    assert np.bincount(firsts).min() > 18
    assert schedule(trace, order="random", seed=5)["start_s"].argmin() == firsts[5]


@pytest.mark.real
def test_wfp3_agrees_with_an_independent_simulator():
    kth = schedlab.load("kth-sp2", "real")
    metrics = schedlab.simulate("backfilling", kth, order="wfp3", overruns="cut").metrics
    assert metrics["mean_bounded_slowdown"] == pytest.approx(54.0, rel=0.02)


def test_a_step_does_not_give_a_running_jobs_length_away(log):
    sim = schedlab.backfilling.Simulation(log(1, [(0, 100, 900, 1)] * 3))
    assert [sim.step().bounded_slowdown for _ in range(3)] == [1, 2, 3]


def test_steps_do_not_change_what_conservative_means(log):
    trace = log(1, [(0, 100, 900, 1)] * 3)
    with pytest.raises(schedlab.InputError, match="plans afresh"):
        schedlab.backfilling.Simulation(trace, backfill="conservative")


@pytest.mark.parametrize("backfill", ["none", "easy", "conservative"])
def test_an_order_can_hold_jobs_under_a_priority(log, schedule, backfill):
    def hold(job):
        return float("inf") if job.job == 0 and job.wait_s < 300 else 0.0

    options = {"cluster": {"priority": {"age": 1000}}, "head": "arrival", "backfill": backfill}
    jobs = schedule(log(1, [(0, 10, 10, 1)] * 2), order=hold, **options)
    assert jobs["start_s"].tolist() == [300, 0]
