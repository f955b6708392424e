"""Cluster files with pools, outages and priorities: cases worked by hand."""

import numpy as np
import pytest

import schedlab
from schedlab import InputError
from schedlab.backfilling.site import ClusterFileWarning
from schedlab.backfilling.waits import RecordedWaitWarning
from schedlab.traces.left_out import LeftOutWarning

DAY_S = 86_400
TWO = [{"name": "a", "cores": 2}, {"name": "b", "cores": 2}]


@pytest.fixture
def starts(schedule):
    return lambda trace, **options: schedule(trace, **options)["start_s"].tolist()


def test_a_job_waits_for_its_own_partition(log, starts):
    trace = log(4, [(0, 100, 100, 2), (0, 100, 100, 2), (9, 9, 9, 1)], partition=list("aab"))
    assert starts(trace, cluster={"partitions": TWO}) == [0, 100, 9]
    assert starts(trace) == [0, 0, 100]
    shared = [{"name": "a", "also": ["b"], "cores": 4}]
    assert starts(trace, cluster={"partitions": shared}) == [0, 0, 100]


def test_jobs_that_no_partition_holds_are_counted(log):
    trace = log(4, [(0, 10, 10, 1), (0, 10, 10, 3), (0, 60, 60, 1)], partition=list("abc"))
    unlisted = pytest.warns(ClusterFileWarning, match=r"does not list the partitions \['c'\]")
    with unlisted, pytest.warns(LeftOutWarning, match="30% of the work"):
        result = schedlab.simulate("backfilling", trace, cluster={"partitions": TWO})
    assert (result.metrics["jobs"], list(result.skipped.values())) == (1, [1, 1])


@pytest.mark.parametrize(("announced", "expected"), [(True, [200, 10, 300]), (False, [0, 0, 200])])
def test_no_job_runs_into_an_outage_that_is_known(log, starts, announced, expected):
    trace = log(2, [(0, 100, 150, 1), (0 if not announced else 10, 50, 50, 1), (120, 5, 5, 2)])
    outage = {"start": 100, "end": 200, "announced": announced}
    assert starts(trace, cluster={"outages": [outage]}) == expected


def test_an_outage_may_take_some_cores_and_have_dates(tmp_path, starts):
    rows = "2026-03-02 09:00,60,60,2\n" * 2
    (tmp_path / "jobs.csv").write_text("submit_time,run_s,request_s,cores\n" + rows)
    (tmp_path / "site.yaml").write_text(
        "outages:\n  - {start: 2026-03-02 08:00, end: 2026-03-02 09:00:30, cores: 1}"
    )
    assert starts(tmp_path / "jobs.csv", cores=4, cluster=tmp_path / "site.yaml") == [0, 30]


def test_size_counts_until_age_outweighs_it(log, starts):
    """The wide job has 250 points more for its size, which a quarter of a day's wait makes up."""

    def narrow_goes_first(lead_s):
        trace = log(4, [(0, DAY_S, DAY_S, 4), (1, 9, 9, 3), (1 + lead_s, 9, 9, 4)])
        priority = {"age": 1000, "size": 1000, "max_age_days": 1}
        return starts(trace, cluster={"priority": priority})[1] == DAY_S

    assert [narrow_goes_first(DAY_S * share) for share in (0.24, 0.26)] == [False, True]


@pytest.mark.parametrize(
    ("more", "first"),
    [
        ({}, "bob"),
        ({"half_life_days": 0}, "bob"),
        ({"half_life_days": 0.5}, "ann"),
        ({"shares": {"ann": 4}}, "ann"),
    ],
)
@pytest.mark.parametrize("algorithm", ["fair-tree", "classic"])
def test_fair_share_decays_and_weighs_shares(log, schedule, more, first, algorithm):
    """Ann ran for two days, and then Bob for one."""
    rows = [(0, 2 * DAY_S, 2 * DAY_S, 1), (1, DAY_S, DAY_S, 1), *[(2.5 * DAY_S, 9, 9, 1)] * 2]
    trace = log(1, rows, user=["ann", "bob", "ann", "bob"])
    jobs = schedule(
        trace, cluster={"priority": {"fair_share": 1000, "algorithm": algorithm, **more}}
    )
    assert jobs["user"][jobs["start_s"] == 3 * DAY_S].item() == first


def test_fair_tree_goes_by_rank_and_a_file_of_version_1_by_amount(log, starts):
    """Bob has used 2% more than Ann. That is half the weight by rank, and 7 points by amount."""
    rows = [(0, 100, 100, 2), (0, 102, 102, 2), (150, 9, 9, 1), (150, 9, 9, 2)]
    trace = log(2, rows, user=["ann", "bob", "ann", "bob"])
    cluster = {"priority": {"fair_share": 1000, "size": 100, "half_life_days": 0}}
    assert starts(trace, cluster=cluster)[2:] == [202, 211]
    assert starts(trace, cluster=cluster | {"version": 1})[2:] == [211, 202]


def test_the_sum_is_truncated(log, starts):
    """The sizes give 5.0 and 5.9 points."""
    trace = log(100, [(0, 10, 10, 100), (1, 10, 10, 50), (2, 10, 10, 59)])
    assert starts(trace, cluster={"priority": {"size": 10}}) == [0, 10, 20]
    assert starts(trace, cluster={"priority": {"size": 100}}) == [0, 20, 10]


def test_a_tier_outranks_all_weights(log, starts):
    trace = log(2, [(0, 10, 10, 2), (1, 10, 10, 2), (2, 10, 10, 1)], partition=list("aab"))
    priority = {"size": 4_000_000_000, "tiers": {"b": 2}}
    assert starts(trace, cluster={"priority": priority}) == [0, 20, 10]


def test_a_queue_of_higher_rank_goes_first(log, starts):
    trace = log(1, [(0, 10, 10, 1), (1, 10, 10, 1), (2, 10, 10, 1)], queue=["low", "low", "high"])
    priority = {"queue": 1000, "queues": {"high": 1}}
    assert starts(trace, cluster={"priority": priority}) == [0, 20, 10]
    with pytest.warns(ClusterFileWarning, match="have no job: High"):
        starts(trace, cluster={"priority": priority | {"queues": {"High": 1}}})


def test_a_partitions_rank_adds_to_a_queues(log, starts):
    rows = [(0, 10, 10, 1), (1, 10, 10, 1), (2, 10, 10, 1)]
    trace = log(1, rows, queue="normal", partition=["batch", "batch", "debug"])
    priority = {"queue": 1000, "queues": {"normal": 1}, "partition": 10, "partitions": {"debug": 1}}
    assert starts(trace, cluster={"priority": priority}) == [0, 20, 10]


def test_an_outages_date_is_in_the_zone_of_an_swf_header(tmp_path, starts):
    header = "; MaxProcs: 1\n; UnixStartTime: 1709251200\n; TimeZoneString: US/Pacific\n"
    (tmp_path / "a.swf").write_text(header + "1 0 0 9 1 -1 -1 1 9" + " -1" * 9)
    outage = {"start": "2024-02-29 9:00", "end": "2024/02/29 17:00"}
    assert starts(tmp_path / "a.swf", cluster={"outages": [outage]}) == [3600]


def test_gpus_can_be_the_resource(log, starts):
    trace = log(64, [(0, 10, 10, 1)] * 3, gpus=[2, 0, 1])
    assert starts(trace, resource="gpus", cores=2) == [0, 10]
    assert starts(trace, resource="gpus", cluster={"partitions": [{"name": "a", "gpus": 3}]}) == [
        0,
        0,
    ]
    assert schedlab.simulate("backfilling", trace).adjusted == {"GPUs ignored": 2}


@pytest.mark.parametrize(
    ("cluster", "options", "message"),
    [
        ({"partitions": TWO * 2}, {}, "given twice"),
        ({"partitions": TWO}, {"cores": 4}, "gives the size"),
        ({"partitions": [{"name": n, "cores": 1} for n in "xy"]}, {}, "the log's partitions: 'a'"),
        ({"partitions": [{"name": "a"}]}, {}, "needs its number of cores"),
        ({"outages": [{"start": 5, "end": 1}]}, {}, "after start"),
        ({"outages": [{"start": 0, "end": 9, "cores": 5}]}, {}, "takes 5 cores of 4"),
        ({"outages": [{"start": "2026-01-01", "end": "2026-01-02"}]}, {}, "has no dates"),
        ({"priority": {"age": 1}}, {}, "weights like 1000"),
        ({"priority": {"age": 1000}}, {"head": "order"}, "first in line"),
        ({"outages": [{"start": 0, "end": "3.600"}]}, {}, "thousands separator"),
        ({"outages": [{"start": "2/3/26", "end": "3/3/26"}]}, {}, "a date like"),
        ({"partitions": [{"name": "a", "nodes": 4}]}, {}, "describe them"),
        ({"version": 3}, {}, "version"),
    ],
)
def test_a_bad_cluster_gets_one_message(log, cluster, options, message):
    trace = log(4, [(0, 10, 10, 1)], partition="a")
    with pytest.raises(InputError, match=message):
        schedlab.simulate("backfilling", trace, cluster=cluster, **options)


def test_recorded_waits_stand_beside_simulated_ones(log):
    rows, names = [(0, 10, 10, 1)] * 3, {"user": list("xxy"), "partition": "a"}
    with pytest.warns(RecordedWaitWarning, match="is 10 s, but the log recorded 400 s"):
        result = schedlab.simulate("backfilling", log(1, rows, wait_s=[0, 200, 1000], **names))
    recorded = [result.metrics[f"recorded_{each}_wait_s"] for each in ("mean", "median", "p95")]
    assert recorded == pytest.approx([400, 200, 920])
    users = result.tables["users"][["user", "jobs", "mean_wait_s", "recorded_mean_wait_s"]]
    assert users.values.tolist() == [["x", 2, 5, 100], ["y", 1, 20, 1000]]
    assert result.tables["partitions"]["recorded_mean_wait_s"].tolist() == [400]


def test_only_jobs_with_a_recorded_wait_are_compared(log):
    with pytest.warns(RecordedWaitWarning, match="of the 1 jobs that have a recorded one is 0 s"):
        schedlab.simulate("backfilling", log(1, [(0, 10, 10, 1)] * 2, wait_s=[99, np.nan]))
