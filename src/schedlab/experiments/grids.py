"""From a grid of options to its points."""

import itertools
import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from schedlab.core import limits
from schedlab.core.errors import InputError
from schedlab.core.settings import plain_keys
from schedlab.core.study import Study

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Labelled:
    """A policy, with the label that the user gave it."""

    label: str
    policy: Any

    def __str__(self) -> str:
        return self.label


def expand(study: Study, grid: Grid) -> list[dict[str, Any]]:
    """Every combination that a grid, or a list of grids, stands for."""
    points: list[dict[str, Any]] = []
    for axes in [grid] if isinstance(grid, Mapping) else grid:
        axes = plain_keys(axes)
        values = [values_of(study, option, axis) for option, axis in axes.items()]
        size = len(points) + math.prod(map(len, values))
        limits.check(size, limits.RUNS, "grid points", "the sweep")
        points += [dict(zip(axes, point, strict=True)) for point in itertools.product(*values)]
    return points


def values_of(study: Study, option: str, axis: Any) -> Sequence[Any]:
    if hasattr(axis, "tolist"):  # NumPy's arrays and numbers
        axis = axis.tolist()
    takes_policy = option in (each.name for each in study.decisions)
    if takes_policy and isinstance(axis, Mapping):
        axis = [Labelled(str(label), policy) for label, policy in axis.items()]
    is_many = isinstance(axis, list | range | tuple) and not _is_policy_with_parameters(axis)
    if is_many and not len(axis):
        raise InputError(f"{option}: has no values, so nothing would be run with it")
    return axis if is_many else [axis]


def _is_policy_with_parameters(value: Any) -> bool:
    is_pair = isinstance(value, tuple) and len(value) == 2
    return is_pair and callable(value[0]) and isinstance(value[1], numbers.Real | Mapping)
