"""How much of a machine's effect on an application its use of resources explains."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import PolynomialFeatures

from schedlab.evidence import Estimate
from schedlab.preference.report import programs
from schedlab.preference.suite import programs_of


def features(usage: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Ways to describe an application's use of CPU, memory and I/O, the main one first."""
    ranks = usage.rank(pct=True) - 0.5
    curved = PolynomialFeatures(2, include_bias=False).fit_transform(ranks)
    return {
        "ranks": ranks,
        "logarithms": usage.clip(lower=1e-6).map(np.log),
        "ranks and their products": pd.DataFrame(curved, usage.index),
        **{f"{name} alone": ranks[[name]] for name in ranks},
    }


def explained(use: pd.DataFrame, effects: pd.DataFrame) -> Estimate:
    """The share of the variance in `effects`, a column for each machine, that `use` explains.

    It is the R² of a linear fit, which a jackknife over programs corrects for fitting noise. So it
    can be negative. The error of held-out predictions would not do: a model that is tuned to
    ignore `use` has a narrow interval around zero, however few the programs.
    """
    inputs, outputs = use.loc[effects.index].to_numpy(), effects.to_numpy()
    program = programs_of(effects.index)
    count = program.nunique()
    if count < inputs.shape[1] + 3:  # a fit that leaves one out could be perfect
        return Estimate(np.nan, np.nan, np.nan, count)
    without = np.array(
        [_r_squared(inputs[program != name], outputs[program != name]) for name in program.unique()]
    )
    corrected = count * _r_squared(inputs, outputs) - (count - 1) * without.mean()
    return programs.jackknifed(corrected, without)


def _r_squared(inputs: np.ndarray, outputs: np.ndarray) -> float:
    inputs, outputs = inputs - inputs.mean(axis=0), outputs - outputs.mean(axis=0)
    residuals = outputs - inputs @ np.linalg.lstsq(inputs, outputs)[0]
    return float(1 - (residuals**2).sum() / (outputs**2).sum())
