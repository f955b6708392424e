"""From result tables to intervals, frontiers, verdicts and figures."""

from schedlab.evidence.frontiers import at_level, frontier
from schedlab.evidence.intervals import (
    Estimate,
    bootstrap,
    mean_interval,
    paired_difference,
    paired_ratio,
)

__all__ = [
    "Estimate",
    "at_level",
    "bootstrap",
    "frontier",
    "mean_interval",
    "paired_difference",
    "paired_ratio",
]
