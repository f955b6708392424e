"""Step functions of time, such as power or carbon intensity, and their exact integrals."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from schedlab.core.errors import InputError


class Integral(NamedTuple):
    """The running integral of a step function. It is linear between its edges, and flat outside."""

    edges: np.ndarray
    totals: np.ndarray

    @classmethod
    def of(cls, starts: np.ndarray, ends: np.ndarray, heights: Any) -> Self:
        """The integral of ordered steps that do not overlap. Between them the function is 0."""
        after = np.cumsum((ends - starts) * heights)
        before = np.concatenate([[0], after[:-1]])
        return cls(np.stack([starts, ends], 1).ravel(), np.stack([before, after], 1).ravel())

    @classmethod
    def of_sum(cls, starts: np.ndarray, ends: np.ndarray, heights: np.ndarray) -> Self:
        """The integral of the sum of steps that may overlap."""
        where, edges = pd.factorize(np.concatenate([starts, ends]), sort=True)
        level = np.bincount(where, np.concatenate([heights, -heights])).cumsum()
        return cls(edges, np.concatenate([[0], np.cumsum(level[:-1] * np.diff(edges))]))

    def between(self, starts: Any, ends: Any) -> np.ndarray:
        return np.interp(ends, self.edges, self.totals) - np.interp(starts, self.edges, self.totals)


def intensity_over(table: pd.DataFrame, first_s: float, last_s: float) -> Integral:
    """The integral of a grid's carbon intensity, which must be known for this whole period."""
    starts = table["time_s"].to_numpy()
    ends = np.append(starts[1:], starts[-1] + np.median(np.diff(starts)))
    if first_s < starts[0] or last_s > ends[-1]:
        raise InputError(
            f"carbon intensity is needed {period(first_s, last_s)}, "
            f"but is known only {period(starts[0], ends[-1])}"
        )
    return Integral.of(starts, ends, table["g_per_kwh"].to_numpy())


def period(first_s: float, last_s: float) -> str:
    end = f"to {np.datetime64(int(last_s), 's')}" if np.isfinite(last_s) else "on"
    return f"from {np.datetime64(int(first_s), 's')} {end} (UTC)"
