"""Each autoscaler on demand that is simple enough to follow, and the example policies."""

import numpy as np
import pytest

import schedlab
from schedlab import workflows
from schedlab.workflows import Cluster, policies


def answers(policy, demands, supply=50, interval_s=30):
    memory, history = {}, np.array(demands, float)
    views = (
        Cluster(
            n * interval_s, interval_s, d, supply, 10**6, history[: n + 1], memory, d, *[None] * 2
        )
        for n, d in enumerate(demands)
    )
    return list(map(policy, views))


def test_react_keeps_a_margin_of_two():
    assert answers(policies.react, [0, 10, 4]) == [2, 12, 6]


def test_adapt_extends_a_rise_and_releases_slowly():
    assert answers(policies.adapt, [10, 30, 0, 0]) == [10, 50, 40, 32]


def test_hist_remembers_the_hour_of_the_day():
    day = [3] * 12 + [40] * 12
    assert answers(policies.hist, day + [1] * 24, interval_s=3600)[24:] == day


def test_hist_takes_the_90th_percentile():
    assert answers(policies.hist, [*range(100, -1, -1), 0])[-1] == 90


def test_hist_reacts_to_the_third_shortfall_in_a_row():
    assert answers(policies.hist, [2] * 50 + [9, 9, 9, 2])[-4:] == [2, 2, 9, 2]


def test_reg_follows_demand_when_short_and_otherwise_a_quadratic():
    demands = [9999] * 5 + [n * n for n in range(72)]  # the first five are out of its window
    assert answers(policies.reg, demands, supply=10**4)[-1] == pytest.approx(72 * 72)
    assert answers(policies.reg, demands, supply=10)[-1] == 71 * 71


def test_conpaas_follows_demand_for_20_samples_and_then_forecasts():
    # The two swings are ten steps apart, so nine lags see no correlation and the mean is forecast.
    demands = [5] * 10 + [1] + [5] * 9 + [9]
    assert answers(policies.conpaas, demands) == pytest.approx([*demands[:20], 5])
    assert answers(policies.conpaas, [7] * 30)[-1] == 7


def test_conpaas_continues_a_cycle_and_weighs_the_far_steps_most():
    # A peak every nine steps, of which the next come 9 and 18 steps ahead. The weights sum to 210.
    forecast = answers(policies.conpaas, ([0] * 8 + [210]) * 320)[-1]
    assert forecast == pytest.approx(9 + 18, rel=0.005)


def test_conpaas_rises_steadily_after_a_jump():
    after = answers(policies.conpaas, [10] * 2880 + [100] * 30)[-30:]
    assert after == sorted(after) and after[0] > 10 and 50 < after[-1] < 100


def first_supply(autoscaler, *graphs):
    rows = [
        {"workflow": number, "task": name, "runtime_s": runtime_s, "parents": list(parents)}
        for number, graph in enumerate(graphs)
        for name, runtime_s, parents in graph
    ]
    result = schedlab.simulate("workflows", workflows.from_tasks(rows), autoscaler=autoscaler)
    return result.tables["decisions"]["supply"][0]


def fork(after_s):
    return [("a", after_s, ""), ("b", 5, "a"), ("c", 5, "a"), ("d", 5, "a")]


@pytest.mark.parametrize("autoscaler", ["plan", "token"])
def test_graph_readers_look_one_interval_ahead(autoscaler):
    assert first_supply(autoscaler, fork(29)) == 3
    assert first_supply(autoscaler, fork(30)) == 1
    held_up = [("a", 1, ""), ("z", 99, ""), *((name, 5, "az") for name in "bcd")]
    assert first_supply(autoscaler, held_up) == 2


def test_token_sums_workflows_while_plan_sees_that_their_peaks_differ():
    assert first_supply("token", fork(5), fork(20)) == 6
    assert first_supply("plan", fork(5), fork(20)) == 4


def test_the_example_policies(root):
    file = root / "examples/policies/workflows.py"
    rows = [{"task": "leaf", "runtime_s": 40}, {"task": "hub", "runtime_s": 20}]
    trace = workflows.from_tasks([*rows, {"task": "last", "runtime_s": 80, "parents": ["hub"]}])
    ordered = schedlab.simulate("workflows", trace, cores=1, order=f"{file}:most_children")
    assert ordered.tables["tasks"]["start_s"].tolist() == [20, 0, 60]
    scaled = schedlab.simulate("workflows", trace, autoscaler=f"{file}:recent_peak:2")
    assert scaled.tables["decisions"]["demand"].tolist() == [2, 2, 1, 1]
    assert scaled.tables["decisions"]["supply"].tolist() == [2, 2, 2, 1]
