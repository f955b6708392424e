"""Characterisation, slack, energy and the claims' statistics, on cases worked out by hand."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError, workflows
from schedlab.workflows import metrics
from schedlab.workflows._kernel import tally
from schedlab.workflows.report import comparisons, experiments

FAST_W, EFFICIENT_W, STRETCH = 95 / 12, 280 / 128, 4.1 / 2.9


def trace_of(*tasks, name="tasks"):
    rows = [{"task": task, "runtime_s": s, "parents": list(parents)} for task, s, parents in tasks]
    return workflows.from_tasks(rows, name)


@pytest.fixture(scope="module")
def graph():
    """a, c, e is the longest path in time, and a, b, d, e has the most tasks."""
    tasks = [("a", 10, ""), ("b", 5, "a"), ("c", 40, "a"), ("d", 5, "b"), ("e", 10, "cd")]
    return trace_of(*tasks, ("z", 1, ""))


def test_slack_is_measured_to_the_earliest_child(graph):
    tasks = workflows.annotate(graph)
    assert tasks["earliest_start_s"].tolist() == [0, 10, 10, 15, 50, 0]
    assert tasks["slack_s"].tolist() == [0, 0, 0, 30, 0, 0]
    assert tasks["rank_s"].tolist() == [60, 20, 50, 15, 10, 1]
    assert "".join(tasks["task"][tasks["critical"]]) == "ace"
    two_children = trace_of(("a", 1, ""), ("x", 4, ""), ("b", 1, "ax"), ("c", 1, "ab"))
    assert workflows.annotate(two_children)["slack_s"][0] == 3


def test_a_workflows_characteristics(graph):
    assert workflows.characterise(graph).iloc[0].to_dict() == {
        **{"workflow": "tasks", "arrival_s": 0, "tasks": 6, "mean_runtime_s": 71 / 6},
        **{"work_core_s": 71, "widest_task_cores": 1, "parallelism": 2},
        **{"critical_path_s": 60, "critical_path_tasks": 3},
        **{"standalone": 1, "pipeline": 3, "scatter": 1, "gather": 1, "shuffle": 0},
    }
    cross = trace_of(("a", 1, ""), ("b", 1, ""), ("x", 1, "ab"), ("c", 1, "x"), ("d", 1, "x"))
    assert workflows.annotate(cross)["role"][2] == "shuffle"


def test_hurst_tells_poisson_arrivals_from_persistent_ones():
    rng = np.random.default_rng(0)
    assert workflows.hurst(rng.uniform(0, 20_000, 50_000), 1) == pytest.approx(0.5, abs=0.06)
    assert workflows.hurst(rng.triangular(0, 20_000, 20_000, 200_000), 1) > 0.95
    assert np.isnan(workflows.hurst([0, 10, 20], 1))
    with pytest.raises(InputError, match="limit"):
        workflows.hurst([0, 1e9], 1e-3)


def test_elasticity():
    # Short by 2 of 4 for 10 s, exact for 20 s, and 6 of 8 to spare for 10 s.
    counted = tally.Tally.single(until_s=40)
    for end_s, demand, supply in [(10, 4, 2), (30, 3, 3), (45, 2, 8), (50, 9, 1)]:
        tally.add(counted, end_s, demand, supply)
    assert metrics.elasticity(counted, cores=10) == pytest.approx(
        {
            **{"shortfall": 0.05, "surplus": 0.15, "time_short": 0.25, "time_surplus": 0.25},
            **{"shortfall_normalised": 0.125, "surplus_normalised": 0.1875},
            **{"mean_supply_cores": 4, "core_hours": 160 / 3600},
        }
    )
    assert metrics.instability([1, 2, 1, 1, 3], [5, 4, 6, 7, 9]) == 0.5


@pytest.mark.parametrize(
    ("beside_s", "joules", "runs_s"),
    [
        (120, 100 * FAST_W, 100),
        (130, 100 * FAST_W * 0.914, 122.86),
        (150, 100 * STRETCH * EFFICIENT_W, 100 * STRETCH),
        (180, 100 * STRETCH * EFFICIENT_W * 0.914, 122.86 * STRETCH),
        (220, 100 * STRETCH * EFFICIENT_W * 0.874, 153.44 * STRETCH),
    ],
)
def test_taskflow_takes_the_thriftiest_setting_that_slack_covers(beside_s, joules, runs_s):
    trace = trace_of(("a", 100, ""), ("b", beside_s, ""), ("c", 10, "ab"))
    kwh = (joules + (beside_s + 10) * FAST_W) / 3.6e6
    static = workflows.static_energy(trace).iloc[0]
    assert static["taskflow_kwh"] == pytest.approx(kwh)
    assert static["baseline_kwh"] == pytest.approx((beside_s + 110) * FAST_W / 3.6e6)
    result = schedlab.simulate("workflows", trace, placement="taskflow")
    assert result.metrics["energy_kwh"] == pytest.approx(kwh)
    assert result.tables["tasks"]["finish_s"][0] == pytest.approx(runs_s)
    assert result.metrics["makespan_s"] == beside_s + 10


def test_each_technique_alone():
    static = workflows.static_energy(trace_of(("a", 100, ""), ("b", 220, ""), ("c", 0, "ab")))
    joules = static[["dvfs_kwh", "pools_kwh"]].iloc[0] * 3.6e6 - 220 * FAST_W
    assert joules.tolist() == pytest.approx([87.4 * FAST_W, 100 * STRETCH * EFFICIENT_W])


def test_waiting_uses_up_slack():
    # a has 20 s of slack, enough for the efficient pool, but it waits for longer than that.
    blockers = [(name, 50, "") for name in "wxyz"]
    trace = trace_of(*blockers, ("a", 10, ""), ("b", 30, ""), ("c", 1, "ab"))
    tasks = schedlab.simulate("workflows", trace, cores=4, placement="taskflow").tables["tasks"]
    assert tasks.loc[4, ["start_s", "finish_s", "machine"]].tolist() == [50, 60, 0]


def test_the_baseline_overflows_to_the_efficient_pool_and_idle_power_is_apart():
    trace = trace_of(("a", 100, ""), ("b", 100, ""))
    options = {"cores": 2, "placement": "fast-first", "idle_share": 0.5}
    measured = schedlab.simulate("workflows", trace, **options).metrics
    busy_j, idle_j = 100 * (FAST_W + STRETCH * EFFICIENT_W), 100 * (STRETCH - 1) * FAST_W / 2
    assert measured["energy_kwh"] == pytest.approx(busy_j / 3.6e6)
    assert measured["energy_with_idle_kwh"] == pytest.approx((busy_j + idle_j) / 3.6e6)
    thrifty = schedlab.simulate("workflows", trace, cores=4, placement="efficient-first")
    assert thrifty.tables["tasks"]["machine"].tolist() == [1, 1]


def test_combining_and_selecting_keep_edges_and_the_synthetic_label(graph):
    other = replace(trace_of(("a", 1, ""), ("b", 2, "a"), name="other"), synthetic=True)
    both = workflows.combine([graph, other], "both")
    assert workflows.characterise(both)["critical_path_s"].tolist() == [60, 3]
    second = workflows.select(both, ["other/other"])
    assert workflows.characterise(second)["critical_path_s"].tolist() == [3]
    assert second.synthetic
    with pytest.raises(InputError, match="no workflow named 'third'"):
        workflows.select(both, ["third"])
    with pytest.raises(InputError, match=r"task 'b' .* has a missing parent"):
        workflows.characterise(replace(graph, table=graph.table[1:]))


def test_the_distance_between_traces_is_the_mean_over_characteristics():
    names = list(comparisons.CHARACTERISTICS)
    table = pd.DataFrame(dict.fromkeys(names, (1, 2, 1, 2))).assign(trace=list("aabb"))
    assert comparisons.distances(table.assign(tasks=[1, 2, 2, 3])) == {("a", "b"): 0.1}


def test_domains_differ_only_by_what_traces_of_one_do_not():
    domain = dict(zip("abcde", "xxyyz", strict=True))
    pairs = {(a, b): 0.5 if domain[a] == domain[b] else 0.6 for a, b in combinations(domain, 2)}
    assert comparisons.between_domains(pairs, domain, net=True) == pytest.approx((0.1, 0.1, 0.1, 5))
    resting_on_one = comparisons.between_domains(pairs | {("a", "b"): 0.1}, domain, net=True)
    assert resting_on_one.low < 0 < resting_on_one.value == pytest.approx(0.3)


def test_the_best_planner_is_judged_on_platforms_that_did_not_choose_it():
    lucky = {"cpop": [1, 1, 4, 4], "heft": [2] * 4, "min-min": [3] * 4, "max-min": [3] * 4}
    plans = pd.DataFrame(lucky).melt(
        var_name="planner", value_name="over_bound", ignore_index=False
    )
    best = experiments.best_planners(plans.reset_index(names="platform").assign(application="a"))
    assert best[["best", "value"]].values.tolist() == [["cpop", pytest.approx(2)]]


def runs(score):
    keys = ["seed", "trace", "allocation", "autoscaler"]
    points = product(range(30), range(2), range(2), range(4))
    return pd.DataFrame([(*point, score(*point[1:])) for point in points], columns=[*keys, "score"])


def test_the_ranking_gap_counts_swapped_pairs_but_not_noise():
    rng = np.random.default_rng(0)
    swapped = runs(lambda trace, _, scaler: [[1, 2, 3, 4], [2, 1, 3, 4]][trace][scaler])
    gap = comparisons.ranking_gap(swapped.query("allocation == 0"), "score", [(0, 1)])
    assert gap.value == pytest.approx(1 / 6)
    noise = comparisons.ranking_gap(
        runs(lambda *_: rng.random()).query("allocation == 0"), "score", [(0, 1)]
    )
    assert noise.low < 0 < noise.high < 0.1


def test_the_ranking_gap_allows_one_trace_fewer_draws():
    swapped = runs(lambda trace, _, scaler: [[1, 2, 3, 4], [2, 1, 3, 4]][trace][scaler])
    fewer = swapped.query("allocation == 0 and (trace == 0 or seed < 2)")
    assert comparisons.ranking_gap(fewer, "score", [(0, 1)])[:3] == pytest.approx([1 / 6] * 3)


def test_an_interaction_is_what_two_factors_leave_unexplained():
    rng = np.random.default_rng(0)
    separate = runs(lambda _, order, scaler: (1 + order) * (1 + scaler) * rng.lognormal(0, 0.1))
    found = comparisons.interaction(separate.query("trace == 0"), "score")
    assert found.low < 0 < found.high < 0.05
    crossed = runs(lambda _, order, scaler: np.exp(0.2 * (-1) ** (order + scaler)))
    assert comparisons.interaction(crossed.query("trace == 0"), "score").value == pytest.approx(0.2)
