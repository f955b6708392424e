"""`compare` averages only what it is told to. Its tests, its LaTeX table, and the plots."""

import itertools
import math
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

import schedlab
from schedlab import InputError
from schedlab.evidence.significance import holm


def table(**waits):
    rows = [
        {"trace": f"day{day}", "synthetic": True, "policy": name, "seed": 0, "wait_s": wait}
        for name, values in waits.items()
        for day, wait in enumerate(values)
    ]
    return pd.DataFrame(rows)


def compare(runs, **settings):
    return schedlab.compare(runs, "policy", "old", ["wait_s"], **settings)


def test_an_option_that_varies_must_be_named():
    runs = pd.concat([table(old=[1, 2], new=[3, 4]), table(old=[5, 6], new=[9, 10])])
    with pytest.raises(InputError, match="several runs with policy old, trace day0, seed 0"):
        compare(runs)
    runs.insert(2, "load", [1] * 4 + [2] * 4)
    with pytest.raises(InputError, match="also differ in load"):
        compare(runs)
    assert compare(runs, within=["load"])["difference"].tolist() == [0, 2, 0, 4]
    assert compare(runs, over=["load"])["difference"].tolist() == [0, 3]
    with pytest.raises(InputError, match="not run on the same traces and loads"):
        compare(runs[:-1], over=["load"])


def test_an_option_that_differs_between_the_sides_is_named():
    runs = table(old=[1, 2], new=[3, 4])
    runs.insert(2, "load", [1, 1, 2, 2])
    with pytest.warns(UserWarning, match="differ in load as well as in policy"):
        assert compare(runs)["difference"].tolist() == [0, 2]


def test_a_frontier_does_not_average_two_policies_of_one_name():
    runs = pd.concat([table(mine=[1, 2]), table(mine=[5, 6])]).assign(cost=1)
    with pytest.raises(InputError, match="several runs with policy mine"):
        schedlab.plot_frontier(runs, "wait_s", "cost", "policy")


def test_pairing_by_seed_needs_the_same_traces_and_a_missing_value_is_not_skipped():
    with pytest.raises(InputError, match="same seeds and traces"):
        compare(table(old=[1, 2], new=[1]), unit="seed")
    assert math.isnan(compare(table(old=[1, 2], new=[1, math.nan]))["mean"][1])


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.fixture
def tested():
    """On each of six days, `new` beats `old`, which beats `bad`."""
    days = np.arange(1, 7)
    return compare(
        table(old=10 * days, new=9 * days, bad=12 * days), tests=["wilcoxon", "friedman"]
    )


def test_the_tests_by_hand(tested):
    assert tested["wilcoxon_p"][1:].tolist() == [2 / 2**6] * 2
    assert tested["wilcoxon_p_holm"][1:].tolist() == [4 / 2**6] * 2
    assert tested["mean_rank"].tolist() == [2, 1, 3]
    # All days agree on one of the 6 orders. Each other policy is 6 ranks from `old` in all.
    assert tested["friedman_p"].tolist() == pytest.approx([6 / 6**6] * 3)
    gaps = np.array(list(itertools.product([-2, -1, -1, 1, 1, 2], repeat=6))).sum(axis=1)
    assert tested["rank_p_holm"][1:].tolist() == pytest.approx([2 * np.mean(abs(gaps) >= 6)] * 2)


def test_units_that_are_all_alike_are_no_evidence():
    assert compare(table(old=[2] * 9, new=[1] * 9), tests="wilcoxon")["wilcoxon_p"].isna().all()
    beside = compare(table(old=[2] * 9, new=[1] * 9, drawn=range(9)), tests="wilcoxon")
    assert beside["wilcoxon_p"].isna().tolist() == [True, True, False]
    assert compare(table(old=[1, 2], new=[1, 2]), tests="wilcoxon")["wilcoxon_p"][1] == 1


@pytest.fixture
def latex(tested):
    names = ["[a]_b & 5% #1", r"\input{x} $~^<|>", "naïve × 中 ǫ"]
    return schedlab.latex_table(tested.assign(policy=names, mean=[1e-7, 123456.7, math.nan]))


def test_names_stay_text_in_latex(latex):
    assert r"{[a]\_b \& 5\% \#1} & $1 \times 10^{-7}$ & $0$ & -- & --" in latex
    assert r"\input" not in latex and latex.isascii() and "Synthetic data" in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_it(latex, tmp_path):
    page = rf"\documentclass{{article}}\begin{{document}}{latex}\end{{document}}"
    (tmp_path / "page.tex").write_text(page)
    subprocess.run(["pdflatex", "-halt-on-error", "page.tex"], cwd=tmp_path, check=True)
    assert (tmp_path / "page.pdf").stat().st_size > 0


def test_plots_carry_units_and_a_frontier_joins_only_the_unbeaten(tested):
    assert schedlab.plot_comparison(tested).axes[0].get_xlabel() == "Wait (s)"
    runs = table(**{"a:1": [0, 2], "a:2": [2, 2], "a:3": [3, 3], "b:x=1": [5, 5]})
    runs["energy_kwh"] = np.repeat([9, 10, 4, 1], 2)
    axis = schedlab.plot_frontier(runs, "wait_s", "energy_kwh", "policy").axes[0]
    drawn = [line.get_xydata().tolist() for line in axis.lines]
    assert drawn == [[[1, 9], [3, 4]], [[2, 10]], [[5, 1]], []]
    assert axis.get_ylabel() == "Energy (kWh)"
    axis = schedlab.plot_frontier(runs, "wait_s", "energy_kwh", maximize=["energy_kwh"]).axes[0]
    assert axis.lines[0].get_xydata().tolist() == [[1, 9], [2, 10]]
