import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from schedlab import InputError
from schedlab.preference import Round, bound, policies

TOY = {"mild": {"new": 10, "old": 12}, "keen": {"new": 12, "old": 48}}


def view(scores, cores):
    scores, cores = np.array(scores, float), np.array(cores)
    return Round(scores, np.ones(scores.shape), np.ones(len(scores)), cores, 0 * cores)


def core_by_core(scores, cores):
    """Turns, as the words have it."""
    held, free = np.zeros(scores.shape), cores.copy()
    for turn in range(cores.sum()):
        who = turn % len(scores)
        platform = np.where(free > 0, scores[who], -np.inf).argmax()
        held[who, platform] += 1
        free[platform] -= 1
    return held


@given(
    st.lists(st.permutations(range(3)), min_size=1, max_size=4),
    arrays(int, 3, elements=st.integers(1, 300)),
)
def test_turns_match_claiming_core_by_core(scores, cores):
    held = policies.turns(view(scores, cores))
    assert abs(held - core_by_core(np.array(scores), cores)).max() <= 2
    assert (held.sum(axis=0) == cores).all()
    assert np.ptp(held.sum(axis=1)) <= 2


def test_with_turns_a_shared_ranking_is_no_ranking():
    none = policies.turns(view(np.zeros((3, 3)), [100, 100, 100]))
    assert (policies.turns(view([[1, 3, 2]] * 3, [100, 100, 100])) == none).all()
    assert none.sum(axis=1).tolist() == [100, 100, 100]


def test_in_order_of_arrival_the_first_takes_the_best():
    assert policies.arrival(view([[2, 1]] * 3, [6, 6])).tolist() == [[4, 0], [2, 2], [0, 4]]


@pytest.mark.parametrize("scheduler", [policies.turns, policies.arrival])
def test_a_quota_that_cannot_be_used_goes_to_the_others(scheduler):
    assert scheduler(view([[1, -np.inf], [1, 2]], [2, 10])).tolist() == [[2, 0], [0, 10]]


def test_the_bound_splits_the_application_that_minds_least():
    # The first stays on p. The second fills q, and p after it: 10 + 20 x = 40 (1 - x).
    work = np.array([[10, 100], [20, 40]], float)
    makespan, busy = bound.solve(work, np.array([1, 1]), np.zeros(2))
    assert makespan == pytest.approx(20)
    assert busy == pytest.approx(np.array([[10, 0], [10, 20]]))


@pytest.mark.parametrize("scheduler", ["turns", "lp"])
def test_runtimes_may_span_many_orders_of_magnitude(run, scheduler):
    seconds = {"a": {"p": 1e-6, "q": 1e6}, "b": {"p": 1e7, "q": 1e7}}
    metrics = run(seconds, tasks=10**12, scheduler=scheduler).metrics
    assert metrics["lower_bound_s"] == pytest.approx(5e16)
    assert metrics["gap"] == pytest.approx(0, abs=1e-6)


def test_cpu_follows_the_scores_and_says_when_there_are_none(run):
    scored = {"new": {"cpu_score": 1}, "old": {"cpu_score": 2}}
    assert run(TOY, scored, tasks=1200, preference="cpu", scheduler="arrival").metrics["gap"] == 0
    with pytest.warns(UserWarning, match="without a cpu_score"):
        unscored = run(TOY, tasks=1200, preference="cpu")
    assert unscored.metrics == run(TOY, tasks=1200, preference="none").metrics


def test_throughput_reflects_the_system_as_well_as_the_hardware(run):
    # Half of the time goes in the queue, so new is no longer mild's favourite.
    platforms = {"new": {"wait_s": 600, "wall_time_s": 600}, "old": {}}
    result = run(TOY, platforms, tasks=10**7)
    assert result.tables["pairs"]["throughput_per_core_hour"].tolist() == pytest.approx(
        [180, 300, 150, 75]
    )
    first = result.tables["allocation"].query("start_s == 0")
    assert first[["application", "platform"]].to_numpy().tolist() == [
        ["mild", "old"],
        ["keen", "new"],
    ]


def test_the_example_policies(run, root):
    file = root / "examples/policies/preference.py"
    platforms = {"new": {"price_per_core_hour": 100}, "old": {}}
    assert run(TOY, platforms, tasks=500, preference=f"{file}:thrifty").metrics["cost"] == 0
    assert run(TOY, platforms, tasks=500, preference=f"{file}:thrifty:1").metrics["cost"] > 0
    table = run(TOY, tasks=10**7, scheduler=f"{file}:shortest_first").tables["applications"]
    assert table["slowdown"][0] == pytest.approx(1, rel=1e-3)


def test_a_policy_that_writes_to_its_view_harms_nothing(run):
    def vandal(application):
        for array in (field for field in application if isinstance(field, np.ndarray)):
            array[...] = 0
        return [0, 0]

    harmed, plain = (run(TOY, tasks=300, preference=each) for each in (vandal, "none"))
    assert harmed.metrics == plain.metrics


@pytest.mark.parametrize("tasks", [10, 10**9])
@pytest.mark.parametrize(
    ("decision", "policy", "cause"),
    [
        ("preference", lambda _: 1 / 0, "raised ZeroDivisionError"),
        ("preference", lambda _: "new", "not 2 numbers"),
        ("preference", lambda _: [1, 2, 3], "not 2 numbers"),
        ("preference", lambda _: [np.nan, 1], "not a number"),
        ("preference", lambda _: [-np.inf] * 2, "refused every platform"),
        ("scheduler", lambda _: None, "not 2 rows of 2 numbers"),
        ("scheduler", lambda _: [[-1, 0], [1, 1]], "negative"),
        ("scheduler", lambda _: [[0, 1], [0, 0]], "where it cannot run"),
        ("scheduler", lambda _: [[60, 0], [60, 0]], "more cores than"),
        ("scheduler", lambda _: [[0.5, 0], [0, 0]], "not a whole number"),
        ("scheduler", lambda _: np.zeros((2, 2)), "would never end"),
    ],
)
def test_a_faulty_policy_is_named(run, tasks, decision, policy, cause):
    with pytest.raises(InputError, match=f"{decision} policy <lambda> .*{cause}"):
        run({"a": {"p": 1}, "b": {"p": 1, "q": 1}}, tasks=tasks, **{decision: policy})
