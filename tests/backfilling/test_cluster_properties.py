"""The engine for a cluster against the SimPy model, and against the sizes of its nodes."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import schedlab
from schedlab.backfilling import Cluster, Simulation, reference

pytestmark = pytest.mark.filterwarnings("ignore::schedlab.backfilling.site.ClusterFileWarning")
DAY_S = 86_400
RESERVATIONS = {"none": 0, "easy": 1, "conservative": math.inf}
RESOURCES = ["cores", "gpus", "memory_mb"]
SEEDS, BACKFILLS = st.integers(0, 2**32), st.sampled_from(list(RESERVATIONS))
NODES = {
    "a": [(2, 4, 2, 8), (1, 6, 0, 20), (1, 3, 4, 8)],  # count, cores, GPUs, memory
    "b": [(3, 4, 1, 10)],
}
POOLS = {"a": [(1, 7, 4, 20)], "b": [(1, 8, 3, 30)]}


def crowd(rng, step_s=1):
    count = rng.integers(2, 30)
    run_s = rng.integers(1, 20, count)
    submit_s = rng.integers(rng.integers(1, 6), size=count).cumsum()
    request_s, cores = run_s + rng.choice([0, 3, 30], count), rng.choice([1, 1, 2, 3, 5, 7], count)
    drawn = {"user": list("xyz"), "partition": list("ab"), "queue": list("pq")}
    drawn |= {"gpus": [0, 0, 1, 2, 3], "memory_mb": [0, 2, 5, 9], "nodes": [np.nan, np.nan, 1, 2]}
    columns = {name: rng.choice(values, count) for name, values in drawn.items()}
    cores[0], columns["gpus"][0] = 1, 1  # so that some job fits
    return np.column_stack([step_s * submit_s, step_s * run_s, step_s * request_s, cores]), columns


def with_components(rng, rows, columns):
    """Some pairs of jobs of one core become one job."""
    names = np.full(len(rows), "", object)
    for first in range(1, len(rows) - 1, 2):
        if rng.random() < 0.25:
            pair = slice(first, first + 2)
            names[pair], rows[pair, 3], columns["gpus"][pair] = f"h{first}", 1, 1
            columns["memory_mb"][pair] = 2
    return rows, columns | {"component_of": names}


def some_cluster(rng, kinds):
    pooled = kinds is POOLS
    part = {"cores": rng.integers(1, 6), "gpus": rng.integers(3)} if pooled else {"nodes": 2}
    outages = [
        {"start": start, "end": start + rng.integers(1, 25), "partition": rng.choice(["a", "b"])}
        | {"announced": bool(rng.integers(2))}
        | (part if rng.integers(3) else {})
        for start in rng.integers(60, size=rng.integers(4))
    ]
    priority = {name: rng.choice([0, 1000, 5000]) for name in ("age", "size", "fair_share")}
    priority |= {"queue": 700, "queues": {"p": 2, "q": 1}, "favor_small": bool(rng.integers(2))}
    priority |= {"partition": 300, "partitions": {"a": 1}, "tiers": {"b": rng.integers(3)}}
    priority |= {"max_age_days": 37.3 / DAY_S, "half_life_days": rng.choice([0, 20]) / DAY_S}
    priority |= {"algorithm": rng.choice(["fair-tree", "classic"])}
    priority |= {"shares": {"x": 3}} if priority["fair_share"] else {}
    partitions = []
    for name, own in kinds.items():
        nodes = [dict(zip(["count", *RESOURCES], each, strict=True)) for each in own]
        pool = {key: nodes[0][key] for key in RESOURCES}
        partitions.append({"name": name, **(pool if pooled else {"nodes": nodes})})
    ranked = rng.random() < 0.7
    return Cluster(partitions=partitions, outages=outages, priority=priority if ranked else None)


def plain_site(cluster, kinds, backfill, placement):
    nodes = [
        reference.Node(name, size)
        for name, own in kinds.items()
        for count, *size in own
        for _ in range(count)
    ]
    outages = []
    for each in cluster.outages:
        own = [number for number, node in enumerate(nodes) if node.partition == each.partition]
        known_s = -math.inf if each.announced else each.start
        for number in own[-(each.nodes or 0) :]:
            cores, gpus = (each.cores, each.gpus) if each.cores else nodes[number].size[:2]
            outages.append(reference.Claim(number, each.start, each.end, (cores, gpus, 0), known_s))
    how = RESERVATIONS[backfill], kinds is POOLS, placement == "best-fit"
    return reference.Site(nodes, outages, cluster.priority, *how)


def plain_jobs(result, trace):
    jobs = result.tables["jobs"]
    fields = ["submit_s", "run_s", "request_s", "prediction_s", "user", "partition", "queue"]
    rows = (
        jobs.reindex(columns=[*fields, *RESOURCES]).fillna(0).astype(dict.fromkeys(RESOURCES, int))
    )
    if "allocations" in result.tables:
        rows["nodes"] = result.tables["allocations"].groupby("job").size()
    if "component_of" in trace.table:
        rows["component_of"] = jobs["job"].map(trace.table.set_index("job")["component_of"])
    return [reference.Job(**row) for row in rows.to_dict("records")]


def assert_no_node_is_over_full(result, nodes):
    jobs, held = result.tables["jobs"], result.tables["allocations"]
    given = held.groupby("job")[RESOURCES].sum()
    assert (given == jobs.reindex(columns=RESOURCES).fillna(0)).all(axis=None)
    assert not held.duplicated(["job", "node"]).any()
    for row in held.itertuples():
        beside = held.query("node == @row.node and start_s <= @row.start_s < end_s")
        assert (beside[RESOURCES].sum() <= nodes[row.node].size).all()
        assert nodes[row.node].partition == jobs["partition"][row.job]


@settings(max_examples=250)
@given(SEEDS, BACKFILLS, st.sampled_from(["pools", "first-fit", "best-fit"]), st.booleans())
def test_the_engine_and_the_reference_start_jobs_alike(log, seed, backfill, placement, learn):
    rng, kinds = np.random.default_rng(seed), POOLS if placement == "pools" else NODES
    rows, columns = with_components(rng, *crowd(rng)) if seed % 3 == 0 else crowd(rng)
    trace, cluster = log(None, rows, **columns), some_cluster(rng, kinds)
    options = {"backfill": backfill, "predictor": "tsafrir:1" if learn else "request"}
    options |= {} if kinds is POOLS else {"placement": placement}
    result = schedlab.simulate("backfilling", trace, cluster=cluster, **options)
    plain, site = plain_jobs(result, trace), plain_site(cluster, kinds, backfill, placement)
    assert reference.replay_on(plain, site) == result.tables["jobs"]["start_s"].tolist()
    if kinds is NODES:
        assert [node for job in plain for node in job.on] == list(
            result.tables["allocations"]["node"]
        )


def in_steps(trace, rng, **options):
    """Start jobs at random, with many steps that are refused."""
    sim = Simulation(trace, **options)
    while not sim.done:
        jobs = rng.permutation(sim.state.waiting["job"])
        try:
            sim.step(first=jobs[0]) if rng.integers(2) else sim.step(jobs[: rng.integers(4)])
        except schedlab.InputError as error:
            assert "does not fit" in str(error)
    return sim.result()


@settings(max_examples=20)
@given(SEEDS, BACKFILLS, st.booleans())
def test_no_node_is_ever_over_full(log, seed, backfill, stepped):
    rng = np.random.default_rng(seed)
    (rows, columns), cluster = crowd(rng), some_cluster(rng, NODES)
    options = {"cluster": cluster, "backfill": backfill, "placement": "best-fit"}
    options |= {"predictor": "tsafrir:1", "correction": "doubling"}
    trace = log(None, rows, **columns)
    result = (
        in_steps(trace, rng, **options)
        if stepped
        else schedlab.simulate("backfilling", trace, **options)
    )
    assert_no_node_is_over_full(result, plain_site(cluster, NODES, backfill, "").nodes)
    assert result.metrics["jobs"] + sum(result.skipped.values()) == len(rows)


def every_third_is_held(job):
    return np.inf if job.job % 3 == 0 and job.time_s < 900 else job.submit_s


@settings(max_examples=40)
@given(SEEDS, BACKFILLS)
def test_a_held_job_is_out_of_line_in_the_reference_too(log, seed, backfill):
    rng = np.random.default_rng(seed)
    rows, columns = crowd(rng, step_s=20)
    trace, cluster = log(None, rows, **columns), some_cluster(rng, NODES)
    cluster = cluster.model_copy(update={"priority": None})
    options = {"cluster": cluster, "backfill": backfill, "order": every_third_is_held}
    result = schedlab.simulate("backfilling", trace, **options)
    plain = plain_jobs(result, trace)
    for job in plain[::3]:
        job.held_until_s = 900
    found = reference.replay_on(plain, plain_site(cluster, NODES, backfill, ""))
    assert found == result.tables["jobs"]["start_s"].tolist()


@given(
    SEEDS,
    st.sampled_from(["none", "easy"]),
    st.sampled_from(["fcfs", "sjbf", "wfp3", "random"]),
    st.sampled_from(["request", "doubling"]),
)
def test_a_cluster_of_one_pool_changes_nothing(log, schedule, seed, backfill, order, correction):
    trace = log(7, crowd(np.random.default_rng(seed))[0])
    options = {"backfill": backfill, "order": order, "correction": correction}
    pooled, filed = (
        schedule(trace, cluster=each, predictor="tsafrir:1", **options) for each in (None, {})
    )
    pd.testing.assert_frame_equal(pooled, filed)


@settings(max_examples=25)
@given(SEEDS, BACKFILLS)
def test_steps_without_arguments_are_the_run_and_add_up_to_it(log, seed, backfill):
    rng = np.random.default_rng(seed)
    rows, columns = with_components(rng, *crowd(rng))
    trace, options = log(None, rows, **columns), {"cluster": some_cluster(rng, NODES)}
    sim, steps = Simulation(trace, backfill=backfill, **options), []
    while not sim.done:
        steps.append(sim.step())
    metrics = schedlab.simulate("backfilling", trace, backfill=backfill, **options).metrics
    assert sim.result().metrics == pytest.approx(metrics, nan_ok=True)
    means = np.sum(steps, axis=0) / metrics["jobs"]
    assert means == pytest.approx([metrics["mean_wait_s"], metrics["mean_bounded_slowdown"]])
