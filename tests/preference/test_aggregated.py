"""The aggregated model, against the task-level one and against closed forms."""

import pytest

from schedlab import InputError
from schedlab.preference import simulation

SECONDS = {
    "a": {"p": [20, 35, 140], "q": [50, 90, 300], "r": 45},
    "b": {"p": 30, "q": [31, 40], "r": [10, 60]},
    "c": {"p": 80, "q": 25},
}
PLAIN = {name: {"cores": 8} for name in "pqr"}
DELAYED = {
    "p": {"cores": 8, "wait_s": [0, 30, 400], "wall_time_s": 900},
    "q": {"cores": 12, "wait_s": [5] * 9 + [2000], "wall_time_s": 2500, "failure_rate": 0.2},
    "r": {"cores": 5, "boot_s": 300, "price_per_core_hour": 0.1},
}


@pytest.mark.parametrize("platforms", [PLAIN, DELAYED], ids=["plain", "delayed"])
@pytest.mark.parametrize(
    "options",
    [
        {"preference": "none"},
        {"preference": "affinity", "arrival_gap_s": 9000},
        {"scheduler": "arrival"},
        {"scheduler": "lp"},
    ],
    ids=str,
)
def test_it_is_within_two_percent_of_the_task_level_model(run, platforms, options):
    each, flow = (
        run(SECONDS, platforms, tasks=10_000, mode=mode, **options).metrics
        for mode in ("tasks", "aggregated")
    )
    assert (each["aggregated"], flow["aggregated"]) == (False, True)
    for metric in ("makespan_s", "mean_slowdown", "fairness", "cost"):
        assert flow[metric] == pytest.approx(each[metric], rel=0.02), metric


def test_a_billion_tasks_are_aggregated_unasked_and_all_run(run):
    result = run(SECONDS, tasks=10**9, scheduler="lp")
    assert result.metrics["aggregated"]
    assert 0 <= result.metrics["gap"] < 1e-5
    done = result.tables["pairs"].groupby("application")["tasks"].sum()
    assert done.tolist() == pytest.approx([1e9] * 3)


def test_a_pilot_yields_only_its_whole_tasks(run):
    # Two tasks in each cycle of 7 + 3 + 25 s, of which 28 s are paid for.
    cluster = {"cores": 1, "wait_s": 7, "boot_s": 3, "wall_time_s": 25, "price_per_core_hour": 3600}
    metrics = run({"a": {"p": 10}}, {"p": cluster}, tasks=10**8).metrics
    assert metrics["makespan_s"] == pytest.approx(35e8 / 2)
    assert metrics["cost"] == pytest.approx(28e8 / 2)


def test_a_platform_that_starts_after_the_end_adds_nothing(run):
    platforms = {"p": {}, "q": {"wait_s": 1e7, "price_per_core_hour": 1}}
    metrics = run({"a": {"p": 1, "q": 1}}, platforms, tasks=10**7).metrics
    assert (metrics["makespan_s"], metrics["cost"]) == (pytest.approx(1e5, abs=1), 0)


def test_the_mode_that_is_asked_for_is_used(run):
    with pytest.warns(UserWarning, match="too short for the aggregated model"):
        assert run(SECONDS, tasks=150, mode="aggregated").metrics["aggregated"]


def test_auto_never_aggregates_short_bags(run, monkeypatch):
    monkeypatch.setattr(simulation, "_AUTO_TASKS", 10)
    assert not run(SECONDS, tasks=150).metrics["aggregated"]
    with pytest.raises(InputError, match="too many to simulate each"):
        run({"a": {"p": [1, 1000]}}, {"p": {"cores": 10**6}}, tasks=6 * 10**7)
