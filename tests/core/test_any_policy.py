"""A policy is any callable, in every study, and each run of it starts afresh from the seed."""

import random
import sys
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError
from schedlab.core.policy.running import SharedStateWarning
from schedlab.traces.tables import jobs

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.core.policy.loading.SlowPolicyWarning")

# For each study: a decision, options for a small run, and an answer that depends on a share.
STUDIES = {
    "consolidation": ("overload", {"hosts": 30}, lambda host, x: host.load > x),
    "backfilling": ("predictor", {}, lambda job, x: 1 + x * job.request_s),
    "admission": (
        "policy",
        {"cores": 300, "days": 9, "runs": 2},
        lambda new, x: new.active < 99 * x,
    ),
    "green": ("placement", {}, lambda each, x: abs(each.machine / 300 - x)),
    "preference": ("preference", {"tasks": 300}, lambda app, x: np.cos(9 * x * app.throughput)),
    "workflows": ("order", {"cores": 2}, lambda task, x: abs(task.runtime_s - 200 * x)),
}


@pytest.fixture(scope="module")
def traces():
    def head(name, rows):
        trace = schedlab.load(name, "synthetic")
        return replace(trace, table=trace.table.head(rows))

    tasks = [
        {"workflow": n % 3, "task": f"t{n}", "runtime_s": 20 + 37 * n % 170} for n in range(20)
    ]
    return {
        "consolidation": head("planetlab/day01", 25),
        "backfilling": head("kth-sp2", 400),
        "admission": None,
        "green": head("google-2011", 60),
        "preference": schedlab.load("lotaru", "synthetic"),
        "workflows": schedlab.workflows.from_tasks(tasks),
    }


@pytest.fixture(params=STUDIES)
def study(request, traces):
    option, options, answer = STUDIES[request.param]

    def outcome(policy, seed=0):
        given = options | {option: policy}
        result = schedlab.simulate(request.param, traces[request.param], seed=seed, **given)
        return [table.to_csv() for table in result.tables.values()]

    return outcome, answer


def test_each_kind_of_callable_gives_the_same(study):
    outcome, answer = study

    def named(view, low=0.0, high=1.0, *, steps: int = 1):
        return answer(view, low + (high - low) / steps)

    class Fixed:
        def __init__(self, share):
            self.share = share

        def __call__(self, view):
            return answer(view, self.share)

    expected = outcome((answer, 0.25))
    assert outcome((answer, 0.75)) != expected
    alike = [partial(named, high=0.5, steps=2), Fixed(0.25), Fixed(0.25).__call__, (Fixed, 0.25)]
    assert [outcome(each) == expected for each in alike] == [True] * 4


def test_an_object_keeps_state_within_a_run_and_none_between_runs(study):
    outcome, answer = study

    class Counting:
        def __init__(self, asked):
            self.asked = asked

        def __call__(self, view):
            self.asked += 1
            return answer(view, self.asked % 7 / 7)

    policy = Counting(0)
    assert outcome(policy) == outcome(policy) != outcome(Counting(3))
    assert policy.asked == 0


def test_draws_follow_the_seed_and_leave_the_callers_alone(study):
    outcome, answer = study
    held = np.random.default_rng()

    def drawing(view):
        draws = random.random(), np.random.rand(), held.random(), np.random.default_rng().random()  # noqa: NPY002
        return answer(view, sum(draws) % 1)

    before = random.getstate(), held.bit_generator.state
    first = outcome(drawing, 1)
    assert (random.getstate(), held.bit_generator.state) == before
    random.random(), held.random()
    assert outcome(drawing, 1) == first != outcome(drawing, 2)


def test_exiting_is_an_error(study):
    with pytest.raises(InputError, match="raised SystemExit"):
        study[0](lambda view: sys.exit())


@pytest.fixture
def log():
    """One core. Three jobs queue behind the first, and the order decides who is next."""
    rows = {"job": list("abcd"), "submit_s": [0, 1, 2, 3], "run_s": 10, "request_s": 10, "cores": 1}
    table = pd.DataFrame(rows).assign(user=["ann", "ann", "bo", "cy"], program="x")
    return jobs.clean("toy", "toy", table, cores=1)


def starts(log, order, seed=0):
    result = schedlab.simulate("backfilling", log, order=order, head="order", seed=seed)
    return "".join(result.tables["jobs"].sort_values("start_s")["job"])


def test_compiled_draws_follow_the_seed_too(log):
    def shuffled(job):
        return np.random.random() + random.random()  # noqa: NPY002

    with warnings.catch_warnings(action="error"):
        first, again = ([starts(log, shuffled, seed) for seed in range(8)] for _ in range(2))
    assert first == again and len(set(first)) > 2


def test_seeding_does_not_depend_on_numpys_name_for_its_entropy(log, monkeypatch):
    names = vars(np.random.bit_generator)
    monkeypatch.setitem(names, "entropy", names["randbits"])
    monkeypatch.delitem(names, "randbits")
    assert starts(log, lambda job: -job.job) == "adcb"


def test_views_say_who_and_when(log):
    assert starts(log, lambda job: -job.job if job.time_s == 10 else job.job) == "adbc"
    assert starts(log, lambda job: 0 if job.user_name == "bo" else 1) == "acbd"
    tasks = [{"task": f"t{n}", "runtime_s": 1} for n in range(3)]
    result = schedlab.simulate(
        "workflows", schedlab.workflows.from_tasks(tasks), cores=1, order=lambda task: -task.id
    )
    assert result.tables["tasks"]["start_s"].tolist() == [2, 1, 0]


def test_the_rounds_of_preference_name_their_applications_and_time(traces):
    seen = []

    def noting(round):
        seen.append((round.time_s, round.names))
        return schedlab.preference.policies.turns(round)

    with pytest.warns(SharedStateWarning, match="noting changed a variable outside itself"):
        result = schedlab.simulate(
            "preference", traces["preference"], scheduler=noting, arrival_gap_s=1
        )
    names = tuple(result.tables["applications"]["application"])
    assert seen[:2] == [(0, names[:1]), (1, names[:2])]


@pytest.mark.parametrize(
    "order",
    [
        lambda job: 0 if job.user == "bo" else 1,
        lambda job: 0 if job.user in ("bo", "cy") else 1,
        lambda job: 0 if job.user == "BO".lower() + sys.platform[:0] else 1,
    ],
)
def test_comparing_a_users_number_with_a_name_is_an_error(log, order):
    with pytest.raises(InputError, match="user_name"):
        starts(log, order)


@pytest.mark.parametrize(
    "order",
    [
        lambda job: 0 if job.user == 2 else 1,
        lambda job: 0 if job.user in (2, 9) else 1,
        lambda job, favoured=2: 0 if job.user == favoured else 1,
        lambda job, favoured="2": 0 if job.user == favoured else 1,
        lambda job: 0 if job.user_name == 2 else 1,
    ],
)
def test_names_that_are_numbers_are_not_mistaken_for_the_users_numbers(log, order):
    log.table["user"] = ["7", "7", "2", "9"]
    with pytest.raises(InputError, match="user_name"):
        starts(log, order)
    assert starts(log, lambda job: 0 if job.user_name == "2" else 1) == "acbd"
    assert starts(log, lambda job, mode="2": -job.user * int(mode)) == "adcb"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "weights.py").write_text("SIGN = -1\n")
    (tmp_path / "mine.py").write_text(
        "import weights\n"
        "def order(job, scale, first: int = 9, label='', flip=False):\n"
        "    sign = -weights.SIGN if flip else weights.SIGN\n"
        "    return -99 if job.job == first else sign * scale * job.job\n"
    )
    return f"{tmp_path}/mine.py:order"


def test_named_parameters_and_the_files_beside_a_policy(log, mine):
    given = ["1", "-1", "1,first=2", "scale=1, flip=true, label=x"]
    assert [starts(log, f"{mine}:{each}") for each in given] == ["adcb", "abcd", "acdb", "abcd"]
    assert "weights" not in sys.modules


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "needs its scale"),
        ("0,8", "A decimal is written with a point"),
        ("1,frist=2", "has no parameter 'frist'. It takes scale, first"),
        ("1,scale=2", "scale twice"),
        ("1,flip=maybe", "true or false"),
        ("big", "needs a number as its scale"),
    ],
)
def test_a_mistyped_parameter_is_refused(log, mine, given, message):
    with pytest.raises(InputError, match=message):
        starts(log, f"{mine}:{given}")


class Limit:
    def __init__(self, limit):
        self.limit = limit

    def __call__(self, host):
        return host.load > self.limit


def test_a_planner_that_runs_a_simulation_leaves_the_outer_policies_in_place(traces):
    def run(**options):
        return schedlab.simulate("consolidation", traces["consolidation"], hosts=30, **options)

    def looking_ahead(state):
        if state.time_s == 300:
            run(overload=Limit(0.3))

    alone = run(overload=Limit(0.9)).metrics
    assert run(overload=Limit(0.9), planner=looking_ahead).metrics == alone
    assert run(overload=Limit(0.3)).metrics != alone


def test_a_placement_with_state_is_asked_alike_under_a_built_in_test_and_its_copy(traces):
    class InTurn:
        def __init__(self):
            self.asked = {}

        def __call__(self, candidate):
            self.asked[candidate.host] = self.asked.get(candidate.host, 0) + 1
            return self.asked[candidate.host]

    grid = {"overload": ["thr:0.5", Limit(0.5)], "placement": InTurn(), "hosts": 30}
    runs = schedlab.sweep("consolidation", traces["consolidation"], grid, cores=1)
    assert runs["energy_kwh"].nunique() == 1
