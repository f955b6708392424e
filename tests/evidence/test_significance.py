"""Each rank test against all rearrangements, counted one by one."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from schedlab.evidence import significance


def p_values(table, test):
    return significance.p_values(pd.DataFrame(table), 0, test)[1]


def wilcoxon(differences):
    base = np.arange(len(differences))
    return p_values({"old": base, "new": base + differences}, "wilcoxon")["wilcoxon_p"]


@pytest.mark.parametrize("zeros", [0, 9, 1000])
def test_five_units_that_differ_cannot_reach_significance(zeros):
    assert wilcoxon([1, 2, 3, 4, 5] + [0] * zeros) == 0.0625


@given(st.lists(st.integers(-4, 4), min_size=2, max_size=15))
def test_wilcoxon_with_zeros_and_ties(differences):
    differing = np.array([each for each in differences if each])
    ranks = stats.rankdata(abs(differing))
    sums = np.array(list(itertools.product([-1, 1], repeat=len(ranks)))) @ ranks
    assert wilcoxon(differences) == pytest.approx(
        np.mean(abs(sums) >= abs(ranks @ np.sign(differing)))
    )


def test_rounding_makes_no_difference_and_breaks_no_tie():
    old, new = np.array([[3, 2, 1, 7, 4, 9], [3, 3, 0, 8, 6, 12]])
    rounded = p_values({"old": old / 10, "new": new * 0.1}, "wilcoxon")
    assert rounded == p_values({"old": old, "new": new}, "wilcoxon")


@pytest.mark.parametrize("units", [60, 3000, 200_000])
def test_equal_differences_make_a_sign_test(units):
    gains = units // 2 + int(units**0.5)
    expected = stats.binomtest(gains, units).pvalue
    assert wilcoxon([1] * gains + [-1] * (units - gains)) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("units", [300, 100_000])
def test_wilcoxon_of_many_units(units):
    differences = np.random.default_rng(0).normal(1 / units**0.5, 1, units)
    assert wilcoxon(differences) == pytest.approx(stats.wilcoxon(differences).pvalue, abs=1e-3)


@given(st.sampled_from([(3, 2), (3, 5), (4, 3), (5, 2)]), st.integers(0, 1000))
def test_friedman_and_the_gap_in_ranks_with_ties(shape, seed):
    policies, units = shape
    table = np.random.default_rng(seed).integers(3, size=(units, policies))
    ranks = stats.rankdata(table, axis=1)
    sums = np.array(list(itertools.product(*map(itertools.permutations, ranks)))).sum(axis=1)
    seen = ranks.sum(axis=0)
    gaps = [np.mean(abs(sums[:, 1] - sums[:, 0]) >= abs(each - seen[0])) for each in seen[1:]]
    found = p_values(table + 10 * np.arange(units)[:, None], "friedman")
    assert found["friedman_p"] == pytest.approx(np.mean((sums**2).sum(axis=1) >= seen @ seen))
    assert found["rank_p_holm"] == pytest.approx(significance.holm(np.array(gaps))[0])


def test_drawn_arrangements_agree_with_all(monkeypatch):
    table = np.random.default_rng(1).integers(4, size=(8, 4)) + np.array([0, 0, 1, 1])
    exact = p_values(table, "friedman")["friedman_p"]
    monkeypatch.setattr(significance, "_EXACT_ARRANGEMENTS", 0)
    assert p_values(table, "friedman")["friedman_p"] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("shape", [(100, 3), (60, 12), (20_000, 6)])
def test_friedman_of_many_units(shape):
    table = np.random.default_rng(0).integers(9, size=shape)
    expected = stats.friedmanchisquare(*table.T).pvalue
    assert p_values(table, "friedman")["friedman_p"] == pytest.approx(expected, abs=0.02)
