"""The study's comparisons at equal service, on points that can be checked by eye."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import schedlab
from schedlab.consolidation.report import analysis, design, planner, rankings
from schedlab.consolidation.report.design import ENERGY, OVERLOAD
from schedlab.consolidation.report.experiment import with_floor

DAYS = ("monday", "tuesday", "wednesday")


def runs(method, points):
    """A method's runs on each day, from the (EPT, energy) of each setting."""
    return pd.DataFrame(
        {"trace": day, "synthetic": True, "method": method, "setting": str(setting), "seed": 0}
        | dict.fromkeys(analysis.METRICS, 1.0)
        | {"ept": ept, ENERGY: energy, "tuned_for": "ept"}
        for day in DAYS
        for setting, (ept, energy) in enumerate(points)
    )


def picks(*points):
    return pd.concat(runs(pick, [point]) for pick, point in zip(design.PICKS, points, strict=True))


def test_wasting_energy_buys_no_gain_at_equal_energy():
    curve = [(1, 400), (4, 200), (16, 100)]
    table = pd.concat(
        [
            runs(design.BASELINES, curve),
            runs("wasteful", [*curve, (0.001, 4000)]),
            runs("better", [(ept / 2, energy) for ept, energy in curve]),
            picks(*[(20, 150)] * 5),
        ]
    )
    gains = [analysis.tuned_gain(table, name, "ept").value for name in ("wasteful", "better")]
    assert gains == approx([1, 0.5])


def test_a_level_that_one_side_cannot_reach_is_raised_for_both():
    rival, ours = runs(design.BASELINES, [(2, 300), (10, 100)]), runs("a", [(1, 300), (3, 200)])
    table = pd.concat([rival, ours, picks(*[(20, 150)] * 5)])
    assert analysis.tuned_gain(table, "a", "ept").value == approx(3 / 6)


def test_the_headline_is_true_whatever_the_outcome():
    outcome = pd.DataFrame(
        [
            (analysis.PLANETLAB, "static packing", 0.952, 0.94, 0.96, 0.5),
            (planner.PRESENT_DAY, "a newcomer", 1.002, 0.99, 1.01, 2),
            (analysis.GOOGLE_TUNED, "static packing", 1.1, 1.05, 1.15, 1),
        ],
        columns=["data", "rival", "value", "low", "high", "migrations"],
    )
    headline = planner.headline(outcome)
    assert "4.8% less energy than its strongest rival (static packing), with 0.50 times" in headline
    assert "on Google's VMs it uses 10.0% more energy" in headline
    assert "about as much energy (-1.0% to +1.0%) as its strongest rival (a newcomer)" in headline


def test_the_order_of_the_picks_is_set_against_the_first_datacenter():
    first = picks(*((ept, 1) for ept in range(1, 6)))
    found = rankings.picks({"old": first, "new": first.assign(ept=1 / first["ept"])})
    assert found["kendall_tau"].tolist() == approx([1, -1])
    assert found["order"][1] == ", ".join(design.PICKS[::-1])


def test_rank_agreement_is_one_for_the_same_order_and_a_third_for_one_swap():
    real = runs("a", [(1, 1), (2, 1), (3, 1)])
    scaled, swapped = real.assign(ept=real["ept"] ** 2), real.replace({"ept": {1: 2, 2: 1}})
    taus = [analysis.rank_agreement(real, other, "ept").value for other in (scaled, swapped)]
    assert taus == approx([1, 1 / 3])


def test_a_day_without_overload_counts_ten_seconds():
    day = pd.DataFrame([{OVERLOAD: 0, "host_hours": 100 / 3600, "pdm": 0.5, ENERGY: 4}])
    assert with_floor(day).loc[0, ["slatah", "slav", "ept"]].tolist() == approx([0.1, 0.05, 0.2])


@pytest.mark.parametrize(("limit", "overloaded"), [(0.4, True), (0.6, False)])
def test_a_cold_start_is_a_threshold_for_the_first_hour_alone(limit, overloaded):
    policy = schedlab.consolidation.policies.OVERLOAD.builtins[f"vmstd-from-{limit}"]
    young = schedlab.consolidation.Host(0.5, np.full(11, 0.5), 0.1, 2, 0, 1000, 0)
    assert policy(young, 4.5) == overloaded
    assert [policy(young._replace(history=np.full(12, 0.5)), s) for s in (4.5, 5)] == [False, True]


@pytest.mark.filterwarnings("ignore::schedlab.consolidation.MemoryWarning")
def test_a_planners_rows_name_no_overload_policy_and_its_curve_has_its_own_name():
    day = schedlab.load("planetlab/day01", "synthetic")
    day = replace(day, table=day.table[:20])
    grid = [
        {"hosts": 20, "overload": ["lr:1.2", "vmstd-from-0.4:4.5"]},
        {"hosts": 20, "planner": ["least-cost:4", "least-cost:30"]},
        {"hosts": 20, "select": "mc"},
    ]
    table = schedlab.sweep("consolidation", day, grid, cores=1)
    assert table["overload"].fillna("").tolist() == [
        "lr:1.2",
        "vmstd-from-0.4:4.5",
        "",
        "",
        "lr:1.2",
    ]
    legend = schedlab.plot_frontier(table, "overload_per_1000_vms", ENERGY, "overload").legends[0]
    assert [text.get_text() for text in legend.texts] == ["lr", "vmstd-from-0.4", "least-cost"]
    assert table["overload_per_1000_vms"].tolist() == approx((50 * table[OVERLOAD]).tolist())
