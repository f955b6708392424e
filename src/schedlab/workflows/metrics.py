"""Workflow slowdown, and how closely supply follows demand."""

import numpy as np
from numpy.typing import ArrayLike

from schedlab.workflows._kernel.tally import Tally

_SHORTEST_S = 1.0  # some workflows are recorded as taking no time at all


def slowdown(makespan_s: np.ndarray, critical_path_s: np.ndarray) -> np.ndarray:
    """Makespan over critical path, each counted as at least a second."""
    return np.maximum(makespan_s, _SHORTEST_S) / np.maximum(critical_path_s, _SHORTEST_S)


def elasticity(tally: Tally, cores: int) -> dict[str, float]:
    """Means over the whole time. Samples at its decisions would flatter an autoscaler.

    `shortfall` and `surplus` are shares of the cluster's `cores`. Normalised, a shortfall is a
    share of the demand at its time, and a surplus of the supply.
    """
    integrals = {
        "shortfall": tally.shortfall / cores,
        "surplus": tally.surplus / cores,
        "shortfall_normalised": tally.shortfall_normalised,
        "surplus_normalised": tally.surplus_normalised,
        "time_short": tally.time_short,
        "time_surplus": tally.time_surplus,
        "mean_supply_cores": tally.supply,
    }
    means = {name: float(each / (tally.time_s or 1)) for name, each in integrals.items()}
    return {**means, "core_hours": float(tally.supply) / 3600}


def instability(demand: ArrayLike, supply: ArrayLike) -> float:
    """The share of steps in which supply and demand move in opposite directions."""
    opposed = np.diff(np.asarray(demand, float)) * np.diff(np.asarray(supply, float)) < 0
    return float(opposed.mean()) if len(opposed) else 0.0
