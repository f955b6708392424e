"""The environments pass Gymnasium's checker, and their episodes are the studies' own runs."""

from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import schedlab
import schedlab.environments
from schedlab import InputError


@pytest.fixture(scope="module")
def settings():
    day, log = (schedlab.load(name, "synthetic") for name in ("planetlab/day01", "kth-sp2"))
    return {
        "Consolidation": {"trace": replace(day, table=day.table.head(40)), "hosts": 30},
        "Backfilling": {"trace": replace(log, table=log.table.head(900)), "load": 1.3},
        "Admission": {"cores": 300, "days": 15},
    }


@pytest.fixture
def make(settings):
    return lambda name, **more: gymnasium.make(f"schedlab/{name}-v0", **settings[name] | more)


def episode(env, agent, seed=0):
    (observation, _), rewards, over = env.reset(seed=seed), [], False
    while not over:
        assert observation in env.observation_space
        observation, reward, over, _, info = env.step(agent(observation))
        rewards.append(reward)
    return rewards, info["metrics"]


@pytest.mark.filterwarnings("error", "ignore::schedlab.consolidation.MemoryWarning")
@pytest.mark.parametrize("name", ["Consolidation", "Backfilling", "Admission"])
def test_the_checker_passes_and_a_seed_decides_an_episode(make, name):
    env = make(name).unwrapped
    check_env(env)

    def played(seed):
        env.action_space.seed(seed)
        return episode(env, lambda _: env.action_space.sample(), seed)

    assert played(1) == played(1) != played(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(env.action_space.sample())
    env.reset()
    with pytest.raises(InputError, match="action: 99 is not in"):
        env.step(99)


def test_a_threshold_agent_is_the_threshold_policy_in_consolidation(make, settings):
    env = make("Consolidation", overload="thr:0.75", migration_cost=0.5)
    rewards, metrics = episode(env, lambda _: np.where(env.unwrapped.state.host_load > 0.75, 1, 2))
    options = {"overload": "thr:0.75", "advice": False, **settings["Consolidation"]}
    plain = schedlab.simulate("consolidation", **options)
    assert metrics == plain.metrics
    cost = metrics["energy_kwh"] + metrics["overload_hours"] + metrics["migrations"] / 2
    assert sum(rewards) == pytest.approx(-cost)


@pytest.mark.parametrize("options", [{}, {"predictor": "tsafrir", "order": "sjbf"}])
def test_the_first_in_line_is_easy_and_the_shortest_is_sjbf(make, settings, options):
    def simulated(**more):
        return schedlab.simulate("backfilling", **settings["Backfilling"] | options | more).metrics

    env = make("Backfilling", jobs=None, window=900, **options)
    rewards, metrics = episode(env, lambda _: 0)
    assert metrics == simulated()
    assert sum(rewards) == pytest.approx(-metrics["mean_wait_s"] / 3600)
    if options:
        shortest = episode(env, lambda rows: np.where(rows[:, 0], rows[:, 2], np.inf).argmin())[1]
        assert shortest == simulated(head="order") != metrics


def test_the_line_is_in_the_configured_order(make, settings):
    order = {"order": lambda job: job.cores * job.prediction_s}
    metrics = episode(make("Backfilling", jobs=None, window=2, **order), lambda _: 0)[1]
    assert metrics == schedlab.simulate("backfilling", **settings["Backfilling"] | order).metrics


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize("name", ["Consolidation", "Backfilling", "Admission"])
@pytest.mark.parametrize("mode", [None, "rgb_array"])
def test_a_render_mode_is_accepted(make, name, mode):
    env = make(name, render_mode=mode)
    assert env.reset(seed=0)[0] in env.observation_space


def test_the_mask_marks_the_jobs_and_the_reward_may_be_slowdown(make):
    env = make("Backfilling", reward="bounded-slowdown")

    def last(rows):
        assert env.get_wrapper_attr("action_masks")().tolist() == (rows[:, 0] == 1).tolist()
        return int(rows[:, 0].sum()) - 1

    rewards, metrics = episode(env, last)
    assert sum(rewards) == pytest.approx(-metrics["mean_bounded_slowdown"])


def test_an_agent_as_a_scheduler_does_what_it_did_in_the_environment(make, settings):
    def act(rows, mask=None):
        return int(rows.sum() * 1000) % 4

    played = episode(make("Backfilling", jobs=None, window=4), act)[1]
    agent, options = schedlab.environments.Agent(act, window=4), settings["Backfilling"]
    assert schedlab.simulate("backfilling", scheduler=agent, **options).metrics == played
    assert played != schedlab.simulate("backfilling", **options).metrics


def test_an_agent_that_reads_the_forecast_is_that_policy_in_admission(make, settings):
    def cautious(arrival):
        return (arrival.mean + 2 * np.sqrt(arrival.variance))[1:].max() < 250

    rewards, metrics = episode(
        make("Admission"), lambda seen: int((seen[3:15] + 2 * seen[15:]).max() < 250 / 300), seed=4
    )
    plain = schedlab.simulate("admission", policy=cautious, seed=4, **settings["Admission"]).metrics
    assert metrics == pytest.approx(plain, nan_ok=True)
    assert 0 < metrics["admitted"] < len(rewards)
    assert sum(rewards) == pytest.approx(metrics["utilization"] - 0.01 * metrics["failures"])


def test_an_episode_without_a_choice_ends_at_its_first_step(make):
    assert episode(make("Backfilling", jobs=1), lambda _: 0)[0] == [0]
    assert episode(make("Admission", days=1e-5), lambda _: 1)[0] == [0]
