"""Rank tests of several policies on the same units, with Holm's correction.

Each p-value is the share of all rearrangements within the units that give a statistic as extreme,
with ties as they are. It is approximated only where there are too many to count quickly.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from schedlab.core.errors import InputError, unknown

_NAMES = ("wilcoxon", "friedman")
_EXACT_ADDITIONS = 2e8  # for the distribution of a sum
_EXACT_ARRANGEMENTS = 2e6  # for Friedman's
_DRAWS, _DRAWN_UNITS = 20_000, 100  # with more units, Friedman's statistic is chi-squared
_ROUNDING = 1e-13  # of a value, which sums of floats may be off by


def check(tests: str | Sequence[str], policies: int) -> list[str]:
    """The names of tests that can be made of so many policies, the baseline included."""
    names = [name.lower() for name in ([tests] if isinstance(tests, str) else tests)]
    for name in names:
        if name not in _NAMES:
            raise unknown("test", name, _NAMES)
    if "friedman" in names and policies < 3:
        raise InputError("Friedman's test needs three policies or more. For two, use wilcoxon")
    return names


def holm(raw: np.ndarray) -> np.ndarray:
    """Holm's correction: the i-th smallest of m p-values times m − i + 1, kept in order."""
    order = np.argsort(raw, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)


def p_values(
    values: pd.DataFrame, baseline: int, tests: str | Sequence[str]
) -> list[dict[str, Any]]:
    """For each column, its p-values against the column at `baseline`. Each row is a unit."""
    tests = check(tests, values.shape[1])
    table, found = values.to_numpy(float), pd.DataFrame(index=range(values.shape[1]))
    others = np.flatnonzero(found.index != baseline)
    # Units that all give the same are one observation, however many there are.
    varies = (table != table[0]).any(axis=0)
    others = others[varies[others] | varies[baseline]]
    usable = np.isfinite(table).all() and len(others) > 0
    if "wilcoxon" in tests:
        found["wilcoxon_p"] = found["wilcoxon_p_holm"] = math.nan
        if usable:
            raw = np.array([_wilcoxon(table[:, n], table[:, baseline]) for n in others])
            found.loc[others, "wilcoxon_p"] = raw
            found.loc[others, "wilcoxon_p_holm"] = holm(raw)
    if "friedman" in tests:
        ranks = np.where(np.isnan(table), np.nan, _ranks(table, _ROUNDING * abs(table)))
        found["mean_rank"] = ranks.mean(axis=0)
        found["friedman_p"] = found["rank_p_holm"] = math.nan
        if usable:
            # Doubling makes mean ranks integers. A unit on which all policies tie carries no
            # information.
            doubled = (2 * ranks[np.ptp(ranks, axis=1) > 0]).astype(np.int64)
            found["friedman_p"] = _friedman(doubled)
            found.loc[others, "rank_p_holm"] = holm(_rank_gaps(doubled, baseline)[others])
    return [row.to_dict() for _, row in found.iterrows()]


def _ranks(values: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Mean ranks within each row. Values within `noise` tie, such as 0.1 + 0.2 and 0.3."""
    from scipy import stats  # slow to import

    order = np.argsort(values, axis=1)
    values, noise = (np.take_along_axis(each, order, 1) for each in (values, noise))
    noise = np.nan_to_num(noise, posinf=0)
    apart = values[:, 1:] > values[:, :-1] + np.maximum(noise[:, 1:], noise[:, :-1])
    levels = np.zeros(values.shape)
    np.put_along_axis(levels, order[:, 1:], apart.cumsum(axis=1), 1)
    return stats.rankdata(levels, axis=1)


def _wilcoxon(values: np.ndarray, baseline: np.ndarray) -> float:
    """Wilcoxon's signed-rank test. Units without a difference are left out."""
    differences, noise = values - baseline, _ROUNDING * np.maximum(abs(values), abs(baseline))
    differ = abs(differences) > noise
    if not differ.any():
        return 1.0
    doubled = (2 * _ranks(abs(differences[None, differ]), noise[None, differ])[0]).astype(np.int64)
    observed = np.array([doubled @ np.sign(differences[differ])])
    return float(_two_sided(np.sort(doubled)[:, None] * [-1, 1], observed)[0])


def _rank_gaps(ranks: np.ndarray, baseline: int) -> np.ndarray:
    """Test each policy's sum of ranks against the baseline's.

    Under the null hypothesis, the two policies could have had any two of a unit's ranks.
    """
    if not len(ranks):
        return np.ones(ranks.shape[1])
    first, second = np.nonzero(~np.eye(ranks.shape[1], dtype=bool))
    sums = ranks.sum(axis=0)
    return _two_sided(ranks[:, first] - ranks[:, second], sums - sums[baseline])


def _two_sided(terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """The chance that a sum of one term from each row lies as far from 0 as each of `observed`.

    A row's terms are whole, equally likely, and symmetric about 0.
    """
    lowest = terms.min(axis=1, keepdims=True)
    spacing = np.gcd.reduce(terms - lowest, axis=None)  # of the sums that can occur
    steps = (terms - lowest) // spacing
    distinct = min(terms.shape[1], steps.max() + 1)
    if float(steps.max(axis=1).sum()) * len(terms) * distinct > _EXACT_ADDITIONS:
        deviation = math.sqrt(terms.var(axis=1).sum())
        return (2 * special.ndtr((spacing / 2 - abs(observed)) / deviation)).clip(max=1)
    chances = np.ones(1)
    for row in steps:
        before, chances = chances, np.zeros(len(chances) + row.max())
        for step, count in Counter(row.tolist()).items():
            chances[step : step + len(before)] += before * (count / len(row))
    sums = lowest.sum() + spacing * np.arange(len(chances))
    return np.array([chances[abs(sums) >= abs(each)].sum() for each in observed]).clip(max=1)


def _friedman(ranks: np.ndarray) -> float:
    """Friedman's test, whose statistic grows with the squares of the policies' sums of ranks."""
    units, policies = ranks.shape
    if not units:
        return 1.0
    centred = ranks - (policies + 1)
    observed = (centred.sum(axis=0).astype(float) ** 2).sum()
    if units > _DRAWN_UNITS:
        return float(special.chdtrc(policies - 1, (policies - 1) * observed / (centred**2).sum()))
    sums, chances = _all_sums(centred) or _drawn_sums(centred)
    return min(float(chances[(sums**2).sum(axis=1) >= observed].sum()), 1.0)


def _all_sums(ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """Every set of rank sums with its chance, unless there are too many."""
    policies, work = ranks.shape[1], 0
    sums, chances = np.sort(ranks[:1]), np.ones(1)
    for row in ranks[1:]:
        if (work := work + len(sums) * math.factorial(policies)) > _EXACT_ARRANGEMENTS:
            return None
        orders = np.array(list(set(itertools.permutations(row.tolist()))))
        # The statistic does not ask which policy has which sum, so sorted sums stand for all.
        reached = np.sort((sums[:, None] + orders).reshape(-1, policies))
        shares = pd.Series(np.repeat(chances / len(orders), len(orders)))
        merged = shares.groupby(list(reached.T)).sum()
        sums, chances = merged.index.to_frame().to_numpy(), merged.to_numpy()
    return sums, chances


def _drawn_sums(ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rank sums of random arrangements, from a fixed seed.

    The observed arrangement is among them, so p is never 0.
    """
    rng, sums = np.random.default_rng(0), np.zeros((_DRAWS, ranks.shape[1]), np.int64)
    for row in ranks:
        sums += rng.permuted(np.tile(row, (_DRAWS, 1)), axis=1)
    sums[0] = ranks.sum(axis=0)
    return sums, np.full(_DRAWS, 1 / _DRAWS)
