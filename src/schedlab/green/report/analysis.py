"""From trials and replays to the estimates and tables that the notebook reports."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import special
from sklearn.metrics import adjusted_rand_score

from schedlab.evidence import Estimate, mean_interval
from schedlab.green import metrics
from schedlab.green.clustering import Groups
from schedlab.green.options import Options
from schedlab.green.report.trials import BLOCKS


def by_block(by_trial: pd.Series) -> pd.Series:
    """Means of neighbouring trials, with as many blocks as the trace has separate quarters.

    Neighbours learn from nearly the same hours, so more trials are no more independent evidence.
    """
    blocks = min(BLOCKS, len(by_trial))
    return by_trial.groupby(np.arange(len(by_trial)) * blocks // len(by_trial)).mean()


def cost_ratio(costs: Sequence[int], baseline: Sequence[int]) -> Estimate:
    """The geometric mean of the trials' ratios."""
    return mean_interval(by_block(pd.Series(np.log(np.divide(costs, baseline))))).map(math.exp)


def crossed_mean(table: pd.DataFrame) -> Estimate:
    """The mean of a table of trials by windows, with an interval that covers both.

    All trials meet the same windows, so the cells are not independent. The variances of the two
    margins' means are added, with Satterthwaite's degrees of freedom. Trials count in blocks.
    """
    margins = [by_block(table.mean(axis=1)).dropna(), table.mean(axis=0).dropna()]
    value, units = float(margins[0].mean()), min(map(len, margins))
    if units < 2:
        return Estimate(value, math.nan, math.nan, units)
    sizes = np.array([len(means) for means in margins])
    variances = np.array([means.var() for means in margins]) / sizes
    if not variances.any():
        return Estimate(value, value, value, units)
    freedom = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    margin = float(special.stdtrit(freedom, 0.975) * np.sqrt(variances.sum()))
    return Estimate(value, value - margin, value + margin, units)


def saving(energy: pd.DataFrame, baseline: pd.DataFrame) -> Estimate:
    """The share of the baseline's energy that is saved, paired by trial and window."""
    return crossed_mean((energy / baseline).map(np.log)).map(lambda mean: 1 - math.exp(mean))


def at_idle_shares(runs: pd.DataFrame, shares: Sequence[float]) -> pd.DataFrame:
    """The same replays, priced at other idle powers."""
    priced = [
        runs.assign(
            idle_share=share, energy_kwh=metrics.energy_kwh(runs, Options(idle_share=share))
        )
        for share in shares
    ]
    return pd.concat(priced, ignore_index=True)


def stability(groupings: Sequence[Groups], shapes: np.ndarray) -> float:
    """How far groupings agree on the same shapes: the mean adjusted Rand index of their pairs."""
    labels = [groups.of(shapes) for groups in groupings]
    return float(np.mean([adjusted_rand_score(*pair) for pair in combinations(labels, 2)]))
