import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import schedlab
from schedlab.green import clustering, dendrogram
from schedlab.green.report import analysis, profile, trials
from schedlab.green.subcells import on_machines

BLOBS = np.array([[0.01, 0.01], [0.2, 0.02], [0.1, 0.4]])


@pytest.fixture(scope="module")
def generated():
    return schedlab.load("google-2011", "synthetic")


@pytest.mark.parametrize("method", ["ward", "average", "kmeans"])
def test_planted_groups_are_found_and_numbered_by_size(method):
    truth = np.repeat([2, 0, 1], [2000, 500, 100])
    shapes = BLOBS[truth] * np.random.default_rng(0).lognormal(0, 0.05, (len(truth), 2))
    groups = clustering.cluster(shapes, 3, method, True, 0)
    np.testing.assert_array_equal(groups.of(shapes), truth)
    assert trials.silhouettes(groups, shapes).mean() > 0.9
    again = clustering.cluster(shapes[::2], 3, method, True, 1)
    assert analysis.stability([groups, again], shapes) == 1


@pytest.fixture(params=range(3))
def repeated(request):
    """Distinct points, how often each occurs, and all the occurrences."""
    rng = np.random.default_rng(request.param)
    points, weights = rng.random((60, 2)), rng.geometric(0.2, 60)
    return points, weights, np.repeat(points, weights, axis=0)


@pytest.mark.parametrize("method", ["ward", "average", "complete", "single"])
def test_the_weighted_tree_is_scipys_on_every_job(repeated, method):
    points, weights, everyone = repeated
    (tree, _), exact = (
        dendrogram.build(points, weights, method),
        hierarchy.linkage(everyone, method),
    )
    np.testing.assert_allclose(tree[:, 2], exact[-len(tree) :, 2])
    ours, theirs = (hierarchy.fcluster(each, 5, "maxclust") for each in (tree, exact))
    assert adjusted_rand_score(np.repeat(ours, weights), theirs) == 1


def test_equal_distances_do_not_trap_the_chain():
    grid = np.mgrid[:5, :5].reshape(2, -1).T
    assert hierarchy.is_valid_linkage(dendrogram.build(grid, np.ones(25), "ward")[0])


def test_distances_are_counted_by_hand():
    """Of 0, 1 and 5: two from 0, two from 1, which merge, then one from each that is left."""
    assert dendrogram.build(np.array([[0], [1], [5]]), np.ones(3), "ward")[1] == 6


def test_silhouettes_are_scikit_learns(repeated):
    shapes = np.vstack([repeated[2], [[90, 90]]])  # one group has a single member
    groups = clustering.cluster(shapes, 4, "ward", False, 0)
    expected = silhouette_samples(groups.features(shapes), groups.of(shapes))
    np.testing.assert_allclose(trials.silhouettes(groups, shapes), expected, atol=1e-6)


def test_no_seed_enters_a_replay_with_wards_groups(generated):
    runs = schedlab.sweep("green", generated, {"placement": "clustered"}, seeds=[0, 1])
    assert runs["energy_kwh"].nunique() == 1


def test_reordering_machines_changes_nothing_that_was_recorded(generated):
    backwards = on_machines(generated, np.arange(len(generated.extras["machines"]))[::-1])
    ours, theirs = (
        schedlab.simulate("green", each, placement="recorded").metrics
        for each in (backwards, generated)
    )
    assert ours == pytest.approx(theirs)
    assert not backwards.table["machine"].equals(generated.table["machine"])


def test_a_crossed_interval_covers_the_mean_when_trials_and_windows_both_vary():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(300):
        table = rng.normal(size=(12, 1)) + rng.normal(size=8) + rng.normal(size=(12, 8)) / 3
        estimate = analysis.crossed_mean(pd.DataFrame(table))
        covered += estimate.low < 0 < estimate.high
    assert 0.92 < covered / 300 < 0.99


def test_more_trials_on_the_same_quarters_do_not_narrow_an_interval():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(4, 8)))
    tenfold = table.loc[table.index.repeat(10)].reset_index(drop=True)
    assert analysis.crossed_mean(tenfold) == pytest.approx(analysis.crossed_mean(table))
    costs = np.array([2, 3, 5, 7])
    assert analysis.cost_ratio(costs.repeat(10), [1] * 40) == pytest.approx(
        analysis.cost_ratio(costs, [1] * 4)
    )


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_a_common_shape_weighs_more(method):
    """Unweighted, the two nearest shapes would merge. The rare one joins its neighbour instead."""
    shapes = np.repeat([[0.1, 1], [0.2, 1], [0.4, 1]], [500, 500, 1], axis=0)
    assert list(clustering.cluster(shapes, 2, method, False, 0).of(shapes[[0, 500, -1]])) == [
        0,
        1,
        1,
    ]


def test_a_match_is_large_enough_before_it_is_near_in_ratio():
    jobs = clustering.cluster(np.array([[0.1, 0.1], [0.3, 0.3]]), 2, "ward", True, 0)
    machines = clustering.cluster(np.array([[0.25, 0.25], [0.5, 1]]), 2, "ward", False, 0)
    assert list(clustering.match(jobs, machines)) == [0, 1]


def test_kaplan_meier_by_hand():
    curve = profile.survival(np.array([1.0, 2, 3, 4]), np.array([False, True, False, True]))
    assert list(curve) == pytest.approx([3 / 4, 3 / 4, 3 / 8, 3 / 8])


def test_the_profile_of_a_small_cell(cell):
    cell.machine(1)
    cell.machine(2)
    cell.machine(2, time=650, event=1)
    for index, cpu in enumerate([0.25, 0.26, 0.5]):
        cell.run(0, 750, job=1, index=index, cpu=cpu, memory=0.25)
    cell.run(760, None, job=1, priority=9)
    cell.until(800)
    trace = cell.load()
    assert list(profile.jobs(trace).loc[1, ["tasks", "alike"]]) == [3, 2]
    assert profile.machine_shapes(trace).to_numpy().tolist() == [[2, 1]]
    assert list(profile.priorities(trace)["finished"]) == [1, 0]
    timeline = profile.timeline(trace, steps=2)
    assert list(timeline["memory_requested"]) == [0.375, 0.75]
    assert list(timeline["resubmitted_per_s"]) == [0, 0.01]


def test_the_synthetic_trace_is_labelled_and_serves_every_range(generated):
    ranged = schedlab.load("google-2011:20-30", "synthetic")
    assert ranged.synthetic
    assert ranged.table.equals(generated.table)
    assert 0.7 < profile.timeline(generated)["cpu_requested"].mean() < 1.4


def test_pricing_a_replay_again_equals_replaying(generated):
    runs = schedlab.sweep("green", generated, {"placement": "first-fit", "idle_share": [0.5, 0.2]})
    priced = analysis.at_idle_shares(runs.head(1), [0.2])
    assert priced["energy_kwh"].item() == pytest.approx(runs["energy_kwh"][1])


def test_a_saving_is_measured_in_each_trials_held_out_windows(generated):
    half, full = (
        pd.DataFrame(
            trials.held_out(
                trials.energy_per_work(
                    generated, {"placement": "first-fit", "peak_w": w}, trial.order_seed
                ),
                trial,
            )
            for trial in trials.design(3, seed=0)
        )
        for w in (200, 400)
    )
    assert [list(row.index[row.isna()]) for _, row in half.iterrows()] == [[0, 1], [3, 4], [6, 7]]
    assert analysis.saving(half, full) == pytest.approx((0.5, 0.5, 0.5, 3))
