"""Intervals over programs, since the applications of one program are not independent.

Lotaru runs FastQC in five workflows, and Gavel trains ResNet-18 at five batch sizes.
"""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import special

from schedlab.evidence import Estimate, bootstrap
from schedlab.preference.suite import programs_of


def resampled(
    statistic: Callable[[np.ndarray], float], values: pd.Series | pd.DataFrame
) -> Estimate:
    """A statistic of a row for each application, with an interval that resamples programs."""
    groups = [rows.to_numpy() for _, rows in values.groupby(programs_of(values.index))]

    def of_drawn(drawn: np.ndarray) -> float:
        return statistic(np.concatenate([groups[number] for number in drawn]))

    return bootstrap(of_drawn, np.arange(len(groups)))


def mean_over_mixes(values: pd.Series, mixes: pd.Series) -> Estimate:
    """The mean of a value for each mix, where `mixes` has each one's applications.

    More mixes of the same applications say nothing of others. So the interval is a jackknife's,
    which leaves out the mixes of one program at a time.
    """
    members = [set(programs_of(applications)) for applications in mixes[values.index]]
    names = sorted(set().union(*members))
    without = np.array([values[[name not in mix for mix in members]].mean() for name in names])
    return jackknifed(float(values.mean()), without)


def jackknifed(value: float, without: np.ndarray) -> Estimate:
    """`value` with its interval, from what it is without each program in turn."""
    count = len(without)
    margin = float(special.stdtrit(count - 1, 0.975) * math.sqrt((count - 1) * without.var()))
    return Estimate(value, value - margin, value + margin, count)
