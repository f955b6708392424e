"""Jobs on nodes, with GPUs and memory: cases worked by hand."""

import pytest

import schedlab
from schedlab import InputError
from schedlab.core.errors import RunWarning

HOUR_S = 3600


def nodes(count=2, **sizes):
    return {"partitions": [{"name": "all", "nodes": [{"count": count, "cores": 4, **sizes}]}]}


@pytest.fixture
def run(log):
    def simulate(rows, cluster, options=None, **columns):
        trace = log(None, rows, **columns)
        return schedlab.simulate("backfilling", trace, cluster=cluster, **options or {})

    return simulate


def starts(result):
    return result.tables["jobs"]["start_s"].tolist()


def test_a_job_waits_for_cores_that_lie_together_and_that_idleness_is_reported(run):
    rows = [(0, HOUR_S, HOUR_S, 3), (0, HOUR_S, HOUR_S, 3), (0, 10, 10, 2)]
    result = run(rows, nodes())
    assert (starts(result), result.metrics["fragmented_core_hours"]) == ([0, 0, HOUR_S], 2)
    spread = run(rows, nodes(), nodes=[1, 1, 2])
    assert (starts(spread), spread.metrics["fragmented_core_hours"]) == ([0, 0, 0], 0)


@pytest.mark.parametrize("name", ["gpus", "memory_mb"])
def test_gpus_and_memory_must_fit_with_the_cores(run, name):
    assert starts(run([(0, 10, 10, 1)] * 3, nodes(**{name: 8}), **{name: 5})) == [0, 0, 10]


def test_a_large_job_takes_the_fewest_nodes_in_equal_shares(run):
    result = run([(0, 10, 10, 3)], nodes(4, gpus=8), gpus=17)
    held = result.tables["allocations"][["node", "cores", "gpus"]]
    assert held.values.tolist() == [[0, 1, 6], [1, 1, 6], [2, 1, 5]]
    assert result.metrics["gpu_utilization"] == 17 / 32


def test_a_reservation_is_for_nodes(run):
    """The head needs a whole node, and reserves the first. A long job may have only the other."""
    rows = [(0, 100, 100, 3), (0, 500, 500, 3), (1, 10, 10, 4), *[(2, 999, 999, 1)] * 2]
    result = run(rows, nodes())
    assert starts(result) == [0, 0, 100, 2, 110]
    assert result.tables["allocations"]["node"].tolist() == [0, 1, 0, 1, 0]


def emptiest(offer):
    return -offer.free_cores


@pytest.mark.parametrize(
    ("placement", "expected"),
    [("first-fit", [0, 1, 0]), ("best-fit", [0, 1, 1]), (emptiest, [0, 1, 2])],
)
def test_placements(run, placement, expected):
    result = run([(0, 9, 9, 2), (0, 9, 9, 3), (0, 9, 9, 1)], nodes(3), {"placement": placement})
    assert result.tables["allocations"]["node"].tolist() == expected


def test_a_job_that_fits_no_node_is_counted(run):
    needs = {"nodes": [1, 1, 3, 1, 1], "gpus": [0, 0, 0, 1, 0], "memory_mb": [8, 0, 0, 0, 9]}
    result = run([(0, 9, 9, n) for n in (4, 5, 3, 1, 1)], nodes(memory_mb=8), **needs)
    assert (result.metrics["jobs"], result.skipped) == (1, {"fits on no nodes of its partition": 4})


def test_memory_is_ignored_and_counted_where_no_node_has_any(run):
    result = run([(0, 9, 9, 1)] * 2, nodes(), memory_mb=[10**9, 0])
    assert result.adjusted == {"memory requests ignored": 1}


def test_job_size_is_the_mean_of_the_shares_of_nodes_and_of_cores(run):
    """Four cores on one node are 0.5 of the cluster, and three on two nodes 0.6875."""
    rows = [(0, 10, 10, 8), (1, 10, 10, 4), (2, 10, 10, 3)]
    assert starts(run(rows, nodes() | {"priority": {"size": 1000}}, nodes=[2, 1, 2])) == [0, 20, 10]


def test_an_outage_takes_the_last_nodes(run):
    outage = {"start": 0, "end": 50, "nodes": 1}
    assert starts(run([(0, 99, 99, 4)] * 2, nodes() | {"outages": [outage]})) == [0, 50]


def test_a_pools_gpus_are_counted(cli, saved):
    header = "JobID|Partition|Submit|Elapsed|Timelimit|AllocCPUS|AllocTRES\n"
    row = "|gpu|2026-03-02T09:00:00|01:00:00|01:00:00|2|cpu=2,gres/gpu=4\n"
    jobs = saved(header + "".join(f"{n}{row}" for n in range(1, 5)))
    (site := jobs.with_name("site.yaml")).write_text("partitions: [{name: gpu, cores: 8, gpus: 4}]")
    assert cli("backfill", jobs, "--cluster", site)["mean_wait_s"] == (0 + 1 + 2 + 3) * HOUR_S / 4


def test_the_components_of_a_heterogeneous_job_start_together(run):
    pools = {"partitions": [{"name": "cpu", "cores": 4}, {"name": "gpu", "cores": 2}]}
    rows = [(0, 20, 20, 2), (0, 10, 10, 4), (1, 50, 50, 1), (2, 10, 10, 2)]
    columns = {"partition": ["gpu", "cpu", "cpu", "gpu"], "component_of": ["", "7", "", "7"]}
    jobs = run(rows, pools, **columns).tables["jobs"]
    assert dict(zip(jobs["job"], jobs["start_s"], strict=True)) == {
        "1": 0,
        "3": 1,
        "2": 51,
        "4": 51,
    }
    with pytest.raises(InputError, match="no nodes were found for all components of job 1"):
        run([(0, 9, 9, 1)] * 2, nodes(1, gpus=1), gpus=1, component_of="7")


def test_one_partition_of_another_name_is_the_whole_machine(run):
    result = run([(0, 9, 9, 4), (0, 1, 1, 4)], nodes(), partition=["x", "y"])
    assert (starts(result), result.adjusted) == ([0, 0], {"partitions pooled with the busiest": 1})


@pytest.mark.parametrize(
    ("cluster", "message"),
    [
        (nodes(idle_w=10), "idle_w and busy_w need each other"),
        (nodes(idle_w=10, busy_w=5), "at least idle_w"),
        (nodes(cores=None), "needs its number of cores"),
        (nodes(count=0), "count"),
        ({"partitions": [nodes()["partitions"][0] | {"cores": 8}]}, "belongs to each kind"),
        (nodes() | {"outages": [{"start": 0, "end": 9, "cores": 1}]}, "its number of nodes"),
        (nodes() | {"outages": [{"start": 0, "end": 9, "nodes": 3}]}, "takes 3 nodes of 2"),
        (nodes(memory_mb=1), "no usable job"),
    ],
)
def test_bad_nodes_get_one_message(run, cluster, message):
    with pytest.raises(InputError, match=message):
        run([(0, 9, 9, 1)], cluster, memory_mb=5)


def test_a_serial_job_is_not_spread_to_fit_its_memory(run):
    with pytest.warns(RunWarning, match="fits on no nodes"):
        result = run([(0, 10, 10, 1)] * 2, nodes(memory_mb=8), memory_mb=[8, 9])
    assert result.metrics["jobs"] == 1


def test_the_component_that_needs_gpus_is_placed_first(run):
    kinds = [{"cores": 4, "gpus": 1}, {"cores": 4}]
    cluster = {"partitions": [{"name": "all", "nodes": kinds}]}
    result = run([(0, 10, 10, 4), (0, 10, 10, 1)], cluster, gpus=[0, 1], component_of="1")
    assert starts(result) == [0, 0]


def test_components_that_are_too_wide_together_are_counted(run):
    with pytest.warns(RunWarning, match="wider"):
        result = run([(0, 10, 10, 5)] * 3, nodes(), component_of=["1", "1", ""])
    assert (result.metrics["jobs"], result.metrics["too_wide"]) == (1, 2)


def test_a_log_of_whole_nodes_is_not_packed_by_cores(log):
    trace = log(None, [(0, 10, 10, 2)])
    trace.details["cores_are"] = "whole nodes"
    with pytest.raises(InputError, match="cores: 1"):
        schedlab.simulate("backfilling", trace, cluster=nodes())


def test_a_reservation_keeps_the_room_that_unequal_shares_need(run):
    """The head needs 3 free cores on each node, though it will take 3 and 2."""
    rows = [(0, 10, 10, 4), (0, 10, 10, 5), (0, 99, 99, 2)]
    assert starts(run(rows, nodes(), nodes=[1, 2, 1])) == [0, 10, 10]
