"""Cutting a trace into classes of similar records, and filling the classes again."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
import scipy
from pydantic import Field, PositiveFloat, model_validator

from schedlab.core.settings import Record

Share = Annotated[float, Field(ge=0, le=1)]


class Choice(Record):
    """A distribution over a few values, for what people choose from a menu."""

    values: list[Annotated[float, Field(gt=0, le=1e10)]] = Field(min_length=1)
    weights: list[Annotated[PositiveFloat, Field(le=1e15)]]

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.values) != len(self.weights):
            raise ValueError("values and weights differ in length")
        return self

    @classmethod
    def of(cls, values: np.ndarray, points: int = 40) -> Self:
        """Evenly spaced quantiles: they keep the popular values exactly, and the spread."""
        levels = (np.arange(points) + 0.5) / points
        kept, counts = np.unique(
            np.quantile(values, levels, method="inverted_cdf"), return_counts=True
        )
        return cls(values=kept.tolist(), weights=counts.tolist())

    def quantile(self, p: np.ndarray) -> np.ndarray:
        edges = np.cumsum(self.weights)
        return np.take(self.values, np.searchsorted(edges, p * edges[-1]), mode="clip")


def partition(features: np.ndarray, weights: np.ndarray, most: int, least: int) -> np.ndarray:
    """Number each row's class: at most `most` classes, of at least `least` rows each.

    A regression tree of the features on themselves always makes the cut that removes the most
    variance. Unlike k-means it has no random start, and no class can be a single record.
    """
    from sklearn.tree import DecisionTreeRegressor  # slow to import, and not needed to generate

    if most < 2:
        return np.zeros(len(features), dtype=int)
    tree = DecisionTreeRegressor(max_leaf_nodes=most, min_samples_leaf=least, random_state=0)
    leaves = tree.fit(features, features, sample_weight=weights).apply(features)
    return np.unique(leaves, return_inverse=True)[1]


def allot(weights: Sequence[float], total: int, rng: np.random.Generator) -> np.ndarray:
    """Share out `total` records, so that each class is within one of its expected count."""
    edges = np.cumsum([0, *weights])
    return np.diff(np.floor(edges / edges[-1] * total + rng.random())).astype(int)


def spread_evenly(rng: np.random.Generator, n: int) -> np.ndarray:
    """Uniform numbers in random order, one from each of `n` equal slices of 0 to 1."""
    return (rng.permutation(n) + rng.random(n)) / n


def normal_scores(values: np.ndarray, ties: Literal["average", "first"] = "average") -> np.ndarray:
    """The standard normal quantile of each value's rank."""
    ranks = pd.Series(values).rank(method=ties).to_numpy()
    return scipy.special.ndtri(ranks / (len(values) + 1))


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Pearson's, or 0 where a constant or too short a column leaves it undefined."""
    if len(first) < 3 or np.ptp(first) < 1e-12 or np.ptp(second) < 1e-12:
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])
