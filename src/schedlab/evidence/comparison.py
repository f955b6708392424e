"""Policies against a baseline, paired, from the table of a sweep."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.evidence.intervals import paired_difference, paired_ratio


def compare(
    runs: pd.DataFrame,
    by: str,
    baseline: Any,
    metrics: Sequence[str],
    *,
    within: Sequence[str] = (),
    unit: str | None = None,
) -> pd.DataFrame:
    """Each value of the column `by` against `baseline`, with 95% intervals, for each metric.

    Runs are paired by `unit`: by default the trace, or with one trace the seed. Seeds of one trace
    are no evidence about other traces, so each unit's runs are averaged first.

    Parameters
    ----------
    runs
        A row for each run, as `sweep` returns.
    by
        The column whose values are compared.
    baseline
        The value of that column that the others are set against.
    metrics
        The columns to compare.
    within
        Columns for each of whose combinations there is a separate comparison.
    unit
        The column that pairs runs.

    Returns
    -------
    DataFrame
        For each value and metric, its `mean`, and its `difference` and `ratio` to the baseline.
        Each of those two has `_low` and `_high` beside it.

    Examples
    --------
    >>> runs = pd.DataFrame({"policy": ["old", "new"] * 2, "wait_s": [10, 7, 20, 15]})
    >>> runs = runs.assign(trace=["may", "may", "june", "june"], synthetic=True)
    >>> schedlab.compare(runs, "policy", "old", ["wait_s"])["difference"].tolist()
    [0.0, -4.0]
    """
    unit = unit or ("trace" if runs["trace"].nunique() > 1 else "seed")
    for column in (by, unit, *metrics, *within):
        if column not in runs:
            raise unknown("column", column, runs.columns)
    groups = runs.groupby(list(within), sort=False, dropna=False) if within else [((), runs)]
    rows = []
    for setting, group in groups:
        means = {
            name: each.groupby(unit)[list(metrics)].mean()
            for name, each in group.groupby(by, sort=False, dropna=False)
        }
        if baseline not in means:
            raise unknown("baseline", baseline, map(str, means))
        for name, table in means.items():
            if not table.index.equals(means[baseline].index):
                raise InputError(f"{name} and {baseline} were not run on the same {unit}s")
            label = {**dict(zip(within, setting, strict=True)), by: name}
            rows += [label | _contrast(table[m], means[baseline][m], unit) for m in metrics]
    return pd.DataFrame(rows).assign(synthetic=bool(runs["synthetic"].any()))


def _contrast(values: pd.Series, baseline: pd.Series, unit: str) -> dict[str, Any]:
    row = {"metric": values.name, "mean": values.mean()}
    # Seeds that change nothing are one observation, however many there are.
    varies = values.nunique() > 1 or baseline.nunique() > 1
    for name, paired in (("difference", paired_difference), ("ratio", paired_ratio)):
        estimate = paired(values, baseline)
        row[name] = estimate.value
        row[f"{name}_low"] = estimate.low if varies else math.nan
        row[f"{name}_high"] = estimate.high if varies else math.nan
    return row | {"unit": unit, "units": len(values)}
