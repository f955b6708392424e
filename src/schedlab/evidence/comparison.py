"""Policies against a baseline, paired, from the table of a sweep."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from schedlab.core.errors import InputError, unknown
from schedlab.core.notes import warn
from schedlab.evidence import significance
from schedlab.evidence.intervals import paired_difference, paired_ratio


def compare(
    runs: pd.DataFrame,
    by: str,
    baseline: Any,
    metrics: Sequence[str],
    *,
    within: Sequence[str] = (),
    unit: str | None = None,
    over: Sequence[str] = (),
    tests: Sequence[str] = (),
) -> pd.DataFrame:
    """Each value of the column `by` against `baseline`, with 95% intervals, for each metric.

    Runs are paired by `unit`: by default the trace, or with one trace the seed. Seeds of one trace
    are no evidence about other traces, so each unit's runs are averaged first. Nothing else is
    averaged unless you ask: an option that varies must be named in `within` or in `over`.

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
    over
        Columns whose values are averaged within each unit.
    tests
        `wilcoxon`, for a signed-rank test of each value against the baseline. `friedman`, for one
        test of all values' ranks, and then of each one's mean rank against the baseline's.

    Returns
    -------
    DataFrame
        For each value and metric, its `mean`, and its `difference` and `ratio` to the baseline.
        Each of those two has `_low` and `_high` beside it. The ratio is the geometric mean of
        the units' ratios. The tests add `wilcoxon_p` and `wilcoxon_p_holm`, and `friedman_p`,
        `mean_rank` and `rank_p_holm`. They are two-sided, and Holm's correction is over the
        values, for each metric and separate comparison.

    Examples
    --------
    >>> runs = pd.DataFrame({"policy": ["old", "new"] * 2, "wait_s": [10, 7, 20, 15]})
    >>> runs = runs.assign(trace=["may", "may", "june", "june"], synthetic=True)
    >>> schedlab.compare(runs, "policy", "old", ["wait_s"])["difference"].tolist()
    [0.0, -4.0]
    """
    metrics, within, over = (
        [n] if isinstance(n, str) else list(n) for n in (metrics, within, over)
    )
    unit = unit or ("trace" if runs["trace"].nunique() > 1 else "seed")
    for column in (by, unit, *metrics, *within, *over):
        if column not in runs:
            raise unknown("column", column, runs.columns)
    averaged = [column for column in ("trace", *over) if column in runs and column != by]
    paired = list(dict.fromkeys([unit, *averaged]))
    runs = each_once(runs, [by, *within, *paired, "seed"], metrics)
    _warn_of_other_differences(runs, by, [*within, *paired], metrics)
    rows = []
    for setting, group in (
        runs.groupby(within, sort=False, dropna=False) if within else [((), runs)]
    ):
        sides = dict(list(group.groupby(by, sort=False, dropna=False)))
        base = _position(baseline, list(sides))
        means = _means(sides, base, paired, metrics)
        tested = {
            metric: significance.p_values(
                pd.concat([m[metric] for m in means], axis=1), base, tests
            )
            for metric in metrics
        }
        for position, name in enumerate(sides):
            label = {**dict(zip(within, setting, strict=True)), by: name}
            for metric in metrics:
                contrast = _contrast(means[position][metric], means[base][metric], unit)
                rows.append(label | contrast | tested[metric][position])
    return pd.DataFrame(rows).assign(synthetic=bool(runs["synthetic"].any()))


def options_in(runs: pd.DataFrame, but: Sequence[str]) -> list[str]:
    """In a sweep's table, the options come before the seed."""
    before = runs.columns[: runs.columns.get_loc("seed")] if "seed" in runs else runs.columns
    return [column for column in before if column not in (*but, "synthetic")]


def _warn_of_other_differences(
    runs: pd.DataFrame, by: str, paired: list[str], metrics: list[str]
) -> None:
    """Warn if the compared runs also differ in other options.

    It is no error, since a method may be several options together. A `name` column declares that.
    """
    if by == "name" or "seed" not in runs:
        return
    options = options_in(runs, [by, *paired, *metrics])
    pairs = runs[options].map(str).groupby([runs[key] for key in paired], dropna=False).nunique()
    if others := [option for option in options if pairs[option].max() > 1]:
        note = (
            f"the runs that are compared differ in {', '.join(map(str, others))} as well as in "
            f"{by}. If that is meant, compare by a column `name` that stands for all of them"
        )
        warn(note)


def each_once(runs: pd.DataFrame, keys: list[str], metrics: list[str]) -> pd.DataFrame:
    """Drop exact repeats of a run, and refuse any other two runs that agree in all the `keys`."""
    keys = [key for key in dict.fromkeys(keys) if key in runs]
    options = options_in(runs, [*keys, *metrics])
    runs = runs[~runs[list(dict.fromkeys([*keys, *options, *metrics]))].astype(str).duplicated()]
    duplicates = runs[runs.duplicated(keys, keep=False)]
    if duplicates.empty:
        return runs
    counts = (
        duplicates[options]
        .astype(str)
        .groupby([duplicates[key] for key in keys], dropna=False)
        .nunique()
    )
    if varying := [column for column in options if counts[column].max() > 1]:
        raise InputError(
            f"the runs also differ in {', '.join(map(str, varying))}. Name that in `within` to "
            "compare each of its values apart, or in `over` to average over them"
        )
    first = ", ".join(f"{key} {duplicates[key].iloc[0]}" for key in keys)
    raise InputError(
        f"there are several runs with {first}, and their results differ. "
        "Give each policy and trace a name of its own, and each repeat a seed of its own"
    )


def _position(baseline: Any, names: list[Any]) -> int:
    for position, name in enumerate(names):
        if name == baseline or (baseline is None and pd.isna(name)):
            return position
    raise unknown("baseline", baseline, map(str, names))


def _means(
    sides: dict[Any, pd.DataFrame], base: int, paired: list[str], metrics: list[str]
) -> list[pd.DataFrame]:
    """Each side's mean for each unit, the first of `paired`. Any missing value makes a mean NaN."""
    cells = [
        side.groupby(paired, dropna=False)[metrics].mean(skipna=False) for side in sides.values()
    ]
    for name, table in zip(sides, cells, strict=True):
        if not table.index.equals(cells[base].index):
            same = " and ".join(f"{column}s" for column in paired)
            raise InputError(f"{name} and {list(sides)[base]} were not run on the same {same}")
    return [table.groupby(level=0, dropna=False).mean(skipna=False) for table in cells]


def _contrast(values: pd.Series, baseline: pd.Series, unit: str) -> dict[str, Any]:
    row = {"metric": values.name, "mean": values.mean(skipna=False)}
    # Seeds that change nothing are one observation, however many there are.
    varies = values.nunique() > 1 or baseline.nunique() > 1
    for name, paired in (("difference", paired_difference), ("ratio", paired_ratio)):
        estimate = paired(values, baseline)
        row[name] = estimate.value
        row[f"{name}_low"] = estimate.low if varies else math.nan
        row[f"{name}_high"] = estimate.high if varies else math.nan
    return row | {"unit": unit, "units": len(values)}
