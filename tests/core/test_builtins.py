"""Each built-in policy is declared once, and means the same when another function calls it."""

import math
import re
from dataclasses import replace

import pytest

import schedlab
from schedlab.cli.main import main
from schedlab.core.policy.decisions import SHARE, Decision
from schedlab.core.policy.loading import load_policy
from schedlab.experiments.studies import NAMES, find
from schedlab.pipeline.manual import with_policies

BUILTINS = [
    pytest.param(study, decision, each, id=f"{study.name}-{decision.name}-{each.name}")
    for study in map(find, NAMES)
    for decision in study.decisions
    for each in decision.declared.values()
]
ENGINE_ONLY = {"perfect", "clairvoyant", "recorded", "round-robin", "clustered-kmeans"}
OF_A_CLUSTER = schedlab.workflows.policies.OF_THE_CLUSTER
# Small runs in which the decision matters. Under `cloudsim`, `lr` and `lrr` drop their weights.
SETTINGS = {
    "consolidation": {"semantics": "cloudsim"},
    "backfilling": {"load": 1.2, "head": "arrival"},  # which is the default only for sjbf itself
    "admission": {"cores": 300, "days": 20, "runs": 3},
    "preference": {"tasks": 300},
    "green": {},
    "workflows": {"cores": 8},
}
ON_NODES = {("order", "defer"), ("placement", "first-fit"), ("placement", "best-fit")}
NODES = {"partitions": [{"name": "all", "nodes": [{"count": 25, "cores": 4}]}]}
PARAMETERS = {"threshold": 200, "mean": 250, "hoeffding": 0.5, "bernstein": 0.5}
PARAMETERS["hoeffding-bernstein"] = 0.5


@pytest.fixture(scope="module")
def traces():
    day = schedlab.load("planetlab/day01", "synthetic")
    log = schedlab.load("kth-sp2", "synthetic")
    chains = [
        {"workflow": f"w{w}", "task": f"t{t}", "runtime_s": 40 + 31 * ((7 * w + 3 * t) % 5)}
        | {"parents": [f"t{t - 3}"] * (t >= 3)}
        for w in range(4)
        for t in range(12)
    ]
    return {
        "consolidation": replace(day, table=day.table.head(150)),
        "backfilling": replace(log, table=log.table.head(3000)),
        "admission": None,
        "preference": schedlab.load("lotaru", "synthetic"),
        "green": schedlab.load("google-2011", "synthetic"),
        "workflows": schedlab.workflows.from_tasks(chains),
    }


def wrapped(function, parameter):
    def without(view):
        return function(view)

    def with_parameter(view):
        return function(view, parameter)

    return without if parameter is None else with_parameter


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("study", "decision", "declared"),
    [each for each in BUILTINS if each.values[1].name != "violation"],  # those of `overload` again
)
def test_a_wrapper_gives_the_same_result_or_an_error(traces, study, decision, declared):
    def metrics(policy):
        options = SETTINGS[study.name] | {decision.name: policy}
        if study.name == "backfilling" and (decision.name, declared.name) in ON_NODES:
            options |= {"cluster": NODES, "carbon": schedlab.load("carbon-nl", "synthetic")}
            options |= {"carbon_start": "2022-03-01"}
        return schedlab.simulate(study.name, traces[study.name], **options).metrics

    name = f"{declared.name}:{PARAMETERS.get(declared.name, '')}"
    wrapper = wrapped(declared.function, load_policy(name, decision).parameter)
    if declared.name in ENGINE_ONLY or declared.function in OF_A_CLUSTER:
        with pytest.raises(schedlab.InputError, match="raised TypeError"):
            metrics(wrapper)
    else:
        assert metrics(wrapper) == pytest.approx(metrics(name), rel=1e-12, nan_ok=True)


@pytest.mark.parametrize(
    ("study", "decision", "declared"),
    [each for each in BUILTINS if (allowed := each.values[2].allowed) and allowed.low > -math.inf],
)
def test_a_parameter_outside_its_range_is_refused(study, decision, declared):
    low = declared.allowed.low
    assert load_policy(f"{declared.name}:{low}", decision).parameter == low
    for spec in (f"{declared.name}:{low - 1}", (declared.function, low - 1)):
        with pytest.raises(schedlab.InputError, match=f"needs {declared.allowed}"):
            load_policy(spec, decision)


def test_a_declaration_alone_makes_a_policy():
    decision = Decision("order", float)
    other = decision.renamed("tie")

    @decision.builtin("share × size", SHARE)
    def by_size(size, share=0.5):
        """Small first.

        More words.
        """
        return share * size

    assert load_policy("By-Size", other)(4) == 2
    declared = decision.declared["by-size"]
    assert (declared.usage, declared.summary) == ("by-size:0.5", "Small first.")
    with pytest.raises(TypeError, match="give a range"):
        decision.builtin("")(by_size)


def test_the_help_lists_each_policy_with_its_range(capsys):
    with pytest.raises(SystemExit):
        main(["admit", "--help"])
    text = re.sub(r"\s+", " ", capsys.readouterr().out)
    assert "mean:LIMIT Look at the expected load" in text
    assert "≤ risk; risk is a number from 0 to 1." in text


@pytest.mark.parametrize("study", NAMES)
def test_the_manual_is_up_to_date(root, study):
    page = (root / f"docs/studies/{study}.md").read_text()
    assert page == with_policies(page, study), "run `./run snakemake --cores 1 manual`"
