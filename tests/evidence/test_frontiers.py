"""Frontiers, and readings at a level of service, on points that can be checked by eye."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from schedlab import Goal, InputError
from schedlab.evidence import at_level, frontier, mean_interval


def runs(points, days=("monday",), method="a"):
    return pd.DataFrame(
        {"trace": day, "method": method, "dial": dial, "seed": 0, "x": x, "y": y}
        for day in days
        for dial, (x, y) in enumerate(points)
    )


POINTS = [(4, 2), (1, 8), (2, 7), (5, 2), (3, 3), (1, 9), (math.nan, 0)]


def test_a_frontier_leaves_out_what_a_point_or_a_mix_beats():
    table = runs(POINTS)[["x", "y"]]
    assert frontier(table, Goal("y", "x")).to_numpy().tolist() == [[1, 8], [3, 3], [4, 2]]
    mirrored = frontier(-table, Goal("y", "x", maximize=["x", "y"]))
    assert (-mirrored).to_numpy().tolist() == [[1, 8], [3, 3], [4, 2]]
    assert frontier(table[:-1], Goal("y", maximize=["y"]))["y"].tolist() == [9]


@pytest.mark.parametrize(
    ("level", "read"), [(0.5, [math.nan] * 2), (1, [1, 8]), (2, [2, 5.5]), (9, [4, 2])]
)
def test_a_level_that_is_not_reached_has_no_value_and_slack_is_shown(level, read):
    found = at_level(runs(POINTS), Goal("y", "x", level))
    assert found.loc[0, ["x", "y"]].tolist() == approx(read, nan_ok=True)


def test_a_day_that_has_more_than_the_level_pays_for_it_by_the_slope():
    table = pd.concat([runs([(1, 110), (3, 90)]), runs([(3, 110), (5, 90)], ["tuesday"])])
    found = at_level(table, Goal("y", "x", 3))
    assert found["y"].tolist() == approx([100 * math.exp(-0.1), 100 * math.exp(0.1)])


def test_the_interval_covers_the_truth_when_only_the_service_is_noisy():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(60):
        days = (runs([(2 + e, 110), (8 + e, 90)], [n]) for n, e in enumerate(rng.normal(size=7)))
        found = mean_interval(np.log(at_level(pd.concat(days), Goal("y", "x", 5))["y"]))
        covered += found.low < math.log(100) < found.high
    assert 52 <= covered < 60


def test_settings_that_met_other_days_are_refused():
    table = runs([(1, 2), (2, 1)], ["monday", "tuesday"])[:-1]
    with pytest.raises(InputError, match="not all run on the same traces"):
        at_level(table, Goal("y", "x", 2))
