"""The engine against schedules worked out by hand, and laws that hold for every graph."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import schedlab
from schedlab import InputError, workflows

ORDERS = ["fcfs", "sjf", "ewf", "rank"]
AUTOSCALERS = ["react", "adapt", "hist", "reg", "conpaas", "plan", "token"]


def task(name, runtime_s, parents="", **more):
    return {"task": name, "runtime_s": runtime_s, "parents": list(parents), **more}


def run(rows, **options):
    return schedlab.simulate("workflows", workflows.from_tasks(rows), **options)


def column(result, name):
    return result.tables["tasks"].set_index("task")[name].to_dict()


@st.composite
def graphs(draw, widest=1, latest_s=0):
    """Up to three workflows, whose rows come in any order."""
    rows = []
    for workflow in range(draw(st.integers(1, 3))):
        submit_s = draw(st.integers(0, latest_s))
        for index in range(draw(st.integers(1, 7))):
            parents = draw(st.sets(st.integers(0, index - 1), max_size=3)) if index else ()
            names = [f"{workflow}.{parent}" for parent in parents]
            more = {"workflow": workflow, "submit_s": submit_s}
            more["cores"] = draw(st.integers(1, widest))
            rows.append(task(f"{workflow}.{index}", draw(st.integers(0, 70)), names, **more))
    return draw(st.permutations(rows))


@given(graphs(widest=4), st.sampled_from(ORDERS))
def test_with_unlimited_cores_the_makespan_is_the_critical_path(rows, policy):
    graph = nx.DiGraph()
    for row in rows:
        for parent in ["start", *row["parents"]]:
            graph.add_edge(parent, row["task"], weight=row["runtime_s"])
    measured = run(rows, cores=10**9, order=policy).metrics
    assert measured["makespan_s"] == measured["critical_path_s"]
    assert measured["makespan_s"] == nx.dag_longest_path_length(graph)
    assert (measured["mean_wait_s"], measured["mean_slowdown"]) == (0, 1)


@given(graphs(), st.sampled_from(ORDERS))
def test_on_one_core_the_makespan_is_the_sum_of_the_runtimes(rows, policy):
    total_s = sum(row["runtime_s"] for row in rows)
    assert run(rows, cores=1, order=policy).metrics["makespan_s"] == total_s


def assert_parents_end_first(rows, result):
    start, finish = column(result, "start_s"), column(result, "finish_s")
    origin = min(row["submit_s"] for row in rows)
    for row in rows:
        earliest = [row["submit_s"] - origin, *(finish[parent] for parent in row["parents"])]
        assert start[row["task"]] >= max(earliest)
    assert result.metrics["makespan_s"] >= result.metrics["lower_bound_s"]


@pytest.mark.parametrize("autoscaler", [None, *AUTOSCALERS])
@given(
    graphs(widest=3, latest_s=700),
    st.sampled_from(ORDERS),
    st.sampled_from(["best-fit", "worst-fit"]),
    st.sampled_from(["ready", "all"]),
)
def test_no_task_starts_before_its_parents_end_or_on_cores_that_are_not_there(
    autoscaler, rows, policy, placement, demand
):
    options = {"order": policy, "placement": placement, "autoscaler": autoscaler}
    result = run(rows, cores=9, machine_cores=3, demand=demand, **options)
    assert_parents_end_first(rows, result)
    _, _, _, cores, _, start, finish, machine = result.tables["tasks"].to_numpy().T
    assert list(finish - start) == [row["runtime_s"] for row in rows]
    decisions = result.tables.get("decisions")
    for now in start:
        busy = (start <= now) & (now < finish)
        assert all(cores[busy & (machine == each)].sum() <= 3 for each in set(machine))
        supply = 9 if decisions is None else decisions["supply"][now // 30]
        assert 3 * len(set(machine[busy])) <= supply <= 9
    if demand == "ready":  # the demand's integral is all the time that tasks are ready or running
        measured, ready = result.metrics, result.tables["tasks"]["ready_s"]
        mean_demand = measured["mean_supply_cores"] + 9 * (
            measured["shortfall"] - measured["surplus"]
        )
        assert mean_demand * finish.max() == pytest.approx(
            ((finish - ready) * cores).sum(), abs=1e-6
        )


@given(graphs(widest=2, latest_s=50))
def test_two_pools_keep_the_order_of_tasks_too(rows):
    assert_parents_end_first(rows, run(rows, cores=4, placement="taskflow"))


@pytest.mark.parametrize(
    ("policy", "order"),
    [("fcfs", "acdbe"), ("sjf", "adbce"), ("ewf", "abcde"), ("rank", "adecb")],
)
def test_queue_orders(policy, order):
    # While a holds the only core, a second workflow arrives. b waits for a, and e for d.
    late = {"workflow": "late", "submit_s": 1}
    rows = [task("a", 10), task("b", 3, "a")]
    rows += [task("c", 4, **late), task("d", 2, **late), task("e", 5, "d", **late)]
    start = column(run(rows, cores=1, order=policy), "start_s")
    assert "".join(sorted(start, key=start.get)) == order


def test_waits_and_slowdown():
    # Starts at 0, 10 and 30; b and c are both ready at 10. The critical path is 40.
    measured = run([task("a", 10), task("b", 20, "a"), task("c", 30, "a")], cores=1).metrics
    assert measured["mean_wait_s"] == pytest.approx(20 / 3)
    assert measured["mean_slowdown"] == 60 / 40


@pytest.mark.parametrize(("placement", "start_s"), [("best-fit", 0), ("worst-fit", 10)])
def test_best_fit_leaves_a_machine_free_for_a_wide_task(placement, start_s):
    rows = [task("a", 10), task("b", 10), task("wide", 10, cores=2)]
    result = run(rows, cores=4, machine_cores=2, placement=placement)
    assert column(result, "start_s")["wide"] == start_s


def test_a_task_that_does_not_fit_holds_up_the_queue():
    rows = [task("a", 10), task("wide", 10, cores=2), task("c", 1)]
    assert column(run(rows, cores=2), "start_s") == {"a": 0, "wide": 10, "c": 20}


def test_an_autoscaled_run_by_hand():
    # One core runs a until 10, when three tasks of 40 s become ready, and one starts.
    # At 30 the supply rises to 3. b ends at 50, its core is released at 60, and c and d end at 70.
    rows = [task("a", 10), *(task(name, 40, "a") for name in "bcd")]
    result = run(rows, cores=4, autoscaler="react:0")
    assert result.tables["decisions"].to_numpy().tolist() == [[0, 1, 1], [30, 3, 3], [60, 2, 2]]
    expected = {
        "makespan_s": 70,
        "shortfall": 2 * 20 / 70 / 4,
        "surplus": 10 / 70 / 4,
        "shortfall_normalised": 2 / 3 * 20 / 70,
        "surplus_normalised": 1 / 3 * 10 / 70,
        "time_short": 20 / 70,
        "time_surplus": 10 / 70,
        "core_hours": (30 + 90 + 20) / 3600,
        "mean_supply_cores": 2,
        "instability": 0,
    }
    assert {key: result.metrics[key] for key in expected} == pytest.approx(expected)

    counting_all = run(rows, cores=4, autoscaler="react:0", demand="all")
    assert counting_all.tables["decisions"]["demand"].tolist() == [4, 3]
    assert counting_all.metrics["makespan_s"] == 50


def test_an_autoscaler_sees_what_happens_at_the_same_instant():
    rows = [task("a", 30), task("b", 5, "a"), task("c", 5, "a")]
    assert run(rows, autoscaler="react:0").metrics["makespan_s"] == 35


def test_only_idle_machines_are_released_and_one_stays_on():
    def then_nothing(cluster):
        return 4 if cluster.time_s == 0 else 0

    rows = [task("a", 45), task("b", 45), task("c", 5, workflow="late", submit_s=100)]
    result = run(rows, cores=4, autoscaler=then_nothing)
    assert result.tables["decisions"]["supply"].tolist() == [4, 2, 1, 1]
    assert result.metrics["makespan_s"] == 105


def test_an_autoscalers_machines_fit_the_widest_task():
    result = run([task("a", 5, cores=5)], cores=64, autoscaler="react:0")
    assert result.tables["decisions"]["supply"].tolist() == [8]


def test_arrivals_as_recorded_or_together():
    rows = [task("a", 5, submit_s=100), task("b", 7, workflow="late", submit_s=150)]
    assert run(rows).metrics["makespan_s"] == 57
    assert run(rows, arrivals="together").metrics["makespan_s"] == 7


def test_drawn_arrivals_have_the_load_a_daily_cycle_and_bursts():
    rows = [task("b", 20, "a", cores=2), task("x", 30, workflow="other"), task("a", 10)]
    options = {"arrivals": "drawn", "cores": 4, "load": 0.25, "days": 2}
    result = run(rows, seed=1, **options)
    tasks, drawn = result.tables["tasks"], result.tables["workflows"]
    work = ((tasks["finish_s"] - tasks["start_s"]) * tasks["cores"]).sum()
    assert work == pytest.approx(2 * 86_400, abs=25)
    assert drawn["critical_path_s"].eq(30).all()  # each copy keeps its own edge
    assert drawn["arrival_s"].between(0, 2 * 86_400).all()
    assert (drawn["arrival_s"] / 3600 % 24).between(6, 18).mean() == pytest.approx(0.66, abs=0.06)
    slots = np.bincount((drawn["arrival_s"] // 600).astype(int))
    assert slots.max() > 3 * slots.mean()
    assert run(rows, seed=1, **options).metrics == result.metrics
    assert run(rows, seed=2, **options).metrics != result.metrics


def test_a_chain_100_000_deep():
    rows = [task(n, 1, [n - 1] if n else []) for n in reversed(range(100_000))]
    chain = workflows.from_tasks(rows)
    assert workflows.characterise(chain)["critical_path_tasks"].tolist() == [100_000]
    assert workflows.simulate(chain).metrics["makespan_s"] == 100_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cores": 7}, "task 'big' .* needs 8 cores, so it is wider than the cluster of 7"),
        ({"machine_cores": 4}, "task 'big' .* wider than a machine of 4"),
        ({"cores": 8, "placement": "taskflow"}, "task 'big' .* wider than a pool of 4"),
        ({"machine_cores": 10}, "64 is not a whole number of machines of 10"),
        ({"placement": "taskflow", "autoscaler": "react"}, "takes no autoscaler"),
        ({"placement": "taskflow", "cores": 63}, "even number"),
        ({"autoscaler": "react", "interval_s": 1e-9}, "limit of 2,000,000 times"),
        ({"arrivals": "drawn", "days": 30_000}, "limit of 12,000,000 drawn tasks"),
        ({"autoscaler": "hist:101"}, "hist:101 needs a number from 0 to 100"),
        ({"autoscaler": lambda cluster: -1}, "<lambda> returned -1"),
        ({"autoscaler": lambda cluster: cluster.history.fill(0)}, "<lambda> raised.*read-only"),
        ({"order": lambda task: "first"}, "<lambda> returned 'first', not a number"),
        ({"order": lambda task: 1 / task.children}, "<lambda> raised ZeroDivisionError"),
    ],
)
def test_what_cannot_run_is_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        run([task("a", 5), task("big", 5, "a", cores=8)], **options)


def test_an_autoscaler_that_starves_the_run_meets_the_limit(monkeypatch):
    monkeypatch.setattr("schedlab.workflows.homogeneous.MAX_DECISIONS", 5)
    with pytest.raises(InputError, match="limit of 5 times"):
        run([task(n, 30) for n in range(10)], autoscaler=lambda cluster: 0)
